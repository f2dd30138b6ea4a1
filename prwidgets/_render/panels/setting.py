"""Fields for the costs of mistakes and for the base rate."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..._core.costs import Costs
from ..._models.model import Model
from ..._models.snapshot import Snapshot
from ..decision import typed_number
from ..numerals import percent_texts, rate_text, share_text
from ..panel import Panel, Slots
from ..words import class_words

# The base-rate slider's stops, as percentages: closer together where classes are rare.
_RATES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 15, *range(20, 100, 10), 95, 99)


class SettingPanel(Panel[Snapshot]):
    """Writes the model's ``costs`` and ``prevalence``."""

    template = "setting"
    styles = ("form", "slider")
    needs_kernel = True

    def __init__(self) -> None:
        self.problem = ""

    def basis(self, state: Snapshot) -> object:
        return None  # New markup would take the focus out of the form.

    def context(self, state: Snapshot) -> dict[str, Any]:
        own_rate = share_text(_own_rate(state))
        return class_words(state) | {"last_stop": len(_RATES) - 1, "own_rate": own_rate}

    def held(self, state: Snapshot) -> Slots:
        rate = state.prevalence or float(f"{_own_rate(state):.3g}")
        stop = int(np.abs(np.array(_RATES) - rate * 100).argmin())
        costs = {
            cell: "" if state.costs is None else f"{getattr(state.costs, cell):.12g}"
            for cell in ("fp", "fn")
        }
        return costs | {
            "rate": rate_text(rate).removesuffix("%"),
            "stop": str(stop),
            "along": percent_texts(np.array([stop / (len(_RATES) - 1)]))[0],
            "is_own_rate": str(state.prevalence is None).lower(),
            "problem": self.problem,
        }

    def act(self, model: Model[Snapshot], action: str, value: Any) -> None:
        self.problem = ""
        try:
            changes = (
                {"prevalence": None} if action == "own_rate" else _read(model._snapshot, value)
            )
        except ValueError as error:
            self.problem = str(error)
            return
        for name, setting in changes.items():
            model.set_trait(name, setting)


def _own_rate(state: Snapshot) -> float:
    positives, negatives = state.sample.class_totals
    return positives / (positives + negatives)


def _read(state: Snapshot, fields: dict[str, str]) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if typed := {cell: fields[cell] for cell in ("fp", "fn") if cell in fields}:
        numbers = {cell: typed_number("the cost", text or "0") for cell, text in typed.items()}
        costs = replace(state.costs or Costs(), **numbers)
        changes["costs"] = None if costs == Costs() else costs
    if "stop" in fields or "rate" in fields:
        text = fields["rate"] if "rate" in fields else str(_RATES[int(fields["stop"])])
        changes["prevalence"] = typed_number("the base rate", text, scale=100)
        if not all(state.sample.class_totals):
            raise ValueError("The base rate cannot be changed in data of one class.")
        if not 0 < changes["prevalence"] < 1:
            raise ValueError("Give the base rate as a percentage above 0 and below 100.")
    return changes
