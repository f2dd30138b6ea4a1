"""How many rows one more cluster might bring to each cell."""

from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from ..._core.counts import Floats, ratio
from .pairs import FLAGGED, UNFLAGGED
from .sums import ALL_FLAGGED, CELLS, CellSums, Ranks

# Some rows show what a cluster brings to them only if they come from about this many clusters.
_CLUSTERS_TO_JUDGE = 7
# A cluster's rows count as fully alike once pairs across a cut are this much rarer than by chance.
_FULL_LIKENESS = 0.25
# Clusters that are both rare and large can hold this share of a class without showing in a sample.
# That matters only with many clusters, because the interval of a few is far wider anyway.
RARE_SHARE = 1 / 80
# Two models seldom disagree on all of a cluster's rows, so only this share of them is expected.
_SHARE_THAT_DISAGREES = 0.3

# What an unseen cluster is allowed for: a disagreement is between two models of the same rows.
Purpose: TypeAlias = Literal["interval", "guarantee", "disagreement"]


class ClusterSizes:
    """The rows that a typical cluster has in a cell, counted as far as they are alike."""

    def __init__(self, sums: CellSums) -> None:
        self._sums = sums
        self._class_rows = sums.rows(ALL_FLAGGED)[:2, 0]
        # Each class's effective number of clusters (Kish's effective sample size).
        totals = sums.weights(ALL_FLAGGED)[:2, 0]
        self.effective_clusters = (
            ratio(totals, sums.covariance(ALL_FLAGGED)[[0, 1], [0, 1], 0]) * totals
        )
        self._likeness = np.tile([self._likeness_in(side) for side in range(2)], 2)

    def given(self, covariance: Floats, squared_weights: Floats) -> Floats:
        """Give them by cell and point, from the `CellSums` at those points."""
        rows = ratio(covariance[CELLS, CELLS], squared_weights)
        return np.asarray(1 + self._likeness[:, None] * np.fmax(rows - 1, 0))

    def _at(self, ranks: Ranks) -> Floats:
        return self.given(self._sums.covariance(ranks), self._sums.squared_weights(ranks))

    @cached_property
    def least(self) -> Floats:
        """Those to expect in each cell, even where it is too small to show them."""
        return np.array([self._once_it_shows(cell) for cell in range(len(CELLS))])

    @cached_property
    def _worst(self) -> Floats:
        """The rows that one bad cluster could bring to each cell, or 1 if the sample rules it out.

        Mistakes can come in whole clusters that are too rare for a sample to hold one. So where few
        clusters decide how many mistakes there are, an unseen cluster is taken to be as large as
        the largest of its class. Fay and Feuer (1997) treat unequal weights in the same way.
        """
        most_rows = self._sums.sample.largest_clusters()
        # Clusters that are all of one size, as the repeats of rows are, hide no larger one.
        are_even = np.isclose(most_rows * self.effective_clusters, self._class_rows)
        largest = np.where(are_even, 1, 1 + self._likeness[:2] * (most_rows - 1))
        of_positives, of_negatives = (
            rows if self._do_few_decide(side, rows) else 1 for side, rows in enumerate(largest)
        )
        return np.array([1, of_negatives, of_positives, 1], dtype=np.float64)

    def bad_rows(self, purpose: Purpose) -> Floats:
        """Give the worst rows, and for an interval up to twice as many, as rare ones can be larger.

        A guarantee needs no such margin, because its exact test already asks for far more.
        """
        if purpose != "interval":
            return self._worst
        most_added = RARE_SHARE * np.tile(self._class_rows, 2)
        return np.asarray(self._worst + np.minimum(self._worst - 1, most_added))

    def unseen_rows(self, typical_rows: Floats, purpose: Purpose) -> Floats:
        """Give the rows of one more cluster by cell and point, from those of a typical one."""
        if purpose == "disagreement":
            return 1 + _SHARE_THAT_DISAGREES * (typical_rows - 1)
        rows = self.bad_rows(purpose)
        if purpose == "interval":
            rows = np.fmax(rows, self._rows_of_a_scarce_class)
        return np.asarray(np.fmax(typical_rows, rows[:, None]))

    @cached_property
    def _rows_of_a_scarce_class(self) -> Floats:
        """By cell: the rows of a cluster of a class whose own are too few to show their size.

        A handful can all be small by chance, so the next is taken to be typical of either class.
        """
        is_scarce = np.nan_to_num(self.effective_clusters) < _CLUSTERS_TO_JUDGE
        most_rows = np.nan_to_num(ratio(self._class_rows, self.effective_clusters), nan=1).max()
        return np.asarray(np.where(np.tile(is_scarce, 2), 1 + self._likeness * (most_rows - 1), 1))

    def _do_few_decide(self, side: int, largest: float) -> bool:
        """Whether a class's clear mistakes, with one more cluster that large, are in few clusters.

        A clear mistake scores beyond the nearer quartile of the other class.
        """
        own, other = (self._sums.sample.sides[each] for each in (side, 1 - side))
        if not len(own.scores) or not len(other.scores):
            return True
        cell, quartile = (UNFLAGGED[0], 0.75) if side == 0 else (FLAGGED[1], 0.25)
        running = np.cumsum(other.weights)
        cut = other.scores[running.searchsorted(quartile * running[-1])]
        ranks = self._sums.ranks(np.array([cut]))
        added = largest * own.weights.sum() / own.rows.sum()
        total = self._sums.weights(ranks)[cell, 0] + added
        squares = self._sums.covariance(ranks)[cell, cell, 0] + added**2
        return bool(total**2 < _CLUSTERS_TO_JUDGE * squares)

    def _once_it_shows(self, cell: int) -> float:
        """Let a cell grow from one row to its whole class, until it holds enough clusters."""
        if not len(scores := self._sums.sample.sides[cell % 2].scores):
            return 1
        sizes = np.geomspace(1, len(scores), 60).round().astype(int)
        cuts = scores[-sizes] if cell in FLAGGED else np.append(scores, [np.inf])[sizes]
        ranks = self._sums.ranks(cuts)
        per_cluster = self._at(ranks)[cell]
        is_enough = self._sums.rows(ranks)[cell] >= _CLUSTERS_TO_JUDGE * per_cluster
        return float(per_cluster[is_enough.argmax() if is_enough.any() else -1])

    def _likeness_in(self, side: int) -> float:
        """Give 0 if a cluster's rows of one class score no more alike than others, and up to 1.

        The class is cut at its median. Rows that are alike tend to fall on one side of that.
        """
        if not len(scores := self._sums.sample.sides[side].scores):
            return 1
        ranks = self._sums.ranks(scores[[len(scores) // 2]])
        cells = [FLAGGED[side], UNFLAGGED[side]]
        covariance = self._sums.covariance(ranks)[np.ix_(cells, cells)][:, :, 0]
        weights = self._sums.weights(ranks)[cells, 0]
        up, down = weights / weights.sum()
        # By chance alone, each kind of pair would weigh in proportion to its cells' weights.
        together = up * down * (covariance.trace() - self._sums.squared_weights(ranks)[cells].sum())
        if together <= 0:
            return 1
        measured = (1 - (up**2 + down**2) * covariance[0, 1] / together) / _FULL_LIKENESS
        # A few clusters lie around their own median, however alike the rows of each are.
        unproven = 2 - 2 * self.effective_clusters[side] / _CLUSTERS_TO_JUDGE
        return float(np.clip(max(measured, unproven), 0, 1))
