"""How numbers are written."""

import math
from functools import cache

import numpy as np

from ..._core.counts import Numbers
from ..._core.metrics.definitions import Metric

UNDEFINED = "undefined"


def count_text(count: float) -> str:
    """Write whole counts exactly, and weighted or expected ones with a decimal."""
    if isinstance(count, int) or count.is_integer():
        return f"{int(count):,}"
    if abs(count - round(count)) < 1e-9 * abs(count):
        return f"{round(count):,}"  # It is whole, but for rounding error in the rescaling.
    return f"{count:,.1f}" if abs(count) >= 1 else f"{count:.2g}"


def value_text(value: float) -> str:
    """Write three decimals, but never round to a perfect 0 or 1."""
    if 0.0005 <= value < 0.9995:
        return f"{value:.3f}"
    if math.isnan(value):
        return UNDEFINED
    if 0 < value < 0.0005:
        return "<0.001"
    if 0.9995 <= value < 1:
        return ">0.999"
    return f"{value:z,.3f}".replace("-", "−")


def share_text(share: float) -> str:
    if math.isnan(share):
        return UNDEFINED
    if 0 < share < 0.001:
        return f"{share * 100:.1g}%" if share >= 1e-6 else "<0.0001%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"


def rate_text(rate: float) -> str:
    """Write a share that the user set, as a percentage with all its digits."""
    return f"{rate * 100:.10g}%"


def widest_count(total: Numbers) -> str:
    """Write the total as wide as any part of it can be, to keep room for that."""
    return f"{total[0]:,.1f}" if total.dtype.kind == "f" else count_texts(total)[0]


def count_texts(counts: Numbers) -> list[str]:
    if counts.dtype.kind == "i":
        return [f"{count:,}" for count in counts.tolist()]
    return [count_text(count) for count in counts.tolist()]


def value_texts(values: Numbers) -> list[str]:
    return [value_text(value) for value in values.tolist()]


def metric_texts(metric: Metric, values: Numbers) -> list[str]:
    return count_texts(values) if metric.is_count else value_texts(values)


def range_texts(metric: Metric, ends: tuple[Numbers, Numbers]) -> list[str]:
    lows, highs = (metric_texts(metric, end.round() if metric.is_count else end) for end in ends)
    return [
        "" if low == UNDEFINED else f"{low} to {high}"
        for low, high in zip(lows, highs, strict=True)
    ]


def percent_texts(fractions: Numbers) -> list[str]:
    """Write positions for CSS and SVG, as percentages without the sign; undefined is 0."""
    # Unlike clip, fmax turns NaN into 0.
    hundredths = np.rint(np.fmin(np.fmax(fractions, 0), 1, dtype=np.float64) * 10_000)
    return list(map(_percent_text, hundredths.tolist()))


@cache
def _percent_text(hundredths: float) -> str:
    return f"{hundredths / 100:zg}"


def plural(count: float, noun: str) -> str:
    return f"{count_text(count)} {noun}{'' if count == 1 else 's'}"
