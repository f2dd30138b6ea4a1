"""A button that saves the page which the kernel makes."""

from collections.abc import Callable
from typing import Any

from ..._models.model import AnyState, Model
from ..panel import Panel


class DownloadPanel(Panel[AnyState]):
    """The file is made when the button is pressed, at the threshold of that moment."""

    template = "download"
    styles = ("explorer",)
    needs_kernel = True

    def __init__(self, make_page: Callable[[], str]) -> None:
        self.make_page = make_page

    def basis(self, state: AnyState) -> object:
        return None

    def reply(self, model: Model[AnyState], action: str) -> dict[str, Any] | None:
        return {"download": "decision-record.html", "text": self.make_page()}
