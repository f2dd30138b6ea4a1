"""Intervals for how many rows of many classes get an answer, and a right one."""

import numpy as np

from .._core.counts import OUTCOMES, Floats
from .._data.many_classes import MulticlassData
from .._data.sampling import Sample
from .intervals import Confidence, Ends, proportion_interval
from .spread.fractions import fraction_interval
from .spread.spread import CountCovariance

# The cells of each share's hits, and of its misses. A right answer is a true positive.
_SHARES = np.array(
    [
        [(1, 1, 0, 0), (0, 0, 1, 1)],
        [(1, 0, 0, 0), (0, 1, 0, 0)],
        [(1, 0, 0, 0), (0, 1, 1, 1)],
    ]
)


def answer_intervals(data: MulticlassData, thresholds: Floats) -> list[Ends]:
    """Give those of the share answered, of the answers that are right, and of the accuracy."""
    sweep = data.tally.answers
    usual = Confidence()
    points = sweep.points(thresholds)
    if data.weights is None:
        by_share = _SHARES @ np.array([points[cell] for cell in OUTCOMES])
        return [proportion_interval(hits, hits + misses, usual) for hits, misses in by_share]
    spread = data.remember("count_covariance", lambda: CountCovariance(Sample.of_sweep(sweep))).at(
        points
    )
    return [fraction_interval(hits, misses, spread, usual.z) for hits, misses in _SHARES]
