"""Ranked lists, and what their top k holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from .counts import Floats, Numbers, Points
from .grouping import order_by_code

_TABULATED_RANKS = 100_000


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
    def among(cls, gains: Floats, lengths: Numbers) -> "Hits":
        """Find the relevant rows of lists that stand one after another, each best first."""
        indices = np.flatnonzero(gains > 0)
        ends = np.cumsum(lengths)
        query = np.repeat(np.arange(len(lengths)), lengths)[indices]
        return cls(query, indices + 1 - (ends - lengths)[query], gains[indices])

    def of_query(self, code: int) -> "Hits":
        span = slice(*self.query.searchsorted([code, code + 1]))
        return Hits(np.zeros_like(self.query[span]), self.rank[span], self.gain[span])

    def running_totals(self, ks: Numbers, count: int) -> Iterator[tuple[Numbers, Floats]]:
        """Yield each query's hits and discounted gain within each of the ascending ks."""
        order, ranks = self._by_rank
        found = np.zeros(count, dtype=np.int64)
        gained = np.zeros(count)
        start = 0
        for end in ranks.searchsorted(ks, side="right").tolist():
            indices = order[start:end]
            start = end
            found = found + np.bincount(self.query[indices], minlength=count)
            discounted = self.gain[indices] / np.log2(self.rank[indices] + 1)
            gained = gained + np.bincount(self.query[indices], discounted, minlength=count)
            yield found, gained

    @cached_property
    def _by_rank(self) -> tuple[Numbers, Numbers]:
        order = order_by_code(self.rank, int(self.rank.max(initial=0)))
        return order, self.rank[order]


def ranks_within(sorted_queries: Numbers, count: int) -> Numbers:
    lengths = np.bincount(sorted_queries, minlength=count)
    return np.arange(1, len(sorted_queries) + 1) - (np.cumsum(lengths) - lengths)[sorted_queries]


@dataclass(frozen=True, eq=False)
class Stretches:
    """Runs of equally relevant items, which can be far too long to list one by one."""

    query: Numbers
    first_rank: Numbers
    length: Numbers
    gain: Floats

    def of_query(self, code: int) -> "Stretches":
        own = self.query == code
        return Stretches(
            self.query[own] * 0, self.first_rank[own], self.length[own], self.gain[own]
        )

    def gained(self, k: int, count: int) -> Floats:
        """Give each query's discounted gain within the top k."""
        before = np.minimum(self.first_rank - 1, k)
        through = np.minimum(self.first_rank - 1 + self.length, k)
        discounts = _total_discount(through) - _total_discount(before)
        return np.bincount(self.query, self.gain * discounts, minlength=count).astype(np.float64)


@cache
def _discount_table() -> Floats:
    return np.append([0], np.cumsum(1 / np.log2(np.arange(2, _TABULATED_RANKS + 2))))


def _total_discount(ranks: Numbers) -> Floats:
    """Add up 1 / log2(rank + 1) from the top down to each of the ranks."""
    totals = _discount_table()[np.minimum(ranks, _TABULATED_RANKS)]
    if (is_deep := ranks > _TABULATED_RANKS).any():
        from scipy.special import expi  # Slow to load, and seldom needed.

        # This far down, the sum equals the logarithmic integral to fourteen digits.
        integral = expi(np.log(ranks[is_deep] + 1.5)) - expi(np.log(_TABULATED_RANKS + 1.5))
        totals[is_deep] += np.log(2) * integral
    return np.asarray(totals)


@dataclass(frozen=True, eq=False)
class Lists:
    """For some queries: where the relevant items are, and where they would ideally be."""

    found: Hits
    # Between them, these two hold every relevant item, in the best order.
    ideal: Hits
    ideal_stretches: Stretches
    # How many items are relevant to each query, retrieved or not.
    relevant: Numbers

    @property
    def mean_unretrieved(self) -> float:
        """How many relevant items a query has, on average, that are not in its list at all."""
        return float(self.relevant.sum() - len(self.found.rank)) / len(self)

    @classmethod
    def of(
        cls, found: Hits, absent: Numbers, gains: Floats, repeats: Numbers, *, count: int
    ) -> "Lists":
        """Add the relevant items that were never retrieved: a query, a gain and how many."""
        query, gain = np.append(found.query, absent), np.append(found.gain, gains)
        length = np.append(np.ones(len(found.query), dtype=np.int64), repeats)
        relevant = np.bincount(query, length, minlength=count).astype(np.int64)
        order = rank_rows(query, gain, count)
        query, gain, length = query[order], gain[order], length[order]
        rank = np.cumsum(length) - length + 1 - (np.cumsum(relevant) - relevant)[query]
        one = length == 1
        many = length > 1
        ideal = Hits(query[one], rank[one], gain[one])
        return cls(
            found, ideal, Stretches(query[many], rank[many], length[many], gain[many]), relevant
        )

    def __len__(self) -> int:
        return len(self.relevant)

    def of_query(self, code: int) -> "Lists":
        return Lists(
            self.found.of_query(code),
            self.ideal.of_query(code),
            self.ideal_stretches.of_query(code),
            self.relevant[[code]],
        )

    def tops(self, ks: Numbers) -> Iterator["Top"]:
        """Cut every list at each of the ascending ks."""
        found, ideal = (hits.running_totals(ks, len(self)) for hits in (self.found, self.ideal))
        for k, (tp, gain), (_, ideal_gain) in zip(ks.tolist(), found, ideal, strict=True):
            # As in trec_eval, a list shorter than k is charged for its empty places.
            cells = {"tp": tp, "fp": k - tp, "fn": self.relevant - tp, "tn": np.zeros_like(tp)}
            points = Points(threshold=np.full(len(tp), k), costs=None, **cells)
            yield Top(self, points, gain, ideal_gain + self.ideal_stretches.gained(k, len(self)))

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
