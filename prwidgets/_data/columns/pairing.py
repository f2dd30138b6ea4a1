"""A constructor's arguments as columns that pair up by position."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from ..._core.counts import Mask
from ..._core.messages import listed
from .batches import join_batches
from .containers import Column, Columns, Index, as_pandas, single_column
from .table import Table


def read_columns(arguments: Mapping[str, Any], table: Table | None) -> dict[str, Columns]:
    """Give each argument that is not None, all on one index: the user's, if there is one."""
    found = {a: look_up(a, given, table) for a, given in arguments.items() if given is not None}
    found = join_batches(found, None if table is None else len(table))
    columns = {argument: as_pandas(argument, values) for argument, values in found.items()}
    lengths = {argument: len(column) for argument, column in columns.items()}
    _check_lengths(lengths if table is None else {**lengths, "data": len(table)})

    indexes = {} if table is None or table.index is None else {"data": table.index}
    for argument, values in found.items():
        if isinstance(values, pd.Series | pd.DataFrame):
            indexes[argument] = values.index
    check_pairing(indexes)
    index = next(iter(indexes.values()), None)
    for argument, column in columns.items():
        if index is not None and column.index is not index:
            columns[argument] = column.copy(deep=False)
            columns[argument].index = index
    return columns


def read_column(argument: str, given: Any, table: Table | None) -> Column:
    return single_column(argument, as_pandas(argument, look_up(argument, given, table)))


def require_given(**arguments: object) -> None:
    for argument, given in arguments.items():
        if given is None:
            raise TypeError(f"{argument} is None. Pass a value per row, or a column name of data.")


def name_rows(index: Index, mask: Mask) -> str:
    """Say how many rows the mask holds, and which come first."""
    count = int(np.count_nonzero(mask))
    first = index[np.flatnonzero(mask)[:5]].tolist()
    if count == 1:
        return f"1 row (row {first[0]!r})"
    return f"{count:,} rows ({'first ' if count > len(first) else ''}rows {listed(first)})"


def check_pairing(indexes: Mapping[str, Index]) -> None:
    """Refuse inputs that pairing by their index would pair otherwise than pairing by position."""
    for (first, index), (second, other) in combinations(indexes.items(), 2):
        if index.equals(other):
            continue
        by_position = f"To pair them by position, pass {second}.set_axis({first}.index)."
        if _hold_the_same_rows(index, other):
            raise ValueError(
                f"{first} and {second} have the same index in different orders. To pair rows "
                f"by index, pass {second}.loc[{first}.index]. {by_position}"
            )
        # Values that were wrapped in a new Series have the default index, which names no rows.
        if not any(each.equals(pd.RangeIndex(len(each))) for each in (index, other)):
            raise ValueError(
                f"{first} and {second} have different indexes, so they may not be of the same "
                f"rows. To pair rows by index, pass {second}.reindex({first}.index). {by_position}"
            )


def _hold_the_same_rows(index: Index, other: Index) -> bool:
    if index.nlevels != other.nlevels:
        return False
    return bool(index.isin(other).all() and other.isin(index).all())


def look_up(argument: str, given: Any, table: Table | None) -> Any:
    if table is None and isinstance(given, str):
        raise TypeError(
            f"{argument} is the text {given!r}. To use it as a column name, also pass data=frame."
        )
    return given if table is None else table.look_up(argument, given)


def _check_lengths(lengths: Mapping[str, int]) -> None:
    if len(set(lengths.values())) > 1:
        sizes = ", ".join(f"{argument} has {length:,}" for argument, length in lengths.items())
        raise ValueError(f"The numbers of rows differ: {sizes}. Pass a value per row in each.")
    if not any(lengths.values()):
        raise ValueError(f"{next(iter(lengths))} has no rows. Pass at least one.")
