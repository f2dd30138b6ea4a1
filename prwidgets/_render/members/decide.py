"""The Decide tab of members that each have a threshold."""

import math
from dataclasses import replace
from typing import Any

from ..._core.messages import counted, member_name, plural_of
from ..._core.metrics.table import DEFAULT_NAMES
from ..._decisions.goals import Goal
from ..._decisions.reasons import guarantee_conditions
from ..._decisions.rules import Threshold, ThresholdByKey
from ..._models.evaluation.state import EvaluationState
from ..._models.members.averages import averaged
from ..._models.members.model import Members
from ..._models.members.state import MembersState
from ..evaluation.decide.form import GoalForm
from ..evaluation.decide.goal import GoalPanel
from ..evaluation.decide.naming import name_of
from ..evaluation.decide.saved_goal import SavedSearch
from ..panel import Saved
from ..text.numerals import value_text
from .listing import IN_A_FILE
from .record import goal_facts


class MembersGoalForm(GoalForm):
    """It is handed the first member's state, but searches them all."""

    noun = "thresholds"
    lacks_costs = "Set the costs in Python first."

    def __init__(self, model: Members[Any]) -> None:
        super().__init__(model)
        self.fields |= {"aim": "f1", "scope": "", "limit0": ""}

    @property
    def average(self) -> str | None:
        return self.fields["scope"] or None

    def inputs(self, state: EvaluationState) -> object:
        return self.model._state.settings, tuple(self.fields.values())

    @property
    def options(self) -> dict[str, Any]:
        return {"average": self.average}


class MembersGoalPanel(GoalPanel):
    """Its cards give the pooled numbers."""

    form: MembersGoalForm
    # Listening to thousands of controls would cost more than it shows.
    waits_for_moves = False

    def __init__(self, model: Members[Any]) -> None:
        form = MembersGoalForm.suiting(model, self.evaluation(model._state))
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
                "The saved thresholds were chosen for the pooled metric, which only Python can "
                f"search for. These are the best for each {state.noun} by itself."
            )
        return SavedSearch(
            "members", members, list(controls), DEFAULT_NAMES, facts, list(names), remark
        )

    def evaluation(self, state: MembersState) -> EvaluationState:
        return next(iter(state.members.values()))

    def context(self, state: Any) -> dict[str, Any]:
        scopes = {"": f"in each {state.noun}", "micro": "pooled over all"}
        return super().context(state) | {"scopes": scopes}

    def is_applied(self, goal: Goal, rule: ThresholdByKey, state: MembersState) -> bool:
        return (
            state.own_reason is not None
            and state.own_reason.average == self.form.average
            and rule.positions.items() <= state.rule.positions.items()
            and all(
                member.own_reason is not None
                and member.own_reason.is_answer_to(goal, member, member.group)
                for member in state.members.values()
            )
        )

    def headline(self, rule: ThresholdByKey, state: EvaluationState) -> str:
        finite = [each for each in rule.thresholds.values() if math.isfinite(each)]
        phrases = []
        if finite:
            lowest, highest = min(finite), max(finite)
            span = f"at {lowest!r}" if lowest == highest else f"from {lowest!r} to {highest!r}"
            phrases.append(f"{counted(len(finite), 'threshold')}, {span}")
        if off := len(rule.thresholds) - len(finite):
            phrases.append(f"{counted(off, self.model._state.noun)} never flagged")
        return ", and ".join(phrases)

    def as_python(self, goal: Goal, state: EvaluationState) -> str:
        return f"decision = {self.python_name()[0]}.{goal.as_python(self.form.average)}"

    def numbers(self, rule: ThresholdByKey, goal: Goal, state: MembersState) -> str:
        moved = [replace(m, rule=Threshold(rule.thresholds[k])) for k, m in state.members.items()]
        values = (
            f"{name} {value_text(averaged(moved, name, 'micro')[0])}"
            for name in ("precision", "recall", "F1")
        )
        return f"Pooled, they give {', '.join(values)}."

    def guarantee_remark(self, plain: Any, guaranteed: Any, state: MembersState) -> str:
        conditions = guarantee_conditions(self.evaluation(state).data)
        return f"The confidence is for all the {plural_of(state.noun)} at once. {conditions}"
