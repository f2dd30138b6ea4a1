"""Data that is only a confusion matrix."""

from dataclasses import asdict, dataclass
from typing import Any

from .._core.counts import Counts
from .labels import Classes
from .two_classes import TwoClassData


@dataclass(frozen=True, kw_only=True, eq=False)
class CountsData(TwoClassData):
    """Four counts, with no rows behind them."""

    given: Counts
    made_from = "counts"

    @property
    def has_rows(self) -> bool:
        return False

    @property
    def size(self) -> int:
        return int(sum(self.class_totals))

    def counts(self, threshold: float | None) -> Counts:
        return self.given

    def to_stored(self) -> dict[str, Any]:
        return super().to_stored() | {"counts": asdict(self.given)}

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "CountsData":
        classes = Classes(*stored["labels"])
        given = Counts(**stored["counts"])
        return cls(classes=classes, name=stored["name"], given=given)
