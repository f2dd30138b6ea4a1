"""The way back from an evaluated row to the row that the user passed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..._core.counts import Mask, Numbers
from ..columns.containers import Index
from ..columns.table import Table


@dataclass(frozen=True, eq=False)
class Origin:
    """The index and the table of all the rows that came in, and which of them count."""

    given: Index
    table: Table | None
    # Where each row that counts stands among those given; None if they all count.
    positions: Numbers | None = None

    @property
    def index(self) -> Index:
        return self.given if self.positions is None else self.given[self.positions]

    def keep(self, is_kept: Mask | None) -> "Origin":
        return self if is_kept is None else self.select(np.flatnonzero(is_kept))

    def select(self, places: Numbers) -> "Origin":
        return Origin(self.given, self.table, self._positions_of(places))

    def take(
        self, places: Numbers, passed: Callable[[], dict[str, Any]], *, as_pandas: bool = False
    ) -> Any:
        """Give the user's rows or, if there is no table, the columns of what was passed."""
        positions = self._positions_of(places)
        if self.table is None:
            return pd.DataFrame(passed(), index=self.given[positions])
        return (self.table.take_as_pandas if as_pandas else self.table.take)(positions)

    def _positions_of(self, places: Numbers) -> Numbers:
        return places if self.positions is None else self.positions[places]

    def to_stored(self) -> dict[str, Any]:
        is_plain = self.given.equals(pd.RangeIndex(len(self.given))) and not self.given.name
        return {
            "index": len(self.given) if is_plain else self.given,
            "data": None if self.table is None else self.table.native,
            "positions": self.positions,
        }

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Origin":
        index, data = stored["index"], stored["data"]
        given = pd.RangeIndex(index) if isinstance(index, int) else index
        return cls(given, None if data is None else Table(data), stored["positions"])
