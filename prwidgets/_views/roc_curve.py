"""The ROC curve widget."""

from typing import Any

from .._core.messages import checks_keywords
from .._models.comparison import Comparison
from .._models.evaluation import Evaluation
from .._render.kinds import panel_for
from .base.chart_view import ChartView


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
        super().__init__(model, panel_for(self, "RocCurve", model))
