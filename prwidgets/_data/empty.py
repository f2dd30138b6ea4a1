"""The data of a period in which there were no rows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from .._core.costs import Costs
from .._core.counts import ACCOUNTS, Counts
from .._core.direction import Direction
from .._core.sweep import SortedScores, Sweep
from .labels import Classes
from .two_classes import TwoClassData


@dataclass(frozen=True, kw_only=True, eq=False)
class EmptyData(TwoClassData):
    """Every count is 0, and so every rate is undefined."""

    flags: Direction
    has_scores: bool

    made_from = "a period with no rows"

    @classmethod
    def like(cls, whole: TwoClassData) -> "EmptyData":
        has_scores = whole.sweep is not None
        return cls(classes=whole.classes, name=None, flags=whole.direction, has_scores=has_scores)

    @cached_property
    def _nothing(self) -> Sweep:
        return Sweep(SortedScores(np.empty(0), None), SortedScores(np.empty(0), None))

    @property
    def sweep(self) -> Sweep | None:
        return self._nothing if self.has_scores else None

    @property
    def direction(self) -> Direction:
        return self.flags

    @property
    def has_rows(self) -> bool:
        return False

    @property
    def size(self) -> int:
        return 0

    def counts(self, threshold: float | None) -> Counts:
        return Counts(tp=0, fp=0, fn=0, tn=0)

    def as_sweep(self, threshold: float | None) -> tuple[Sweep, float]:
        return self._nothing, 0

    def priced_sweep(self, costs: Costs) -> Sweep:
        return self._nothing.with_charges(dict.fromkeys(ACCOUNTS, np.empty(0)))

    def require_probabilities(self, purpose: str) -> Sweep:
        return self.require_sweep(purpose)

    def _lacks_rows(self, purpose: str) -> ValueError:
        return ValueError(f"{purpose} needs rows, but this period has none.")

    def to_stored(self) -> dict[str, Any]:
        return super().to_stored() | {"empty": (self.flags.value, self.has_scores)}

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "EmptyData":
        direction, has_scores = stored["empty"]
        classes = Classes(*stored["labels"])
        flags = Direction(direction)
        return cls(classes=classes, name=stored["name"], flags=flags, has_scores=has_scores)
