"""Numbers as a value, a bar and a sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..._core.counts import Floats, Numbers
from ..._core.metrics.definitions import MetricDefinition
from ..._models.state import AnyState
from ..._stats.intervals import Ends
from ..panel import Columns, Panel
from ..pictures import Gauge, ReadoutEntry, ReadoutsPicture
from ..positions import Positions
from ..text.numerals import metric_texts, percent_texts, range_texts


@dataclass(frozen=True, eq=False)
class Readout:
    """A metric at each of some positions, with the ends of its interval if it has one."""

    label: str
    metric: MetricDefinition
    values: Numbers
    sentences: Sequence[str] = ()
    ends: Ends | None = None

    def value_texts(self) -> list[str]:
        return metric_texts(self.metric, self.values)

    def range_texts(self) -> list[str]:
        if self.ends is None:
            return [""] * len(self.values)
        return range_texts(self.metric, self.ends)

    def columns(self, suffix: object) -> Columns:
        """Fill the slots of the number, its bar and its interval. Their names end in the suffix."""
        # An undefined value has no bar, and so stands at 0.
        bars = percent_texts(self._along_bar(np.nan_to_num(self.values)))
        columns = {"value": self.value_texts(), "bar": bars}
        if self.ends is not None:
            columns["range"] = self.range_texts()
            columns["low"] = percent_texts(self._along_bar(self.ends[0]))
            columns["high"] = percent_texts(self._along_bar(self.ends[1]))
        return {f"{name}{suffix}": texts for name, texts in columns.items()}

    def text_with_range(self) -> str:
        """Write the first value, and its interval in brackets."""
        value, interval = self.value_texts()[0], self.range_texts()[0]
        return f"{value} ({interval})" if interval else value

    def gauge(self) -> Gauge:
        """Place the first value and its interval along the bar."""
        numbers = [self.values, *(self.ends or ())]
        gauge = Gauge(*(float(self._along_bar(each)[0]) for each in numbers))
        return gauge._replace(zero=self.zero) if self.zero else gauge

    @property
    def zero(self) -> float:
        """How far along the bar 0 is."""
        return float(self._along_bar(np.zeros(1))[0])

    def _along_bar(self, numbers: Numbers) -> Floats:
        low, high = self.metric.bounds or (0, 1)
        return np.asarray(np.clip((numbers - low) / (high - low), 0, 1))


class ReadoutsPanel(Panel[AnyState]):
    """An entry for each readout that a subclass gives."""

    template = "readout"
    styles = ("readout",)

    def readouts(self, state: AnyState, positions: Positions) -> list[Readout]:
        raise NotImplementedError

    def notes(self, state: AnyState) -> list[str]:
        return []

    def context(self, state: AnyState) -> dict[str, Any]:
        entries = [
            {
                "label": readout.label,
                "numerator": (),
                "has_bar": readout.metric.bounds is not None,
                "zero": f"{readout.zero:.0%}" if readout.zero else None,
                "has_interval": readout.ends is not None,
            }
            for readout in self.readouts(state, Positions(state))
        ]
        return {
            "entries": entries,
            "range_slots": [f"range{index}" for index in range(len(entries))],
            "formula": False,
            "notes": self.notes(state),
        }

    def slots_by_position(self, state: AnyState, positions: Positions) -> Columns:
        columns: Columns = {}
        for index, readout in enumerate(self.readouts(state, positions)):
            columns |= readout.columns(index)
            columns[f"sentence{index}"] = list(readout.sentences)
        return columns

    def picture(self, state: AnyState) -> ReadoutsPicture:
        frame = self.frame(state)
        entries = [
            ReadoutEntry(
                heading=f"{readout.label} {readout.text_with_range()}",
                gauge=None if readout.metric.bounds is None else readout.gauge(),
                remarks=[readout.sentences[0], frame.get(f"worked{index}", "")],
            )
            for index, readout in enumerate(self.readouts(state, Positions(state)))
        ]
        return ReadoutsPicture(entries=entries, notes=self.notes(state))
