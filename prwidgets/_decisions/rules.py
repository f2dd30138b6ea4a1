"""Rules: values that turn scores into decisions, with a name for each thing that can be moved."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar, Self, TypeAlias, cast

import numpy as np
import pandas as pd

from .._core.band import ZONES
from .._core.counts import Mask, Numbers
from .._core.direction import Direction
from .._core.files import numbers_to_json
from .._data.labels import Classes
from .._stats.measurement import BandMeasurement, Measurement

# The name of a control, such as "threshold" or "k".
Control: TypeAlias = Hashable
# Beside a threshold for each key, the control that sets them all, in a rule that has one.
LEADER = "threshold"


@dataclass(frozen=True)
class Rule:
    """Each field of a subclass is a control, and holds its position.

    This class itself has no controls. It is the rule of a model whose decisions were given.
    """

    @property
    def positions(self) -> Mapping[Control, Any]:
        return cast("Mapping[Control, Any]", vars(self))

    def moved(self, control: Control, position: Any) -> Self:
        return type(self)(**vars(self) | {str(control): position})


@dataclass(frozen=True)
class ScoreRule(Rule):
    """A rule that decides each row by its score alone, and so can be saved as a decision.

    The rule holds only numbers. The direction says whether high or low scores are flagged.
    """

    # What the rule is called, in a sentence and in a decision's file.
    kind: ClassVar[str]
    has_reviews: ClassVar[bool]

    @property
    def ends(self) -> tuple[float, float]:
        """The lower and the upper threshold. They are equal in a rule that reviews nothing."""
        raise NotImplementedError

    def predict(self, scores: Numbers, direction: Direction, classes: Classes) -> Numbers:
        raise NotImplementedError

    def counts(self, measured: Measurement) -> dict[str, Any]:
        """Count the outcomes in real rows, whatever base rate is set."""
        raise NotImplementedError

    def describe(self, direction: Direction, positive: str, score: str = "score") -> str:
        """Write the rule as a sentence for a screen or a record. `score` names the scores."""
        return f"Flag as {positive} when {score} {direction.symbol} {self.flag_at(direction)!r}"

    def describe_for_repr(self, direction: Direction, positive: object) -> str:
        return f"flag {positive!r} when score {direction.value} {self.flag_at(direction)!r}"

    def flag_at(self, direction: Direction) -> float:
        low, high = self.ends
        return low if direction.is_down else high

    def is_flagged(self, scores: Numbers, direction: Direction) -> Mask:
        return _reaches(scores, self.flag_at(direction), direction)

    def to_stored(self, direction: Direction) -> dict[str, Any]:
        return {"kind": self.kind, "direction": direction.value, **numbers_to_json(vars(self))}

    @staticmethod
    def from_stored(stored: Mapping[str, Any]) -> "ScoreRule":
        rule_class = {Threshold.kind: Threshold, Band.kind: Band}[stored["kind"]]
        rule: ScoreRule = rule_class(*(float(stored[end.name]) for end in fields(rule_class)))
        return rule


@dataclass(frozen=True)
class Threshold(ScoreRule):
    """Flag the rows that score this or more, or in the other direction this or less."""

    threshold: float

    kind = "threshold"
    has_reviews = False

    @property
    def ends(self) -> tuple[float, float]:
        return self.threshold, self.threshold

    def predict(self, scores: Numbers, direction: Direction, classes: Classes) -> Numbers:
        positive, negative = classes.labels
        # An Index finds one type that holds both labels as they are, which np.array does not.
        labels = pd.Index([negative, positive]).to_numpy()
        return np.asarray(labels[self.is_flagged(scores, direction).astype(int)])

    def counts(self, measured: Measurement) -> dict[str, Any]:
        counts = measured.data.counts(self.threshold)
        return {cell: getattr(counts, cell) for cell in measured.data.outcomes}


@dataclass(frozen=True)
class Band(ScoreRule):
    """Review the rows between two thresholds. Those on one side pass, and the rest are flagged."""

    low: float
    high: float

    kind = "band"
    has_reviews = True

    @property
    def ends(self) -> tuple[float, float]:
        return self.low, self.high

    def predict(self, scores: Numbers, direction: Direction, classes: Classes) -> Numbers:
        ends_reached = np.sum([_reaches(scores, end, direction) for end in self.ends], axis=0)
        return np.asarray(np.array(ZONES, dtype=object)[ends_reached])

    def counts(self, measured: Measurement) -> dict[str, Any]:
        zones = BandMeasurement.at(measured, self.low, self.high).observed().zones
        return {
            zone: {"positive": positives.item(), "negative": negatives.item()}
            for zone, (positives, negatives) in zones.items()
        }

    def describe(self, direction: Direction, positive: str, score: str = "score") -> str:
        flagging = super().describe(direction, positive, score)
        return f"{flagging}, pass when {score} {self._passing(direction)}, and review the rest"

    def describe_for_repr(self, direction: Direction, positive: object) -> str:
        flagging = super().describe_for_repr(direction, positive)
        return f"{flagging}, pass when {self._passing(direction)}"

    def _passing(self, direction: Direction) -> str:
        return f"> {self.high!r}" if direction.is_down else f"< {self.low!r}"


def _reaches(scores: Numbers, threshold: float, direction: Direction) -> Mask:
    # NumPy rounds the threshold to the type of the scores, in which it may overflow to infinity.
    with np.errstate(over="ignore"):
        return np.asarray(direction.turn(scores) >= direction.turn(threshold))


@dataclass(frozen=True)
class TopK(Rule):
    """Retrieve the first k results of each query."""

    k: int


@dataclass(frozen=True)
class ThresholdByKey(Rule):
    """A threshold for each of some keys. The control of a key is ``("threshold", key)``."""

    thresholds: Mapping[Hashable, float]

    @property
    def positions(self) -> Mapping[Control, float]:
        return self._positions

    @cached_property
    def _positions(self) -> dict[Control, float]:
        return {("threshold", key): threshold for key, threshold in self.thresholds.items()}

    def moved(self, control: Control, position: float) -> Self:
        return type(self)({**self.thresholds, self.key_of(control): position})

    @staticmethod
    def key_of(control: Control) -> Hashable:
        assert isinstance(control, tuple)
        key: Hashable = control[1]
        return key


def threshold_rule(threshold: float | None) -> Rule:
    """Give the rule of a threshold, or the rule with no controls if there is none."""
    return Rule() if threshold is None else Threshold(threshold)
