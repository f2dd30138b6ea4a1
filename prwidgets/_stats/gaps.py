"""How far apart groups are in a metric."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._core.counts import Floats, Numbers, Points
from .._core.metrics.definitions import ThresholdMetric, add_up
from .intervals import Confidence, Ends, interval_of_difference
from .measurement import Measurement
from .uncertainty import intervals_at

# A share of fewer rows than this is so often far out that it would set most gaps.
FEWEST_ROWS = 20


class GapEnd(NamedTuple):
    """The index of the group at one end of a gap, and how many rows its value rests on."""

    group: Numbers
    rows: Numbers


class Gaps(NamedTuple):
    """The largest gap at each threshold. It is NaN unless two groups have enough rows."""

    sizes: Floats
    lowest: GapEnd
    highest: GapEnd
    too_small: Numbers
    # None where the values are only expected, at another base rate.
    interval: Ends | None = None


def largest_gaps(
    metrics: Sequence[ThresholdMetric], groups: Sequence[Measurement], thresholds: Floats | None
) -> list[Gaps]:
    """Give the gaps of each metric, which must be a proportion."""
    shown = _stacked([group.points(thresholds) for group in groups])
    is_weighted = any(group.data.is_weighted for group in groups)
    is_expected = any(group.prevalence is not None for group in groups)
    rows = shown
    if is_weighted or is_expected:
        rows = _stacked([group.row_counts(thresholds) for group in groups])
    found = []
    for metric in metrics:
        values = metric(shown)
        gaps = _gaps(values, add_up(metric.denominator, rows))
        if metric.is_within_class or not is_expected:
            gaps = gaps._replace(interval=_interval(gaps, values, metric, groups, thresholds))
        found.append(gaps)
    return found


def _stacked(groups: Sequence[Points]) -> Points:
    return groups[0].with_cells(lambda cell: np.array([group[cell] for group in groups]))


def _gaps(values: Numbers, trials: Numbers) -> Gaps:
    takes_part = trials >= FEWEST_ROWS
    group_count = takes_part.sum(axis=0)
    column = np.arange(values.shape[1])
    lowest = np.where(takes_part, values, np.inf).argmin(axis=0)
    # Where all are equal, the two ends must still be different groups.
    takes_part[lowest, column] = False
    highest = np.where(takes_part, values, -np.inf).argmax(axis=0)
    sizes = np.where(group_count < 2, np.nan, values[highest, column] - values[lowest, column])
    return Gaps(
        sizes=sizes,
        lowest=GapEnd(lowest, trials[lowest, column]),
        highest=GapEnd(highest, trials[highest, column]),
        too_small=len(values) - group_count,
    )


def _interval(
    gaps: Gaps,
    values: Numbers,
    metric: ThresholdMetric,
    groups: Sequence[Measurement],
    thresholds: Floats | None,
) -> Ends:
    """Give Newcombe's interval for each gap, from those of the groups at its ends.

    The pair was picked for being far apart, so the 5% is shared among all pairs (Bonferroni).
    """
    confidence = Confidence(1 - 0.05 / max(len(groups) * (len(groups) - 1) // 2, 1))
    pair = np.array([gaps.highest.group, gaps.lowest.group])
    column = np.arange(values.shape[1])
    ends = np.full((2, *values.shape), np.nan)
    for index in np.unique(pair[:, ~np.isnan(gaps.sizes)]):
        (ends[:, index],) = intervals_at(groups[index], [metric], thresholds, confidence)
    down, up = np.abs(ends - values)[:, pair, column]
    return interval_of_difference(gaps.sizes, down, up)
