"""How the rows were drawn, which decides how sure their numbers can be."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from .._core.binned import BinnedSweep
from .._core.counts import Floats, Mask, Numbers
from .._core.sweep import Sweep

# Intervals and guarantees were checked by simulation down to this many clusters, and to
# this effective number of clusters in each class.
_FEWEST_CLUSTERS, _FEWEST_IN_A_CLASS = 30, 4


class Units(NamedTuple):
    """The sets in which rows were drawn: whole clusters, or a sample of each stratum."""

    kind: Literal["cluster", "strata"]
    size: int
    # Whether a class's rows mostly come from a handful of clusters, however many there are.
    is_lopsided: bool = False
    # The most positives that one cluster holds, and the most negatives. Only an engine counts them.
    largest: tuple[float, float] | None = None

    @classmethod
    def of_clusters(cls, size: int, rows: Numbers, squared_rows: Numbers) -> "Units":
        """Take each class's number of rows, and the sum of their squared number in each cluster."""
        # A class's effective number of clusters is rows² / squared_rows, by Kish's formula.
        is_concentrated = np.square(rows) < _FEWEST_IN_A_CLASS * squared_rows
        return cls("cluster", size, bool(np.any(is_concentrated & (squared_rows > 2 * rows))))

    @classmethod
    def of_rows(cls, clusters: Numbers, is_positive: Mask, counts: Mask | None = None) -> "Units":
        """Take each row's cluster and class, and which rows count if not all do."""
        length = 2 * clusters.max(initial=0) + 2
        sizes = np.bincount(2 * clusters + is_positive, counts, length).reshape(-1, 2)
        count = int(np.count_nonzero(sizes.any(axis=1)))
        return cls.of_clusters(count, sizes.sum(axis=0) * 1.0, np.square(sizes).sum(axis=0))

    @property
    def are_too_few(self) -> bool:
        return self.is_lopsided or (self.kind == "cluster" and self.size < _FEWEST_CLUSTERS)

    @property
    def give_no_interval(self) -> bool:
        """Whether there are too few clusters to tell how much they vary at all."""
        return self.kind == "cluster" and self.size <= 2

    def lack(self) -> str:
        """Say why they are too few."""
        if self.size < _FEWEST_CLUSTERS:
            return f"these rows are in only {self.size}, where {_FEWEST_CLUSTERS} are needed"
        return f"most rows of one class come from just a few of the {self.size:,}"


@dataclass(frozen=True, eq=False)
class Tally:
    """One class in ascending order of score. An entry is a row, or some rows of one unit."""

    scores: Numbers
    rows: Numbers
    # Sums over each entry's rows.
    weights: Floats
    squared_weights: Floats
    # The number of each entry's cluster or stratum, if there are any.
    units: Numbers | None = None

    @classmethod
    def of_rows(
        cls, scores: Numbers, weights: Numbers | None, units: Numbers | None = None
    ) -> "Tally":
        ones = np.ones(len(scores))
        if weights is None:
            return cls(scores, ones, ones, ones, units)
        return cls(scores, ones, weights, np.square(weights), units)

    def with_unscored(self, rows: Numbers, units: Numbers | None) -> "Tally":
        """Put entries of so many rows each below all the scores. No row may have a weight."""
        lowest = np.full(len(rows), -np.inf, dtype=self.scores.dtype)
        counts = np.append(rows, self.rows)
        joined = None if units is None or self.units is None else np.append(units, self.units)
        return Tally(np.append(lowest, self.scores), counts, counts, counts, joined)

    def take(self, span: slice | Numbers) -> "Tally":
        arrays = self.scores, self.rows, self.weights, self.squared_weights
        scores, rows, weights, squares = (array[span] for array in arrays)
        return Tally(
            scores, rows, weights, squares, None if self.units is None else self.units[span]
        )


@dataclass(frozen=True, eq=False)
class Sample:
    """All that intervals need to know of the rows, in memory or in an engine."""

    positives: Tally
    negatives: Tally
    # For each unit, how far two of its rows vary together. It is 1 in a cluster, whose rows come
    # or stay away together. It is negative in a stratum, whose rows compete for a few places.
    ties: Floats | None = None
    # How many independent clusters the entries are in, or None if rows were drawn one by one.
    clusters: int | None = None
    # Where an engine has dealt many clusters into a few blocks, how many. The units are then those.
    blocks: int | None = None
    # What `largest_clusters` gives then, which the blocks cannot tell.
    largest_in_blocks: tuple[float, float] | None = None

    @property
    def sides(self) -> tuple[Tally, Tally]:
        return self.positives, self.negatives

    def largest_clusters(self) -> Floats:
        """Give the most positives that one cluster holds, and the most negatives."""
        if self.largest_in_blocks is not None:
            return np.array(self.largest_in_blocks)
        sizes = []
        for side in self.sides:
            assert side.units is not None
            sizes.append(np.bincount(side.units, side.rows).max(initial=1))
        return np.array(sizes, dtype=np.float64)

    def between(self, low: float, high: float) -> "Sample":
        """Keep the entries that score above `low`, up to and including `high`."""
        positives, negatives = (
            side.take(slice(*side.scores.searchsorted(np.array([low, high]), side="right")))
            for side in self.sides
        )
        return replace(self, positives=positives, negatives=negatives)

    @classmethod
    def of_sweep(cls, sweep: Sweep) -> "Sample":
        """Describe rows that were drawn one by one."""
        if isinstance(sweep, BinnedSweep):
            positives, negatives = (
                Tally(bins.lows, bins.rows, bins.weights.astype(np.float64), bins.squared_weights)
                for bins in (sweep.positives.bins, sweep.negatives.bins)
            )
            return cls(positives, negatives)
        sides = (sweep.positives, sweep.negatives)
        positives, negatives = (Tally.of_rows(side.scores, side.weights) for side in sides)
        return cls(positives, negatives)

    @classmethod
    def of_clusters(cls, positives: Tally, negatives: Tally) -> "Sample":
        assert positives.units is not None
        assert negatives.units is not None
        sizes = np.bincount(np.append(positives.units, negatives.units))
        return cls(positives, negatives, np.ones(len(sizes)), int(np.count_nonzero(sizes)))


def stratum_ties(rows: Numbers, weights: Floats) -> Floats:
    """Give `Sample.ties` from each stratum's number of rows and the weight of one of them.

    The numbers are about new data, of which the full table was itself a sample. So a stratum that
    was labelled in full, as the lightest is taken to be, is as good as independent rows.
    """
    is_sampled = (rows > 1) & (weights > 0)
    ties = np.zeros(len(rows))
    lightest = weights[weights > 0].min()
    ties[is_sampled] = -(1 - lightest / weights[is_sampled]) / (rows[is_sampled] - 1)
    return ties


def uneven_stratum_error(stratum: object) -> ValueError:
    return ValueError(
        f"sample_weight differs within the stratum {stratum!r}. With strata, a row's weight is the "
        "size of its stratum over the number drawn from it. So two samples of the same rows cannot "
        "be joined: draw one larger sample. If the weights mean something else, leave strata out, "
        "and the intervals will still allow for the weights."
    )
