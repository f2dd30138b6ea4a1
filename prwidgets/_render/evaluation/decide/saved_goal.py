"""The goal's form in a saved page, where player/saved/goal.js searches the stops."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from ...._decisions.goals import Goal
from ...._decisions.rules import Control
from ...._models.evaluation import Evaluation
from ...panel import Columns, Panel, Slots
from ...positions import Positions
from ...role import Role
from ..ledger import metric_entry
from .form import FLOORS, GoalForm


class SavedSearch(NamedTuple):
    """What a saved page searches for, and the decision that was saved."""

    kind: Literal["threshold", "band", "members"]
    evaluations: Sequence[Evaluation]
    controls: Sequence[Control]
    # The metrics that an answer gives.
    reported: Sequence[str]
    # The facts about the decision, by their titles in a record.
    facts: Mapping[str, str]
    # For members, what each is called.
    names: Sequence[str] = ()


class SavedGoalPanel(Panel[Any]):
    """One card has the page's own answer. The other has the saved guarantee, if there is one."""

    template = "goal"
    styles = ("form", "goal")
    has_independent_controls = True

    def __init__(self, form: GoalForm, search: SavedSearch) -> None:
        self.form, self.search = form, search

    def controls(self, state: Any) -> list[Control]:
        return list(self.search.controls)

    def context(self, state: Any) -> dict[str, Any]:
        scopes = {"": f"in each {state.noun}"} if self.search.kind == "members" else {}
        return {"aims": self.form.aims, "limits": self.form.limits, "scopes": scopes}

    def slots_by_position(self, state: Any, positions: Positions) -> Columns:
        return {} if positions.moving is None else {"position": positions.texts(positions.moving)}

    def role(self, model: Any, state: Any) -> Role:
        form, search = self.form, self.search
        names = [*form.aims, *filter(None, form.limits), *search.reported, "total_cost"]
        data = {
            "kind": search.kind,
            "noun": form.noun,
            "metrics": {name: metric_entry(name) for name in names},
            "limits": form.limits,
            "floors": list(FLOORS),
            "reported": search.reported,
            "names": search.names,
            "lacksCosts": form.lacks_costs,
        }
        return Role("goal", data, search.evaluations)

    def kernel_slots(self, state: Any) -> Slots:
        slots = self.form.fields | {"scope": ""}
        if state.reason is not None:
            slots |= self._fields_of(state.reason.goal)
        for index in range(2):
            slots[f"bound{index}_display"] = "inline-block" if slots[f"limit{index}"] else "none"
        plain = {"title": "Best of this file's stops", "numbers": "Turn scripts on to search them."}
        for card, texts in (("plain", plain), ("guaranteed", self._guarantee())):
            blank = {"headline": "", "remark": "", "display": "none", "button": "Apply"}
            slots |= {f"{card}_{slot}": text for slot, text in (blank | texts).items()}
        return slots

    def _fields_of(self, goal: Goal) -> Slots:
        """Start the form at the saved goal, if it has the fields for that."""
        limits = goal.constraints
        fits = [
            limit.metric.name in self.form.limits
            and limit.is_floor == (limit.metric.name in FLOORS)
            for limit in limits
        ]
        if goal.metric.name not in self.form.aims or len(limits) > 2 or not all(fits):
            return {}
        fields = {"aim": goal.metric.name, "limit0": "", "limit1": ""}
        for index, limit in enumerate(limits):
            fields[f"limit{index}"] = limit.metric.name
            fields[f"bound{index}"] = repr(limit.bound).removesuffix(".0")
        return fields

    def _guarantee(self) -> Slots:
        facts, title = self.search.facts, "The guarantee that was saved"
        if not facts.get("Conditions"):
            why = "A guarantee is worked out from the rows, so this file cannot make one."
            return {"title": title, "headline": "None", "numbers": why}
        return {
            "title": title,
            "headline": facts["Rule"],
            "numbers": facts["Guarantee"],
            "remark": f"{facts['Conditions']} It does not follow this form.",
            "display": "flex",
        }
