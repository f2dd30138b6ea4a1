"""What stands in place of content that could not be built."""

from typing import Any

from ..._models.state import State
from ..panel import KernelPanel


class FaultPanel(KernelPanel[State]):
    """One sentence that says what went wrong."""

    template = "fault"

    def __init__(self, message: str) -> None:
        self.message = message

    def context(self, state: State) -> dict[str, Any]:
        return {"message": self.message}
