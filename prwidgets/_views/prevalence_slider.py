"""The slider of the base rate."""

from .._core.messages import checks_keywords
from .._models.base_rate import BaseRateModel, BaseRateState
from .._models.evaluation import Evaluation
from .._models.model import checked_model
from .._render.evaluation.base_rate import BaseRatePanel
from .base.panel_view import PanelView


class PrevalenceSlider(PanelView[BaseRateState]):
    """A slider for the base rate (``prevalence``), on a log scale from 1 in 100,000 to 90%.

    The other views then show the counts and metrics that are expected at that base rate. The
    matrix, readouts, pips and precision-recall curve follow a drag without waiting for Python.

    Parameters
    ----------
    model : Evaluation
        It needs rows, or counts, of both classes.

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation.from_counts(tp=90, fp=10, fn=10, tn=90)
    >>> slider = prw.PrevalenceSlider(ev)
    >>> ev.prevalence = 0.01
    >>> slider, round(ev.precision, 3)
    (PrevalenceSlider(prevalence=0.01), 0.083)
    """

    @checks_keywords
    def __init__(self, model: Evaluation) -> None:
        self._evaluation = checked_model(self, model, Evaluation)
        super().__init__(BaseRateModel(model), BaseRatePanel())

    @property
    def _subject(self) -> Evaluation:
        return self._evaluation
