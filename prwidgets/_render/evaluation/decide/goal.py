"""The goal as a sentence, above the plain and the guaranteed threshold."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ...._core.metrics.table import find_threshold_metric
from ...._decisions.goals import Goal
from ...._decisions.reasons import Reason
from ...._decisions.search import price_of_guarantee
from ...._models.evaluation.state import EvaluationState
from ...._models.model import Model
from ...panel import KernelPanel, Slots
from ...text.numerals import metric_texts, rate_text, value_text
from ..guarantee_words import conditions, wider_range_note
from .form import AIMS, LIMITS, Answer, GoalForm
from .naming import package_name


class GoalPanel(KernelPanel[EvaluationState]):
    """The form, and a card for each answer."""

    template = "goal"
    styles = ("form", "goal")
    needs_kernel = True
    waits_for_moves = True

    def __init__(self, form: GoalForm, python_name: Callable[[], tuple[str, list[str]]]) -> None:
        self.form, self.python_name = form, python_name
        self.signals = [form.changed]

    def context(self, state: EvaluationState) -> dict[str, Any]:
        return {"aims": AIMS, "limits": LIMITS}

    def kernel_slots(self, state: EvaluationState) -> Slots:
        plain, guaranteed = self.form.answers(state)
        slots = dict(self.form.fields)
        for index in range(2):
            has_limit = bool(self.form.fields[f"limit{index}"])
            slots[f"bound{index}_display"] = "inline-block" if has_limit else "none"
        for card, answer in (("plain", plain), ("guaranteed", guaranteed)):
            slots |= {f"{card}_{slot}": text for slot, text in self._card(answer, state).items()}
        if plain.goal and plain.goal.constraints:
            slots["plain_remark"] = "On new data it may well miss a limit that it only just meets."
        if plain.threshold is not None and guaranteed.goal and guaranteed.threshold is not None:
            price = _price(state, plain.threshold, guaranteed.threshold)
            range_note = wider_range_note(state, guaranteed.goal, guaranteed.threshold)
            slots["guaranteed_remark"] = f"{price} {conditions(state.data)} {range_note}".rstrip()
        slots["guaranteed_title"] = "Guaranteed on new data"
        slots["plain_title"] = "Best on this data"
        if state.prevalence is not None:
            slots["plain_title"] = f"Best expected at a base rate of {rate_text(state.prevalence)}"
        slots["outcome"] = (
            f"{slots['plain_title']}: {slots['plain_headline']}. {slots['plain_numbers']} "
            f"Guaranteed: {slots['guaranteed_headline']}. {slots['guaranteed_numbers']}"
        )
        return slots

    def act(
        self, model: Model[EvaluationState], state: EvaluationState, action: str, value: Any
    ) -> None:
        if action != "apply":
            self.form.fill_in(value)
            return
        plain, guaranteed = self.form.answers(state)
        answer = guaranteed if value == "guaranteed" else plain
        if answer.goal is not None and answer.threshold is not None:
            reason = Reason.of(answer.goal, state, state.group)
            model._set_control("threshold", answer.threshold, reason)

    def _card(self, answer: Answer, state: EvaluationState) -> Slots:
        goal, threshold = answer.goal, answer.threshold
        if goal is None or threshold is None:
            return {
                "headline": "No threshold",
                "numbers": answer.problem,
                "remark": "",
                "code": "",
                "display": "none",
                "button": "Apply",
            }
        return {
            "headline": f"score ≥ {threshold!r}" if math.isfinite(threshold) else "Flag nothing",
            "numbers": _numbers_at(state, threshold, goal),
            "remark": "",
            "code": self._as_python(goal, state),
            "display": "flex",
            "button": "Applied" if _is_applied(state, goal, threshold) else "Apply",
        }

    def _as_python(self, goal: Goal, state: EvaluationState) -> str:
        name, statements = self.python_name()
        if goal.metric.needs == "costs":
            statements.append(f"{name}.costs = {package_name()}.{state.costs!r}")
        if state.prevalence is not None:
            statements.append(f"{name}.prevalence = {state.prevalence!r}")
        return "; ".join([*statements, f"{name}.threshold = {name}.{goal.as_python()}"])


def _is_applied(state: EvaluationState, goal: Goal, threshold: float) -> bool:
    """Whether the threshold is in force, and the record gives this goal as its reason."""
    reason = state.reason
    if reason is None or reason.group != state.group:
        return False
    return threshold == state.threshold and reason.goal.as_python() == goal.as_python()


def _numbers_at(state: EvaluationState, threshold: float, goal: Goal) -> str:
    points = state.points(np.array([threshold]))
    always = [find_threshold_metric(name) for name in ("precision", "recall")]
    phrases = [
        f"{metric.in_sentence} {metric_texts(metric, metric(points))[0]}"
        for metric in dict.fromkeys([*always, *goal.metrics])
    ]
    opening = (
        "Here it gives" if state.prevalence is None else "At the base rate that is set, expect"
    )
    return f"{opening} {', '.join(phrases)}."


def _price(state: EvaluationState, plain: float, guaranteed: float) -> str:
    price = price_of_guarantee(state, plain, guaranteed)
    if price is None:
        return "The guarantee costs no recall."
    name, amount = price
    return f"The guarantee costs {value_text(amount)} of {name}."
