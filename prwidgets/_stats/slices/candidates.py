"""Count the mistakes under every one or two conditions, and keep the few slices worth a test."""

from collections.abc import Callable, Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import xlogy

from ..._core.counts import Floats, Mask, Numbers, ratio
from ..._data.conditions import FEWEST_ROWS, BinnedColumn

# Neighbouring cuts give almost the same slice, so only the best few of each kind go on.
_KEPT_OF_A_COLUMN, _KEPT_OF_A_PAIR = 10, 3
# The quick test lets a slice through that is this many standard errors short of the real one.
_SLACK = 0.7
# So many cells of the table are counted at a time.
_BLOCK = 1 << 18


class Candidate(NamedTuple):
    """A slice that may be real."""

    # One or two of: the place of a column among those searched, and that of one of its conditions.
    parts: tuple[tuple[int, int], ...]
    # A rough lower bound on its rate of mistakes.
    merit: float


class Screened(NamedTuple):
    """The candidates, best first, and how many slices of one and of two conditions were tried."""

    candidates: list[Candidate]
    tried: tuple[int, int]


def excess(mistakes: Any, rows: Any, all_mistakes: Any, all_rows: Any) -> Floats:
    """Give the standard errors by which some rows have more mistakes than the rest.

    This is the signed root of the likelihood-ratio statistic, which suits small counts too.
    """

    def log_likelihood(wrong: Any, total: Any) -> Floats:
        right = np.maximum(total - wrong, 0)
        wrong = np.maximum(wrong, 0)
        return np.asarray(
            xlogy(wrong, wrong) + xlogy(right, right) - xlogy(wrong + right, wrong + right)
        )

    gain = log_likelihood(mistakes, rows) + log_likelihood(all_mistakes - mistakes, all_rows - rows)
    size = np.sqrt(np.maximum(2 * (gain - log_likelihood(all_mistakes, all_rows)), 0))
    return np.asarray(np.where(mistakes * all_rows > all_mistakes * rows, size, -size))


def standard_errors_for(risk: float) -> float:
    return -NormalDist().inv_cdf(risk)


class Screen:
    """The rows of one class. Any weights must add up to the effective sample size."""

    def __init__(
        self,
        columns: Sequence[BinnedColumn],
        indices: Numbers,
        is_mistake: Mask,
        weights: Floats | None,
    ) -> None:
        self._columns, self._is_mistake, self._weights = columns, is_mistake, weights
        self._codes = np.column_stack([column.codes[indices] for column in columns])
        self._first_bins = np.cumsum([0, *(column.members.shape[1] for column in columns)])
        sizes = [len(column.conditions) for column in columns]
        self._first_conditions = np.cumsum([0, *sizes])
        self._column_of = np.repeat(np.arange(len(columns)), sizes)
        blocks = [sparse.coo_array(column.members) for column in columns]
        self._members = sparse.block_diag(blocks, "csr", dtype=np.float64)
        self._rows = len(indices)
        self._total = self._rows if weights is None else float(weights.sum())
        self._mistakes = float(is_mistake.sum() if weights is None else weights[is_mistake].sum())

    def run(self, risk: float, on_column: Callable[[], object]) -> Screened:
        """Take the chance of a false finding that one and two conditions may each use up."""
        count = len(self._column_of)
        rows, totals, mistakes = singles = (self._members @ self._counted(None)[:, 0].T).T
        is_tried = self._are_large_enough(rows)
        (places,) = np.nonzero(is_tried)
        found = self._best(places[None], totals[places], mistakes[places], risk / count)
        tried_in_pairs = 0
        # A second condition is one of many that could have been added, and must allow for that.
        matters = standard_errors_for(0.05 / count)
        for place, column in enumerate(self._columns):
            own = column.members.astype(np.float64)
            rows, totals, mistakes = (
                (self._members @ (own @ each).T).T for each in self._counted(place)
            )
            is_pair_tried = self._are_large_enough(rows) & self._may_follow(place)
            tried_in_pairs += int(np.count_nonzero(is_pair_tried))
            # This rough test leaves the exact one little to do.
            expected = totals * (self._mistakes / self._total)
            stands_out = mistakes - expected > np.sqrt(
                expected * (1 - self._mistakes / self._total)
            )
            pairs = np.array(np.nonzero(is_pair_tried & stands_out))
            totals, mistakes = totals[*pairs], mistakes[*pairs]
            pairs[0] += self._first_conditions[place]
            for side in range(2):
                parents = singles[:, pairs[side]]
                is_needed = excess(mistakes, totals, parents[2], parents[1]) > matters
                pairs, totals, mistakes = (
                    pairs[:, is_needed],
                    totals[is_needed],
                    mistakes[is_needed],
                )
            found += self._best(pairs, totals, mistakes, risk / (count**2 / 2))
            on_column()
        found.sort(key=lambda candidate: -candidate.merit)
        return Screened(found, (int(np.count_nonzero(is_tried)), tried_in_pairs))

    def _are_large_enough(self, rows: Floats) -> Mask:
        return (rows >= FEWEST_ROWS) & (rows <= self._rows - FEWEST_ROWS)

    def _may_follow(self, place: int) -> Mask:
        """Say which conditions can go with each of a column's: a later one's, or a range's end."""
        signs = np.array([each.sign or "" for each in self._columns[place].conditions])
        allowed = np.tile(self._column_of > place, (len(signs), 1))
        is_range = np.isin(signs, [">", ">="])[:, None] & np.isin(signs, ["<", "<="])
        allowed[:, self._column_of == place] = is_range
        return allowed

    def _counted(self, place: int | None) -> Floats:
        """Give the rows, their weight and that of their mistakes, by one column's bin and any bin.

        With no column, all the rows are in one bin. Columns before the given one are skipped.
        """
        first = place or 0
        height = 1 if place is None else self._columns[place].members.shape[1]
        width = int(self._first_bins[-1])
        rows, weights = np.zeros((2, 2 * height * width))
        step = _BLOCK // (len(self._columns) - first)
        for start in range(0, self._rows, step):
            span = slice(start, start + step)
            cells = self._codes[span, first:] + self._first_bins[first:-1]
            line = self._is_mistake[span] * height + (
                0 if place is None else self._codes[span, place]
            )
            cells += (line * width)[:, None]
            rows += np.bincount(cells.ravel(), minlength=len(rows))
            if self._weights is not None:
                each = self._weights[span].repeat(cells.shape[1])
                weights += np.bincount(cells.ravel(), each, len(rows))
        right, wrong = (rows if self._weights is None else weights).reshape(2, height, width)
        return np.array([rows.reshape(2, height, width).sum(axis=0), right + wrong, wrong])

    def _best(
        self, conditions: Numbers, totals: Floats, mistakes: Floats, risk: float
    ) -> list[Candidate]:
        """Take the conditions of some slices, with a row for each of their one or two parts."""
        z = standard_errors_for(risk)
        is_kept = excess(mistakes, totals, self._mistakes, self._total) > z - _SLACK
        conditions, totals, mistakes = conditions[:, is_kept], totals[is_kept], mistakes[is_kept]
        reach = z * np.sqrt(np.maximum(ratio(mistakes * (totals - mistakes), totals), 0) + z**2 / 4)
        merits = (mistakes + z**2 / 2 - reach) / (totals + z**2)
        last_columns = self._column_of[conditions[-1]]
        order = np.lexsort((-merits, last_columns))
        rank = np.arange(len(order)) - last_columns[order].searchsorted(last_columns[order])
        best = order[rank < (_KEPT_OF_A_COLUMN if len(conditions) == 1 else _KEPT_OF_A_PAIR)]
        columns = self._column_of[conditions[:, best]]
        own_places = conditions[:, best] - self._first_conditions[columns]
        return [
            Candidate(tuple(zip(of_columns, places, strict=True)), merit)
            for of_columns, places, merit in zip(
                columns.T.tolist(), own_places.T.tolist(), merits[best].tolist(), strict=True
            )
        ]
