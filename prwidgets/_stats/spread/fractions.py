"""Score intervals and tests for a metric that is a fraction of the counts.

The fraction is hits / (hits + misses). To test a lower value, ask what the variance would be if
that were true: there would be fewer of the hits that were seen, and more misses, each as heavy as
an unseen one. For independent rows of one weight, this gives exactly Wilson's interval.
"""

from dataclasses import dataclass

import numpy as np

from ..._core.costs import Costs
from ..._core.counts import OUTCOMES, Floats, ratio
from ..._core.metrics.definitions import Terms, ThresholdMetric
from .spread import CountSpread

# Wilson's lower end is too high for one or two hits, and one heavy row is such a hit. So its odds
# are lowered by this share at one hit, which is about where the mid-p interval has them.
_TOWARDS_MID_P = 0.67


@dataclass(frozen=True, eq=False)
class Fraction:
    """A share at each point. Had it a lower true value p, its variance would be p (a + b p)."""

    share: Floats
    a: Floats
    b: Floats
    # The effective sample size of the hits, and that of the misses.
    hits: Floats
    misses: Floats

    @classmethod
    def of(cls, hit_terms: Floats, miss_terms: Floats, spread: CountSpread) -> "Fraction":
        """Take the factor of each cell in the hits and in the misses."""
        hits, misses = hit_terms @ spread.counts, miss_terms @ spread.counts
        total = hits + misses

        def covariance(one: Floats, other: Floats) -> Floats:
            return ratio(
                ratio(np.einsum("i,j,ijk->k", one, other, spread.covariance), total), total
            )

        share, of_hits = ratio(hits, total), covariance(hit_terms, hit_terms)
        of_both, of_misses = covariance(hit_terms, miss_terms), covariance(miss_terms, miss_terms)
        hit_size = np.nan_to_num(ratio(of_hits, share))
        miss_size = np.fmax(
            ratio(of_misses, ratio(misses, total)),
            ratio((miss_terms[:, None] * spread.unseen).max(axis=0), total),
        )
        sizes = hit_size + miss_size
        return cls(
            share,
            a=share * sizes + hit_size - 2 * (of_hits + of_both),
            b=of_hits + 2 * of_both + of_misses - sizes,
            hits=ratio(share, hit_size),
            misses=ratio(1 - share, miss_size),
        )

    def lower_end(self, z: float) -> Floats:
        """Give the true value that would put this share z standard errors too high."""
        middle = 2 * self.share + z**2 * self.a
        discriminant = middle**2 - 4 * (1 - z**2 * self.b) * self.share**2
        end = ratio(2 * self.share**2, middle + np.sqrt(np.maximum(discriminant, 0)))
        odds_factor = 1 - ratio(
            _TOWARDS_MID_P * self.misses, (self.hits + self.misses) * np.maximum(self.hits, 1) ** 2
        )
        end = ratio(odds_factor * end, odds_factor * end + 1 - end)
        return np.where(self.share == 0, 0, np.minimum(end, self.share))

    def effective_trials(self, true_share: float) -> Floats:
        """Give how many independent rows would be as precise, if this were the true share."""
        variance = true_share * (self.a + self.b * true_share)
        return np.where(variance > 0, ratio(true_share * (1 - true_share), variance), 0)


def hit_and_miss_terms(metric: ThresholdMetric) -> tuple[Floats, Floats]:
    hits = _by_cell(metric.numerator)
    return hits, _by_cell(metric.denominator) - hits


def fraction_interval(
    hits: Floats, misses: Floats, spread: CountSpread, z: float
) -> tuple[Floats, Floats]:
    low = Fraction.of(hits, misses, spread).lower_end(z)
    return low, 1 - Fraction.of(misses, hits, spread).lower_end(z)


def cost_interval(costs: Costs, spread: CountSpread, z: float) -> tuple[Floats, Floats]:
    """Take the mean cost as a fraction of the way from the cheapest outcome to the dearest."""
    prices = np.array([getattr(costs, cell) for cell in OUTCOMES], dtype=np.float64)
    shares = np.nan_to_num(ratio(prices - prices.min(), np.ptp(prices)))
    low, high = prices.min() + np.ptp(prices) * np.array(
        fraction_interval(shares, 1 - shares, spread, z)
    )
    return low, high


def _by_cell(terms: Terms) -> Floats:
    return np.array([terms.get(cell, 0) for cell in OUTCOMES], dtype=np.float64)
