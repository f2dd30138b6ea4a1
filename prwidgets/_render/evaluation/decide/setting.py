"""Fields for the costs of mistakes and for the base rate."""

from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np

from ...._core.costs import COST_NAMES, Costs, costs_by_row
from ...._models.evaluation.state import EvaluationState, check_costs
from ...._models.model import Model
from ...panel import KernelPanel, Role, Saved, Slots
from ...templating import flag_text
from ...text.numerals import percent_texts, rate_text, share_text
from ...text.words import class_words
from .form import typed_number

# The base-rate slider's stops, as percentages: closer together where classes are rare.
_RATES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 15, *range(20, 100, 10), 95, 99)
# The option that stands for a cost that was given as an array.
_GIVEN = "given"


class SettingPanel(KernelPanel[EvaluationState]):
    """Writes the model's ``costs`` and ``prevalence``."""

    template = "setting"
    styles = ("form", "slider")

    def __init__(self, *, has_reviews: bool = False) -> None:
        self.problem = ""
        self._labels = {"fp": "A false positive", "fn": "A false negative", "tp": "A true positive"}
        if has_reviews:
            self._labels["review"] = "A review"

    def take_data(self, state: EvaluationState) -> None:
        self._columns = state.data.number_columns

    def saved(self, model: Any, state: EvaluationState, *, with_rows: bool) -> Saved:
        """Offer no columns, as a file holds only the sums of the costs by row that were set."""
        fixed = copy(self)
        fixed._columns, fixed.problem = [], ""
        data = {
            "rates": _RATES,
            "ownRate": _own_rate(state),
            "hasBothClasses": all(state.data.class_totals),
            "costNames": list(self._labels),
        }
        return Saved(fixed, role=Role("setting", data, [model]))

    def rebuild_key(self, state: EvaluationState) -> object:
        return self._sources(state)

    def _sources(self, state: EvaluationState) -> dict[str, str]:
        """Say where a cost can come from. A column's key is its name, after a colon."""
        by_row = costs_by_row(state.costs).values()
        named = [cost for cost in by_row if isinstance(cost, str)]
        sources = {f":{name}": f"its {name}" for name in (*self._columns, *named)}
        if len(named) < len(by_row):
            sources[_GIVEN] = "its value from Python"
        return {"": "a fixed amount", **sources}

    def context(self, state: EvaluationState) -> dict[str, Any]:
        own_rate = share_text(state.data.base_rate) if state.data.has_true_negatives else None
        return class_words(state) | {
            "last_stop": len(_RATES) - 1,
            "own_rate": own_rate,
            "labels": self._labels,
            "sources": self._sources(state),
        }

    def kernel_slots(self, state: EvaluationState) -> Slots:
        rate = state.prevalence or _own_rate(state)
        stop = int(np.abs(np.array(_RATES) - rate * 100).argmin())
        costs = {}
        for name in self._labels:
            cost = getattr(state.costs, name, None)
            is_fixed = cost is None or isinstance(cost, float)
            costs[name] = f"{cost:.12g}" if isinstance(cost, float) else ""
            costs[f"{name}_source"] = (
                "" if is_fixed else f":{cost}" if isinstance(cost, str) else _GIVEN
            )
            costs[f"{name}_display"] = "inline-block" if is_fixed else "none"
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


def _own_rate(state: EvaluationState) -> float:
    """Give the data's base rate, rounded as the heading and the button write it."""
    return float(share_text(state.data.base_rate).removesuffix("%")) / 100 if state.data.size else 0


def _read(state: EvaluationState, fields: dict[str, str]) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    typed: dict[str, float | str] = {}
    for name in COST_NAMES:
        if name in fields:
            typed[name] = typed_number("the cost", fields[name] or "0")
        elif (source := fields.get(f"{name}_source", _GIVEN)) != _GIVEN:
            typed[name] = source.removeprefix(":") if source else 0
    if typed:
        costs = replace(state.costs or Costs(), **typed)
        changes["costs"] = None if costs == Costs() else check_costs(state, costs)
    if "stop" in fields or "rate" in fields:
        text = fields["rate"] if "rate" in fields else str(_RATES[int(fields["stop"])])
        changes["prevalence"] = typed_number("the base rate", text, scale=100)
        if not all(state.data.class_totals):
            raise ValueError("The base rate cannot be changed in data of one class.")
        if not 0 < changes["prevalence"] < 1:
            raise ValueError("Give the base rate as a percentage above 0 and below 100.")
    return changes
