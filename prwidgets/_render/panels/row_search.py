"""What the user has asked of a list of rows, and the rows that answer it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from ..._core.counts import Numbers
from ..._data.columns.containers import Column
from ..._data.row_filters import Contains, Filter, OneOf, kind_of_values, name_in_query
from .row_lists import ColumnHead, RowPage, WholeList

_WHOLE_NUMBER = re.compile(r"-?\d{1,18}")


@dataclass(frozen=True)
class RowSearch:
    """A text to find, filters and an order. Columns are known by their titles."""

    text: str = ""
    filters: Mapping[str, Filter] = field(default_factory=dict)
    sort_by: str | None = None
    is_descending: bool = False

    @property
    def narrows(self) -> bool:
        return bool(self.text.strip()) or any(each.is_set for each in self.filters.values())

    def with_filter(self, title: str, new: Filter | None) -> Self:
        filters = {**self.filters, title: new}
        return replace(self, filters={t: each for t, each in filters.items() if each is not None})

    def sorted_by(self, title: str) -> Self:
        """Go on from ascending to descending, and then back to the list's own order."""
        if self.sort_by != title:
            return replace(self, sort_by=title, is_descending=False)
        return replace(self, sort_by=None if self.is_descending else title, is_descending=True)

    def within(self, titles: Sequence[str]) -> Self:
        """Let go of whatever was asked of a column that the rows no longer have."""
        filters = {title: each for title, each in self.filters.items() if title in titles}
        sort_by = self.sort_by if self.sort_by in titles else None
        return replace(self, filters=filters, sort_by=sort_by)


class Matches(NamedTuple):
    """The places of the rows that a search found, sorted if it asked for an order."""

    places: Numbers
    # The same for DataFrame.query. It is "" for all the rows, and None if it cannot be written.
    query: str | None


class _Test(NamedTuple):
    condition: Filter
    column: Column
    # What a query calls the column, or None if it cannot name it.
    name: str | None

    def as_query(self) -> str | None:
        return self.name and self.condition.as_query(self.name, self.column)


class RowFinder:
    """Searches one list. It keeps the columns that it has needed, as the user types on."""

    def __init__(self, whole: WholeList, sample: RowPage) -> None:
        """Take the list, and a page of it that shows what its columns are."""
        self.whole, self.sample = whole, sample
        self.headings = {heading.title: heading for heading in sample.headings()}
        self._columns: dict[str, Column] = {}

    def column(self, title: str) -> Column:
        if title not in self._columns:
            self._columns[title] = self.whole.column(self.headings[title]).reset_index(drop=True)
        return self._columns[title]

    def find(self, search: RowSearch, searched: Sequence[ColumnHead]) -> Matches:
        """Give the rows that pass every filter, and have the text in a searched column."""
        is_found = np.ones(self.whole.length, dtype=bool)
        queries = []
        for title, condition in search.filters.items():
            if condition.is_set:
                test = _Test(condition, self.column(title), self._name_in_query(title))
                is_found &= condition.holds(test.column)
                queries.append(test.as_query())
        if text := search.text.strip():
            tests = self._text_tests(text, searched)
            has_text = np.zeros_like(is_found)
            for test in tests:
                has_text |= test.condition.holds(test.column)
            is_found &= has_text
            either = _joined(" or ", [test.as_query() for test in tests]) or None
            queries.append(f"({either})" if either and queries and len(tests) > 1 else either)
        places = np.flatnonzero(is_found)
        if search.sort_by is not None:
            places = _sorted(self.column(search.sort_by), places, search.is_descending)
        return Matches(places, _joined(" and ", queries))

    def _text_tests(self, text: str, searched: Sequence[ColumnHead]) -> list[_Test]:
        """Look for the text within text, and for a whole number as the whole of an id."""
        tests = []
        for heading in searched:
            # A page is enough to rule a column out, which saves fetching all of it.
            cells = self.sample.column(heading).dropna()
            if len(cells) and _condition_for(text, cells) is None:
                continue
            column = self.column(heading.title)
            if (condition := _condition_for(text, column)) is not None:
                tests.append(_Test(condition, column, self._name_in_query(heading.title)))
        index = self.sample.table.index
        if index.nlevels == 1 and (condition := _condition_for(text, index.to_series())):
            name = None if "index" in self.headings else "index"
            tests.append(_Test(condition, pd.Series(self.whole.index()), name))
        return tests

    def _name_in_query(self, title: str) -> str | None:
        heading = self.headings[title]
        is_theirs_alone = heading.place is not None and f"{heading.name} (2)" not in self.headings
        return name_in_query(heading.name) if is_theirs_alone else None


def _condition_for(text: str, column: Column) -> Filter | None:
    if kind_of_values(column) == "text":
        return Contains(text)
    if _WHOLE_NUMBER.fullmatch(text) and pd.api.types.infer_dtype(column) == "integer":
        return OneOf((int(text),))
    return None


def _joined(word: str, queries: Sequence[Any]) -> str | None:
    return None if None in queries else word.join(queries)


def _sorted(column: Column, places: Numbers, is_descending: bool) -> Numbers:
    """Sort some rows, with the missing values last."""
    values = column if len(places) == len(column) else column.take(places)
    if values.dtype == object and pd.api.types.infer_dtype(values).startswith(("mixed", "unknown")):
        # Values of several types have no order but that of their text.
        values = values.map(str, na_action="ignore")
    return np.asarray(values.sort_values(ascending=not is_descending).index)
