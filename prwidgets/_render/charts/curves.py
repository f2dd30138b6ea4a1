"""Turn any number of scores into a few hundred points that draw the same curve."""

import numpy as np

from ..._core.counts import Floats, Numbers
from ..._core.sweep import Sweep
from .chart import Axis

# As a share of the plotting area: under half a pixel in a notebook.
TOLERANCE = 0.001
_ROUNDING = 1e-9


def turning_thresholds(sweep: Sweep) -> Floats:
    """List, ascending, the thresholds at which a curve can visibly turn.

    Between two positives only negatives pass, and every metric moves one way. So the extremes lie
    at a positive's score, or just above it.
    """
    positives = _spread(sweep.positives.scores, 20_000)
    just_above = sweep.just_above(positives)
    negatives = _spread(sweep.negatives.scores, 5_000)
    return np.unique(np.concatenate((positives, just_above, negatives))).astype(np.float64)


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


def thinned(x: Floats, y: Floats, x_axis: Axis, y_axis: Axis) -> tuple[Floats, Floats]:
    """Drop the points that move the line by less than `TOLERANCE` (Ramer, Douglas and Peucker)."""
    is_defined = ~np.isnan(x + y)
    x, y = x[is_defined], y[is_defined]
    if len(x) < 3:
        return x, y
    # As complex numbers, points can be subtracted and projected in one step.
    points = x_axis.fraction(x) + 1j * y_axis.fraction(y)
    kept, spans = [0, len(x) - 1], [(0, len(x) - 1)]
    while spans:
        first, last = spans.pop()
        if last - first < 2:
            continue
        offsets, chord = points[first + 1 : last] - points[first], points[last] - points[first]
        along = np.minimum(np.maximum((offsets / chord).real, 0), 1) if chord else 0
        distances = np.abs(offsets - along * chord)
        # The corners of steps often tie, and a processor's rounding must not choose among them.
        farthest = int((distances >= distances.max() - _ROUNDING).argmax())
        if distances[farthest] > TOLERANCE:
            kept.append(middle := first + 1 + farthest)
            spans += [(first, middle), (middle, last)]
    kept.sort()
    return x[kept], y[kept]
