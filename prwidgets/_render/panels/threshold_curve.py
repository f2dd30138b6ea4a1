"""Metrics against the threshold."""

from collections.abc import Sequence

import numpy as np

from ..._core.counts import Floats, Numbers
from ..._core.metrics import find_threshold_metric
from ..._core.spelling import listed
from ..._models.snapshot import Snapshot
from ..._models.uncertainty import quick_intervals, read_confidence
from ..caveats import expectation
from ..chart import Axis, Chart, ChartPanel, Key, Line, Note, band
from ..curves import as_steps, thinned, turning_thresholds
from ..numerals import metric_texts, rate_text
from ..palette import series_style
from ..stops import required_stops
from ..words import in_sentence, readings


class ThresholdCurvePanel(ChartPanel[Snapshot]):
    """A line for each metric, and a rule at the threshold."""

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

    def stands_alone(self, state: Snapshot) -> bool:
        lacks_costs = state.costs is None and self.metrics[0].needs == "costs"
        return super().stands_alone(state) and not lacks_costs

    def draw(self, state: Snapshot) -> Chart:
        stops = required_stops(state)
        turns = turning_thresholds(state.sample.require_sweep("A curve"))
        points = state.points(np.union1d(turns[turns < stops.high], stops.values))
        series = [metric(points) for metric in self.metrics]
        x_axis, y_axis = Axis.spanning("Threshold", stops.low, stops.high), self._y_axis(series)
        lines, keys, ranges = [], [], []
        for place, (metric, values) in enumerate(zip(self.metrics, series, strict=True)):
            colour, dash = series_style(place)
            x, y = thinned(*as_steps(points.threshold, values), x_axis, y_axis)
            lines.append(Line(x, y, colour, dash=dash))
            keys.append(Key(in_sentence(metric), colour, dash))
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
            kind=f"curve of {', '.join(map(in_sentence, self.metrics))}",
            title=f"{self.metrics[0].label if len(lines) == 1 else 'Metrics'} by threshold",
            tag=expectation(state),
            alternative=" ".join(["Line chart. As the threshold rises:", *ranges]),
            x=x_axis,
            y=y_axis,
            lines=[*bands, *lines],
            notes=() if ranges else (Note(*middle, reason.capitalize(), "middle"),),
            keys=tuple(keys),
            dots=tuple(line.colour for line in lines),
            has_rule=True,
        )

    def _bands(self, state: Snapshot, keys: list[Key]) -> list[Line]:
        if self.confidence is None:
            return []
        stops = required_stops(state).values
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

    def dots(self, state: Snapshot, positions: Floats) -> list[tuple[Numbers, Numbers]]:
        points = state.points(positions)
        return [(positions, metric(points)) for metric in self.metrics]

    def readings(self, state: Snapshot, positions: Floats) -> list[str]:
        return readings(state, positions, self.metrics)
