"""The public functions that save a model or a view."""

import os
from typing import Any

from .._core.files import checked_destination, write_whole
from .._core.messages import checks_keywords
from .._decisions.decision.check_result import Check
from .._decisions.decision.model import Decision
from .._render.kinds import dashboard_of, find_kind, record_of
from .._render.layout import Node, stack
from .._render.record import Record
from .figures import figure
from .page import page


@checks_keywords
def to_html(model_or_view: Any, path: str | os.PathLike[str], *, rows: bool = False) -> None:
    """Save one HTML file whose sliders work with no kernel and no network.

    It opens at the current threshold, under a record of the decision.

    Parameters
    ----------
    model_or_view : any kind of evaluation, Comparison, ReviewBand, or any view
        What to save. For anything but a view, the page holds its `Explorer`. You can also pass an
        ipywidgets box of views of one evaluation. They are saved one below the other, and the
        box's other widgets, which need Python, are left out.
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
    write_whole(destination, page(node, _record(model_or_view), may_list_rows=rows))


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


def _layout(shown: Any) -> Node:
    if find_kind(shown):
        return dashboard_of(shown)
    nodes: list[Node] = [view._node for view in _views_in(shown)]
    if not nodes:
        advice = ""
        if isinstance(shown, Decision | Check):
            advice = " To show a decision on new rows, call ev.apply(decision) and pass that ev."
        raise TypeError(
            "Pass an Evaluation, a Comparison or a view, and then a path. Got a "
            f"{type(shown).__name__}.{advice}"
        )
    return nodes[0] if len(nodes) == 1 else stack(*nodes)


def _views_in(shown: Any) -> list[Any]:
    """Give a view itself, or the views in an ipywidgets box. Menus and buttons need Python."""
    # Views and questions are in later layers, so they are known here only by what they offer.
    if hasattr(type(shown), "_record"):
        return [shown]
    is_box = hasattr(type(shown), "children") and hasattr(shown, "model_id")
    return [view for child in shown.children for view in _views_in(child)] if is_box else []


def _record(shown: Any) -> Record | None:
    if find_kind(shown):
        return record_of(shown)
    views = _views_in(shown)
    subjects = [getattr(view, "_subject", None) for view in views]
    if len({id(subject) for subject in subjects if subject is not None}) > 1:
        raise ValueError(
            "The views in this box show different evaluations, and a page describes only one. "
            "Save each by itself, or put the evaluations into a prw.Comparison."
        )
    return next(filter(None, (view._record() for view in views)), None)
