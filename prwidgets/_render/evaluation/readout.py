"""Metrics as a value, a bar and a sentence."""

import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._core.counts import OUTCOMES, Floats, Numbers, Points, ratio
from ..._core.messages import bound_text
from ..._core.metrics.definitions import MetricDefinition, ThresholdMetric, add_up
from ..._core.metrics.table import DEFAULT_NAMES, find_metric, find_threshold_metric
from ..._models.evaluation.state import EvaluationState
from ..._stats.intervals import Ends
from ..._stats.uncertainty import intervals_at, read_confidence
from ..panel import Columns, Role, Saved
from ..panels.readouts import Readout, ReadoutsPanel
from ..positions import Positions
from ..text.caveats import caveats, interval_note
from ..text.numerals import count_texts, metric_texts
from ..text.words import class_words, part_and_whole_texts
from .ledger import metric_entry

_GAPS = re.compile(r"\{numerator\}|\{denominator\}")
SYMBOLS: dict[str, str] = {
    "threshold": "t",
    **{str(cell): cell.upper() for cell in OUTCOMES},
    **{f"cost_{cell}": f"cost({cell.upper()})" for cell in OUTCOMES},
}


class MetricsPanel(ReadoutsPanel[EvaluationState]):
    """One entry for each metric."""

    base_rate_moves = "played"

    def __init__(
        self,
        names: Sequence[str],
        formula: bool,
        confidence_level: float | None,
        *,
        shows_caveats: bool = True,
    ) -> None:
        if not names:
            raise ValueError("metrics is empty. Name at least one, such as 'precision'.")
        self.names = names
        self.metrics = [find_metric(name) for name in names]
        self.formula = formula
        self.confidence = None if confidence_level is None else read_confidence(confidence_level)
        self.shows_caveats = shows_caveats

    def readouts(self, state: EvaluationState, positions: Positions) -> list[Readout]:
        thresholds = positions.get("threshold")
        points = state.points(thresholds)
        intervals = self._intervals(state, thresholds)
        readouts = []
        for name, metric, ends in zip(self.names, self.metrics, intervals, strict=True):
            values = state.values(metric, points)
            sentences = metric_sentences(metric, values, points, state)
            readouts.append(Readout(chosen_label(name, metric), metric, values, sentences, ends))
        return readouts

    def _intervals(
        self, state: EvaluationState, thresholds: Floats | None
    ) -> Sequence[Ends | None]:
        if self.confidence is None or not state.data.has_intervals:
            return [None] * len(self.metrics)
        return intervals_at(state, self.metrics, thresholds, self.confidence)

    def notes(self, state: EvaluationState) -> list[str]:
        notes = caveats(state) if self.shows_caveats else []
        if self.confidence:
            notes.append(interval_note(state.data, self.confidence))
        for metric in self.metrics:
            if error := state.max_error(metric):
                notes.append(f"{metric.label} is approximate, to within {bound_text(error)}")
        return notes

    def context(self, state: EvaluationState) -> dict[str, Any]:
        context = super().context(state)
        context.update(formula=self.formula)
        for entry, metric in zip(context["entries"], self.metrics, strict=True):
            entry["symbols"] = metric.formula.format_map(SYMBOLS)
            if isinstance(metric, ThresholdMetric):
                entry["numerator"] = list(metric.numerator)
                entry["denominator"] = list(metric.denominator)
        return context

    def slots_by_position(self, state: EvaluationState, positions: Positions) -> Columns:
        columns = super().slots_by_position(state, positions)
        if self.formula:
            points = state.points(positions.get("threshold"))
            for index, metric in enumerate(self.metrics):
                columns[f"worked{index}"] = _worked(metric, columns[f"value{index}"], points)
        return columns

    def saved(self, model: Any, state: EvaluationState, *, with_rows: bool) -> Saved:
        """Follow the reader's base rate, if these are a dashboard's readouts."""
        if tuple(self.names) != tuple(DEFAULT_NAMES) or self.shows_caveats:
            return Saved(self)
        entries = [readout_entry(find_threshold_metric(name), state) for name in self.names]
        return Saved(self, role=Role("readouts", {"entries": entries}))

    def describe(self, state: EvaluationState) -> str:
        return ", ".join(
            f"{name}={metric_texts(metric, np.array([state.value(metric)]))[0]}"
            for name, metric in zip(self.names, self.metrics, strict=True)
        )


def chosen_label(name: str, metric: MetricDefinition) -> str:
    """Keep a synonym that the user chose, such as sensitivity."""
    if name.lower() not in metric.synonyms:
        return metric.label
    return name.replace("_", " ").capitalize() if len(name) > 5 else name.upper()


def readout_entry(metric: ThresholdMetric, state: EvaluationState) -> dict[str, Any]:
    """Give what a saved page needs to write a readout anew."""
    words = class_words(state)
    return metric_entry(metric) | {
        "parts": [metric.numerator, metric.denominator],
        # The page puts the numerator and the denominator between these pieces.
        "sentence": [piece.format_map(words) for piece in _GAPS.split(metric.sentence)],
        "undefined": _undefined_sentence(metric, words),
    }


def _undefined_sentence(metric: MetricDefinition, words: dict[str, str]) -> str:
    return f"Undefined, because {metric.undefined.format_map(words)}"


def metric_sentences(
    metric: MetricDefinition, values: Numbers, points: Points, state: EvaluationState
) -> list[str]:
    words = class_words(state)
    undefined = _undefined_sentence(metric, words)
    tops = bottoms = [""] * len(values)
    if isinstance(metric, ThresholdMetric) and "{numerator}" in metric.sentence:
        tops, bottoms = part_and_whole_texts(
            add_up(metric.numerator, points),
            add_up(metric.denominator, points),
            is_weighted=state.data.is_weighted,
            is_expected=state.prevalence is not None,
        )
    return [
        undefined
        if math.isnan(value)
        else metric.sentence.format(numerator=top, denominator=bottom, **words)
        for value, top, bottom in zip(values.tolist(), tops, bottoms, strict=True)
    ]


def _worked(metric: MetricDefinition, results: list[str], points: Points) -> list[str]:
    """Put the counts into the formula, as in ``16 / (16 + 8) = 0.667``."""
    if not isinstance(metric, ThresholdMetric):
        return results
    terms = {str(cell): count_texts(points[cell]) for cell in OUTCOMES}
    terms["threshold"] = [repr(threshold) for threshold in points.threshold.tolist()]
    for cell in OUTCOMES:
        if cell in points.spent:
            # A cost by row stands as its mean over the cell's rows.
            means = np.nan_to_num(ratio(points.spent[cell], points[cell])).tolist()
        else:
            means = [getattr(points.costs, cell, 0)] * len(results)
        terms[f"cost_{cell}"] = [f"{mean:g}" for mean in means]
    return [
        f"{metric.formula.format_map(dict(zip(terms, texts, strict=True)))} = {result}"
        for result, *texts in zip(results, *terms.values(), strict=True)
    ]
