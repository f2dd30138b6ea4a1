"""Turn any number of scores into a few hundred points that draw the same curve."""

import numpy as np

from ..._core.counts import Floats, Numbers
from ..._data.two_classes import TwoClassData
from .chart import Axis

# As a share of the plotting area: under half a pixel in a notebook.
TOLERANCE = 0.001
_ROUNDING = 1e-9


def turning_thresholds(data: TwoClassData) -> Floats:
    """List the thresholds at which a curve can visibly turn, from the one that flags the most.

    Between two positives only negatives pass, and every metric moves one way. So the extremes lie
    at a positive's score, or just above it.
    """
    sweep = data.require_sweep("A curve")
    positives = _spread(sweep.positives.scores, 20_000)
    just_above = sweep.just_above(positives)
    negatives = _spread(sweep.negatives.scores, 5_000)
    cuts = np.unique(np.concatenate((positives, just_above, negatives))).astype(np.float64)
    return data.direction.turn(cuts)


def _spread(scores: Numbers, count: int) -> Numbers:
    """Take evenly spaced ranks, and every rank near the ends, where one row moves a metric most."""
    if len(scores) <= count:
        return scores
    even = np.linspace(0, len(scores) - 1, count).astype(int)
    ends = np.geomspace(1, len(scores), count // 2).astype(int) - 1
    return scores.take(np.concatenate((even, ends, -1 - ends)))


def as_steps(x: Numbers, y: Numbers) -> tuple[Floats, Floats]:
    """Hold each y back to the x before it. Undefined points are left out."""
    is_defined = ~np.isnan(x + y)
    return np.repeat(x[is_defined], 2)[:-1], np.repeat(y[is_defined], 2)[1:].astype(np.float64)


def within(x: Floats, y: Floats, y_axis: Axis) -> tuple[Floats, Floats]:
    """Make a line of steps run off the top or the bottom of a chart, rather than along it."""
    is_off = ~y_axis.holds(y)
    is_between_off = is_off & np.append(True, is_off[:-1]) & np.append(is_off[1:], True)
    # Where two neighbours are both off the chart, the pen is lifted between them.
    lifts = np.flatnonzero(is_off[:-1] & is_off[1:]) + 1
    y = np.where(is_between_off, np.nan, np.clip(y, y_axis.low, y_axis.high))
    return np.insert(x, lifts, x[lifts]), np.insert(y, lifts, np.nan)


def thinned(x: Floats, y: Floats, x_axis: Axis, y_axis: Axis) -> tuple[Floats, Floats]:
    """Drop the points that move the line by less than `TOLERANCE` (Ramer, Douglas and Peucker).

    Each round keeps the farthest point of every span that strays too far from its chord.
    """
    is_defined = ~np.isnan(x + y)
    x, y = x[is_defined], y[is_defined]
    if len(x) < 3:
        return x, y
    # As complex numbers, points can be subtracted and projected in one step.
    points = x_axis.fraction(x) + 1j * y_axis.fraction(y)
    kept = np.array([0, len(x) - 1])
    undecided = np.arange(1, len(x) - 1)
    while len(undecided):
        spans = kept.searchsorted(undecided)
        distances = _distances(points[undecided], points[kept[spans - 1]], points[kept[spans]])
        is_first_of_span = np.append(True, spans[1:] != spans[:-1])
        starts = np.flatnonzero(is_first_of_span)
        largest = np.maximum.reduceat(distances, starts)[np.cumsum(is_first_of_span) - 1]
        # The corners of steps often tie, and a processor's rounding must not choose among them.
        candidates = np.flatnonzero(distances >= largest - _ROUNDING)
        farthest = candidates[candidates.searchsorted(starts)]
        strays = largest > TOLERANCE
        too_far = farthest[strays[farthest]]
        added = undecided[too_far]
        kept = np.sort(np.append(kept, added))
        strays[farthest] = False
        undecided = undecided[strays]
    return x[kept], y[kept]


def _distances(points: Numbers, starts: Numbers, ends: Numbers) -> Floats:
    """Give each point's distance from its own chord."""
    offsets, chords = points - starts, ends - starts
    along = np.divide(offsets, chords, out=np.zeros_like(offsets), where=chords != 0).real
    return np.asarray(np.abs(offsets - np.minimum(np.maximum(along, 0), 1) * chords))
