"""What a rule catches, misses and costs, in words for a reader who knows no metrics."""

import math

from ..._core.band import BandPoints
from ..._core.counts import Counts
from ..._core.messages import count_text, counted, isolated
from ..._data.two_classes import TwoClassData
from ..text.numerals import amount_text, rate_text, value_text

_MERE_NAMES_OF_LABELS = {"class", "label", "target", "truth", "y", "y_true"}


def score_name(data: TwoClassData) -> str:
    """Give the name of the column of scores, or just "score" if they came from no one column."""
    name = data.passed_as.get("y_score")
    return f"“{isolated(name)}”" if isinstance(name, str) and name != "score" else "score"


def rows_of_class(data: TwoClassData, class_name: str) -> str:
    """Name the column of labels too, as a class such as "Yes" means nothing without it."""
    column = data.passed_as.get("y_true")
    if isinstance(column, str) and column.lower() not in _MERE_NAMES_OF_LABELS:
        return f"rows where “{isolated(column)}” is {class_name}"
    return f"{class_name} rows"


def outcome_facts(
    counts: Counts, positives: str, negatives: str, *, is_weighted: bool
) -> dict[str, str]:
    """Take what to call the positives and the negatives, such as "spam rows" and "ham rows"."""
    opening = "By weight, the rule" if is_weighted else "The rule"
    caught = _part_of(counts.tp, counts.tp + counts.fn, positives)
    if math.isnan(counts.tn):
        false_alarms = f"{opening} raises {counted(counts.fp, 'false alarm')}."
    else:
        wrongly_flagged = _part_of(counts.fp, counts.fp + counts.tn, negatives)
        false_alarms = f"{opening} wrongly flags {wrongly_flagged}."
    if flagged := counts.tp + counts.fp:
        false_alarms += (
            f" It flags {count_text(flagged)} in all, and {_percentage(counts.tp / flagged)} of "
            "those flags are right."
        )
    return {
        "Catches": f"{opening} catches {caught}, and misses {count_text(counts.fn)}.",
        "False alarms": false_alarms,
    }


def zone_facts(
    points: BandPoints, class_names: tuple[str, str], *, is_weighted: bool
) -> dict[str, str]:
    """Say where a band sends the rows of each class."""
    opening = "By weight, the rule" if is_weighted else "The rule"
    positive, negative = class_names
    positives = {zone: counts[0].item() for zone, counts in points.zones.items()}
    negatives = {zone: counts[1].item() for zone, counts in points.zones.items()}
    caught = _part_of(positives["flag"], sum(positives.values()), f"{positive} rows")
    wrongly_flagged = _part_of(negatives["flag"], sum(negatives.values()), f"{negative} rows")
    all_rows = sum(positives.values()) + sum(negatives.values())
    reviewed = _part_of(positives["review"] + negatives["review"], all_rows, "rows")
    return {
        "Catches": (
            f"{opening} flags {caught}. It sends {count_text(positives['review'])} more to "
            f"review, and misses {count_text(positives['pass'])}."
        ),
        "False alarms": f"{opening} wrongly flags {wrongly_flagged}.",
        "Reviews": f"{opening} sends {reviewed} to review.",
    }


def total_cost_text(total: float, *, is_expected: bool) -> str:
    if is_expected:
        return f"At the base rate that is set, the rule is expected to cost {amount_text(total)}"
    return f"On these rows, the rule costs {amount_text(total)}"


def _part_of(part: float, whole: float, things: str) -> str:
    share = f" ({_percentage(part / whole)})" if whole else ""
    return f"{count_text(part)} of the {count_text(whole)} {things}{share}"


def _percentage(share: float) -> str:
    """Round as a metric is rounded, so that a share just short of 1 is not written as 100%."""
    return rate_text(float(value_text(share)))
