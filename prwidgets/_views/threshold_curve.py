"""The widget of metrics against the threshold."""

from collections.abc import Iterable

from .._core.metrics.table import metric_names
from .._core.spelling import checks_keywords
from .._models.evaluation import Evaluation
from .._models.evaluation.state import EvaluationState
from .._render.evaluation.charts.threshold_curve import ThresholdCurvePanel
from .base.chart_view import ChartView
from .base.view import scored_model


class ThresholdCurve(ChartView[EvaluationState]):
    """Metrics against the threshold, with a line to drag.

    Parameters
    ----------
    model : Evaluation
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
        model: Evaluation,
        metrics: str | Iterable[str] | None = None,
        *,
        confidence_level: float | None = None,
    ) -> None:
        names, state = metric_names(metrics), scored_model(self, model)._state
        for name in names:
            state.available(name)
        super().__init__(model, ThresholdCurvePanel(names, confidence_level))
