"""The data of an evaluation, which never changes once it is read."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from .._core.counts import OUTCOMES, Counts
from .._core.metrics import ScoreMetric
from .._core.sweep import Sweep
from .labels import Classes
from .rows import Rows
from .table import Table


@dataclass(frozen=True, kw_only=True, eq=False)
class Sample:
    """Labelled rows with scores or predictions, or just four counts."""

    classes: Classes
    name: str | None
    rows: Rows | None = None
    dropped: int = 0
    # Given for a sample without rows, and derived for one with predictions in place of scores.
    fixed_counts: Counts | None = None
    sweep: Sweep | None = field(init=False, default=None)
    _summaries: dict[ScoreMetric, float] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        if self.name is not None and not isinstance(self.name, str):
            raise TypeError(f"name is {self.name!r}. Pass text, such as name='Spam filter'.")
        if (rows := self.rows) is None:
            return
        if rows.scores is not None:
            object.__setattr__(self, "sweep", Sweep(rows.is_positive, rows.scores, rows.weights))
        else:
            as_scores = rows.is_flagged(np.nan).astype(np.float32)
            counts = Sweep(rows.is_positive, as_scores, rows.weights).counts(1)
            object.__setattr__(self, "fixed_counts", counts)

    def counts(self, threshold: float) -> Counts:
        return self.fixed_counts or self.require_sweep("Counting").counts(threshold)

    def summary(self, metric: ScoreMetric) -> float:
        """Compute a metric of the scores on first use."""
        if metric not in self._summaries:
            self._summaries[metric] = metric.function(self.require_sweep(metric.name))
        return self._summaries[metric]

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

    def require_sweep(self, purpose: str) -> Sweep:
        if self.sweep is None:
            source = "counts" if self.rows is None else "predicted labels"
            raise ValueError(
                f"{purpose} needs scores, but this evaluation was made from {source}. "
                "Make one with Evaluation(y_true, y_score)."
            )
        return self.sweep

    def require_rows(self, purpose: str) -> Rows:
        if self.rows is None:
            raise ValueError(
                f"{purpose} needs rows, but this evaluation was made from counts. "
                "Make one with Evaluation(y_true, y_score) or Evaluation.from_labels."
            )
        return self.rows

    def to_stored(self) -> dict[str, Any]:
        """Give plain values only, so that a pickle does not depend on this package's layout."""
        stored: dict[str, Any] = {
            "labels": (self.classes.positive, self.classes.negative),
            "name": self.name,
            "dropped": self.dropped,
        }
        if (rows := self.rows) is None:
            stored["counts"] = {cell: getattr(self.fixed_counts, cell) for cell in OUTCOMES}
        else:
            stored["rows"] = {
                "is_positive": rows.is_positive,
                "scores": rows.scores,
                "predictions": rows.predictions,
                "weights": rows.weights,
                "positions": rows.positions,
                "index": None if rows.index.equals(pd.RangeIndex(self.size)) else rows.index,
            }
            stored["data"] = None if rows.table is None else rows.table.native
        return stored

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Sample":
        rows = None
        if arrays := stored.get("rows"):
            if arrays["index"] is None:
                arrays = {**arrays, "index": pd.RangeIndex(len(arrays["is_positive"]))}
            rows = Rows(**arrays, table=None if stored["data"] is None else Table(stored["data"]))
        return cls(
            classes=Classes(*stored["labels"]),
            name=stored["name"],
            dropped=stored["dropped"],
            rows=rows,
            fixed_counts=Counts(**stored["counts"]) if rows is None else None,
        )
