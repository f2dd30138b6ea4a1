"""The metrics of the scores themselves, which no threshold changes."""

from .. import areas, areas_in_bins
from .definitions import ScoreMetric

METRICS = (
    ScoreMetric(
        name="average_precision",
        suits_matches=True,
        label="Average precision",
        synonyms=("ap", "pr_auc", "auprc"),
        function=areas.average_precision,
        of_bins=areas_in_bins.average_precision,
        bounds_in_bins=lambda sweep, prevalence: sweep.average_precision_bounds(prevalence),
        formula="sum of precision × gain in recall",
        sentence="The area under the precision-recall steps, over every threshold",
        undefined="no row is {positive}",
    ),
    ScoreMetric(
        name="roc_auc",
        label="ROC AUC",
        keeps_capital=True,
        synonyms=("auc", "auroc"),
        function=areas.roc_auc,
        of_bins=areas_in_bins.roc_auc,
        bounds_in_bins=lambda sweep, _: sweep.roc_auc_bounds(),
        has_delong_variance=True,
        formula="pairs in the right order / all pairs",
        sentence="The chance that a {positive} row outscores a {negative} row",
        undefined="the data holds only one class",
    ),
    ScoreMetric(
        name="brier",
        label="Brier score",
        keeps_capital=True,
        synonyms=("brier_score",),
        higher_is_better=False,
        needs="probabilities",
        function=areas.brier,
        of_bins=areas_in_bins.brier,
        formula="mean of (score − outcome)²",
        sentence="The mean squared error of the probabilities: lower is better",
    ),
)
