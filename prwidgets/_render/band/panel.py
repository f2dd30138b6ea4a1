"""What the panels of a band share."""

from typing import Any, ClassVar

from ..._core.band import Side
from ..._core.messages import count_text
from ..._core.metrics.table import find_threshold_metric
from ..._decisions.rules import Control
from ..._models.band import ReviewBand
from ..._models.band.state import BandState
from ..._stats.measurement import BandMeasurement
from ..panel import Panel, Role
from ..positions import Positions
from ..text.words import narrate_metrics

CONTROLS = ("low", "high")
_NARRATED: dict[Side, tuple[str, ...]] = {
    "pass": ("recall", "npv"),
    "flag": ("precision", "flagged"),
}


class BandPanel(Panel[BandState]):
    """It follows both handles. Each slot depends on one of them, or is a sum of a part for each."""

    has_independent_controls: ClassVar[bool] = True
    has_ordered_controls: ClassVar[bool] = True
    has_numbered_controls: ClassVar[bool] = True

    def describe(self, state: BandState) -> str:
        return describe_zones(state)


def band_role(name: str, band: ReviewBand, **data: Any) -> Role:
    return Role(name, data, [band._evaluation], thresholds=[band.low, band.high])


def measured(state: BandState, positions: Positions) -> BandMeasurement:
    return BandMeasurement(state.evaluation, positions["low"], positions["high"])


def side_of_control(state: BandState, control: Control) -> Side:
    return "pass" if (control == "low") != state.evaluation.data.direction.is_down else "flag"


def narrate_band(state: BandState, positions: Positions) -> list[str]:
    """Speak of the handle that moves, or of both when neither does."""
    phrases = []
    for control in CONTROLS if positions.moving is None else [positions.moving]:
        metrics = [
            find_threshold_metric(name) for name in _NARRATED[side_of_control(state, control)]
        ]
        phrases.append(narrate_metrics(state.evaluation, positions[control], metrics))
    return [". ".join(parts) for parts in zip(*phrases, strict=True)]


def describe_zones(state: BandState) -> str:
    zones = state.measurement.points().zones
    return ", ".join(f"{zone}={count_text((a + b).item())}" for zone, (a, b) in zones.items())
