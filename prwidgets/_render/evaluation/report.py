"""The classification report of two classes."""

from collections.abc import Sequence

from ..._core.counts import Numbers
from ..._core.report import TWO_CLASS_SUMMARIES, report_columns
from ..._models.evaluation.state import EvaluationState
from ..panels.report import ReportPanel
from ..positions import Positions
from ..text.caveats import caveats
from ..text.numerals import value_texts


class TwoClassReportPanel(ReportPanel[EvaluationState]):
    """The positive class, the negative one, and their averages."""

    base_rate_moves = "played"
    summaries = TWO_CLASS_SUMMARIES

    def class_names(self, state: EvaluationState) -> Sequence[str]:
        return state.data.classes.names

    def values(self, state: EvaluationState, positions: Positions) -> dict[str, Numbers]:
        return report_columns(state.points(positions.get("threshold")).by_class(), self.summaries)

    def notes(self, state: EvaluationState) -> list[str]:
        return caveats(state)

    def describe(self, state: EvaluationState) -> str:
        f1_column = self.values(state, Positions(state))["f1"][:, 0]
        positive, negative, accuracy, *_ = value_texts(f1_column)
        return f"f1={positive} and {negative}, accuracy={accuracy}"
