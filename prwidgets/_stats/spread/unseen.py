"""The weight of a row that could have fallen in a cell, but by chance has not.

A cell with no heavy row looks exact, although the next sample may put one there. The cell's own
rows cannot show that, so its neighbours in the matrix are asked.
"""

import numpy as np

from ..._core.counts import Floats, ratio
from ..._core.sweep import SortedScores
from ..._data.sampling import Sample, Tally

# For each of tp, fp, fn and tn, the cell of the other class on the same side of the threshold.
_SAME_SIDE = [1, 0, 3, 2]
_SAME_CLASS = [2, 3, 0, 1]
# Rows as heavy as those across the threshold are ruled out if missing them all is this unlikely.
_UNLIKELY = 0.02
# The classes are taken to be weighted differently if they differ by this many standard errors.
_CLEAR_DIFFERENCE = 3.5


def class_factors(sample: Sample) -> tuple[float, float]:
    """Give what a positive weighs beside a negative with its score, and the reverse."""
    (scores, logs), (other_scores, other_logs) = map(_log_weight_by_score, sample.sides)
    if not len(scores) or not len(other_scores):
        return 1, 1
    # Each negative is set against the nearest positive below it, if none of its own lie between.
    above = np.minimum(other_scores.searchsorted(scores), len(other_scores) - 1)
    is_nearest = np.append(above[1:] != above[:-1], True)
    gaps = logs[is_nearest] - other_logs[above[is_nearest]]
    factor = float(np.exp(gaps.mean()))
    if len(gaps) == 1:
        # The classes do not overlap, so weights by class cannot be told from weights by score.
        return max(factor, 1), max(1 / factor, 1)
    is_clear = abs(gaps.mean()) > _CLEAR_DIFFERENCE * gaps.std(ddof=1) / len(gaps) ** 0.5
    return (factor, 1 / factor) if is_clear else (1, 1)


def _log_weight_by_score(tally: Tally) -> tuple[Floats, Floats]:
    starts = SortedScores(tally.scores, None).run_starts()
    means = np.add.reduceat(tally.weights, starts) / np.add.reduceat(tally.rows, starts)
    return tally.scores[starts], np.log(means)


def unseen_weights(
    rows: Floats, weights: Floats, squares: Floats, factors: tuple[float, float]
) -> Floats:
    """Give that weight by cell and point, from each cell's rows and its sums of their weights."""
    # This is the weight of the row that a random bit of the cell's weight belongs to.
    typical = np.nan_to_num(ratio(squares, weights))
    heavy_share = np.minimum(np.nan_to_num(ratio(weights, typical * rows)), 1)
    as_other_class = np.tile(factors[::-1], 2)[:, None]
    here = np.maximum(typical, (typical * as_other_class)[_SAME_SIDE])
    rows_across = (rows + rows[_SAME_SIDE])[_SAME_CLASS]
    could_cross = np.where((1 - heavy_share) ** rows_across > _UNLIKELY, typical, 0)
    from_across = np.maximum(could_cross, (could_cross * as_other_class)[_SAME_SIDE])[_SAME_CLASS]
    return np.asarray(np.maximum(here, from_across))
