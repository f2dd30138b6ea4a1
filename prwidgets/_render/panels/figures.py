"""Numbers as a value, a bar and a sentence."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..._core.counts import Floats, Numbers
from ..._core.intervals import Ends
from ..._core.metrics import Metric
from ..._models.model import AnyState
from ..numerals import metric_texts, percent_texts, range_texts
from ..panel import Columns, Panel
from ..stops import stops_of


@dataclass(frozen=True, eq=False)
class Figure:
    """A metric at each of some slider positions."""

    label: str
    metric: Metric
    values: Numbers
    sentences: list[str]
    ends: Ends | None = None


def value_columns(place: object, metric: Metric, values: Numbers, ends: Ends | None) -> Columns:
    """Fill the slots of a number, its bar and its interval."""
    low, high = metric.bounds or (0, 1)

    def along_bar(numbers: Numbers) -> list[str]:
        return percent_texts((numbers - low) / (high - low))

    columns = {f"value{place}": metric_texts(metric, values), f"bar{place}": along_bar(values)}
    if ends is not None:
        columns[f"range{place}"] = range_texts(metric, ends)
        columns[f"low{place}"], columns[f"high{place}"] = map(along_bar, ends)
    return columns


class FiguresPanel(Panel[AnyState]):
    """An entry for each figure that a subclass gives."""

    template = "readout"
    styles = ("readout",)

    def figures(self, state: AnyState, positions: Floats) -> list[Figure]:
        raise NotImplementedError

    def notes(self, state: AnyState) -> list[str]:
        return []

    def context(self, state: AnyState) -> dict[str, Any]:
        stops = stops_of(state)
        ends = [state.position] if stops is None else [stops.low, stops.high]
        entries = [
            {
                "label": figure.label,
                "numerator": (),
                "has_bar": figure.metric.bounds is not None,
                "has_interval": figure.ends is not None,
                "widest": max(figure.sentences, key=len),
            }
            for figure in self.figures(state, np.array(ends))
        ]
        return {"entries": entries, "formula": False, "notes": self.notes(state)}

    def played(self, state: AnyState, positions: Floats) -> Columns:
        columns: Columns = {}
        for place, figure in enumerate(self.figures(state, positions)):
            columns |= value_columns(place, figure.metric, figure.values, figure.ends)
            columns[f"sentence{place}"] = figure.sentences
        return columns
