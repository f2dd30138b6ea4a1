"""Metrics as a value, a bar and a sentence."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._core.counts import OUTCOMES, Floats, Numbers, Points
from ..._core.intervals import Ends
from ..._core.metrics import Metric, ThresholdMetric, add_up, find_metric
from ..._core.spelling import bound_text
from ..._models.snapshot import Snapshot
from ..._models.uncertainty import quick_intervals, read_confidence
from ..caveats import caveats
from ..numerals import count_texts, metric_texts, rate_text, widest_count
from ..panel import Columns, Panel
from ..words import class_words
from .figures import value_columns

SYMBOLS: dict[str, str] = {
    "threshold": "t",
    **{str(cell): cell.upper() for cell in OUTCOMES},
    **{f"cost_{cell}": f"cost({cell.upper()})" for cell in OUTCOMES},
}


class ReadoutPanel(Panel[Snapshot]):
    """One entry for each metric."""

    template = "readout"
    styles = ("readout",)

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

    def context(self, state: Snapshot) -> dict[str, Any]:
        widest = widest_count(state.points().total)
        intervals = self._intervals(state, None)
        entries = [
            {
                "label": _label(name, metric),
                "numerator": list(getattr(metric, "numerator", ())),
                "denominator": list(getattr(metric, "denominator", ())),
                "has_bar": metric.bounds is not None,
                "symbols": metric.formula.format_map(SYMBOLS),
                "has_interval": ends is not None,
                "widest": metric.sentence.format(
                    numerator=widest, denominator=widest, **class_words(state)
                ),
            }
            for name, metric, ends in zip(self.names, self.metrics, intervals, strict=True)
        ]
        notes = caveats(state) if self.shows_caveats else []
        if self.confidence and any(intervals):
            notes.append(f"Ranges are {rate_text(self.confidence.level)} confidence intervals")
        notes += [
            f"{metric.label} is approximate, to within {bound_text(error)}"
            for metric in self.metrics
            if (error := state.max_error(metric))
        ]
        return {"entries": entries, "formula": self.formula, "notes": notes}

    def _intervals(self, state: Snapshot, positions: Floats | None) -> list[Ends | None]:
        if self.confidence is None:
            return [None] * len(self.metrics)
        return quick_intervals(state, self.metrics, positions, self.confidence)

    def played(self, state: Snapshot, positions: Floats) -> Columns:
        points = state.points(positions)
        columns: Columns = {}
        intervals = self._intervals(state, positions)
        for place, (metric, ends) in enumerate(zip(self.metrics, intervals, strict=True)):
            values = state.values(metric, points)
            columns |= value_columns(place, metric, values, ends)
            columns[f"sentence{place}"] = sentences(metric, values, points, class_words(state))
            if self.formula:
                columns[f"worked{place}"] = _worked(metric, columns[f"value{place}"], points)
        return columns

    def describe(self, state: Snapshot) -> str:
        return ", ".join(
            f"{name}={metric_texts(metric, np.array([state.value(metric)]))[0]}"
            for name, metric in zip(self.names, self.metrics, strict=True)
        )


def _label(name: str, metric: Metric) -> str:
    """Keep a synonym that the user chose, such as sensitivity."""
    if name.lower() not in metric.synonyms:
        return metric.label
    return name.replace("_", " ").capitalize() if len(name) > 5 else name.upper()


def sentences(metric: Metric, values: Numbers, points: Points, words: dict[str, str]) -> list[str]:
    undefined = f"Undefined, because {metric.undefined.format_map(words)}"
    tops = bottoms = [""] * len(values)
    if isinstance(metric, ThresholdMetric) and "{numerator}" in metric.sentence:
        tops = count_texts(add_up(metric.numerator, points))
        bottoms = count_texts(add_up(metric.denominator, points))
    return [
        undefined
        if math.isnan(value)
        else metric.sentence.format(numerator=top, denominator=bottom, **words)
        for value, top, bottom in zip(values.tolist(), tops, bottoms, strict=True)
    ]


def _worked(metric: Metric, results: list[str], points: Points) -> list[str]:
    """Put the counts into the formula, as in ``16 / (16 + 8) = 0.667``."""
    if not isinstance(metric, ThresholdMetric):
        return results
    terms = {str(cell): count_texts(points[cell]) for cell in OUTCOMES}
    terms["threshold"] = [repr(threshold) for threshold in points.threshold.tolist()]
    costs = {f"cost_{cell}": f"{getattr(points.costs, cell, 0):g}" for cell in OUTCOMES}
    return [
        f"{metric.formula.format_map(costs | dict(zip(terms, texts, strict=True)))} = {result}"
        for result, *texts in zip(results, *terms.values(), strict=True)
    ]
