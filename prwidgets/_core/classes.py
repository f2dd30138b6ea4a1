"""Counts for many classes, when the model answers only if its top score reaches a threshold."""

from functools import cached_property

import numpy as np

from .counts import Floats, Numbers, Points
from .grouping import indices_by_code, smallest_first
from .sweep import SortedScores, Sweep


class ClassTally:
    """Each row's actual class, predicted class and top score. Classes are numbered from 0."""

    def __init__(
        self, actual: Numbers, predicted: Numbers, top: Numbers, weights: Floats | None, size: int
    ) -> None:
        self.actual, self.predicted, self.top, self.weights = actual, predicted, top, weights
        self.size = size
        self.support = np.bincount(actual, weights, minlength=size)
        self._by_prediction = indices_by_code(predicted, size)
        self._sweeps = [
            Sweep.of(actual[indices] == code, top[indices], self._weights_at(indices))
            for code, indices in enumerate(self._by_prediction)
        ]
        self._cells: dict[tuple[int, int | None], SortedScores] = {}

    def _weights_at(self, indices: Numbers) -> Floats | None:
        return None if self.weights is None else self.weights[indices]

    @cached_property
    def answers(self) -> Sweep:
        """The top scores, with right answers as the positives."""
        return Sweep.of(self.actual == self.predicted, self.top, self.weights)

    def points(self, thresholds: Floats) -> Points:
        """Count each class against the rest, a row a class. A row with no answer is a miss."""
        counted = [sweep.points(thresholds) for sweep in self._sweeps]
        tp, fp = (np.array([points[cell] for points in counted]) for cell in ("tp", "fp"))
        support = self.support[:, None]
        fn, tn = (
            _zero_if_rounding(whole - part, whole)
            for whole, part in ((support, tp), (support.sum() - support, fp))
        )
        return Points(threshold=thresholds, tp=tp, fp=fp, fn=fn, tn=tn)

    def cell(self, actual: int, predicted: int | None, thresholds: Floats) -> Numbers:
        """Count one cell of the matrix at each threshold; for no prediction, the unanswered."""
        if (actual, predicted) not in self._cells:
            indices = (
                np.arange(len(self.top)) if predicted is None else self._by_prediction[predicted]
            )
            self._cells[actual, predicted] = SortedScores.of(
                self.actual[indices] == actual, self.top[indices], self._weights_at(indices)
            )
        side = self._cells[actual, predicted]
        ranks = side.scores.searchsorted(self.answers.in_score_type(thresholds))
        return np.asarray(side.below(ranks) if predicted is None else side.above(ranks))

    def matrix(self, threshold: float) -> Numbers:
        answered = np.flatnonzero(self.top >= self.answers.in_score_type(threshold))
        cells = self.actual[answered].astype(np.int64) * self.size + self.predicted[answered]
        counts = np.bincount(cells, self._weights_at(answered), minlength=self.size**2)
        return counts.reshape(self.size, self.size)

    def commonest_mistakes(self, thresholds: Floats, most: int) -> tuple[Numbers, Numbers]:
        """Give the largest cells off the diagonal, and their counts: a column for each threshold.

        A cell is ``actual * size + predicted``. Where there are too few, the counts are 0. The
        thresholds must ascend.
        """
        cells, codes, scores, weights = self._mistakes
        starts = scores.searchsorted(self.answers.in_score_type(thresholds))
        found = np.zeros((most, len(thresholds)), dtype=np.int64)
        counts = np.zeros(found.shape, dtype=weights.dtype)
        totals = np.zeros(len(cells), dtype=weights.dtype)
        leaders = codes[:0]
        end = len(scores)
        # As the threshold falls cells only grow, so a new leader must be one that has just grown.
        for column, start in reversed(list(enumerate(starts))):
            np.add.at(totals, codes[start:end], weights[start:end])
            rivals = np.union1d(leaders, codes[start:end])
            leaders = rivals[smallest_first(-totals[rivals], most)]
            end = start
            found[: len(leaders), column] = cells[leaders]
            counts[: len(leaders), column] = totals[leaders]
        return found, counts

    @cached_property
    def _mistakes(self) -> tuple[Numbers, Numbers, Numbers, Numbers]:
        """The cells with mistakes, and for each mistake by score: its cell, score and weight."""
        wrong = np.flatnonzero(self.actual != self.predicted)
        wrong = wrong[np.argsort(self.top[wrong])]
        of_rows = self.actual[wrong].astype(np.int64) * self.size + self.predicted[wrong]
        cells, codes = np.unique(of_rows, return_inverse=True)
        weights = (
            np.ones(len(wrong), dtype=np.int64) if self.weights is None else self.weights[wrong]
        )
        return cells, codes, self.top[wrong], weights

    def find(self, actual: int, predicted: int | None, threshold: float) -> Numbers:
        """Give the indices of a cell's rows; for no prediction, of those left unanswered."""
        cut = self.answers.in_score_type(threshold)
        if predicted is None:
            return np.flatnonzero((self.actual == actual) & (self.top < cut))
        indices = self._by_prediction[predicted]
        return indices.compress((self.actual[indices] == actual) & (self.top[indices] >= cut))


def _zero_if_rounding(difference: Numbers, whole: Numbers) -> Numbers:
    """Make an empty cell exactly 0, which a difference of two sums of weights need not be."""
    if difference.dtype.kind != "f":
        return difference
    return np.where(difference <= 1e-12 * whole, 0, difference)
