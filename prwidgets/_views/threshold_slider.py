"""The slider widget."""

from .._core.spelling import checks_keywords
from .._models.evaluation import Evaluation
from .._models.snapshot import Snapshot
from .._render.panels.slider import SliderPanel
from .view import PanelView, checked_model


class ThresholdSlider(PanelView[Snapshot]):
    """A slider, a number field and a reset button for the threshold.

    The arrow keys move one stop, or ten with Shift. Page Up and Page Down move a tenth of the
    range. The field takes any number. A model without scores shows a note in place of the slider.

    Parameters
    ----------
    model : Evaluation

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lemon")
    >>> prw.ThresholdSlider(ev)
    ThresholdSlider(threshold=0.5)
    """

    @checks_keywords
    def __init__(self, model: Evaluation) -> None:
        super().__init__(checked_model(self, model, Evaluation), SliderPanel())
