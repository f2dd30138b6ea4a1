"""Where nearly all the scores lie, so that a few far ones cannot squash a chart or a slider."""

import math

import numpy as np

from .sweep import Sweep

# Ranges end here at the latest, so that their length, and a step beyond them, are finite.
FARTHEST = 1e300


def bulk_range(sweep: Sweep) -> tuple[float, float]:
    """Give the lowest and the highest score that is not an outlier."""
    lowest, highest = np.clip(sweep.score_range, -FARTHEST, FARTHEST).tolist()
    if not sweep.rows:
        return lowest, highest
    # The last hundredth of each class is left out if it reaches far beyond the rest.
    low, high = _inner_range(sweep, share_left_out=0.01)
    if span := high - low:
        if lowest < low - 2 * span:
            lowest = _scores_around(sweep, low - span)[1]
        if highest > high + 2 * span:
            highest = _scores_around(sweep, high + span)[0]
    # A code for "no score", such as -999, can fill more rows, but a wide gap sets it apart.
    low, high = _inner_range(sweep, share_left_out=0.1)
    if (span := high - low) and not sweep.holds_probabilities:
        outside, inside = _scores_around(sweep, low - 2 * span)
        if lowest <= outside < inside - 10 * span:
            lowest = inside
        inside, outside = _scores_around(sweep, high + 2 * span)
        if inside + 10 * span < outside <= highest:
            highest = inside
    return lowest, highest


def _inner_range(sweep: Sweep, share_left_out: float) -> tuple[float, float]:
    """Trim each class by itself, because a rare class may rightly score far from the other."""
    ends: list[float] = []
    for side in (sweep.positives, sweep.negatives):
        if rows := side.rows:
            left_out = min(math.ceil(rows * share_left_out), (rows - 1) // 4)
            ends += side.score_at(np.array([left_out, rows - 1 - left_out])).tolist()
    low, high = np.clip([min(ends), max(ends)], -FARTHEST, FARTHEST).tolist()
    return low, high


def _scores_around(sweep: Sweep, value: float) -> tuple[float, float]:
    """Give the nearest score below a value and the nearest from it up. Infinity stands for none."""
    below = -math.inf
    above = math.inf
    for side in (sweep.positives, sweep.negatives):
        rank = int(side.scores.searchsorted(sweep.in_score_type(value)))
        below = max([below, *side.scores[max(rank - 1, 0) : rank].tolist()])
        above = min([above, *side.scores[rank : rank + 1].tolist()])
    return below, above
