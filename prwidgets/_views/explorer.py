"""The ready-made dashboard."""

from .._core.spelling import checks_keywords
from .._models.model import checked_model
from .._render.dashboards import KINDS, AnyModel, dashboard, summary
from .group import Group


class Explorer(Group):
    """A model's slider and its main numbers, above tabs with more.

    Selecting a cell of the matrix opens its rows. Parts that a model cannot fill, such as curves
    when it has no scores, are left out.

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
        super().__init__(dashboard(model))

    def _describe(self) -> str:
        return summary(self._model)
