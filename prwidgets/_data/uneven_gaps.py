"""Rows that lack only a label or only a score, and the tests of whether they fall at random.

If they do, leaving them out biases nothing. If they do not, guarantees and checks allow for them.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._core.counts import Floats, Mask, Numbers
from .._core.sweep import Sweep, sums_before, sums_from

# Gaps that fall at random are taken for a pattern at most this often.
_FALSE_ALARM_RATE = 0.001
_SHARES_TO_CUT_AT = np.array([0.001, 0.01, 0.03, 0.1, 0.3, 0.5, 0.7, 0.9, 0.97, 0.99, 0.999])


@dataclass(frozen=True, eq=False)
class Unlabelled:
    """Rows with no label, in ascending order of score. An entry is a row, or an engine's bin."""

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


@dataclass(frozen=True)
class Scoreless:
    """Rows with no score: how many there are of each class, and what those weigh."""

    positive_rows: int
    negative_rows: int
    positive_weight: float
    negative_weight: float

    @property
    def count(self) -> int:
        return self.positive_rows + self.negative_rows

    def follow_the_label(self, scored_positives: int, scored_negatives: int) -> bool:
        """Test whether one class lacks scores more often than the other, by Fisher's exact test."""
        from scipy.stats import fisher_exact  # Slow to load.

        table = [[self.positive_rows, self.negative_rows], [scored_positives, scored_negatives]]
        return bool(fisher_exact(np.array(table)).pvalue < _FALSE_ALARM_RATE)

    @classmethod
    def of_rows(cls, is_positive: Mask, weights: Floats | None) -> "Scoreless":
        negative_rows, positive_rows = np.bincount(is_positive, minlength=2).tolist()
        negative_weight, positive_weight = np.bincount(is_positive, weights, minlength=2).tolist()
        return cls(positive_rows, negative_rows, positive_weight, negative_weight)


def stored_gaps(stored: dict[str, Any]) -> dict[str, Any]:
    """Open what `TwoClassData.to_stored` kept of the gaps. Older files lack some entries."""
    unlabelled, scoreless = stored.get("unlabelled"), stored.get("scoreless")
    return {
        "dropped": stored["dropped"],
        "keeps_unscored": stored.get("keeps_unscored", False),
        "unlabelled": unlabelled and Unlabelled(**unlabelled),
        "scoreless": scoreless and Scoreless(**scoreless),
    }


def _quantiles(ordered: Numbers, repeats: Numbers, shares: Floats) -> Numbers:
    ends = np.cumsum(repeats)
    return np.asarray(ordered.take(ends.searchsorted(shares * ends[-1])))
