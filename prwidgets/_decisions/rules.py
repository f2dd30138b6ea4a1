"""Rules: values that turn scores into decisions, with a name for each thing that can be moved."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeAlias, cast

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
class Threshold(Rule):
    """Flag the rows that score this or more, or in the other direction this or less."""

    threshold: float

    @property
    def ends(self) -> tuple[float, float]:
        """The rule as a band that has nothing in it."""
        return self.threshold, self.threshold


@dataclass(frozen=True)
class Band(Rule):
    """Review the rows between two thresholds. Those on one side pass, and the rest are flagged."""

    low: float
    high: float

    @property
    def ends(self) -> tuple[float, float]:
        return self.low, self.high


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
