"""Conditions on one column of a table. Each tests the rows, and writes itself for pandas' query."""

import keyword
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from pandas.api import types

from .._core.counts import Mask
from .columns.containers import Column
from .labels import in_order

# A column with at most this many values is filtered by picking some. For numbers it is fewer.
_MOST_VALUES, _MOST_NUMBERS = 30, 10
# A column of free text shows that it has many values within so many rows.
_GLANCE = 1000
# Before pandas 3, a query can quote only a name that is text, with letters, digits and these signs.
_HAS_FULL_QUOTING = int(pd.__version__.partition(".")[0]) >= 3
_QUOTABLE_SIGNS = re.compile(r"[ !?$€%&()*+,\-./:;<=>@\[\]^{|}~]")
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    ">=": operator.ge,
    "<=": operator.le,
    "<": operator.lt,
    ">": operator.gt,
    "==": operator.eq,
}


class UnreadableBound(ValueError):
    """One end of a range is not a number, or not a day."""


def name_in_query(name: object) -> str | None:
    """Write a column's name as a query needs it, or give None if no query can name it."""
    text = str(name)
    # A query reads these two as infinity, whatever the columns are called.
    if not text.isprintable() or text in ("inf", "Inf"):
        return None
    if isinstance(name, str) and text.isidentifier() and text.isascii():
        return f"`{text}`" if keyword.iskeyword(text) else text
    if _HAS_FULL_QUOTING:
        return f"`{text.replace('`', '``')}`"
    is_quotable = isinstance(name, str) and f"_{_QUOTABLE_SIGNS.sub('', text)}".isidentifier()
    return f"`{text}`" if is_quotable else None


def kind_of_values(column: Column) -> str:
    """Say "number", "date", "text" or "other", even of a column that holds Python's objects."""
    if types.is_bool_dtype(column.dtype) or isinstance(column.dtype, pd.CategoricalDtype):
        return "text" if _holds_only_text(column) else "other"
    found = types.infer_dtype(column, skipna=True)
    if found in ("integer", "floating", "mixed-integer-float", "decimal"):
        return "number"
    if found in ("datetime64", "datetime", "date"):
        return "date"
    if found == "string" or any(isinstance(cell, str) for cell in column.iloc[:_GLANCE]):
        return "text"
    return "other"


def _holds_only_text(column: Column) -> bool:
    is_categorical = isinstance(column.dtype, pd.CategoricalDtype)
    return types.infer_dtype(column.cat.categories if is_categorical else column) == "string"


def as_mask(tests: Column) -> Mask:
    return tests.to_numpy(dtype=bool, na_value=False)


@dataclass(frozen=True)
class Filter:
    """A filter that the user has not filled in yet lets every row through."""

    # What the page offers for it.
    kind: ClassVar[str]

    @property
    def is_set(self) -> bool:
        raise NotImplementedError

    def holds(self, column: Column) -> Mask:
        raise NotImplementedError

    def as_query(self, name: str, column: Column) -> str:
        raise NotImplementedError


@dataclass(frozen=True)
class Contains(Filter):
    """Some text, in capitals or not."""

    text: str = ""
    kind = "text"

    @property
    def is_set(self) -> bool:
        return bool(self.text)

    def holds(self, column: Column) -> Mask:
        texts = column if _holds_only_text(column) else column.astype("string")
        return as_mask(texts.str.contains(self.text, case=False, regex=False, na=False))

    def as_query(self, name: str, column: Column) -> str:
        texts = name if _holds_only_text(column) else f"{name}.astype('string')"
        return f"{texts}.str.contains({self.text!r}, case=False, regex=False, na=False)"


@dataclass(frozen=True)
class OneOf(Filter):
    """Some of the column's values, among which None is the missing value."""

    chosen: tuple[Any, ...] = ()
    kind = "values"

    @property
    def is_set(self) -> bool:
        return bool(self.chosen)

    @property
    def _present(self) -> list[Any]:
        return [value for value in self.chosen if value is not None]

    def options(self, column: Column) -> list[Any]:
        """List the values to pick from. One that was picked stays, even if no row has it now."""
        values = in_order(list(dict.fromkeys([*_distinct_values(column), *self._present])))
        return [*values, None] if None in self.chosen or column.hasnans else values

    def toggled(self, value: Any) -> Self:
        others = tuple(each for each in self.chosen if each != value)
        return replace(self, chosen=others if value in self.chosen else (*others, value))

    def holds(self, column: Column) -> Mask:
        is_chosen = as_mask(column.isin(self._present))
        return is_chosen | as_mask(column.isna()) if None in self.chosen else is_chosen

    def as_query(self, name: str, column: Column) -> str:
        tests = [f"{name}.isin({self._present!r})"] if self._present else []
        if None in self.chosen:
            tests.append(f"{name}.isna()")
        return tests[0] if len(tests) == 1 else f"({' or '.join(tests)})"


@dataclass(frozen=True)
class Between(Filter):
    """Numbers from one end to the other, both included. The ends are kept as they were typed."""

    low: str = ""
    high: str = ""
    kind = "numbers"

    @property
    def is_set(self) -> bool:
        return bool(self.low or self.high)

    def _bounds(self) -> list[tuple[str, Any]]:
        ends = ((">=", self.low), ("<=", self.high))
        return [(sign, _read_number(text)) for sign, text in ends if text]

    def _comparable(self, name: str, column: Column) -> tuple[str, Column]:
        return comparable_numbers(name, column)

    def holds(self, column: Column) -> Mask:
        _, values = self._comparable("", column)
        tests = [as_mask(COMPARISONS[sign](values, bound)) for sign, bound in self._bounds()]
        return np.asarray(np.logical_and.reduce(tests))

    def as_query(self, name: str, column: Column) -> str:
        name, _ = self._comparable(name, column.iloc[:0])
        return " and ".join(f"{name} {sign} {bound!r}" for sign, bound in self._bounds())


@dataclass(frozen=True)
class BetweenDays(Between):
    """Dates from one day to another, both included, on the dates' own clock."""

    kind = "days"

    def _bounds(self) -> list[tuple[str, Any]]:
        ends = ((">=", self.low, 0), ("<", self.high, 1))
        return [(sign, _read_day(text, later)) for sign, text, later in ends if text]

    def _comparable(self, name: str, column: Column) -> tuple[str, Column]:
        return comparable_dates(name, column)


def comparable_numbers(name: str, column: Column) -> tuple[str, Column]:
    """Give a column as values that a bound can be compared with: as a query has it, and itself."""
    if column.dtype == object:
        return f"{name}.astype('float64')", column.astype("float64")
    return name, column


def comparable_dates(name: str, column: Column) -> tuple[str, Column]:
    if isinstance(column.dtype, pd.DatetimeTZDtype):
        return f"{name}.dt.tz_localize(None)", column.dt.tz_localize(None)
    if not types.is_datetime64_dtype(column.dtype):
        return f"{name}.astype('datetime64[us]')", pd.to_datetime(column).dt.tz_localize(None)
    return name, column


def _read_number(text: str) -> int | float:
    try:
        number = Decimal(text)
    except InvalidOperation:
        number = Decimal("nan")
    if not np.isfinite(float(number)):
        raise UnreadableBound(
            f"“{text}” is not a number. Type one such as 12.5, or leave it empty."
        )
    # A long id must not be rounded, as a float would be.
    return int(number) if number == number.to_integral_value() else float(number)


def _read_day(text: str, days_later: int) -> str:
    try:
        return str((pd.Timestamp(text).as_unit("ns") + pd.Timedelta(days=days_later)).date())
    except ValueError:
        raise UnreadableBound(f"“{text}” is not a day that can be used. Pick another.") from None


def _distinct_values(column: Column) -> list[Any]:
    values = column.dropna().drop_duplicates().tolist()
    return [value.item() if isinstance(value, np.generic) else value for value in values]


def _has_few_plain_values(column: Column, most: int) -> bool:
    glance = column.iloc[:_GLANCE].dropna()
    if not all(isinstance(cell, str | int | np.integer | np.bool_) for cell in glance):
        return False
    return glance.nunique() <= most and column.nunique() <= most


def filter_for(column: Column) -> Filter:
    """Give the empty filter that suits a column."""
    kind = kind_of_values(column)
    if kind == "date":
        return BetweenDays()
    if _has_few_plain_values(column, _MOST_NUMBERS if kind == "number" else _MOST_VALUES):
        return OneOf()
    return Between() if kind == "number" else Contains()
