"""Arguments of any array library as pandas objects, checked to pair up by position."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from .._core.counts import Mask
from .._core.spelling import listed
from .table import Table, is_frame

Column: TypeAlias = "pd.Series[Any]"
Index: TypeAlias = "pd.Index[Any]"


def read_columns(
    arguments: Mapping[str, Any], table: Table | None
) -> dict[str, "Column | pd.DataFrame"]:
    """Give each argument that is not None, all on one index: the user's, if there is one."""
    columns, indexes = {}, {}
    if table is not None and table.index is not None:
        indexes["data"] = table.index
    for argument, given in arguments.items():
        if given is not None:
            values = _look_up(argument, given, table)
            columns[argument] = _as_pandas(argument, values)
            if isinstance(values, pd.Series | pd.DataFrame):
                indexes[argument] = values.index

    lengths = {argument: len(column) for argument, column in columns.items()}
    _check_lengths(lengths if table is None else {**lengths, "data": len(table)})
    check_order(indexes)
    index = next(iter(indexes.values()), None)
    for argument, column in columns.items():
        if index is not None and column.index is not index:
            columns[argument] = column.copy(deep=False)
            columns[argument].index = index
    return columns


def single_column(argument: str, values: "Column | pd.DataFrame") -> Column:
    if isinstance(values, pd.DataFrame):
        raise ValueError(
            f"{argument} has {values.shape[1]:,} columns. Pass one column, with a value per row."
        )
    return values


def name_rows(index: Index, mask: Mask) -> str:
    """Say how many rows the mask holds, and which come first."""
    count = int(np.count_nonzero(mask))
    first = index[np.flatnonzero(mask)[:5]].tolist()
    if count == 1:
        return f"1 row (row {first[0]!r})"
    return f"{count:,} rows ({'first ' if count > len(first) else ''}rows {listed(first)})"


def _look_up(argument: str, given: Any, table: Table | None) -> Any:
    if table is not None and isinstance(given, str | int):
        return table.column(argument, given)
    if table is not None and argument == "y_score" and _are_names(given, table):
        chosen = {name: _as_pandas(argument, table.column(argument, name)) for name in given}
        return pd.concat(chosen, axis=1)
    if isinstance(given, str):
        raise TypeError(
            f"{argument} is the text {given!r}. To use it as a column name, also pass data=frame."
        )
    return given


def _are_names(given: Any, table: Table) -> bool:
    """Tell a list of column names from a list of scores, which may be text too."""
    if not isinstance(given, list | tuple | pd.Index) or not len(given):
        return False
    return isinstance(given[0], str) and (len(given) != len(table) or given[0] in table.names)


def read_column(argument: str, given: Any, table: Table | None) -> Column:
    return single_column(argument, _as_pandas(argument, _look_up(argument, given, table)))


def _as_pandas(argument: str, values: Any) -> "Column | pd.DataFrame":
    if isinstance(values, pd.Series):
        return values
    if isinstance(values, pd.DataFrame):
        return values.iloc[:, 0] if values.shape[1] == 1 else values
    if is_frame(values):
        frame = nw.from_native(values, eager_only=True)
        return _as_pandas(argument, pd.DataFrame({n: frame[n].to_numpy() for n in frame.columns}))
    if nw.dependencies.is_into_series(values):
        values = nw.from_native(values, series_only=True).to_numpy()
    elif isinstance(values, pd.Index | pd.api.extensions.ExtensionArray):
        return pd.Series(values)
    elif isinstance(values, Sequence) and not (len(values) and np.ndim(values[0])):
        return pd.Series(list(values))  # NumPy would turn a mixed list into text.
    elif not isinstance(values, Sequence) and not hasattr(values, "__array__"):
        raise TypeError(
            f"{argument} is a {type(values).__name__}. Pass a list, an array or a Series with "
            "a value per row."
        )

    array = np.asanyarray(values)
    if array.ndim not in (1, 2):
        raise ValueError(f"{argument} has the shape {array.shape}. Pass a value per row.")
    if array.ndim == 2:
        return _as_pandas(argument, pd.DataFrame(array, copy=False))
    if array.dtype.kind == "U" and len(array):
        # Comparing with two words is far quicker than making a string of each row.
        is_other = array != array[0]
        words = array[[0, is_other.argmax()]]
        if is_other.any() and np.array_equal(is_other, array == words[1]):
            coded = pd.Categorical.from_codes(is_other.view(np.int8), words.tolist())
            return pd.Series(coded.reorder_categories(sorted(words.tolist())))
    return pd.Series(array, copy=False)


def _check_lengths(lengths: Mapping[str, int]) -> None:
    if len(set(lengths.values())) > 1:
        sizes = ", ".join(f"{argument} has {length:,}" for argument, length in lengths.items())
        raise ValueError(f"The numbers of rows differ: {sizes}. Pass a value per row in each.")
    if not any(lengths.values()):
        raise ValueError(f"{next(iter(lengths))} has no rows. Pass at least one.")


def check_order(indexes: Mapping[str, Index]) -> None:
    named = list(indexes.items())
    for place, (first, index) in enumerate(named):
        for second, other in named[place + 1 :]:
            if not index.equals(other) and index.isin(other).all() and other.isin(index).all():
                raise ValueError(
                    f"{first} and {second} have the same index in different orders. To pair rows "
                    f"by index, pass {second}.loc[{first}.index]. To pair them by position, pass "
                    f"{second}.to_numpy()."
                )
