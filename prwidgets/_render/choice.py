"""Which of several things is on screen. It belongs to the views, not to the model."""

from collections.abc import Callable, Hashable, Mapping
from typing import Generic, TypeVar

from .._models.evaluation import Evaluation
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


class MemberChoice(Choice[Hashable]):
    """A group or a label. If it has no rows, as after an update, the first that has stands in."""

    follows_model = True

    def __init__(self, members: Mapping[Hashable, Evaluation], chosen: Hashable) -> None:
        super().__init__(chosen)
        self._members = members

    @property
    def chosen(self) -> Hashable:
        keys = list(self._members)
        wanted = [self._chosen] if self._chosen in keys else []
        with_rows = (key for key in (*wanted, *keys) if self._members[key]._state.data.size)
        return next(with_rows, keys[0])


class ModelsChoice(Choice[Option]):
    """An option that the user does not pick, because it follows from a model's state."""

    follows_model = True

    def __init__(self, work_out: Callable[[], Option]) -> None:
        self._work_out = work_out
        self.changed = Signal()

    @property
    def chosen(self) -> Option:
        return self._work_out()
