"""Lines of a metric against the threshold, for the charts of one model and of several."""

from collections.abc import Sequence

import numpy as np

from ...._core.counts import Floats, Numbers
from ...._core.metrics.definitions import ThresholdMetric
from ...._models.evaluation.state import EvaluationState
from ...._stats.intervals import Confidence
from ...._stats.uncertainty import intervals_at
from ...charts.chart import Axis, Key, Line, band
from ...charts.curves import as_steps, thinned, turning_thresholds, within
from ...palette import GUIDE, Dash
from ...text.numerals import metric_texts

# If costs rise past the first of these multiples of the cost of doing without the model, the axis
# ends at the second.
_ZOOM_FROM, _ZOOM_TO = 10, 2.5
# Below no benefit at all, a decision curve's axis goes on for this share of its top.
_ROOM_FOR_HARM = 0.25


def traced_thresholds(state: EvaluationState, metric: ThresholdMetric) -> Floats:
    """List the thresholds to draw a metric at, from the one that flags the most."""
    stops = state.stops()
    turns = turning_thresholds(state.data)
    shown = np.concatenate(
        (turns[stops.are_on_track(turns)], stops.on_track, [stops.low, stops.high])
    )
    if metric.uses_threshold:
        # Such a metric also changes between two scores.
        between = np.linspace(stops.low, stops.high, 300)
        shown = np.append(shown, state.data.require_sweep("A curve").cheap_near(between))
    return state.thresholds(np.unique(state.cuts(shown)))


def step_line(
    at: Floats, values: Numbers, axes: tuple[Axis, Axis], colour: str, dash: Dash
) -> Line:
    return Line(*within(*thinned(*as_steps(at, values), *axes), axes[1]), colour, dash=dash)


def value_axis(label: str, metric: ThresholdMetric, series: Sequence[Numbers]) -> Axis:
    values = np.concatenate([values[np.isfinite(values)] for values in series])
    lowest, highest = float(values.min(initial=0)), float(values.max(initial=0))
    if metric.bounds is not None:
        return Axis.of_shares(label, lowest, 1)
    # With a rare class, the worst thresholds are so bad that all the others would look alike.
    if is_decision_curve(metric):
        lowest = -_ROOM_FOR_HARM * highest if highest > 0 else lowest
    elif len(values) and not metric.higher_is_better and not (metric.is_own or metric.is_count):
        # The ends of the curve flag all and nothing. The better of the two is the one to beat.
        to_beat = float(min(values[0], values[-1])) - lowest
        if 0 < _ZOOM_FROM * to_beat < highest - lowest:
            highest = lowest + _ZOOM_TO * to_beat
    return Axis.of_shares(label, lowest, highest if highest > lowest else lowest + 1)


def off_the_chart_note(metric: ThresholdMetric, values: Numbers, y_axis: Axis) -> str:
    if not len(off := values[np.isfinite(values) & ~y_axis.holds(values)]):
        return ""
    (farthest,) = metric_texts(metric, off[[np.abs(off).argmax()]])
    return f"The curve runs off the chart, as far as {farthest}."


def interval_bands(
    state: EvaluationState,
    colours: dict[ThresholdMetric, str],
    confidence: Confidence,
    y_axis: Axis,
) -> list[Line]:
    stops = state.thresholds(state.cut_stops().on_track)
    # A point's interval holds back to the stop before it, as its value does.
    x = np.repeat(stops, 2)[:-1]
    bands = []
    intervals = intervals_at(state, list(colours), stops, confidence)
    for ends, colour in zip(intervals, colours.values(), strict=True):
        low, high = (np.clip(end, y_axis.low, y_axis.high).repeat(2)[1:] for end in ends)
        bands.append(band(x, (low, high), colour))
    return bands


def is_decision_curve(metric: ThresholdMetric) -> bool:
    return metric.name == "net_benefit"


def treat_all(state: EvaluationState, axes: tuple[Axis, Axis], colour: str = GUIDE) -> Line:
    """Trace the net benefit of flagging every row, until it leaves the chart."""
    rate = state.prevalence or state.data.base_rate
    floor = axes[1].low
    last = min((rate - floor) / (1 - floor), axes[0].high, 1 - 1e-9)
    at = np.linspace(min(max(axes[0].low, 0), last), last, 40)
    benefits = rate - (1 - rate) * at / (1 - at)
    return Line(at, np.where(benefits <= axes[1].high, benefits, np.nan), colour, 1.5, "dashed")


def treat_none(x_axis: Axis) -> Line:
    return Line(np.array([x_axis.low, x_axis.high]), np.zeros(2), GUIDE, 1.5, "dotted")


TREAT_KEYS = (Key("treat all", GUIDE, "dashed"), Key("treat none", GUIDE, "dotted"))
