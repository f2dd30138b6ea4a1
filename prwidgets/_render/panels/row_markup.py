"""The user's own rows as a table, in which their text stays text."""

import base64
import re
from collections.abc import Callable, Sequence
from numbers import Number
from typing import Any, NamedTuple, TypeAlias

import pandas as pd
from markupsafe import Markup, escape

from ..._core.counts import Numbers
from ..._core.messages import did_you_mean, is_whole_day, key_text, listed
from ..templating import render

RowHook: TypeAlias = Callable[["pd.Series[Any]"], object]

_LONGEST_TEXT = 300
_DATE = re.compile(r"\b\d{4}-\d\d(-\d\d)?\b")
# A cell with more letters than this is kept from being squeezed into a column one word wide.
_LONG_TEXT = 80
_IMAGE_TYPES = {"_repr_svg_": "svg+xml", "_repr_png_": "png", "_repr_jpeg_": "jpeg"}


class Column(NamedTuple):
    """A column of a page of rows, as text."""

    name: str
    texts: list[str]
    is_number: bool

    @classmethod
    def of(cls, name: object, values: "pd.Series[Any] | Numbers") -> "Column":
        # A column's own array keeps every value as it is. NumPy would round long ids beside a null.
        cells = list(pd.Series(values).array)
        present = [cell for cell in cells if not _is_missing(cell)]
        is_number = all(isinstance(cell, Number) and not isinstance(cell, bool) for cell in present)
        return cls(str(name), _cell_texts(cells), is_number and bool(present))


def index_column(table: pd.DataFrame) -> Column:
    name = " / ".join(str(level) for level in table.index.names if level is not None) or "row"
    return Column(name, _cell_texts(list(table.index.to_flat_index().array)), is_number=False)


def chosen_columns(table: pd.DataFrame, names: Sequence[Any]) -> pd.DataFrame:
    present = list(table.columns)
    for name in names:
        if name not in present:
            raise ValueError(
                f"columns names {name!r}, but the rows have {listed(present, limit=12)}."
                + did_you_mean(name, present)
            )
    return table[list(names)]


def holds_column(table: pd.DataFrame, values: Numbers) -> bool:
    """Whether one of a table's columns has these very numbers."""
    for _, column in table.items():
        numbers = [cell if isinstance(cell, int | float) else None for cell in column.tolist()]
        if numbers == values.tolist():
            return True
    return False


def rows_markup(table: pd.DataFrame, columns: Sequence[Column], hook: RowHook | None) -> Markup:
    pictures = None
    if hook is not None:
        # Without "object", pandas would turn the whole numbers of a row into floats.
        pictures = [_shown_by(hook, row) for _, row in table.astype(object).iterrows()]
    index = index_column(table)
    return render("row_page", index=index, columns=columns, pictures=pictures, cell=_cell_markup)


def _cell_markup(text: str) -> Markup:
    """Escape a cell's text, and keep a browser from breaking its dates at their hyphens."""
    # As a plain string, because Markup would also escape the tags that are put into it.
    escaped = str(escape(text))
    markup = Markup(_DATE.sub(r'<span class="prw-date">\g<0></span>', escaped))
    return (
        Markup('<div class="prw-long">{}</div>').format(markup)
        if len(text) > _LONG_TEXT
        else markup
    )


def _is_missing(value: Any) -> bool:
    return bool(pd.api.types.is_scalar(value) and pd.isna(value))


def _cell_texts(cells: list[Any]) -> list[str]:
    """Write a column. Its dates get a time of day only if any of them has one."""
    if all(is_whole_day(cell) or _is_missing(cell) for cell in cells):
        return [key_text(cell) if is_whole_day(cell) else "" for cell in cells]
    return list(map(_cell_text, cells))


def _cell_text(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(_cell_texts([part])[0] for part in value)})"
    text = "" if _is_missing(value) else str(value)
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"


def _shown_by(hook: RowHook, row: "pd.Series[Any]") -> Markup | str:
    try:
        result = hook(row)
        if hasattr(result, "_repr_html_") and (html := result._repr_html_()):
            return Markup(html[0] if isinstance(html, tuple) else html)
        for method, kind in _IMAGE_TYPES.items():
            if hasattr(result, method) and (image := getattr(result, method)()):
                return _image(image[0] if isinstance(image, tuple) else image, kind, row.name)
    # One row that the hook cannot show should not hide the rest of the page.
    except Exception as error:
        return f"render_row raised {error!r}"
    return "" if result is None else str(result)


def _image(content: bytes | str, kind: str, label: object) -> Markup:
    # IPython gives SVG as its source, and other images as bytes or as base64 already.
    if kind == "svg+xml" and isinstance(content, str):
        content = content.encode()
    encoded = content if isinstance(content, str) else base64.b64encode(content).decode()
    return Markup('<img src="data:image/{};base64,{}" alt="Picture of row {}">').format(
        kind, encoded, label
    )
