"""The table of rows behind an outcome."""

from collections.abc import Iterable
from typing import Any

from .._core.messages import checks_keywords, one_of
from .._inputs.arguments import read_whole_number
from .._models.band import ReviewBand
from .._models.detection import DetectionEvaluation
from .._models.evaluation import Evaluation
from .._models.multiclass import MulticlassEvaluation
from .._models.ranking import RankingEvaluation
from .._render.kinds import panel_for
from .._render.panels.row_markup import RowHook
from .._render.panels.rows import ORDER_NAMES, Order
from .base.panel_view import PanelView


class RowTable(PanelView[Any]):
    """A table of the rows in the selected cell of the confusion matrix, a page at a time.

    Until something is selected it lists the false positives, the commonest confusion, or the first
    query's results, which are always in rank order. For a band it lists one zone, at first the
    reviewed rows. A detector's rows open their pictures in any `ImageBoxes` that is on show.

    The rows can be searched, filtered and sorted by any column, and downloaded as CSV. Under them
    stands the pandas query that gives the same rows.

    Parameters
    ----------
    model : Evaluation, ReviewBand, MulticlassEvaluation, RankingEvaluation or DetectionEvaluation
    columns : list, optional
        The columns of ``data`` to offer, besides the label and the score. By default all, of which
        the first 30 are shown.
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
        model: Evaluation
        | ReviewBand
        | MulticlassEvaluation
        | RankingEvaluation
        | DetectionEvaluation,
        *,
        columns: Iterable[Any] | None = None,
        order: Order = "confident",
        page_size: int = 10,
        render_row: RowHook | None = None,
    ) -> None:
        if render_row is not None and not callable(render_row):
            raise TypeError(f"render_row is {render_row!r}. Pass a function that takes a row.")
        if columns is not None:
            columns = [columns] if isinstance(columns, str) else list(columns)
        panel = panel_for(
            self,
            "RowTable",
            model,
            columns=columns,
            order=one_of("order", order, list(ORDER_NAMES)),
            page_size=read_whole_number("page_size", page_size, at_least=1),
            hook=render_row,
            is_alone=True,
        )
        super().__init__(model, panel)
