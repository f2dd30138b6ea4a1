"""Phrases that several panels use."""

import math
from collections.abc import Iterable, Mapping, Sequence

from ..._core.counts import Counts, Floats, Numbers, Outcome, ratio
from ..._core.messages import bound_text, count_text, counted
from ..._core.metrics.definitions import ScoreMetric, ThresholdMetric
from ..._models.evaluation.state import EvaluationState
from .numerals import count_texts, metric_texts, share_text, value_text, value_texts

OUTCOME_NAMES: dict[Outcome, str] = {
    "tp": "true positives",
    "fp": "false positives",
    "fn": "false negatives",
    "tn": "true negatives",
}


def outcome_names(counts: Mapping[str, list[str]]) -> dict[str, list[str]]:
    """Fill the slots that name the outcomes beside their counts, as in "1 false positive"."""
    return {
        f"{cell}_name": [name.removesuffix("s") if text == "1" else name for text in counts[cell]]
        for cell, name in OUTCOME_NAMES.items()
        if cell in counts
    }


def listed_counts(counts: Counts) -> str:
    return ", ".join(
        counted(getattr(counts, cell), name.removesuffix("s"))
        for cell, name in OUTCOME_NAMES.items()
        if not math.isnan(getattr(counts, cell))
    )


def part_and_whole_texts(
    part: Numbers, whole: Numbers, *, is_weighted: bool, is_expected: bool = False
) -> tuple[list[str], list[str]]:
    """Fill the two gaps in a sentence such as "… of … flagged rows really are spam".

    Sums of weights are not numbers of rows, so they give a share: "By weight, 59.5% of the".
    """
    if is_weighted:
        opening = "Expected by weight:" if is_expected else "By weight,"
        shares = ratio(part, whole).tolist()
        return [f"{opening} {share_text(share)}" for share in shares], ["the"] * len(shares)
    parts = count_texts(part)
    return [f"Expected: {text}" for text in parts] if is_expected else parts, count_texts(whole)


def longest_word(names: Iterable[str]) -> int:
    """Give the letters that a column needs, if these names are to break only between words."""
    return max((len(word) for name in names for word in name.split()), default=0)


def class_words(state: EvaluationState) -> dict[str, str]:
    return dict(zip(("positive", "negative"), state.data.classes.names, strict=True))


def describe_counts(state: EvaluationState) -> str:
    counts, cells = state.counts, state.data.outcomes
    return ", ".join(f"{cell}={count_text(getattr(counts, cell))}" for cell in cells)


def narrate(position_texts: list[str], values: Mapping[str, list[str]]) -> list[str]:
    """Say what some named values are at each position, as in "At 0.5: recall 0.800"."""
    columns = [[f"{name} {text}" for text in texts] for name, texts in values.items()]
    return [
        f"At {position}: {', '.join(phrases)}"
        for position, *phrases in zip(position_texts, *columns, strict=True)
    ]


def narrate_shares(position_texts: list[str], shares: Mapping[str, Numbers]) -> list[str]:
    return narrate(position_texts, {name: value_texts(values) for name, values in shares.items()})


def narrate_metrics(
    state: EvaluationState, thresholds: Floats, metrics: Sequence[ThresholdMetric]
) -> list[str]:
    points = state.points(thresholds)
    values = {metric.in_sentence: metric_texts(metric, metric(points)) for metric in metrics}
    return narrate(state.stops().texts(thresholds), values)


def area_text(state: EvaluationState, metric: ThresholdMetric | ScoreMetric) -> str:
    """Write a metric's value, with its largest error if it is approximate."""
    text = value_text(state.value(metric))
    return f"≈{text} ± {bound_text(error)}" if (error := state.max_error(metric)) else text
