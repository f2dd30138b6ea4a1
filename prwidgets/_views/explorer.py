"""The ready-made dashboard."""

from typing import Any

from .._core.spelling import checks_keywords
from .._export.page import page
from .._models.model import checked_model
from .._render.dashboards import KINDS, AnyModel, dashboard, summary
from .._render.layout import Box, Part
from .._render.panels.download import DownloadPanel
from .group import Group


class Explorer(Group):
    """A model's slider and its main numbers, above tabs with more.

    Selecting a cell of the matrix opens its rows. Parts that a model cannot fill, such as curves
    when it has no scores, are left out. Its button downloads what `to_html` saves.

    Parameters
    ----------
    model : Evaluation, Comparison, MulticlassEvaluation or RankingEvaluation

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lemon")
    >>> prw.Explorer(ev)
    Explorer(threshold=0.5, tp=16, fp=8, fn=4, tn=12)
    """

    @checks_keywords
    def __init__(self, model: AnyModel) -> None:
        checked_model(self, model, *KINDS)
        self._model = model
        box = dashboard(model)
        heading, *rest = box.children
        download: DownloadPanel[Any] = DownloadPanel(
            lambda: page(dashboard(model), model, has_rows=False)
        )
        super().__init__(
            Box(box.classes, [Box("prw-head", [heading, Part(model, download)]), *rest])
        )

    def _describe(self) -> str:
        return summary(self._model)
