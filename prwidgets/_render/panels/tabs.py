"""A row of tabs."""

from collections.abc import Sequence
from typing import Any, Self

from ..._models.model import Model
from ..._models.state import State
from ..choice import Choice
from ..panel import KernelPanel, Slots
from ..templating import flag_text


class TabsPanel(KernelPanel[State]):
    """The tab buttons. The switch that shares its choice shows the chosen tab's content."""

    template = "tabs"
    styles = ("tabs",)

    def __init__(self, titles: Sequence[str], choice: Choice[str]) -> None:
        self.titles, self.choice = titles, choice
        self.signals = [choice.changed]

    @classmethod
    def at_the_first(cls, titles: Sequence[str]) -> Self:
        return cls(titles, Choice(titles[0]))

    def context(self, state: State) -> dict[str, Any]:
        return {"titles": self.titles}

    def kernel_slots(self, state: State) -> Slots:
        slots = {}
        for index, title in enumerate(self.titles):
            is_chosen = title == self.choice.chosen
            slots[f"chosen{index}"] = flag_text(is_chosen)
            # Only the chosen tab is a stop for the Tab key.
            slots[f"order{index}"] = "0" if is_chosen else "-1"
        return slots

    def act(self, model: Model[State], state: State, action: str, value: Any) -> None:
        self.choice.choose(value)
