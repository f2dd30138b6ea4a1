"""A control as a track, a number field and a reset button."""

from typing import Any, ClassVar

import numpy as np

from ..._core.round_numbers import short_text
from ..._decisions.rules import Control
from ..._decisions.stops import Stops
from ..._models.state import AnyState, State
from ..evaluation.decision_words import applied_notes
from ..panel import Columns, Panel, Slots
from ..pictures import Caption
from ..positions import Positions
from ..templating import flag_text
from ..text.caveats import rule_notes
from ..text.numerals import percent_texts


def handle_columns(positions: Positions, control: Control, track: Stops | None = None) -> Columns:
    """Fill the slots of one control's handle and number field, on its own track or a shared one."""
    stops = track or positions.state.stops(control)
    at = positions[control]
    return {
        "position": positions.texts(control),
        "handle": positions.clipped_texts(control, stops),
        "along": percent_texts((at - stops.low) / (stops.high - stops.low)),
        "is_on_track": list(map(flag_text, stops.are_on_track(at).tolist())),
    }


def rule_note_slots(state: State) -> Slots:
    """Give what stands under a slider: an applied decision's verdict, and any search's caveats."""
    return {"rule_notes": " ".join([*applied_notes(state), *rule_notes(state)])}


def end_texts(stops: Stops) -> list[str]:
    """Label the ends of a track. A probability of 1 takes a stop beyond it not to be flagged."""
    low, high = stops.on_track[[0, -1]].tolist()
    if not stops.are_probabilities:
        return [short_text(low), short_text(high)]
    return ["below 0" if low < 0 else short_text(low), "above 1" if high > 1 else short_text(high)]


def track_context(stops: Stops) -> dict[str, Any]:
    return {
        "stops": stops,
        "ends": end_texts(stops),
        "room": max(7, *map(len, stops.texts(stops.values))),
    }


class SliderPanel(Panel[AnyState]):
    """The slider of one control; a short note if the model's rule has no such control."""

    template = "slider"
    styles = ("slider",)
    takes_whole_numbers: ClassVar[bool] = False

    def __init__(self, control: Control = "threshold", noun: str = "threshold") -> None:
        """Take the control, and what a screen reader calls it."""
        self.control, self.noun = control, noun

    def lead(self, state: AnyState) -> str:
        """Give the words that lead up to the number."""
        raise NotImplementedError

    def narrations(self, state: AnyState, positions: Positions) -> list[str]:
        """Give what a screen reader says when a move rests at each position."""
        return [f"At {text}" for text in positions.texts(self.control)]

    def controls(self, state: AnyState) -> list[Control]:
        return [self.control] if self.control in state.rule.positions else []

    def rebuild_key(self, state: AnyState) -> object:
        return state.settings, state.reset_to

    def context(self, state: AnyState) -> dict[str, Any]:
        if not self.controls(state):
            return {"stops": None}
        stops = state.stops(self.control)
        start = np.array([state.reset_to.positions[self.control]], dtype=float)
        return track_context(stops) | {
            "start": stops.texts(start)[0],
            "noun": self.noun,
            "lead": self.lead(state),
            "is_whole": self.takes_whole_numbers,
            "flags_low": False,
        }

    def slots_by_position(self, state: AnyState, positions: Positions) -> Columns:
        if not self.controls(state):
            return {}
        narrations = self.narrations(state, positions)
        return handle_columns(positions, self.control) | {"narration": narrations}

    def kernel_slots(self, state: AnyState) -> Slots:
        return rule_note_slots(state)

    def picture(self, state: AnyState) -> Caption | None:
        if not self.controls(state):
            return None
        rule = f"{self.lead(state)} {Positions(state).texts(self.control)[0]}"
        return Caption(notes=[rule, *rule_notes(state)])

    def describe(self, state: AnyState) -> str:
        if not self.controls(state):
            return "no scores"
        return f"{self.control}={state.rule.positions[self.control]!r}"
