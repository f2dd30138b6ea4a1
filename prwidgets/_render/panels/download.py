"""A button that saves the page which the kernel makes."""

from collections.abc import Callable
from typing import Any

from ..._models.model import Model
from ..._models.state import State
from ..panel import KernelPanel


class DownloadPanel(KernelPanel[State]):
    """The file is made when the button is pressed, at the threshold of that moment."""

    template = "download"
    styles = ("explorer",)
    needs_kernel = True

    def __init__(self, make_page: Callable[[], str]) -> None:
        self.make_page = make_page

    def act(self, model: Model[State], state: State, action: str, value: Any) -> dict[str, Any]:
        return {"download": "decision-record.html", "text": self.make_page()}
