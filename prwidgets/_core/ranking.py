"""Ranked lists, and what their top k holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .counts import Floats, Numbers, Points
from .grouping import order_by_code


def rank_rows(queries: Numbers, scores: Numbers, count: int) -> Numbers:
    """Order the rows by query, then by falling score. Tied rows keep their order."""
    order = order_by_code(queries, count)
    lengths = np.bincount(queries, minlength=count)
    starts = np.cumsum(lengths) - lengths
    # Lists of one length sort together as the rows of a matrix, however many there are.
    for length in np.unique(lengths[lengths > 1]).tolist():
        slots = starts[lengths == length, None] + np.arange(length)
        rows = order[slots]
        order[slots] = np.take_along_axis(rows, np.argsort(-scores[rows], kind="stable"), axis=1)
    return order


@dataclass(frozen=True, eq=False)
class Hits:
    """Relevant items, ordered by query and then by rank, which counts from 1."""

    query: Numbers
    rank: Numbers
    gain: Floats

    @classmethod
    def best_first(cls, query: Numbers, gain: Floats, count: int) -> "Hits":
        order = rank_rows(query, gain, count)
        return cls(query[order], ranks_within(query[order], count), gain[order])

    def of_query(self, code: int) -> "Hits":
        span = slice(*self.query.searchsorted([code, code + 1]))
        return Hits(np.zeros_like(self.query[span]), self.rank[span], self.gain[span])

    def running_totals(self, ks: Numbers, count: int) -> Iterator[tuple[Numbers, Floats]]:
        """Yield each query's hits and discounted gain within each of the ascending ks."""
        order, ranks = self._by_rank
        found, gained, start = np.zeros(count, dtype=np.int64), np.zeros(count), 0
        for end in ranks.searchsorted(ks, side="right").tolist():
            places, start = order[start:end], end
            found = found + np.bincount(self.query[places], minlength=count)
            discounted = self.gain[places] / np.log2(self.rank[places] + 1)
            gained = gained + np.bincount(self.query[places], discounted, minlength=count)
            yield found, gained

    @cached_property
    def _by_rank(self) -> tuple[Numbers, Numbers]:
        order = order_by_code(self.rank, int(self.rank.max(initial=0)))
        return order, self.rank[order]


def ranks_within(sorted_queries: Numbers, count: int) -> Numbers:
    lengths = np.bincount(sorted_queries, minlength=count)
    return np.arange(1, len(sorted_queries) + 1) - (np.cumsum(lengths) - lengths)[sorted_queries]


@dataclass(frozen=True, eq=False)
class Lists:
    """For some queries: where the relevant items are, and where they would ideally be."""

    found: Hits
    ideal: Hits
    # How many items are relevant to each query, retrieved or not.
    relevant: Numbers

    def __len__(self) -> int:
        return len(self.relevant)

    def of_query(self, code: int) -> "Lists":
        return Lists(self.found.of_query(code), self.ideal.of_query(code), self.relevant[[code]])

    def tops(self, ks: Numbers) -> Iterator["Top"]:
        """Cut every list at each of the ascending ks."""
        found, ideal = (hits.running_totals(ks, len(self)) for hits in (self.found, self.ideal))
        for k, (tp, gain), (_, best_gain) in zip(ks.tolist(), found, ideal, strict=True):
            # As in trec_eval, a list shorter than k is charged for its empty places.
            cells = {"tp": tp, "fp": k - tp, "fn": self.relevant - tp, "tn": np.zeros_like(tp)}
            yield Top(
                self, Points(threshold=np.full(len(tp), k), costs=None, **cells), gain, best_gain
            )

    def add_up(self, values: Numbers) -> Floats:
        """Sum a value of each relevant item that was found, by query."""
        return np.bincount(self.found.query, values, minlength=len(self)).astype(np.float64)

    @cached_property
    def precisions(self) -> Floats:
        """The precision at each relevant item that was found."""
        return np.asarray(ranks_within(self.found.query, len(self)) / self.found.rank)


@dataclass(frozen=True, eq=False)
class Top:
    """The top k of each list: a point per query."""

    lists: Lists
    points: Points
    gain: Floats
    best_gain: Floats
