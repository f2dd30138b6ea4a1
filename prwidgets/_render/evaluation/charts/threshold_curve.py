"""Metrics against the threshold."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...._core.counts import Numbers
from ...._core.messages import listed
from ...._core.metrics.definitions import ThresholdMetric
from ...._core.metrics.table import find_threshold_metric
from ...._decisions.best import best_index
from ...._models.evaluation.state import EvaluationState
from ...._stats.uncertainty import read_confidence
from ...charts.chart import Annotation, Axis, Chart, Key, Scatter
from ...charts.chart_panel import ChartPanel
from ...palette import series_style
from ...panel import Saved
from ...positions import Positions
from ...text.caveats import expectation, outliers_note
from ...text.numerals import metric_texts, rate_text
from ...text.words import narrate_metrics
from .metric_lines import (
    TREAT_KEYS,
    interval_bands,
    is_decision_curve,
    off_the_chart_note,
    step_line,
    traced_thresholds,
    treat_all,
    treat_none,
    value_axis,
)


class ThresholdCurvePanel(ChartPanel[EvaluationState]):
    """A line for each metric, and a cursor at the threshold."""

    base_rate_moves = "awaited"

    def __init__(self, names: Sequence[str], confidence_level: float | None) -> None:
        self.confidence = None if confidence_level is None else read_confidence(confidence_level)
        self.metrics = [find_threshold_metric(name) for name in names]
        if not names:
            raise ValueError("metrics is empty. Name at least one, such as 'precision'.")
        if len(names) > 1 and not _share_a_unit(self.metrics):
            raise ValueError(
                f"{listed(names)} have different units, so they cannot share an axis. "
                "Only metrics that lie between 0 and 1 can. Draw the others in separate charts."
            )

    def saved(self, model: Any, state: EvaluationState, *, with_rows: bool) -> Saved:
        if state.costs is None and self.metrics[0].needs == "costs":
            return Saved(
                self,
                omission="This curve is empty, because no costs are set. Set them first, as in "
                "ev.costs = prw.Costs(fp=1, fn=9).",
            )
        return Saved(self)

    def draw(self, state: EvaluationState) -> Chart:
        stops = state.stops()
        first = self.metrics[0]
        at = traced_thresholds(state, first)
        points = state.points(at)
        series = [metric(points) for metric in self.metrics]
        x_axis = Axis.spanning("Threshold", stops.low, stops.high, least_step=stops.step)
        widest = next((metric for metric in self.metrics if metric.bounds is None), first)
        y_axis = value_axis(first.label if len(series) == 1 else "Value", widest, series)
        lines, keys, ranges = [], [], []
        for index, (metric, values) in enumerate(zip(self.metrics, series, strict=True)):
            colour, dash = series_style(index)
            lines.append(step_line(at, values, (x_axis, y_axis), colour, dash))
            keys.append(Key(metric.in_sentence, colour, dash))
            from_left = values[::-1] if state.data.direction.is_down else values
            if len(defined := from_left[~np.isnan(from_left)]):
                start, end = metric_texts(metric, defined[[0, -1]])
                ranges.append(f"{metric.label} goes from {start} to {end}.")
        colours = {metric: line.colour for metric, line in zip(self.metrics, lines, strict=True)}
        behind, rings = [], []
        if self.confidence:
            behind += interval_bands(state, colours, self.confidence, y_axis)
            label = f"{rate_text(self.confidence.level)} intervals"
            keys.append(Key(label, keys[0].colour, is_area=True))
        title = f"{first.label if len(lines) == 1 else 'Metrics'} by threshold"
        if is_decision_curve(first):
            title = "Decision curve"
            behind += [treat_all(state, (x_axis, y_axis)), treat_none(x_axis)]
            keys += TREAT_KEYS
        if ranges and first.needs == "costs":
            ring, key = _lowest_cost(state, first, series_style(1)[0])
            rings += [ring] if x_axis.holds(ring.x).all() else []
            keys.append(key)
        middle = (x_axis.low + x_axis.high) / 2, (y_axis.low + y_axis.high) / 2
        reason = first.undefined.format(positive="positive", negative="negative")
        remarks = outliers_note(state), off_the_chart_note(first, series[0], y_axis)
        return Chart(
            spoken_name=f"curve of {', '.join(metric.in_sentence for metric in self.metrics)}",
            title=title,
            tag=expectation(state),
            remark=" ".join(filter(None, remarks)),
            alt_text=" ".join(["Line chart. As the threshold rises:", *ranges]),
            x=x_axis,
            y=y_axis,
            lines=[*behind, *lines],
            scatters=rings,
            notes=() if ranges else (Annotation(*middle, reason.capitalize(), "middle"),),
            keys=tuple(keys),
            dot_colours=tuple(line.colour for line in lines),
            cursors=("threshold",),
        )

    def dots(self, state: EvaluationState, positions: Positions) -> list[tuple[Numbers, Numbers]]:
        points = state.points(positions["threshold"])
        return [(positions["threshold"], metric(points)) for metric in self.metrics]

    def narrations(self, state: EvaluationState, positions: Positions) -> list[str]:
        return narrate_metrics(state, positions["threshold"], self.metrics)


def _share_a_unit(metrics: Sequence[ThresholdMetric]) -> bool:
    """Whether they are all counts, or all shares. A user's metric that is no sum may be a share."""
    are_shares = all(m.bounds is not None or (m.is_own and not m.is_total) for m in metrics)
    return are_shares or all(metric.is_count for metric in metrics)


def _lowest_cost(
    state: EvaluationState, metric: ThresholdMetric, colour: str
) -> tuple[Scatter, Key]:
    """Ring the threshold that costs least, and give its entry in the legend."""
    points = state.adjusted(state.priced_sweep("A curve").all_points())
    costs = metric(points)
    index = best_index(costs, np.ones(len(costs), dtype=bool), higher_is_better=False)
    assert index is not None
    cut = float(points.threshold[index])
    turn = state.data.direction.turn
    where = "by flagging nothing" if cut == np.inf else f"near {turn(cut):.3g}"
    x = turn(state.cut_stops().high if cut == np.inf else cut)
    ring = Scatter(np.array([x]), costs[[index]], colour, is_hollow=True)
    return ring, Key(f"lowest {metric_texts(metric, ring.y)[0]}, {where}", colour, is_ring=True)
