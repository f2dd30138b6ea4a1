"""Arguments that are single numbers, checked."""

import math
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from .._core.counts import Numbers
from .._data.columns.arrays import as_array, holds_several, is_array


def read_number(argument: str, value: object, *, example: object) -> float:
    """Accept any real number but NaN."""
    if type(value) is float and not math.isnan(value):
        return value  # Every move of a threshold comes this way, so it skips the slower checks.
    if is_array(value) and not holds_several(value):
        value = as_array(value).item()
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise TypeError(f"{argument} is {value!r}. Pass a number, such as {example}.")
    if math.isnan(value):
        raise ValueError(f"{argument} is NaN. Pass a number, such as {example}.")
    return float(value)


def read_numbers(argument: str, values: Any, *, example: object) -> Numbers:
    """Accept one number or several."""
    several = values if np.iterable(values) and not isinstance(values, str) else [values]
    return np.array([read_number(argument, value, example=example) for value in several])


def read_whole_number(argument: str, value: object, *, at_least: int) -> int:
    number = read_number(argument, value, example=10)
    if number < at_least or not number.is_integer():
        raise ValueError(f"{argument} is {value!r}. Pass a whole number, {at_least} or more.")
    return value if isinstance(value, int) else int(number)


def read_share(argument: str, value: object, *, example: float) -> float:
    share = read_number(argument, value, example=example)
    if not 0 < share < 1:
        raise ValueError(
            f"{argument} is {value!r}. Pass a share above 0 and below 1, such as {example} for "
            f"{example:.0%}."
        )
    return share


def read_zero_division(value: Any) -> float:
    if isinstance(value, Real) and (value in (0, 1) or math.isnan(value)):
        return float(value)
    raise ValueError(f"zero_division is {value!r}. Use 0, 1 or float('nan').")
