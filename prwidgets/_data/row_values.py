"""Values that were passed for one table's rows, carried over to the rows of another.

When an evaluation gets new data, whatever was named by a column is simply looked up again. An array
cannot be, so its values follow their rows by the index. A wrong match would give wrong numbers in
silence, and so anything doubtful is refused.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .._core.counts import Mask, Numbers
from .columns.containers import Column
from .columns.pairing import name_rows, read_column
from .source_rows import SourceRows

# So many rows, evenly spread, are compared to see whether two tables hold the same rows.
_ROWS_COMPARED = 1000


class OtherRowsError(ValueError):
    """The new rows cannot be matched with the earlier ones. The text says why, as a clause."""


@dataclass(frozen=True, eq=False)
class RowValues:
    """A value for each of the rows that were passed together with it."""

    values: Column
    rows: SourceRows

    def for_rows(self, wanted: SourceRows, named_columns: Collection[Any]) -> Column:
        """Give the values of other rows. The named columns may have been corrected since."""
        places = _places_among(self.rows, wanted)
        if self.rows.table is not wanted.table:
            _require_same_rows(self.rows, places, wanted, named_columns)
        return self.values.take(places).set_axis(wanted.given)

    def corrected_column(self, carried: Column, wanted: SourceRows, own_name: Any) -> Any:
        """Name a column of the new table that these values were taken from, if it has changed.

        That is a column that held the same values before, or one that has the name of the Series
        in which they came and still agrees with most of them.
        """
        if wanted.table is None or wanted.table is self.rows.table:
            return None
        copies = self._columns_that_held_them()
        for name in wanted.table.column_names:
            if name in copies or (own_name is not None and name == own_name):
                column = read_column("data", wanted.table.look_up("data", name), None)
                agrees = _agreement(carried, column)
                if not agrees.all() and (name in copies or agrees.mean() > 0.5):
                    return name
        return None

    def _columns_that_held_them(self) -> list[Any]:
        if self.rows.table is None:
            return []
        compared = np.arange(0, len(self.values), len(self.values) // _ROWS_COMPARED + 1)
        own = self.values.take(compared)
        columns = self.rows.table.take_as_pandas(compared).items()
        return [
            name
            for name, column in columns
            if isinstance(name, str) and own.nunique() > 1 and _agreement(own, column).all()
        ]


def _agreement(values: Column, column: Column) -> Mask:
    """Say in which rows the two are equal, or both missing."""
    if column.dtype == object and not all(map(pd.api.types.is_scalar, column)):
        return np.zeros(len(column), dtype=bool)
    ours, theirs = (np.where(each.isna(), None, each.astype(object)) for each in (values, column))  # type: ignore[call-overload]
    return np.asarray(ours == theirs)


def _places_among(earlier: SourceRows, wanted: SourceRows) -> Numbers:
    if earlier.given.equals(wanted.given):
        return np.arange(len(wanted.given))
    if not earlier.given.is_unique:
        raise OtherRowsError("the earlier index repeats, so it cannot tell which rows these are")
    if earlier.given.nlevels != wanted.given.nlevels:
        raise OtherRowsError("the new rows have another kind of index")
    places = earlier.given.get_indexer(wanted.given)
    if (places < 0).any():
        raise OtherRowsError(f"there is none for {name_rows(wanted.given, places < 0)}")
    return places


def _require_same_rows(
    earlier: SourceRows, places: Numbers, wanted: SourceRows, named_columns: Collection[Any]
) -> None:
    """Refuse rows that only share their numbers with the earlier ones, as after reset_index."""
    same, changed = _same_and_changed_columns(earlier, places, wanted, named_columns)
    if changed and len(changed) >= len(same):
        raise OtherRowsError(
            f"the new rows seem to be other rows, as their column {changed[0]!r} has other values"
        )
    is_numbered_afresh = wanted.given.equals(pd.RangeIndex(len(wanted.given)))
    if not same and is_numbered_afresh and len(wanted.given) != len(earlier.given):
        raise OtherRowsError("nothing shows which of the earlier rows these are")


def _same_and_changed_columns(
    earlier: SourceRows, places: Numbers, wanted: SourceRows, named_columns: Collection[Any]
) -> tuple[list[Any], list[Any]]:
    same: list[Any] = []
    changed: list[Any] = []
    if earlier.table is None or wanted.table is None:
        return same, changed
    compared = np.arange(0, len(places), len(places) // _ROWS_COMPARED + 1)
    before = dict(earlier.table.take_as_pandas(places[compared]).items())
    for name, column in wanted.table.take_as_pandas(compared).items():
        if name not in before or name in named_columns:
            continue
        # As text, any two cells can be compared, even missing values and arrays.
        texts = list(map(str, column))
        if texts != list(map(str, before[name])):
            changed.append(name)
        elif len(set(texts)) > 1:
            same.append(name)
    return same, changed
