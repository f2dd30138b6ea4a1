"""Metrics against the threshold."""

from collections.abc import Sequence

import numpy as np

from ...._core.counts import Numbers
from ...._core.metrics.table import find_threshold_metric
from ...._core.spelling import listed
from ...._decisions.best import best_index
from ...._models.evaluation.state import EvaluationState
from ...._stats.uncertainty import intervals_at, read_confidence
from ...charts.chart import Axis, Chart, Key, Line, Note, Scatter, band
from ...charts.chart_panel import ChartPanel
from ...charts.curves import as_steps, thinned, turning_thresholds, within
from ...palette import series_style
from ...positions import Positions
from ...text.caveats import expectation, outliers_note
from ...text.numerals import metric_texts, rate_text, value_text
from ...text.words import narrate_metrics

# If costs rise past the first of these multiples of the cost of doing without the model, the axis
# ends at the second.
_ZOOM_FROM, _ZOOM_TO = 10, 2.5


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
        shown = np.append(stops.on_track, [stops.low, stops.high])
        points = state.points(np.union1d(turns[stops.are_on_track(turns)], shown))
        series = [metric(points) for metric in self.metrics]
        x_axis = Axis.spanning("Threshold", stops.low, stops.high, least_step=stops.step)
        y_axis = self._y_axis(series)
        lines, keys, ranges = [], [], []
        for index, (metric, values) in enumerate(zip(self.metrics, series, strict=True)):
            colour, dash = series_style(index)
            x, y = thinned(*as_steps(points.threshold, values), x_axis, y_axis)
            lines.append(Line(*within(x, y, y_axis), colour, dash=dash))
            keys.append(Key(metric.in_sentence, colour, dash))
            if len(y):
                first, last = metric_texts(metric, y[[0, -1]])
                ranges.append(f"{metric.label} goes from {first} to {last}.")
        bands = self._bands(state, keys, y_axis)
        if self.confidence:
            label = f"{rate_text(self.confidence.level)} intervals"
            keys.append(Key(label, keys[0].colour, is_area=True))
        rings = []
        if ranges and self.metrics[0].needs == "costs":
            ring, key = _lowest_cost(state, series_style(1)[0])
            rings += [ring] if x_axis.holds(ring.x).all() else []
            keys.append(key)
        middle = (x_axis.low + x_axis.high) / 2, (y_axis.low + y_axis.high) / 2
        reason = self.metrics[0].undefined.format(positive="positive", negative="negative")
        return Chart(
            spoken_name=f"curve of {', '.join(metric.in_sentence for metric in self.metrics)}",
            title=f"{self.metrics[0].label if len(lines) == 1 else 'Metrics'} by threshold",
            tag=expectation(state),
            remark=self._remark(state, series[0], y_axis),
            alt_text=" ".join(["Line chart. As the threshold rises:", *ranges]),
            x=x_axis,
            y=y_axis,
            lines=[*bands, *lines],
            scatters=rings,
            notes=() if ranges else (Note(*middle, reason.capitalize(), "middle"),),
            keys=tuple(keys),
            dot_colours=tuple(line.colour for line in lines),
            cursors=("threshold",),
        )

    def _remark(self, state: EvaluationState, values: Numbers, y_axis: Axis) -> str:
        sentences = [outliers_note(state)]
        if len(off := values[np.isfinite(values) & ~y_axis.holds(values)]):
            (farthest,) = metric_texts(self.metrics[0], off[[np.abs(off).argmax()]])
            sentences.append(f"The curve runs off the chart, as far as {farthest}.")
        return " ".join(filter(None, sentences))

    def _bands(self, state: EvaluationState, keys: list[Key], y_axis: Axis) -> list[Line]:
        if self.confidence is None:
            return []
        stops = state.stops().on_track
        intervals = intervals_at(state, self.metrics, stops, self.confidence)
        # A point's interval holds back to the stop before it, as its value does.
        x = np.repeat(stops, 2)[:-1]
        bands = []
        for ends, key in zip(intervals, keys, strict=True):
            low, high = (np.clip(end, y_axis.low, y_axis.high).repeat(2)[1:] for end in ends)
            bands.append(band(x, (low, high), key.colour))
        return bands

    def _y_axis(self, series: list[Numbers]) -> Axis:
        values = np.concatenate([values[np.isfinite(values)] for values in series])
        lowest, highest = float(values.min(initial=0)), float(values.max(initial=0))
        label = self.metrics[0].label if len(series) == 1 else "Value"
        if self.metrics[0].bounds is not None:
            return Axis.of_shares(label, lowest, 1)
        # With a rare class, the worst thresholds are so bad that all the others would look alike.
        if self.metrics[0].higher_is_better:
            lowest = max(lowest, -highest) if highest > 0 else lowest
        elif len(values):
            # The ends of the curve flag all and nothing. The better of the two is the one to beat.
            to_beat = float(min(values[0], values[-1])) - lowest
            if 0 < _ZOOM_FROM * to_beat < highest - lowest:
                highest = lowest + _ZOOM_TO * to_beat
        return Axis.of_shares(label, lowest, highest if highest > lowest else lowest + 1)

    def dots(self, state: EvaluationState, positions: Positions) -> list[tuple[Numbers, Numbers]]:
        points = state.points(positions["threshold"])
        return [(points.threshold, metric(points)) for metric in self.metrics]

    def narrations(self, state: EvaluationState, positions: Positions) -> list[str]:
        return narrate_metrics(state, positions["threshold"], self.metrics)


def _lowest_cost(state: EvaluationState, colour: str) -> tuple[Scatter, Key]:
    """Ring the threshold that costs least, and give its entry in the legend."""
    points = state.adjusted(state.data.require_sweep("A curve").all_points())
    costs = find_threshold_metric("cost")(points)
    index = best_index(costs, np.ones(len(costs), dtype=bool), higher_is_better=False)
    assert index is not None
    threshold, cost = float(points.threshold[index]), float(costs[index])
    where = "by flagging nothing" if threshold == np.inf else f"near {threshold:.3g}"
    x = state.stops().high if threshold == np.inf else threshold
    ring = Scatter(np.array([x]), np.array([cost]), colour, is_hollow=True)
    return ring, Key(f"lowest {value_text(cost)}, {where}", colour, is_ring=True)
