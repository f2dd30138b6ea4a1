"""Buttons that move the other models to where they match one of them."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..._core.metrics.table import find_threshold_metric
from ..._core.spelling import member_name
from ..._decisions.matching import matching_threshold
from ..._decisions.rules import Control
from ..._models.comparison.state import ModelsState
from ..._models.evaluation import Evaluation
from ..._models.model import Model
from ..evaluation.ledger import metric_entry
from ..panel import Columns, KernelPanel, Panel, Slots
from ..positions import Positions
from ..role import Role
from ..text.numerals import metric_texts

_MEASURES = {"recall": "recall", "precision": "precision", "flagged": "number flagged"}
# Models match if their rates differ by at most this, or their counts by at most this share.
_SLACK = 0.01


class LineUpPanel(KernelPanel[ModelsState]):
    """A choice of the model to match, and a button for each measure."""

    template = "line_up"
    styles = ("form",)
    waits_for_moves = True

    def __init__(self, models: Mapping[Any, Evaluation]) -> None:
        self.models = models
        self.leader, self.outcome = 0, ""
        # The thresholds and base rates of which the outcome is true.
        self._lined_up: object = None

    def for_file(self) -> Panel[ModelsState]:
        return SavedLineUpPanel(self.models)

    def context(self, state: ModelsState) -> dict[str, Any]:
        names = {str(index): member_name(key) for index, key in enumerate(self.models)}
        return {"names": names, "measures": _MEASURES}

    def kernel_slots(self, state: ModelsState) -> Slots:
        if self._lined_up != (state.rule, state.settings):
            self.outcome = ""
        return {"leader": str(self.leader), "outcome": self.outcome}

    def act(self, model: Model[ModelsState], state: ModelsState, action: str, value: Any) -> None:
        if action == "form":
            self.leader = int(value["leader"])
        else:
            self.outcome = self._line_up(state, value)
            self._lined_up = model._state.rule, model._state.settings

    def _line_up(self, state: ModelsState, measure: str) -> str:
        """Move the other models, and say what came of it."""
        metric, leader = find_threshold_metric(measure), list(self.models)[self.leader]
        target = state.members[leader].value(metric)
        if math.isnan(target):
            return f"The {_MEASURES[measure]} of {member_name(leader)} is undefined here."

        def text(value: float) -> str:
            return metric_texts(metric, np.array([value]))[0]

        goal = f"{_MEASURES[measure]} {text(target)}"
        slack = _SLACK * target if metric.is_count else _SLACK
        matched, unmatched = [], []
        for key, model in self.models.items():
            if model is self.models[leader]:
                continue
            name, threshold = member_name(key), matching_threshold(model._state, metric, target)
            if threshold is None:
                unmatched.append(f"{name} cannot reach {goal}, so it was not moved.")
                continue
            model.threshold = threshold
            reached = model._state.value(metric)
            place = f"{name} is at {text(reached)}"
            if abs(reached - target) <= slack:
                matched.append(place)
            else:
                unmatched.append(f"{place}. It cannot be matched at {goal}: its scores skip that.")
        lined_up = [f"Lined up at {goal}: {'; '.join(matched)}."] if matched else []
        return " ".join(lined_up + unmatched)


class SavedLineUpPanel(LineUpPanel):
    """The same in a saved page, where player/saved/lining.js looks among the stops."""

    has_independent_controls = True

    def why_not_in_page(self, state: ModelsState) -> str:
        lacks_scores = any(model.threshold is None for model in self.models.values())
        return "A file lines up only models with scores." if lacks_scores else ""

    def controls(self, state: ModelsState) -> list[Control]:
        return list(map(state.control_of, self.models))

    def slots_by_position(self, state: ModelsState, positions: Positions) -> Columns:
        return {} if positions.moving is None else {"position": positions.texts(positions.moving)}

    def role(self, model: Any, state: ModelsState) -> Role:
        measures = {name: metric_entry(name) | {"label": text} for name, text in _MEASURES.items()}
        data = {"measures": measures, "names": list(map(member_name, self.models)), "slack": _SLACK}
        return Role("lining", data, list(self.models.values()))
