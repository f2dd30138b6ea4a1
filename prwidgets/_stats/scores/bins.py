"""Bins of score and blocks of rows, which keep a bootstrap quick at any size."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..._core.counts import Floats, Numbers
from ..._data.sampling import Sample, Tally

# Beyond this many, rows or clusters are merged. Blocks are still independent of each other.
_MOST_BLOCKS = 500
_EVEN_CUTS, _CUTS_NEAR_EACH_END = 30, 12


class Blocks(NamedTuple):
    """Which block each row or cluster is in."""

    of_unit: Numbers
    size: int

    @classmethod
    def at_random(cls, units: int, random: np.random.Generator) -> "Blocks":
        size = min(units, _MOST_BLOCKS)
        return cls(random.permutation(units) % size, size)

    def sums(self, units: Numbers, bins: Numbers, bin_count: int, weights: Floats | None) -> Floats:
        """Add up the weights of some rows, by the block of their unit and by their bin."""
        places = self.of_unit[units] * bin_count + bins
        sums = np.bincount(places, weights, self.size * bin_count)
        return sums.reshape(self.size, bin_count).astype(np.float64)


@dataclass(frozen=True, eq=False)
class ScoreBins:
    """Bins that are narrow wherever either class is dense, and at the ends of each."""

    lows: Numbers
    # The score that stands for each bin.
    scores: Floats

    @classmethod
    def of(cls, sample: Sample) -> "ScoreBins":
        landmarks = np.unique(np.concatenate([_landmarks(side) for side in sample.sides]))
        # A landmark has a bin to itself, so that the rows of a small class keep their exact places.
        lows = np.union1d(landmarks, np.nextafter(landmarks[:-1], landmarks[-1]))
        below = landmarks[landmarks.searchsorted(lows, side="right") - 1].astype(np.float64)
        return cls(lows, below / 2 + landmarks[landmarks.searchsorted(lows)] / 2)

    def indices(self, scores: Numbers) -> Numbers:
        return np.maximum(self.lows.searchsorted(scores, side="right") - 1, 0)

    def sums(self, scores: Numbers, values: Numbers) -> Floats:
        return np.bincount(self.indices(scores), values, len(self.lows)).astype(np.float64)


def _landmarks(tally: Tally) -> Numbers:
    if not len(tally.scores):
        return tally.scores
    rows, weights = np.cumsum(tally.rows), np.cumsum(tally.weights)
    from_an_end = np.geomspace(1, rows[-1], _CUTS_NEAR_EACH_END).round()
    indices = np.append(
        rows.searchsorted(np.append(from_an_end, rows[-1] + 1 - from_an_end)),
        weights.searchsorted(np.linspace(0, weights[-1], _EVEN_CUTS)),
    )
    return tally.scores.take(indices, mode="clip")
