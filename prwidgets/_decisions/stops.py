"""Where a control can rest during a drag: short decimals, dense where the scores are."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any

import numpy as np

from .._core.counts import Floats
from .._core.round_numbers import decimals_of, multiples, round_step
from .._core.sweep import Sweep

# Data with up to this many distinct scores gets a stop between every two of them.
_EVERY_SCORE_UP_TO = 750
# The slider ends here at the latest, so that its length, and a step beyond it, are finite.
_FARTHEST = 1e300


@dataclass(frozen=True, eq=False)
class Stops:
    """Ascending slider values: an even grid of `step`, and more between its lines."""

    values: Floats
    step: float

    @property
    def low(self) -> float:
        return float(self.values[0])

    @property
    def high(self) -> float:
        return float(self.values[-1])

    def texts(self, values: Floats) -> list[str]:
        """Write each value so that, typed back, it is the very same number."""
        # Every panel of a model asks for the texts of the stops themselves.
        return self._own_texts if values is self.values else self._write(values)

    def read(self, text: str) -> Any:
        """Turn a position that a page has sent back into its value."""
        return float(text)

    @cached_property
    def _own_texts(self) -> list[str]:
        return self._write(self.values)

    def _write(self, values: Floats) -> list[str]:
        decimals = max(decimals_of(self.step), 0)
        texts = []
        for value in values.tolist():
            padded = f"{value:z.{decimals}f}"
            texts.append(padded if float(padded) == value and len(padded) < 12 else repr(value))
        return texts


def rank_stops(longest_list: int) -> Stops:
    """Stop at every rank near the top, and past 100 at ranks of two significant digits."""
    last = max(longest_list, 2)
    sparse = (digits * 10.0**power for power in range(1, 12) for digits in range(10, 100))
    ranks = [*range(1, 100), *takewhile(lambda rank: rank < last, sparse), last]
    return Stops(np.unique(np.minimum(ranks, last)).astype(np.float64), 1)


def threshold_stops(sweep: Sweep) -> Stops:
    """Lay an even grid over the scores, and add a stop between landmarks that it does not part."""
    grid, step = _even_grid(sweep)
    landmarks = _landmarks(sweep)
    landmarks = landmarks[np.abs(landmarks) <= _FARTHEST]
    lines_below = sweep.in_score_type(grid).searchsorted(landmarks, side="right")
    has_no_line = np.diff(lines_below) == 0
    lowers, uppers = sweep.gap_floors(landmarks)[has_no_line], landmarks[1:][has_no_line]
    extras = [
        _shortest_between(lower, upper, sweep)
        for lower, upper in zip(lowers.tolist(), uppers.tolist(), strict=True)
    ]
    return Stops(np.union1d(grid, extras), step)


def _even_grid(sweep: Sweep) -> tuple[Floats, float]:
    """Span from a threshold that flags everything to one that flags nothing."""
    lowest, highest = np.clip(sweep.score_range, -_FARTHEST, _FARTHEST).tolist()
    span = highest - lowest
    if sweep.holds_probabilities and (span > 0.5 or span == 0):
        low, high, step = 0.0, 1.0, 0.01
    else:
        size = max(abs(lowest), abs(highest))
        # A step must be well above the rounding error of the scores' type.
        finest = max(size * max(100 * float(np.finfo(sweep.dtype).eps), 1e-10), 1e-300)
        step = round_step(max(max(span or size, finest) / 100, sweep.least_step))
        low = math.floor(lowest / step / 10) * step * 10
        high = max(math.ceil(highest / step / 10) * step * 10, low + step * 10)
    grid = multiples(low, high, step)
    while sweep.in_score_type(grid[0]) > lowest:
        grid.insert(0, round(grid[0] - step, decimals_of(step)))
    while sweep.in_score_type(grid[-1]) <= highest:
        grid.append(round(grid[-1] + step, decimals_of(step)))
    return np.array(grid), step


def _landmarks(sweep: Sweep) -> Floats:
    """Choose the scores that stops should tell apart: all of them, if they are few."""
    if (scores := sweep.distinct_scores_up_to(_EVERY_SCORE_UP_TO)) is not None:
        return scores
    chosen = []
    for side, even_count in ((sweep.positives, 280), (sweep.negatives, 140)):
        if size := side.rows:
            # High precision is decided by the last few negatives, high recall by the first
            # few positives.
            tail = np.geomspace(1, size, 90).astype(int) - 1
            tail = tail if side is sweep.positives else size - 1 - tail
            even = np.linspace(0, size - 1, even_count).astype(int)
            chosen.append(side.score_at(np.concatenate((even, tail))))
    return np.unique(np.concatenate(chosen)).astype(np.float64)


def _shortest_between(lower: float, upper: float, sweep: Sweep) -> float:
    """Find the shortest decimal that flags `upper` and not `lower`."""
    coarsest = decimals_of(upper - lower) - 1
    in_score_type = sweep.dtype.type
    for decimals in range(coarsest, coarsest + 3):
        for candidate in (round((lower + upper) / 2, decimals), round(upper, decimals)):
            if lower < float(in_score_type(candidate)) <= upper:
                return candidate
    return upper
