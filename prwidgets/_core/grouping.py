"""Rows put in order, or split by a whole-number code."""

import numpy as np

from .counts import Numbers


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
