"""How often rows with similar probabilities really are positive."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from .._core.binned import BinnedSweep
from .._core.counts import Counts, Floats, Numbers, Points
from .._core.metrics.table import find_threshold_metric
from .._core.sweep import SortedScores, Sweep
from .._data.two_classes import TwoClassData
from .intervals import Confidence, Ends, proportion_interval
from .spread.fractions import fraction_interval, hit_and_miss_terms
from .spread.spread import CountCovariance

Strategy = Literal["uniform", "quantile"]


@dataclass(frozen=True, eq=False)
class Calibration:
    """For each bin that has rows: its upper edge, mean score, share of positives and interval."""

    upper_edges: Floats
    predicted: Floats
    observed: Floats
    interval: Ends


def calibration(
    data: TwoClassData, n_bins: int, strategy: Strategy, prevalence: float | None
) -> Calibration:
    """Bin as scikit-learn does: a bin holds its upper edge."""
    sweep = data.require_probabilities("CalibrationCurve")
    edges = np.linspace(0, 1, n_bins + 1)[1:]
    if strategy == "quantile":
        edges = _quantiles(sweep, edges)
    hits, hit_scores = _binned(sweep.positives, edges)
    misses, miss_scores = _binned(sweep.negatives, edges)
    used = hits + misses > 0
    hits, misses = hits[used], misses[used]
    up, down = sweep.class_factors(prevalence)

    def rebased(share: Floats) -> Floats:
        return up * share / (up * share + down * (1 - share))

    if data.is_plain:
        low, high = proportion_interval(hits, hits + misses, Confidence())
    else:
        low, high = _intervals_from_spread(CountCovariance.of(data), edges[used], hits, misses)
    return Calibration(
        upper_edges=edges[used],
        predicted=(up * hit_scores + down * miss_scores)[used] / (up * hits + down * misses),
        observed=rebased(hits / (hits + misses)),
        interval=(rebased(low), rebased(high)),
    )


def _intervals_from_spread(
    whole: CountCovariance, upper_edges: Floats, hits: Numbers, misses: Numbers
) -> Ends:
    """Take each bin as a sample whose rows are all flagged. Its share is then its precision."""
    terms = hit_and_miss_terms(find_threshold_metric("precision"))
    found = []
    z = Confidence().z_for(whole.sample.clusters)
    for edges, tp, fp in zip(pairwise([-np.inf, *upper_edges]), hits, misses, strict=True):
        count_covariance = CountCovariance(whole.sample.between(*edges), whole.class_factors)
        point = Points.single(Counts(tp=tp, fp=fp, fn=0, tn=0), -np.inf, None)
        found.append(fraction_interval(*terms, count_covariance.at(point), z))
    low, high = np.concatenate(found, axis=1)
    return low, high


def _quantiles(sweep: Sweep, shares: Floats) -> Floats:
    scores = np.append(sweep.positives.scores, sweep.negatives.scores)
    if not isinstance(sweep, BinnedSweep):
        return np.asarray(np.quantile(scores, shares))
    rows = np.append(sweep.positives.bins.rows, sweep.negatives.bins.rows)
    return np.asarray(np.quantile(scores, shares, weights=rows, method="inverted_cdf"))


def _binned(side: SortedScores, upper_edges: Floats) -> tuple[Numbers, Floats]:
    """Give the weight of each bin, and its weighted sum of scores."""
    scores = side.scores.astype(np.float64, copy=False)
    ranks = np.append([0], scores.searchsorted(upper_edges, side="right"))
    running = np.append([0], np.cumsum(side.weighted_scores()))
    return np.diff(side.below(ranks)), np.diff(running[ranks])
