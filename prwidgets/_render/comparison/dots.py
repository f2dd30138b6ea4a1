"""A table of members, in which each metric is a dot with its interval."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

import numpy as np

from ..._core.metrics.definitions import ThresholdMetric
from ..._core.metrics.table import find_threshold_metric
from ..._core.spelling import member_name
from ..._decisions.rules import Control
from ..._inputs.data.two_classes import TwoClassData
from ..._models.comparison.state import GroupsState, ModelsState
from ..._models.evaluation.state import EvaluationState
from ..._models.model import Model
from ..._models.state import AnyState
from ..._stats.gaps import largest_gaps
from ..._stats.intervals import Confidence
from ..._stats.uncertainty import quick_intervals
from ..panel import Columns, Panel, Slots
from ..panels.pager import Pager
from ..panels.readouts import Readout
from ..pictures import TableCell, TablePicture, text_cells
from ..positions import Positions
from ..text.caveats import expectation
from ..text.numerals import plural, share_text, value_texts
from .members import first_models

_INTERVALS = "Lines and ranges are 95% confidence intervals"


class DotsRow(NamedTuple):
    """One evaluation in the table."""

    name: str
    state: EvaluationState
    control: Control
    # The index to open when the name is pressed, if it can be.
    opens: int | None = None


class DotsPanel(Panel[AnyState]):
    """Subclasses give the rows, the metrics of the columns, and the notes."""

    template = "dots"
    styles: ClassVar[tuple[str, ...]] = ("dots",)
    has_independent_controls = True
    noun: ClassVar[str]
    metrics: ClassVar[list[ThresholdMetric]]

    def rows(self, state: AnyState) -> list[DotsRow]:
        raise NotImplementedError

    def notes(self, state: AnyState) -> list[str]:
        raise NotImplementedError

    def controls(self, state: AnyState) -> list[Control]:
        named = dict.fromkeys(row.control for row in self.rows(state))
        return [control for control in named if control in state.rule.positions]

    def context(self, state: AnyState) -> dict[str, Any]:
        rows = [
            {
                "slot": index,
                "name": row.name,
                "size": expectation(row.state) or _size_text(row.state.data),
                "has_interval": not row.state.data.is_weighted,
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
        intervals = quick_intervals(row.state, self.metrics, thresholds, Confidence())
        return [
            Readout(metric.label, metric, metric(points), ends=ends)
            for metric, ends in zip(self.metrics, intervals, strict=True)
        ]

    def slots_by_position(self, state: AnyState, positions: Positions) -> Columns:
        columns: Columns = {}
        for row_index, row in enumerate(self.rows(state)):
            for index, readout in enumerate(self._readouts(row, positions)):
                suffix, is_undefined = f"{row_index}_{index}", np.isnan(readout.values)
                columns |= readout.columns(suffix)
                columns[f"shown{suffix}"] = np.where(is_undefined, "hidden", "visible").tolist()
        return columns

    def picture(self, state: AnyState) -> TablePicture:
        table = [text_cells(self.noun, *(metric.label for metric in self.metrics))]
        for row in self.rows(state):
            readouts = self._readouts(row, Positions(state))
            cells = [TableCell(each.text_with_range(), gauge=each.gauge()) for each in readouts]
            table.append([TableCell(row.name), *cells])
        return TablePicture(rows=table, notes=self.notes(state))


def _size_text(data: TwoClassData) -> str:
    return f"{plural(data.size, 'row')} · {share_text(data.base_rate)} {data.classes.names[0]}"


class ModelDotsPanel(DotsPanel[ModelsState]):
    """A row for each model, which follows that model's own slider."""

    noun = "Model"
    metrics: ClassVar = [find_threshold_metric(name) for name in ("precision", "recall", "f1")]

    def rows(self, state: ModelsState) -> list[DotsRow]:
        return [
            DotsRow(member_name(key), model, state.control_of(key))
            for key, model in first_models(state).items()
        ]

    def notes(self, state: ModelsState) -> list[str]:
        are_all_weighted = all(model.data.is_weighted for model in first_models(state).values())
        return [] if are_all_weighted else [_INTERVALS]


class GroupDotsPanel(DotsPanel[GroupsState]):
    """A page of groups, and the largest gap among all of them."""

    styles = ("dots", "rows")
    noun = "Group"
    metrics: ClassVar = [find_threshold_metric(name) for name in ("precision", "recall", "fpr")]

    def __init__(self, state: GroupsState, on_open: Callable[[int], None]) -> None:
        self.names, self.on_open = [member_name(key) for key in state.members], on_open
        self.pager = Pager(12)
        self.is_paged = len(self.names) > self.pager.page_size
        self.order = list(range(len(self.names)))
        if self.is_paged:
            sizes = [group.data.size for group in state.members.values()]
            self.order.sort(key=lambda index: -sizes[index])

    def _span(self) -> slice:
        return self.pager.span(len(self.names))

    def rows(self, state: GroupsState) -> list[DotsRow]:
        # The whole is shown at its real counts, so that it stays the sum of its groups.
        rows = [DotsRow("All rows", replace(state.whole, prevalence=None), "threshold")]
        groups = list(state.members.values())
        for index in self.order[self._span()]:
            rows.append(DotsRow(self.names[index], groups[index], "threshold", opens=index))
        return rows

    def notes(self, state: GroupsState) -> list[str]:
        notes = ["Counts are sums of weights" if state.whole.data.is_weighted else _INTERVALS]
        notes.append("Chance alone opens gaps, above all between small groups")
        rescaled = [name for name, rate in zip(self.names, _rates(state), strict=True) if rate]
        if rescaled:
            notes.append(
                f"The numbers of {', '.join(rescaled)} are expected at a base rate set for that "
                "group, which can itself open or close a gap in precision"
            )
        if state.whole.prevalence is not None:
            groups = "other groups" if rescaled else "groups"
            notes.append(f"The {groups} show real counts, not those expected at the base rate")
        return notes

    def rebuild_key(self, state: GroupsState) -> object:
        return self._span(), state.whole.prevalence is None, _rates(state)

    def context(self, state: GroupsState) -> dict[str, Any]:
        return super().context(state) | {
            "has_gaps": len(self.names) > 1,
            "widest_gap": " to ".join(sorted(self.names, key=len)[-2:]),
            "is_paged": self.is_paged,
        }

    def slots_by_position(self, state: GroupsState, positions: Positions) -> Columns:
        columns = super().slots_by_position(state, positions)
        groups = [group.points(positions.get("threshold")) for group in state.members.values()]
        for index, metric in enumerate(self.metrics):
            gaps = largest_gaps(metric, groups)
            columns[f"gap{index}"] = value_texts(gaps.sizes)
            columns[f"between{index}"] = [
                f"{self.names[lowest]} to {self.names[highest]}" if size > 0 else ""
                for size, lowest, highest in zip(*gaps, strict=True)
            ]
        return columns

    def kernel_slots(self, state: GroupsState) -> Slots:
        return Pager.slots(self._span(), len(self.names), "groups, largest first")

    def act(self, model: Model[GroupsState], state: GroupsState, action: str, value: Any) -> None:
        if action == "open":
            self.on_open(int(value))
        else:
            self.pager.turn(int(value))


def _rates(state: GroupsState) -> list[float | None]:
    return [group.prevalence for group in state.members.values()]
