"""The scores of both classes, one above the axis and one below."""

import math
from collections.abc import Callable

import numpy as np

from ...._core.counts import OUTCOMES, Floats, Numbers
from ...._core.metrics.table import find_threshold_metric
from ...._core.round_numbers import multiples, round_step, short_text
from ...._decisions.stops import Stops
from ...._models.evaluation.state import EvaluationState
from ...charts.chart import Axis, Chart, Key, Line
from ...charts.chart_panel import ChartPanel
from ...palette import ACCENT, OUTCOME_COLOURS
from ...positions import Positions
from ...text.caveats import expectation
from ...text.words import OUTCOME_NAMES, describe_counts, narrate_metrics

# Past this ratio of the tallest bar to a typical bar of the rarer class, that class would vanish.
_LINEAR_UP_TO = 15
# A tick's label at a lower share of the height would touch the "0".
_CLEAR_OF_ZERO = 0.18


class HistogramPanel(ChartPanel[EvaluationState]):
    """Bars coloured by outcome, split at the threshold."""

    shows_narration = False

    def draw(self, state: EvaluationState) -> Chart:
        stops = state.stops()
        edges = _bin_edges(stops, state.data.size)
        # The bars at the ends also hold any scores that lie beyond the slider.
        points = state.points(np.concatenate(([-np.inf], edges[1:-1], [np.inf])))
        above, below = np.diff(points.fn), np.diff(points.tn)
        row_weight = _lightest_row(state)
        y_axis, height_of = _count_axis(above, below, row_weight, state.data.is_weighted)

        x = np.repeat(edges, 2)
        upper, lower = (np.pad(np.repeat(height_of(bars), 2), 1) for bars in (above, below))
        positive, negative = state.data.classes.names
        return Chart(
            spoken_name="histogram",
            title=f"Scores: {positive} above the axis, {negative} below",
            tag=expectation(state),
            alt_text=f"Histogram of scores. {_where_most_score(positive, above, edges)} "
            f"{_where_most_score(negative, below, edges)}",
            x=Axis.spanning("", stops.low, stops.high),
            y=y_axis,
            lines=[
                Line(x, upper, OUTCOME_COLOURS["fn"], 1.25, fill=0.85, side="below"),
                Line(x, upper, OUTCOME_COLOURS["tp"], 1.25, fill=0.85, side="above"),
                Line(x, -lower, OUTCOME_COLOURS["tn"], 1.25, fill=0.14, side="below"),
                Line(x, -lower, OUTCOME_COLOURS["fp"], 1.25, fill=0.14, side="above"),
            ],
            keys=tuple(Key(OUTCOME_NAMES[cell], outcome=cell) for cell in OUTCOMES),
            dot_colours=(ACCENT,),
            cursors=("threshold",),
            height=168,
        )

    def dots(self, state: EvaluationState, positions: Positions) -> list[tuple[Numbers, Numbers]]:
        return [(positions["threshold"], np.array([self.chart(state).y.high]))]

    def narrations(self, state: EvaluationState, positions: Positions) -> list[str]:
        return narrate_metrics(
            state, positions["threshold"], list(map(find_threshold_metric, ("precision", "recall")))
        )

    def describe(self, state: EvaluationState) -> str:
        return describe_counts(state)


def _bin_edges(stops: Stops, size: int) -> Floats:
    span = stops.high - stops.low
    width = max(round_step(span / (40 if size > 400 else 16)), stops.step)
    # A bar at either end that would be much narrower than the rest joins its neighbour.
    inner = multiples(stops.low + width * 0.6, stops.high - width * 0.6, width)
    return np.array([stops.low, *inner, stops.high])


def _lightest_row(state: EvaluationState) -> float:
    """Give the mean weight of a row in the class where that is least."""
    sweep = state.data.require_sweep("A histogram")
    sides = zip(
        (sweep.positives, sweep.negatives), sweep.class_factors(state.prevalence), strict=True
    )
    return min(factor * side.total / side.rows for side, factor in sides if len(side))


def _count_axis(
    above: Numbers, below: Numbers, row_weight: float, is_weighted: bool
) -> tuple[Axis, Callable[[Numbers], Floats]]:
    """Put both classes on one scale, logarithmic if either would otherwise be too flat to see."""
    tallest = float(max(above.max(), below.max()))
    typical = min(float(np.median(bars[bars > 0])) for bars in (above, below) if bars.any())
    is_log = tallest > _LINEAR_UP_TO * typical

    def height_of(counts: Numbers) -> Floats:
        return np.log10(1 + 2 * counts / row_weight) if is_log else counts.astype(np.float64)

    if is_log:
        highest, lowest = (math.floor(math.log10(x)) for x in (tallest, row_weight * 10))
        stride = max(math.ceil((highest - lowest + 2) / 3), 1)
        marks = [10.0**power for power in range(highest, min(lowest, highest) - 1, -stride)][:3]
    else:
        step = round_step(tallest)
        marks = [step] if is_weighted or step >= 1 else [1.0]
    heights = height_of(np.array(marks)).tolist()
    reach = max(float(height_of(np.array([tallest]))[0]), *heights) * 1.08
    ticks = {0.0: "0"}
    for mark, height in zip(marks, heights, strict=True):
        if height >= _CLEAR_OF_ZERO * reach:
            ticks[height] = ticks[-height] = short_text(mark)
    label = ("weight" if is_weighted else "rows") + (" (log scale)" if is_log else "")
    return Axis(label, -reach, reach, dict(sorted(ticks.items()))), height_of


def _where_most_score(name: str, bars: Numbers, edges: Floats) -> str:
    if not bars.any():
        return f"No row is {name}."
    first, last = np.searchsorted(np.cumsum(bars), bars.sum() * np.array([0.1, 0.9]))
    low, high = short_text(float(edges[first])), short_text(float(edges[last + 1]))
    return f"Most {name} rows score from {low} to {high}."
