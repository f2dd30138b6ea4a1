"""The goal as a sentence, above the plain and the guaranteed answer."""

import math
from collections.abc import Callable
from typing import Any, ClassVar

from ...._core.costs import is_array_of_costs, named_costs
from ...._core.metrics.definitions import ThresholdMetric
from ...._core.metrics.table import find_threshold_metric
from ...._core.notes import on_screen
from ...._decisions.decision.file import record_to_text
from ...._decisions.goals import Goal
from ...._decisions.reasons import guarantee_conditions
from ...._models.evaluation.state import EvaluationState
from ...._models.model import Model
from ...._models.state import State
from ...._stats.measurement import BandMeasurement
from ...panel import KernelPanel, Saved, Slots
from ...text.numerals import metric_texts, rate_text
from ..decision_words import reason_facts, wider_range_note
from .form import GoalForm, Proposal
from .naming import package_name
from .saved_goal import SavedGoalPanel, SavedSearch


class GoalPanel(KernelPanel[Any]):
    """The form, and a card for each answer. A subclass can do the same for a band."""

    base_rate_moves = "awaited"
    template = "goal"
    styles = ("form", "goal")
    waits_for_moves: ClassVar[bool] = True
    # The metrics that every card gives.
    reported: ClassVar[tuple[str, ...]] = ("precision", "recall")

    def __init__(
        self, model: Any, form: GoalForm, python_name: Callable[[], tuple[str, list[str]]]
    ) -> None:
        self.model, self.form, self.python_name = model, form, python_name
        self.signals = [form.changed]
        state = model._state
        if state.reason is not None:
            form.start_at(state.reason)

    def evaluation(self, state: Any) -> EvaluationState:
        """Give the state that holds the data and the settings."""
        assert isinstance(state, EvaluationState)
        return state

    def saved(self, model: Any, state: Any, *, with_rows: bool) -> Saved:
        reason = self.model._state.reason
        panel = SavedGoalPanel(self.form, self.saved_search(), reason and reason.goal)
        return panel.saved(model, state, with_rows=with_rows)

    def saved_search(self) -> SavedSearch:
        search = SavedSearch("threshold", [self.model], ["threshold"], self.reported, self.facts())
        if self.model._rule_uid == self.model._uid:
            return search
        return search._replace(remark="It is for this group, but Apply moves all the groups.")

    def facts(self) -> dict[str, str]:
        state = self.model._state
        if state.reason is None:
            return {}
        evaluation = self.evaluation(state)
        rule = {"Rule": self.headline(state.rule, evaluation)}
        return rule | reason_facts(state.decided(), evaluation)

    def headline(self, rule: Any, state: EvaluationState) -> str:
        threshold, _ = rule.ends
        if math.isinf(threshold):
            return "Flag nothing"
        return f"score {state.data.direction.symbol} {threshold!r}"

    def as_python(self, goal: Goal, state: EvaluationState) -> str:
        name, statements = self.python_name()
        costs = state.costs if goal.metric.needs == "costs" else None
        if costs is not None and not any(map(is_array_of_costs, named_costs(costs).values())):
            statements.append(f"{name}.costs = {package_name()}.{costs!r}")
        if state.prevalence is not None:
            statements.append(f"{name}.prevalence = {state.prevalence!r}")
        return "; ".join([*statements, f"decision = {self.decider(name)}.{goal.as_python()}"])

    def decider(self, evaluation_name: str) -> str:
        """Name the model whose `decide` is called."""
        return evaluation_name

    def context(self, state: State) -> dict[str, Any]:
        return {"aims": self.form.aims, "limits": self.form.limits, "scopes": {}}

    def kernel_slots(self, state: State) -> Slots:
        evaluation = self.evaluation(state)
        plain, guaranteed = self.form.answers(evaluation)
        slots = dict(self.form.fields)
        for index in range(2):
            has_limit = bool(self.form.fields[f"limit{index}"])
            slots[f"bound{index}_display"] = "inline-block" if has_limit else "none"
        for card, answer in (("plain", plain), ("guaranteed", guaranteed)):
            slots |= {f"{card}_{slot}": text for slot, text in self._card(answer, state).items()}
        if plain.goal and plain.goal.constraints:
            slots["plain_remark"] = "On new data it may well miss a limit that it only just meets."
        if plain.found and guaranteed.found:
            slots["guaranteed_remark"] = self.guarantee_remark(plain, guaranteed, state)
        slots["guaranteed_title"] = "Guaranteed on new data"
        slots["plain_title"] = "Best on this data"
        if (rate := evaluation.prevalence) is not None:
            slots["plain_title"] = f"Best expected at a base rate of {rate_text(rate)}"
        slots["outcome"] = (
            f"{slots['plain_title']}: {slots['plain_headline']}. {slots['plain_numbers']} "
            f"{slots['plain_notes']} "
            f"Guaranteed: {slots['guaranteed_headline']}. {slots['guaranteed_numbers']}"
        )
        return slots

    def act(
        self, model: Model[Any], state: State, action: str, value: Any
    ) -> dict[str, Any] | None:
        if action == "save":
            text = record_to_text(self.model._state.decided())
            return {"download": "decision.json", "text": text, "type": "application/json"}
        if action != "apply":
            self.form.fill_in(value)
            return None
        plain, guaranteed = self.form.answers(self.evaluation(state))
        answer = guaranteed if value == "guaranteed" else plain
        if answer.found is not None:
            self.model._move_to(answer.found, answer.goal, **self.form.options)
        return None

    def _card(self, answer: Proposal, state: State) -> Slots:
        goal = answer.goal
        found = answer.found
        evaluation = self.evaluation(state)
        if goal is None or found is None:
            return {
                "headline": f"No {self.form.noun}",
                "numbers": answer.problem,
                "remark": "",
                "notes": "",
                "code": "",
                "display": "none",
                "button": "Apply",
                "save_display": "none",
            }
        is_applied = self.is_applied(goal, found.rule, state)
        return {
            "headline": self.headline(found.rule, evaluation),
            "numbers": self.numbers(found.rule, goal, state),
            "remark": "",
            "notes": " ".join(on_screen(note, "decide") for note in found.notes),
            "code": self.as_python(goal, evaluation),
            "display": "flex",
            "button": "Applied" if is_applied else "Apply",
            "save_display": "block" if is_applied else "none",
        }

    def is_applied(self, goal: Goal, rule: Any, state: Any) -> bool:
        """Whether the model's decision is the one that a press on Apply would make."""
        evaluation = self.evaluation(state)
        if state.rule != rule or state.own_reason is None:
            return False
        return bool(state.own_reason.is_answer_to(goal, evaluation, evaluation.group))

    def numbers(self, rule: Any, goal: Goal, state: Any) -> str:
        band = BandMeasurement.at(self.evaluation(state), *rule.ends)
        metrics = [*map(find_threshold_metric, self.reported), *goal.metrics]
        if goal.metric.needs == "costs":
            metrics.append(find_threshold_metric("total_cost"))
        phrases = [
            f"{metric.in_sentence} {metric_texts(metric, band.points().values(metric))[0]}"
            for metric in dict.fromkeys(metrics)
        ]
        is_counted = band.state.prevalence is None
        opening = "Here it gives" if is_counted else "At the base rate that is set, expect"
        return f"{opening} {', '.join(phrases)}."

    def guarantee_remark(self, plain: Any, guaranteed: Any, state: Any) -> str:
        evaluation = self.evaluation(state)
        before, after = (
            BandMeasurement.at(evaluation, *a.found.rule.ends) for a in (plain, guaranteed)
        )
        sentences = (
            _price(guaranteed.goal.metric, before, after),
            guarantee_conditions(evaluation.data),
            wider_range_note(after, guaranteed.goal),
        )
        return " ".join(filter(None, sentences))


def _price(aim: ThresholdMetric, plain: BandMeasurement, guaranteed: BandMeasurement) -> str:
    """Say how much worse the guarantee makes the metric that was aimed at."""
    change = guaranteed.points().values(aim) - plain.points().values(aim)
    loss = -change if aim.higher_is_better else change
    unit = "reviews" if aim.needs == "band" else "flagged rows"
    if not loss[0] > 0:
        if aim.needs == "costs":
            return f"The guarantee adds nothing to the {aim.in_sentence}."
        return f"The guarantee costs no {unit if aim.is_count else aim.in_sentence}."
    (amount,) = metric_texts(aim, loss)
    if aim.is_count:
        return f"The guarantee costs {amount} more {unit}."
    if aim.higher_is_better:
        return f"The guarantee costs {amount} of {aim.in_sentence}."
    return f"The guarantee adds {amount} to the {aim.in_sentence}."
