"""How numbers are written."""

import math
from functools import cache

import numpy as np

from ..._core.counts import Numbers
from ..._core.messages import UNDEFINED, count_text
from ..._core.metrics.definitions import MetricDefinition

# A value this near to 0 or 1 is off it only by rounding error.
_NOISE = 1e-13


def value_text(value: float, more_digits: int = 0) -> str:
    """Write three decimals, or as many as tell a value from a perfect 0 or 1."""
    if 0.01 <= value < 0.9995 and not more_digits:
        return f"{value:.3f}"
    if math.isnan(value):
        return UNDEFINED
    decimals = 3
    if _NOISE < abs(value) < 1e-6:
        return f"{value:.{1 + more_digits}e}".replace("-", "−", int(value < 0))
    if _NOISE < abs(value) < 0.01:
        decimals = _decimals_for_two_digits(abs(value))
    elif 0.9995 <= value < 1 - _NOISE:
        decimals = _decimals_for_two_digits(1 - value)
    return f"{value:z,.{decimals + more_digits}f}".replace("-", "−")


def _decimals_for_two_digits(small: float) -> int:
    return 1 - math.floor(math.log10(small) + 1e-9)


def amount_text(amount: float) -> str:
    """Write a sum of costs: whole from 1,000 up, and with two decimals or two digits below."""
    if math.isnan(amount):
        return UNDEFINED
    size = abs(amount)
    if size >= 1000 or abs(amount - round(amount)) < 1e-9:
        decimals = 0
    else:
        decimals = max(_decimals_for_two_digits(size), 2)
    return f"{amount:z,.{decimals}f}".replace("-", "−")


def signed_text(value: float) -> str:
    """Write a difference, with a plus sign unless it is negative."""
    text = value_text(value)
    return text if text.startswith(("−", UNDEFINED)) else f"+{text}"


def share_text(share: float) -> str:
    """Write a percentage with one decimal, or as many as tell it from none or all."""
    if math.isnan(share):
        return UNDEFINED
    nearest_end = min(share, 1 - share)
    if _NOISE < nearest_end < 0.001:
        return f"{share:.{_decimals_for_two_digits(100 * nearest_end)}%}"
    return f"{share:.1%}"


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


def amount_texts(amounts: Numbers) -> list[str]:
    return [amount_text(amount) for amount in amounts.tolist()]


def metric_texts(metric: MetricDefinition, values: Numbers) -> list[str]:
    if metric.is_count:
        return count_texts(values)
    return amount_texts(values) if metric.is_total else value_texts(values)


def range_texts(metric: MetricDefinition, ends: tuple[Numbers, Numbers]) -> list[str]:
    if metric.is_total:
        lows, highs = (
            metric_texts(metric, end.round() if metric.is_count else end) for end in ends
        )
        pairs = zip(lows, highs, strict=True)
        return ["" if low == UNDEFINED else f"{low} to {high}" for low, high in pairs]
    return list(map(range_text, ends[0].tolist(), ends[1].tolist()))


def range_text(low: float, high: float) -> str:
    """Write an interval with enough digits to tell its ends apart, or "" if there is none."""
    if math.isnan(low):
        return ""
    for more_digits in range(4):
        first, last = value_text(low, more_digits), value_text(high, more_digits)
        if first != last or high - low < _NOISE:
            break
    return f"{first} to {last}"


def percent_texts(fractions: Numbers) -> list[str]:
    """Write positions for CSS and SVG, as percentages without the sign; undefined is 0."""
    # Unlike clip, fmax turns NaN into 0.
    hundredths = np.rint(np.fmin(np.fmax(fractions, 0), 1, dtype=np.float64) * 10_000)
    return list(map(_percent_text, hundredths.tolist()))


@cache
def _percent_text(hundredths: float) -> str:
    return f"{hundredths / 100:zg}"
