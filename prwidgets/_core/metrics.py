"""The one table of metrics. Numbers, curves, sentences and formulas all come from here."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, TypeAlias

import numpy as np

from . import areas
from .counts import OUTCOMES, Floats, Numbers, Outcome, Points, ratio
from .spelling import did_you_mean
from .sweep import Sweep

Terms: TypeAlias = Mapping[Outcome, float]

DEFAULT_NAMES = ("precision", "recall", "f1")


@dataclass(frozen=True, kw_only=True, eq=False)
class Metric:
    """What every metric says about itself.

    The texts are format strings. They may use the cells (``{tp}``), the class names
    (``{positive}``, ``{negative}``) and, for a fraction, ``{numerator}`` and ``{denominator}``.
    A formula may also use ``{threshold}`` and the costs (``{cost_fp}``).
    """

    name: str
    label: str
    formula: str
    sentence: str
    undefined: str = ""
    synonyms: tuple[str, ...] = ()
    higher_is_better: bool = True
    # None where the metric has no natural ends, such as a count.
    bounds: tuple[float, float] | None = (0.0, 1.0)
    needs: Literal["costs", "probabilities"] | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class ThresholdMetric(Metric):
    """A metric of the four counts: a fraction of them, or else any function."""

    numerator: Terms = field(default_factory=dict)
    denominator: Terms = field(default_factory=dict)
    function: Callable[[Points], Numbers] | None = None
    # For a metric of the whole matrix: its value from a row of counts for each of many classes.
    of_classes: Callable[[Points], Numbers] | None = None

    @property
    def is_proportion(self) -> bool:
        """Whether it counts some rows among others, so that binomial methods apply."""
        return set(self.denominator.values()) == {1} and set(self.numerator.values()) == {1}

    @property
    def is_within_class(self) -> bool:
        """Whether it looks at one true class only, so that no base rate changes it."""
        return set(self.denominator) in ({"tp", "fn"}, {"fp", "tn"})

    def __call__(self, points: Points) -> Numbers:
        if self.function is not None:
            return self.function(points)
        return ratio(add_up(self.numerator, points), add_up(self.denominator, points))


@dataclass(frozen=True, kw_only=True, eq=False)
class ScoreMetric(Metric):
    """A metric of the scores themselves and the prevalence, which no threshold changes."""

    function: Callable[[Sweep, float | None], float]


def add_up(terms: Terms, points: Points) -> Numbers:
    first, *others = (
        points[cell] if factor == 1 else factor * points[cell] for cell, factor in terms.items()
    )
    return sum(others, start=first)


def _on_shares(function: Callable[[Points], Floats]) -> Callable[[Points], Floats]:
    """Rescale the counts first, for a function that multiplies them."""
    return lambda points: function(points.rescaled())


def _cross_difference(p: Points) -> Floats:
    return np.asarray(p.tp * p.tn - p.fp * p.fn)


@_on_shares
def _youden_j(p: Points) -> Floats:
    return ratio(_cross_difference(p), p.positives * p.negatives)


@_on_shares
def _balanced_accuracy(p: Points) -> Floats:
    return ratio(p.tp * p.negatives + p.tn * p.positives, 2 * p.positives * p.negatives)


@_on_shares
def _mcc(p: Points) -> Floats:
    margins = (p.flagged * p.unflagged) * (p.positives * p.negatives)
    return ratio(_cross_difference(p), np.sqrt(margins))


@_on_shares
def _kappa(p: Points) -> Floats:
    chance_errors = p.flagged * p.negatives + p.unflagged * p.positives
    return ratio(2 * _cross_difference(p), chance_errors)


def _beyond_chance(classes: Points) -> tuple[Floats, Floats]:
    """Give the right answers less those expected by chance, and those, each times the total."""
    by_chance = (classes.flagged * classes.positives).sum(axis=0)
    return classes.tp.sum(axis=0) * classes.total[0] - by_chance, by_chance


@_on_shares
def _mcc_of_classes(classes: Points) -> Floats:
    total = classes.total[0]
    # No answer is one more kind of prediction.
    predicted = np.vstack((classes.flagged, total - classes.flagged.sum(axis=0)))
    spreads = [(counts * (total - counts)).sum(axis=0) for counts in (predicted, classes.positives)]
    spread = np.where(np.minimum(*spreads) > 1e-12 * total**2, spreads[0] * spreads[1], 0)
    return ratio(_beyond_chance(classes)[0], np.sqrt(spread))


@_on_shares
def _kappa_of_classes(classes: Points) -> Floats:
    beyond, by_chance = _beyond_chance(classes)
    return ratio(beyond, classes.total[0] ** 2 - by_chance)


def _cost(p: Points) -> Floats:
    if p.costs is None:
        return np.full(p.tp.shape, np.nan)
    return ratio(add_up({cell: getattr(p.costs, cell) for cell in OUTCOMES}, p), p.total)


def _net_benefit(p: Points) -> Floats:
    # Without a false positive the odds do not matter, so flagging nothing has a benefit of 0.
    probability = np.where((p.threshold >= 0) & (p.threshold < 1), p.threshold, np.nan)
    harm = np.where(p.fp == 0, 0, p.fp * probability / (1 - probability))
    return ratio(p.tp - harm, p.total)


@lru_cache(maxsize=64)
def f_beta(beta: float) -> ThresholdMetric:
    miss_weight = beta**2
    hits = f"{1 + miss_weight:g} × {{tp}}"
    misses = "{fn}" if beta == 1 else f"{miss_weight:g} × {{fn}}"
    return ThresholdMetric(
        name=f"f{beta:g}",
        label=f"F{beta:g}",
        numerator={"tp": 1 + miss_weight},
        denominator={"tp": 1 + miss_weight, "fp": 1, "fn": miss_weight},
        formula=f"{hits} / ({hits} + {{fp}} + {misses})",
        sentence="The harmonic mean of precision and recall"
        + ("" if beta == 1 else f", leaning to {'recall' if beta > 1 else 'precision'}"),
        undefined="no row is {positive} and nothing is flagged",
        synonyms=("f1_score", "f_measure") if beta == 1 else (),
    )


_EVERY_ROW: Terms = {"tp": 1, "fp": 1, "fn": 1, "tn": 1}
_ONE_CLASS = "the data holds only one class"

METRICS: tuple[ThresholdMetric | ScoreMetric, ...] = (
    ThresholdMetric(
        name="precision",
        label="Precision",
        synonyms=("ppv", "positive_predictive_value"),
        numerator={"tp": 1},
        denominator={"tp": 1, "fp": 1},
        formula="{tp} / ({tp} + {fp})",
        sentence="{numerator} of {denominator} flagged rows really are {positive}",
        undefined="nothing is flagged",
    ),
    ThresholdMetric(
        name="recall",
        label="Recall",
        synonyms=("sensitivity", "tpr", "true_positive_rate", "hit_rate"),
        numerator={"tp": 1},
        denominator={"tp": 1, "fn": 1},
        formula="{tp} / ({tp} + {fn})",
        sentence="{numerator} of {denominator} {positive} rows are flagged",
        undefined="no row is {positive}",
    ),
    f_beta(1.0),
    ThresholdMetric(
        name="specificity",
        label="Specificity",
        synonyms=("tnr", "true_negative_rate", "selectivity"),
        numerator={"tn": 1},
        denominator={"tn": 1, "fp": 1},
        formula="{tn} / ({tn} + {fp})",
        sentence="{numerator} of {denominator} {negative} rows are left alone",
        undefined="no row is {negative}",
    ),
    ThresholdMetric(
        name="npv",
        label="Negative predictive value",
        synonyms=("negative_predictive_value",),
        numerator={"tn": 1},
        denominator={"tn": 1, "fn": 1},
        formula="{tn} / ({tn} + {fn})",
        sentence="{numerator} of {denominator} unflagged rows really are {negative}",
        undefined="everything is flagged",
    ),
    ThresholdMetric(
        name="fpr",
        label="False-positive rate",
        synonyms=("false_positive_rate", "fall_out"),
        higher_is_better=False,
        numerator={"fp": 1},
        denominator={"fp": 1, "tn": 1},
        formula="{fp} / ({fp} + {tn})",
        sentence="{numerator} of {denominator} {negative} rows are flagged by mistake",
        undefined="no row is {negative}",
    ),
    ThresholdMetric(
        name="fnr",
        label="False-negative rate",
        synonyms=("false_negative_rate", "miss_rate"),
        higher_is_better=False,
        numerator={"fn": 1},
        denominator={"fn": 1, "tp": 1},
        formula="{fn} / ({fn} + {tp})",
        sentence="{numerator} of {denominator} {positive} rows are missed",
        undefined="no row is {positive}",
    ),
    ThresholdMetric(
        name="accuracy",
        label="Accuracy",
        numerator={"tp": 1, "tn": 1},
        denominator=_EVERY_ROW,
        formula="({tp} + {tn}) / ({tp} + {fp} + {fn} + {tn})",
        sentence="{numerator} of {denominator} rows are sorted correctly",
        of_classes=lambda classes: ratio(classes.tp.sum(axis=0), classes.total[0]),
    ),
    ThresholdMetric(
        name="balanced_accuracy",
        label="Balanced accuracy",
        function=_balanced_accuracy,
        of_classes=lambda classes: np.nanmean(ratio(classes.tp, classes.positives), axis=0),
        formula="({tp} / ({tp} + {fn}) + {tn} / ({tn} + {fp})) / 2",
        sentence="The mean of recall and specificity",
        undefined=_ONE_CLASS,
    ),
    ThresholdMetric(
        name="mcc",
        label="Matthews correlation",
        synonyms=("matthews_corrcoef", "phi"),
        bounds=(-1.0, 1.0),
        function=_mcc,
        of_classes=_mcc_of_classes,
        formula="({tp} × {tn} − {fp} × {fn}) / "
        "√(({tp} + {fp}) × ({tp} + {fn}) × ({tn} + {fp}) × ({tn} + {fn}))",
        sentence="How closely flags follow the truth: 0 is chance, 1 is perfect",
        undefined="a row or a column of the matrix is empty",
    ),
    ThresholdMetric(
        name="kappa",
        label="Cohen's kappa",
        synonyms=("cohen_kappa",),
        bounds=(-1.0, 1.0),
        function=_kappa,
        of_classes=_kappa_of_classes,
        formula="2 × ({tp} × {tn} − {fp} × {fn}) / "
        "(({tp} + {fp}) × ({fp} + {tn}) + ({tp} + {fn}) × ({fn} + {tn}))",
        sentence="Agreement with the truth beyond what chance would give",
        undefined="chance alone would agree on every row",
    ),
    ThresholdMetric(
        name="youden_j",
        label="Youden's J",
        synonyms=("informedness",),
        bounds=(-1.0, 1.0),
        function=_youden_j,
        formula="{tp} / ({tp} + {fn}) − {fp} / ({fp} + {tn})",
        sentence="Recall minus the false-positive rate",
        undefined=_ONE_CLASS,
    ),
    ThresholdMetric(
        name="flagged",
        label="Flagged",
        synonyms=("alerts",),
        higher_is_better=False,
        bounds=None,
        numerator={"tp": 1, "fp": 1},
        function=lambda points: points.flagged,
        of_classes=lambda classes: classes.flagged.sum(axis=0),
        formula="{tp} + {fp}",
        sentence="Rows flagged as {positive}, rightly or not",
    ),
    ThresholdMetric(
        name="flag_rate",
        label="Flag rate",
        synonyms=("selection_rate", "coverage"),
        of_classes=lambda classes: ratio(classes.flagged.sum(axis=0), classes.total[0]),
        higher_is_better=False,
        numerator={"tp": 1, "fp": 1},
        denominator=_EVERY_ROW,
        formula="({tp} + {fp}) / ({tp} + {fp} + {fn} + {tn})",
        sentence="{numerator} of {denominator} rows are flagged",
    ),
    ThresholdMetric(
        name="cost",
        label="Cost per row",
        higher_is_better=False,
        bounds=None,
        needs="costs",
        function=_cost,
        formula="({cost_tp} × {tp} + {cost_fp} × {fp} + {cost_fn} × {fn} + {cost_tn} × {tn}) / "
        "({tp} + {fp} + {fn} + {tn})",
        sentence="The cost of all the outcomes, shared over all the rows",
        undefined="no costs are set",
    ),
    ThresholdMetric(
        name="net_benefit",
        label="Net benefit",
        bounds=None,
        needs="probabilities",
        function=_net_benefit,
        formula="({tp} − {fp} × {threshold} / (1 − {threshold})) / ({tp} + {fp} + {fn} + {tn})",
        sentence="True positives per row, less false positives weighed by the threshold's odds",
        undefined="the threshold is not a probability below 1",
    ),
    ScoreMetric(
        name="average_precision",
        label="Average precision",
        synonyms=("ap", "pr_auc", "auprc"),
        function=areas.average_precision,
        formula="sum of precision × gain in recall",
        sentence="The area under the precision-recall steps, over every threshold",
        undefined="no row is {positive}",
    ),
    ScoreMetric(
        name="roc_auc",
        label="ROC AUC",
        synonyms=("auc", "auroc"),
        function=areas.roc_auc,
        formula="pairs in the right order / all pairs",
        sentence="The chance that a {positive} row outscores a {negative} row",
        undefined=_ONE_CLASS,
    ),
    ScoreMetric(
        name="brier",
        label="Brier score",
        synonyms=("brier_score",),
        higher_is_better=False,
        needs="probabilities",
        function=areas.brier,
        formula="mean of (score − outcome)²",
        sentence="The mean squared error of the probabilities: lower is better",
    ),
)

_BY_NAME = {name: metric for metric in METRICS for name in (metric.name, *metric.synonyms)}


def metric_key(name: str) -> str:
    if not isinstance(name, str):
        raise TypeError(f"A metric is named by a string such as 'recall', not by {name!r}.")
    return re.sub(r"[\s-]+", "_", name.strip().lower())


def find_metric(name: str) -> ThresholdMetric | ScoreMetric:
    """Look a metric up by its name or a synonym, in any case."""
    key = metric_key(name)
    if key in _BY_NAME:
        return _BY_NAME[key]
    if (beta := re.fullmatch(r"f(\d*\.?\d+)", key)) and float(beta[1]) > 0:
        return f_beta(float(beta[1]))
    raise ValueError(
        f"There is no metric {name!r}.{did_you_mean(key, _BY_NAME)} The metrics are "
        f"{', '.join(metric.name for metric in METRICS)}, and any F-beta, as in f2 or f0.5."
    )


def is_metric(name: str) -> bool:
    return name in _BY_NAME


def find_threshold_metric(name: str) -> ThresholdMetric:
    metric = find_metric(name)
    if isinstance(metric, ScoreMetric):
        raise ValueError(
            f"{name!r} does not depend on the threshold. Read it with metrics({name!r})."
        )
    return metric


def metric_names(
    names: str | Iterable[str] | None, default: tuple[str, ...] = DEFAULT_NAMES
) -> list[str]:
    """Accept one name, several or None, and keep each as it was typed."""
    if names is None:
        return list(default)
    if isinstance(names, str) or not isinstance(names, Iterable):
        return [names]
    return list(dict.fromkeys(names))
