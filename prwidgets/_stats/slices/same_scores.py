"""Whether a slice's rows have other labels than rows with the same scores elsewhere.

If they do, the classifier is wrong about the slice. If not, the slice's rows are only hard.
"""

from typing import Literal, TypeAlias

import numpy as np

from ..._core.counts import Mask, Numbers, ratio
from ..._data.rows import Rows

Verdict: TypeAlias = Literal["too low", "too high", "as elsewhere"]

# Rows count as having the same score within a band of about this many.
_ROWS_IN_A_BAND = 40
_MOST_BANDS = 2000


class SameScores:
    """Mantel and Haenszel's test, with narrow bands of score as its strata."""

    def __init__(self, rows: Rows, is_flagged: Mask) -> None:
        self._rows, self._is_flagged = rows, is_flagged
        scores = rows.scores_or_flags
        count = min(len(scores) // _ROWS_IN_A_BAND + 1, _MOST_BANDS)
        edges = np.unique(np.sort(scores)[:: len(scores) // count + 1])
        # No band reaches across the threshold.
        self._bands: Numbers = 2 * edges.searchsorted(scores, side="right") + is_flagged
        self._weights = np.ones(len(scores)) if rows.weights is None else rows.weights
        totals = np.bincount(self._bands, self._weights)
        self._totals = totals
        self._rates = np.nan_to_num(
            ratio(np.bincount(self._bands, self._weights * rows.is_positive), totals)
        )

    def verdict(self, is_in: Mask, *, is_of_misses: bool, standard_errors: float) -> Verdict:
        """Look first on the side of the threshold where the mistakes are, and then at both."""
        bands, weights = self._bands, self._weights
        shares = np.nan_to_num(ratio(np.bincount(bands, weights * is_in), self._totals))
        apart = weights * (is_in - shares[bands])
        terms = apart * (self._rows.is_positive - self._rates[bands])
        variances = np.square(apart) * (self._rates * (1 - self._rates))[bands]
        own_side = self._is_flagged != is_of_misses
        for is_counted, signs in ((own_side, [1 if is_of_misses else -1]), (True, [1, -1])):
            counted = terms * is_counted
            clusters = self._rows.clusters
            sums = counted if clusters is None else np.bincount(clusters, counted)
            # The second allows for clusters and uneven weights, and the first for very few events.
            error = np.sqrt(max(np.sum(variances * is_counted), sums @ sums))
            for sign in signs:
                if sign * counted.sum() > standard_errors * error:
                    # More positives than elsewhere means that the scores should be further in.
                    is_too_low = (sign > 0) != self._rows.direction.is_down
                    return "too low" if is_too_low else "too high"
        return "as elsewhere"
