"""Intervals for the metrics of the counts, from their spread."""

from collections.abc import Sequence

import numpy as np

from ..._core.counts import Floats, Points, ratio
from ..._core.metrics.definitions import ThresholdMetric
from ..intervals import (
    COUNT_REPLICATES,
    POINTS_AT_A_TIME,
    PSEUDO_ROWS,
    Confidence,
    Ends,
    around,
    as_replicates,
)
from .fractions import cost_interval, fraction_interval, hit_and_miss_terms
from .spread import CountCovariance, CountSpread

# So much of a row is added to every cell, so that no replicate divides by zero.
_TRACE = 1e-9


class CellDraws:
    """Random numbers that every point shares, so that its interval is the same alone."""

    def __init__(self, seed: int, count: int, widening: float, *, has_clusters: bool) -> None:
        random = np.random.default_rng(seed)
        self._normals = widening * random.standard_normal((4, count))
        self._pseudo_rows: Floats = random.standard_gamma(PSEUDO_ROWS, (4, 1, count))
        if has_clusters:
            # An unseen cluster can be so large that part of one in every replicate would pull the
            # better end down too. So half of the replicates get a whole one, and the rest none.
            is_added = random.random(count) < PSEUDO_ROWS
            self._pseudo_rows = is_added * random.standard_exponential((4, 1, count)) + _TRACE

    def replicates(self, observed: Points, spread: CountSpread) -> Points:
        """Give a row of replicates for each point. Each count is about gamma distributed."""
        covariance = spread.covariance.transpose(2, 0, 1)
        errors = np.sqrt(covariance.diagonal(axis1=1, axis2=2))
        correlation = np.nan_to_num(ratio(covariance, errors[:, :, None] * errors[:, None]))
        normals = (_square_root(correlation) @ self._normals).transpose(1, 0, 2)
        # By Wilson and Hilferty, the cube root of a gamma variable is nearly normal.
        counts = spread.counts[:, :, None]
        third = np.nan_to_num(ratio(errors.T[:, :, None], 3 * counts))
        roots = np.maximum(1 - third**2 + third * normals, 0)
        cells = counts * roots * roots * roots + spread.unseen[:, :, None] * self._pseudo_rows
        return as_replicates(observed, cells)


def _square_root(matrices: Floats) -> Floats:
    values, vectors = np.linalg.eigh(matrices)
    return np.asarray(
        (vectors * np.sqrt(np.maximum(values, 0))[:, None]) @ vectors.transpose(0, 2, 1)
    )


def is_fraction(metric: ThresholdMetric, prevalence: float | None) -> bool:
    """Whether a metric is a fraction of the real counts, and so has a score interval."""
    return metric.function is None and (prevalence is None or metric.is_within_class)


def spread_intervals(
    metrics: Sequence[ThresholdMetric],
    observed: Points,
    count_covariance: CountCovariance,
    prevalence: float | None,
    confidence: Confidence,
) -> list[Ends]:
    """Give each metric's intervals at every point."""
    spread = count_covariance.at(observed)
    z = confidence.z_for(count_covariance.sample.clusters)
    found: dict[ThresholdMetric, Ends] = {}
    for metric in metrics:
        if is_fraction(metric, prevalence):
            found[metric] = fraction_interval(*hit_and_miss_terms(metric), spread, z)
        elif metric.needs == "costs" and observed.costs is not None and prevalence is None:
            found[metric] = cost_interval(observed.costs, spread, z)
    others = [metric for metric in metrics if metric not in found]
    found |= _bootstrap_intervals(others, observed, count_covariance, prevalence, confidence)
    expected = observed.at_prevalence(prevalence)
    return [around(metric(expected), found[metric]) for metric in metrics]


def cell_draws(
    count_covariance: CountCovariance, confidence: Confidence, stream: int = 0
) -> CellDraws:
    widening = count_covariance.widening(confidence)
    seed, has_clusters = confidence.random_state + stream, bool(count_covariance.sample.clusters)
    return CellDraws(seed, COUNT_REPLICATES, widening, has_clusters=has_clusters)


def _bootstrap_intervals(
    metrics: Sequence[ThresholdMetric],
    observed: Points,
    count_covariance: CountCovariance,
    prevalence: float | None,
    confidence: Confidence,
) -> dict[ThresholdMetric, Ends]:
    if not metrics:
        return {}
    draws = cell_draws(count_covariance, confidence)
    size = len(observed.threshold)
    found = {metric: (np.empty(size), np.empty(size)) for metric in metrics}
    for start in range(0, size, POINTS_AT_A_TIME):
        span = slice(start, start + POINTS_AT_A_TIME)
        some = observed.take(span)
        replicates = draws.replicates(some, count_covariance.at(some)).at_prevalence(prevalence)
        for metric, (low, high) in found.items():
            low[span], high[span] = confidence.percentiles(metric(replicates))
    return found
