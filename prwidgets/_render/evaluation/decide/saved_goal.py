"""The goal's form in a saved page, where player/saved/goal.js searches the stops."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from ...._decisions.goals import Goal
from ...._decisions.rules import Control
from ...._models.evaluation import Evaluation
from ...panel import Columns, Panel, Role, Saved, Slots
from ...positions import Positions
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
    remark: str = ""


class SavedGoalPanel(Panel[Any]):
    """One card has the page's own answer. The other has the saved guarantee, if there is one."""

    template = "goal"
    styles = ("form", "goal")
    has_independent_controls = True

    def __init__(self, form: GoalForm, search: SavedSearch, saved: Goal | None) -> None:
        self.form, self.search = form, search
        self.aims, self.limits = dict(form.aims), dict(form.limits)
        self.floors = list(FLOORS)
        self.fields = form.fields | {"scope": ""}
        if saved is not None and _can_be_searched(saved):
            self._start_at(saved)

    def _start_at(self, goal: Goal) -> None:
        """Fill the form in, and add to its menus whatever they lack."""
        aim = goal.metric
        best = "highest" if aim.higher_is_better else "lowest"
        self.aims.setdefault(aim.name, f"{best} {aim.in_sentence}")
        self.fields |= {"aim": aim.name, "limit0": "", "limit1": ""}
        for index, limit in enumerate(goal.constraints):
            name = limit.metric.name
            end = "least" if limit.is_floor else "most"
            self.limits[name] = f"{limit.metric.in_sentence} at {end}"
            self.floors = [each for each in self.floors if each != name]
            if limit.is_floor:
                self.floors.append(name)
            self.fields[f"limit{index}"] = name
            self.fields[f"bound{index}"] = repr(limit.bound).removesuffix(".0")

    def controls(self, state: Any) -> list[Control]:
        return list(self.search.controls)

    def context(self, state: Any) -> dict[str, Any]:
        scopes = {"": f"in each {state.noun}"} if self.search.kind == "members" else {}
        return {"aims": self.aims, "limits": self.limits, "scopes": scopes}

    def slots_by_position(self, state: Any, positions: Positions) -> Columns:
        return {} if positions.moving is None else {"position": positions.texts(positions.moving)}

    def saved(self, model: Any, state: Any, *, with_rows: bool) -> Saved:
        form, search = self.form, self.search
        names = [*self.aims, *filter(None, self.limits), *search.reported, "total_cost"]
        data = {
            "kind": search.kind,
            "noun": form.noun,
            "metrics": {name: metric_entry(name) for name in names},
            "limits": self.limits,
            "floors": self.floors,
            "remark": search.remark,
            "reported": search.reported,
            "names": search.names,
            "lacksCosts": form.lacks_costs,
        }
        return Saved(self, role=Role("goal", data, search.evaluations))

    def kernel_slots(self, state: Any) -> Slots:
        slots = dict(self.fields)
        for index in range(2):
            slots[f"bound{index}_display"] = "inline-block" if slots[f"limit{index}"] else "none"
        plain = {"title": "Best of the slider's steps", "numbers": "Turn scripts on to search."}
        for card, texts in (("plain", plain), ("guaranteed", self._guarantee())):
            blank = {"headline": "", "remark": "", "display": "none", "button": "Apply"}
            slots |= {f"{card}_{slot}": text for slot, text in (blank | texts).items()}
        return slots

    def _guarantee(self) -> Slots:
        facts = self.search.facts
        title = "The guarantee that was saved"
        if not facts.get("Conditions"):
            why = "A guarantee is worked out from the rows, so this page cannot make one."
            return {"title": title, "headline": "There is none", "numbers": why}
        return {
            "title": title,
            "headline": facts["Rule"],
            "numbers": facts["Guarantee"],
            "remark": f"{facts['Conditions']} It does not follow this form.",
            "display": "flex",
        }


def _can_be_searched(goal: Goal) -> bool:
    """Say whether a goal fits the form's two limits, and is of metrics that the page has."""
    limited = [limit.metric for limit in goal.constraints]
    return (
        len({metric.name for metric in limited}) == len(limited) <= 2
        and all(metric.is_count or metric.bounds == (0, 1) for metric in limited)
        and not goal.metric.uses_threshold
        and goal.metric.is_infinite is None
    )
