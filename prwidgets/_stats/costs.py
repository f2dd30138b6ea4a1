"""Intervals for the mean of costs by row.

Such costs are skewed: a few large misses make most of the total, and a sample that lacks them looks
both cheap and steady. So, as Wilson's interval does for a share, each end asks what the variance
would be if the truth lay there. The excess is taken to come in rows of a typical large cost, and in
rows that cost more than any in the sample, as in Fay and Feuer's (1997) gamma interval.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .._core.counts import Floats, Numbers, Points, ratio
from .._core.metrics.of_costs import MEAN_COST
from .._core.sweep import sums_before
from .._data.prices import PricedSample
from .cost_tails import Tail
from .intervals import Confidence, Ends
from .measurement import Measurement
from .spread.spread import CountCovariance


@dataclass(frozen=True, eq=False)
class CostSpread:
    """How the total cost varies from sample to sample, with the cut at each rank."""

    sample_scores: Floats
    # Sums over the independent units, which are rows or clusters: of the square of a unit's cost,
    # and of its cost times its weight. Both are by rank.
    squares: Floats
    products: Floats
    squared_weights: float
    # By cell, in the order tp, fp, fn, tn: a typical large cost of a row, and a typical small one.
    dear: Floats
    cheap: Floats
    least_cost: float
    # By the name of each cost by row.
    tails: Mapping[str, Tail]

    @classmethod
    def of(cls, state: Measurement, flag_cut: float | None = None) -> "CostSpread":
        """With a `flag_cut`, the rows above the moving cut are reviewed until they reach that."""
        assert state.costs is not None
        sample = state.data.priced_sample(state.costs)
        sweep, _ = state.data.as_sweep(state.threshold)
        factors = np.where(sample.is_positive, *sweep.class_factors(state.prevalence))
        above, below = sample.moments("flag"), sample.moments("pass")
        tails = {name: Tail.of(largest) for name, largest in sample.largest.items()}
        farthest = max((abs(tail.largest) for tail in tails.values()), default=0)
        typical = [_typical(sample, each, farthest) for each in (above, below)]
        dear, cheap = np.concatenate(typical, axis=1)
        if flag_cut is not None:
            is_flagged = sample.scores >= sweep.in_score_type(flag_cut)
            above = np.where(is_flagged, above, sample.moments("review"))
        scale = np.array([factors, factors**2, factors**2])
        above, below = above * scale, below * scale
        if sample.clusters is None:
            products, squares = (
                _as_cut_rises(above[row], below[row] - above[row]) for row in (1, 2)
            )
            squared_weights = float(sample.squared_weights @ factors**2)
        else:
            weights = np.bincount(sample.clusters, sample.weights * factors)
            totals = np.bincount(sample.clusters, above[0])
            steps = below[0] - above[0]
            steps_so_far = pd.Series(steps).groupby(sample.clusters).cumsum().to_numpy()
            after = totals[sample.clusters] + steps_so_far
            squares = _as_cut_rises(totals**2, after**2 - (after - steps) ** 2)
            products = _as_cut_rises(totals * weights, steps * weights[sample.clusters])
            squared_weights = float(weights @ weights)
        cheap = np.maximum(cheap, sample.least_cost)
        return cls(
            sample.scores, squares, products, squared_weights, dear, cheap, sample.least_cost, tails
        )

    def intervals(
        self, state: Measurement, observed: Points, means: Floats, confidence: Confidence
    ) -> Ends:
        """Give the ends around the mean cost of a row at each point."""
        sweep, _ = state.data.as_sweep(state.threshold)
        ranks = self.sample_scores.searchsorted(sweep.in_score_type(observed.threshold))
        variance = self.squares[ranks] - 2 * means * self.products[ranks]
        variance = np.maximum(variance + means**2 * self.squared_weights, 0)
        unseen = np.tile(sweep.class_factors(state.prevalence), 2)[:, None]
        z = confidence.z
        rows_per_cluster = 1.0
        if not state.data.is_plain:
            covariance = CountCovariance.of(state.data)
            spread = covariance.at(observed)
            rows_per_cluster = covariance.rows_per_cluster.max()
            unseen = unseen * spread.unseen
            z = confidence.z_for(spread.clusters)

        def reach(excesses: Floats, sign: int) -> Floats:
            beyond = rows_per_cluster * self._beyond_largest(state, observed, sign)
            half = z**2 * (np.nanmax(unseen * excesses, axis=0, initial=0) + beyond) / 2
            return ratio(half + np.sqrt(half**2 + z**2 * variance), observed.total)

        low = np.maximum(means - reach(means - self.cheap[:, None], -1), self.least_cost)
        return np.minimum(low, means), means + reach(self.dear[:, None] - means, 1)

    def _beyond_largest(self, state: Measurement, observed: Points, sign: int) -> Floats:
        """Give what rows beyond the largest would add to the total: costs, or with -1 gains."""
        expected = observed.at_prevalence(state.prevalence)
        added = np.zeros(len(observed.threshold))
        for name, tail in self.tails.items():
            if sign * tail.largest > 0:
                paying = expected.flagged if name == "review" else getattr(expected, name)
                added += paying / tail.rows * abs(tail.beyond_largest)
        return added


def cost_spread(state: Measurement) -> CostSpread:
    return state.data.remember_latest(
        "cost spread", (state.costs, state.prevalence), lambda: CostSpread.of(state)
    )


def mean_cost_intervals(state: Measurement, observed: Points, confidence: Confidence) -> Ends:
    means = MEAN_COST(observed.at_prevalence(state.prevalence))
    return cost_spread(state).intervals(state, observed, means, confidence)


def _as_cut_rises(at_first: Numbers, steps: Numbers) -> Floats:
    """Give a sum at each rank, from its terms when all is flagged and each entry's change to it."""
    return float(at_first.sum()) + sums_before(steps)


def _typical(sample: PricedSample, moments: Floats, farthest: float) -> Floats:
    """Give a row of typical large costs and one of small ones, for positives and for negatives."""
    members = np.array([sample.is_positive, ~sample.is_positive], dtype=np.float64)
    means, mean_squares = ratio(moments[1:] @ members.T, members @ sample.squared_weights)
    deviations = np.sqrt(np.maximum(mean_squares - means**2, 0))
    # This leads to the cost of the row that a random coin of the total belongs to. Where costs and
    # gains cancel, it is held to the largest of them.
    gaps = np.where(deviations > 0, np.fmin(ratio(deviations**2, np.abs(means)), farthest), 0)
    return np.array([means + gaps, means - gaps])
