"""The widget that draws a detector's boxes on their images."""

from typing import Any

import traitlets

from .._core.messages import checks_keywords
from .._models.detection import DetectionEvaluation
from .._render.detection.images import ImagesPanel
from .._render.kinds import panel_for
from .base.panel_view import PanelView


class ImageBoxes(PanelView[Any]):
    """True boxes and detections on their images, which come and go as a threshold moves.

    It shows two images at a time, those with the most mistakes first. They can be searched by name
    and filtered by class and outcome, and they keep their order while a threshold moves. Press a
    picture to enlarge it and list its boxes. Without an image, the boxes are on a blank.

    Parameters
    ----------
    model : DetectionEvaluation
    image : optional
        The id or the file name of one image, to show by itself. The attribute of the same name
        can be set, observed and linked, and None goes back to the list.

    Examples
    --------
    >>> import prwidgets as prw
    >>> prw.ImageBoxes(prw.DetectionEvaluation(**prw.datasets.lemon_scene()))
    ImageBoxes(1 image, tp=16, fp=8, fn=4)
    """

    image: Any = traitlets.Any(None, allow_none=True, help="The one image on show, or None.")
    _panel: ImagesPanel

    @checks_keywords
    def __init__(self, model: DetectionEvaluation, *, image: Any = None) -> None:
        panel = panel_for(self, "ImageBoxes", model)
        assert isinstance(panel, ImagesPanel)
        self._boxes = model._state.boxes
        panel.open(self._index_of(image))
        super().__init__(model, panel)
        self.image = image

    def _index_of(self, image: Any) -> int | None:
        return None if image is None else self._boxes.image_index(image)

    @property
    def _index_on_show(self) -> int | None:
        return None if self._panel.opened is None else self._panel.opened.image

    @traitlets.validate("image")
    def _check_image(self, proposal: Any) -> Any:
        self._index_of(proposal["value"])
        return proposal["value"]

    @traitlets.observe("image")
    def _open_image(self, _: object) -> None:
        if (index := self._index_of(self.image)) != self._index_on_show:
            self._panel.open(index)

    def _update(self) -> None:
        super()._update()
        # A row or a button may have opened another image, or closed this one.
        if (index := self._index_on_show) != self._index_of(self.image):
            self.image = None if index is None else self._boxes.images[index]
