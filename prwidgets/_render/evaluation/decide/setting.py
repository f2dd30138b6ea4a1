"""Fields for the costs of mistakes and for the base rate."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...._core.costs import Costs
from ...._models.evaluation.state import EvaluationState
from ...._models.model import Model
from ...panel import KernelPanel, Slots
from ...templating import flag_text
from ...text.numerals import percent_texts, rate_text, share_text
from ...text.words import class_words
from .form import typed_number

# The base-rate slider's stops, as percentages: closer together where classes are rare.
_RATES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 15, *range(20, 100, 10), 95, 99)


class SettingPanel(KernelPanel[EvaluationState]):
    """Writes the model's ``costs`` and ``prevalence``."""

    template = "setting"
    styles = ("form", "slider")
    needs_kernel = True

    def __init__(self) -> None:
        self.problem = ""

    def context(self, state: EvaluationState) -> dict[str, Any]:
        own_rate = share_text(state.data.base_rate)
        return class_words(state) | {"last_stop": len(_RATES) - 1, "own_rate": own_rate}

    def kernel_slots(self, state: EvaluationState) -> Slots:
        rate = state.prevalence or float(f"{state.data.base_rate:.3g}")
        stop = int(np.abs(np.array(_RATES) - rate * 100).argmin())
        costs = {
            cell: "" if state.costs is None else f"{getattr(state.costs, cell):.12g}"
            for cell in ("fp", "fn")
        }
        return costs | {
            "rate": rate_text(rate).removesuffix("%"),
            "stop": str(stop),
            "along": percent_texts(np.array([stop / (len(_RATES) - 1)]))[0],
            "is_own_rate": flag_text(state.prevalence is None),
            "problem": self.problem,
        }

    def act(
        self, model: Model[EvaluationState], state: EvaluationState, action: str, value: Any
    ) -> None:
        self.problem = ""
        try:
            changes = {"prevalence": None} if action == "own_rate" else _read(state, value)
        except ValueError as error:
            self.problem = str(error)
            return
        for name, setting in changes.items():
            model.set_trait(name, setting)


def _read(state: EvaluationState, fields: dict[str, str]) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if typed := {cell: fields[cell] for cell in ("fp", "fn") if cell in fields}:
        numbers = {cell: typed_number("the cost", text or "0") for cell, text in typed.items()}
        costs = replace(state.costs or Costs(), **numbers)
        changes["costs"] = None if costs == Costs() else costs
    if "stop" in fields or "rate" in fields:
        text = fields["rate"] if "rate" in fields else str(_RATES[int(fields["stop"])])
        changes["prevalence"] = typed_number("the base rate", text, scale=100)
        if not all(state.data.class_totals):
            raise ValueError("The base rate cannot be changed in data of one class.")
        if not 0 < changes["prevalence"] < 1:
            raise ValueError("Give the base rate as a percentage above 0 and below 100.")
    return changes
