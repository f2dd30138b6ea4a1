"""The user's own rows as a table, in which their text stays text."""

import base64
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from markupsafe import Markup

from ..._core.counts import Numbers
from ..._core.spelling import did_you_mean, listed
from ..templating import render

RowHook: TypeAlias = Callable[["pd.Series[Any]"], object]

_MOST_COLUMNS = 30
_LONGEST_TEXT = 300
_IMAGE_TYPES = {"_repr_svg_": "svg+xml", "_repr_png_": "png", "_repr_jpeg_": "jpeg"}


def rows_markup(
    table: pd.DataFrame,
    extras: Mapping[str, Numbers | None],
    names: Sequence[Any] | None,
    hook: RowHook | None,
) -> Markup:
    pictures = None if hook is None else [_shown_by(hook, row) for _, row in table.iterrows()]
    return render("row_page", pictures=pictures, **row_texts(table, extras, names))


def row_texts(
    table: pd.DataFrame, extras: Mapping[str, Numbers | None], names: Sequence[Any] | None
) -> dict[str, Any]:
    """Write the chosen columns, after any extras that they do not already hold."""
    present = list(table.columns)
    for name in names or ():
        if name not in present:
            raise ValueError(
                f"columns names {name!r}, but the rows have {listed(present, limit=12)}."
                + did_you_mean(name, present)
            )
    shown = table.iloc[:, :_MOST_COLUMNS] if names is None else table[list(names)]
    columns = [(str(name), column.to_numpy()) for name, column in shown.items()]
    for name, values in reversed(list(extras.items())):
        if values is not None and not any(values.tolist() == _plain(own) for _, own in columns):
            columns.insert(0, (name, values))
    return {
        "index_name": " / ".join(str(n) for n in table.index.names if n is not None) or "row",
        "labels": [_cell_text(label) for label in table.index],
        "columns": [
            {"name": name, "is_number": values.dtype.kind in "fiu", "texts": _texts(values)}
            for name, values in columns
        ],
        "hidden": len(present) - shown.shape[1] if names is None else 0,
    }


def _plain(values: Numbers) -> list[Any]:
    return [value if isinstance(value, str | int | float) else None for value in values.tolist()]


def _texts(values: Numbers) -> list[str]:
    return [
        _cell_text(value) for value in (pd.Index(values) if values.dtype.kind in "mM" else values)
    ]


def _cell_text(value: Any) -> str:
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return ""
    is_fraction = isinstance(value, float | np.floating) and not value.is_integer()
    text = f"{value:.7g}" if is_fraction else str(value)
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
