"""How many rows one more cluster might bring to each cell. The constants were set by simulation."""

from functools import cached_property

import numpy as np

from ..._core.counts import Floats, ratio
from .pairs import FLAGGED, UNFLAGGED
from .sums import ALL_FLAGGED, CELLS, CellSums, Ranks

# A sample often misses the largest clusters. So one that it has not seen is taken to have this many
# times a typical cluster's rows, beyond the first.
UNSEEN_GROWTH = 2.0
# A cell shows what a cluster brings to it only once it holds about this many clusters.
_CLUSTERS_TO_JUDGE = 10
# If a class has fewer effective clusters than this, the next one could fill either cell.
_HANDFUL = 6
# A cluster's rows count as fully alike once pairs across a cut are this much rarer than by chance.
_FULL_LIKENESS = 0.25


def rows_of_an_unseen_cluster(typical_rows: Floats, growth: float = UNSEEN_GROWTH) -> Floats:
    return 1 + growth * (typical_rows - 1)


class ClusterSizes:
    """The rows that a typical cluster has in a cell, counted as far as they are alike."""

    def __init__(self, sums: CellSums) -> None:
        self._sums = sums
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
        of_a_handful = self._at(ALL_FLAGGED)[:2, 0] * (1 - self.effective_clusters / _HANDFUL)
        first_seen = [self._once_it_shows(cell) for cell in range(len(CELLS))]
        return np.asarray(np.fmax(first_seen, np.tile(of_a_handful, 2)))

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
