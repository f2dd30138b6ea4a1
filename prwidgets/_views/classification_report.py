"""The classification report widget."""

from typing import Any

from .._core.messages import checks_keywords
from .._models.evaluation import Evaluation
from .._models.multiclass import MulticlassEvaluation
from .._render.kinds import panel_for
from .base.panel_view import PanelView


class ClassificationReport(PanelView[Any]):
    """Precision, recall, F1 and support for each class, with accuracy and averages.

    Parameters
    ----------
    model : Evaluation or MulticlassEvaluation

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lemon")
    >>> prw.ClassificationReport(ev)
    ClassificationReport(f1=0.727 and 0.667, accuracy=0.700)
    """

    @checks_keywords
    def __init__(self, model: Evaluation | MulticlassEvaluation) -> None:
        super().__init__(model, panel_for(self, "ClassificationReport", model))
