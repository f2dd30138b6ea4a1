"""Curves with the thresholds that meet the Decide tab's goal shaded."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...._core.counts import Floats, Mask, Numbers
from ...._core.metrics.table import find_threshold_metric
from ...._models.evaluation.state import EvaluationState
from ...charts.chart import Boxes, Chart, Key
from ...palette import ACCENT, GUIDE
from ...panel import Saved
from ..charts.precision_recall import PrecisionRecallPanel
from ..charts.threshold_curve import ThresholdCurvePanel
from .form import GoalForm, Proposals
from .saved_curves import SavedCurvesPanel


def _shaded(chart: Chart, answers: Proposals, x_of_stops: Floats) -> Chart:
    """Add a box for each run of stops that an answer allows."""
    boxes, keys, sentences = [], [], []
    shades = (
        (answers.plain, "within the limits", GUIDE),
        (answers.guaranteed, "guaranteed", ACCENT),
    )
    for answer, name, colour in shades:
        has_limits = answer.goal is not None and bool(answer.goal.constraints)
        if not has_limits or answer.allowed is None or not answer.allowed.any():
            continue
        ends = x_of_stops[_run_ends(answer.allowed)]
        drawn = np.clip(ends, chart.x.low, chart.x.high)
        bottom, top = np.full(len(ends) // 2, chart.y.low), np.full(len(ends) // 2, chart.y.high)
        boxes.append(Boxes(drawn[::2], drawn[1::2], bottom, top, colour, width=0, fill=0.22))
        keys.append(Key(name, colour, is_area=True))
        sentences.append(
            f"{name.capitalize()}: {chart.x.label.lower()} within {ends.min():.3g} to "
            f"{ends.max():.3g}."
        )
    return replace(
        chart,
        boxes=boxes,
        keys=(*chart.keys, *keys),
        alt_text=" ".join([chart.alt_text, *sentences]),
    )


def _run_ends(mask: Mask) -> Numbers:
    """Give the first and the last index of each run of True, in turn."""
    ends = np.flatnonzero(np.diff(mask, prepend=False, append=False))
    ends[1::2] -= 1
    return ends


class AllowedThresholdsPanel(ThresholdCurvePanel):
    """Precision and recall against the threshold."""

    def __init__(self, form: GoalForm) -> None:
        super().__init__(("precision", "recall"), 0.95)
        self.form = form
        self.signals = [form.changed]

    def saved(self, model: Any, state: EvaluationState, *, with_rows: bool) -> Saved:
        return SavedCurvesPanel(("precision", "recall")).saved(model, state, with_rows=with_rows)

    def rebuild_key(self, state: EvaluationState) -> object:
        return self.form.inputs(state)

    def draw(self, state: EvaluationState) -> Chart:
        return _shaded(super().draw(state), self.form.answers(state), state.stops().values)


class AllowedRecallPanel(PrecisionRecallPanel):
    """Precision against recall."""

    base_rate_moves = "awaited"
    needs_kernel = True

    def __init__(self, form: GoalForm) -> None:
        super().__init__(iso_f1=False)
        self.form = form
        self.signals = [form.changed]

    def rebuild_key(self, state: EvaluationState) -> object:
        return self.form.inputs(state)

    def draw(self, state: EvaluationState) -> Chart:
        recall = find_threshold_metric("recall")(state.points(state.stops().values))
        return _shaded(super().draw(state), self.form.answers(state), recall)


class CostCurvePanel(ThresholdCurvePanel):
    """The cost against the threshold."""

    def __init__(self, form: GoalForm) -> None:
        super().__init__([form.cost_name], None)

    def saved(self, model: Any, state: EvaluationState, *, with_rows: bool) -> Saved:
        return SavedCurvesPanel([self.metrics[0].name]).saved(model, state, with_rows=with_rows)
