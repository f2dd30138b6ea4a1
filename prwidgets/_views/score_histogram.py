"""The score histogram widget."""

from .._core.spelling import checks_keywords
from .._models.evaluation import Evaluation
from .._models.evaluation.state import EvaluationState
from .._render.evaluation.charts.histogram import HistogramPanel
from .base.chart_view import ChartView
from .base.view import scored_model


class ScoreHistogram(ChartView[EvaluationState]):
    """The scores of both classes, coloured by outcome, with a threshold line to drag.

    Both classes share one count axis. It is logarithmic, and says so, when a linear one would
    flatten the rarer class.

    Parameters
    ----------
    model : Evaluation

    Attributes
    ----------
    figure : bqplot.Figure

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lemon")
    >>> prw.ScoreHistogram(ev)
    ScoreHistogram(tp=16, fp=8, fn=4, tn=12)
    """

    @checks_keywords
    def __init__(self, model: Evaluation) -> None:
        super().__init__(scored_model(self, model), HistogramPanel())
