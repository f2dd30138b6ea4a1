"""Metrics against the threshold."""

from collections.abc import Sequence

import numpy as np

from ...._core.counts import Numbers
from ...._core.metrics.table import find_threshold_metric
from ...._core.spelling import listed
from ...._models.evaluation.state import EvaluationState
from ...._stats.uncertainty import quick_intervals, read_confidence
from ...charts.chart import Axis, Chart, Key, Line, Note, band
from ...charts.chart_panel import ChartPanel
from ...charts.curves import as_steps, thinned, turning_thresholds
from ...palette import series_style
from ...positions import Positions
from ...text.caveats import expectation
from ...text.numerals import metric_texts, rate_text
from ...text.words import narrate_metrics


class ThresholdCurvePanel(ChartPanel[EvaluationState]):
    """A line for each metric, and a cursor at the threshold."""

    def __init__(self, names: Sequence[str], confidence_level: float | None) -> None:
        self.confidence = None if confidence_level is None else read_confidence(confidence_level)
        self.metrics = [find_threshold_metric(name) for name in names]
        if not names:
            raise ValueError("metrics is empty. Name at least one, such as 'precision'.")
        if len(names) > 1 and any(metric.bounds is None for metric in self.metrics):
            raise ValueError(
                f"{listed(names)} have different units, so they cannot share an axis. "
                "Give each metric that is not a share a ThresholdCurve of its own."
            )

    def why_not_in_page(self, state: EvaluationState) -> str:
        if state.costs is None and self.metrics[0].needs == "costs":
            return (
                "This curve is empty, because no costs are set. Set them first, as in "
                "ev.costs = prw.Costs(fp=1, fn=9)."
            )
        return super().why_not_in_page(state)

    def draw(self, state: EvaluationState) -> Chart:
        stops = state.stops()
        turns = turning_thresholds(state.data.require_sweep("A curve"))
        points = state.points(np.union1d(turns[turns < stops.high], stops.values))
        series = [metric(points) for metric in self.metrics]
        x_axis, y_axis = Axis.spanning("Threshold", stops.low, stops.high), self._y_axis(series)
        lines, keys, ranges = [], [], []
        for index, (metric, values) in enumerate(zip(self.metrics, series, strict=True)):
            colour, dash = series_style(index)
            x, y = thinned(*as_steps(points.threshold, values), x_axis, y_axis)
            lines.append(Line(x, y, colour, dash=dash))
            keys.append(Key(metric.in_sentence, colour, dash))
            if len(y):
                first, last = metric_texts(metric, y[[0, -1]])
                ranges.append(f"{metric.label} goes from {first} to {last}.")
        bands = self._bands(state, keys)
        if self.confidence and bands:
            label = f"{rate_text(self.confidence.level)} intervals"
            keys.append(Key(label, keys[0].colour, is_area=True))
        middle = (x_axis.low + x_axis.high) / 2, (y_axis.low + y_axis.high) / 2
        reason = self.metrics[0].undefined.format(positive="positive", negative="negative")
        return Chart(
            spoken_name=f"curve of {', '.join(metric.in_sentence for metric in self.metrics)}",
            title=f"{self.metrics[0].label if len(lines) == 1 else 'Metrics'} by threshold",
            tag=expectation(state),
            alt_text=" ".join(["Line chart. As the threshold rises:", *ranges]),
            x=x_axis,
            y=y_axis,
            lines=[*bands, *lines],
            notes=() if ranges else (Note(*middle, reason.capitalize(), "middle"),),
            keys=tuple(keys),
            dot_colours=tuple(line.colour for line in lines),
            cursors=("threshold",),
        )

    def _bands(self, state: EvaluationState, keys: list[Key]) -> list[Line]:
        if self.confidence is None:
            return []
        stops = state.stops().values
        intervals = quick_intervals(state, self.metrics, stops, self.confidence)
        # A point's interval holds back to the stop before it, as its value does.
        x = np.repeat(stops, 2)[:-1]
        return [
            band(x, (np.repeat(ends[0], 2)[1:], np.repeat(ends[1], 2)[1:]), key.colour)
            for ends, key in zip(intervals, keys, strict=True)
            if ends is not None
        ]

    def _y_axis(self, series: list[Numbers]) -> Axis:
        values = np.concatenate([values[np.isfinite(values)] for values in series])
        lowest, highest = float(values.min(initial=0)), float(values.max(initial=0))
        label = self.metrics[0].label if len(series) == 1 else "Value"
        if self.metrics[0].bounds is None:
            return Axis.of_shares(label, lowest, highest if highest > lowest else lowest + 1)
        return Axis.of_shares(label, lowest, 1)

    def dots(self, state: EvaluationState, positions: Positions) -> list[tuple[Numbers, Numbers]]:
        points = state.points(positions["threshold"])
        return [(points.threshold, metric(points)) for metric in self.metrics]

    def narrations(self, state: EvaluationState, positions: Positions) -> list[str]:
        return narrate_metrics(state, positions["threshold"], self.metrics)
