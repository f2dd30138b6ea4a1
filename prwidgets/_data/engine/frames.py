"""A user's lazy frame, under column names that every engine takes literally."""

import re
from dataclasses import dataclass, replace
from typing import Any, NoReturn

import narwhals.stable.v2 as nw

from ..._core.messages import counted
from ..columns.numbers import (
    unreadable_error,
)
from ..columns.table import check_column
from .query import Lazy, fetch

# Spark and DuckDB read dots and quotes as syntax, and Polars reads * and ^...$ as patterns.
_LITERAL_NAME = re.compile(r"[\w -]+")
_NUMBER = r"^(?:[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf|infinity)|nan|)$"


@dataclass(frozen=True, eq=False)
class Frame:
    """A query, and the user's name for each of its columns."""

    query: Lazy
    names: list[Any]

    @classmethod
    def of(cls, data: Any) -> "Frame":
        query: Lazy = nw.from_native(data)
        names = query.collect_schema().names()
        if query.implementation.is_dask() or all(map(_LITERAL_NAME.fullmatch, names)):
            return cls(query, names)
        plain = [f"column{index}" for index in range(len(names))]
        if query.implementation.is_spark_like():
            query = nw.from_native(query.to_native().toDF(*plain))
        elif query.implementation.is_duckdb():
            renamed = (f"#{index + 1} as {name}" for index, name in enumerate(plain))
            query = nw.from_native(query.to_native().project(", ".join(renamed)))
        else:
            query = query.select(nw.nth(index).alias(name) for index, name in enumerate(plain))
        return cls(query, names)

    def find(self, argument: str, name: str) -> tuple[nw.Expr, Any]:
        """Give a column and its type."""
        check_column(argument, name, self.names)
        own_name, dtype = list(self.query.collect_schema().items())[self.names.index(name)]
        return nw.col(own_name), dtype

    def labels(self, argument: str, name: str) -> nw.Expr:
        """Give a column of labels or groups, in which a NaN is a null."""
        column, dtype = self.find(argument, name)
        if dtype.is_float():
            return nw.when(~is_missing(column)).then(column)
        if self.query.implementation.is_dask():
            return column
        return column.cast(nw.String) if dtype in (nw.Categorical, nw.Enum) else column

    def lacks_id(self, argument: str, name: str) -> nw.Expr:
        """Test whether a row's cluster or stratum is missing or blank."""
        column, dtype = self.find(argument, name)
        if dtype in (nw.String, nw.Categorical, nw.Enum):
            is_blank = column.cast(nw.String).fill_null("").str.strip_chars() == ""
            return column.is_null() | is_blank
        return is_missing(column) if dtype.is_float() else column.is_null()

    def is_blank(self) -> nw.Expr:
        """Test whether a row is empty in every column."""
        tests = []
        for name, dtype in self.query.collect_schema().items():
            column = nw.col(name)
            if dtype == nw.String:
                tests.append(column.fill_null("").str.strip_chars() == "")
            else:
                tests.append(is_missing(column) if dtype.is_float() else column.is_null())
        return nw.all_horizontal(*tests, ignore_nulls=True)

    def filter(self, *tests: nw.Expr) -> "Frame":
        return replace(self, query=self.query.filter(*tests))

    def to_stored(self) -> dict[str, Any]:
        native = self.query.to_native()
        engine = self.query.implementation
        is_connected = engine.is_duckdb() or engine.is_spark_like()
        return {"query": _Connected(native) if is_connected else native, "names": self.names}

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Frame":
        query = stored["query"]
        frame = cls.of(query.native if isinstance(query, _Connected) else query)
        return replace(frame, names=stored.get("names", frame.names))


@dataclass(frozen=True)
class _Connected:
    """A query that lives in a connection. A copy can share it, but no file can hold it."""

    native: Any

    def __deepcopy__(self, memo: object) -> "_Connected":
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "This evaluation cannot be pickled, because its rows are behind a DuckDB or Spark "
            "connection. Keep its threshold and make it again, or save it with prw.to_html."
        )


def is_missing(values: nw.Expr) -> nw.Expr:
    return nw.any_horizontal(values.is_null(), values.is_nan(), ignore_nulls=True)


def read_numbers(frame: Frame, argument: str, name: str) -> nw.Expr:
    column, dtype = frame.find(argument, name)
    if dtype in (nw.String, nw.Categorical, nw.Enum):
        text = column.cast(nw.String).str.strip_chars()
        odd = frame.query.select(text=text).filter(~nw.col("text").is_null())
        odd = odd.filter(~nw.col("text").str.to_lowercase().str.contains(_NUMBER))
        found = fetch(odd.select(nw.col("text").min(), rows=nw.len()), f"Reading {argument}")
        if len(found) and (count := int(found["rows"][0])):
            raise unreadable_error(argument, found["text"][0], count_of_rows(count), name, False)
        return nw.when(text != "").then(text).cast(nw.Float64)
    if not (dtype.is_numeric() or dtype == nw.Boolean):
        raise TypeError(
            f"{argument} holds values of type {dtype}. Pass real numbers"
            + (
                ": in your query, select the positive class's score as a column of its own."
                if argument == "y_score"
                else "."
            )
        )
    return column.cast(nw.Float64)


def count_of_rows(count: int) -> str:
    """Count rows for an error. In an engine they have no order to be named by."""
    return counted(count, "row")
