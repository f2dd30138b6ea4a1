"""The metrics by which a diagnostic test is reported."""

from ..notes import Note
from . import formulas
from .definitions import ThresholdMetric

METRICS = (
    ThresholdMetric(
        name="lr+",
        label="Positive likelihood ratio",
        synonyms=("positive_likelihood_ratio",),
        bounds=None,
        function=formulas.positive_likelihood_ratio,
        is_never_negative=True,
        log_variance=lambda at: 1 / at.tp - 1 / at.positives + 1 / at.fp - 1 / at.negatives,
        is_infinite=lambda at: (at.fp == 0) & (at.tp > 0) & (at.tn > 0),
        formula="({tp} / ({tp} + {fn})) / ({fp} / ({fp} + {tn}))",
        sentence="A flag multiplies the odds of {positive} by this",
        undefined="no {negative} row is flagged, or no row is {positive}",
    ),
    ThresholdMetric(
        name="lr-",
        label="Negative likelihood ratio",
        synonyms=("negative_likelihood_ratio",),
        higher_is_better=False,
        bounds=None,
        function=formulas.negative_likelihood_ratio,
        is_never_negative=True,
        log_variance=lambda at: 1 / at.fn - 1 / at.positives + 1 / at.tn - 1 / at.negatives,
        is_infinite=lambda at: (at.tn == 0) & (at.fn > 0) & (at.fp > 0),
        formula="({fn} / ({tp} + {fn})) / ({tn} / ({fp} + {tn}))",
        sentence="The lack of a flag multiplies the odds of {positive} by this",
        undefined="no {negative} row is left alone, or no row is {positive}",
    ),
    ThresholdMetric(
        name="diagnostic_odds_ratio",
        label="Diagnostic odds ratio",
        bounds=None,
        function=formulas.odds_ratio,
        is_never_negative=True,
        log_variance=lambda at: 1 / at.tp + 1 / at.fp + 1 / at.fn + 1 / at.tn,
        is_infinite=lambda at: ((at.fp == 0) | (at.fn == 0)) & (at.tp > 0) & (at.tn > 0),
        formula="({tp} × {tn}) / ({fp} × {fn})",
        sentence="The odds of {positive} among flagged rows, over its odds among the rest",
        undefined="there is no false positive, or no false negative",
    ),
    ThresholdMetric(
        name="net_benefit",
        label="Net benefit",
        bounds=None,
        needs="probabilities",
        uses_threshold=True,
        function=formulas.net_benefit,
        formula="({tp} − {fp} × {threshold} / (1 − {threshold})) / ({tp} + {fp} + {fn} + {tn})",
        sentence="True positives per row, less false positives weighed by the threshold's odds",
        undefined="the threshold is not a probability below 1",
        refusal_as_goal=Note(
            "The best net benefit has no meaning as a choice. In net benefit the threshold states "
            "what a false positive costs, so a low one always looks best.",
            python="Set ev.costs, and ask for best_threshold('cost').",
            view="Set the costs, and choose the threshold with the lowest cost.",
        ),
    ),
)
