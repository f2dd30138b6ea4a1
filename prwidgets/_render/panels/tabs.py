"""A row of tabs."""

from collections.abc import Sequence
from typing import Any

from ..._models.model import AnyState, Model
from ..panel import Panel, Slots


class TabsPanel(Panel[AnyState]):
    """The tab buttons. Whoever makes it shows the chosen tab's content."""

    template = "tabs"
    styles = ("tabs",)

    def __init__(self, titles: Sequence[str]) -> None:
        self.titles = titles
        self.chosen = titles[0]

    def basis(self, state: AnyState) -> object:
        return None

    def context(self, state: AnyState) -> dict[str, Any]:
        return {"titles": self.titles}

    def held(self, state: AnyState) -> Slots:
        slots = {}
        for place, title in enumerate(self.titles):
            slots[f"chosen{place}"] = str(title == self.chosen).lower()
            slots[f"order{place}"] = "0" if title == self.chosen else "-1"
        return slots

    def act(self, model: Model[AnyState], action: str, value: Any) -> None:
        self.chosen = value
