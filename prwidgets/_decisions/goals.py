"""What a threshold is chosen for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .._core.constraints import Constraint
from .._core.messages import one_of
from .._core.metrics.definitions import ThresholdMetric
from .._core.metrics.own import StoredMetric
from .._core.metrics.table import find_aim, find_threshold_metric
from .._inputs.arguments import read_number, read_share


@dataclass(frozen=True)
class Goal:
    """A metric to make best, constraints, and how sure to be that they hold on new data."""

    name: str
    # The name tells the metric, and a user's own is a different object once it has been stored.
    metric: ThresholdMetric = field(compare=False)
    constraints: tuple[Constraint, ...]
    confidence_level: float | None

    @classmethod
    def read(cls, metric: str, at_least: Any, at_most: Any, confidence_level: object) -> "Goal":
        constraints = _read_bounds("at_least", at_least) + _read_bounds("at_most", at_most)
        if confidence_level is not None:
            confidence_level = read_share("confidence_level", confidence_level, example=0.95)
        return cls(metric, find_aim(metric), constraints, confidence_level)

    @classmethod
    def from_stored(
        cls,
        metric: str,
        at_least: Mapping[str, float],
        at_most: Mapping[str, float],
        confidence_level: float | None,
        own_metrics: Mapping[str, Mapping[str, bool]] | None = None,
    ) -> "Goal":
        own: dict[str, str] = {
            name: StoredMetric.described(name, **each) for name, each in (own_metrics or {}).items()
        }
        floors, ceilings = (
            {own.get(name, name): float(bound) for name, bound in bounds.items()}
            for bounds in (at_least, at_most)
        )
        return cls.read(own.get(metric, metric), floors, ceilings, confidence_level)

    def to_stored(self) -> tuple[Any, ...]:
        """Give the arguments of `from_stored`. A user's own function is never stored."""
        floors, ceilings = (
            {str(name): bound for name, bound in bounds.items()}
            for bounds in (self.at_least, self.at_most)
        )
        own = {
            str(metric.name): {
                "higher_is_better": metric.higher_is_better,
                "is_total": metric.is_total,
            }
            for metric in self.metrics
            if metric.is_own
        }
        return str(self.name), floors, ceilings, self.confidence_level, own

    @property
    def metrics(self) -> list[ThresholdMetric]:
        return [self.metric, *(constraint.metric for constraint in self.constraints)]

    @property
    def at_least(self) -> dict[str, float]:
        return {limit.name: limit.bound for limit in self.constraints if limit.is_floor}

    @property
    def at_most(self) -> dict[str, float]:
        return {limit.name: limit.bound for limit in self.constraints if not limit.is_floor}

    @property
    def promises(self) -> list[Constraint]:
        return [limit for limit in self.constraints if limit.is_promise]

    def as_python(self, *more_arguments: str) -> str:
        """Write the call that has this goal."""
        arguments = [f'"{self.name}"']
        if self.at_least:
            arguments.append(f"at_least={_as_dict_literal(self.at_least)}")
        if self.at_most:
            arguments.append(f"at_most={_as_dict_literal(self.at_most)}")
        if self.confidence_level is not None:
            arguments.append(f"confidence_level={self.confidence_level!r}")
        return f"decide({', '.join([*arguments, *more_arguments])})"


@dataclass(frozen=True)
class Scope:
    """How a goal applies to several labels, groups or classes."""

    # "micro" if the metric is that of the pooled counts, and None if each has its own.
    average: str | None = None
    # Whether they all take one threshold. The limits are then on the pooled counts too.
    is_shared: bool = False
    # Whether one that cannot meet the goal is switched off, and so does not stop the others.
    switches_off: bool = False

    @classmethod
    def read(cls, average: object, shared_threshold: object, unreachable: object) -> "Scope":
        if str(average) == "macro":
            raise ValueError(
                "One threshold for all is chosen for the pooled counts, and not for a macro "
                "average. Leave average out."
                if shared_threshold
                else "A macro average is best when each label, group or class is at its own best "
                "threshold, which is what decide finds by default. Leave average out."
            )
        pooling = one_of("average", average, (None, "micro"))
        is_shared = one_of("shared_threshold", shared_threshold, (True, False))
        switches_off = one_of("unreachable", unreachable, ("raise", "switch_off")) == "switch_off"
        if is_shared and switches_off:
            raise ValueError(
                "With shared_threshold=True the limits are on the pooled counts, so no member "
                "falls short by itself, and none can be switched off. Leave unreachable out. To "
                "leave some classes or labels out, make the evaluation with labels=."
            )
        return cls("micro" if is_shared else pooling, is_shared, switches_off)

    def as_python(self) -> list[str]:
        """Write the arguments that ask for this."""
        if self.is_shared:
            return ["shared_threshold=True"]
        arguments = [f'average="{self.average}"'] if self.average else []
        return [*arguments, 'unreachable="switch_off"'] if self.switches_off else arguments


def _as_dict_literal(bounds: Mapping[str, float]) -> str:
    items = [f'"{name}": {repr(bound).removesuffix(".0")}' for name, bound in bounds.items()]
    return "{" + ", ".join(items) + "}"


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
