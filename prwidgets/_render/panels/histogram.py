"""The scores of both classes, one above the axis and one below."""

import math
from collections.abc import Callable

import numpy as np

from ..._core.counts import OUTCOMES, Floats, Numbers
from ..._core.metrics import find_threshold_metric
from ..._models.snapshot import Snapshot
from ..caveats import expectation
from ..chart import Axis, Chart, ChartPanel, Key, Line
from ..palette import ACCENT, OUTCOME_COLOURS
from ..stops import Stops, required_stops
from ..ticks import multiples, round_step, short_text
from ..words import OUTCOME_NAMES, readings
from .matrix import describe_counts

# Past this ratio of the tallest bar to a typical bar of the rarer class, that class would vanish.
_LINEAR_UP_TO = 15
# A tick's label at a lower share of the height would touch the "0".
_CLEAR_OF_ZERO = 0.18


class HistogramPanel(ChartPanel[Snapshot]):
    """Bars coloured by outcome, split at the threshold."""

    shows_reading = False

    def draw(self, state: Snapshot) -> Chart:
        stops = required_stops(state)
        edges = _bin_edges(stops, state.sample.size)
        # The bars at the ends also hold any scores that lie beyond the slider.
        points = state.points(np.concatenate(([-np.inf], edges[1:-1], [np.inf])))
        above, below = np.diff(points.fn), np.diff(points.tn)
        row_weight = _lightest_row(state)
        y_axis, height_of = _count_axis(above, below, row_weight, state.sample.is_weighted)

        x = np.repeat(edges, 2)
        upper, lower = (np.pad(np.repeat(height_of(bars), 2), 1) for bars in (above, below))
        positive, negative = state.sample.classes.names
        return Chart(
            kind="histogram",
            title=f"Scores: {positive} above the axis, {negative} below",
            tag=expectation(state),
            alternative=f"Histogram of scores. {_bulk(positive, above, edges)} "
            f"{_bulk(negative, below, edges)}",
            x=Axis.spanning("", stops.low, stops.high),
            y=y_axis,
            lines=[
                Line(x, upper, OUTCOME_COLOURS["fn"], 1.25, fill=0.85, side="below"),
                Line(x, upper, OUTCOME_COLOURS["tp"], 1.25, fill=0.85, side="above"),
                Line(x, -lower, OUTCOME_COLOURS["tn"], 1.25, fill=0.14, side="below"),
                Line(x, -lower, OUTCOME_COLOURS["fp"], 1.25, fill=0.14, side="above"),
            ],
            keys=tuple(Key(OUTCOME_NAMES[cell], outcome=cell) for cell in OUTCOMES),
            dots=(ACCENT,),
            has_rule=True,
            height=168,
        )

    def dots(self, state: Snapshot, positions: Floats) -> list[tuple[Numbers, Numbers]]:
        return [(positions, np.full(len(positions), self.chart(state).y.high))]

    def readings(self, state: Snapshot, positions: Floats) -> list[str]:
        return readings(state, positions, list(map(find_threshold_metric, ("precision", "recall"))))

    def describe(self, state: Snapshot) -> str:
        return describe_counts(state)


def _bin_edges(stops: Stops, size: int) -> Floats:
    span = stops.high - stops.low
    width = max(round_step(span / (40 if size > 400 else 16)), stops.step)
    # A sliver at either end joins its neighbour.
    inner = multiples(stops.low + width * 0.6, stops.high - width * 0.6, width)
    return np.array([stops.low, *inner, stops.high])


def _lightest_row(state: Snapshot) -> float:
    """Give the mean weight of a row in the class where that is least."""
    sweep = state.sample.require_sweep("A histogram")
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


def _bulk(name: str, bars: Numbers, edges: Floats) -> str:
    if not bars.any():
        return f"No row is {name}."
    first, last = np.searchsorted(np.cumsum(bars), bars.sum() * np.array([0.1, 0.9]))
    low, high = short_text(float(edges[first])), short_text(float(edges[last + 1]))
    return f"Most {name} rows score from {low} to {high}."
