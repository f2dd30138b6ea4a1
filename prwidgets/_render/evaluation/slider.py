"""The slider of an evaluation with two classes."""

from dataclasses import replace
from typing import Any

from ..._core.metrics.table import find_threshold_metric
from ..._models.evaluation.state import EvaluationState
from ..panel import Role, Saved
from ..panels.slider import SliderPanel
from ..positions import Positions
from ..text.words import narrate_metrics
from .ledger import metric_entry

_ANNOUNCED = [find_threshold_metric(name) for name in ("precision", "recall", "flagged")]


class ThresholdPanel(SliderPanel[EvaluationState]):
    """The score from which rows are flagged."""

    def lead(self, state: EvaluationState) -> str:
        positive = state.data.classes.names[0]
        symbol = state.data.direction.symbol
        return f"Flag as {positive} when score\N{NO-BREAK SPACE}{symbol}"

    def context(self, state: EvaluationState) -> dict[str, Any]:
        return super().context(state) | {"flags_low": state.data.direction.is_down}

    def saved(self, model: Any, state: EvaluationState, *, with_rows: bool) -> Saved:
        role = Role("narration", {"metrics": list(map(metric_entry, _ANNOUNCED))})
        return replace(super().saved(model, state, with_rows=with_rows), role=role)

    def narrations(self, state: EvaluationState, positions: Positions) -> list[str]:
        return narrate_metrics(state, positions["threshold"], _ANNOUNCED)
