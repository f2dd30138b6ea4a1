"""Confidence intervals. docs/uncertainty.md gives the methods and their measured coverage."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import NormalDist
from typing import Literal, TypeAlias

import numpy as np
from scipy.special import betaincinv, stdtrit

from .areas import share_below
from .counts import OUTCOMES, Floats, Numbers, Points, ratio
from .metrics import ScoreMetric, ThresholdMetric, add_up
from .sweep import Sweep

Ends: TypeAlias = tuple[Floats, Floats]
Method: TypeAlias = Literal["wilson", "exact"]

COUNT_REPLICATES = 2000
ROW_REPLICATES = 1000
# Added to each cell of a replicate, so that an outcome not yet seen is not taken to be impossible.
_PSEUDO_ROWS = 0.5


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

    def least_if_perfect(self, trials: int) -> float:
        """Give the exact lower end for a share, when every trial succeeded."""
        return float(self.tail ** (1 / trials))

    def percentiles(self, replicates: Floats) -> Ends:
        """Take the ends along the last axis."""
        count = replicates.shape[-1]
        outside = max(round(self.tail * (count + 1)) - 1, 0)
        ordered = np.sort(replicates, axis=-1)
        return ordered[..., outside], ordered[..., count - 1 - outside]


def proportion_interval(hits: Numbers, trials: Numbers, confidence: Confidence) -> Ends:
    """Give Wilson's interval, or Clopper and Pearson's."""
    hits, trials = hits.astype(np.float64), trials.astype(np.float64)
    misses = trials - hits
    if confidence.method == "exact":
        low = betaincinv(np.maximum(hits, 1), misses + 1, confidence.tail)
        high = betaincinv(hits + 1, np.maximum(misses, 1), 1 - confidence.tail)
    else:
        z = confidence.z
        centre, reach = hits + z**2 / 2, z * np.sqrt(ratio(hits * misses, trials) + z**2 / 4)
        low, high = (centre - reach) / (trials + z**2), (centre + reach) / (trials + z**2)
    empty = np.where(trials == 0, np.nan, 0.0)
    return np.where(hits == 0, 0, low) + empty, np.where(misses == 0, 1, high) + empty


def mean_interval(mean: Floats, error: Floats, count: Floats, confidence: Confidence) -> Ends:
    """Give Student's interval for the mean of some shares."""
    reach = error * stdtrit(count - 1, 1 - confidence.tail)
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
    replicates = None
    intervals = []
    for metric in metrics:
        if metric.is_proportion and (prevalence is None or metric.is_within_class):
            hits, trials = add_up(metric.numerator, observed), add_up(metric.denominator, observed)
            ends = proportion_interval(hits, trials, confidence)
        else:
            replicates = replicates or count_replicates(observed, confidence.random_state)
            ends = confidence.percentiles(metric(replicates.at_prevalence(prevalence)))
        intervals.append(around(metric(observed.at_prevalence(prevalence)), ends))
    return intervals


def count_replicates(observed: Points, seed: int) -> Points:
    """Bootstrap the counts, giving a row of replicates for each point.

    Giving every row a random exponential weight (Rubin's Bayesian bootstrap) gives each cell a
    gamma weight, so the cost does not grow with the data.
    """
    shapes = np.column_stack([observed[cell] for cell in OUTCOMES]) + _PSEUDO_ROWS
    draws = np.empty((len(OUTCOMES), len(shapes), COUNT_REPLICATES))
    for place, point in enumerate(shapes.tolist()):
        # Seeded afresh, so that a point's interval is the same alone as among others.
        random = np.random.default_rng(seed)
        for cell, shape in enumerate(point):
            random.standard_gamma(shape, out=draws[cell, place])
    draws *= observed.total[:, None] / draws.sum(axis=0)
    cells = dict(zip(OUTCOMES, draws, strict=True))
    return Points(threshold=observed.threshold[:, None], costs=observed.costs, **cells)


def variance_of_mean(values: Floats, repeats: Numbers | None = None) -> float:
    if (count := len(values) if repeats is None else int(repeats.sum())) < 2:
        return np.nan
    squares = np.square(values - np.average(values, weights=repeats))
    return float(np.average(squares, weights=repeats)) / (count - 1)


def roc_auc_variance(sweep: Sweep) -> float:
    """Give DeLong's variance, from the share of the other class that each row beats."""
    sides = ((sweep.positives, sweep.negatives), (sweep.negatives, sweep.positives))
    return sum(
        variance_of_mean(share_below(own.scores, rivals), own.weights) for own, rivals in sides
    )


def roc_auc_interval(sweep: Sweep, estimate: float, confidence: Confidence) -> tuple[float, float]:
    """Give DeLong's interval for unweighted rows."""
    if estimate in (0, 1):
        # DeLong's variance is 0 here. Pairs that share no row are independent trials, all won.
        reach = 1 - confidence.least_if_perfect(min(sweep.positives.rows, sweep.negatives.rows))
    else:
        reach = confidence.z * roc_auc_variance(sweep) ** 0.5
    low, high = np.clip([estimate - reach, estimate + reach], 0, 1).tolist()
    return low, high


def row_intervals(
    metrics: Sequence[ThresholdMetric | ScoreMetric],
    sweep: Sweep,
    point: Points,
    prevalence: float | None,
    confidence: Confidence,
    track: Callable[[range], Iterable[int]],
) -> Ends:
    """Bootstrap whole rows, as weights and the metrics of scores need. Give ends by metric."""
    random = np.random.default_rng(confidence.random_state)
    shake = partial(sweep.shaken, random)
    replicates = row_replicates(metrics, shake, point, prevalence, random, track)
    low, high = confidence.percentiles(replicates)
    for place, metric in enumerate(metrics):
        # No reweighting spoils a perfect ranking, but a few rows cannot prove that it is perfect.
        if metric.name == "average_precision":
            low[place] = min(low[place], confidence.least_if_perfect(sweep.positives.rows))
    return low, high


def row_replicates(
    metrics: Sequence[ThresholdMetric | ScoreMetric],
    shake: Callable[[], Sweep],
    point: Points,
    prevalence: float | None,
    random: np.random.Generator,
    track: Callable[[range], Iterable[int]],
) -> Floats:
    """Give a row of replicates for each metric. `shake` gives the rows fresh random weights."""
    replicates = np.empty((len(metrics), ROW_REPLICATES))
    for replicate in track(range(ROW_REPLICATES)):
        shaken = shake()
        counted = shaken.points(point.threshold)
        row_weight = point.total[0] / shaken.rows
        extras = row_weight * random.standard_gamma(_PSEUDO_ROWS, len(OUTCOMES))
        scale = point.total / (counted.total + extras.sum())
        cells = {str(c): (counted[c] + x) * scale for c, x in zip(OUTCOMES, extras, strict=True)}
        points = replace(point, **cells).at_prevalence(prevalence)
        replicates[:, replicate] = [
            m.function(shaken, prevalence) if isinstance(m, ScoreMetric) else m(points)[0]
            for m in metrics
        ]
    return replicates
