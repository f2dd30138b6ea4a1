"""The metric readout widget."""

from collections.abc import Iterable

from .._core.metrics import metric_names
from .._models.evaluation import Evaluation
from .._models.snapshot import Snapshot
from .._models.strict import checks_keywords
from .._render.panels.readout import ReadoutPanel
from .view import PanelView, checked_model


class MetricReadout(PanelView[Snapshot]):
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
    ) -> None:
        super().__init__(
            checked_model(self, model, Evaluation), ReadoutPanel(metric_names(metrics), formula)
        )
