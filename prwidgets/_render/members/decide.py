"""The Decide tab of members that each have a threshold."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..._core.constraints import describe
from ..._core.messages import counted, member_name, plural_of
from ..._core.metrics.table import DEFAULT_NAMES
from ..._core.notes import on_screen
from ..._decisions.goals import Goal, Scope
from ..._decisions.reasons import Reason, guarantee_conditions
from ..._decisions.rules import Threshold, ThresholdByKey
from ..._models.evaluation.state import EvaluationState
from ..._models.members.averages import averaged
from ..._models.members.model import Members
from ..._models.members.state import MembersState
from ..evaluation.decide.form import GoalForm
from ..evaluation.decide.goal import GoalPanel
from ..evaluation.decide.naming import name_of
from ..evaluation.decide.saved_goal import SavedSearch
from ..panel import Saved, Slots
from ..text.numerals import value_text
from .listing import IN_A_FILE
from .record import goal_facts, switched_off_text

# What each entry of the form's second menu means. A member's noun goes in the braces.
_SCOPE_NOTES = {
    "shared": "Every {0} gets the same threshold. The metric and the limits are those of the "
    "pooled counts.",
    "": "Each {0} gets its own threshold, and must meet the limits by itself.",
    "micro": "Each {0} gets its own threshold, so that the pooled metric is best. Each must meet "
    "the limits by itself.",
}


class MembersGoalForm(GoalForm):
    """It is handed the first member's state, but searches them all."""

    noun = "thresholds"
    lacks_costs = "Set the costs in Python first."

    def __init__(self, model: Members[Any]) -> None:
        super().__init__(model)
        self.fields |= {"aim": "f1", "scope": "", "limit0": "", "unreachable": "raise"}

    @property
    def scope(self) -> Scope:
        is_shared = self.fields["scope"] == "shared"
        average = "micro" if self.fields["scope"] else None
        return Scope(average, is_shared, self.fields["unreachable"] == "switch_off")

    def fill_in(self, fields: Mapping[str, str]) -> None:
        # Leave to switch members off is given for one goal, and not for whichever comes next.
        super().fill_in({"unreachable": "raise", **fields})

    def start_at(self, reason: Reason) -> None:
        super().start_at(reason)
        if self.model._state.decided().switched_off:
            self.fields["unreachable"] = "switch_off"

    def inputs(self, state: EvaluationState) -> object:
        members = self.model._state.members_before_a_search().values()
        # A member that gives the search nothing to go by may keep a threshold set by hand.
        kept = [each.threshold for each in members if not each.data.has_scored_positives]
        return self.model._state.settings, tuple(self.fields.values()), kept

    def best_shared_threshold(self) -> tuple[float, str] | None:
        """Give the one threshold that meets the form's goal best, with that goal in words."""
        state = self.model._state
        try:
            goal = self._goal(next(iter(state.members.values())), is_guaranteed=False)
            found = self.model._search(goal, Scope("micro", is_shared=True))
        except ValueError:
            # The Decide tab says why there is none.
            return None
        words = self.aims[self.fields["aim"]]
        if goal.constraints:
            words += f" with {on_screen(describe(goal.constraints))}"
        return next(iter(found.rule.thresholds.values())), words

    @property
    def options(self) -> dict[str, Any]:
        return {"scope": self.scope}


def goal_form(model: Members[Any]) -> MembersGoalForm:
    return MembersGoalForm.suiting(model, next(iter(model._state.members.values())))


class MembersGoalPanel(GoalPanel):
    """Its cards give the pooled numbers."""

    form: MembersGoalForm
    # Listening to thousands of controls would cost more than it shows.
    waits_for_moves = False

    def __init__(self, model: Members[Any], form: MembersGoalForm) -> None:
        super().__init__(model, form, lambda: (name_of(model), []))

    def saved(self, model: Any, state: MembersState, *, with_rows: bool) -> Saved:
        if len(self.model) > IN_A_FILE:
            # The search would move thresholds that the file does not list.
            omission = f"A file cannot search more than {IN_A_FILE} {plural_of(state.noun)}."
            return Saved(self, omission=omission)
        return super().saved(model, state, with_rows=with_rows)

    def saved_search(self) -> SavedSearch:
        state, facts = self.model._state, {}
        if (reason := state.decided().reason) is not None:
            facts = {"Rule": self.headline(state.rule, self.evaluation(state))}
            facts |= goal_facts(reason, state)
        controls = map(state.control_of, self.model)
        names = map(member_name, self.model)
        members = list(self.model.values())
        remark = ""
        if reason is not None and reason.average:
            remark = (
                "The saved rule was chosen for the pooled metric, which only Python can search "
                f"for. These thresholds are the best for each {state.noun} by itself."
            )
        return SavedSearch(
            "members", members, list(controls), DEFAULT_NAMES, facts, list(names), remark
        )

    def evaluation(self, state: MembersState) -> EvaluationState:
        return next(iter(state.members.values()))

    def context(self, state: Any) -> dict[str, Any]:
        scopes = {"": f"in each {state.noun}", "micro": "pooled over all"}
        if state.can_share_threshold:
            scopes = {"shared": "at one threshold for all", **scopes}
        return super().context(state) | {"scopes": scopes}

    def kernel_slots(self, state: Any) -> Slots:
        slots = super().kernel_slots(state)
        answers = self.form.answers(self.evaluation(state))
        for card, answer in answers._asdict().items():
            count = counted(answer.to_switch_off, state.noun)
            slots[f"{card}_switch"] = f"Switch off {count}, and apply to the rest"
            slots[f"{card}_switch_display"] = "block" if answer.to_switch_off else "none"
            if answer.found and answer.found.switched_off:
                off = switched_off_text(answer.found.switched_off)
                slots[f"{card}_notes"] = f"{off} {slots[f'{card}_notes']}".strip()
        slots["scope_note"] = _SCOPE_NOTES[self.form.fields["scope"]].format(state.noun)
        return slots

    def act(self, model: Any, state: Any, action: str, value: Any) -> dict[str, Any] | None:
        if action == "switch_off":
            self.form.fill_in({"unreachable": "switch_off"})
            action = "apply"
        return super().act(model, state, action, value)

    def is_applied(self, goal: Goal, rule: ThresholdByKey, state: MembersState) -> bool:
        return (
            state.own_reason is not None
            and state.own_reason.average == self.form.scope.average
            and bool(state.own_reason.shared_by) == self.form.scope.is_shared
            and rule.positions.items() <= state.rule.positions.items()
            and all(
                member.own_reason is not None
                and member.own_reason.is_answer_to(goal, member, member.group)
                for member in state.members.values()
            )
        )

    def headline(self, rule: ThresholdByKey, state: EvaluationState) -> str:
        finite = [each for each in rule.thresholds.values() if math.isfinite(each)]
        if len(finite) == len(rule.thresholds) and len(set(finite)) == 1:
            every = f"every {self.model._state.noun}"
            return f"score {state.data.direction.symbol} {finite[0]!r}, for {every}"
        phrases = []
        if finite:
            lowest, highest = min(finite), max(finite)
            span = f"at {lowest!r}" if lowest == highest else f"from {lowest!r} to {highest!r}"
            phrases.append(f"{counted(len(finite), 'threshold')}, {span}")
        if off := len(rule.thresholds) - len(finite):
            phrases.append(f"{counted(off, self.model._state.noun)} never flagged")
        return ", and ".join(phrases)

    def as_python(self, goal: Goal, state: EvaluationState) -> str:
        return f"decision = {self.python_name()[0]}.{goal.as_python(*self.form.scope.as_python())}"

    def numbers(self, rule: ThresholdByKey, goal: Goal, state: MembersState) -> str:
        moved = [replace(m, rule=Threshold(rule.thresholds[k])) for k, m in state.members.items()]
        values = (
            f"{name} {value_text(averaged(moved, name, 'micro')[0])}"
            for name in ("precision", "recall", "F1")
        )
        return f"Pooled, they give {', '.join(values)}."

    def guarantee_remark(self, plain: Any, guaranteed: Any, state: MembersState) -> str:
        if self.form.scope.is_shared:
            conditions = guarantee_conditions(state.pooled_rows().data)
            return f"It is for the pooled counts, and not for each {state.noun}. {conditions}"
        conditions = guarantee_conditions(self.evaluation(state).data)
        return f"The confidence is for all the {plural_of(state.noun)} at once. {conditions}"
