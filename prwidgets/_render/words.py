"""Phrases that several panels use."""

from collections.abc import Mapping, Sequence

from .._core.counts import Counts, Floats, Numbers, Outcome
from .._core.metrics import Metric, ScoreMetric, ThresholdMetric
from .._core.spelling import bound_text
from .._models.model import State
from .._models.snapshot import Snapshot
from .numerals import count_text, metric_texts, value_text, value_texts
from .stops import required_stops

OUTCOME_NAMES: dict[Outcome, str] = {
    "tp": "true positives",
    "fp": "false positives",
    "fn": "false negatives",
    "tn": "true negatives",
}


def listed_counts(counts: Counts) -> str:
    return ", ".join(f"{count_text(getattr(counts, c))} {n}" for c, n in OUTCOME_NAMES.items())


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
    return _at_each(state, positions, {in_sentence(m): metric_texts(m, m(points)) for m in metrics})


def spoken(state: State, positions: Floats, shares: Mapping[str, Numbers]) -> list[str]:
    """Say, for each position of any slider, what some named shares are there."""
    return _at_each(state, positions, {name: value_texts(v) for name, v in shares.items()})


def _at_each(state: State, positions: Floats, texts: Mapping[str, list[str]]) -> list[str]:
    columns = [[f"{name} {text}" for text in column] for name, column in texts.items()]
    return [
        f"At {position}: {', '.join(values)}"
        for position, *values in zip(required_stops(state).texts(positions), *columns, strict=True)
    ]


def area_text(state: Snapshot, metric: ThresholdMetric | ScoreMetric) -> str:
    """Write a metric's value, with its largest error if it is approximate."""
    text = value_text(state.value(metric))
    return f"≈{text} ± {bound_text(error)}" if (error := state.max_error(metric)) else text
