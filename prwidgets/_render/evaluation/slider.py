"""The slider of an evaluation with two classes."""

from ..._core.metrics.table import find_threshold_metric
from ..._models.evaluation.state import EvaluationState
from ..panels.slider import SliderPanel
from ..positions import Positions
from ..text.words import narrate_metrics

_ANNOUNCED = [find_threshold_metric(name) for name in ("precision", "recall", "flagged")]


class ThresholdPanel(SliderPanel[EvaluationState]):
    """The score from which rows are flagged."""

    def lead(self, state: EvaluationState) -> str:
        return f"Flag as {state.data.classes.names[0]} when score\N{NO-BREAK SPACE}≥"

    def narrations(self, state: EvaluationState, positions: Positions) -> list[str]:
        return narrate_metrics(state, positions["threshold"], _ANNOUNCED)
