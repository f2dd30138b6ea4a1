"""Curves with the thresholds that meet the Decide tab's goal shaded."""

from dataclasses import replace

import numpy as np

from ..._core.counts import Floats, Mask, Numbers
from ..._core.metrics import find_threshold_metric
from ..._models.snapshot import Snapshot
from ..chart import Chart, Key, Line
from ..decision import Decision
from ..palette import ACCENT, GUIDE
from ..stops import required_stops
from .precision_recall import PrecisionRecallPanel
from .threshold_curve import ThresholdCurvePanel

_SHADES = (("allowed here", GUIDE), ("guaranteed", ACCENT))


def _shaded(chart: Chart, decision: Decision, state: Snapshot, x_of_stops: Floats) -> Chart:
    shades, keys, sentences = [], [], []
    for answer, (name, colour) in zip(decision.answers(state), _SHADES, strict=True):
        if (
            answer.allowed is None
            or not answer.allowed.any()
            or not (answer.goal and answer.goal.constraints)
        ):
            continue
        spans = x_of_stops[_run_ends(answer.allowed)]
        heights = np.tile([chart.y.low, chart.y.high, chart.y.high, chart.y.low], len(spans) // 2)
        shades.append(Line(np.repeat(spans, 2), heights, colour, 0, fill=0.22))
        keys.append(Key(name, colour, is_area=True))
        sentences.append(
            f"{name.capitalize()}: {chart.x.label.lower()} within {spans.min():.3g} to "
            f"{spans.max():.3g}."
        )
    return replace(
        chart,
        lines=[*shades, *chart.lines],
        keys=(*chart.keys, *keys),
        alternative=" ".join([chart.alternative, *sentences]),
    )


def _run_ends(mask: Mask) -> Numbers:
    """Give the first and the last place of each run of True, in turn."""
    ends = np.flatnonzero(np.diff(mask, prepend=False, append=False))
    ends[1::2] -= 1
    return ends


class AllowedThresholdsPanel(ThresholdCurvePanel):
    """Precision and recall against the threshold."""

    needs_kernel = True

    def __init__(self, decision: Decision) -> None:
        super().__init__(("precision", "recall"), 0.95)
        self.decision = decision

    def basis(self, state: Snapshot) -> object:
        return self.decision.basis(state)

    def draw(self, state: Snapshot) -> Chart:
        return _shaded(super().draw(state), self.decision, state, required_stops(state).values)


class AllowedRecallPanel(PrecisionRecallPanel):
    """Precision against recall."""

    needs_kernel = True

    def __init__(self, decision: Decision) -> None:
        super().__init__(iso_f1=False)
        self.decision = decision

    def basis(self, state: Snapshot) -> object:
        return self.decision.basis(state)

    def draw(self, state: Snapshot) -> Chart:
        recall = find_threshold_metric("recall")(state.points(required_stops(state).values))
        return _shaded(super().draw(state), self.decision, state, recall)
