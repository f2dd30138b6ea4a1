"""The search for the threshold that meets a goal best."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from .._core.binned import BinnedSweep
from .._core.counts import Floats, Mask
from .._core.metrics.definitions import ThresholdMetric
from .._core.metrics.table import find_threshold_metric
from .._core.notes import Note
from .._core.selection import UnreachableTarget
from .._stats.measurement import Measurement
from .best import best_point
from .candidates import Candidates, check_goal, require_rows_for_aim
from .goals import Goal
from .refinement import refine
from .rules import Threshold


class Found(NamedTuple):
    """What a search found, with its caveats. Python warns of those, and screens show them."""

    rule: Any
    notes: tuple[str, ...]
    # For one threshold: says which of any thresholds meet the goal's limits.
    allows: Callable[[Floats], Mask] | None = None
    # For several members: those whose thresholds were left alone, as there was nothing to go by.
    kept: Collection[Hashable] = ()
    # Those that are never flagged, because they cannot meet the goal and the user allowed that.
    switched_off: Collection[Hashable] = ()


class Search:
    """A goal, held against every distinct score and "flag nothing"."""

    def __init__(self, state: Measurement, goal: Goal) -> None:
        sweep = state.priced_sweep("Choosing a threshold")
        for metric in goal.metrics:
            state.check_available(metric)
        check_goal(goal, state)
        require_rows_for_aim(goal, state)
        self.notes: list[str] = []
        self._aim = goal.metric
        if stand_in := _stand_in_for_aim(goal, state):
            self._aim = stand_in
            self.notes.append(
                f"These rows are all of one class, so their {goal.metric.in_sentence} is not "
                "known. This is the threshold that would make it best within the limits."
            )
        self.goal = goal
        if not all(metric.is_monotonic for metric in goal.metrics):
            self._candidates = Candidates.of_every_score(state, "Choosing a threshold")
            self.notes += self._candidates.notes
        elif isinstance(sweep, BinnedSweep):
            self._candidates = Candidates(state, self._refined(sweep, state))
        else:
            self._candidates = Candidates(state, sweep)
        self.points = self._candidates.points

    def _refined(self, sweep: BinnedSweep, state: Measurement) -> BinnedSweep:
        # A guarantee is tested on the bins as they stand, so it has only the limits to settle.
        aim = self._aim if self.goal.confidence_level is None else None
        sweep, is_exact = refine(sweep, aim, self.goal.constraints, state.adjusted)
        if not is_exact:
            self.notes.append(
                Note(
                    "Millions of thresholds are about equally good for this goal, so the best "
                    "was chosen among narrow bins of them, and another may be slightly better."
                )
            )
        return sweep

    @cached_property
    def _allowed(self) -> Mask:
        return self._candidates.allowed(self.goal.constraints, self.goal.confidence_level)

    def allows(self, thresholds: Floats) -> Mask:
        """Say which thresholds meet the constraints, with the goal's confidence if it has one."""
        return self._allowed[self._candidates.indices_of(thresholds)]

    def best_score(self) -> float:
        return self._candidates.score(self._best_index())

    def best_rule(self) -> Threshold:
        """Give the shortest decimal that does as well as the best score."""
        if any(metric.uses_threshold for metric in self.goal.metrics):
            return Threshold(self.best_score())
        return Threshold(self._candidates.shortest(self._best_index()))

    def found(self) -> Found:
        return Found(self.best_rule(), tuple(self.notes), self.allows)

    def _best_index(self) -> int:
        goal, candidates = self.goal, self._candidates
        if not self._allowed.any():
            raise UnreachableTarget(
                candidates.why_none_is_allowed(goal.constraints, goal.confidence_level)
            )
        return best_point(self._aim, candidates.points, self._allowed)


def _stand_in_for_aim(goal: Goal, state: Measurement) -> ThresholdMetric | None:
    """Give the metric to aim at, if the goal's own is about a class that has no rows.

    Recall can only rise as more rows are flagged. So the best recall under a limit on false
    positives can be found from negatives alone, and likewise the other way round.
    """
    if not goal.constraints or not goal.metric.is_within_class:
        return None
    positives, negatives = state.data.class_totals
    is_of_positives = "tp" in goal.metric.denominator
    if positives if is_of_positives else negatives:
        return None
    if not state.data.has_true_negatives:
        return None
    return replace(find_threshold_metric("flagged"), higher_is_better=is_of_positives)
