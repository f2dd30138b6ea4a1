"""Recall against the false-positive rate, over every threshold."""

import numpy as np

from ...._core.counts import Floats, Numbers
from ...._core.metrics.table import find_metric, find_threshold_metric
from ...._models.evaluation.state import EvaluationState
from ...charts.chart import Axis, Chart, Key, Line
from ...charts.chart_panel import ChartPanel
from ...charts.curves import thinned, turning_thresholds
from ...palette import ACCENT, GUIDE
from ...positions import Positions
from ...text.words import area_text, narrate_metrics

FPR_AXIS, TPR_AXIS = Axis.of_shares("False-positive rate"), Axis.of_shares("Recall")
CHANCE_LINE = Line(np.array([0.0, 1.0]), np.array([0.0, 1.0]), GUIDE, 1.5, "dashed")
_FPR, _RECALL = find_threshold_metric("fpr"), find_threshold_metric("recall")


def roc_line(state: EvaluationState) -> tuple[Floats, Floats]:
    flags_nothing = state.data.direction.turn(np.inf)
    points = state.points(np.append(turning_thresholds(state.data), [flags_nothing])[::-1])
    return thinned(_FPR(points), _RECALL(points), FPR_AXIS, TPR_AXIS)


class RocPanel(ChartPanel[EvaluationState]):
    """The ROC curve, with the operating point and the line of chance."""

    def draw(self, state: EvaluationState) -> Chart:
        area = area_text(state, find_metric("roc_auc"))
        return Chart(
            spoken_name="ROC curve",
            title="ROC curve",
            alt_text=f"ROC curve. The area under it is {area}; chance gives 0.5.",
            x=FPR_AXIS,
            y=TPR_AXIS,
            lines=[CHANCE_LINE, Line(*roc_line(state), ACCENT)],
            keys=(Key(f"ROC AUC {area}", ACCENT), Key("no skill", GUIDE, "dashed")),
            dot_colours=(ACCENT,),
        )

    def dots(self, state: EvaluationState, positions: Positions) -> list[tuple[Numbers, Numbers]]:
        points = state.points(positions["threshold"])
        return [(_FPR(points), _RECALL(points))]

    def narrations(self, state: EvaluationState, positions: Positions) -> list[str]:
        return narrate_metrics(state, positions["threshold"], (_RECALL, _FPR))
