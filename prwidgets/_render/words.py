"""Phrases that several panels use."""

from collections.abc import Sequence

from .._core.counts import Floats, Outcome
from .._core.metrics import Metric, ThresholdMetric
from .._models.snapshot import Snapshot
from .numerals import metric_texts
from .stops import required_stops

OUTCOME_NAMES: dict[Outcome, str] = {
    "tp": "true positives",
    "fp": "false positives",
    "fn": "false negatives",
    "tn": "true negatives",
}


def class_words(state: Snapshot) -> dict[str, str]:
    return dict(zip(("positive", "negative"), state.sample.classes.names, strict=True))


def in_sentence(metric: Metric) -> str:
    """Give a metric's label as it is written in the middle of a sentence."""
    label = metric.label
    is_name = label[1:2].isdigit() or label.startswith(("Brier", "Cohen", "Matt", "ROC", "Youden"))
    return label if is_name else label[0].lower() + label[1:]


def readings(state: Snapshot, positions: Floats, metrics: Sequence[ThresholdMetric]) -> list[str]:
    """Say, for each threshold, what some metrics are there."""
    points = state.points(positions)
    columns = [
        [f"{label} {text}" for text in metric_texts(metric, metric(points))]
        for metric, label in ((metric, in_sentence(metric)) for metric in metrics)
    ]
    thresholds = required_stops(state).texts(positions)
    return [
        f"At {threshold}: {', '.join(values)}"
        for threshold, *values in zip(thresholds, *columns, strict=True)
    ]
