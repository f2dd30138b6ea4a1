"""The score histogram widget."""

from typing import Any

from .._core.messages import checks_keywords
from .._models.band import ReviewBand
from .._models.evaluation import Evaluation
from .._render.kinds import panel_for
from .base.chart_view import ChartView


class ScoreHistogram(ChartView[Any]):
    """The scores of both classes, coloured by outcome, with a threshold line to drag.

    Both classes share one count axis. It is logarithmic, and says so, when a linear one would
    flatten the rarer class.

    Parameters
    ----------
    model : Evaluation or ReviewBand
        A band has two lines.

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
    def __init__(self, model: Evaluation | ReviewBand) -> None:
        super().__init__(model, panel_for(self, "ScoreHistogram", model))
