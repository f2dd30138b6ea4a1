"""The slider widget."""

from typing import Any

from .._core.messages import checks_keywords
from .._models.model import Model
from .._render.kinds import panel_for
from .base.panel_view import PanelView


class ThresholdSlider(PanelView[Any]):
    """A slider, a number field and a reset button for the threshold, or for a ranking's k.

    The slider has up to about 1,000 positions. The arrow keys move it by one, or by ten with Shift,
    and Page Up and Page Down move it by a tenth of its length. The field takes any number. For an
    evaluation without scores, a note is shown in place of the slider.
    A band has two handles. Labels or groups with thresholds of their own get a row each. A
    detector's slider sets all its classes.

    Parameters
    ----------
    model : any kind of evaluation, ReviewBand, or Comparison of groups with their own thresholds

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lemon")
    >>> prw.ThresholdSlider(ev)
    ThresholdSlider(threshold=0.5)
    """

    @checks_keywords
    def __init__(self, model: Model[Any]) -> None:
        super().__init__(model, panel_for(self, "ThresholdSlider", model))
