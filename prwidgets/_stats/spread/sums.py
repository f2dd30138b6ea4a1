"""Running sums over a sample, from which each cell's are looked up at any threshold."""

from typing import TypeAlias

import numpy as np

from ..._core.counts import OUTCOMES, Floats, Numbers
from ..._core.sweep import sums_before, sums_from
from ..._data.sampling import Sample, Tally
from .pairs import PairSums

# How many entries of each class lie below each of some thresholds.
Ranks: TypeAlias = tuple[Numbers, Numbers]

CELLS = np.arange(len(OUTCOMES))
# Here the cells tp and fp are the two whole classes.
ALL_FLAGGED: Ranks = (np.zeros(1, dtype=int), np.zeros(1, dtype=int))


class CellSums:
    """Sums by cell and point. Cells are in the order tp, fp, fn, tn."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self._pairs = None if sample.ties is None else PairSums(sample)
        self._rows = _running([side.rows for side in sample.sides])
        self._weights = _running([side.weights for side in sample.sides])
        self._squares = _running([side.squared_weights for side in sample.sides])
        self._variances = _running([_variances(side, sample.ties) for side in sample.sides])

    def ranks(self, cuts: Numbers) -> Ranks:
        positives, negatives = self.sample.sides
        return positives.scores.searchsorted(cuts), negatives.scores.searchsorted(cuts)

    def rows(self, ranks: Ranks) -> Floats:
        return _look_up(self._rows, ranks)

    def weights(self, ranks: Ranks) -> Floats:
        return _look_up(self._weights, ranks)

    def squared_weights(self, ranks: Ranks) -> Floats:
        return _look_up(self._squares, ranks)

    def covariance(self, ranks: Ranks) -> Floats:
        """Give that of the counts, by two cells and a point."""
        covariance = np.zeros((4, 4, len(ranks[0])))
        covariance[CELLS, CELLS] = variances = _look_up(self._variances, ranks)
        if self._pairs is None:
            return covariance
        # Rounding in the running sums must not give an empty cell a variance.
        is_filled = self.rows(ranks) > 0
        covariance += self._pairs.at(ranks) * (is_filled[:, None] & is_filled)
        if (blocks := self.sample.blocks) is not None:
            # Clusters that share a block only by chance do not vary together.
            counts = self.weights(ranks)
            covariance = (blocks * covariance - counts[:, None] * counts) / (blocks - 1)
        covariance[CELLS, CELLS] = np.maximum(covariance[CELLS, CELLS], 1e-9 * variances)
        return covariance


def _variances(side: Tally, ties: Floats | None) -> Floats:
    if ties is None:
        return side.squared_weights
    # An engine's entry holds several rows of one unit, whose pairs count too.
    return side.squared_weights + ties[side.units] * (side.weights**2 - side.squared_weights)


def _running(sides: list[Numbers]) -> list[Numbers]:
    return [*map(sums_from, sides), *map(sums_before, sides)]


def _look_up(running: list[Numbers], ranks: Ranks) -> Floats:
    by_cell = zip(running, ranks * 2, strict=True)
    return np.array([sums[rank] for sums, rank in by_cell], dtype=np.float64)
