"""Rows put in order, or split by a whole-number code."""

import numpy as np

from .counts import Numbers


def sort_with_order(scores: Numbers) -> tuple[Numbers, Numbers]:
    """Give scores in ascending order, and the index that each came from."""
    last_bits = (1 << len(scores).bit_length()) - 1
    packed = _sorted_with_indices(scores.astype(np.float64), np.arange(len(scores)), last_bits)
    order = packed & last_bits
    ordered = scores.take(order)
    if len(falls := np.flatnonzero(ordered[1:] < ordered[:-1])):
        in_doubt = _runs_around(falls, packed, last_bits)
        mended = in_doubt[np.argsort(ordered[in_doubt])]
        order[in_doubt], ordered[in_doubt] = order[mended], ordered[mended]
    return ordered, order


def in_score_order(scores: Numbers, indices: Numbers) -> Numbers:
    """Put some indices in the order of their scores. It is quicker for not giving the scores."""
    last_bits = (1 << len(scores).bit_length()) - 1
    chosen = scores.take(indices).astype(np.float64, copy=False)
    packed = _sorted_with_indices(chosen, indices, last_bits)
    order = packed & last_bits
    # The shift drops the sign too, because the run of 0 has a negative half.
    close = np.flatnonzero((packed[1:] ^ packed[:-1]).view(np.uint64) << 1 <= 2 * last_bits)
    if len(falls := close[scores[order[close + 1]] < scores[order[close]]]):
        in_doubt = _runs_around(falls, packed, last_bits)
        order[in_doubt] = order[in_doubt][np.argsort(scores[order[in_doubt]])]
    return order


def _sorted_with_indices(scores: Numbers, indices: Numbers, last_bits: int) -> Numbers:
    """Write each score's index over its last bits, and sort those numbers in place.

    NumPy sorts values several times as fast as it sorts indices. Scores that differ only in their
    last bits may end up out of order, so the caller sorts their runs again.
    """
    # An index in the last bits of minus infinity, which stands for no score, would make it NaN.
    packed = np.maximum(scores, np.finfo(np.float64).min, out=scores).view(np.int64)
    packed &= ~last_bits
    packed |= indices
    packed.view(np.float64).sort()
    return packed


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
