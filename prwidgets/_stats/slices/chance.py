"""How likely it is that chance alone puts so many of a class's mistakes in one slice.

A search tries so many slices that it needs p-values near one in a million, where a normal
approximation is far too hopeful. docs/methods.md gives the methods.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp
from scipy.stats import hypergeom

from ..._core.counts import Floats, Mask, Numbers

# Any rate of tilt gives a valid bound. These are tried, as multiples of the normal curve's best.
_TILTS = np.geomspace(0.02, 1.5, 16)
_POINTS_OF_A_CURVE = 200
# A distribution is summed up by this many of its values, with all of the highest among them.
_MOST_VALUES = 400


class Evidence(NamedTuple):
    """A p-value, and the number of independent rows of one weight that the slice is as good as."""

    p_value: float
    effective_rows: float


class PlainChance:
    """Independent rows of one weight, which get Fisher's exact test."""

    def __init__(self, is_mistake: Mask) -> None:
        self._is_mistake = is_mistake

    def against(self, is_in: Mask, risk: float) -> Evidence:
        rows, mistakes = np.count_nonzero(is_in), np.count_nonzero(is_in & self._is_mistake)
        whole = len(is_in), np.count_nonzero(self._is_mistake)
        return Evidence(float(hypergeom.sf(mistakes - 1, *whole, rows)), float(rows))


class _Cumulants:
    """The logarithm of the moment-generating function of some values whose mean is 0."""

    def __init__(self, values: Floats, chances: Floats) -> None:
        order = np.argsort(values)
        values, chances = values[order], chances[order] / chances.sum()
        self.variance = float(chances @ np.square(values))
        # The high values make the upper tail, so the groups get smaller towards them.
        from_the_top = np.geomspace(1, len(values), _MOST_VALUES).astype(int)
        starts = np.union1d(
            len(values) - from_the_top, np.linspace(0, len(values) - 1, _MOST_VALUES).astype(int)
        )
        self._chances = np.add.reduceat(chances, starts)
        self._values = np.add.reduceat(chances * values, starts) / self._chances

    def total(self, factors: Floats, tilts: Floats, times: Floats | float = 1) -> Floats:
        """Give it at each tilt for a sum of independent values, each times its factor."""
        grid = np.linspace(0, 1, _POINTS_OF_A_CURVE) ** 2 * factors.max() * tilts.max()
        curve = logsumexp(grid[:, None] * self._values, b=self._chances, axis=1)
        # The curve is convex, so straight lines between its points are on the safe side.
        return np.array([np.sum(times * np.interp(tilt * factors, grid, curve)) for tilt in tilts])


class WeightedChance:
    """Rows with weights, strata or clusters, which get Chernoff's bound.

    There are two ways in which a slice can be no worse than the rest. Its clusters may be a random
    pick of all the clusters, or they may have any sizes and weights but rates that are a random
    pick. The slice has to stand out against both. A row with no cluster is a cluster of its own.
    """

    def __init__(self, is_mistake: Mask, weights: Floats, clusters: Numbers | None) -> None:
        self._weights = weights
        self._rate = float(weights[is_mistake].sum() / weights.sum())
        self._surplus = weights * (is_mistake - self._rate)
        self._clusters = np.arange(len(weights))
        if clusters is not None:
            self._clusters = np.unique(clusters, return_inverse=True)[1]
        self._sizes = np.bincount(self._clusters, weights)
        surplus = np.bincount(self._clusters, self._surplus)
        self._of_clusters = _Cumulants(surplus, np.ones(len(surplus)))
        self._of_cluster_rates = _Cumulants(surplus / self._sizes, self._sizes)
        self._of_rows = _Cumulants(self._surplus, np.ones(len(weights)))
        self._of_row_rates = _Cumulants(
            np.array([-self._rate, 1 - self._rate]), np.array([1 - self._rate, self._rate])
        )

    def against(self, is_in: Mask, risk: float) -> Evidence:
        """Give a p-value of 1, with less work, to a slice that has no hope of passing."""
        weights, clusters = self._weights[is_in], self._clusters[is_in]
        held = np.bincount(clusters, weights, len(self._sizes))
        shares = held / self._sizes
        # Where a slice holds part of a cluster, it also matters which of its rows those are.
        partly = np.maximum(1 - shares[clusters], 0)
        ways = (
            (self._of_clusters, shares[held > 0], self._of_rows, np.ones(len(weights))),
            (self._of_cluster_rates, held[held > 0], self._of_row_rates, weights),
        )
        surplus = float(self._surplus[is_in].sum())
        variances = [
            between.variance * float(of_clusters @ of_clusters)
            + within.variance * float(partly @ np.square(of_rows))
            for between, of_clusters, within, of_rows in ways
        ]
        # For a normal curve the bound is exp(-surplus² / 2 variance), and few tails are lighter.
        has_hope = surplus > 0 and surplus**2 > -1.5 * np.log(risk) * max(variances)
        bounds = []
        for (between, of_clusters, within, of_rows), variance in zip(ways, variances, strict=True):
            if not has_hope or variance <= 0:
                bounds.append(1.0)
                continue
            tilts = _TILTS * surplus / variance
            cumulants = between.total(of_clusters, tilts) + within.total(of_rows, tilts, partly)
            bounds.append(float(np.exp(min((cumulants - tilts * surplus).min(), 0))))
        as_if_plain = weights.sum() ** 2 * self._rate * (1 - self._rate)
        effective_rows = as_if_plain / max(*variances, as_if_plain / len(weights))
        return Evidence(max(bounds), float(effective_rows))
