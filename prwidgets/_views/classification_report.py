"""The classification report widget."""

from .._core.spelling import checks_keywords
from .._models.evaluation import Evaluation
from .._models.snapshot import Snapshot
from .._render.panels.report import ReportPanel
from .view import PanelView, checked_model


class ClassificationReport(PanelView[Snapshot]):
    """Precision, recall, F1 and support for each class, with accuracy and averages.

    Parameters
    ----------
    model : Evaluation

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lemon")
    >>> prw.ClassificationReport(ev)
    ClassificationReport(f1=0.727 and 0.667, accuracy=0.700)
    """

    @checks_keywords
    def __init__(self, model: Evaluation) -> None:
        super().__init__(checked_model(self, model, Evaluation), ReportPanel())
