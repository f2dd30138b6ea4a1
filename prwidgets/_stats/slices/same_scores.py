"""Whether a slice's rows have other labels than rows with the same scores elsewhere.

If they do, the classifier is wrong about the slice. If not, the slice's rows are only hard.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from ..._core.counts import Floats, Mask, Numbers, ratio
from ..._data.conditions import FEWEST_ROWS, BinnedColumn
from ..._data.rows import Rows
from .candidates import standard_errors_for

Verdict: TypeAlias = Literal["too low", "too high", "as elsewhere"]

# Rows count as having the same score within a band of about this many.
_ROWS_IN_A_BAND = 40
_MOST_BANDS = 2000
_MOST_MISJUDGED = 3


class Misjudged(NamedTuple):
    """One condition under which the scores are wrong, however many mistakes that makes."""

    # The place of its column, and its own.
    part: tuple[int, int]
    scores: Verdict
    # The share of positives among its rows, and among other rows with the same scores.
    share: float
    share_elsewhere: float


class SameScores:
    """Mantel and Haenszel's test, with narrow bands of score as its strata."""

    def __init__(self, rows: Rows, is_flagged: Mask) -> None:
        self._rows, self._is_flagged = rows, is_flagged
        scores = rows.scores_or_flags
        count = min(len(scores) // _ROWS_IN_A_BAND + 1, _MOST_BANDS)
        edges = np.unique(np.sort(scores)[:: len(scores) // count + 1])
        # No band reaches across the threshold.
        self._bands: Numbers = 2 * edges.searchsorted(scores, side="right") + is_flagged
        self._weights = np.ones(len(scores))
        if rows.weights is not None and rows.weights.any():
            self._weights = rows.weights / rows.weights.mean()
        totals = np.bincount(self._bands, self._weights)
        self._totals = totals
        self._rates = np.nan_to_num(
            ratio(np.bincount(self._bands, self._weights * rows.is_positive), totals)
        )
        self._residuals = self._weights * (rows.is_positive - self._rates[self._bands])

    def verdict(self, is_in: Mask, *, is_of_misses: bool, standard_errors: float) -> Verdict:
        """Look first on the side of the threshold where the mistakes are, and then at both."""
        sign = 1 if is_of_misses else -1
        surplus = self._surplus(is_in, self._is_flagged != is_of_misses)
        if sign * surplus <= standard_errors:
            surplus = self._surplus(is_in)
        return self._verdict_of(surplus) if abs(surplus) > standard_errors else "as elsewhere"

    def misjudged(self, columns: Sequence[BinnedColumn], risk: float) -> list[Misjudged]:
        """Test the likeliest condition of each column, and keep the worst few that differ."""
        needed = standard_errors_for(risk / 2 / sum(len(column.conditions) for column in columns))
        rough = [self._rough_surpluses(column) for column in columns]
        found: list[Misjudged] = []
        is_listed = np.zeros(len(self._bands), dtype=bool)
        for place in np.argsort([-each.max() for each in rough], kind="stable").tolist():
            if rough[place].max() <= needed or len(found) == _MOST_MISJUDGED:
                break
            condition = int(rough[place].argmax())
            is_in = columns[place].members[condition][columns[place].codes]
            surplus = self._surplus(is_in)
            # It must stand out without the rows that are named already, too.
            if min(abs(surplus), abs(self._surplus(is_in, ~is_listed))) <= needed:
                continue
            shares = self._shares_of_positives(is_in)
            # Where the scores err both ways, the two shares could contradict the verdict.
            if (shares[0] > shares[1]) == (surplus > 0):
                found.append(Misjudged((place, condition), self._verdict_of(surplus), *shares))
                is_listed |= is_in
        return found

    def _verdict_of(self, surplus: float) -> Verdict:
        # More positives than elsewhere means that the scores should be further in.
        return "too low" if (surplus > 0) != self._rows.direction.is_down else "too high"

    def _surplus(self, is_in: Mask, is_counted: Mask | bool = True) -> float:
        """Give the standard errors by which some rows have more positives than their bands."""
        bands, weights = self._bands, self._weights * is_counted
        totals = np.bincount(bands, weights)
        shares, rates = (
            np.nan_to_num(ratio(np.bincount(bands, weights * each), totals))[bands]
            for each in (is_in, self._rows.is_positive)
        )
        apart = weights * (is_in - shares)
        terms = apart * (self._rows.is_positive - rates)
        clusters = self._rows.clusters
        sums = terms if clusters is None else np.bincount(clusters, terms)
        # The second allows for clusters and uneven weights, and the first for very few events.
        variance = max(np.square(apart) @ (rates * (1 - rates)), sums @ sums)
        return float(terms.sum() / np.sqrt(variance)) if variance > 0 else 0.0

    def _rough_surpluses(self, column: BinnedColumn) -> Floats:
        """Give the size of each condition's surplus, as if the rows were independent.

        A condition and its opposite are one finding, so any with most of the rows gets 0.
        """
        members, count = column.members, column.members.shape[1]
        by_bin = np.bincount(
            self._bands * count + column.codes, self._weights, len(self._totals) * count
        )
        inside = by_bin.reshape(-1, count) @ members.T
        surplus = members @ np.bincount(column.codes, self._residuals, count)
        outside = 1 - np.nan_to_num(ratio(inside, self._totals[:, None]))
        variance = (self._rates * (1 - self._rates)) @ (inside * np.maximum(outside, 0))
        rows = members @ np.bincount(column.codes, minlength=count)
        is_tried = (rows >= FEWEST_ROWS) & (2 * rows <= len(self._bands)) & (variance > 1e-9)
        return np.where(is_tried, ratio(np.abs(surplus), np.sqrt(variance)), 0)

    def _shares_of_positives(self, is_in: Mask) -> tuple[float, float]:
        """Compare only within the bands that hold other rows too."""
        inside, inside_positive, outside, outside_positive = (
            np.bincount(self._bands, self._weights * (side & each))
            for side in (is_in, ~is_in)
            for each in (True, self._rows.is_positive)
        )
        is_shared = outside > 0
        expected = inside[is_shared] @ (outside_positive[is_shared] / outside[is_shared])
        total = inside[is_shared].sum()
        return float(inside_positive[is_shared].sum() / total), float(expected / total)
