"""Why a rule is as it is, for the record."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from .._core.costs import Costs
from .._core.notes import notes_from_stored, notes_to_stored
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
    # The search's caveats.
    notes: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, goal: Goal, searched: Measurement, group: Group | None, notes: Sequence[str] = ()
    ) -> "Reason":
        uses_costs = any(metric.needs == "costs" for metric in goal.metrics)
        costs = searched.costs if uses_costs else None
        return cls(goal, searched.prevalence, costs, group, notes=tuple(notes))

    def is_answer_to(self, goal: Goal, searched: Measurement, group: Group | None) -> bool:
        """Whether a search for a goal, on these rows as they are now set, would record this."""
        now = Reason.of(goal, searched, group)
        return (
            self.taken_from is None
            and self.goal.as_python() == goal.as_python()
            and (self.prevalence, self.costs, self.group) == (now.prevalence, now.costs, now.group)
        )

    def to_stored(self) -> dict[str, Any]:
        goal = self.goal
        return {
            "goal": (goal.name, goal.at_least, goal.at_most, goal.confidence_level),
            "prevalence": self.prevalence,
            "costs": self.costs and asdict(self.costs),
            "group": self.group and tuple(self.group),
            "taken_from": self.taken_from,
            "joint": self.joint and tuple(self.joint),
            "notes": notes_to_stored(self.notes),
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
            notes=notes_from_stored(stored.get("notes", ())),
        )
