"""What the pairs of rows in one cluster or stratum add to the covariance of the counts."""

import numpy as np

from ..._core.counts import Floats, Numbers
from ..._core.sweep import sums_before
from ..._data.sampling import Sample

# The place of each class's cell among tp, fp, fn and tn. The positive class is first.
FLAGGED, UNFLAGGED = (0, 1), (2, 3)


class PairSums:
    """Sums of the products of two rows' weights, for each two cells, at any threshold.

    As the threshold passes a row, it changes cell, and so do its pairs with the other rows of its
    unit. So it is enough to know the weight of each class that stands after and before it there.
    """

    def __init__(self, sample: Sample) -> None:
        positives, negatives = sample.sides
        assert sample.ties is not None
        assert positives.units is not None
        assert negatives.units is not None
        units = np.append(positives.units, negatives.units)
        weights = np.append(positives.weights, negatives.weights)
        order = _by_unit_and_score(units, np.append(positives.scores, negatives.scores))
        tied_weights = weights * sample.ties[units]
        first_negative = len(positives.scores)
        spans = slice(first_negative), slice(first_negative, None)
        # Running sums over one class's rows, by that class and then by the class of the partners.
        self._after: dict[tuple[int, int], Floats] = {}
        self._before: dict[tuple[int, int], Floats] = {}
        for partner, span in enumerate(spans):
            own = np.zeros(len(units))
            own[span] = weights[span]
            totals = np.bincount(units, own)
            before = np.empty(len(units))
            before[order] = sums_before(own[order])[:-1]
            before -= sums_before(totals)[units]
            after = totals[units] - before - own
            for side, rows in enumerate(spans):
                self._after[side, partner] = sums_before(tied_weights[rows] * after[rows])
                self._before[side, partner] = sums_before(tied_weights[rows] * before[rows])

    def at(self, ranks: tuple[Numbers, Numbers]) -> Floats:
        """Give the sums by two cells and a point. The ranks count each class's unflagged rows."""
        sums = np.zeros((4, 4, len(ranks[0])))
        for (side, partner), running in self._after.items():
            after = running[ranks[side]]
            before = self._before[side, partner][ranks[side]]
            across = UNFLAGGED[side], FLAGGED[partner]
            for (one, other), amount in (
                ((FLAGGED[side], FLAGGED[partner]), running[-1] - after),
                ((UNFLAGGED[side], UNFLAGGED[partner]), before),
                (across, after - self._before[partner, side][ranks[partner]]),
            ):
                sums[one, other] += amount
                sums[other, one] += amount
        return sums


def _by_unit_and_score(units: Numbers, scores: Numbers) -> Numbers:
    # Each class is in order already, and a stable sort only has to merge the two.
    by_score = np.argsort(scores, kind="stable")
    keys = units[by_score].astype(np.int64) * len(units) + np.arange(len(units))
    return np.asarray(by_score[np.sort(keys) % len(units)])
