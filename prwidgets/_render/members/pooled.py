"""The counts of all the members together, and the mean of their metrics.

During a drag, player/sums.js adds the members on show to the totals of the rest.
"""

import json
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from ..._core.counts import Floats, Points, ratio
from ..._core.messages import count_text, counted
from ..._core.metrics.definitions import formula_tree
from ..._core.metrics.table import DEFAULT_NAMES, find_threshold_metric
from ..._decisions.rules import LEADER
from ..._models.evaluation.state import EvaluationState
from ..._models.members.state import MembersState
from ..panel import Columns, Slots
from ..pictures import Gauge, TableCell, TablePicture, text_cells
from ..positions import Positions
from ..text.numerals import percent_texts, value_text
from ..text.words import OUTCOME_NAMES
from .listing import ListedPanel
from .rows import CELLS

_METRICS = [find_threshold_metric(name) for name in DEFAULT_NAMES]


class PooledPanel(ListedPanel):
    """Micro and macro averages, above the pooled counts."""

    template = "pooled"
    styles: ClassVar[tuple[str, ...]] = ("table", "readout", "members")
    # The names of what is counted in each member. The first three are always these.
    count_names: ClassVar[tuple[str, ...]] = CELLS

    def counts(
        self, state: MembersState, member: EvaluationState, thresholds: Floats | None
    ) -> Floats:
        """Give a row for each thing that is counted, and a column for each threshold."""
        points = member.points(thresholds)
        return np.array([points[cell] for cell in CELLS])

    def followed(self) -> list[Hashable]:
        return list(dict.fromkeys([*self.members.on_show, *self.members.opened]))

    def wiring(self, state: MembersState) -> dict[str, Any]:
        formulas = {metric.name: formula_tree(metric) for metric in _METRICS}
        return super().wiring(state) | {"pool": {"counts": self.count_names, "formulas": formulas}}

    def _totals(
        self, state: MembersState, members: Sequence[EvaluationState], thresholds: Floats | None
    ) -> dict[str, Floats]:
        """Add up some members' counts, and their metrics where those are defined."""
        shape = len(members), len(self.count_names), 1 if thresholds is None else len(thresholds)
        counts = np.reshape([self.counts(state, member, thresholds) for member in members], shape)
        totals = dict(zip(self.count_names, counts.sum(axis=0), strict=True))
        each = _points(dict(zip(self.count_names, counts.swapaxes(0, 1), strict=True)))
        for metric in _METRICS:
            totals[f"sum_{metric.name}"] = np.nansum(values := metric(each), axis=0)
            totals[f"defined_{metric.name}"] = np.sum(~np.isnan(values), axis=0)
        return totals

    def slots_by_position(self, state: MembersState, positions: Positions) -> Columns:
        columns: Columns = {}
        for at, key in self.to_fill(state, positions):
            counts = self.counts(state, state.members[key], positions[state.control_of(key)])
            columns[f"counts{at}"] = [_compact(each) for each in counts.T.tolist()]
        if positions.moving in (None, LEADER):
            followed = set(self.followed())
            rest = [member for key, member in state.members.items() if key not in followed]
            totals = self._totals(state, rest, positions[LEADER] if positions.moving else None)
            lines = zip(*(values.tolist() for values in totals.values()), strict=True)
            columns["rest"] = [_compact(dict(zip(totals, line, strict=True))) for line in lines]
        return columns

    def _averages(self, totals: Mapping[str, Floats]) -> dict[str, float]:
        found = {}
        for metric in _METRICS:
            name = metric.name
            found[f"micro_{name}"] = metric(_points(totals)).item()
            found[f"macro_{name}"] = ratio(totals[f"sum_{name}"], totals[f"defined_{name}"]).item()
        return found

    def kernel_slots(self, state: MembersState) -> Slots:
        totals = self._totals(state, list(state.members.values()), None)
        slots = {name: count_text(total.item()) for name, total in totals.items()}
        mistakes = totals["fp"] + totals["fn"]
        for name in self.count_names:
            (slots[f"{name}_bar"],) = percent_texts(ratio(totals[name], mistakes))
        for slot, value in self._averages(totals).items():
            slots |= {slot: value_text(value), f"{slot}_bar": percent_texts(np.array([value]))[0]}
        return slots

    def _titles(self, state: MembersState) -> dict[str, tuple[str, str]]:
        return {
            "micro": ("Pooled (micro)", "each decision counts once"),
            "macro": ("Mean (macro)", f"each {state.noun} counts once"),
        }

    def _notes(self, state: MembersState) -> list[str]:
        rescaled = sum(member.prevalence is not None for member in state.members.values())
        expected = f"The counts of {counted(rescaled, state.noun)} are expected at a set base rate"
        return [expected] if rescaled else []

    def context(self, state: MembersState) -> dict[str, Any]:
        return {
            "titles": self._titles(state),
            "metrics": {metric.name: metric.label for metric in _METRICS},
            "cells": {cell: OUTCOME_NAMES[cell] for cell in CELLS},
            "of_all": f"of {counted(len(state.members), state.noun)}",
            "causes": {},
            "notes": self._notes(state),
        }

    def describe(self, state: MembersState) -> str:
        slots = self.kernel_slots(state)
        return f"micro f1={slots['micro_f1']}, macro f1={slots['macro_f1']}"

    def picture(self, state: MembersState) -> TablePicture:
        slots, context = self.kernel_slots(state), self.context(state)
        averages = self._averages(self._totals(state, list(state.members.values()), None))
        rows = [text_cells("Average", *context["metrics"].values())]
        for how, (title, _) in self._titles(state).items():
            cells = [TableCell(title)]
            for name in context["metrics"]:
                text = slots[f"{how}_{name}"]
                if how == "macro":
                    text += f" ({slots[f'defined_{name}']} {context['of_all']})"
                cells.append(TableCell(text, gauge=Gauge(averages[f"{how}_{name}"])))
            rows.append(cells)
        counts = ", ".join(f"{slots[cell]} {OUTCOME_NAMES[cell]}" for cell in CELLS)
        return TablePicture(rows=rows, notes=[f"In all: {counts}", *self._notes(state)])


def _points(counts: Mapping[str, Floats]) -> Points:
    """Leave out the threshold and the true negatives, which the pooled metrics do not need."""
    unused = np.full(counts["tp"].shape, np.nan)
    return Points(threshold=unused, tp=counts["tp"], fp=counts["fp"], fn=counts["fn"], tn=unused)


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
