"""The goal as a sentence, above the plain and the guaranteed threshold."""

from typing import Any

import numpy as np

from ..._core.metrics import find_threshold_metric
from ..._models.evaluation import Evaluation
from ..._models.goal import Reason
from ..._models.model import Model
from ..._models.snapshot import Snapshot
from ..decision import AIMS, LIMITS, Answer, Decision
from ..numerals import metric_texts, value_text
from ..panel import Panel, Slots
from ..words import in_sentence


class GoalPanel(Panel[Snapshot]):
    """The form, and a card for each answer."""

    template = "goal"
    styles = ("form", "goal")
    needs_kernel = True

    def __init__(self, decision: Decision) -> None:
        self.decision = decision

    def basis(self, state: Snapshot) -> object:
        return None  # New markup would take the focus out of the form.

    def context(self, state: Snapshot) -> dict[str, Any]:
        return {"aims": AIMS, "limits": LIMITS}

    def held(self, state: Snapshot) -> Slots:
        plain, sure = self.decision.answers(state)
        fields = self.decision.fields
        slots = fields | _card("plain", plain, state) | _card("sure", sure, state)
        slots |= {
            f"bound{n}_display": "inline-block" if fields[f"limit{n}"] else "none" for n in "01"
        }
        if plain.goal and plain.goal.constraints:
            slots["plain_remark"] = "On new data it may well miss a limit that it only just meets."
        if plain.threshold is not None and sure.threshold is not None:
            slots["sure_remark"] = _price(state, plain, sure)
        slots["outcome"] = (
            f"Best on this data: {slots['plain_headline']}. {slots['plain_numbers']} "
            f"Guaranteed: {slots['sure_headline']}. {slots['sure_numbers']}"
        )
        return slots

    def act(self, model: Model[Snapshot], action: str, value: Any) -> None:
        if action == "apply":
            assert isinstance(model, Evaluation)
            answer = self.decision.answers(model._snapshot)[value == "sure"]
            if answer.goal is not None and answer.threshold is not None:
                model._reasons[answer.threshold] = Reason.of(answer.goal, model._snapshot)
                model.threshold = answer.threshold
        else:
            self.decision.fields.update(value)


def _card(name: str, answer: Answer, state: Snapshot) -> Slots:
    card = dict.fromkeys(("remark", "code"), "")
    card |= {"headline": "No threshold", "numbers": answer.problem, "display": "none"}
    card["button"] = "Apply"
    if answer.threshold is not None and answer.goal is not None:
        points = state.points(np.array([answer.threshold]))
        goal = answer.goal
        names = ["precision", "recall", goal.name, *(c.name for c in goal.constraints)]
        metrics = map(find_threshold_metric, dict.fromkeys(names))
        numbers = ", ".join(f"{in_sentence(m)} {metric_texts(m, m(points))[0]}" for m in metrics)
        settings = [f"ev.costs = prw.{state.costs!r}"] if goal.name == "cost" else []
        settings += [f"ev.prevalence = {state.prevalence!r}"] if state.prevalence else []
        is_finite = np.isfinite(answer.threshold)
        card |= {
            "headline": f"score ≥ {answer.threshold!r}" if is_finite else "Flag nothing",
            "numbers": f"Here it gives {numbers}.",
            "code": "; ".join([*settings, f"ev.threshold = ev.{goal.as_python()}"]),
            "display": "flex",
            "button": "Applied" if answer.threshold == state.threshold else "Apply",
        }
    return {f"{name}_{slot}": text for slot, text in card.items()}


def _price(state: Snapshot, plain: Answer, sure: Answer) -> str:
    """Say what the guarantee gives up: recall, or precision when it has to flag more."""
    points = state.points(np.array([plain.threshold, sure.threshold]))
    for name in ("recall", "precision"):
        before, after = find_threshold_metric(name)(points).tolist()
        if after < before:
            return f"The guarantee costs {value_text(before - after)} of {name}."
    return "The guarantee costs no recall."
