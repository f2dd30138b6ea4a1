"""A table of members, in which each metric is a dot with its interval."""

from typing import Any, ClassVar, NamedTuple

import numpy as np

from ..._core.messages import counted, member_name
from ..._core.metrics.definitions import ThresholdMetric
from ..._core.metrics.table import find_threshold_metric
from ..._decisions.rules import Control
from ..._models.comparison.state import ModelsState
from ..._models.evaluation.state import EvaluationState
from ..._models.state import AnyState
from ..._stats.intervals import Confidence
from ..._stats.uncertainty import intervals_at
from ..panel import Columns, Panel
from ..panels.readouts import Readout
from ..pictures import TableCell, TablePicture, text_cells
from ..positions import Positions
from ..text.caveats import expectation, positives_text, rough_interval_notes, size_text
from ..text.numerals import share_text
from .members import first_models


class DotsRow(NamedTuple):
    """One evaluation in the table."""

    name: str
    state: EvaluationState
    control: Control
    # The index to open when the name is pressed, if it can be.
    opens: int | None = None


class DotsPanel(Panel[AnyState]):
    """Subclasses give the rows, and the metrics of the columns."""

    template = "dots"
    is_drawing = True
    styles: ClassVar[tuple[str, ...]] = ("dots",)
    has_independent_controls = True
    noun: ClassVar[str]
    metrics: ClassVar[list[ThresholdMetric]]

    def rows(self, state: AnyState) -> list[DotsRow]:
        raise NotImplementedError

    def notes(self, state: AnyState) -> list[str]:
        rough = rough_interval_notes(row.state.data for row in self.rows(state))
        return ["Lines and ranges are 95% confidence intervals", *rough]

    def controls(self, state: AnyState) -> list[Control]:
        named = dict.fromkeys(row.control for row in self.rows(state))
        return [control for control in named if control in state.rule.positions]

    def context(self, state: AnyState) -> dict[str, Any]:
        rows = [
            {
                "slot": index,
                "name": row.name,
                "size": _size_text(row.state),
                "opens": row.opens,
            }
            for index, row in enumerate(self.rows(state))
        ]
        return {
            "noun": self.noun,
            "labels": [metric.label for metric in self.metrics],
            "rows": rows,
            "has_gaps": False,
            "is_paged": False,
            "notes": self.notes(state),
        }

    def _readouts(self, row: DotsRow, positions: Positions) -> list[Readout]:
        thresholds = positions.get(row.control)
        points = row.state.points(thresholds)
        intervals = intervals_at(row.state, self.metrics, thresholds, Confidence())
        return [
            Readout(metric.label, metric, metric(points), ends=ends)
            for metric, ends in zip(self.metrics, intervals, strict=True)
        ]

    def slots_by_position(self, state: AnyState, positions: Positions) -> Columns:
        columns: Columns = {}
        for row_index, row in enumerate(self.rows(state)):
            for index, readout in enumerate(self._readouts(row, positions)):
                suffix = f"{row_index}_{index}"
                is_undefined = np.isnan(readout.values)
                columns |= readout.columns(suffix)
                columns[f"shown{suffix}"] = np.where(is_undefined, "hidden", "visible").tolist()
        return columns

    def picture(self, state: AnyState) -> TablePicture:
        table = [text_cells(self.noun, *(metric.label for metric in self.metrics))]
        for row in self.rows(state):
            readouts = self._readouts(row, Positions(state))
            cells = [TableCell(each.text_with_range(), gauge=each.gauge()) for each in readouts]
            table.append([TableCell(f"{row.name} ({_size_text(row.state)})"), *cells])
        return TablePicture(rows=table, notes=self.notes(state))


def _size_text(state: EvaluationState) -> str:
    data = state.data
    if not data.size:
        return f"all {counted(data.dropped, 'row')} left out"
    if not data.has_true_negatives:
        return positives_text(data)
    rate = f"{share_text(data.base_rate)} {data.classes.names[0]}"
    if data.is_weighted:
        rate += " by weight"
    text = f"{size_text(data)} · {expectation(state) or rate}"
    return f"{text} · {data.dropped:,} left out" if data.dropped else text


class ModelDotsPanel(DotsPanel[ModelsState]):
    """A row for each model, which follows that model's own slider."""

    noun = "Model"
    metrics: ClassVar = [find_threshold_metric(name) for name in ("precision", "recall", "f1")]

    def rows(self, state: ModelsState) -> list[DotsRow]:
        return [
            DotsRow(member_name(key), model, state.control_of(key))
            for key, model in first_models(state).items()
        ]
