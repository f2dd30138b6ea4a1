"""The metric readout widget."""

from collections.abc import Iterable
from typing import Any

from .._core.messages import checks_keywords
from .._models.band import ReviewBand
from .._models.comparison import Comparison
from .._models.evaluation import Evaluation
from .._render.kinds import panel_for
from .base.panel_view import PanelView


class MetricReadout(PanelView[Any]):
    """Some metrics, each with its value, its confidence interval and a sentence that explains it.

    Pointing at a metric, or focusing it, highlights its numerator and denominator in the
    evaluation's confusion matrices and pip diagrams. For a comparison it is a table, with a row for
    each of up to 24 models or groups and a column for each of up to 3 metrics.

    Parameters
    ----------
    model : Evaluation, ReviewBand or Comparison
    metrics : str or list of str, optional
        By default precision, recall and F1, or for a band those of `ReviewBand.metrics`.
    formula : bool, default False
        Also work each formula out with the current counts. This is not available for a band.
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
        model: Evaluation | ReviewBand | Comparison,
        metrics: str | Iterable[str] | None = None,
        *,
        formula: bool = False,
        confidence_level: float | None = 0.95,
    ) -> None:
        options = {"names": metrics, "formula": formula, "confidence_level": confidence_level}
        super().__init__(model, panel_for(self, "MetricReadout", model, **options))
