"""A model's attributes. Its traits keep no value of their own: they read and replace its state."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias

import traitlets

from .._core.messages import did_you_mean
from .state import State

# Takes the state and a value from the user. Gives the value to keep, or raises.
Check: TypeAlias = Callable[[Any, Any], object]


class StateTrait(traitlets.TraitType):  # type: ignore[type-arg]
    """The attribute of the state that has the trait's name. Without a check it is read-only."""

    name: str
    # Whether its observers hear of new data, even if that leaves its value as it was.
    reports_updates = False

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
        obj._set_control(self.name, self.check(obj._state, value))


class DelegatedTrait(StateTrait):
    """An attribute of the state that is set by a method of the model's own."""

    def __init__(self, setter: Callable[[Any, Any], None], *, doc: str) -> None:
        super().__init__(doc=doc)
        self.read_only = False
        self.setter = setter

    def set(self, obj: Any, value: Any) -> None:
        self.setter(obj, value)


class CountsTrait(DelegatedTrait):
    """Counts, which are read-only in a model that counts them from its rows."""

    reports_updates = True

    def __set__(self, obj: Any, value: Any) -> None:
        if not obj._has_own_counts:
            raise traitlets.TraitError(
                "counts is read-only here, because it is counted from rows. Move the threshold, "
                "call update, or make an evaluation with from_counts, whose counts can be set."
            )
        self.set(obj, value)

    def set(self, obj: Any, value: Any) -> None:
        # hold_trait_notifications sets every changed trait again, the read-only ones too.
        if obj._has_own_counts and value is not self.get(obj):
            super().set(obj, value)


class StrictAttributes:
    """A class whose public attributes are all declared, so that a typo cannot add one."""

    def _no_attribute(self, name: str) -> AttributeError:
        advice = did_you_mean(name, (n for n in dir(type(self)) if not n.startswith("_")))
        return AttributeError(f"{type(self).__name__} has no attribute {name!r}.{advice}")

    # Hidden from type checkers, which would otherwise accept every attribute.
    if not TYPE_CHECKING:

        def __setattr__(self, name: str, value: Any) -> None:
            if not name.startswith("_") and not hasattr(type(self), name):
                raise self._no_attribute(name)
            super().__setattr__(name, value)

        def __getattr__(self, name: str) -> Any:
            # traitlets looks for optional private methods at every change, and needs no advice.
            if name.startswith("_"):
                raise AttributeError(name)
            raise self._no_attribute(name)
