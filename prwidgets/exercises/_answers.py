"""Answers as people type them."""

import math
from fractions import Fraction
from numbers import Real
from typing import Any, NoReturn

import numpy as np


def wrong(feedback: str) -> NoReturn:
    """Mark an answer wrong. An assert statement would vanish under ``python -O``."""
    raise AssertionError(feedback) from None


def read_value(answer: Any, example: str) -> float:
    """Read a number, or text such as "0.67", "2/3", "67%" or "undefined"."""
    if hasattr(answer, "item") and np.size(answer) == 1:
        answer = answer.item()
    if isinstance(answer, Real) and not isinstance(answer, bool):
        return float(answer)
    text = str(answer).strip().casefold().replace("−", "-").replace(" ", "")
    if text in ("undefined", "nan"):
        return math.nan
    try:
        return float(Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1))
    except (ValueError, ZeroDivisionError, OverflowError):
        comma = " Use a point for decimals, and no commas." if "," in text else ""
        wrong(f"{answer!r} is not a number. Give one such as {example}.{comma}")


def is_close(answer: float, truth: float) -> bool:
    """Allow rounding to two decimals, and rounding or cutting short to three or more."""
    if math.isnan(answer) or math.isnan(truth):
        return math.isnan(answer) and math.isnan(truth)
    return abs(answer - truth) <= (0.005 if round(answer, 2) == round(answer, 6) else 0.001) + 1e-7
