"""Blocks of rows, which a bootstrap reweights as wholes so that it is quick at any size."""

from typing import NamedTuple

import numpy as np

from .._core.counts import Floats, Numbers

# Beyond this many, rows or clusters are merged. Blocks are still independent of each other.
_MOST_BLOCKS = 500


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
