"""Recall against the false-positive rate, over every threshold."""

import numpy as np

from ..._core.counts import Floats, Numbers
from ..._core.metrics import find_metric, find_threshold_metric
from ..._models.snapshot import Snapshot
from ..chart import Axis, Chart, ChartPanel, Key, Line
from ..curves import thinned, turning_thresholds
from ..palette import ACCENT, GUIDE
from ..words import area_text, readings

FPR_AXIS, TPR_AXIS = Axis.of_shares("False-positive rate"), Axis.of_shares("Recall")
CHANCE_LINE = Line(np.array([0.0, 1.0]), np.array([0.0, 1.0]), GUIDE, 1.5, "dashed")
_FPR, _RECALL = find_threshold_metric("fpr"), find_threshold_metric("recall")


def roc_line(state: Snapshot) -> tuple[Floats, Floats]:
    thresholds = turning_thresholds(state.sample.require_sweep("A curve"))
    points = state.points(np.append(thresholds, np.inf)[::-1])
    return thinned(_FPR(points), _RECALL(points), FPR_AXIS, TPR_AXIS)


class RocPanel(ChartPanel[Snapshot]):
    """The ROC curve, with the operating point and the line of chance."""

    def draw(self, state: Snapshot) -> Chart:
        area = area_text(state, find_metric("roc_auc"))
        return Chart(
            kind="ROC curve",
            title="ROC curve",
            alternative=f"ROC curve. The area under it is {area}; chance gives 0.5.",
            x=FPR_AXIS,
            y=TPR_AXIS,
            lines=[CHANCE_LINE, Line(*roc_line(state), ACCENT)],
            keys=(Key(f"ROC AUC {area}", ACCENT), Key("no skill", GUIDE, "dashed")),
            dots=(ACCENT,),
        )

    def dots(self, state: Snapshot, positions: Floats) -> list[tuple[Numbers, Numbers]]:
        points = state.points(positions)
        return [(_FPR(points), _RECALL(points))]

    def readings(self, state: Snapshot, positions: Floats) -> list[str]:
        return readings(state, positions, (_RECALL, _FPR))
