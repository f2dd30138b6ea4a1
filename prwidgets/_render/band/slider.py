"""The two handles of a band on one track, each with a number field."""

from typing import Any

import numpy as np

from ..._models.band.state import BandState
from ..panel import Columns, Slots
from ..panels.slider import handle_columns, rule_note_slots, track_context
from ..pictures import Caption
from ..positions import Positions
from ..text.caveats import rule_notes
from .panel import CONTROLS, BandPanel, narrate_band


class BandSliderPanel(BandPanel):
    """The slots of each handle end in its index."""

    template = "band_slider"
    styles = ("slider", "band")

    def rebuild_key(self, state: BandState) -> object:
        return state.settings, state.reset_to

    def context(self, state: BandState) -> dict[str, Any]:
        data = state.evaluation.data
        stops = state.stops("low")
        flag = (
            f"Flag as {data.classes.names[0]} when score\N{NO-BREAK SPACE}{data.direction.symbol}"
        )
        passing = "Pass when score\N{NO-BREAK SPACE}"
        starts = np.array(list(state.reset_to.positions.values()))
        return track_context(stops) | {
            "leads": [flag, f"{passing}>"] if data.direction.is_down else [f"{passing}<", flag],
            "flags_low": data.direction.is_down,
            "starts": stops.texts(starts),
        }

    def slots_by_position(self, state: BandState, positions: Positions) -> Columns:
        columns = {"narration": narrate_band(state, positions)}
        for index, control in enumerate(CONTROLS):
            own = handle_columns(positions, control)
            columns |= {f"{slot}{index}": texts for slot, texts in own.items()}
            if control == positions.moving:
                # The player reads a control's stops from these.
                columns |= {slot: own[slot] for slot in ("position", "handle")}
        return columns

    def kernel_slots(self, state: BandState) -> Slots:
        return rule_note_slots(state)

    def picture(self, state: BandState) -> Caption:
        data = state.evaluation.data
        rule = state.rule.describe(data.direction, data.classes.names[0])
        return Caption(notes=[rule, *rule_notes(state)])

    def describe(self, state: BandState) -> str:
        return f"low={state.rule.low!r}, high={state.rule.high!r}"
