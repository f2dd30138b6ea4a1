"""The conditions that one column offers to a search for slices.

A column's rows are put in a few bins, and each condition is some of those bins. So a search counts
the rows once for each pair of columns, and not once for each pair of conditions.
"""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from .._core.counts import Mask, Numbers
from .._core.messages import isolated
from .._core.round_numbers import multiples, round_step
from .columns.containers import Column
from .row_filters import COMPARISONS, Filter, as_mask, comparable_dates, comparable_numbers

# A slice needs so many positives, or so many negatives.
FEWEST_ROWS = 10
MOST_CATEGORIES = 50
# A column of at most so many numbers is cut between every two of them.
_FEW_NUMBERS = 10
_QUANTILES = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
# A cut may lie this far from its quantile, if that makes it a rounder number.
_LEEWAY = 0.025
_ROWS_FOR_QUANTILES = 20_000
_LONGEST_VALUE = 60

Kind = Literal["number", "date", "category"]
_WORDS = {
    "<=": "is at most",
    ">": "is above",
    "<": "is before",
    ">=": "is on or after",
    "==": "is",
}


@dataclass(frozen=True)
class Condition:
    """A comparison of a column with a value. With no sign, it is that the value is missing."""

    kind: Kind
    sign: str | None = None
    value: Any = None

    def _comparable(self, name: str, column: Column) -> tuple[str, Column]:
        if self.kind == "number":
            return comparable_numbers(name, column)
        if self.kind == "date":
            return comparable_dates(name, column)
        if _holds_plain_values(column):
            return name, column
        return f"{name}.astype('string')", column.astype("string")

    def holds(self, column: Column) -> Mask:
        if self.sign is None:
            return as_mask(column.isna())
        return as_mask(COMPARISONS[self.sign](self._comparable("", column)[1], self.value))

    def as_query(self, name: str, column: Column) -> str:
        if self.sign is None:
            return f"{name}.isna()"
        return f"{self._comparable(name, column)[0]} {self.sign} {self.value!r}"

    @property
    def words(self) -> str:
        """What follows the column's name in a sentence."""
        if self.sign is None:
            return "is missing"
        # A comma would be wrong in a year or a postcode.
        is_large = self.kind == "number" and abs(self.value) >= 100_000
        text = f"{self.value:,}" if is_large else str(self.value).strip() or "empty"
        if len(text) > _LONGEST_VALUE:
            text = f"{text[:_LONGEST_VALUE]}…"
        return f"{_WORDS[self.sign]} {isolated(text)}"


@dataclass(frozen=True)
class AllOf(Filter):
    """A slice's conditions on one column, as a filter of the table of rows."""

    conditions: tuple[Condition, ...]
    kind = "slice"

    @property
    def is_set(self) -> bool:
        return True

    @property
    def words(self) -> str:
        return " and ".join(condition.words for condition in self.conditions)

    def holds(self, column: Column) -> Mask:
        return np.asarray(np.logical_and.reduce([each.holds(column) for each in self.conditions]))

    def as_query(self, name: str, column: Column) -> str:
        return " and ".join(each.as_query(name, column) for each in self.conditions)


class BinnedColumn(NamedTuple):
    """Each row's bin, and the conditions with the bins that meet each."""

    codes: Numbers
    conditions: list[Condition]
    # By condition and bin.
    members: Mask


def _with_missing(codes: Numbers, kind: Kind, offered: dict[Condition, Mask]) -> BinnedColumn:
    """Take bins in which -1 is missing, and give that a bin and a condition of its own."""
    count = len(next(iter(offered.values()))) if offered else int(codes.max(initial=-1)) + 1
    members = {condition: np.append(bins, False) for condition, bins in offered.items()}
    if (is_missing := codes < 0).any():
        members[Condition(kind)] = np.arange(count + 1) == count
    table = np.array(list(members.values()), dtype=bool).reshape(len(members), count + 1)
    return BinnedColumn(np.where(is_missing, count, codes).astype(np.uint8), list(members), table)


def _both_sides(kind: Kind, cuts: list[Any], signs: tuple[str, str]) -> dict[Condition, Mask]:
    bins = np.arange(len(cuts) + 1)
    offered = {Condition(kind, signs[0], cut): bins <= place for place, cut in enumerate(cuts)}
    return offered | {Condition(kind, signs[1], cut): bins > at for at, cut in enumerate(cuts)}


def _windows(values: Numbers) -> list[tuple[Any, Any]]:
    """For each quantile, give the lowest and the highest value that may stand for it."""
    sample = values[:: len(values) // _ROWS_FOR_QUANTILES + 1]
    shares = np.add.outer(_QUANTILES, [-_LEEWAY, _LEEWAY])
    return list(np.quantile(sample, shares, method="nearest").tolist()) if len(sample) else []


def _roundest_number(low: float, high: float) -> float:
    if low <= 0 <= high or low == high:
        return 0 if low != high else low
    step = round_step(max(abs(low), abs(high)))
    while not (found := multiples(low, high, step)):
        step = round_step(step * 0.6)
    return found[len(found) // 2]


def _plain_number(number: float, dtype: Any) -> int | float:
    """Write a cut with no more digits than the column's own type has."""
    if float(number).is_integer() and abs(number) < 2**53:
        return int(number)
    return float(str(dtype.type(number)))


def bin_numbers(column: Column) -> BinnedColumn:
    column = comparable_numbers("", column)[1]
    # NumPy compares a narrow float with a cut in that type, and so must the bins.
    own: Any = getattr(column.dtype, "numpy_dtype", column.dtype)
    dtype: Any = np.dtype(own if own.kind == "f" else np.float64)
    values = column.to_numpy(dtype=dtype, na_value=np.nan)
    is_missing = np.isnan(values)
    present = values[~is_missing]
    distinct = np.unique(present[:1000])
    if len(distinct) <= _FEW_NUMBERS:
        distinct = np.sort(pd.unique(present))
    if len(distinct) <= _FEW_NUMBERS and np.isfinite(distinct).all():
        levels = [_plain_number(value, dtype) for value in distinct.tolist()]
        # The first and the last level are one side of a cut too, but "is" says it more plainly.
        offered = {
            Condition("number", "==", v): distinct == distinct[at] for at, v in enumerate(levels)
        }
        sides = _both_sides("number", levels[:-1], ("<=", ">"))
        offered |= {condition: bins for condition, bins in sides.items() if bins.sum() > 1}
        edges = distinct[:-1]
    else:
        windows = _windows(present[np.isfinite(present)])
        rounded = {dtype.type(_roundest_number(*window)) for window in windows}
        edges = np.array(sorted(rounded), dtype=dtype)
        cuts = [_plain_number(edge, dtype) for edge in edges.tolist()]
        offered = _both_sides("number", cuts, ("<=", ">"))
        if cuts and edges[0] == present.min():
            # An amount that is mostly 0 reads better with "is 0" than with "is at most 0".
            lowest = offered.pop(Condition("number", "<=", cuts[0]))
            offered = {Condition("number", "==", cuts[0]): lowest, **offered}
    return _with_missing(np.where(is_missing, -1, edges.searchsorted(values)), "number", offered)


def _roundest_date(low: pd.Timestamp, high: pd.Timestamp) -> pd.Timestamp:
    starts = (high.to_period(unit).start_time for unit in ("Y", "Q", "M", "D", "h", "min"))
    return next((start for start in starts if start >= low), high.floor("s"))


def bin_dates(column: Column) -> BinnedColumn:
    values = comparable_dates("", column)[1].to_numpy(dtype="datetime64[us]")
    is_missing = np.isnat(values)
    windows = _windows(values[~is_missing].astype(np.int64))
    ends = ([pd.Timestamp(end, unit="us").floor("s") for end in window] for window in windows)
    edges = sorted({_roundest_date(*window) for window in ends})
    cuts = [str(edge).removesuffix(" 00:00:00") for edge in edges]
    codes = np.array(edges, dtype="datetime64[us]").searchsorted(values, side="right")
    offered = _both_sides("date", cuts, ("<", ">="))
    return _with_missing(np.where(is_missing, -1, codes), "date", offered)


def _holds_plain_values(column: Column) -> bool:
    """Whether Python can write each value into a query as it is."""
    is_categorical = isinstance(column.dtype, pd.CategoricalDtype)
    kind = pd.api.types.infer_dtype(column.cat.categories if is_categorical else column)
    return kind in ("string", "boolean", "integer", "empty")


def bin_categories(column: Column) -> BinnedColumn:
    """Give each of the commonest values a bin, and all the others one more."""
    codes, values = pd.factorize(Condition("category")._comparable("", column)[1])
    counts = np.bincount(codes[codes >= 0], minlength=len(values))
    commonest = np.argsort(-counts, kind="stable")[:MOST_CATEGORIES]
    commonest = commonest[counts[commonest] >= FEWEST_ROWS]
    bin_of = np.full(len(values) + 1, len(commonest))
    bin_of[commonest], bin_of[-1] = np.arange(len(commonest)), -1
    bins = np.arange(len(commonest) + 1)
    offered = {
        Condition("category", "==", value.item() if isinstance(value, np.generic) else value): bins
        == at
        for at, value in enumerate(values[commonest].tolist())
    }
    return _with_missing(bin_of[codes], "category", offered)
