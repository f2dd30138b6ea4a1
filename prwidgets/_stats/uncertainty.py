"""Pick the method of interval for each metric of an evaluation."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from .._core.counts import Floats
from .._core.messages import one_of
from .._core.metrics.definitions import ScoreMetric, ThresholdMetric
from .._core.metrics.of_costs import MEAN_COST, TOTAL_COST
from .._inputs.arguments import read_share, read_whole_number
from .costs import mean_cost_intervals
from .intervals import Confidence, Ends, count_intervals
from .measurement import Measurement
from .scores.intervals import score_interval
from .spread.intervals import spread_intervals
from .spread.spread import CountCovariance


def read_confidence(level: object, method: object = "wilson", seed: object = 0) -> Confidence:
    return Confidence(
        read_share("confidence_level", level, example=0.95),
        "exact" if one_of("method", method, ("wilson", "exact")) == "exact" else "wilson",
        read_whole_number("random_state", seed, at_least=0),
    )


def check_method(state: Measurement, confidence: Confidence) -> None:
    if not state.data.is_plain and confidence.method == "exact":
        raise ValueError(
            "method='exact' needs whole counts of independent rows, which weights, strata and "
            "clusters do not give. Leave method out, and the intervals allow for them."
        )


def intervals_at(
    state: Measurement,
    metrics: Sequence[ThresholdMetric | ScoreMetric],
    thresholds: Floats | None,
    confidence: Confidence,
) -> list[Ends]:
    """Give each metric's intervals at some thresholds, or at the one in force."""
    data = state.data
    observed = state.observed(thresholds)
    if not data.has_intervals:
        undefined = np.full(len(observed.threshold), np.nan)
        return [(undefined, undefined)] * len(metrics)
    # A total has the interval of its mean, times the number of rows.
    asked = [MEAN_COST if metric is TOTAL_COST else metric for metric in metrics]
    found: dict[object, Ends] = {}
    if MEAN_COST in asked and state.has_costs_by_row:
        found[MEAN_COST] = mean_cost_intervals(state, observed, confidence)
    of_counts = [m for m in asked if isinstance(m, ThresholdMetric) and m not in found]
    if data.is_plain or not of_counts:
        intervals = count_intervals(of_counts, observed, state.prevalence, confidence)
    else:
        placed = state.observed_among_scores(thresholds)
        intervals = spread_intervals(
            of_counts, placed, CountCovariance.of(data), state.prevalence, confidence
        )
    found |= zip(of_counts, intervals, strict=True)
    for metric in metrics:
        if metric is TOTAL_COST:
            low, high = found[MEAN_COST]
            found[metric] = low * observed.total, high * observed.total
        elif isinstance(metric, ScoreMetric):
            compute = partial(score_interval, metric, state, confidence)
            ends = data.remember((metric, state.prevalence, confidence), compute)
            size = len(observed.threshold)
            found[metric] = np.full(size, ends[0]), np.full(size, ends[1])
    return [found[metric] for metric in metrics]


def interval_table(
    state: Measurement, metrics: Sequence[ThresholdMetric | ScoreMetric], confidence: Confidence
) -> Floats:
    """Give a row of estimate, low and high for each metric, at the current threshold."""
    check_method(state, confidence)
    intervals = intervals_at(state, metrics, None, confidence)
    rows = [
        (state.value(m), low[0], high[0]) for m, (low, high) in zip(metrics, intervals, strict=True)
    ]
    return np.array(rows, dtype=np.float64).reshape(-1, 3)
