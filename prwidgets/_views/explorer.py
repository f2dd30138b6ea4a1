"""The ready-made dashboard."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from .._core.messages import checks_keywords
from .._core.notes import Screen
from .._export.page import page
from .._models.model import Model
from .._models.state import State
from .._render.kinds import checked_kind, dashboard_of, record_of
from .._render.layout import Box, Part
from .._render.panel import KernelPanel
from .._render.record import Record
from .base.layout_views import BoxView


class DownloadPanel(KernelPanel[State]):
    """The file is made when the button is pressed, at the threshold of that moment."""

    template = "download"
    styles = ("explorer",)
    needs_kernel = True

    def __init__(self, make_page: Callable[[], str]) -> None:
        self.make_page = make_page

    def act(self, model: Model[State], state: State, action: str, value: Any) -> dict[str, Any]:
        return {"download": "decision-record.html", "text": self.make_page()}


class Explorer(BoxView):
    """A ready-made dashboard: a slider, a confusion matrix and metrics, above tabs with more.

    Selecting a cell of the matrix opens its rows. Parts that do not apply, such as curves for an
    evaluation with no scores, are left out. Its button downloads what `to_html` saves.

    Parameters
    ----------
    model : any kind of evaluation, Comparison or ReviewBand

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lemon")
    >>> prw.Explorer(ev)
    Explorer(threshold=0.5, tp=16, fp=8, fn=4, tn=12)
    """

    _screen: Screen = "view"

    @checks_keywords
    def __init__(self, model: Model[Any]) -> None:
        self._model, self._kind = model, checked_kind(self, model)
        self._dashboard = dashboard_of(model, self._screen)
        heading, *rest = self._dashboard.children
        head = Box("prw-head", [heading, Part(model, DownloadPanel(self._page))])
        super().__init__(replace(self._dashboard, children=[head, *rest]))
        # The heading alone says that a model was replaced, so it must know of the Explorer's own.
        self.children[0].children[0]._watch.add(model)

    def _page(self) -> str:
        return page(dashboard_of(self._model), self._record(), may_list_rows=False)

    def _record(self) -> Record:
        return record_of(self._model, self._dashboard.own_models)

    def _describe(self) -> str:
        return self._kind.summary(self._model)
