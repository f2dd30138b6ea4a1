"""The widget of metrics against the threshold."""

from collections.abc import Iterable

from .._core.metrics import metric_names
from .._models.evaluation import Evaluation
from .._models.snapshot import Snapshot
from .._models.strict import checks_keywords
from .._render.panels.threshold_curve import ThresholdCurvePanel
from .chart_view import ChartView
from .view import scored_model


class ThresholdCurve(ChartView[Snapshot]):
    """Metrics against the threshold, with a line to drag.

    Parameters
    ----------
    model : Evaluation
    metrics : str or list of str, optional
        By default precision, recall and F1.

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
    def __init__(self, model: Evaluation, metrics: str | Iterable[str] | None = None) -> None:
        super().__init__(scored_model(self, model), ThresholdCurvePanel(metric_names(metrics)))
