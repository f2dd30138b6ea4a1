"""The precision-recall curve widget."""

from typing import Any

from .._core.spelling import checks_keywords
from .._models.comparison import Comparison
from .._models.evaluation import Evaluation
from .._render.panels.comparison.overlay import overlay
from .._render.panels.precision_recall import PrecisionRecallPanel
from .chart_view import ChartView
from .view import scored_model


class PrecisionRecallCurve(ChartView[Any]):
    """Precision against recall, with the operating point and the no-skill line.

    Pointing at the curve shows its values, and pressing it sets the threshold.

    Parameters
    ----------
    model : Evaluation or Comparison
    iso_f1 : bool, default True
        Draw lines of equal F1.

    Attributes
    ----------
    figure : bqplot.Figure

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lemon")
    >>> prw.PrecisionRecallCurve(ev)
    PrecisionRecallCurve(at 0.50: precision 0.667, recall 0.800)
    """

    @checks_keywords
    def __init__(self, model: Evaluation | Comparison, *, iso_f1: bool = True) -> None:
        if isinstance(model, Comparison):
            super().__init__(*overlay(model, "pr"))
        else:
            super().__init__(scored_model(self, model), PrecisionRecallPanel(iso_f1))
