"""Short decimals that flag the same rows as long ones."""

import math
from contextlib import suppress
from typing import Any

import numpy as np

from .._core.round_numbers import decimals_of


def as_typed(score: float, dtype: np.dtype[Any]) -> float:
    """Give the shortest decimal that equals a score in the scores' own type."""
    with np.errstate(over="ignore"):
        typed = dtype.type(score)
    return float(str(typed)) if np.isfinite(typed) else score


def shortest_between(lower: float, upper: float, dtype: np.dtype[Any]) -> float:
    """Find the shortest decimal that flags `upper` and not `lower`, near the middle if it can."""
    if upper == math.inf:
        return upper
    if lower == -math.inf:
        # Nothing is known of lower scores, which may have been cut off before they were saved.
        return as_typed(upper, dtype) + 0.0
    if lower < 0 <= upper:
        candidates = [0.0]
    else:
        coarsest = decimals_of(upper - lower) - 1
        middle = lower + (upper - lower) / 2
        candidates = []
        for decimals in range(max(coarsest, -307), coarsest + 3):
            for near in (middle, upper):
                # A score near the largest float can round to beyond it.
                with suppress(OverflowError):
                    candidates.append(round(near, decimals))
    with np.errstate(over="ignore"):
        fitting = [each for each in candidates if lower < float(dtype.type(each)) <= upper]
    # One that also works when float32 scores are compared as float64 is safer to deploy.
    fitting.sort(key=lambda each: each > upper)
    return fitting[0] + 0.0 if fitting else as_typed(upper, dtype)
