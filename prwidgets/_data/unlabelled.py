"""Rows that were left out for having no label, although they have a score."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._core.counts import Floats, Numbers
from .._core.sweep import Sweep, sums_before, sums_from

# Gaps that fall at random are taken for a pattern at most this often.
_FALSE_ALARM_RATE = 0.001
_SHARES_TO_CUT_AT = np.array([0.001, 0.01, 0.03, 0.1, 0.3, 0.5, 0.7, 0.9, 0.97, 0.99, 0.999])


@dataclass(frozen=True, eq=False)
class Unlabelled:
    """Such rows in ascending order of score. An entry is one row, or an engine's bin of them."""

    # Each entry's lowest and highest score, its number of rows, and their total weight.
    lows: Numbers
    highs: Numbers
    rows: Numbers
    weights: Numbers

    @property
    def count(self) -> int:
        return int(self.rows.sum())

    def flagged_at(self, cuts: Numbers) -> Numbers:
        """Give the most of their weight that each threshold can flag."""
        return sums_from(self.weights)[self.highs.searchsorted(cuts)]

    def unflagged_at(self, cuts: Numbers) -> Numbers:
        """Give the most of their weight that each threshold can leave alone."""
        return sums_before(self.weights)[self.lows.searchsorted(cuts)]

    def median(self) -> float:
        return float(_quantiles(self.lows, self.rows, np.array([0.5]))[0])

    def score_unlike(self, labelled: Sweep) -> bool:
        """Test whether their scores differ from the labelled rows' by more than chance.

        At each of a few cuts, Fisher's exact test compares the shares of the two that lie above it.
        The least p-value is corrected for the number of tests, by Bonferroni's method.
        """
        from scipy.stats import hypergeom  # Slow to load.

        rest = labelled.unweighted()
        scores = np.append(rest.positives.scores, rest.negatives.scores)
        cuts = np.unique(
            np.append(
                _quantiles(self.lows, self.rows, _SHARES_TO_CUT_AT),
                np.quantile(scores, _SHARES_TO_CUT_AT, method="lower"),
            )
        )
        # A cut may fall inside an engine's bin, whose rows then get the benefit of the doubt.
        fewest, most = (sums_from(self.rows)[e.searchsorted(cuts)] for e in (self.lows, self.highs))
        wide_cuts = cuts.astype(np.float64)
        fewest_others = rest.points(wide_cuts).flagged
        most_others = rest.points(labelled.cheap_near(wide_cuts)).flagged
        everyone = self.count + labelled.rows
        least_p_value = np.minimum(
            hypergeom.cdf(most, everyone, most + fewest_others, self.count),
            hypergeom.sf(fewest - 1, everyone, fewest + most_others, self.count),
        ).min()
        return bool(2 * len(cuts) * least_p_value < _FALSE_ALARM_RATE)

    @classmethod
    def of_rows(cls, scores: Numbers, weights: Floats | None) -> "Unlabelled":
        order = np.argsort(scores)
        ones = np.ones(len(scores), dtype=np.int64)
        ordered = scores[order]
        return cls(ordered, ordered, ones, ones if weights is None else weights[order])


def stored_unlabelled(stored: dict[str, Any]) -> Unlabelled | None:
    """Open what `TwoClassData.to_stored` kept. Older files have no such entry."""
    arrays = stored.get("unlabelled")
    return None if arrays is None else Unlabelled(**arrays)


def _quantiles(ordered: Numbers, repeats: Numbers, shares: Floats) -> Numbers:
    ends = np.cumsum(repeats)
    return np.asarray(ordered.take(ends.searchsorted(shares * ends[-1])))
