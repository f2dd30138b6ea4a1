"""The widget of metrics against the threshold."""

from collections.abc import Iterable
from typing import Any

from .._core.messages import checks_keywords
from .._core.metrics.table import metric_names
from .._models.comparison import Comparison
from .._models.evaluation import Evaluation
from .._render.kinds import panel_for
from .base.chart_view import ChartView


class ThresholdCurve(ChartView[Any]):
    """Metrics against the threshold, with a line to drag.

    For ``"net_benefit"`` it is a decision curve, with lines for treating all and treating none.

    Parameters
    ----------
    model : Evaluation or Comparison
        For a comparison, name one metric. It gets a line for each model or group.
    metrics : str or list of str, optional
        By default precision, recall and F1.
    confidence_level : float, optional
        Shade each threshold's own confidence interval around the lines.

    Attributes
    ----------
    figure : bqplot.Figure

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lemon")
    >>> prw.ThresholdCurve(ev, ["recall", "f2"])
    ThresholdCurve(at 0.50: recall 0.800, F2 0.769)
    """

    @checks_keywords
    def __init__(
        self,
        model: Evaluation | Comparison,
        metrics: str | Iterable[str] | None = None,
        *,
        confidence_level: float | None = None,
    ) -> None:
        options = {"names": metric_names(metrics), "confidence_level": confidence_level}
        super().__init__(model, panel_for(self, "ThresholdCurve", model, **options))
