"""How much the folds of a cross-validation differ, and where each one's best threshold lies."""

from dataclasses import replace

import numpy as np

from ...._core.constraints import describe
from ...._core.counts import Floats
from ...._core.messages import counted
from ...._core.notes import on_screen
from ...._core.selection import UnreachableTarget
from ...._decisions.goals import Goal
from ...._decisions.search import Search
from ...._models.evaluation.state import EvaluationState
from ...charts.chart import Axis, Chart, Key, Scatter
from ...charts.chart_panel import ChartPanel
from ...palette import GUIDE, series_style
from ...positions import Positions
from ...text.caveats import expectation
from ...text.numerals import metric_texts
from .metric_lines import step_line, traced_thresholds, value_axis

_MOST_FOLDS = 50


def _goal_of(state: EvaluationState) -> Goal:
    """Give the goal that the rule was chosen for, as far as one fold can have it, or else F1."""
    if state.reason is not None and not any(m.is_total for m in state.reason.goal.metrics):
        return replace(state.reason.goal, confidence_level=None)
    return Goal.read("f1", None, None, None)


def _folds(state: EvaluationState) -> list[EvaluationState]:
    """Give the first folds that hold both classes."""
    data = state.data
    table, record = data.require_rows("A chart of folds").source_rows.table, data.cross_validation
    # An update can bring other scores, or a table without that column.
    if record is None or table is None or record.column not in table.names:
        return []
    parts = data.remember("folds", lambda: data.split(record.column).parts.values())
    usable = [part for part in parts if all(part.class_totals)]
    return [replace(state, data=part, own_reason=None) for part in usable[:_MOST_FOLDS]]


class FoldsPanel(ChartPanel[EvaluationState]):
    """A thin line for each fold, with a ring at its best threshold, under the line of all rows."""

    base_rate_moves = "awaited"

    def rebuild_key(self, state: EvaluationState) -> object:
        return state.settings, _goal_of(state)

    def draw(self, state: EvaluationState) -> Chart:
        goal, folds, stops = _goal_of(state), _folds(state), state.stops()
        metric = goal.metric
        at = traced_thresholds(state, metric)
        *series, overall = (metric(each.points(at)) for each in (*folds, state))
        axes = (
            Axis.spanning("Threshold", stops.low, stops.high, least_step=stops.step),
            value_axis(metric.label, metric, [*series, overall]),
        )
        thresholds, values = _best_of_each(folds, goal)
        colour, ring_colour = series_style(0)[0], series_style(1)[0]
        thin = [replace(step_line(at, each, axes, GUIDE, "solid"), width=1) for each in series]
        remark = _remark(state, goal, thresholds, len(folds))
        return Chart(
            spoken_name=f"curves of {metric.in_sentence} in each fold",
            title=f"{metric.label} in each fold",
            tag=expectation(state),
            remark=remark,
            alt_text=f"Line chart of {metric.in_sentence} by threshold, in each fold. {remark}",
            x=axes[0],
            y=axes[1],
            lines=[*thin, step_line(at, overall, axes, colour, "solid")],
            scatters=[Scatter(thresholds.clip(stops.low, stops.high), values, ring_colour, True)],
            keys=(
                Key("all folds", colour),
                Key("one fold", GUIDE),
                Key("its best threshold", ring_colour, is_ring=True),
            ),
            cursors=("threshold",),
        )

    def narrations(self, state: EvaluationState, positions: Positions) -> list[str]:
        metric, texts = _goal_of(state).metric, positions.texts("threshold")
        if not (folds := _folds(state)):
            return [f"At {text}" for text in texts]
        values = [metric(fold.points(positions["threshold"])) for fold in folds]
        lowest, highest = (metric_texts(metric, end.reduce(values)) for end in (np.fmin, np.fmax))
        return [
            f"At {text}: {metric.in_sentence} is from {low} to {high} in the folds"
            for text, low, high in zip(texts, lowest, highest, strict=True)
        ]


def _best_of_each(folds: list[EvaluationState], goal: Goal) -> tuple[Floats, Floats]:
    """Give the best threshold of each fold that can meet the goal, and its value there."""
    thresholds, values = [], []
    for fold in folds:
        try:
            threshold = Search(fold, goal).found().rule.positions["threshold"]
        except UnreachableTarget:
            continue
        thresholds.append(threshold)
        values.append(goal.metric(fold.points(np.array([threshold]))).item())
    return np.array(thresholds, dtype=float), np.array(values, dtype=float)


def _remark(state: EvaluationState, goal: Goal, thresholds: Floats, drawn: int) -> str:
    if not drawn:
        return "No fold can be drawn: these scores have no folds that hold both classes."
    sentences = []
    limits = f" with {on_screen(describe(goal.constraints))}" if goal.constraints else ""
    if len(thresholds):
        sentences.append(
            f"The folds' own thresholds for the best {goal.metric.in_sentence}{limits} run from "
            f"{thresholds.min():.3g} to {thresholds.max():.3g}. A fold is small, so they vary more "
            "than the one that is chosen on all the rows."
        )
    if unreachable := drawn - len(thresholds):
        sentences.append(f"No threshold meets the goal in {counted(unreachable, 'fold')}.")
    if (record := state.data.cross_validation) and drawn < record.splits:
        sentences.append(
            f"{drawn} of {record.splits:,} folds are drawn: the first {_MOST_FOLDS} that hold both "
            "classes."
        )
    return " ".join(sentences)
