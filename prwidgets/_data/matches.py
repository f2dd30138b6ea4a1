"""Data of things that are found and not classified: predictions that match an item, or do not."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, NoReturn

import numpy as np

from .._core.costs import Costs
from .._core.counts import Numbers, Outcome
from .._core.sweep import Sweep
from .labels import Classes
from .memory import MemoryData
from .notices import warn
from .periods import Frequency
from .rows import RowRange, Rows
from .sampling import Sample, Units
from .two_classes import TwoClassData

_ONE_FOR_EACH = " Make an evaluation of each part, and pass them to prw.Comparison in a dict."


@dataclass(frozen=True, kw_only=True, eq=False)
class MatchData(MemoryData):
    """A row is a prediction, and is positive if it matches a relevant item."""

    # The relevant items that no prediction matches, and the cluster of each if there are clusters.
    unscored: int
    unscored_clusters: Numbers | None = None
    # For one class of several: all their scores, so that one slider can move them all.
    shared_scores: TwoClassData | None = None
    least_overlap: float | None = None

    outcomes: ClassVar[tuple[Outcome, ...]] = ("tp", "fp", "fn")

    def __post_init__(self) -> None:
        super().__post_init__()
        self._sorted.positives.unscored = self.unscored

    @property
    def size(self) -> int:
        return super().size + self.unscored

    @property
    def iou(self) -> float | None:
        return self.least_overlap

    @property
    def holds_probabilities(self) -> bool:
        return False

    @property
    def stops_from(self) -> TwoClassData:
        return self.shared_scores or self

    @cached_property
    def units(self) -> Units | None:
        if self.rows.clusters is None or self.unscored_clusters is None:
            return None
        is_positive = np.append(self.rows.is_positive, np.ones(self.unscored, dtype=bool))
        return Units.of_rows(np.append(self.rows.clusters, self.unscored_clusters), is_positive)

    def _make_sample(self) -> Sample:
        scored = super()._make_sample()
        if not self.unscored:
            return scored
        if self.unscored_clusters is None:
            positives = scored.positives.with_unscored(np.array([self.unscored]), None)
            return replace(scored, positives=positives)
        clusters, rows = np.unique(self.unscored_clusters, return_counts=True)
        return Sample.of_clusters(scored.positives.with_unscored(rows, clusters), scored.negatives)

    @property
    def number_columns(self) -> list[str]:
        return []

    def take_rows(self, wanted: RowRange) -> Any:
        self._warn_of_unfound(wanted)
        return super().take_rows(wanted)

    def take_rows_with_outcomes(self, wanted: Mapping[str, RowRange]) -> Any:
        for each in wanted.values():
            self._warn_of_unfound(each)
        return super().take_rows_with_outcomes(wanted)

    def _warn_of_unfound(self, wanted: RowRange) -> None:
        if self.unscored and wanted.is_positive and wanted.start == -np.inf != wanted.end:
            warn(
                "These are the misses that scored too low. Those that were never found have "
                f"no row here, and number {self.unscored:,}."
            )

    def require_some(self) -> None:
        """Let a class with nothing to count be shown, as all its counts are simply 0."""

    def require_rows(self, purpose: str) -> Rows:
        self._refuse(purpose)

    def priced_sweep(self, costs: Costs) -> Sweep:
        self._refuse("A cost by row")

    def split(self, by: Any) -> NoReturn:
        self._refuse("from_groups", _ONE_FOR_EACH)

    def split_by_period(self, by: Any, freq: Frequency) -> NoReturn:
        self._refuse("from_periods", _ONE_FOR_EACH)

    def _refuse(self, purpose: str, fix: str = "") -> NoReturn:
        raise ValueError(
            f"{purpose} needs a row for every item, but an evaluation of matches has none for "
            f"the items that were never predicted.{fix}"
        )

    def to_stored(self) -> dict[str, Any]:
        unscored = self.unscored, self.unscored_clusters
        return super().to_stored() | {"unscored": unscored, "iou": self.iou}

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "MatchData":
        unscored, clusters = stored["unscored"]
        return cls(
            classes=Classes(*stored["labels"]),
            name=stored["name"],
            rows=Rows.from_stored(stored["rows"]),
            unscored=unscored,
            unscored_clusters=clusters,
            least_overlap=stored.get("iou"),
        )
