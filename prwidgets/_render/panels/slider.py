"""The threshold as a track, a number field and a reset button."""

from typing import Any

import numpy as np

from ..._core.counts import Floats
from ..._core.metrics import find_threshold_metric
from ..._models.snapshot import Snapshot
from ..numerals import percent_texts
from ..panel import Columns, Panel
from ..stops import Stops, required_stops, stops_of
from ..ticks import short_text
from ..words import readings


def slider_context(stops: Stops, start: float | None) -> dict[str, Any]:
    return {
        "stops": stops,
        "ends": (short_text(stops.low), short_text(stops.high)),
        "start": stops.texts(np.array([start]))[0],
        "digits": max(map(len, stops.texts(stops.values))),
    }


def slider_columns(stops: Stops, positions: Floats) -> Columns:
    return {
        "position": stops.texts(positions),
        "handle": stops.texts(np.clip(positions, stops.low, stops.high)),
        "along": percent_texts((positions - stops.low) / (stops.high - stops.low)),
    }


class SliderPanel(Panel[Snapshot]):
    """The slider of an evaluation; a short note if it has no scores."""

    template = "slider"
    styles = ("slider",)

    def context(self, state: Snapshot) -> dict[str, Any]:
        if (stops := stops_of(state)) is None:
            return {"stops": None}
        rule = f"Flag as {state.sample.classes.names[0]} when score\N{NO-BREAK SPACE}≥"
        return slider_context(stops, state.start) | {"noun": "threshold", "rule": rule}

    def played(self, state: Snapshot, positions: Floats) -> Columns:
        if state.threshold is None:
            return {}
        announced = [find_threshold_metric(name) for name in ("precision", "recall", "flagged")]
        return slider_columns(required_stops(state), positions) | {
            "reading": readings(state, positions, announced)
        }

    def describe(self, state: Snapshot) -> str:
        return "no scores" if state.threshold is None else f"threshold={state.threshold!r}"
