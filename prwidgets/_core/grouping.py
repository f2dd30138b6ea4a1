"""Rows split by a whole-number code."""

import numpy as np

from .counts import Numbers


def order_by_code(codes: Numbers, count: int) -> Numbers:
    # NumPy sorts 16-bit integers by radix, in linear time.
    return np.argsort(codes.astype(np.min_scalar_type(count), copy=False), kind="stable")


def places_by_code(codes: Numbers, count: int) -> list[Numbers]:
    """Give the places, in their order, of the rows with each code from 0 up to the count."""
    ends = np.cumsum(np.bincount(codes, minlength=count))
    return np.split(order_by_code(codes, count), ends[:-1])
