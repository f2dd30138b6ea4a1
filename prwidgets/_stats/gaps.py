"""How far apart groups are in a metric."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._core.counts import Floats, Numbers, Points
from .._core.metrics.definitions import ThresholdMetric


class Gaps(NamedTuple):
    """At each threshold: the largest gap, and the indices of the groups at its two ends."""

    sizes: Floats
    lowest: Numbers
    highest: Numbers


def largest_gaps(metric: ThresholdMetric, groups: Sequence[Points]) -> Gaps:
    """Leave out the groups in which the metric is undefined. A gap needs two that are left."""
    stacked = groups[0].with_cells(lambda cell: np.array([group[cell] for group in groups]))
    values = metric(stacked)
    is_defined = ~np.isnan(values)
    sizes = np.fmax.reduce(values) - np.fmin.reduce(values)
    return Gaps(
        sizes=np.where(is_defined.sum(axis=0) < 2, np.nan, sizes),
        lowest=np.where(is_defined, values, np.inf).argmin(axis=0),
        highest=np.where(is_defined, values, -np.inf).argmax(axis=0),
    )
