"""The evaluated rows, kept in their order so that each outcome leads back to the user's data."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .._core.counts import Floats, Mask, Numbers, Outcome
from .columns import Index
from .labels import Classes
from .table import Table


@dataclass(frozen=True, kw_only=True, eq=False)
class Rows:
    """Parallel arrays over the rows that count, and the way back to the rows that came in."""

    is_positive: Mask
    # Exactly one of these two is given.
    scores: Numbers | None = None
    predictions: Mask | None = None
    weights: Floats | None
    index: Index
    table: Table | None
    # Where each row stands in the table; None if no row was left out.
    positions: Numbers | None

    def is_flagged(self, threshold: float) -> Mask:
        if self.scores is None:
            assert self.predictions is not None
            return self.predictions
        with np.errstate(over="ignore"):
            return self.scores >= threshold

    def find(self, outcome: Outcome, threshold: float) -> Numbers:
        """Give the places, in these arrays, of the rows with an outcome."""
        is_of_class = self.is_positive == (outcome in ("tp", "fn"))
        is_on_side = self.is_flagged(threshold) == (outcome in ("tp", "fp"))
        return np.flatnonzero(is_of_class & is_on_side)

    def take(self, places: Numbers, classes: Classes, *, as_pandas: bool = False) -> Any:
        """Give the user's rows, or a frame of what was passed if there is no table."""
        if self.table is not None:
            positions = places if self.positions is None else self.positions[places]
            return (self.table.take_as_pandas if as_pandas else self.table.take)(positions)
        labels = pd.Index([classes.negative, classes.positive])
        columns: dict[str, Any] = {"y_true": labels.take(self.is_positive[places].astype(int))}
        if self.scores is not None:
            columns["y_score"] = self.scores[places]
        if self.predictions is not None:
            columns["y_pred"] = labels.take(self.predictions[places].astype(int))
        if self.weights is not None:
            columns["sample_weight"] = self.weights[places]
        return pd.DataFrame(columns, index=self.index[places])
