"""Buttons that move the other models to where they match one of them."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..._core.constraints import Constraint
from ..._core.messages import member_name
from ..._core.metrics.definitions import ThresholdMetric
from ..._core.metrics.table import find_threshold_metric
from ..._decisions.candidates import Candidates
from ..._decisions.rules import Control
from ..._models.comparison.state import ModelsState
from ..._models.evaluation import Evaluation
from ..._models.model import Model
from ..._stats.measurement import Measurement
from ..evaluation.ledger import metric_entry
from ..panel import Columns, KernelPanel, Role, Saved, Slots
from ..positions import Positions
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

    def saved(self, model: Any, state: ModelsState, *, with_rows: bool) -> Saved:
        panel = SavedLineUpPanel(self.models)
        if any(each.threshold is None for each in self.models.values()):
            return Saved(panel, omission="A saved page can line up only models that have scores.")
        measures = {name: metric_entry(name) | {"label": text} for name, text in _MEASURES.items()}
        data = {"measures": measures, "names": list(map(member_name, self.models)), "slack": _SLACK}
        return Saved(panel, role=Role("lining", data, list(self.models.values())))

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
        metric = find_threshold_metric(measure)
        leader = list(self.models)[self.leader]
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
            name = member_name(key)
            threshold = matching_threshold(model._state, metric, target)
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

    def controls(self, state: ModelsState) -> list[Control]:
        return list(map(state.control_of, self.models))

    def slots_by_position(self, state: ModelsState, positions: Positions) -> Columns:
        return {} if positions.moving is None else {"position": positions.texts(positions.moving)}


def matching_threshold(state: Measurement, metric: ThresholdMetric, target: float) -> float | None:
    """Find the threshold that only just reaches the target, or None if none reaches it."""
    if state.data.sweep is None:
        return None
    candidates = Candidates(state, state.priced_sweep("Lining up"))
    target_or_better = Constraint(metric.name, metric, target, metric.higher_is_better)
    reaching = np.flatnonzero(target_or_better.holds(candidates.points))
    if not len(reaching):
        return None
    # Recall improves as the threshold falls, so the highest threshold is the nearest match.
    # Precision and the number flagged improve as it rises.
    improves_downwards = metric.is_within_class and "tp" in metric.denominator
    return candidates.shortest(int(reaching[-1 if improves_downwards else 0]))
