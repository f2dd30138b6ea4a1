"""Whatever holds a value, or several, for each row, as a pandas Series or DataFrame."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, TypeAlias

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from ..._core.counts import Numbers
from ..._core.messages import listed
from .arrays import LARGEST_EXACT_INTEGER, as_array, holds_several, is_array, plain_cell
from .records import is_record, read_records

Column: TypeAlias = "pd.Series[Any]"
Columns: TypeAlias = "pd.Series[Any] | pd.DataFrame"
Index: TypeAlias = "pd.Index[Any]"


def is_frame(value: object) -> bool:
    return bool(nw.dependencies.is_into_dataframe(value))


def as_pandas(argument: str, values: Any) -> Columns:
    """Give a Series if each row has one value, and a DataFrame if it has several."""
    if isinstance(values, pd.Series):
        return _from_series(argument, values)
    if isinstance(values, pd.DataFrame):
        return _from_series(argument, values.iloc[:, 0]) if values.shape[1] == 1 else values
    if isinstance(values, pd.Index | pd.api.extensions.ExtensionArray):
        return _from_series(argument, pd.Series(values))
    if is_frame(values):
        frame = nw.from_native(values, eager_only=True)
        return _from_mapping(argument, {name: frame[name].to_native() for name in frame.columns})
    if type(values).__module__.startswith("pyarrow") and hasattr(values, "type"):
        return _from_series(argument, pd.Series(pd.arrays.ArrowExtensionArray(values)))
    if nw.dependencies.is_into_series(values):
        return _from_other_series(argument, nw.from_native(values, series_only=True))
    if isinstance(values, Mapping):
        return _from_mapping(argument, values)
    if is_array(values):
        return _from_array(argument, as_array(values))
    if isinstance(values, Sequence):
        return _from_cells(argument, list(values))
    raise TypeError(
        f"{argument} is a {type(values).__name__}. Pass a list, an array or a Series with "
        "a value per row."
    )


def single_column(argument: str, values: Columns) -> Column:
    if isinstance(values, pd.DataFrame):
        raise ValueError(
            f"{argument} has {values.shape[1]:,} columns. Pass one column, with a value per row."
        )
    return values


def side_by_side(argument: str, columns: Iterable[Any], names: Sequence[Any]) -> Columns:
    """Make one table of columns that have their rows in the same order."""
    parts = [single_column(argument, as_pandas(argument, column)) for column in columns]
    if len(lengths := {len(part) for part in parts}) != 1:
        raise ValueError(
            f"The columns of {argument} have {listed(sorted(lengths)) or 'no'} rows. "
            "Pass a value per row in each."
        )
    if len(parts) == 1:
        return parts[0].rename(names[0])
    table = pd.concat([part.reset_index(drop=True) for part in parts], axis=1)
    return table.set_axis(pd.Index(names, dtype=object, tupleize_cols=False), axis=1)


def series_of(cells: Sequence[Any]) -> Column:
    """Let pandas choose the type, unless it would round a long id to make room for a gap."""
    column = pd.Series(cells)
    is_rounded = column.dtype == np.float64 and column.abs().max() >= LARGEST_EXACT_INTEGER
    if is_rounded and any(isinstance(cell, int | np.integer) for cell in cells):
        return pd.Series(cells, dtype=object)
    return column


def _from_series(argument: str, column: Column) -> Columns:
    if isinstance(column.dtype, pd.SparseDtype):
        column = pd.Series(np.asarray(column), index=column.index, name=column.name)
    if isinstance(column.dtype, pd.ArrowDtype):
        stored_type = column.dtype.pyarrow_dtype
        if hasattr(stored_type, "index_type"):
            # A dictionary column can have nulls among its codes and among its values.
            column = column.astype(pd.ArrowDtype(stored_type.value_type))
        elif stored_type.num_fields:
            column = pd.Series(column.to_numpy(), index=column.index, name=column.name)
    if column.dtype != object or not _is_wrapped(argument, _first_present(column)):
        return column
    return _from_cells(argument, column.tolist()).set_axis(column.index)


def _from_other_series(argument: str, series: nw.Series[Any]) -> Columns:
    if series.dtype == nw.Struct:
        return _from_cells(argument, series.to_list())
    if series.dtype.is_integer() and series.null_count():
        # NumPy would make floats of these, which merges long ids.
        whole = pd.arrays.IntegerArray(series.fill_null(0).to_numpy(), series.is_null().to_numpy())
        return pd.Series(whole)
    return _from_array(argument, series.to_numpy())


def _from_mapping(argument: str, columns: Mapping[Any, Any]) -> Columns:
    if not all(map(holds_several, columns.values())):
        raise TypeError(
            f"{argument} is a dict, but rows pair by position and not by key. Pass a value per "
            f"row, as in [{argument}[key] for key in keys]. For search results by query and "
            "document, use RankingEvaluation.from_trec."
        )
    return side_by_side(argument, columns.values(), list(columns))


def _from_array(argument: str, array: Numbers) -> Columns:
    if array.ndim not in (1, 2):
        raise ValueError(
            f"{argument} has the shape {array.shape}. Pass a value per row, or for scores a "
            "column per class. Use reshape to put every row on the first axis."
        )
    if array.dtype.names:
        return _from_mapping(argument, {name: array[name] for name in array.dtype.names})
    if not array.dtype.isnative:
        array = array.astype(array.dtype.newbyteorder("="))
    if array.ndim == 2:
        return as_pandas(argument, pd.DataFrame(array, copy=False))
    if array.dtype.kind == "U" and len(array):
        # Comparing with two words is far quicker than making a string of each row.
        is_other = array != array[0]
        words = array[[0, is_other.argmax()]]
        if is_other.any() and np.array_equal(is_other, array == words[1]):
            coded = pd.Categorical.from_codes(is_other.view(np.int8), words.tolist())
            return pd.Series(coded.reorder_categories(sorted(words.tolist())))
    return _from_series(argument, pd.Series(array, copy=False))


def _from_cells(argument: str, cells: list[Any]) -> Columns:
    first = _first_present(cells)
    if is_array(first) or hasattr(first, "as_py"):
        cells = [plain_cell(cell) for cell in cells]
        first = _first_present(cells)
    if is_record(first):
        return read_records(argument, [None if _is_gap(cell) else cell for cell in cells])
    if not holds_several(first):
        return series_of(cells)
    empty_row = np.full(len(first), np.nan, dtype=np.float16)
    try:
        array = np.array([empty_row if _is_gap(cell) else cell for cell in cells])
    except ValueError:
        raise ValueError(
            f"The rows of {argument} hold different numbers of values. Give each row one label, "
            "and one score for every class. If a row can have several labels, use "
            "MultilabelEvaluation."
        ) from None
    return _from_array(argument, array)


def _is_gap(cell: object) -> bool:
    return cell is None or cell is pd.NA or (isinstance(cell, float) and cell != cell)


def _first_present(cells: Iterable[Any]) -> Any:
    return next((cell for cell in cells if not _is_gap(cell)), None)


def _is_wrapped(argument: str, cell: object) -> bool:
    """Whether a cell holds values in place of being one. A tuple can be a label as it is."""
    if isinstance(cell, tuple):
        is_numeric = all(isinstance(value, Real) for value in cell)
        is_one_hot = is_numeric and set(cell) == {0, 1} and sum(cell) == 1
        return argument == "y_score" or (argument in ("y_true", "y_pred") and is_one_hot)
    return isinstance(cell, list | Mapping) or is_array(cell) or hasattr(cell, "as_py")
