"""The user's own rows as a table, in which their text stays text."""

import base64
import re
from collections.abc import Callable, Sequence
from numbers import Number
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from markupsafe import Markup, escape

from ..._core.counts import Numbers
from ..._core.messages import did_you_mean, is_whole_day, key_text, listed
from ..templating import render
from .row_lists import ColumnHead
from .row_search import RowSearch

RowHook: TypeAlias = Callable[["pd.Series[Any]"], object]

# A longer text is cut short in a file, and must be opened on screen, where it too has a limit.
_LONGEST_TEXT, _LONGEST_OPENED_TEXT = 300, 20_000
_DATE = re.compile(r"\b\d{4}-\d\d(-\d\d)?\b")
# By its longest text, a column is kept on one line, or is given room for a phrase or a paragraph.
_SHORT_TEXT, _LONG_TEXT = 24, 80
_WIDEST_PINNED = 12
_SCORE_DIGITS = 4
_IMAGE_TYPES = {"_repr_svg_": "svg+xml", "_repr_png_": "png", "_repr_jpeg_": "jpeg"}


class TextColumn(NamedTuple):
    """A column of a page of rows, as text."""

    title: str
    texts: list[str]
    is_number: bool = False
    is_pinned: bool = False
    is_rounded: bool = False

    @classmethod
    def of(
        cls, heading: ColumnHead, values: "pd.Series[Any]", thresholds: Sequence[float]
    ) -> "TextColumn":
        # A column's own array keeps every value as it is. NumPy would round long ids beside a null.
        cells = list(values.array)
        present = [cell for cell in cells if not _is_missing(cell)]
        is_number = all(isinstance(cell, Number) and not isinstance(cell, bool) for cell in present)
        texts = in_full = _cell_texts(cells)
        if heading.is_score and is_number:
            texts = [_score_text(text, thresholds) for text in in_full]
        return cls(
            heading.title, texts, is_number and bool(present), heading.is_pinned, texts != in_full
        )

    @property
    def short_texts(self) -> list[str]:
        return list(map(_cut_short, self.texts))

    @property
    def width(self) -> int:
        """How many digits wide a pinned column is. Its title needs room for the arrow too."""
        widest = max(len(self.title) + 3, *map(len, self.texts))
        if self.is_number and len(self.title) < 10:
            return widest
        longest_word = max((len(word) for text in self.texts for word in text.split()), default=0)
        return max(min(widest, _WIDEST_PINNED), min(longest_word, 2 * _WIDEST_PINNED))

    @property
    def classes(self) -> str:
        classes = ["prw-number"] if self.is_number else []
        longest = max(map(len, self.texts), default=0)
        if self.is_pinned:
            classes.append("prw-pinned")
        elif longest > _LONG_TEXT:
            classes.append("prw-long")
        elif not self.is_number:
            classes.append("prw-phrase" if longest > _SHORT_TEXT else "prw-short")
        return " ".join(classes)


def _score_text(text: str, thresholds: Sequence[float]) -> str:
    """Round a score, but never onto or across a threshold, nor to a certain 1."""
    if not text:
        return text
    score = float(text)
    marks = np.array([*thresholds, 1])
    whole_digits = len(str(int(abs(score)))) if np.isfinite(score) else 1
    for digits in range(max(_SCORE_DIGITS, whole_digits), 17):
        rounded = f"{score:.{digits}g}"
        if np.array_equal(np.sign(float(rounded) - marks), np.sign(score - marks)):
            return text if float(rounded) == score else rounded
    return text


def index_title(table: pd.DataFrame) -> str:
    return " / ".join(str(level) for level in table.index.names if level is not None) or "row"


def index_column(table: pd.DataFrame) -> TextColumn:
    return TextColumn(index_title(table), _cell_texts(list(table.index.to_flat_index().array)))


def require_columns(names: Sequence[Any], present: Sequence[Any]) -> None:
    for name in names:
        if name not in present:
            raise ValueError(
                f"columns names {name!r}, but the rows have {listed(present, limit=12)}."
                + did_you_mean(name, present)
            )


def rows_markup(
    table: pd.DataFrame,
    columns: Sequence[TextColumn],
    hook: RowHook | None,
    sorts: RowSearch | None,
    *,
    is_live: bool,
    openers: Numbers | None = None,
) -> Markup:
    """Write a page of rows. Its titles are buttons if it is given the search that they sort.

    `openers` gives each row a button with that value, which opens its picture.
    """
    pictures = None
    if hook is not None:
        # Without "object", pandas would turn the whole numbers of a row into floats.
        pictures = [_shown_by(hook, row) for _, row in table.astype(object).iterrows()]
    lefts, left = {}, 0
    for column in columns:
        if column.is_pinned and column.texts:
            lefts[column.title] = left
            # Its padding is one digit wide on each side.
            left += column.width + 2
    return render(
        "row_page",
        index=index_column(table),
        columns=columns,
        lefts=lefts,
        widest_pinned=max((each.width for each in columns if each.title in lefts), default=0),
        pictures=pictures,
        openers=openers,
        sorts=sorts,
        cell=_opening_cell if is_live else lambda text: _escaped(_cut_short(text)),
    )


def _cut_short(text: str, longest: int = _LONGEST_TEXT) -> str:
    return text if len(text) <= longest else f"{text[:longest]}…"


def _escaped(text: str) -> Markup:
    """Escape a cell's text, and keep a browser from breaking its dates at their hyphens."""
    # As a plain string, because Markup would also escape the tags that are put into it.
    escaped = str(escape(text))
    return Markup(_DATE.sub(r'<span class="prw-date">\g<0></span>', escaped))


def _opening_cell(text: str) -> Markup:
    """Show the start of a long text, which the user can open."""
    if len(text) <= _LONGEST_TEXT:
        return _escaped(text)
    opened = _cut_short(text, _LONGEST_OPENED_TEXT)
    if len(text) > _LONGEST_OPENED_TEXT:
        opened += " (The rest is in the download.)"
    return Markup(
        '<details><summary><span class="prw-start">{} </span><u class="prw-start">Show all</u>'
        '<u class="prw-less">Show less</u></summary>{}</details>'
    ).format(_escaped(_cut_short(text, _LONGEST_TEXT * 2 // 3)), _escaped(opened))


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
    return "" if _is_missing(value) else str(value)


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
