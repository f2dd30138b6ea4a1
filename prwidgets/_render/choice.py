"""Which of several things is on screen. It belongs to the views, not to the model."""

from collections.abc import Hashable
from typing import Generic, TypeVar

from .._models.signals import Signal

Option = TypeVar("Option", bound=Hashable)


class Choice(Generic[Option]):
    """The open tab, or the class or group that the user has asked to see."""

    def __init__(self, chosen: Option) -> None:
        self.chosen = chosen
        self.changed = Signal()

    def choose(self, option: Option) -> None:
        self.chosen = option
        self.changed.send()
