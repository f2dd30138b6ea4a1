"""The metrics of the four counts at a threshold."""

from functools import lru_cache

import numpy as np

from ..counts import Outcome, ratio
from . import formulas
from .definitions import Terms, ThresholdMetric


@lru_cache(maxsize=64)
def f_beta(beta: float) -> ThresholdMetric:
    miss_weight = beta**2
    hits = f"{1 + miss_weight:g} × {{tp}}"
    misses = "{fn}" if beta == 1 else f"{miss_weight:g} × {{fn}}"
    return ThresholdMetric(
        name=f"f{beta:g}",
        suits_matches=True,
        label=f"F{beta:g}",
        keeps_capital=True,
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

BASE_RATE = ThresholdMetric(
    name="base_rate",
    label="Base rate",
    numerator={"tp": 1, "fn": 1},
    denominator=_EVERY_ROW,
    formula="({tp} + {fn}) / ({tp} + {fp} + {fn} + {tn})",
    sentence="{numerator} of {denominator} rows really are {positive}",
    refusal_as_goal="The base rate is the share of rows that really are positive. It is the same "
    "at every threshold, so it cannot choose one. Aim for a metric such as recall or F1.",
)


def _count(cell: Outcome, label: str, sentence: str) -> ThresholdMetric:
    return ThresholdMetric(
        name=cell,
        label=label,
        synonyms=(label.lower().replace(" ", "_"),),
        suits_matches=cell != "tn",
        is_count=True,
        is_total=True,
        higher_is_better=cell in ("tp", "tn"),
        bounds=None,
        numerator={cell: 1},
        function=lambda points: points[cell],
        formula=f"{{{cell}}}",
        sentence=sentence,
    )


YOUDEN_J = ThresholdMetric(
    name="youden_j",
    label="Youden's J",
    keeps_capital=True,
    synonyms=("informedness",),
    bounds=(-1.0, 1.0),
    function=formulas.youden_j,
    formula="{tp} / ({tp} + {fn}) − {fp} / ({fp} + {tn})",
    sentence="Recall minus the false-positive rate",
    undefined=_ONE_CLASS,
)
# This has no name of its own. It is what a search for the equal error rate makes smallest.
GAP_BETWEEN_ERROR_RATES = ThresholdMetric(
    name="eer",
    label="Gap between the two error rates",
    higher_is_better=False,
    is_monotonic=False,
    function=formulas.gap_between_error_rates,
    formula="|{fp} / ({fp} + {tn}) − {fn} / ({fn} + {tp})|",
    sentence="How far the false-positive rate is from the false-negative rate",
    undefined=_ONE_CLASS,
)

METRICS = (
    ThresholdMetric(
        name="precision",
        suits_matches=True,
        can_be_guaranteed=True,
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
        suits_matches=True,
        can_be_guaranteed=True,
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
        can_be_guaranteed=True,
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
        can_be_guaranteed=True,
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
        can_be_guaranteed=True,
        label="False-positive rate",
        synonyms=("false_positive_rate", "fall_out", "far"),
        higher_is_better=False,
        numerator={"fp": 1},
        denominator={"fp": 1, "tn": 1},
        formula="{fp} / ({fp} + {tn})",
        sentence="{numerator} of {denominator} {negative} rows are flagged by mistake",
        undefined="no row is {negative}",
    ),
    ThresholdMetric(
        name="fnr",
        suits_matches=True,
        can_be_guaranteed=True,
        label="False-negative rate",
        synonyms=("false_negative_rate", "miss_rate", "frr"),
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
        function=formulas.balanced_accuracy,
        of_classes=lambda classes: np.nanmean(ratio(classes.tp, classes.positives), axis=0),
        formula="({tp} / ({tp} + {fn}) + {tn} / ({tn} + {fp})) / 2",
        sentence="The mean of recall and specificity",
        undefined=_ONE_CLASS,
    ),
    ThresholdMetric(
        name="mcc",
        label="Matthews correlation",
        keeps_capital=True,
        synonyms=("matthews_corrcoef", "phi"),
        bounds=(-1.0, 1.0),
        function=formulas.mcc,
        of_classes=formulas.mcc_of_classes,
        formula="({tp} × {tn} − {fp} × {fn}) / "
        "√(({tp} + {fp}) × ({tp} + {fn}) × ({tn} + {fp}) × ({tn} + {fn}))",
        sentence="How closely flags follow the truth: 0 is chance, 1 is perfect",
        undefined="a row or a column of the matrix is empty",
    ),
    ThresholdMetric(
        name="kappa",
        label="Cohen's kappa",
        keeps_capital=True,
        synonyms=("cohen_kappa",),
        bounds=(-1.0, 1.0),
        function=formulas.kappa,
        of_classes=formulas.kappa_of_classes,
        formula="2 × ({tp} × {tn} − {fp} × {fn}) / "
        "(({tp} + {fp}) × ({fp} + {tn}) + ({tp} + {fn}) × ({fn} + {tn}))",
        sentence="Agreement with the truth beyond what chance would give",
        undefined="chance alone would agree on every row",
    ),
    YOUDEN_J,
    ThresholdMetric(
        name="lift",
        label="Lift",
        bounds=None,
        is_never_negative=True,
        function=formulas.lift,
        formula="({tp} / ({tp} + {fp})) / (({tp} + {fn}) / ({tp} + {fp} + {fn} + {tn}))",
        sentence="How many times more common {positive} rows are among flagged rows than overall",
        undefined="nothing is flagged, or no row is {positive}",
    ),
    ThresholdMetric(
        name="flagged",
        is_volume=True,
        suits_matches=True,
        label="Flagged",
        synonyms=("alerts",),
        is_count=True,
        is_total=True,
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
        is_volume=True,
        label="Flag rate",
        synonyms=("selection_rate", "coverage"),
        of_classes=lambda classes: ratio(classes.flagged.sum(axis=0), classes.total[0]),
        higher_is_better=False,
        numerator={"tp": 1, "fp": 1},
        denominator=_EVERY_ROW,
        formula="({tp} + {fp}) / ({tp} + {fp} + {fn} + {tn})",
        sentence="{numerator} of {denominator} rows are flagged",
    ),
    BASE_RATE,
    _count("tp", "True positives", "Rows that are flagged and really are {positive}"),
    _count("fp", "False positives", "Rows that are flagged but really are {negative}"),
    _count("fn", "False negatives", "Rows that are not flagged but really are {positive}"),
    _count("tn", "True negatives", "Rows that are not flagged and really are {negative}"),
)
