"""The metric readout widget."""

from collections.abc import Iterable

from .._core.metrics.table import metric_names
from .._core.spelling import checks_keywords
from .._models.evaluation import Evaluation
from .._models.evaluation.state import EvaluationState
from .._models.model import checked_model
from .._render.evaluation.readout import MetricsPanel
from .base.panel_view import PanelView


class MetricReadout(PanelView[EvaluationState]):
    """Metrics as a value, a bar and a plain sentence.

    Pointing at a metric, or focusing it, lights up its numerator and denominator in the model's
    matrices and pip diagrams.

    Parameters
    ----------
    model : Evaluation
    metrics : str or list of str, optional
        By default precision, recall and F1.
    formula : bool, default False
        Also work each formula out with the current counts.
    confidence_level : float or None, default 0.95
        Show the interval of `Evaluation.intervals` beside each value; None hides it.

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lemon")
    >>> prw.MetricReadout(ev, "precision", formula=True)
    MetricReadout(precision=0.667)
    """

    @checks_keywords
    def __init__(
        self,
        model: Evaluation,
        metrics: str | Iterable[str] | None = None,
        *,
        formula: bool = False,
        confidence_level: float | None = 0.95,
    ) -> None:
        names, state = metric_names(metrics), checked_model(self, model, Evaluation)._state
        for name in names:
            state.available(name)
        super().__init__(model, MetricsPanel(names, formula, confidence_level))
