"""The ROC curve widget."""

from typing import Any

from .._core.spelling import checks_keywords
from .._models.comparison import Comparison
from .._models.evaluation import Evaluation
from .._render.panels.comparison.overlay import overlay
from .._render.panels.roc import RocPanel
from .chart_view import ChartView
from .view import scored_model


class RocCurve(ChartView[Any]):
    """Recall against the false-positive rate, with the operating point.

    Pointing at the curve shows its values, and pressing it sets the threshold.

    Parameters
    ----------
    model : Evaluation or Comparison

    Attributes
    ----------
    figure : bqplot.Figure

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lemon")
    >>> prw.RocCurve(ev)
    RocCurve(at 0.50: recall 0.800, false-positive rate 0.400)
    """

    @checks_keywords
    def __init__(self, model: Evaluation | Comparison) -> None:
        if isinstance(model, Comparison):
            super().__init__(*overlay(model, "roc"))
        else:
            super().__init__(scored_model(self, model), RocPanel())
