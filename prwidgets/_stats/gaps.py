"""How far apart groups are in a metric."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._core.counts import Floats, Numbers, Points, ratio
from .._core.metrics.definitions import ThresholdMetric, add_up
from .intervals import Confidence, Ends, proportion_interval
from .measurement import Measurement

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
    # None where the values are not shares of real rows.
    interval: Ends | None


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
    return [
        _gaps(metric, shown, rows, not is_weighted and (metric.is_within_class or not is_expected))
        for metric in metrics
    ]


def _stacked(groups: Sequence[Points]) -> Points:
    return groups[0].with_cells(lambda cell: np.array([group[cell] for group in groups]))


def _gaps(metric: ThresholdMetric, shown: Points, rows: Points, has_interval: bool) -> Gaps:
    values, trials = metric(shown), add_up(metric.denominator, rows)
    takes_part = trials >= FEWEST_ROWS
    group_count, column = takes_part.sum(axis=0), np.arange(values.shape[1])
    lowest = np.where(takes_part, values, np.inf).argmin(axis=0)
    # Where all are equal, the two ends must still be different groups.
    takes_part[lowest, column] = False
    highest = np.where(takes_part, values, -np.inf).argmax(axis=0)
    sizes = np.where(group_count < 2, np.nan, values[highest, column] - values[lowest, column])

    interval = None
    if has_interval:
        hits, pair = add_up(metric.numerator, rows), np.array([highest, lowest])
        low, high = _difference_interval(hits[pair, column], trials[pair, column], len(values))
        interval = np.where(np.isnan(sizes), np.nan, low), np.where(np.isnan(sizes), np.nan, high)
    return Gaps(
        sizes=sizes,
        lowest=GapEnd(lowest, trials[lowest, column]),
        highest=GapEnd(highest, trials[highest, column]),
        too_small=len(values) - group_count,
        interval=interval,
    )


def _difference_interval(hits: Numbers, trials: Numbers, group_count: int) -> Ends:
    """Give Newcombe's interval for the first row's share minus the second's.

    The pair was picked for being far apart, so the 5% is shared among all pairs (Bonferroni).
    """
    pairs = max(group_count * (group_count - 1) // 2, 1)
    shares = ratio(hits, trials)
    low, high = proportion_interval(hits, trials, Confidence(1 - 0.05 / pairs))
    down, up, difference = shares - low, high - shares, shares[0] - shares[1]
    return difference - np.hypot(down[0], up[1]), difference + np.hypot(up[0], down[1])
