"""The public functions that save a model or a view."""

import os
from typing import Any

from .._core.files import checked_destination, write_whole
from .._core.messages import checks_keywords
from .._render.kinds import dashboard_of, find_kind, record_of
from .._render.layout import Node
from .figures import figure
from .page import page


@checks_keywords
def to_html(model_or_view: Any, path: str | os.PathLike[str], *, rows: bool = False) -> None:
    """Save one HTML file whose sliders work with no kernel and no network.

    It opens at the current threshold, under a record of the decision.

    Parameters
    ----------
    model_or_view : any kind of evaluation, Comparison, ReviewBand, or any view
        What to save. For anything but a view, the page holds its `Explorer`.
    path : str or path
        An existing file is replaced only once the new one is whole.
    rows : bool, default False
        Also list up to 100 rows of each kind of mistake. Of a wide table, the first 30 columns
        are saved.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> import prwidgets as prw
    >>> path = pathlib.Path(tempfile.mkdtemp()) / "review.html"
    >>> prw.to_html(prw.Evaluation([0, 1], [0.2, 0.9], threshold=0.8), path)
    >>> "score ≥ 0.8" in path.read_text(encoding="utf-8")
    True
    """
    node = _layout(model_or_view)
    destination = checked_destination(path, ".html")
    record = record_of(model_or_view) if find_kind(model_or_view) else model_or_view._record()
    write_whole(destination, page(node, record, may_list_rows=rows))


@checks_keywords
def to_svg(model_or_view: Any, path: str | os.PathLike[str]) -> None:
    """Save a view as it stands, as an SVG figure of plain shapes and text on white.

    Parameters
    ----------
    model_or_view : any kind of evaluation, Comparison, ReviewBand, or any view but a slider
        An Explorer, or anything that an Explorer can show, gives a sheet of several pictures.
    path : str or path

    Examples
    --------
    >>> import pathlib, tempfile
    >>> import prwidgets as prw
    >>> path = pathlib.Path(tempfile.mkdtemp()) / "matrix.svg"
    >>> prw.to_svg(prw.ConfusionMatrix(prw.Evaluation([0, 1], [0.2, 0.9])), path)
    >>> "false positives" in path.read_text(encoding="utf-8")
    True
    """
    node = _layout(model_or_view)
    destination = checked_destination(path, ".svg")
    write_whole(destination, figure(node))


def _layout(model_or_view: Any) -> Node:
    if find_kind(model_or_view):
        return dashboard_of(model_or_view)
    # Views and questions are in later layers, so they are known here only by what they offer.
    if not hasattr(type(model_or_view), "_record"):
        raise TypeError(
            "Pass an Evaluation, a Comparison or a view, and then a path. Got a "
            f"{type(model_or_view).__name__}. To show a decision on new rows, call "
            "ev.apply(decision) and pass their Evaluation."
        )
    node: Node = model_or_view._node
    return node
