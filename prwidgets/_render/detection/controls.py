"""The slider that sets every class's threshold, and the one that sets the overlap."""

from typing import Any

import numpy as np

from ..._core.counts import Floats, Numbers
from ..._core.metrics.table import DEFAULT_NAMES, find_threshold_metric
from ..._decisions.rules import LEADER, Control
from ..._models.detection.state import DetectionState
from ..._models.members.averages import pooled_points
from ..panel import Columns, KernelPanel, Slots
from ..panels.lines import LinesPanel
from ..panels.slider import SliderPanel
from ..pictures import Caption
from ..positions import Positions
from ..text.numerals import percent_texts
from ..text.words import narrate_shares

_LEAST_IOU, _MOST_IOU = 0.05, 0.95


def _pooled_metrics(state: DetectionState, thresholds: Floats) -> dict[str, Numbers]:
    points = pooled_points(state.members.values(), thresholds)
    metrics = map(find_threshold_metric, DEFAULT_NAMES)
    return {metric.in_sentence: metric(points) for metric in metrics}


def _mixed_note(state: DetectionState) -> str:
    if len({member.threshold for member in state.members.values()}) == 1:
        return ""
    return "The classes' thresholds differ now. This is the commonest."


class AllClassesSlider(SliderPanel[DetectionState]):
    """It stands at the commonest threshold, and says so if they differ."""

    def lead(self, state: DetectionState) -> str:
        which = "a box" if len(state.members) == 1 else "a box of any class"
        return f"Keep {which} when score\N{NO-BREAK SPACE}≥"

    def context(self, state: DetectionState) -> dict[str, Any]:
        return super().context(state) | {"is_leader": len(state.members) > 1}

    def narrations(self, state: DetectionState, positions: Positions) -> list[str]:
        if positions.moving is None and (note := _mixed_note(state)):
            return [note]
        return narrate_shares(positions.texts(LEADER), _pooled_metrics(state, positions[LEADER]))

    def slots_by_position(self, state: DetectionState, positions: Positions) -> Columns:
        remarks = [""] * len(positions[LEADER]) if positions.moving else [_mixed_note(state)]
        return super().slots_by_position(state, positions) | {"remark": remarks}

    def picture(self, state: DetectionState) -> Caption | None:
        if _mixed_note(state):
            return Caption(notes=["Each class has its own threshold."])
        return super().picture(state)


class OneThresholdCurve(LinesPanel[DetectionState]):
    """What the pooled counts would give if every class had the same threshold."""

    title = "All classes pooled, at one threshold"
    control = LEADER
    x_label = "Threshold"

    def controls(self, state: DetectionState) -> list[Control]:
        return [LEADER]

    def series(self, state: DetectionState, at: Floats) -> dict[str, Numbers]:
        return _pooled_metrics(state, at)


class OverlapPanel(KernelPanel[DetectionState]):
    """Writes the model's ``iou``. Matching again takes the boxes, and so a kernel."""

    template = "overlap"
    styles = ("slider", "boxes")

    def context(self, state: DetectionState) -> dict[str, Any]:
        return {"least": _LEAST_IOU, "most": _MOST_IOU}

    def kernel_slots(self, state: DetectionState) -> Slots:
        share = (state.matching.iou - _LEAST_IOU) / (_MOST_IOU - _LEAST_IOU)
        return {"iou": repr(state.matching.iou), "along": percent_texts(np.array([share]))[0]}

    def act(self, model: Any, state: DetectionState, action: str, value: Any) -> None:
        model.iou = float(value["iou"])
