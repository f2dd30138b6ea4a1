"""A table of members, in which each metric is a dot with its interval."""

from collections.abc import Iterable, Sequence
from itertools import islice, product
from typing import Any, ClassVar, NamedTuple

import numpy as np

from ..._core.messages import counted, member_name
from ..._core.metrics.definitions import ScoreMetric, ThresholdMetric
from ..._core.metrics.table import DEFAULT_NAMES, find_metric, find_threshold_metric, metric_names
from ..._decisions.rules import Control
from ..._models.comparison.state import ModelsState
from ..._models.evaluation.state import EvaluationState
from ..._models.members.state import MembersState
from ..._models.state import AnyState
from ..._stats.intervals import Confidence, Ends
from ..._stats.uncertainty import intervals_at, read_confidence
from ..panel import Columns, Panel
from ..panels.readouts import Readout
from ..pictures import TableCell, TablePicture, text_cells
from ..positions import Positions
from ..text.caveats import expectation, positives_text, rough_interval_notes, size_text
from ..text.numerals import rate_text, share_text
from .members import first_models

_MOST_ROWS, _MOST_COLUMNS = 24, 3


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
    noun: str
    metrics: Sequence[ThresholdMetric | ScoreMetric]
    confidence: Confidence | None = Confidence()

    def rows(self, state: AnyState) -> list[DotsRow]:
        raise NotImplementedError

    def notes(self, state: AnyState) -> list[str]:
        rough = rough_interval_notes(row.state.data for row in self.rows(state))
        if self.confidence is None:
            return []
        return [f"Each line is a {rate_text(self.confidence.level)} confidence interval", *rough]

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
            "has_intervals": self.confidence is not None,
            "has_gaps": False,
            "is_paged": False,
            "notes": self.notes(state),
        }

    def _readouts(self, row: DotsRow, positions: Positions) -> list[Readout]:
        thresholds = positions.get(row.control)
        points = row.state.points(thresholds)
        intervals: Sequence[Ends | None] = [None] * len(self.metrics)
        if self.confidence is not None:
            intervals = intervals_at(row.state, self.metrics, thresholds, self.confidence)
        return [
            Readout(metric.label, metric, row.state.values(metric, points), ends=ends)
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
    metrics = tuple(map(find_threshold_metric, DEFAULT_NAMES))

    def rows(self, state: ModelsState) -> list[DotsRow]:
        return [
            DotsRow(member_name(key), model, state.control_of(key))
            for key, model in first_models(state).items()
        ]


class MembersReadoutPanel(DotsPanel[MembersState]):
    """What a MetricReadout shows of several models, groups or labels: the metrics asked for."""

    def __init__(
        self,
        state: MembersState,
        *,
        names: str | Iterable[str] | None,
        formula: bool,
        confidence_level: float | None,
    ) -> None:
        if formula:
            raise ValueError(
                "formula=True is for one evaluation. Leave it out, or show one of these by itself, "
                f"as in MetricReadout(model[{next(iter(state.members))!r}], formula=True)."
            )
        self.noun = "Name" if state.noun == "member" else state.noun.capitalize()
        self.metrics = list(map(find_metric, metric_names(names, DEFAULT_NAMES)))
        if not 1 <= len(self.metrics) <= _MOST_COLUMNS:
            raise ValueError(
                f"metrics names {len(self.metrics)}, and this table has room for 1 to "
                f"{_MOST_COLUMNS}. For more, call the model's metrics()."
            )
        for metric, member in product(self.metrics, state.members.values()):
            member.check_available(metric)
        self.confidence = None if confidence_level is None else read_confidence(confidence_level)

    def rows(self, state: MembersState) -> list[DotsRow]:
        shown = islice(state.members.items(), _MOST_ROWS)
        return [DotsRow(member_name(key), each, state.control_of(key)) for key, each in shown]

    def notes(self, state: MembersState) -> list[str]:
        notes = super().notes(state)
        if len(state.members) > _MOST_ROWS:
            notes.append(f"These are the first {_MOST_ROWS} of {len(state.members):,}")
        return notes

    def describe(self, state: MembersState) -> str:
        names = ", ".join(metric.name for metric in self.metrics)
        return f"{names} of {counted(len(state.members), state.noun)}"
