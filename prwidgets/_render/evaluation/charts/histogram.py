"""The scores of both classes, one above the axis and one below."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...._core.counts import ACCOUNTS, OUTCOMES, Floats, Numbers
from ...._core.metrics.table import find_threshold_metric
from ...._core.round_numbers import short_text
from ...._decisions.rules import Control
from ...._models.evaluation.state import EvaluationState
from ...charts.chart import Axis, Chart, Key, Line, Poses
from ...charts.chart_panel import ChartPanel
from ...palette import ACCENT, OUTCOME_COLOURS
from ...positions import Positions
from ...text.caveats import ceiling_note, expectation, outliers_note
from ...text.words import OUTCOME_NAMES, describe_counts, narrate_metrics
from .bars import Bars, bar_places
from .count_axis import CountScale

_NARRATED = [find_threshold_metric(name) for name in ("precision", "recall")]
# The opacity of the bars of positives, and of negatives.
_SOLID, _HOLLOW = 0.85, 0.14


class Histogram:
    """The chart's parts. Bars are counted on the sweep's scale, and drawn on the user's."""

    def __init__(self, state: EvaluationState) -> None:
        state.data.require_some()
        self._state, self._turn = state, state.data.direction.turn
        self._positives, self._negatives = _bars(state)

    @cached_property
    def _scale(self) -> CountScale:
        counts = [self._positives.counts, self._negatives.counts]
        return CountScale.fitting(counts, _least_row_weight(self._state))

    def outline(self, colour: str, fill: float, *, of_positives: bool) -> Line:
        bars, sign = (self._positives, 1) if of_positives else (self._negatives, -1)
        x, y = bars.outline(sign * self._scale.heights(bars.counts))
        order = slice(None, None, -1 if self._state.data.direction.is_down else 1)
        return Line(self._turn(x)[order], y[order], colour, 1.25, fill=fill)

    def outcome_lines(self, solid: float = _SOLID) -> list[Line]:
        """Give the bars of fn, tp, tn and fp, each to be cut where its outcome ends."""
        lines = []
        for cell in ("fn", "tp", "tn", "fp"):
            account = ACCOUNTS[cell]
            fill = solid if account.is_of_positives else _HOLLOW
            line = self.outline(
                OUTCOME_COLOURS[account.cell], fill, of_positives=account.is_of_positives
            )
            is_above = account.is_of_flagged != self._state.data.direction.is_down
            lines.append(replace(line, side="above" if is_above else "below"))
        return lines

    def cuts(self, thresholds: Floats) -> tuple[Floats, Floats]:
        """Say where each threshold parts the bars of the positives, and those of the negatives."""
        points = self._state.points(thresholds)
        turn = self._turn
        upper = self._positives.cuts(points.threshold, points.fn)
        return turn(upper), turn(self._negatives.cuts(points.threshold, points.tn))

    def chart(
        self, lines: Sequence[Line], keys: Sequence[Key], cursors: Sequence[Control]
    ) -> Chart:
        state = self._state
        stops = self._state.stops()
        positive, negative = state.data.classes.names
        remarks = ceiling_note(state.data), outliers_note(state), self._crowded_bar_note()
        return Chart(
            spoken_name="histogram",
            title=f"Scores: {positive} above the axis, {negative} below",
            tag=expectation(state),
            remark=" ".join(filter(None, remarks)),
            alt_text=f"Histogram of scores. {self._where_most_score(positive, self._positives)} "
            f"{self._where_most_score(negative, self._negatives)}",
            x=Axis.spanning("", stops.low, stops.high, least_step=stops.step),
            y=self._scale.axis(is_weighted=state.data.is_weighted),
            lines=lines,
            keys=tuple(keys),
            dot_colours=(ACCENT,) * len(cursors),
            cursors=tuple(cursors),
            height=168,
        )

    def _end_texts(self, *cuts: float) -> list[str]:
        return [short_text(end) for end in sorted(self._turn(float(cut)) for cut in cuts)]

    def _crowded_bar_note(self) -> str:
        """Warn of a bar that holds most of both classes, and so hides how well they differ."""
        both = (self._positives, self._negatives)
        places = self._positives.places
        is_crowded = np.all([bars.counts > bars.counts.sum() / 2 for bars in both], axis=0)
        are_bins = np.array_equal(places.lefts, places.thresholds[:-1])
        if not are_bins or not is_crowded.any():
            return ""
        bar = int(is_crowded.argmax())
        low, high = self._end_texts(places.lefts[bar], places.rights[bar])
        return (
            f"Most of both classes are in one bar, from {low} to {high}. Its colours split it as "
            "its rows are split, not at the line."
        )

    def _where_most_score(self, name: str, bars: Bars) -> str:
        if not bars.counts.any():
            return f"No {name} row is drawn."
        running = np.cumsum(bars.counts)
        first, last = running.searchsorted(running[-1] * np.array([0.1, 0.9]))
        low, high = self._end_texts(*bars.places.thresholds[[first, last + 1]])
        if self._state.data.direction.is_down:
            return f"Most {name} rows score above {low} and at most {high}."
        return f"Most {name} rows score at least {low} and under {high}."


class HistogramPanel(ChartPanel[EvaluationState]):
    """Bars coloured by outcome."""

    base_rate_moves = "awaited"
    shows_narration = False

    def draw(self, state: EvaluationState) -> Chart:
        histogram = Histogram(state)
        names = OUTCOME_NAMES | ({} if state.data.has_true_negatives else {"tn": "dropped"})
        keys = [Key(names[cell], outcome=cell) for cell in OUTCOMES]
        return histogram.chart(histogram.outcome_lines(), keys, ["threshold"])

    def dots(self, state: EvaluationState, positions: Positions) -> list[tuple[Numbers, Numbers]]:
        return [(positions["threshold"], np.array([self.chart(state).y.high]))]

    def poses(self, state: EvaluationState, positions: Positions) -> Poses:
        upper, lower = Histogram(state).cuts(positions["threshold"])
        return replace(super().poses(state, positions), cuts=[upper, upper, lower, lower])

    def narrations(self, state: EvaluationState, positions: Positions) -> list[str]:
        return narrate_metrics(state, positions["threshold"], _NARRATED)

    def describe(self, state: EvaluationState) -> str:
        return describe_counts(state)


def _bars(state: EvaluationState) -> tuple[Bars, Bars]:
    """Give the bars of the positives and of the negatives."""

    def count() -> tuple[Bars, Bars]:
        places = bar_places(state.cut_stops(), state.data.require_sweep("A histogram"))
        points = state.points(state.thresholds(places.thresholds))
        return Bars(places, points.fn), Bars(places, points.tn)

    return state.data.remember(("bars", state.prevalence), count)


def _least_row_weight(state: EvaluationState) -> float:
    """Give the mean weight of a row at the base rate in force, in the class where that is less."""
    sweep = state.data.require_sweep("A histogram")
    sides = (sweep.positives, sweep.negatives)
    factors = sweep.class_factors(state.prevalence)
    weights = (
        factor * (side.total - side.unscored) / side.rows
        for side, factor in zip(sides, factors, strict=True)
        if side.rows
    )
    return min(weights, default=1.0)
