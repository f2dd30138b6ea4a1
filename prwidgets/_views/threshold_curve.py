"""The widget of metrics against the threshold."""

from collections.abc import Iterable

from .._core.metrics import metric_names
from .._core.spelling import checks_keywords
from .._models.evaluation import Evaluation
from .._models.snapshot import Snapshot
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
        names = metric_names(metrics)
        for name in names:
            scored_model(self, model)._snapshot.available(name)
        if confidence_level is not None and scored_model(self, model)._snapshot.sample.is_weighted:
            raise ValueError(
                "Bands need whole counts, which sums of sample_weight are not. Leave "
                "confidence_level out, and use intervals() at the threshold that matters."
            )
        super().__init__(model, ThresholdCurvePanel(names, confidence_level))
