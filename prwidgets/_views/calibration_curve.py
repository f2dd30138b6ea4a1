"""The calibration curve widget."""

from typing import Any

from .._core.messages import checks_keywords, one_of
from .._inputs.arguments import read_whole_number
from .._models.comparison import Comparison
from .._models.evaluation import Evaluation
from .._render.kinds import panel_for
from .._stats.calibration import Strategy
from .base.chart_view import ChartView


class CalibrationCurve(ChartView[Any]):
    """A chart that shows whether the scores can be read as probabilities.

    The rows are put in bins by their score. Each bin's mean score is drawn against the share of its
    rows that are positive, so true probabilities lie on the diagonal.

    Parameters
    ----------
    model : Evaluation or Comparison
        The scores must lie between 0 and 1. A comparison gets a line for each model or group.
    n_bins : int, default 10
    strategy : {"uniform", "quantile"}, default "uniform"
        Bins of equal width, or with equal numbers of rows, which suits rare positives.

    Attributes
    ----------
    figure : bqplot.Figure

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation([0, 1, 1, 1], [0.1, 0.3, 0.8, 0.9], threshold=0.4)
    >>> prw.CalibrationCurve(ev, n_bins=2)
    CalibrationCurve(at 0.40: the nearest bin predicts 0.200 and shows 0.500)
    """

    @checks_keywords
    def __init__(
        self, model: Evaluation | Comparison, *, n_bins: int = 10, strategy: Strategy = "uniform"
    ) -> None:
        one_of("strategy", strategy, ("uniform", "quantile"))
        n_bins = read_whole_number("n_bins", n_bins, at_least=1)
        panel = panel_for(self, "CalibrationCurve", model, n_bins=n_bins, strategy=strategy)
        super().__init__(model, panel)
