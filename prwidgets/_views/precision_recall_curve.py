"""The precision-recall curve widget."""

from typing import Any

from .._core.messages import checks_keywords
from .._models.comparison import Comparison
from .._models.evaluation import Evaluation
from .._render.kinds import panel_for
from .base.chart_view import ChartView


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
        super().__init__(model, panel_for(self, "PrecisionRecallCurve", model, iso_f1=iso_f1))
