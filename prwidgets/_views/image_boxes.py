"""The widget that draws a detector's boxes on their images."""

from typing import Any

from .._core.messages import checks_keywords
from .._models.detection import DetectionEvaluation
from .._render.kinds import panel_for
from .base.panel_view import PanelView


class ImageBoxes(PanelView[Any]):
    """True boxes and detections on their images, which come and go as a threshold moves.

    It shows two images at a time, those with the most mistakes first, and has filters for a class
    and an outcome. A drag leaves their order alone. Without an image, the boxes are on a blank.

    Parameters
    ----------
    model : DetectionEvaluation

    Examples
    --------
    >>> import prwidgets as prw
    >>> prw.ImageBoxes(prw.DetectionEvaluation(**prw.datasets.lemon_scene()))
    ImageBoxes(1 image, tp=16, fp=8, fn=4)
    """

    @checks_keywords
    def __init__(self, model: DetectionEvaluation) -> None:
        super().__init__(model, panel_for(self, "ImageBoxes", model))
