"""The evaluated rows, kept in their order so that each outcome leads back to the user's data."""

import sys
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from .._core.counts import Floats, Mask, Numbers, Outcome
from .._core.direction import Direction
from .._core.sweep import NO_SCORE
from .cross_validation import CrossValidation
from .labels import Classes
from .source_rows import SourceRows

_ARRAYS = ("is_positive", "scores", "predictions", "weights", "drawn_weights", "clusters", "strata")


class RowRange(NamedTuple):
    """The rows from one cut up to, but not including, another."""

    start: float = -np.inf
    end: float = np.inf
    # None takes both classes.
    is_positive: bool | None = None

    @classmethod
    def from_cut(cls, cut: float, end: float = np.inf, is_positive: bool | None = None) -> Self:
        """Start at a threshold. However low that is, it leaves out the rows that have no score."""
        return cls(max(cut, -sys.float_info.max), end, is_positive)

    @classmethod
    def of_outcome(cls, outcome: Outcome, cut: float) -> "RowRange":
        is_positive = outcome in ("tp", "fn")
        if outcome in ("tp", "fp"):
            return cls.from_cut(cut, is_positive=is_positive)
        return cls(end=cut, is_positive=is_positive)


@dataclass(frozen=True, kw_only=True, eq=False)
class Rows:
    """Parallel arrays over the rows that count, and the way back to the rows that came in."""

    is_positive: Mask
    # Exactly one of these two is given. The scores are on the sweep's scale, and may be NO_SCORE.
    scores: Numbers | None = None
    predictions: Mask | None = None
    direction: Direction = Direction.UP
    weights: Floats | None
    # The number of each row's cluster, and of its stratum.
    clusters: Numbers | None = None
    strata: Numbers | None = None
    # `Sample.ties` of the strata. They are of the whole sample, even when this is a part of it.
    stratum_ties: Floats | None = None
    # The weights and the ties as they came, if rows with no label have handed their weight on.
    drawn_weights: Floats | None = None
    drawn_ties: Floats | None = None
    source_rows: SourceRows
    # For each argument that was passed, the name of its column, or None if it came as values.
    column_names: Mapping[str, Any] = field(default_factory=dict)
    cross_validation: CrossValidation | None = None

    def as_drawn(self) -> "Rows":
        if self.drawn_weights is None:
            return self
        given = replace(self, weights=self.drawn_weights, stratum_ties=self.drawn_ties)
        return replace(given, drawn_weights=None, drawn_ties=None)

    @property
    def scores_or_flags(self) -> Numbers:
        return self.is_flagged(None).astype(np.float32) if self.scores is None else self.scores

    def own_scores(self, indices: Numbers) -> Numbers | None:
        """Give some scores as the user passed them."""
        if self.scores is None:
            return None
        scores = self.scores[indices]
        return self.direction.turn(np.where(scores == NO_SCORE, np.nan, scores))

    def select(self, indices: Numbers) -> "Rows":
        arrays = {name: getattr(self, name) for name in _ARRAYS}
        chosen: dict[str, Any] = {
            name: array if array is None else array[indices] for name, array in arrays.items()
        }
        return replace(self, **chosen, source_rows=self.source_rows.select(indices))

    def is_flagged(self, threshold: float | None) -> Mask:
        if self.scores is None:
            assert self.predictions is not None
            return self.predictions
        assert threshold is not None
        with np.errstate(over="ignore"):
            cut = max(self.direction.turn(threshold), float(np.finfo(self.scores.dtype).min))
            return self.scores >= cut

    def find(self, wanted: RowRange) -> Numbers:
        """Give the indices, in these arrays, of the rows in a range."""
        scores = self.scores_or_flags
        with np.errstate(over="ignore"):
            is_wanted = (wanted.start <= scores) & (scores < wanted.end)
        # The rows with no score are in just those ranges that have no lower end.
        is_wanted[scores == NO_SCORE] = wanted.start == -np.inf
        if wanted.is_positive is not None:
            is_wanted &= self.is_positive == wanted.is_positive
        return np.flatnonzero(is_wanted)

    def take(self, indices: Numbers, classes: Classes, *, as_pandas: bool = False) -> Any:
        return self.source_rows.take(
            indices, lambda: self.passed(indices, classes), as_pandas=as_pandas
        )

    def passed(self, indices: Numbers, classes: Classes) -> dict[str, Any]:
        labels = pd.Index(classes.labels[::-1])
        columns: dict[str, Any] = {"y_true": labels.take(self.is_positive[indices].astype(int))}
        if self.scores is not None:
            columns["y_score"] = self.own_scores(indices)
        if self.predictions is not None:
            columns["y_pred"] = labels.take(self.predictions[indices].astype(int))
        if self.weights is not None:
            columns["sample_weight"] = self.weights[indices]
        return columns

    def to_stored(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in (*_ARRAYS, "stratum_ties", "drawn_ties")} | {
            "origin": self.source_rows.to_stored(),
            "direction": self.direction.value,
            "column_names": dict(self.column_names),
            "cross_validation": self.cross_validation and asdict(self.cross_validation),
        }

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Rows":
        fields: dict[str, Any] = dict(stored)
        fields["direction"] = Direction(fields.get("direction", ">="))
        if fields.get("cross_validation"):
            fields["cross_validation"] = CrossValidation(**fields["cross_validation"])
        return cls(source_rows=SourceRows.from_stored(fields.pop("origin")), **fields)
