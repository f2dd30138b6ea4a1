"""The rows in one zone of a band."""

from typing import Any

from ..._core.band import ZONES, Zone
from ..._core.spelling import one_of
from ..._models.band.state import BandState
from ..._models.model import Model
from ..evaluation.rows import ScoredRowsPanel
from ..panel import Slots
from ..panels.rows import Listing
from ..templating import flag_text

_NAMES: dict[Zone, str] = {"pass": "passed rows", "review": "reviewed rows", "flag": "flagged rows"}


class ZoneRowsPanel(ScoredRowsPanel[BandState]):
    """At first the reviewed rows, with the likeliest positives at the top."""

    _zone: Zone = "review"

    def context(self, state: BandState) -> dict[str, Any]:
        return super().context(state) | {"outcomes": _NAMES, "has_pips": False}

    def listing(self, state: BandState) -> Listing:
        highest_first = self.is_highest_first(are_above_threshold=self._zone != "pass")
        wanted = state.zone_range(self._zone)
        return self.list_range(state.evaluation, wanted, highest_first, _NAMES[self._zone])

    def kernel_slots(self, state: BandState) -> Slots:
        pressed = {f"{zone}_selected": flag_text(zone == self._zone) for zone in ZONES}
        return super().kernel_slots(state) | pressed

    def act(self, model: Model[BandState], state: BandState, action: str, value: Any) -> None:
        if action == "select":
            self._zone = one_of("zone", value, ZONES)
        else:
            super().act(model, state, action, value)
