"""The search for the threshold that meets a goal best."""

from functools import cached_property

import numpy as np

from .._core.binned import BinnedSweep
from .._core.constraints import all_hold
from .._core.counts import Floats, Mask, Points
from .._core.metrics.table import find_threshold_metric
from .._core.selection import UnreachableTarget
from .._inputs.notices import warn
from .._stats.measurement import Measurement
from .best import best_threshold, nearest_misses
from .goals import Goal
from .refinement import refine


class Search:
    """A goal, held against every distinct score and "flag nothing"."""

    def __init__(self, state: Measurement, goal: Goal) -> None:
        sweep = state.data.require_sweep("best_threshold")
        for metric in goal.metrics:
            state.check_available(metric)
        for limit in goal.constraints:
            if limit.metric.is_count and 0 < limit.bound < 1 and not sweep.is_weighted:
                raise ValueError(
                    f"{limit.name} counts rows, so {limit.bound:g} is less than one. For a share "
                    "of the rows, set the limit on flag_rate."
                )
        if goal.confidence_level is not None:
            # Imported here and below, because SciPy is slow to load.
            from .._stats.guarantee.checks import check_promises, check_rows

            check_promises(goal.constraints, state.prevalence is not None)
            check_rows(state.data)
        self.goal, self._sweep, self._data = goal, sweep, state.data
        if isinstance(sweep, BinnedSweep):
            sweep = _exact_near_the_answer(sweep, goal, state)
        self._observed = sweep.all_points()
        self.points: Points = state.adjusted(self._observed)
        self._met = all_hold(goal.constraints, self.points)

    @cached_property
    def allowed(self) -> Mask:
        """Which of the points meet the constraints, with the goal's confidence if it has one."""
        if self.goal.confidence_level is None:
            return self._met
        from .._stats.guarantee.evidence import Evidence
        from .._stats.guarantee.runs import guaranteed

        promises = [limit for limit in self.goal.constraints if limit.is_promise]
        evidence = Evidence(self._data, self._observed)
        return self._met & guaranteed(promises, evidence, self.goal.confidence_level)

    def allows(self, thresholds: Floats) -> Mask:
        """Say the same of any thresholds. Each flags the same rows as the next point up."""
        cuts = self._sweep.in_score_type(thresholds).astype(np.float64)
        return self.allowed[self.points.threshold.searchsorted(cuts)]

    def best(self) -> float:
        goal = self.goal
        if self.allowed.any():
            threshold = best_threshold(goal.metric, self.points, self.allowed)
            if isinstance(self._sweep, BinnedSweep):
                index = int(self._observed.threshold.searchsorted(threshold))
                self._sweep.remember(threshold, self._observed.counts(index))
            return threshold
        raise UnreachableTarget(self._why_unreachable())

    def _why_unreachable(self) -> str:
        constraints, level = self.goal.constraints, self.goal.confidence_level
        if level is None:
            return nearest_misses(constraints, self.points)
        from .._stats.guarantee.advice import outlook, shortfall

        if self._met.any():
            return shortfall(constraints, self._data, self._observed, level)
        advice = outlook(constraints, self._data, self._observed, level)
        return f"{nearest_misses(constraints, self.points)} {advice}"


def _exact_near_the_answer(sweep: BinnedSweep, goal: Goal, state: Measurement) -> BinnedSweep:
    # A guarantee is tested on the bins as they stand, so it has only the constraints to settle.
    aim = goal.metric if goal.confidence_level is None else None
    refined, is_exact = refine(sweep, aim, goal.constraints, state.adjusted)
    if not is_exact:
        warn(
            "Millions of thresholds are about equally good for this goal, so the best was chosen "
            "among narrow bins of them, and another may be slightly better."
        )
    return refined


def price_of_guarantee(
    state: Measurement, plain: float, guaranteed: float
) -> tuple[str, float] | None:
    """Name what a guaranteed threshold gives up, and how much: recall, or else precision."""
    points = state.points(np.array([plain, guaranteed]))
    for name in ("recall", "precision"):
        before, after = find_threshold_metric(name)(points).tolist()
        if after < before:
            return name, before - after
    return None
