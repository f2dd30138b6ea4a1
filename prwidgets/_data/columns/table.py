"""The user's data frame, of whatever library."""

from collections.abc import Mapping
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from ..._core.counts import Mask, Numbers
from ..._core.messages import did_you_mean, listed
from .arrays import as_array, is_array
from .containers import is_frame, series_of, side_by_side


class Table:
    """A private copy of ``data``, from which columns are read and rows are taken."""

    def __init__(self, data: Any, *, is_private: bool = False) -> None:
        """Copy the table, unless nobody else holds it."""
        if isinstance(data, Mapping):
            data = _frame_of(data)
        self._frame: pd.DataFrame | nw.DataFrame[Any]
        if isinstance(data, pd.DataFrame):
            self._frame = data if is_private else _own_copy(data)
        elif is_frame(data):
            frame = nw.from_native(data, eager_only=True)
            # A clone would still share the memory of any NumPy array that the table was built on.
            self._frame = frame if is_private else frame[np.arange(len(frame)), :]
        else:
            raise TypeError(
                f"data is a {type(data).__name__}. Pass a pandas, Polars or PyArrow table that is "
                "in memory, for example data=pandas.read_csv(path). Only Evaluation(y_true, "
                "y_score) takes a lazy one."
            )

    def __len__(self) -> int:
        return len(self._frame)

    @property
    def native(self) -> Any:
        return self._frame if isinstance(self._frame, pd.DataFrame) else self._frame.to_native()

    @property
    def index(self) -> "pd.Index[Any] | None":
        return self._frame.index if isinstance(self._frame, pd.DataFrame) else None

    @property
    def names(self) -> list[Any]:
        """The names of the columns, and then those of the index's levels."""
        names = list(self._frame.columns)
        levels = [] if self.index is None else self.index.names
        return names + [level for level in levels if level is not None and level not in names]

    @property
    def column_names(self) -> list[Any]:
        return list(self._frame.columns)

    @property
    def number_columns(self) -> list[str]:
        """The columns of numbers that a text can name."""
        frame = self._frame
        if isinstance(frame, pd.DataFrame):
            names = list(frame.select_dtypes("number", exclude="timedelta").columns)
        else:
            names = [name for name, dtype in frame.schema.items() if dtype.is_numeric()]
        return [name for name in names if isinstance(name, str)]

    def look_up(self, argument: str, given: Any) -> Any:
        """Give the columns that an argument names. One that holds values is given back."""
        if isinstance(given, str | int | np.integer) or self._is_tuple_name(given):
            return self._column(argument, given)
        if not (names := self._names_in(argument, given)):
            return given
        columns = side_by_side(argument, (self._column(argument, name) for name in names), names)
        return columns if self.index is None else columns.set_axis(self.index)

    def name_of(self, argument: str, given: Any) -> Any:
        """Give the name, or the names, by which `look_up` finds what an argument gave.

        A Series that is one of the table's own columns counts as its name. Other values give None.
        """
        if isinstance(given, str | int | np.integer) or self._is_tuple_name(given):
            return given
        if isinstance(given, pd.Series):
            is_named = isinstance(given.name, str) and self.names.count(given.name) == 1
            is_own = is_named and given.equals(self._column(argument, given.name))
            return given.name if is_own else None
        return self._names_in(argument, given) or None

    def _column(self, argument: str, name: Any) -> Any:
        frame = self._frame
        if not isinstance(frame, pd.DataFrame):
            check_column(argument, name, self.names)
            return frame.get_column(name).to_native()
        if frame.columns.nlevels > 1 and name in frame.columns.get_level_values(0):
            return frame[name]
        check_column(argument, name, self.names)
        if name in list(frame.columns):
            return frame.iloc[:, list(frame.columns).index(name)]
        return pd.Series(frame.index.get_level_values(name), index=frame.index)

    def _is_tuple_name(self, given: object) -> bool:
        is_plain = isinstance(given, tuple) and all(map(np.isscalar, given))
        return is_plain and any(isinstance(name, tuple) and name == given for name in self.names)

    def _names_in(self, argument: str, given: Any) -> list[Any]:
        """Tell a list of column names from a list with a value per row, which may be text too."""
        if argument not in ("y_true", "y_score", "y_pred"):
            return []
        if not isinstance(given, list | tuple | range | pd.Index | np.ndarray):
            return []
        # A few more names than there are columns is still a list of names, with a slip in it.
        if getattr(given, "ndim", 1) != 1 or not 0 < len(given) <= 2 * len(self.names):
            return []
        asked = given.tolist() if isinstance(given, pd.Index | np.ndarray) else list(given)
        # A file's header is text, even where it lists the numbers of the classes.
        by_text = {str(name): name for name in self.names}
        names = [by_text.get(str(name)) for name in asked]
        are_words = isinstance(asked[0], str | tuple) and argument == "y_score"
        if len(asked) == len(self) and not (are_words and names[0] is not None):
            return []
        if None not in names:
            return names
        return asked if are_words and not isinstance(asked[0], tuple) else []

    def blank_among(self, is_asked: Mask) -> Mask:
        """Pick, among some rows, those that are empty in every column."""
        indices = np.flatnonzero(is_asked)
        rows = self.take_as_pandas(indices)
        columns = [column for _, column in rows.items()]
        for level, name in enumerate(rows.index.names):
            if name is not None:
                columns.append(pd.Series(rows.index.get_level_values(level)))
        is_blank = np.zeros_like(is_asked)
        is_blank[indices] = np.all([list(map(_is_empty, column)) for column in columns], axis=0)
        return is_blank

    def take(self, indices: Numbers) -> Any:
        """Give some rows, in the user's own kind of frame."""
        if isinstance(self._frame, pd.DataFrame):
            return self._frame.take(indices)
        return self._frame[indices, :].to_native()

    def take_with(self, indices: Numbers, columns: Mapping[str, Numbers]) -> Any:
        """Give some rows with more columns, in the user's own kind of frame."""
        if isinstance(self._frame, pd.DataFrame):
            return self._frame.take(indices).assign(**columns)
        backend = self._frame.implementation
        added = (nw.new_series(name, values, backend=backend) for name, values in columns.items())
        return self._frame[indices, :].with_columns(*added).to_native()

    def column_at(self, place: int) -> "pd.Series[Any]":
        if isinstance(self._frame, pd.DataFrame):
            return self._frame.iloc[:, place]
        column = self._frame[:, place]
        if column.dtype.is_float() or (column.dtype.is_integer() and not column.null_count()):
            return pd.Series(column.to_numpy())
        return series_of(column.to_list())

    def take_as_pandas(self, indices: Numbers) -> pd.DataFrame:
        if isinstance(self._frame, pd.DataFrame):
            return self._frame.take(indices)
        columns = self._frame[indices, :].to_dict(as_series=False)
        return pd.DataFrame(columns, index=indices, dtype=object)


def _own_copy(table: pd.DataFrame) -> pd.DataFrame:
    """Copy a table. pandas' own copy shares Arrow's columns, which may be views of NumPy arrays."""
    has_arrow = any(isinstance(dtype, pd.ArrowDtype) for dtype in set(table.dtypes))
    copied = table.copy()
    if has_arrow:
        for place, (_, column) in enumerate(table.items()):
            if isinstance(column.dtype, pd.ArrowDtype):
                copied.isetitem(place, column.array.take(np.arange(len(column))))
    return copied


def check_column(argument: str, name: Any, names: list[Any]) -> None:
    if names.count(name) > 1:
        raise ValueError(
            f"{argument} is {name!r}, but data has {names.count(name)} columns of that name. "
            "Rename or drop all but one."
        )
    if name not in names:
        raise ValueError(
            f"{argument} is {name!r}, but data has no such column. "
            f"It has {listed(names, limit=12) or 'none'}.{_column_hint(name, names)}"
        )


def is_lazy(value: object) -> bool:
    """Whether this is a query in an engine, rather than a table in memory."""
    is_eager = value is None or isinstance(value, pd.DataFrame | Mapping | Table)
    return not is_eager and isinstance(nw.from_native(value, pass_through=True), nw.LazyFrame)


def _frame_of(columns: Mapping[Any, Any]) -> pd.DataFrame:
    try:
        return pd.DataFrame({name: _storable(values) for name, values in columns.items()})
    except (ValueError, TypeError) as error:
        raise ValueError(
            f"data is a dict that makes no table: {error}. Give each key a value per row."
        ) from None


def _storable(values: Any) -> Any:
    if isinstance(values, list | tuple):
        return series_of(values).array
    if isinstance(values, pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        return values
    if is_array(values):
        array = as_array(values)
        return list(array) if array.ndim > 1 else array
    return values


def _is_empty(cell: Any) -> bool:
    return not cell.strip() if isinstance(cell, str) else pd.isna(cell) is True


def _column_hint(name: object, names: list[Any]) -> str:
    for separator in ";\t|,":
        if any(separator in str(n) and str(name) in str(n) for n in names):
            return f" The file seems to be split on {separator!r}: read it with sep={separator!r}."
    return did_you_mean(name, names) or (
        " If the names are not on the file's first line, read it with skiprows= or names=."
    )
