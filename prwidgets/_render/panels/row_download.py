"""Rows as a CSV file, in which text stays text."""

import re
from collections.abc import Sequence
from typing import Any

import pandas as pd

from ..._core.messages import counted
from .row_lists import ColumnHead, RowPage
from .row_markup import index_title

# The file reaches the browser in one message, and larger ones can cut the page off its kernel.
MOST_ROWS = 200_000
_MOST_MEGABYTES = 50
# A spreadsheet runs a cell that starts like this as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_INSTEAD = "Narrow the search, or save the rows from Python with to_csv."


def check_row_count(count: int) -> None:
    if count > MOST_ROWS:
        raise ValueError(
            f"These are {counted(count, 'row')}, and a download holds {MOST_ROWS:,}. {_INSTEAD}"
        )


def as_csv(rows: RowPage, headings: Sequence[ColumnHead]) -> str:
    columns = [rows.table.index.to_flat_index().to_series(), *map(rows.column, headings)]
    table = pd.concat([_defused(column.reset_index(drop=True)) for column in columns], axis=1)
    titles = [index_title(rows.table), *(heading.title for heading in headings)]
    # With both characters as the end of a line, a cell that holds either one is quoted.
    text = table.to_csv(index=False, header=list(map(_as_text, titles)), lineterminator="\r\n")
    if len(text) > _MOST_MEGABYTES * 10**6:
        raise ValueError(
            f"These rows take more than the {_MOST_MEGABYTES} MB that a download holds. {_INSTEAD}"
        )
    # Excel needs this mark to read the file as UTF-8.
    return f"\N{BYTE ORDER MARK}{text}"


def _defused(column: "pd.Series[Any]") -> "pd.Series[Any]":
    if column.dtype.kind in "biufmM":
        return column
    return pd.Series([_as_text(cell) for cell in column], dtype=object)


def _as_text(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
