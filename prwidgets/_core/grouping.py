"""Rows put in order, or split by a whole-number code."""

import numpy as np

from .counts import Numbers


def sort_with_order(scores: Numbers) -> tuple[Numbers, Numbers]:
    """Give finite scores in ascending order, and the index that each came from.

    NumPy sorts values several times as fast as it sorts indices. So each score's index is written
    over its last bits, and those numbers are sorted.
    """
    last_bits = (1 << len(scores).bit_length()) - 1
    packed = scores.astype(np.float64).view(np.int64)
    packed &= ~last_bits
    packed |= np.arange(len(scores))
    packed.view(np.float64).sort()
    order = packed & last_bits
    ordered = scores.take(order)
    # Scores that differ only in their last bits may be out of order. Their runs are sorted again.
    if len(falls := np.flatnonzero(ordered[1:] < ordered[:-1])):
        in_doubt = _runs_around(falls, packed, last_bits)
        mended = in_doubt[np.argsort(ordered[in_doubt])]
        order[in_doubt], ordered[in_doubt] = order[mended], ordered[mended]
    return ordered, order


def _runs_around(places: Numbers, packed: Numbers, last_bits: int) -> Numbers:
    """Give the index of every sorted number that has the first bits of one at these places."""
    smallest = np.unique((packed[places] & ~last_bits).view(np.float64))
    # Zero's run has a negative half, and in a negative number more bits mean a lower value.
    reach = (np.abs(smallest).view(np.int64) | last_bits).view(np.float64)
    values = packed.view(np.float64)
    starts = values.searchsorted(np.where(smallest <= 0, -reach, smallest))
    ends = values.searchsorted(np.where(smallest >= 0, reach, smallest), side="right")
    lengths = ends - starts
    return np.arange(lengths.sum()) + np.repeat(ends - np.cumsum(lengths), lengths)


def order_by_code(codes: Numbers, code_count: int) -> Numbers:
    # The smallest type is used, because NumPy sorts 8-bit and 16-bit integers in linear time.
    return np.argsort(codes.astype(np.min_scalar_type(code_count), copy=False), kind="stable")


def indices_by_code(codes: Numbers, code_count: int) -> list[Numbers]:
    """Give the indices, in their order, of the rows with each code from 0 up to the count."""
    ends = np.cumsum(np.bincount(codes, minlength=code_count))
    return np.split(order_by_code(codes, code_count), ends[:-1])


def smallest_first(keys: Numbers, count: int) -> Numbers:
    """Give the indices of the smallest keys, in order, without sorting them all."""
    if count >= len(keys):
        return np.argsort(keys, kind="stable")
    # A partition breaks ties arbitrarily. Every tie of the last key is sorted too, so that asking
    # for more, as for the next page of a table, never reorders the first ones.
    candidates = np.flatnonzero(keys <= np.partition(keys, count)[count])
    return candidates[np.argsort(keys[candidates], kind="stable")[:count]]


def page_by_score(
    indices: Numbers, scores: Numbers, span: slice, *, highest_first: bool
) -> Numbers:
    """Put some rows in the order of their scores, and give the indices of one page of them."""
    keys = -scores[indices] if highest_first else scores[indices]
    return np.asarray(indices[smallest_first(keys, span.stop)[span]])
