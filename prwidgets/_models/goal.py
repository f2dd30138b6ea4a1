"""What a threshold should achieve, and which thresholds do."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from .._core import selection
from .._core.binned import BinnedSweep
from .._core.costs import Costs
from .._core.counts import Mask, Points
from .._core.metrics import ThresholdMetric, find_threshold_metric
from .._core.refinement import refine
from .._core.selection import Constraint, UnreachableTarget
from .._inputs.arguments import read_number, read_share
from .._inputs.notices import warn
from .snapshot import Snapshot


@dataclass(frozen=True)
class Goal:
    """A metric to make best, constraints, and how sure to be that they hold on new data."""

    name: str
    metric: ThresholdMetric
    constraints: tuple[Constraint, ...]
    confidence_level: float | None

    @classmethod
    def read(cls, metric: str, at_least: Any, at_most: Any, confidence_level: object) -> "Goal":
        constraints = _read_bounds("at_least", at_least) + _read_bounds("at_most", at_most)
        if confidence_level is not None:
            confidence_level = read_share("confidence_level", confidence_level, example=0.95)
        return cls(metric, find_threshold_metric(metric), constraints, confidence_level)

    def as_python(self) -> str:
        """Write the call that has this goal."""
        arguments = [f'"{self.name}"']
        for keyword, is_floor in (("at_least", True), ("at_most", False)):
            bounds = [
                f'"{constraint.name}": {repr(constraint.bound).removesuffix(".0")}'
                for constraint in self.constraints
                if constraint.is_floor == is_floor
            ]
            if bounds:
                arguments.append(f"{keyword}={{{', '.join(bounds)}}}")
        if self.confidence_level is not None:
            arguments.append(f"confidence_level={self.confidence_level!r}")
        return f"best_threshold({', '.join(arguments)})"


@dataclass(frozen=True)
class Reason:
    """The goal that led to a threshold, and the settings that it depended on."""

    goal: Goal
    prevalence: float | None
    costs: Costs | None

    @classmethod
    def of(cls, goal: Goal, state: Snapshot) -> "Reason":
        metrics = (goal.metric, *(constraint.metric for constraint in goal.constraints))
        uses_costs = any(metric.needs == "costs" for metric in metrics)
        return cls(goal, state.prevalence, state.costs if uses_costs else None)

    def to_stored(self) -> dict[str, Any]:
        goal = self.goal
        floors, ceilings = (
            {c.name: c.bound for c in goal.constraints if c.is_floor == side}
            for side in (True, False)
        )
        return {
            "goal": (goal.name, floors, ceilings, goal.confidence_level),
            "prevalence": self.prevalence,
            "costs": self.costs and asdict(self.costs),
        }

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Reason":
        costs = stored["costs"] and Costs(**stored["costs"])
        return cls(Goal.read(*stored["goal"]), stored["prevalence"], costs)


class Search:
    """A goal, held against every distinct score and "flag nothing"."""

    def __init__(self, state: Snapshot, goal: Goal) -> None:
        sweep = state.sample.require_sweep("best_threshold")
        for metric in (goal.metric, *(constraint.metric for constraint in goal.constraints)):
            state.check_available(metric)
        for limit in goal.constraints:
            if limit.metric.name == "flagged" and 0 < limit.bound < 1 and not sweep.is_weighted:
                raise ValueError(
                    f"{limit.name} counts rows, so {limit.bound:g} is less than one. For a share "
                    "of the rows, set the limit on flag_rate."
                )
        if goal.confidence_level is not None:
            # Imported here and below, because SciPy is slow to load.
            from .._core.guarantee import check_guarantee

            check_guarantee(goal.constraints, sweep.is_weighted, state.prevalence is not None)
        self.goal, self._sweep = goal, sweep
        if isinstance(sweep, BinnedSweep):
            sweep = _exact_near_the_answer(sweep, goal, state)
        self._observed = sweep.all_points()
        self.points: Points = state.adjusted(self._observed)
        self._met = selection.all_hold(goal.constraints, self.points)

    @cached_property
    def allowed(self) -> Mask:
        if self.goal.confidence_level is None:
            return self._met
        from .._core.guarantee import guaranteed

        return self._met & guaranteed(
            self.goal.constraints, self._observed, self.goal.confidence_level
        )

    def best(self) -> float:
        goal = self.goal
        if self.allowed.any():
            threshold = selection.best_threshold(goal.metric, self.points, self.allowed)
            if isinstance(self._sweep, BinnedSweep):
                place = int(self._observed.threshold.searchsorted(threshold))
                self._sweep.remember(threshold, self._observed.counts(place))
            return threshold
        if self._met.any():
            from .._core.guarantee import shortfall

            assert goal.confidence_level is not None
            raise UnreachableTarget(
                shortfall(goal.constraints, self._observed, goal.confidence_level)
            )
        advice = "" if goal.confidence_level is None else " More rows like these will not help."
        raise UnreachableTarget(selection.nearest_misses(goal.constraints, self.points) + advice)


def _exact_near_the_answer(sweep: BinnedSweep, goal: Goal, state: Snapshot) -> BinnedSweep:
    # A guarantee is tested on the bins as they stand, so it has only the constraints to settle.
    aim = goal.metric if goal.confidence_level is None else None
    refined, is_exact = refine(sweep, aim, goal.constraints, state.adjusted)
    if not is_exact:
        warn(
            "Millions of thresholds are about equally good for this goal, so the best was chosen "
            "among narrow bins of them, and another may be slightly better."
        )
    return refined


def _read_bounds(argument: str, bounds: object) -> tuple[Constraint, ...]:
    if bounds is None:
        return ()
    if not isinstance(bounds, Mapping):
        example = "{'precision': 0.95}" if argument == "at_least" else "{'flagged': 200}"
        raise TypeError(f"{argument} is {bounds!r}. Name the metric, as in {argument}={example}.")
    constraints = []
    for name, given in bounds.items():
        metric = find_threshold_metric(name)
        bound = read_number(f"{argument}[{name!r}]", given, example=0.95)
        if metric.bounds and not metric.bounds[0] <= bound <= metric.bounds[1]:
            raise ValueError(
                f"{argument}[{name!r}] is {given!r}, but {name} runs from {metric.bounds[0]:g} to "
                f"{metric.bounds[1]:g}. Write 95% as 0.95."
            )
        constraints.append(Constraint(name, metric, bound, argument == "at_least"))
    return tuple(constraints)
