"""Find the bins that could hide a better threshold than any edge, and have them split."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from .._core.binned import BinnedSweep, Span
from .._core.constraints import TIE, Constraint, all_hold
from .._core.counts import ACCOUNTS, Floats, Mask, Points
from .._core.metrics.definitions import ThresholdMetric
from .best import best_index

# With up to so many rows in doubt, the first pass already fetches every score.
_FEW_ROWS = 200_000
# The last pass does so with up to this many.
MOST_ROWS = 2_000_000
# Each span adds a test to the query.
_MOST_SPANS = 32


def refine(
    sweep: BinnedSweep,
    aim: ThresholdMetric | None,
    constraints: Sequence[Constraint],
    adjusted: Callable[[Points], Points],
) -> tuple[BinnedSweep, bool]:
    """Split bins in at most two passes. Say too whether the best threshold is now on an edge."""
    for most_rows in (_FEW_ROWS, MOST_ROWS):
        is_open = _Bounds(sweep, adjusted).open_bins(aim, constraints)
        if not is_open.any():
            return sweep, True
        spans, rows = _spans(sweep, is_open)
        sweep = sweep.split(spans, rows <= most_rows)
    return sweep, not _Bounds(sweep, adjusted).open_bins(aim, constraints).any()


class _Bounds:
    """What a metric can be at the thresholds inside each bin.

    There, the true and the false positives each lie between their counts at the bin's two edges.
    Every metric is at its extremes in the corners of that box.
    """

    def __init__(self, sweep: BinnedSweep, adjusted: Callable[[Points], Points]) -> None:
        edges = sweep.all_points()
        self._edges = adjusted(edges)
        self._is_wide: Mask = sweep.highs > sweep.lows
        sides = (slice(None, -1), slice(1, None))
        corners = [
            replace(
                edges,
                threshold=scores.astype(np.float64),
                tp=edges.tp[positives],
                fn=edges.fn[positives],
                fp=edges.fp[negatives],
                tn=edges.tn[negatives],
                spent=spent,
            )
            for scores, positives, negatives, spent in product(
                (sweep.lows, sweep.highs), sides, sides, _least_and_most_spent(sweep, edges)
            )
        ]
        self._corners = list(map(adjusted, corners))

    def open_bins(self, aim: ThresholdMetric | None, constraints: Sequence[Constraint]) -> Mask:
        if all_hold(constraints, self._edges).any():
            if aim is None:
                return np.zeros_like(self._is_wide)
            return self._could_beat_the_edges(aim, aim.higher_is_better, constraints)
        # The goal may be met inside a bin. If not, the error says how near each constraint gets.
        is_open = self._could_meet(constraints)
        for constraint in constraints:
            others = [other for other in constraints if other is not constraint]
            for limits in [others] if all_hold(others, self._edges).any() else [others, []]:
                is_open |= self._could_beat_the_edges(
                    constraint.metric, constraint.is_floor, limits
                )
        return is_open

    def _could_meet(self, constraints: Sequence[Constraint]) -> Mask:
        is_possible = self._is_wide.copy()
        for limit in constraints:
            is_possible &= limit.is_met_by(self._at_best(limit.metric, limit.is_floor))
        return is_possible

    def _could_beat_the_edges(
        self, metric: ThresholdMetric, higher_is_better: bool, constraints: Sequence[Constraint]
    ) -> Mask:
        values = metric(self._edges)
        index = best_index(values, all_hold(constraints, self._edges), higher_is_better)
        if index is None:
            return self._could_meet(constraints)
        sign = 1 if higher_is_better else -1
        tie = TIE * abs(values[index])
        lead = sign * (self._at_best(metric, higher_is_better) - values[index])
        # Among equals the highest threshold wins, so a tie is enough from the best edge upwards.
        is_promising = np.where(np.arange(len(lead)) >= index, lead >= -tie, lead > tie)
        return np.asarray(is_promising & self._could_meet(constraints))

    def _at_best(self, metric: ThresholdMetric, higher_is_better: bool) -> Floats:
        """Give each bin's best corner. One that is undefined bounds nothing, unless all are."""
        sign = 1 if higher_is_better else -1
        merits = sign * np.array([metric(corner) for corner in self._corners], dtype=np.float64)
        is_undefined = np.isnan(merits)
        best = np.where(is_undefined, np.inf, merits).max(axis=0)
        return np.asarray(sign * np.where(is_undefined.all(axis=0), np.nan, best))


def _least_and_most_spent(sweep: BinnedSweep, edges: Points) -> list[dict[str, Floats]]:
    """Bound each account inside each bin, where the gains could all come before the costs."""
    least, most = {}, {}
    for name, spent in edges.spent.items():
        side = sweep.positives if ACCOUNTS[name].is_of_positives else sweep.negatives
        cancelled = np.zeros(len(sweep.lows))
        cancelled[sweep.lows.searchsorted(side.scores)] = np.maximum(
            side.bins.charge_sizes[name] - np.abs(side.bins.charges[name]), 0
        )
        least[name] = np.minimum(spent[:-1], spent[1:]) - cancelled / 2
        most[name] = np.maximum(spent[:-1], spent[1:]) + cancelled / 2
    return [least, most] if edges.spent else [{}]


def _spans(sweep: BinnedSweep, is_open: Mask) -> tuple[list[Span], int]:
    """Cover the open bins with a few spans, leaving the largest gaps out. Count their rows too."""
    indices = np.flatnonzero(is_open)
    rows_before = np.append([0], np.cumsum(sweep.rows_by_bin))
    gaps = rows_before[indices[1:]] - rows_before[indices[:-1] + 1]
    breaks = np.sort(np.argsort(gaps)[1 - _MOST_SPANS :])
    breaks = breaks[gaps[breaks] > 0]
    firsts = indices[np.append([0], breaks + 1)]
    lasts = indices[np.append(breaks, [-1])]
    spans = zip(sweep.lows[firsts].tolist(), sweep.highs[lasts].tolist(), strict=True)
    return list(spans), int(np.sum(rows_before[lasts + 1] - rows_before[firsts]))
