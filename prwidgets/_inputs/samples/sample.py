"""The data of an evaluation, which never changes once it is read."""

from collections.abc import Callable, Hashable
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar, cast

import numpy as np

from ..._core.counts import OUTCOMES, Counts, Outcome
from ..._core.sweep import Sweep
from ..classes.labels import Classes
from .rows import Rows

Kept = TypeVar("Kept")


@dataclass(frozen=True, kw_only=True, eq=False)
class Described:
    """What the data of every model says about itself."""

    name: str | None
    # Rows that were left out for a missing value.
    dropped: int = 0
    _remembered: dict[Hashable, object] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        if self.name is not None and not isinstance(self.name, str):
            raise TypeError(f"name is {self.name!r}. Pass text, such as name='Spam filter'.")

    def named(self, name: str) -> Self:
        renamed = copy(self)
        object.__setattr__(renamed, "name", name)
        return renamed

    def remember(self, key: Hashable, compute: Callable[[], Kept]) -> Kept:
        """Do work that takes a pass over the rows only once."""
        if key not in self._remembered:
            self._remembered[key] = compute()
        return cast(Kept, self._remembered[key])


@dataclass(frozen=True, kw_only=True, eq=False)
class Sample(Described):
    """Labelled rows with scores or predictions, or just four counts."""

    classes: Classes
    rows: Rows | None = None
    # Given for a sample without rows, and derived for one with predictions in place of scores.
    fixed_counts: Counts | None = None
    sweep: Sweep | None = field(init=False, default=None)

    def __post_init__(self) -> None:
        super().__post_init__()
        if (rows := self.rows) is None:
            return
        if rows.scores is not None:
            object.__setattr__(self, "sweep", Sweep.of(rows.is_positive, rows.scores, rows.weights))
        else:
            sweep, threshold = self.as_sweep(np.nan)
            object.__setattr__(self, "fixed_counts", sweep.counts(threshold))

    def as_sweep(self, threshold: float) -> tuple[Sweep, float]:
        """Give a sweep and a threshold with this sample's counts; predictions score 0 or 1."""
        if self.sweep is not None:
            return self.sweep, threshold
        rows = self.require_rows("Resampling")
        return Sweep.of(rows.is_positive, rows.scores_or_flags, rows.weights), 1.0

    def counts(self, threshold: float) -> Counts:
        return self.fixed_counts or self.require_sweep("Counting").counts(threshold)

    @property
    def is_weighted(self) -> bool:
        return self.rows is not None and self.rows.weights is not None

    @property
    def class_totals(self) -> tuple[float, float]:
        counts = self.counts(-np.inf)
        return counts.tp + counts.fn, counts.fp + counts.tn

    @property
    def size(self) -> int:
        return int(sum(self.class_totals)) if self.rows is None else len(self.rows.is_positive)

    @property
    def has_rows(self) -> bool:
        return self.rows is not None

    def outcome_rows(self, outcome: Outcome, threshold: float) -> Any:
        rows = self.require_rows("rows()")
        return rows.take(rows.find(outcome, threshold), self.classes)

    def require_sweep(self, purpose: str) -> Sweep:
        if self.sweep is None:
            source = "counts" if self.rows is None else "predicted labels"
            raise ValueError(
                f"{purpose} needs scores, but this evaluation was made from {source}. "
                "Make one with Evaluation(y_true, y_score)."
            )
        return self.sweep

    def require_probabilities(self, purpose: str) -> Sweep:
        sweep = self.require_sweep(purpose)
        if not sweep.holds_probabilities:
            lowest, highest = sweep.score_range
            raise ValueError(
                f"{purpose} needs probabilities, but y_score runs from {lowest:g} to {highest:g}. "
                "Pass scores between 0 and 1, such as those of predict_proba."
            )
        return sweep

    def require_rows(self, purpose: str) -> Rows:
        if self.rows is None:
            raise ValueError(
                f"{purpose} needs rows, but this evaluation was made from counts. "
                "Make one with Evaluation(y_true, y_score) or Evaluation.from_labels."
            )
        return self.rows

    def to_stored(self) -> dict[str, Any]:
        stored: dict[str, Any] = {
            "labels": (self.classes.positive, self.classes.negative),
            "name": self.name,
            "dropped": self.dropped,
        }
        if (rows := self.rows) is None:
            stored["counts"] = {cell: getattr(self.fixed_counts, cell) for cell in OUTCOMES}
        else:
            stored["rows"] = rows.to_stored()
        return stored

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Sample":
        rows = Rows.from_stored(stored["rows"]) if "rows" in stored else None
        return cls(
            classes=Classes(*stored["labels"]),
            name=stored["name"],
            dropped=stored["dropped"],
            rows=rows,
            fixed_counts=Counts(**stored["counts"]) if rows is None else None,
        )
