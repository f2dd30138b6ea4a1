"""Precision against recall, over every threshold."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from ...._core.counts import Floats, Numbers
from ...._core.metrics.table import find_metric, find_threshold_metric
from ...._models.evaluation.state import EvaluationState
from ...charts.chart import Annotation, Axis, Chart, Key, Line, joined
from ...charts.chart_panel import ChartPanel
from ...charts.curves import as_steps, thinned, turning_thresholds
from ...palette import ACCENT, GUIDE
from ...panel import BaseRateMoves
from ...positions import Positions
from ...text.caveats import expectation
from ...text.numerals import value_text
from ...text.words import area_text, narrate_metrics

RECALL_AXIS, PRECISION_AXIS = Axis.of_shares("Recall"), Axis.of_shares("Precision")
_PRECISION, _RECALL = find_threshold_metric("precision"), find_threshold_metric("recall")
_ISO_F1 = (0.2, 0.4, 0.6, 0.8)


def precision_recall_steps(state: EvaluationState) -> tuple[Floats, Floats]:
    points = state.points(turning_thresholds(state.data)[::-1])
    recall, precision = as_steps(_RECALL(points), _PRECISION(points))
    # The first step reaches back to no recall, as it does in the average precision.
    recall = np.append(0 * recall[:1], recall)
    precision = np.append(precision[:1], precision)
    return thinned(recall, precision, RECALL_AXIS, PRECISION_AXIS)


def iso_f_lines(levels: Sequence[float], beta: float = 1) -> Line:
    """Trace the pairs of recall and precision at which the F score has each level."""
    weight = beta**2
    lines = []
    for level in levels:
        recall = np.geomspace(weight * level / (1 + weight - level), 1, 28)
        precision = level * recall / ((1 + weight) * recall - weight * level)
        lines.append(Line(recall, precision, GUIDE))
    return Line(*joined(lines), GUIDE, 1, "dotted")


def _benchmark(state: EvaluationState) -> tuple[Line, str, str]:
    """Give the line of no skill or, for matches, of the highest recall, with its name and words."""
    across = np.array([0.0, 1.0])
    if not state.data.has_true_negatives:
        ceiling = _RECALL(state.points(np.array([-np.inf]))).item()
        words = f"highest recall {value_text(ceiling)}"
        return Line(np.full(2, ceiling), across, GUIDE, 1.5, "dashed"), words, words
    points = state.points()
    no_skill = float(points.positives[0] / points.total[0])
    words = f"a model with no skill has a precision of {value_text(no_skill)}"
    return Line(across, np.full(2, no_skill), GUIDE, 1.5, "dashed"), "no skill", words


class PrecisionRecallPanel(ChartPanel[EvaluationState]):
    """The curve as steps, with the operating point, the no-skill line and lines of equal F1."""

    base_rate_moves: ClassVar[BaseRateMoves] = "played"

    def __init__(self, iso_f1: bool) -> None:
        self.levels = _ISO_F1 if iso_f1 else ()

    def draw(self, state: EvaluationState) -> Chart:
        area = area_text(state, find_metric("average_precision"))
        guides = [iso_f_lines(self.levels)] if self.levels else []
        line, name, in_words = _benchmark(state)
        return Chart(
            spoken_name="precision-recall curve",
            title="Precision and recall",
            tag=expectation(state),
            alt_text=f"Precision-recall curve. Average precision is {area}; {in_words}.",
            x=RECALL_AXIS,
            y=PRECISION_AXIS,
            lines=[*guides, line, Line(*precision_recall_steps(state), ACCENT)],
            keys=(Key(f"average precision {area}", ACCENT), Key(name, GUIDE, "dashed")),
            notes=tuple(Annotation(f + 0.01, f + 0.045, f"F1 {f:g}") for f in self.levels),
            dot_colours=(ACCENT,),
        )

    def dots(self, state: EvaluationState, positions: Positions) -> list[tuple[Numbers, Numbers]]:
        points = state.points(positions["threshold"])
        return [(_RECALL(points), _PRECISION(points))]

    def narrations(self, state: EvaluationState, positions: Positions) -> list[str]:
        return narrate_metrics(state, positions["threshold"], (_PRECISION, _RECALL))
