"""Which of a table's columns a search for slices can use, and why the others are left out."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._core.counts import Mask, Numbers
from .._data.columns.containers import Column
from .._data.columns.table import Table, check_column
from .._data.conditions import BinnedColumn, bin_categories, bin_dates, bin_numbers
from .._data.memory import MemoryData
from .._data.row_filters import kind_of_values, name_in_query

# The work grows with the square of the number of columns.
MOST_COLUMNS = 200
# So many rows, evenly spread, are enough to tell what a column is.
_GLANCE = 5000
_NAME_OF_AN_ID = re.compile(r"(^|[_ .-])(id|ID|Id|uuid|key)$|[a-z](Id|ID)$")
_NAME_OF_A_SCORE = re.compile(r"score|prob|pred", re.IGNORECASE)
_WRITTEN_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}(?!\d)")
_WORDS_OF_FREE_TEXT = 4
# A column whose ranks follow the scores' this closely says nothing that the score does not.
_COPY_OF_THE_SCORE = 0.95
_LIKE_THE_SCORE = 0.5
_ROLES = {
    "y_true": "it is the label",
    "y_score": "it is the score",
    "y_pred": "it is the prediction",
    "cluster": "it names the clusters",
    "strata": "it names the strata",
}


class SliceColumn(NamedTuple):
    """One column that is searched."""

    name: Any
    # Its place in the user's table.
    place: int
    binned: BinnedColumn


class SliceColumns(NamedTuple):
    """The columns to search, and why each of the others is left out."""

    searched: list[SliceColumn]
    left_out: dict[Any, str]


def read_slice_columns(data: MemoryData, columns: Any, threshold: float | None) -> SliceColumns:
    """Take every column that can serve. Those that the user names are not judged to be copies."""
    rows = data.rows
    if (table := rows.source_rows.table) is None:
        raise ValueError(
            "Slices are found in the other columns of a table, and this evaluation has none. Make "
            "it with data=frame, or call update(data=frame)."
        )
    names = table.column_names
    places = range(len(names)) if columns is None else _places_of(columns, table)
    if len(places) > MOST_COLUMNS:
        raise ValueError(
            f"There are {len(places):,} columns, and a search takes {MOST_COLUMNS} at most. Name "
            "those that could matter, as in columns=['age', 'region']."
        )
    roles = _roles_of_columns(data)
    times_named = Counter(map(str, names))
    glance = np.arange(0, data.size, data.size // _GLANCE + 1)
    copies = _Copies(
        rows.is_positive[glance], rows.scores_or_flags[glance], rows.is_flagged(threshold)[glance]
    )
    found = SliceColumns([], {})
    for place in places:
        name = names[place]
        column = rows.source_rows.whole_column(place)
        sample = column.iloc[glance]
        reason = roles.get(name) or _why_unusable(name, sample, is_asked_for=columns is not None)
        if not reason and (times_named[str(name)] > 1 or name_in_query(name) is None):
            reason = "a pandas query cannot refer to its name, so rename it"
        if not reason:
            binned = _binned(column, sample)
            if not binned.conditions:
                reason = "none of its values is common enough"
            elif columns is None:
                reason = copies.what_it_repeats(name, sample, binned.codes[glance])
            if not reason:
                found.searched.append(SliceColumn(name, place, binned))
        if reason:
            found.left_out[name] = reason
    return found


def _places_of(columns: Any, table: Table) -> list[int]:
    is_one = isinstance(columns, str) or not isinstance(columns, Iterable)
    asked = list(dict.fromkeys([columns] if is_one else columns))
    if not asked:
        raise ValueError("columns is empty. Name at least one, or leave it out to search them all.")
    for name in asked:
        check_column("columns", name, table.column_names)
    return [table.column_names.index(name) for name in asked]


def _roles_of_columns(data: MemoryData) -> dict[Any, str]:
    roles = dict(_ROLES)
    if data.has_strata:
        roles["sample_weight"] = "it holds the weights of the strata"
    named: dict[Any, str] = {}
    for argument, given in data.passed_as.items():
        if given is not None and argument in roles:
            named |= dict.fromkeys(given if isinstance(given, list) else [given], roles[argument])
    if data.cross_validation is not None:
        named[data.cross_validation.column] = "it names the folds"
    return named


def _binned(column: Column, sample: Column) -> BinnedColumn:
    kind = kind_of_values(sample if column.dtype != object else column)
    if kind == "number":
        return bin_numbers(column)
    is_date = kind == "date" or (_are_written_dates(sample) and _are_written_dates(column))
    return bin_dates(column) if is_date else bin_categories(column)


def _are_written_dates(column: Column) -> bool:
    """Whether it holds only days such as 2026-03-04, which read_csv leaves as text."""
    if pd.api.types.infer_dtype(column) != "string":
        return False
    days = pd.to_datetime(column, format="%Y-%m-%d", errors="coerce")
    return bool(days.isna().equals(column.isna()))


def _why_unusable(name: Any, sample: Column, *, is_asked_for: bool) -> str:
    present = sample.dropna()
    if present.dtype == object and not all(map(pd.api.types.is_scalar, present)):
        return "it holds several values in each row"
    if sample.dtype.kind == "m":
        return "it holds durations, so turn it into a number of days or seconds"
    if is_asked_for or _are_written_dates(sample):
        return ""
    distinct = present.nunique()
    kind = kind_of_values(present)
    if kind == "text" and distinct > max(len(present) / 2, 10):
        if all(_WRITTEN_DATE.match(str(text)) for text in present):
            return "it holds dates as text, so read it with pandas.to_datetime"
        words = np.mean([len(str(text).split()) for text in present])
        return "it is free text" if words >= _WORDS_OF_FREE_TEXT else "it is an id"
    if kind == "number" and pd.api.types.infer_dtype(present) == "integer":
        is_running = present.is_monotonic_increasing or present.is_monotonic_decreasing
        is_dense = distinct > 0 and int(present.max()) - int(present.min()) < 2 * distinct
        if distinct == len(present) > 20 and (is_running or is_dense):
            return "it is an id"
    if distinct > 50 and _NAME_OF_AN_ID.search(str(name)):
        return "it is an id"
    return ""


class _Copies:
    """Recognises a column that is made from the label, the score or both."""

    def __init__(self, is_positive: Mask, scores: Numbers, is_flagged: Mask) -> None:
        self._is_positive, self._is_flagged = is_positive, is_flagged
        self._scores = scores
        self._ranks = pd.Series(scores).rank().to_numpy()
        self._order = np.argsort(scores, kind="stable")

    def what_it_repeats(self, name: Any, sample: Column, codes: Numbers) -> str:
        if codes.min() == codes.max():
            # Any other value is too rare to be in the sample, so it is no copy.
            return ""
        classes = [is_in for is_in in (self._is_positive, ~self._is_positive) if is_in.any()]
        if all(np.ptp(codes[is_in]) == 0 for is_in in classes):
            return "it repeats the label"
        if all(self._follows_the_score(sample, codes, is_in) for is_in in classes):
            return "it is worked out from the score"
        if _NAME_OF_A_SCORE.search(str(name)) and self._is_like_the_score(sample):
            return "it seems to be another model's score"
        return ""

    def _is_like_the_score(self, sample: Column) -> bool:
        """Whether it holds probabilities that rank the rows much as the scores do."""
        if not pd.api.types.is_float_dtype(sample) or not sample.dropna().between(0, 1).all():
            return False
        return self._rank_correlation(sample, np.ones(len(sample), dtype=bool)) >= _LIKE_THE_SCORE

    def _follows_the_score(self, sample: Column, codes: Numbers, is_in: Mask) -> bool:
        """Whether, within one class, the column only rises or falls or steps with the score."""
        in_order = codes[self._order[is_in[self._order]]]
        values = np.count_nonzero(np.bincount(in_order))
        if values <= 2:
            # Such a column may be the prediction. It may also mark rows that all get one score,
            # which is a real fault of the classifier.
            is_step = np.count_nonzero(np.diff(in_order)) < values
            is_first = codes[is_in] == in_order[0]
            has_one_score = any(
                side.any() and np.ptp(self._ranks[is_in][side]) == 0
                for side in (is_first, ~is_first)
            )
            is_prediction = np.ptp((is_first ^ self._is_flagged[is_in]).astype(int)) == 0
            return bool(is_step and (is_prediction or not has_one_score))
        if np.count_nonzero(np.diff(in_order.astype(int))) < values:
            return True
        if kind_of_values(sample) != "number":
            return False
        return self._rank_correlation(sample, is_in) >= _COPY_OF_THE_SCORE

    def _rank_correlation(self, sample: Column, is_in: Mask) -> float:
        ranks = pd.Series(sample[is_in].to_numpy(dtype=float, na_value=np.nan)).rank()
        with np.errstate(invalid="ignore", divide="ignore"):
            return abs(ranks.corr(pd.Series(self._ranks[is_in])))
