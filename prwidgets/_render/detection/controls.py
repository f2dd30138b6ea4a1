"""The slider that sets every class's threshold, and the one that sets the overlap."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from ..._core.counts import Floats, Numbers
from ..._core.metrics.table import DEFAULT_NAMES, find_threshold_metric
from ..._decisions.rules import LEADER, Control
from ..._models.detection.state import DetectionState
from ..._models.members.averages import pooled_points
from ..charts.chart import Chart, Key, Scatter
from ..members.decide import MembersGoalForm
from ..palette import ACCENT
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
    thresholds = list(state.thresholds.values())
    if len(set(thresholds)) == 1:
        return ""
    finite = [threshold for threshold in thresholds if threshold != math.inf]
    lowest, highest = min(finite), max(finite)
    span = f"of {lowest:g}" if lowest == highest else f"from {lowest:g} to {highest:g}"
    note = f"Not in force: the classes have their own thresholds, {span}"
    if off := len(thresholds) - len(finite):
        note += f", and {off:,} {'is' if off == 1 else 'are'} switched off"
    return f"{note}."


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
    """What the pooled counts would give if every class had the same threshold.

    It marks the threshold that is best for the goal in the Decide tab's form.
    """

    title = "All classes pooled, at one threshold"
    control = LEADER
    x_label = "Threshold"

    def __init__(self, form: MembersGoalForm) -> None:
        self.form = form
        self.signals = [form.changed]
        self._marked: tuple[object, tuple[float, str] | None] | None = None

    def controls(self, state: DetectionState) -> list[Control]:
        return [LEADER]

    def _mark(self, state: DetectionState) -> tuple[float, str] | None:
        """Give the best threshold for all, with its goal in words, if the goal has one."""
        inputs = state.settings, tuple(self.form.fields.values())
        if self._marked is None or self._marked[0] != inputs:
            self._marked = inputs, self.form.best_shared_threshold()
        return self._marked[1]

    def rebuild_key(self, state: DetectionState) -> object:
        return state.settings, self._mark(state)

    def draw(self, state: DetectionState) -> Chart:
        chart = super().draw(state)
        if (mark := self._mark(state)) is None or math.isinf(mark[0]):
            return chart
        threshold, goal = mark
        heights = np.concatenate(list(self.series(state, np.array([threshold])).values()))
        rings = Scatter(np.full(len(heights), threshold), heights, ACCENT, is_hollow=True)
        words = f"{goal}: {threshold!r}"
        return replace(
            chart,
            scatters=[rings],
            keys=(*chart.keys, Key(words, ACCENT, is_ring=True)),
            alt_text=f"{chart.alt_text} Rings mark the {words}.",
        )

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
