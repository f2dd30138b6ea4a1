"""The scores of both classes, one above the axis and one below."""

from dataclasses import replace

import numpy as np

from ...._core.counts import OUTCOMES, Numbers
from ...._core.metrics.table import find_threshold_metric
from ...._core.round_numbers import short_text
from ...._models.evaluation.state import EvaluationState
from ...charts.chart import Axis, Chart, Key, Line, Poses
from ...charts.chart_panel import ChartPanel
from ...palette import ACCENT, OUTCOME_COLOURS
from ...positions import Positions
from ...text.caveats import expectation, outliers_note
from ...text.words import OUTCOME_NAMES, describe_counts, narrate_metrics
from .bars import Bars, bar_places
from .count_axis import CountScale

_NARRATED = [find_threshold_metric(name) for name in ("precision", "recall")]
# The opacity of the bars of positives, and of negatives.
_SOLID, _HOLLOW = 0.85, 0.14


class HistogramPanel(ChartPanel[EvaluationState]):
    """Bars coloured by outcome."""

    shows_narration = False

    def draw(self, state: EvaluationState) -> Chart:
        stops, (positives, negatives) = state.stops(), _bars(state)
        scale = CountScale.fitting([positives.counts, negatives.counts], _least_row_weight(state))
        upper = positives.outline(scale.heights(positives.counts))
        lower = negatives.outline(-scale.heights(negatives.counts))
        positive, negative = state.data.classes.names
        return Chart(
            spoken_name="histogram",
            title=f"Scores: {positive} above the axis, {negative} below",
            tag=expectation(state),
            remark=f"{outliers_note(state)} {_crowded_bar_note(positives, negatives)}".strip(),
            alt_text=f"Histogram of scores. {_where_most_score(positive, positives)} "
            f"{_where_most_score(negative, negatives)}",
            x=Axis.spanning("", stops.low, stops.high, least_step=stops.step),
            y=scale.axis(is_weighted=state.data.is_weighted),
            lines=[
                Line(*upper, OUTCOME_COLOURS["fn"], 1.25, fill=_SOLID, side="below"),
                Line(*upper, OUTCOME_COLOURS["tp"], 1.25, fill=_SOLID, side="above"),
                Line(*lower, OUTCOME_COLOURS["tn"], 1.25, fill=_HOLLOW, side="below"),
                Line(*lower, OUTCOME_COLOURS["fp"], 1.25, fill=_HOLLOW, side="above"),
            ],
            keys=tuple(Key(OUTCOME_NAMES[cell], outcome=cell) for cell in OUTCOMES),
            dot_colours=(ACCENT,),
            cursors=("threshold",),
            height=168,
        )

    def dots(self, state: EvaluationState, positions: Positions) -> list[tuple[Numbers, Numbers]]:
        return [(positions["threshold"], np.array([self.chart(state).y.high]))]

    def poses(self, state: EvaluationState, positions: Positions) -> Poses:
        thresholds, (positives, negatives) = positions["threshold"], _bars(state)
        points = state.points(thresholds)
        upper, lower = positives.cuts(thresholds, points.fn), negatives.cuts(thresholds, points.tn)
        return replace(super().poses(state, positions), cuts=[upper, upper, lower, lower])

    def narrations(self, state: EvaluationState, positions: Positions) -> list[str]:
        return narrate_metrics(state, positions["threshold"], _NARRATED)

    def describe(self, state: EvaluationState) -> str:
        return describe_counts(state)


def _bars(state: EvaluationState) -> tuple[Bars, Bars]:
    """Give the bars of the positives and of the negatives."""

    def count() -> tuple[Bars, Bars]:
        places = bar_places(state.stops(), state.data.require_sweep("A histogram"))
        points = state.points(places.thresholds)
        return Bars(places, points.fn), Bars(places, points.tn)

    return state.data.remember(("bars", state.prevalence), count)


def _least_row_weight(state: EvaluationState) -> float:
    """Give the mean weight of a row at the base rate in force, in the class where that is less."""
    sweep = state.data.require_sweep("A histogram")
    sides, factors = (sweep.positives, sweep.negatives), sweep.class_factors(state.prevalence)
    return min(
        factor * side.total / side.rows
        for side, factor in zip(sides, factors, strict=True)
        if side.rows
    )


def _crowded_bar_note(positives: Bars, negatives: Bars) -> str:
    """Warn of a bar that holds most of both classes, and so hides how well they are told apart."""
    is_crowded = np.all([bars.counts > bars.counts.sum() / 2 for bars in (positives, negatives)], 0)
    places = positives.places
    are_bins = np.array_equal(places.lefts, places.thresholds[:-1])
    if not are_bins or not is_crowded.any():
        return ""
    bar = int(is_crowded.argmax())
    low, high = (short_text(float(ends[bar])) for ends in (places.lefts, places.rights))
    return (
        f"Most of both classes are in one bar, from {low} to {high}. Its colours split it as its "
        "rows are split, not at the line."
    )


def _where_most_score(name: str, bars: Bars) -> str:
    if not bars.counts.any():
        return f"No {name} row is drawn."
    running = np.cumsum(bars.counts)
    first, last = running.searchsorted(running[-1] * np.array([0.1, 0.9]))
    low, high = bars.places.thresholds[[first, last + 1]].tolist()
    return f"Most {name} rows score at least {short_text(low)} and under {short_text(high)}."
