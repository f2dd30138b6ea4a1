"""A list of the user's rows: a page of it at a time, or whole columns of it to search and sort."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..._core.counts import Numbers
from ..._data.columns.containers import Column, Index


class ColumnHead(NamedTuple):
    """One column of a list."""

    # What it is called on screen. No two columns of a list have the same title.
    title: str
    # Its place in the user's table, or None if it is one of ours.
    place: int | None
    # Its name in the user's table, or among ours.
    name: Any
    is_label: bool = False
    is_score: bool = False

    @property
    def is_pinned(self) -> bool:
        return self.is_label or self.is_score


class RowPage(NamedTuple):
    """Some of the user's rows, and columns of ours to put before theirs."""

    table: pd.DataFrame
    extras: Mapping[str, Numbers]
    # Any that is None is left out.
    scores: Mapping[str, Numbers | None]
    # The names of the label and the score, among ours or else among the user's columns.
    label: Any = None
    score: Any = None
    # For rows that each have a picture: the value of the button that opens it.
    pictures: Numbers | None = None

    def headings(self) -> list[ColumnHead]:
        """List the columns in the order in which they are shown: the label and the scores first."""
        names = list(self.table.columns)
        scores = [name for name, values in self.scores.items() if values is not None]
        ours = [*self.extras, *scores]
        taken: set[str] = set()
        # The user's own columns are given their titles first, so that they keep their names.
        theirs = [
            ColumnHead(
                _new_title(name, taken),
                place,
                name,
                is_label=name == self.label and name not in ours,
                is_score=name == self.score and name not in ours,
            )
            for place, name in enumerate(names)
        ]
        added = [
            ColumnHead(_new_title(name, taken), None, name, name == self.label, name in scores)
            for name in ours
        ]
        return sorted([*added, *theirs], key=lambda each: (not each.is_label, not each.is_score))

    def column(self, heading: ColumnHead) -> Column:
        if heading.place is not None:
            return self.table.iloc[:, heading.place]
        return pd.Series({**self.extras, **self.scores}[heading.name])

    def take(self, places: Numbers) -> "RowPage":
        return self._replace(
            table=self.table.iloc[places],
            pictures=None if self.pictures is None else self.pictures[places],
            extras={name: values[places] for name, values in self.extras.items()},
            scores={n: None if s is None else s[places] for n, s in self.scores.items()},
        )


def _new_title(name: object, taken: set[str]) -> str:
    title = plain = str(name) or "unnamed"
    copies = 1
    while title in taken:
        copies += 1
        title = f"{plain} ({copies})"
    taken.add(title)
    return title


class WholeList:
    """All the rows of a list. A row is known by its place, which need not be its rank in the list.

    This class fetches every row. A subclass can get just the columns that are asked for.
    """

    def __init__(self, length: int, fetch: Callable[[slice], RowPage]) -> None:
        self.length, self._fetch = length, fetch

    @cached_property
    def _rows(self) -> RowPage:
        return self._fetch(slice(0, self.length))

    def column(self, heading: ColumnHead) -> Column:
        return self._rows.column(heading).infer_objects()

    def index(self) -> Index:
        return self._rows.table.index

    def in_usual_order(self, places: Numbers, span: slice) -> Numbers:
        """Take some places that ascend, and give one page of them in the order of the list."""
        return np.asarray(places[span])

    def take(self, places: Numbers) -> RowPage:
        return self._rows.take(places)


class Listing(NamedTuple):
    """What some rows are called, how many there are, and the way to fetch a page of them."""

    noun: str
    length: int
    fetch: Callable[[slice], RowPage]
    # A quicker way to their columns than to fetch them all.
    whole: WholeList | None = None
    # What follows the model's name in Python to give these rows as a pandas frame, if anything can.
    as_python: str = ""
    # The thresholds that a rounded score must not seem to cross.
    thresholds: tuple[float, ...] = ()
