"""Slots that depend on two controls, and that the browser adds up from a part for each.

Their tables stay true wherever the other control is. player/sums.js does the same arithmetic.
"""

from collections.abc import Callable, Mapping
from typing import Literal, TypeAlias

import numpy as np

from .._core.counts import Numbers
from .._core.messages import count_text
from .text.numerals import amount_text, percent_texts, value_text

Format: TypeAlias = Literal["count", "amount", "value", "percent"]

WRITERS: dict[Format, Callable[[float], str]] = {
    "count": count_text,
    "amount": amount_text,
    "value": value_text,
    "percent": lambda share: percent_texts(np.array([share]))[0],
}


def part_columns(slot: str, first: Numbers, second: Numbers) -> dict[str, list[str]]:
    """Fill the two slots that hold a sum's parts, with all their digits."""
    parts = {"a": first, "b": second}
    return {f"{slot}_{name}": list(map(repr, part.tolist())) for name, part in parts.items()}


def added_up(sums: Mapping[str, Format], slots: Mapping[str, str]) -> dict[str, str]:
    return {
        slot: WRITERS[how](_sum(float(slots[f"{slot}_a"]), float(slots[f"{slot}_b"])))
        for slot, how in sums.items()
    }


def _sum(first: float, second: float) -> float:
    """Drop the rounding error, which could tip a number that lies halfway to the other side."""
    return float(f"{first + second:.13g}")
