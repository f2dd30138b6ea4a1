"""Why a rule is as it is, for the record."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from .._core.costs import Costs
from .._stats.measurement import Measurement
from .goals import Goal


class Group(NamedTuple):
    """Which group of a larger evaluation some rows are."""

    name: str
    # The fingerprint of the split, which tells apart groups of one name from two splits.
    split: str

    def within(self, outer: "Group | None") -> "Group":
        if outer is None:
            return self
        return Group(f"{outer.name}, {self.name}", f"{outer.split} {self.split}")


class Joint(NamedTuple):
    """A search that chose the thresholds of several members at once."""

    members: int
    # "micro" if the pooled metric was made best, and None if each member's own was.
    average: str | None


@dataclass(frozen=True)
class Reason:
    """The goal that led to a threshold, and the rows and settings that the search used."""

    goal: Goal
    prevalence: float | None
    costs: Costs | None
    # None if the search used all the rows.
    group: Group | None
    # If the rule was taken from a Decision: what its file holds. The search was then that one's.
    taken_from: dict[str, Any] | None = None
    joint: Joint | None = None

    @classmethod
    def of(cls, goal: Goal, searched: Measurement, group: Group | None) -> "Reason":
        uses_costs = any(metric.needs == "costs" for metric in goal.metrics)
        return cls(goal, searched.prevalence, searched.costs if uses_costs else None, group)

    def to_stored(self) -> dict[str, Any]:
        goal = self.goal
        return {
            "goal": (goal.name, goal.at_least, goal.at_most, goal.confidence_level),
            "prevalence": self.prevalence,
            "costs": self.costs and asdict(self.costs),
            "group": self.group and tuple(self.group),
            "taken_from": self.taken_from,
            "joint": self.joint and tuple(self.joint),
        }

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Reason":
        return cls(
            goal=Goal.read(*stored["goal"]),
            prevalence=stored["prevalence"],
            costs=stored["costs"] and Costs(**stored["costs"]),
            group=stored["group"] and Group(*stored["group"]),
            taken_from=stored.get("taken_from"),
            joint=Joint(*stored["joint"]) if stored.get("joint") else None,
        )
