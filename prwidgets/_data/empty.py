"""The data of a period or a group in which no row counts."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from .._core.costs import Costs
from .._core.counts import ACCOUNTS, Counts
from .._core.direction import Direction
from .._core.sweep import SortedScores, Sweep
from .labels import Classes
from .two_classes import ScoresAlone, TwoClassData


@dataclass(frozen=True, kw_only=True, eq=False)
class EmptyData(TwoClassData):
    """Every count is 0, and so every rate is undefined."""

    flags: Direction
    has_scores: bool
    # The lowest and the highest score of the whole, on the user's scale, to give a slider its ends.
    ends: tuple[float, float] = (0.0, 1.0)
    # Its rows that have a score and no label, as negatives.
    awaiting_labels: TwoClassData | None = None

    made_from = "a period or a group with no complete rows"

    @classmethod
    def like(
        cls, whole: TwoClassData, dropped: int = 0, awaiting_labels: TwoClassData | None = None
    ) -> "EmptyData":
        has_scores = whole.sweep is not None
        return cls(
            classes=whole.classes,
            name=None,
            dropped=dropped,
            flags=whole.direction,
            has_scores=has_scores,
            ends=whole.score_range if has_scores else (0.0, 1.0),
            awaiting_labels=awaiting_labels,
        )

    @property
    def with_unlabelled(self) -> TwoClassData:
        return self.awaiting_labels or self

    @property
    def score_range(self) -> tuple[float, float]:
        return self.ends

    @cached_property
    def stops_from(self) -> TwoClassData:
        scores = self.flags.turn(np.array(self.ends))
        return ScoresAlone(classes=self.classes, name=None, scores=scores)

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
        return ValueError(
            f"{purpose} needs rows, but this period or group has none with a label and a score."
        )

    def to_stored(self) -> dict[str, Any]:
        return super().to_stored() | {
            "empty": (self.flags.value, self.has_scores),
            "ends": self.ends,
            "awaiting_labels": self.awaiting_labels and self.awaiting_labels.to_stored(),
        }

    @classmethod
    def from_stored(cls, stored: dict[str, Any], awaiting_labels: TwoClassData | None) -> Self:
        direction, has_scores = stored["empty"]
        return cls(
            classes=Classes(*stored["labels"]),
            name=stored["name"],
            dropped=stored["dropped"],
            flags=Direction(direction),
            has_scores=has_scores,
            ends=stored.get("ends", (0.0, 1.0)),
            awaiting_labels=awaiting_labels,
        )
