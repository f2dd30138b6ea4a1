"""Round numbers for axes and sliders.

The tiny amounts that are added here keep a rounding error, as in 0.3 / 0.1, from losing a step.
"""

import math

# How many characters fit along an axis on a phone, with two between each label and the next.
_LETTERS_ON_AN_AXIS = 42


def round_step(at_most: float) -> float:
    """Give the largest of 1, 2 or 5 times a power of ten that is no more than the argument."""
    exponent = math.floor(math.log10(at_most) + 1e-9)
    steps = (float(f"{digit}e{exponent}") for digit in (5, 2, 1))
    return next(step for step in steps if step <= at_most * (1 + 1e-8))


def round_step_from(at_least: float) -> float:
    """Give the smallest of 1, 2 or 5 times a power of ten that is no less than the argument."""
    below = round_step(at_least)
    return below if below >= at_least else round_step(below * 2.5)


def decimals_of(step: float) -> int:
    return -math.floor(math.log10(step) + 1e-9)


def multiples(low: float, high: float, step: float) -> list[float]:
    """List the multiples of a round step in a range, free of floating-point error."""
    first = math.ceil(low / step - 1e-6)
    last = math.floor(high / step + 1e-6)
    # Adding 0.0 turns -0.0 into 0.0.
    return [round(factor * step, decimals_of(step)) + 0.0 for factor in range(first, last + 1)]


def short_text(value: float) -> str:
    """Write a tick's number in few characters: 0.2, 1,500, 20k or 3M."""
    for size, suffix in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if size <= abs(value) < 1e12 and (10 * value / size).is_integer():
            return f"{value / size:g}{suffix}".replace("-", "−")
    return f"{value:,.12g}".replace("-", "−")


def round_ticks(low: float, high: float, least_step: float = 0) -> dict[float, str]:
    """Choose three to seven round ticks, fewer if their labels are long."""
    step = max(round_step((high - low) / 2.6), least_step)
    ticks = {value: short_text(value) for value in multiples(low, high, step)}
    while sum(len(text) + 2 for text in ticks.values()) > _LETTERS_ON_AN_AXIS and len(ticks) > 2:
        ticks = dict(list(ticks.items())[::2])
    return ticks
