"""Why a rule is in force."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple, TypeAlias

from .._core.costs import Costs, is_array_of_costs, named_costs
from .._core.files import numbers_to_json
from .._core.messages import isolated, plural_of
from .._core.notes import notes_from_stored, notes_to_stored
from .._data.two_classes import TwoClassData
from .._stats.measurement import Measurement
from .goals import Goal

# Each cost as a number or a column's name. One that came as an array is None, as no row is kept.
CostNotes: TypeAlias = Mapping[str, float | str | None]


class Group(NamedTuple):
    """Which group of a larger evaluation some rows are."""

    name: str
    # The fingerprint of the split, which tells apart groups of one name from two splits.
    split: str

    def within(self, outer: "Group | None") -> "Group":
        if outer is None:
            return self
        return Group(f"{outer.name}, {self.name}", f"{outer.split} {self.split}")


@dataclass(frozen=True, kw_only=True)
class Reason:
    """The goal that led to a rule, and the rows and settings that the search used.

    The same record serves a model, a decision's file and the page. A model knows more about its own
    search than a file can hold, and `recorded_on` leaves that out.
    """

    goal: Goal
    prevalence: float | None
    costs: CostNotes | None
    # "micro" if the metric was pooled over several members, and None if each had its own best.
    average: str | None = None
    # What a member is called, such as "class", if the search gave them all one threshold.
    shared_by: str | None = None

    # These two are put into words when the reason is recorded, beside the counts of some rows.
    # The first names the rows that were searched, if they are not those that were counted.
    chosen_on: str | None = None
    # The second says when the guarantee holds, if the goal has one.
    conditions: str | None = None

    # The rest stays with the model. The group is None if the search used all the rows.
    group: Group | None = None
    # The costs themselves, with any arrays.
    priced_with: Costs | None = None
    # How many members' thresholds the search chose at once, if it was of several.
    members: int | None = None
    # What tells that search apart from others with the same goal.
    search_id: str | None = None
    # Whether that search left this member's threshold alone, for lack of rows to go by.
    is_kept: bool = False
    # Whether it switched this member off, because the member could not meet the goal.
    is_switched_off: bool = False
    # The search's caveats.
    notes: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, goal: Goal, searched: Measurement, group: Group | None, notes: Sequence[str] = ()
    ) -> "Reason":
        uses_costs = any(metric.needs == "costs" for metric in goal.metrics)
        costs = searched.costs if uses_costs else None
        return cls(
            goal=goal,
            prevalence=searched.prevalence,
            costs=None if costs is None else cost_notes(costs),
            group=group,
            priced_with=costs,
            notes=tuple(notes),
        )

    @property
    def applies_to_each_member(self) -> bool:
        """Whether any of the goal is for each member. Limits are, even beside a pooled metric."""
        return not self.shared_by and (bool(self.goal.constraints) or not self.average)

    def is_answer_to(self, goal: Goal, searched: Measurement, group: Group | None) -> bool:
        """Whether a search for a goal, on these rows as they are now set, would record this."""
        now = Reason.of(goal, searched, group)
        return (
            self.goal.as_python() == goal.as_python()
            and self.prevalence == now.prevalence
            and self.priced_with == now.priced_with
            and self.group == now.group
        )

    def recorded_on(self, data: TwoClassData, group: Group | None) -> "Reason":
        """Give the reason as a decision holds it, beside the counts of these rows."""
        if self.shared_by:
            chosen_on = f"all the {plural_of(self.shared_by)} together"
        elif self.group == group:
            chosen_on = None
        elif self.group is None:
            chosen_on = "all the groups together"
        else:
            chosen_on = f"the group {isolated(self.group.name)}"
        return Reason(
            goal=self.goal,
            prevalence=self.prevalence,
            costs=self.costs,
            average=self.average,
            shared_by=self.shared_by,
            chosen_on=chosen_on,
            conditions=None if self.goal.confidence_level is None else guarantee_conditions(data),
        )

    def to_json(self) -> dict[str, Any]:
        """Give the entries "goal" and "guarantee" of a decision's file."""
        name, at_least, at_most, level, own_metrics = self.goal.to_stored()
        goal = {
            "metric": name,
            "at_least": numbers_to_json(at_least),
            "at_most": numbers_to_json(at_most),
            "prevalence": self.prevalence,
            "costs": None if self.costs is None else dict(self.costs),
            "chosen_on": self.chosen_on,
        }
        if self.average:
            goal["average"] = self.average
        if self.shared_by:
            goal["shared_by"] = self.shared_by
        if own_metrics:
            goal["own_metrics"] = own_metrics
        if level is None:
            return {"goal": goal, "guarantee": None}
        guarantee = {"confidence_level": level, "conditions": self.conditions}
        return {"goal": goal, "guarantee": guarantee}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Reason":
        goal = stored["goal"]
        guarantee = stored["guarantee"] or {}
        bounds = goal["at_least"], goal["at_most"]
        level = guarantee.get("confidence_level")
        return cls(
            goal=Goal.from_stored(goal["metric"], *bounds, level, goal.get("own_metrics")),
            prevalence=goal["prevalence"],
            costs=deepcopy(goal["costs"]),
            average=goal.get("average"),
            shared_by=goal.get("shared_by"),
            chosen_on=goal["chosen_on"],
            conditions=guarantee.get("conditions"),
        )

    def to_stored(self) -> dict[str, Any]:
        """Give what a model's pickle holds of its own search."""
        return {
            "goal": self.goal.to_stored(),
            "prevalence": self.prevalence,
            "costs": self.priced_with and asdict(self.priced_with),
            "group": self.group and tuple(self.group),
            "joint": self.members and (self.members, self.average),
            "search": (self.search_id, self.is_kept),
            "shared_by": self.shared_by,
            "is_switched_off": self.is_switched_off,
            "notes": notes_to_stored(self.notes),
        }

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Reason":
        costs = None if stored["costs"] is None else Costs(**stored["costs"])
        members, average = stored.get("joint") or (None, None)
        search_id, is_kept = stored.get("search", (None, False))
        return cls(
            goal=Goal.from_stored(*stored["goal"]),
            prevalence=stored["prevalence"],
            costs=None if costs is None else cost_notes(costs),
            average=average,
            group=stored["group"] and Group(*stored["group"]),
            priced_with=costs,
            members=members,
            search_id=search_id,
            is_kept=is_kept,
            shared_by=stored.get("shared_by"),
            is_switched_off=stored.get("is_switched_off", False),
            notes=notes_from_stored(stored.get("notes", ())),
        )


def cost_notes(costs: Costs) -> CostNotes:
    named = named_costs(costs)
    return {name: None if is_array_of_costs(cost) else cost for name, cost in named.items()}


def guarantee_conditions(data: TwoClassData) -> str:
    if data.units is None:
        drawn = "the rows are independent (not several from one person or event)"
    elif data.units.kind == "cluster":
        drawn = f"the {data.cluster_noun}s are independent of each other"
    else:
        drawn = "the rows are independent and were drawn at random within each stratum"
    fitted = "the model was not fitted or tuned on these rows"
    if (folds := data.cross_validation) is not None:
        fitted = (
            "the model that is deployed is the same estimator, fitted on these rows, with settings "
            "that were not tuned on them"
        )
        if folds.repeats > 1:
            drawn += " (all the scores of one row lie in one cluster)"
    text = (
        f"The guarantee holds only if {drawn}, new data comes from the same source at the same "
        f"base rate, and {fitted}."
    )
    if data.unlabelled is not None:
        text += " It takes every row with no label to be a mistake."
    if data.scoreless is not None:
        text += " It takes every row with no score to be a mistake."
    return text
