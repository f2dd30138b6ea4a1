"""A row for each member: a small histogram with its own handle, its counts and its intervals."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any

import numpy as np

from ..._core.counts import Floats, Outcome
from ..._core.messages import counted, member_name, plural_of
from ..._core.metrics.table import find_threshold_metric
from ..._decisions.decision.model import Decision
from ..._decisions.rules import LEADER
from ..._decisions.stops import Stops
from ..._models.evaluation.state import EvaluationState
from ..._models.members.state import MembersState
from ..._stats.intervals import Confidence
from ..._stats.uncertainty import intervals_at
from ..charts.chart import Chart, Poses
from ..charts.svg import bare_plot, pose_columns
from ..evaluation.charts.histogram import Histogram
from ..panel import Columns, Slots
from ..panels.readouts import Readout
from ..panels.slider import end_texts, handle_columns, rule_note_slots
from ..pictures import TableCell, TablePicture, text_cells
from ..positions import Positions
from ..text.caveats import expectation, positives_text, rough_interval_notes
from ..text.numerals import count_texts, widest_count
from ..text.words import OUTCOME_NAMES
from .listing import IN_A_PAGE, ListedPanel, MemberList

CELLS: tuple[Outcome, ...] = ("tp", "fp", "fn")
_METRICS = [find_threshold_metric(name) for name in ("precision", "recall")]


def member_readouts(member: EvaluationState, thresholds: Floats | None = None) -> list[Readout]:
    points = member.points(thresholds)
    intervals = intervals_at(member, _METRICS, thresholds, Confidence())
    return [
        Readout(metric.label, metric, metric(points), ends=ends)
        for metric, ends in zip(_METRICS, intervals, strict=True)
    ]


class MemberRowsPanel(ListedPanel):
    """One page of the members."""

    template = "members"
    styles = ("dots", "rows", "form", "slider", "members")
    is_drawing = True

    def __init__(self, members: MemberList, on_open: Callable[[Hashable], None] | None) -> None:
        super().__init__(members)
        self.on_open = on_open

    def _notes(self, state: MembersState) -> list[str]:
        shown = [state.members[key].data for key in self.followed()]
        notes = []
        if any(data.has_intervals for data in shown):
            notes.append("Each line is a 95% confidence interval for that one value")
        notes += rough_interval_notes(shown)
        if any(data.is_weighted for data in shown):
            notes.append("Counts are sums of weights")
        return notes

    def _scale(self, state: MembersState) -> Stops:
        """Give the ends of one track that spans those of all the members on show."""
        each = [state.members[key].stops() for key in self.followed() or list(state.members)[:1]]
        ends = np.concatenate([stops.on_track[[0, -1]] for stops in each])
        return replace(
            each[0],
            values=np.array([ends.min(), ends.max()]),
            track=(min(stops.low for stops in each), max(stops.high for stops in each)),
            are_probabilities=all(stops.are_probabilities for stops in each),
        )

    def context(self, state: MembersState) -> dict[str, Any]:
        rows = []
        scale = self._scale(state)
        for at, key in enumerate(self.followed()):
            member = state.members[key]
            row = {"name": member_name(key), "plot": ""}
            row |= {"size": _size_text(member), "symbol": member.data.direction.symbol}
            if member.data.size:
                chart = _chart(member, scale)
                pose = _poses(member, np.array([member.threshold]))
                row |= {"plot": bare_plot(chart, pose, f"plot{at}_"), "alt_text": chart.alt_text}
            rows.append(row)
        shown = (state.members[key] for key in self.followed())
        lowest, highest = end_texts(scale)
        about_plots = (
            f"The scores of every {state.noun} are on one scale, from {lowest} to {highest}. "
            "Positives stand above an axis and negatives below, often on a log scale"
        )
        return {
            "noun": state.noun,
            "rows": rows,
            "scale": scale,
            "ends": [lowest, highest],
            "digits": max((len(widest_count(m.points().total)) for m in shown), default=0),
            "cells": {cell: OUTCOME_NAMES[cell] for cell in CELLS},
            "labels": [metric.label for metric in _METRICS],
            "can_open": self.on_open is not None,
            "is_paged": len(state.members) > IN_A_PAGE,
            "page_size": IN_A_PAGE,
            "notes": [about_plots, *self._notes(state)],
        }

    def slots_by_position(self, state: MembersState, positions: Positions) -> Columns:
        columns: Columns = {}
        scale = self._scale(state)
        for at, key in self.to_fill(state, positions):
            member = state.members[key]
            control = state.control_of(key)
            thresholds = positions[control]
            handle = handle_columns(positions, control, track=scale)
            del handle["along"]
            columns |= {f"{slot}{at}": texts for slot, texts in handle.items()}
            points = member.points(thresholds)
            columns |= {f"{cell}{at}": count_texts(points[cell]) for cell in CELLS}
            for index, readout in enumerate(member_readouts(member, thresholds)):
                columns |= readout.columns(f"{at}_{index}")
                is_undefined = np.isnan(readout.values)
                columns[f"shown{at}_{index}"] = np.where(is_undefined, "hidden", "visible").tolist()
            if member.data.size:
                cuts = pose_columns(_chart(member, scale), _poses(member, thresholds))
                columns |= {f"plot{at}_{slot}": texts for slot, texts in cuts.items()}
            if positions.moving is not None:
                # The player reads a control's stops from these.
                columns |= {slot: handle[slot] for slot in ("position", "handle")}
        return columns

    def kernel_slots(self, state: MembersState) -> Slots:
        # A slider that sets all the members has the notes under it already.
        notes = {"rule_notes": ""} if LEADER in state.rule.positions else rule_note_slots(state)
        reset = {"reset_display": "block" if state.has_left_applied else "none"}
        return self.members.pager_slots(state) | notes | reset

    def act(self, model: Any, state: MembersState, action: str, value: Any) -> None:
        if action == "open" and self.on_open is not None:
            self.on_open(self.followed()[int(value)])
        elif action == "go back":
            assert state.applied_by_key is not None
            model.apply(Decision(state.applied_by_key))
        else:
            self.members.turn(int(value))

    def describe(self, state: MembersState) -> str:
        return ", ".join(f"{key}={state.members[key].threshold!r}" for key in self.followed())

    def picture(self, state: MembersState) -> TablePicture:
        frame = self.frame(state)
        titles = (metric.label for metric in _METRICS)
        table = [text_cells(state.noun.capitalize(), "Threshold", *map(str.upper, CELLS), *titles)]
        for at, key in enumerate(self.followed()):
            numbers = (frame[f"{slot}{at}"] for slot in ("position", *CELLS))
            readouts = member_readouts(state.members[key])
            cells = (TableCell(each.text_with_range(), gauge=each.gauge()) for each in readouts)
            table.append([*text_cells(member_name(key), *numbers), *cells])
        is_whole = len(self.followed()) == len(state.members)
        title = f"The {plural_of(state.noun)}" if is_whole else frame["extent"]
        notes = [*self._notes(state), frame["rule_notes"]]
        return TablePicture(title=title, rows=table, notes=notes)


def _size_text(member: EvaluationState) -> str:
    facts = [positives_text(member.data), expectation(member)]
    if member.data.dropped:
        facts.append(f"{counted(member.data.dropped, 'row')} left out")
    return " · ".join(filter(None, facts))


def _chart(member: EvaluationState, scale: Stops) -> Chart:
    def draw() -> Chart:
        histogram = Histogram(member)
        return histogram.chart(histogram.outcome_lines(), [], [])

    chart = member.data.remember(("small histogram", member.prevalence), draw)
    return replace(chart, x=replace(chart.x, low=scale.low, high=scale.high))


def _poses(member: EvaluationState, thresholds: Floats) -> Poses:
    upper, lower = Histogram(member).cuts(thresholds)
    return Poses(cuts=[upper, upper, lower, lower])
