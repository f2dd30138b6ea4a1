"""A review band at one moment."""

from dataclasses import dataclass

from ..._core.band import Zone
from ..._data.rows import RowRange
from ..._decisions.decision.checked_sets import CheckedSets
from ..._decisions.decision.record import DecisionRecord
from ..._decisions.rules import Band, Control
from ..._decisions.stops import Stops
from ..._inputs.arguments import read_number
from ..._stats.measurement import BandMeasurement
from ..evaluation.state import EvaluationState
from ..state import State


@dataclass(frozen=True, kw_only=True, eq=False)
class BandState(State):
    """Two thresholds, on the data and under the settings of an evaluation."""

    rule: Band
    evaluation: EvaluationState

    def __post_init__(self) -> None:
        object.__setattr__(self, "edition", self.evaluation.edition)

    @property
    def settings(self) -> object:
        return self.evaluation.settings

    @property
    def measurement(self) -> BandMeasurement:
        return BandMeasurement.at(self.evaluation, self.rule.low, self.rule.high)

    def stops(self, control: Control) -> Stops:
        return self.evaluation.stops()

    def checked_sets(self) -> CheckedSets:
        return CheckedSets({None: self.evaluation})

    def decided(self) -> DecisionRecord:
        rows = self.evaluation
        return self.applied_in_force or DecisionRecord.of(rows, self.rule, self.reason, rows.group)

    def zone_range(self, zone: Zone) -> RowRange:
        start, end = sorted(
            map(self.evaluation.data.direction.turn, (self.rule.low, self.rule.high))
        )
        ranges = {
            "pass": RowRange(end=start),
            "review": RowRange.from_cut(start, end),
            "flag": RowRange.from_cut(end),
        }
        return ranges[zone]


def read_band(state: EvaluationState, low: object, high: object, fix: str) -> Band:
    band = Band(read_number("low", low, example=0.2), read_number("high", high, example=0.9))
    if band.low > band.high:
        raise ValueError(f"low would be {band.low!r}, which is above high, {band.high!r}. {fix}")
    for threshold in (band.low, band.high):
        state.data.prepare(threshold)
    return band


def check_low(state: BandState, value: object) -> float:
    return read_band(state.evaluation, value, state.rule.high, "Raise high first.").low


def check_high(state: BandState, value: object) -> float:
    return read_band(state.evaluation, state.rule.low, value, "Lower low first.").high
