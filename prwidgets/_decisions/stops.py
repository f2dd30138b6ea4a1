"""Where a control can rest during a drag: short decimals, dense where the scores are."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Any

import numpy as np

from .._core.counts import Floats, Mask
from .._core.outliers import FARTHEST, bulk_range
from .._core.round_numbers import decimals_of, multiples, round_step
from .._core.sweep import Sweep
from .decimals import as_typed, shortest_between

# Data with up to this many distinct scores gets a stop between every two of them.
_EVERY_SCORE_UP_TO = 750
# Up to this many distinct scores count as levels of a scale, if they are whole or much repeated.
_MOST_LEVELS = 101
_ROWS_PER_LEVEL = 3


@dataclass(frozen=True, eq=False)
class Stops:
    """Ascending slider values, most of them multiples of `step`."""

    values: Floats
    step: float
    # The ends of the slider's track and of a chart's axis, if they are not the outermost stops.
    # Stops among outliers lie beyond them, and only the keys reach those.
    track: tuple[float, float] | None = None
    # Whether the scores are a few levels. Each stop is then one of them, except the one that
    # flags nothing.
    are_levels: bool = False
    # Whether all the scores are from 0 to 1.
    are_probabilities: bool = False

    @property
    def low(self) -> float:
        return float(self.values[0]) if self.track is None else self.track[0]

    @property
    def high(self) -> float:
        return float(self.values[-1]) if self.track is None else self.track[1]

    def are_on_track(self, values: Floats) -> Mask:
        return (self.low <= values) & (values <= self.high)

    @property
    def on_track(self) -> Floats:
        return self.values[self.are_on_track(self.values)]

    def mirrored(self) -> "Stops":
        """Give the same stops with the opposite sign."""
        return replace(self, values=0 - self.values[::-1], track=(0 - self.high, 0 - self.low))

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
    """Give stops that run from a threshold that flags everything to one that flags nothing."""
    scores = sweep.distinct_scores_up_to(_EVERY_SCORE_UP_TO)
    if scores is not None and _are_levels(scores, sweep):
        stops = _level_stops(scores, sweep)
    else:
        stops = _grid_stops(_landmarks(sweep) if scores is None else scores, sweep)
    return replace(stops, are_probabilities=sweep.holds_probabilities)


def _are_whole(scores: Floats) -> bool:
    return bool((scores == np.rint(scores)).all())


def _are_levels(scores: Floats, sweep: Sweep) -> bool:
    if not 1 < len(scores) <= _MOST_LEVELS or np.abs(scores).max() > FARTHEST:
        return False
    # An engine gives the lowest score of each bin, and a bin may hold others.
    tops_of_bins = np.append(sweep.gap_floors(scores), [sweep.score_range[1]])
    if (tops_of_bins != scores).any():
        return False
    return _are_whole(scores) or sweep.rows >= _ROWS_PER_LEVEL * len(scores)


def _level_stops(levels: Floats, sweep: Sweep) -> Stops:
    """Stop at each level, so that every key press changes the counts."""
    lowest, highest = bulk_range(sweep)
    usual_gap = float(np.median(np.diff(levels[(lowest <= levels) & (levels <= highest)])))
    # float32 keeps 0.1 as a little more or less, which must not make the step 0.05.
    step = round_step(max(usual_gap * 1.001, _finest_step(lowest, highest, sweep)))
    values = [as_typed(level, sweep.dtype) for level in levels.tolist()]
    values.append(_multiple_above(levels[-1], step, sweep))
    # The track starts early, to leave room for the left half of the first bar.
    track = lowest - 0.6 * step, max(_multiple_above(highest, step, sweep), highest + 0.6 * step)
    return Stops(np.array(values), step, track, are_levels=True)


def _grid_stops(landmarks: Floats, sweep: Sweep) -> Stops:
    """Lay an even grid over the scores, and add a stop between landmarks that it does not part."""
    landmarks = landmarks[np.abs(landmarks) <= FARTHEST]
    grid, step = _even_grid(sweep, is_whole=len(landmarks) > 1 and _are_whole(landmarks))
    lines_below = sweep.in_score_type(grid).searchsorted(landmarks, side="right")
    has_no_line = np.diff(lines_below) == 0
    lowers = sweep.gap_floors(landmarks)[has_no_line]
    uppers = landmarks[1:][has_no_line]
    extras = [
        shortest_between(lower, upper, sweep.dtype)
        for lower, upper in zip(lowers.tolist(), uppers.tolist(), strict=True)
    ]
    lowest, highest = np.clip(sweep.score_range, -FARTHEST, FARTHEST).tolist()
    if lowest < sweep.in_score_type(grid[0]):
        extras.append(as_typed(lowest, sweep.dtype))
    if highest >= sweep.in_score_type(grid[-1]):
        extras.append(_multiple_above(highest, step, sweep))
    return Stops(np.union1d(grid, extras), step, track=(float(grid[0]), float(grid[-1])))


def _even_grid(sweep: Sweep, *, is_whole: bool) -> tuple[Floats, float]:
    """Span the bulk of the scores in about 100 round steps."""
    lowest, highest = bulk_range(sweep)
    span = highest - lowest
    if sweep.holds_probabilities and (span > 0.5 or span == 0):
        low, high, step = 0.0, 1.0, 0.01
    else:
        length = max(span or max(abs(lowest), abs(highest)), _finest_step(lowest, highest, sweep))
        # An engine's even bins suit the whole range. Beside an outlier, it has finer uneven ones.
        least_step = sweep.least_step if sweep.least_step <= length / 20 else 0
        step = round_step(max(length / 100, least_step, 1 if is_whole else 0))
        low = math.floor(lowest / step / 10) * step * 10
        high = max(math.ceil(highest / step / 10) * step * 10, low + step * 10)
    grid = multiples(low, high, step)
    while sweep.in_score_type(grid[0]) > lowest:
        grid.insert(0, round(grid[0] - step, decimals_of(step)))
    while sweep.in_score_type(grid[-1]) <= highest:
        grid.append(round(grid[-1] + step, decimals_of(step)))
    lines = np.unique(sweep.cheap_near(np.array(grid)))
    return (lines if len(lines) > 1 else np.array(grid)[[0, -1]]), step


def _finest_step(lowest: float, highest: float, sweep: Sweep) -> float:
    """Give a distance that is well above the rounding error of the scores' type."""
    precision = max(100 * float(np.finfo(sweep.dtype).eps), 1e-10)
    return max(max(abs(lowest), abs(highest)) * precision, 1e-300)


def _multiple_above(score: float, step: float, sweep: Sweep) -> float:
    """Give the first round number that no longer flags a score."""
    step = max(step, round_step(_finest_step(score, score, sweep)))
    candidates = multiples(score, score + 3 * step, step)
    return next(each for each in candidates if sweep.in_score_type(each) > score)


def _landmarks(sweep: Sweep) -> Floats:
    """Choose the scores that stops should tell apart, where there are too many to take all."""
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
