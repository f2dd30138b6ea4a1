"""Metrics as a value, a bar and a sentence."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._core.counts import OUTCOMES, Floats, Numbers, Points
from ..._core.metrics import Metric, ThresholdMetric, add_up, find_metric
from ..._models.snapshot import Snapshot
from ..numerals import count_texts, metric_texts, percent_texts
from ..panel import Columns, Panel
from ..words import class_words
from .heading import caveats


class ReadoutPanel(Panel[Snapshot]):
    """One entry for each metric."""

    template = "readout"
    styles = ("readout",)

    def __init__(self, names: Sequence[str], formula: bool, *, shows_caveats: bool = True) -> None:
        if not names:
            raise ValueError("metrics is empty. Name at least one, such as 'precision'.")
        self.names = names
        self.metrics = [find_metric(name) for name in names]
        self.formula = formula
        self.shows_caveats = shows_caveats

    def context(self, state: Snapshot) -> dict[str, Any]:
        widest = count_texts(state.points().total)[0]
        entries = [
            {
                "label": _label(name, metric),
                "numerator": list(getattr(metric, "numerator", ())),
                "denominator": list(getattr(metric, "denominator", ())),
                "has_bar": metric.bounds is not None,
                "symbols": metric.formula.format_map({cell: cell.upper() for cell in OUTCOMES}),
                "widest": metric.sentence.format(
                    numerator=widest, denominator=widest, **class_words(state)
                ),
            }
            for name, metric in zip(self.names, self.metrics, strict=True)
        ]
        notes = caveats(state) if self.shows_caveats else []
        return {"entries": entries, "formula": self.formula, "notes": notes}

    def played(self, state: Snapshot, positions: Floats) -> Columns:
        points, columns = state.points(positions), {}
        for place, metric in enumerate(self.metrics):
            values = state.values(metric, points)
            columns[f"value{place}"] = texts = metric_texts(metric, values)
            columns[f"sentence{place}"] = _sentences(metric, values, points, class_words(state))
            if metric.bounds is not None:
                low, high = metric.bounds
                columns[f"bar{place}"] = percent_texts((values - low) / (high - low))
            if self.formula:
                columns[f"worked{place}"] = _worked(metric, texts, points)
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


def _sentences(metric: Metric, values: Numbers, points: Points, words: dict[str, str]) -> list[str]:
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
    cells = zip(*(count_texts(points[cell]) for cell in OUTCOMES), strict=True)
    return [
        f"{metric.formula.format_map(dict(zip(OUTCOMES, counts, strict=True)))} = {result}"
        for counts, result in zip(cells, results, strict=True)
    ]
