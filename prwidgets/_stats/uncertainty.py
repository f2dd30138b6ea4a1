"""Pick the method of interval for each metric of an evaluation."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from .._core.counts import Floats
from .._core.metrics.definitions import ScoreMetric, ThresholdMetric
from .._core.spelling import one_of
from .._inputs.arguments import read_share, read_whole_number
from .intervals import Confidence, Ends, count_intervals
from .measurement import Measurement
from .scores.intervals import score_interval
from .spread.intervals import spread_intervals
from .spread.spread import Spreads


def read_confidence(level: object, method: object = "wilson", seed: object = 0) -> Confidence:
    return Confidence(
        read_share("confidence_level", level, example=0.95),
        "exact" if one_of("method", method, ("wilson", "exact")) == "exact" else "wilson",
        read_whole_number("random_state", seed, at_least=0),
    )


def intervals_at(
    state: Measurement,
    metrics: Sequence[ThresholdMetric | ScoreMetric],
    thresholds: Floats | None,
    confidence: Confidence,
) -> list[Ends]:
    """Give each metric's intervals at some thresholds, or at the one in force."""
    data, observed = state.data, state.observed(thresholds)
    of_counts = [metric for metric in metrics if isinstance(metric, ThresholdMetric)]
    if data.is_plain or not of_counts:
        intervals = count_intervals(of_counts, observed, state.prevalence, confidence)
    else:
        placed = state.observed_among_scores(thresholds)
        intervals = spread_intervals(
            of_counts, placed, Spreads.of(data), state.prevalence, confidence
        )
    found: dict[object, Ends] = dict(zip(of_counts, intervals, strict=True))
    for metric in metrics:
        if isinstance(metric, ScoreMetric):
            compute = partial(score_interval, metric, state, confidence)
            low, high = data.remember((metric, state.prevalence, confidence), compute)
            size = len(observed.threshold)
            found[metric] = np.full(size, low), np.full(size, high)
    return [found[metric] for metric in metrics]


def interval_table(
    state: Measurement, metrics: Sequence[ThresholdMetric | ScoreMetric], confidence: Confidence
) -> Floats:
    """Give a row of estimate, low and high for each metric, at the current threshold."""
    if not state.data.is_plain and confidence.method == "exact":
        raise ValueError(
            "method='exact' needs whole counts of independent rows, which weights, strata and "
            "clusters do not give. Leave method out, and the intervals allow for them."
        )
    intervals = intervals_at(state, metrics, None, confidence)
    rows = [
        (state.value(m), low[0], high[0]) for m, (low, high) in zip(metrics, intervals, strict=True)
    ]
    return np.array(rows, dtype=np.float64).reshape(-1, 3)
