"""Where a rule's controls stand in each of some frames."""

from dataclasses import dataclass

import numpy as np

from .._core.counts import Floats
from .._decisions.rules import Control
from .._decisions.stops import Stops
from .._models.state import State


@dataclass(frozen=True, eq=False)
class Positions:
    """At most one control moves, through all of its stops. The others stay where they are.

    Looking a control up gives an array: of the stops if it is the one that moves, and else of its
    one position. NumPy broadcasts the two against each other.
    """

    state: State
    moving: Control | None = None

    def __getitem__(self, control: Control) -> Floats:
        if control == self.moving:
            return self.state.stops(control).values
        return np.array([self.state.rule.positions[control]], dtype=np.float64)

    def get(self, control: Control) -> Floats | None:
        """Look a control up, or give None if the rule has no such control."""
        return self[control] if control in self.state.rule.positions else None

    def texts(self, control: Control) -> list[str]:
        return self.state.stops(control).texts(self[control])

    def clipped_texts(self, control: Control, track: Stops | None = None) -> list[str]:
        """Write the positions as a slider's handle can take them: within the ends of its track."""
        stops = self.state.stops(control)
        track = track or stops
        if track.are_on_track(self[control]).all():
            return self.texts(control)
        return stops.texts(np.clip(self[control], track.low, track.high))
