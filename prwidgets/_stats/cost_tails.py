"""What the costliest rows of a sample say about costlier ones that it has missed.

The chance that a new row costs more than all n rows so far is about 1 / n, whatever the costs are
like. How much more it would cost is estimated from how the largest costs are spaced (Hill, 1975).
"""

import math
from typing import NamedTuple

import numpy as np

from .._data.prices import LargestCosts

# A Pareto tail has a finite variance below the first index, and a finite mean below the second.
_NO_VARIANCE, _NO_MEAN = 0.5, 1.0
# An interval needs finite ends, so a row beyond the largest costs at most this many times as much.
_MOST_GROWTH = 10


class Tail(NamedTuple):
    """The far end of one cost by row."""

    # How many rows could pay the cost.
    rows: int
    # The cost that is largest in size. It is negative for a gain.
    largest: float
    # Hill's estimate of the extreme value index, which is 0 for costs that have a ceiling.
    hill_index: float

    @classmethod
    def of(cls, sample: LargestCosts) -> "Tail":
        costs = sample.costs[sample.costs != 0]
        if not len(costs):
            return cls(sample.rows, 0, 0)
        largest = float(costs[np.abs(costs).argmax()])
        sizes = np.unique(np.abs(costs))[::-1]
        # A few fixed prices, such as 1, 10 and 100 by severity, have nothing beyond them.
        if len(sizes) ** 2 <= len(costs):
            return cls(sample.rows, largest, 0)
        # The tail is taken to be the square root of the number of distinct costs, as is usual.
        distinct = sample.rows * len(sizes) / len(sample.costs)
        count = min(math.ceil(math.sqrt(distinct)), len(sizes) - 1)
        return cls(sample.rows, largest, float(np.log(sizes[:count] / sizes[count]).mean()))

    @property
    def beyond_largest(self) -> float:
        """The mean cost of a row that costs more than the largest."""
        return self.largest / max(1 - self.hill_index, 1 / _MOST_GROWTH)

    @property
    def is_heavy(self) -> bool:
        """Whether a few rows make much of the total."""
        return self.hill_index >= _NO_VARIANCE

    @property
    def may_have_no_mean(self) -> bool:
        """Whether no interval can bound the mean on this side."""
        return self.hill_index >= _NO_MEAN
