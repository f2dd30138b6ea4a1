"""A position as a track, a number field and a reset button."""

from typing import Any, ClassVar

import numpy as np

from ..._core.counts import Floats
from ..._core.metrics import find_threshold_metric
from ..._models.model import AnyState
from ..._models.snapshot import Snapshot
from ..numerals import percent_texts
from ..panel import Columns, Panel
from ..stops import stops_of
from ..ticks import short_text
from ..words import readings


class SliderPanel(Panel[AnyState]):
    """A model's slider; a short note if it has nothing to slide."""

    template = "slider"
    styles = ("slider",)
    is_whole: ClassVar[bool] = False

    def __init__(self, noun: str = "threshold") -> None:
        self.noun = noun

    def rule(self, state: AnyState) -> str:
        """Give the words that lead up to the number."""
        raise NotImplementedError

    def readings(self, state: AnyState, positions: Floats) -> list[str]:
        """Give what a screen reader says when a move rests at each position."""
        raise NotImplementedError

    def context(self, state: AnyState) -> dict[str, Any]:
        if (stops := stops_of(state)) is None:
            return {"stops": None}
        return {
            "stops": stops,
            "ends": (short_text(stops.low), short_text(stops.high)),
            "start": stops.texts(np.array([state.start], dtype=float))[0],
            "digits": max(map(len, stops.texts(stops.values))),
            "noun": self.noun,
            "rule": self.rule(state),
            "is_whole": self.is_whole,
        }

    def played(self, state: AnyState, positions: Floats) -> Columns:
        if (stops := stops_of(state)) is None:
            return {}
        return {
            "position": stops.texts(positions),
            "handle": stops.texts(np.clip(positions, stops.low, stops.high)),
            "along": percent_texts((positions - stops.low) / (stops.high - stops.low)),
            "reading": self.readings(state, positions),
        }

    def describe(self, state: AnyState) -> str:
        return "no scores" if stops_of(state) is None else f"threshold={state.position!r}"


class ThresholdPanel(SliderPanel[Snapshot]):
    """The threshold of an evaluation with two classes."""

    def rule(self, state: Snapshot) -> str:
        return f"Flag as {state.sample.classes.names[0]} when score\N{NO-BREAK SPACE}≥"

    def readings(self, state: Snapshot, positions: Floats) -> list[str]:
        announced = [find_threshold_metric(name) for name in ("precision", "recall", "flagged")]
        return readings(state, positions, announced)
