"""The rows that one of two models flags and the other does not."""

from typing import Any

import numpy as np

from ..._core.counts import Mask, Numbers
from ..._stats.pairing import Pair
from ..evaluation.state import EvaluationState


class Disagreements:
    """Indices here are into the paired rows."""

    def __init__(
        self, keys: tuple[Any, Any], states: tuple[EvaluationState, EvaluationState], pair: Pair
    ) -> None:
        self._keys, self._states, self.pair = keys, states, pair
        self.is_flagged_by_first = pair[0].is_flagged(states[0].threshold)
        is_flagged_by_second = pair[1].is_flagged(states[1].threshold)
        self.indices = np.flatnonzero(self.is_flagged_by_first != is_flagged_by_second)

    def is_first_right(self, indices: Numbers) -> Mask:
        return np.asarray(self.is_flagged_by_first[indices] == self.pair[0].is_positive[indices])

    def take(self, indices: Numbers, *, as_pandas: bool = False) -> Any:
        """Give rows of the user's table, from whichever model was given one."""
        first, second = (rows.source_rows for rows in self.pair)
        source_rows = second if first.table is None and second.table is not None else first
        return source_rows.take(indices, lambda: self._passed(indices), as_pandas=as_pandas)

    def _passed(self, indices: Numbers) -> dict[str, Any]:
        """Give the labels and weights once, and each model's output under its key."""
        columns: dict[str, Any] = {}
        for key, state, rows in zip(self._keys, self._states, self.pair, strict=True):
            for name, values in rows.passed(indices, state.data.classes).items():
                is_output = name in ("y_score", "y_pred")
                columns.setdefault(f"{name} {key}" if is_output else name, values)
        return columns
