"""Intervals for the metrics of the counts, from their spread."""

from collections.abc import Sequence

import numpy as np

from ..._core.counts import Points
from ..._core.metrics.definitions import ThresholdMetric
from ..intervals import COUNT_REPLICATES, POINTS_AT_A_TIME, Confidence, Ends, around
from .fractions import cost_interval, fraction_interval, hit_and_miss_terms
from .replicates import CellDraws
from .spread import Spreads


def is_fraction(metric: ThresholdMetric, prevalence: float | None) -> bool:
    """Whether a metric is a fraction of the real counts, and so has a score interval."""
    return metric.function is None and (prevalence is None or metric.is_within_class)


def spread_intervals(
    metrics: Sequence[ThresholdMetric],
    observed: Points,
    spreads: Spreads,
    prevalence: float | None,
    confidence: Confidence,
) -> list[Ends]:
    """Give each metric's intervals at every point."""
    spread, z = spreads.at(observed), confidence.z_for(spreads.sample.clusters)
    found: dict[ThresholdMetric, Ends] = {}
    for metric in metrics:
        if is_fraction(metric, prevalence):
            found[metric] = fraction_interval(*hit_and_miss_terms(metric), spread, z)
        elif metric.needs == "costs" and observed.costs is not None and prevalence is None:
            found[metric] = cost_interval(observed.costs, spread, z)
    others = [metric for metric in metrics if metric not in found]
    found |= _bootstrap_intervals(others, observed, spreads, prevalence, confidence)
    expected = observed.at_prevalence(prevalence)
    return [around(metric(expected), found[metric]) for metric in metrics]


def cell_draws(spreads: Spreads, confidence: Confidence, stream: int = 0) -> CellDraws:
    widening = spreads.widening(confidence)
    return CellDraws(confidence.random_state + stream, COUNT_REPLICATES, widening)


def _bootstrap_intervals(
    metrics: Sequence[ThresholdMetric],
    observed: Points,
    spreads: Spreads,
    prevalence: float | None,
    confidence: Confidence,
) -> dict[ThresholdMetric, Ends]:
    if not metrics:
        return {}
    draws, size = cell_draws(spreads, confidence), len(observed.threshold)
    found = {metric: (np.empty(size), np.empty(size)) for metric in metrics}
    for start in range(0, size, POINTS_AT_A_TIME):
        span = slice(start, start + POINTS_AT_A_TIME)
        some = observed.take(span)
        replicates = draws.replicates(some, spreads.at(some)).at_prevalence(prevalence)
        for metric, (low, high) in found.items():
            low[span], high[span] = confidence.percentiles(metric(replicates))
    return found
