"""The table of rows behind an outcome."""

from collections.abc import Iterable
from typing import Any

from .._core.spelling import checks_keywords, one_of
from .._models.evaluation import Evaluation
from .._models.numbers import read_whole_number
from .._models.snapshot import Snapshot
from .._render.panels.rows import ORDER_NAMES, Order, RowsPanel
from .._render.row_markup import RowHook
from .view import PanelView, checked_model


class RowTable(PanelView[Snapshot]):
    """The rows of the model's ``selection``, a page at a time.

    Until a cell is selected it lists the false positives.

    Parameters
    ----------
    model : Evaluation
    columns : list, optional
        The columns of ``data`` to show. By default the first 30.
    order : {"confident", "nearest"}, default "confident"
        Start with the rows farthest from the threshold, or with those nearest to it.
    page_size : int, default 10
    render_row : callable, optional
        Takes a row as a pandas Series and returns what to show beside it. Text is shown as typed.
        An image or ``IPython.display.HTML`` is shown as Jupyter would show it.

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lemon")
    >>> ev.selection = "fn"
    >>> prw.RowTable(ev, render_row=lambda row: row["looks"].upper())
    RowTable(fn=4)
    """

    @checks_keywords
    def __init__(
        self,
        model: Evaluation,
        *,
        columns: Iterable[Any] | None = None,
        order: Order = "confident",
        page_size: int = 10,
        render_row: RowHook | None = None,
    ) -> None:
        if render_row is not None and not callable(render_row):
            raise TypeError(f"render_row is {render_row!r}. Pass a function that takes a row.")
        panel = RowsPanel(
            None if columns is None else [columns] if isinstance(columns, str) else list(columns),
            one_of("order", order, list(ORDER_NAMES)),
            read_whole_number("page_size", page_size, at_least=1),
            render_row,
        )
        super().__init__(checked_model(self, model, Evaluation), panel)
