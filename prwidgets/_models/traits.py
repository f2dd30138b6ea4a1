"""Traits that keep no value of their own: they read and replace their model's state."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeAlias

import traitlets

from .state import State

# Takes the state and a value from the user. Gives the value to keep, or raises.
Check: TypeAlias = Callable[[Any, Any], object]


class StateTrait(traitlets.TraitType):  # type: ignore[type-arg]
    """The attribute of the state that has the trait's name. Without a check it is read-only."""

    name: str

    def __init__(self, check: Check | None = None, *, doc: str) -> None:
        super().__init__(read_only=check is None, help=doc)
        self.check = check
        self.__doc__ = doc

    def read(self, state: State) -> Any:
        return getattr(state, self.name)

    def get(self, obj: Any, cls: Any = None) -> Any:
        return self.read(obj._state)

    def set(self, obj: Any, value: Any) -> None:
        # hold_trait_notifications sets every changed trait again, the read-only ones too.
        if self.check is not None:
            obj._publish(replace(obj._state, **{self.name: self.check(obj._state, value)}))


class ControlTrait(StateTrait):
    """The position of the control that has the trait's name, or None if the rule has none."""

    check: Check

    def read(self, state: State) -> Any:
        return state.rule.positions.get(self.name)

    def set(self, obj: Any, value: Any) -> None:
        obj._set_control(self.name, self.check(obj._state, value), obj._reason_carried_by(value))
