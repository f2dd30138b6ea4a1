"""The search for the threshold that meets a goal best."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

from .._core.binned import BinnedSweep
from .._core.counts import Floats, Mask
from .._core.notes import Note
from .._core.selection import UnreachableTarget
from .._stats.measurement import Measurement
from .best import best_point
from .candidates import Candidates, check_goal, notes_on_goal
from .goals import Goal
from .refinement import refine
from .rules import Threshold


class Found(NamedTuple):
    """What a search found, with its caveats. Python warns of those, and screens show them."""

    rule: Any
    notes: tuple[str, ...]
    # For one threshold: says which of any thresholds meet the goal's limits.
    allows: Callable[[Floats], Mask] | None = None


class Search:
    """A goal, held against every distinct score and "flag nothing"."""

    def __init__(self, state: Measurement, goal: Goal) -> None:
        sweep = state.priced_sweep("Choosing a threshold")
        for metric in goal.metrics:
            state.check_available(metric)
        check_goal(goal, state)
        self.notes = notes_on_goal(goal, state)
        if isinstance(sweep, BinnedSweep):
            # A guarantee is tested on the bins as they stand, so it has only the limits to settle.
            aim = goal.metric if goal.confidence_level is None else None
            sweep, is_exact = refine(sweep, aim, goal.constraints, state.adjusted)
            if not is_exact:
                self.notes.append(
                    Note(
                        "Millions of thresholds are about equally good for this goal, so the best "
                        "was chosen among narrow bins of them, and another may be slightly better."
                    )
                )
        self.goal = goal
        self._candidates = Candidates(state, sweep)
        self.points = self._candidates.points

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
        return best_point(goal.metric, candidates.points, self._allowed)
