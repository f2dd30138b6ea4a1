"""Which of several things is on screen. It belongs to the views, not to the model."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from .._models.signals import Signal

Option = TypeVar("Option", bound=Hashable)


class Choice(Generic[Option]):
    """The open tab, or the class or group that the user has asked to see."""

    follows_model = False

    def __init__(self, chosen: Option) -> None:
        self._chosen = chosen
        self.changed = Signal()

    @property
    def chosen(self) -> Option:
        return self._chosen

    def choose(self, option: Option) -> None:
        self._chosen = option
        self.changed.send()


class ModelsChoice(Choice[Option]):
    """An option that the user does not pick, because it follows from a model's state."""

    follows_model = True

    def __init__(self, work_out: Callable[[], Option]) -> None:
        self._work_out = work_out
        self.changed = Signal()

    @property
    def chosen(self) -> Option:
        return self._work_out()
