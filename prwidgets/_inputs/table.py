"""The user's data frame, of whatever library."""

from collections.abc import Mapping
from typing import Any

import narwhals.stable.v2 as nw
import pandas as pd

from .._core.counts import Numbers
from .._core.spelling import did_you_mean, listed


class Table:
    """A private copy of ``data``, from which columns are read and rows are taken."""

    def __init__(self, data: Any) -> None:
        if isinstance(data, Mapping):
            data = pd.DataFrame(data)
        self._frame: pd.DataFrame | nw.DataFrame[Any]
        if isinstance(data, pd.DataFrame):
            self._frame = data.copy()
        elif is_frame(data):
            self._frame = nw.from_native(data, eager_only=True).clone()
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
        return list(self._frame.columns)

    def column(self, argument: str, name: Any) -> Any:
        check_column(argument, name, self.names)
        return self._frame[name]

    def take(self, positions: Numbers) -> Any:
        """Give some rows, in the user's own kind of frame."""
        if isinstance(self._frame, pd.DataFrame):
            return self._frame.take(positions)
        return self._frame[positions, :].to_native()

    def take_as_pandas(self, positions: Numbers) -> pd.DataFrame:
        if isinstance(self._frame, pd.DataFrame):
            return self._frame.take(positions)
        columns = self._frame[positions, :].to_dict(as_series=False)
        return pd.DataFrame(columns, index=positions, dtype=object)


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
    is_eager = value is None or isinstance(value, pd.DataFrame | Mapping)
    return not is_eager and isinstance(nw.from_native(value, pass_through=True), nw.LazyFrame)


def is_frame(value: object) -> bool:
    return bool(nw.dependencies.is_into_dataframe(value))


def _column_hint(name: object, names: list[Any]) -> str:
    for separator in ";\t|,":
        if any(separator in str(n) and str(name) in str(n) for n in names):
            return f" The file seems to be split on {separator!r}: read it with sep={separator!r}."
    return did_you_mean(name, names) or (
        " If the names are not on the file's first line, read it with skiprows= or names=."
    )
