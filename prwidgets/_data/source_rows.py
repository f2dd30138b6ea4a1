"""The way back from an evaluated row to the row that the user passed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .._core.counts import Mask, Numbers
from .columns.batches import join_batches
from .columns.containers import Column, Index
from .columns.pairing import check_pairing, read_column
from .columns.table import Table


@dataclass(frozen=True, eq=False)
class SourceRows:
    """The index and the table of all the rows that came in, and which of them count."""

    given: Index
    table: Table | None
    # Where each row that counts stands among those given; None if they all count.
    kept: Numbers | None = None

    @classmethod
    def of(cls, table: Table) -> "SourceRows":
        return cls(pd.RangeIndex(len(table)) if table.index is None else table.index, table)

    def name_of(self, argument: str, given: Any) -> Any:
        """Give the name of the column that an argument stands for, or None if it is not one."""
        return None if self.table is None else self.table.name_of(argument, given)

    @property
    def index(self) -> Index:
        return self.given if self.kept is None else self.given[self.kept]

    @property
    def positions(self) -> Numbers:
        """The places of the rows that count among all that came in."""
        return np.arange(len(self.given)) if self.kept is None else self.kept

    def keep(self, is_kept: Mask | None) -> "SourceRows":
        return self if is_kept is None else self.select(np.flatnonzero(is_kept))

    def select(self, indices: Numbers) -> "SourceRows":
        return SourceRows(self.given, self.table, self._among_given(indices))

    def followed_by(self, positions: Numbers) -> "SourceRows":
        """Add some rows that do not count, by their places among all that came in."""
        return SourceRows(self.given, self.table, np.append(self.positions, positions))

    def read_column(self, argument: str, given: Any) -> Column:
        """Read a later argument with a value for each row that came in. Keep those that count."""
        joined = join_batches({argument: given}, len(self.given))[argument]
        column = read_column(argument, joined, self.table)
        if len(column) != len(self.given):
            raise ValueError(
                f"{argument} has {len(column):,} values, but the evaluation was made from "
                f"{len(self.given):,} rows. Pass a value per row."
            )
        if isinstance(given, pd.Series):
            check_pairing({"y_true": self.given, argument: column.index})
        column = column.rename(given) if isinstance(given, str) else column
        return column if self.kept is None else column.iloc[self.kept]

    def take(
        self, indices: Numbers, passed: Callable[[], dict[str, Any]], *, as_pandas: bool = False
    ) -> Any:
        """Give the user's rows or, if there is no table, the columns of what was passed."""
        among_given = self._among_given(indices)
        if self.table is None:
            return pd.DataFrame(passed(), index=self.given[among_given])
        if as_pandas:
            return self.table.take_as_pandas(among_given)
        return self.table.take(among_given)

    def column_at(self, place: int, indices: Numbers) -> Column:
        """Give some rows of one of the table's columns."""
        assert self.table is not None
        return self.table.column_at(place).take(self._among_given(indices))

    def whole_column(self, place: int) -> Column:
        """Give one of the table's columns, for all the rows that count."""
        assert self.table is not None
        column = self.table.column_at(place)
        return column if self.kept is None else column.take(self.kept)

    def _among_given(self, indices: Numbers) -> Numbers:
        """Turn indices among the rows that count into indices among all that came in."""
        return indices if self.kept is None else self.kept[indices]

    def to_stored(self) -> dict[str, Any]:
        is_plain = self.given.equals(pd.RangeIndex(len(self.given))) and not self.given.name
        return {
            "index": len(self.given) if is_plain else self.given,
            "data": None if self.table is None else self.table.native,
            "positions": self.kept,
        }

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "SourceRows":
        index, data = stored["index"], stored["data"]
        given = pd.RangeIndex(index) if isinstance(index, int) else index
        return cls(
            given, None if data is None else Table(data, is_private=True), stored["positions"]
        )
