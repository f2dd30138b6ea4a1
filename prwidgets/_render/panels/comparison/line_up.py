"""Buttons that move the other models to where they match one of them."""

from typing import Any

import numpy as np

from ...._core.counts import Points
from ...._core.metrics import ThresholdMetric, find_threshold_metric
from ...._core.selection import Constraint
from ...._models.comparison import Members, member_name
from ...._models.evaluation import Evaluation
from ...._models.model import Model
from ...numerals import metric_texts
from ...panel import Panel, Slots

_MEASURES = {"recall": "recall", "precision": "precision", "flagged": "number flagged"}


def matching_threshold(metric: ThresholdMetric, target: float, points: Points) -> float | None:
    """Go as far as the target allows: up for recall, and down for the others."""
    meets = Constraint(metric.name, metric, target, metric.higher_is_better).holds(points)
    allowed = points.threshold[meets]
    return float(allowed[-1 if metric.name == "recall" else 0]) if len(allowed) else None


class LineUpPanel(Panel[Members]):
    """A choice of the model to match, and a button for each measure."""

    template = "line_up"
    styles = ("form",)
    needs_kernel = True

    def __init__(self, members: dict[Any, Evaluation]) -> None:
        self.names, self.members = list(map(member_name, members)), list(members.values())
        self.leader, self.outcome = 0, ""

    def basis(self, state: Members) -> object:
        return None

    def context(self, state: Members) -> dict[str, Any]:
        return {"names": {str(p): name for p, name in enumerate(self.names)}, "measures": _MEASURES}

    def held(self, state: Members) -> Slots:
        return {"leader": str(self.leader), "outcome": self.outcome}

    def act(self, model: Model[Members], action: str, value: Any) -> None:
        if action == "form":
            self.leader = int(value["leader"])
            return
        metric, leader = find_threshold_metric(value), self.members[self.leader]
        target, stuck = leader._snapshot.value(metric), []
        for name, member in zip(self.names, self.members, strict=True):
            if member is leader:
                continue
            state, found = member._snapshot, None
            if state.sample.sweep is not None:
                points = state.adjusted(state.sample.sweep.all_points())
                found = matching_threshold(metric, target, points)
            if found is None:
                stuck.append(name)
            else:
                member.threshold = found
        goal = f"{_MEASURES[value]} {metric_texts(metric, np.array([target]))[0]}"
        self.outcome = (
            f"{', '.join(stuck)} cannot reach {goal}."
            if stuck
            else f"Lined up at {goal}, or just past it."
        )
