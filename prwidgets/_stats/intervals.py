"""Confidence intervals. docs/methods.md gives the methods."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Any, Literal, TypeAlias

import numpy as np

# SciPy loads `special` when it is first used. That is slow, and a plain Explorer has no need of it.
import scipy

from .._core.counts import OUTCOMES, Floats, Numbers, Outcome, Points, ratio
from .._core.metrics.definitions import ThresholdMetric, add_up

Ends: TypeAlias = tuple[Floats, Floats]
Method: TypeAlias = Literal["wilson", "exact"]

COUNT_REPLICATES = 2000
ROW_REPLICATES = 1000
# Added to each cell of a replicate, so that an outcome not yet seen is not taken to be impossible.
PSEUDO_ROWS = 0.5
# The replicates of this many points fit in a processor's cache.
POINTS_AT_A_TIME = 16


@dataclass(frozen=True)
class Confidence:
    """How intervals are to be made."""

    level: float = 0.95
    method: Method = "wilson"
    random_state: int = 0

    @property
    def tail(self) -> float:
        return (1 - self.level) / 2

    @property
    def z(self) -> float:
        return -NormalDist().inv_cdf(self.tail)

    def z_for(self, clusters: float | None) -> float:
        """Give Student's t in place of z, where a variance is estimated from some clusters."""
        return (
            self.z
            if clusters is None
            else float(scipy.special.stdtrit(max(clusters - 1, 1), 1 - self.tail))
        )

    def percentiles(self, replicates: Floats) -> Ends:
        """Give the percentile interval of bootstrap replicates, which lie along the last axis."""
        count = replicates.shape[-1]
        outside = max(round(self.tail * (count + 1)) - 1, 0)
        # NumPy sorts with vector instructions, which beats a partition at two places.
        ordered = np.sort(replicates, axis=-1)
        return ordered[..., outside], ordered[..., count - 1 - outside]


def proportion_interval(hits: Numbers, trials: Numbers, confidence: Confidence) -> Ends:
    """Give Wilson's interval, or Clopper and Pearson's."""
    hits, trials = hits.astype(np.float64), trials.astype(np.float64)
    misses = trials - hits
    if confidence.method == "exact":
        low = scipy.special.betaincinv(np.where(hits > 0, hits, 1), misses + 1, confidence.tail)
        high = scipy.special.betaincinv(
            hits + 1, np.where(misses > 0, misses, 1), 1 - confidence.tail
        )
    else:
        z = confidence.z
        centre = hits + z**2 / 2
        reach = z * np.sqrt(ratio(hits * misses, trials) + z**2 / 4)
        low = (centre - reach) / (trials + z**2)
        high = (centre + reach) / (trials + z**2)
    low = np.where(hits == 0, 0, low)
    high = np.where(misses == 0, 1, high)
    return np.where(trials == 0, np.nan, low), np.where(trials == 0, np.nan, high)


def interval_of_difference(difference: Any, down: Numbers, up: Numbers) -> Ends:
    """Give Newcombe's interval for a minus b, where the two are independent.

    `down` and `up` say how far each one's own interval reaches from its estimate: first a's, and
    then b's. The difference is lowest where a is low and b is high.
    """
    return difference - np.hypot(down[0], up[1]), difference + np.hypot(up[0], down[1])


def mean_interval(mean: Floats, error: Floats, count: Floats, confidence: Confidence) -> Ends:
    """Give Student's interval for the mean of some shares."""
    reach = error * scipy.special.stdtrit(count - 1, 1 - confidence.tail)
    return np.clip(mean - reach, 0, 1), np.clip(mean + reach, 0, 1)


def around(estimates: Numbers, ends: Ends) -> Ends:
    """Stretch intervals to hold their estimates. An undefined estimate has no interval."""
    return np.minimum(ends[0], estimates), np.maximum(ends[1], estimates)


def count_intervals(
    metrics: Sequence[ThresholdMetric],
    observed: Points,
    prevalence: float | None,
    confidence: Confidence,
) -> list[Ends]:
    """Give each metric's intervals at every point, from whole counts."""
    intervals = []
    for metric in metrics:
        if metric.is_proportion and (prevalence is None or metric.is_within_class):
            hits, trials = add_up(metric.numerator, observed), add_up(metric.denominator, observed)
            ends = proportion_interval(hits, trials, confidence)
        else:
            ends = bootstrap_interval(metric, observed, prevalence, confidence)
        if metric.log_variance is not None:
            ends = _by_logarithm(metric, observed, confidence, otherwise=ends)
        intervals.append(around(metric(observed.at_prevalence(prevalence)), ends))
    return intervals


def _by_logarithm(
    metric: ThresholdMetric, observed: Points, confidence: Confidence, otherwise: Ends
) -> Ends:
    """Give the textbook interval of a ratio, except where an empty cell leaves it without one."""
    assert metric.log_variance is not None
    is_usable = np.all([observed[cell] > 0 for cell in OUTCOMES], axis=0)
    low, high = (end.copy() for end in otherwise)
    usable = observed.take(is_usable)
    factor = np.exp(confidence.z * np.sqrt(metric.log_variance(usable)))
    low[is_usable] = metric(usable) / factor
    high[is_usable] = metric(usable) * factor
    return low, high


def bootstrap_interval(
    metric: ThresholdMetric, observed: Points, prevalence: float | None, confidence: Confidence
) -> Ends:
    """Give a metric's percentiles at every point, from replicates of the counts."""
    # An F score is a fraction without the true negatives, so it needs no draws for them.
    skips_tn = prevalence is None and metric.is_fraction_without("tn")
    # Neighbours with no row between them have the same counts, and so the same interval.
    counts = np.column_stack([observed[cell] for cell in OUTCOMES])
    is_new = np.diff(counts, axis=0, prepend=np.nan).any(axis=1)
    distinct = observed.take(np.flatnonzero(is_new))
    low, high = np.empty((2, len(distinct.threshold)))
    for start in range(0, len(low), POINTS_AT_A_TIME):
        span = slice(start, start + POINTS_AT_A_TIME)
        some = distinct.take(span)
        if skips_tn:
            tp, fp, fn = _cell_weights(some, ("tp", "fp", "fn"), confidence.random_state)
            replicates = replace(some, tp=tp, fp=fp, fn=fn)
        else:
            replicates = count_replicates(some, confidence.random_state).at_prevalence(prevalence)
        low[span], high[span] = confidence.percentiles(metric(replicates))
    place = np.cumsum(is_new) - 1
    return low[place], high[place]


def count_replicates(observed: Points, seed: int) -> Points:
    """Bootstrap the counts, giving a row of replicates for each point."""
    return as_replicates(observed, _cell_weights(observed, OUTCOMES, seed))


def as_replicates(observed: Points, weights: Floats) -> Points:
    """Scale weights, by cell, point and replicate, so that each replicate has the real total."""
    tp, fp, fn, tn = weights * (observed.total[:, None] / weights.sum(axis=0))
    # Costs by row are no function of the counts, and get their intervals elsewhere.
    threshold = observed.threshold[:, None]
    return replace(observed, threshold=threshold, tp=tp, fp=fp, fn=fn, tn=tn, spent={})


def _cell_weights(observed: Points, cells: Sequence[Outcome], seed: int) -> Floats:
    """Draw random weights for some cells, by cell, point and replicate.

    Giving every row a random exponential weight (Rubin's Bayesian bootstrap) gives each cell a
    gamma weight, so the cost does not grow with the data.
    """
    shapes = np.column_stack([observed[cell] for cell in cells]) + PSEUDO_ROWS
    weights = np.empty((len(cells), len(shapes), COUNT_REPLICATES))
    random = np.random.default_rng(seed)
    fresh_state = after_first_cell = random.bit_generator.state
    for point, (first, *others) in enumerate(shapes.tolist()):
        # Each point starts afresh, so that its interval is the same alone as among others.
        # Neighbours often have the same first count, and then the same first draws.
        if point > 0 and first == shapes[point - 1, 0]:
            weights[0, point] = weights[0, point - 1]
            random.bit_generator.state = after_first_cell
        else:
            random.bit_generator.state = fresh_state
            random.standard_gamma(first, out=weights[0, point])
            after_first_cell = random.bit_generator.state
        for cell, shape in enumerate(others, start=1):
            random.standard_gamma(shape, out=weights[cell, point])
    return weights
