"""What all models share: one frozen state, and one way to change it."""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, wraps
from typing import Any, ClassVar, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

import traitlets
from traitlets.utils.bunch import Bunch

from .._core.metrics.table import is_metric
from .._data.notices import gathering_notes
from .._decisions.reasons import Reason
from .._decisions.rules import Control, Rule
from .signals import Signal, send_together
from .state import AnyState, State
from .storage import Storable
from .traits import ControlTrait, StateTrait, StrictAttributes

Expected = TypeVar("Expected", bound="Model[Any]")
Arguments = ParamSpec("Arguments")
Made = TypeVar("Made")


class Handle(NamedTuple):
    """A control as a page knows it: by the model that owns it, and its name there."""

    model: "Model[Any]"
    control: Control

    @property
    def channel(self) -> str:
        """An id that every view of this control shares, also across the groups of a model."""
        return f"{self.model._rule_uid} {self.control}"

    @property
    def stops_id(self) -> str:
        """An id that only views with the same stops share."""
        return f"{self.model._uid} {self.control} {self.model._state.edition}"

    @property
    def revision(self) -> int:
        return int(self.model._state.revision)

    def move(self, text: str, revision: int) -> None:
        """Follow a drag in a page that last heard of the given revision."""
        if revision == self.revision:
            position = self.model._state.stops(self.control).read(text)
            self.model._follow_page(self.control, position)


class Model(StrictAttributes, Storable, traitlets.HasTraits, Generic[AnyState]):
    """An observable object that replaces its whole state at each change."""

    # A call that makes one, for errors.
    _how_to_make: ClassVar[str]
    _is_following_page = False
    # The control that sets this model's threshold along with others, if there is one.
    _leader: Handle | None = None

    def _start(self, state: AnyState) -> None:
        self._current = state
        self._changed = Signal()

    @cached_property
    def _uid(self) -> str:
        return uuid.uuid4().hex

    @property
    def _rule_uid(self) -> str:
        """An id that all models with this one's rule share."""
        return self._uid

    @property
    def _state(self) -> AnyState:
        return self._current

    @property
    def _signals(self) -> list[Signal]:
        """What to listen to, to hear of every change of the state."""
        return [self._changed]

    @property
    def _made_from(self) -> Sequence["Model[Any]"]:
        """The user's own models that this one follows."""
        return ()

    def _all_input_notes(self) -> list[str]:
        inherited = [note for source in self._made_from for note in source._all_input_notes()]
        return [*inherited, *self._input_notes]

    def _handle(self, control: Control) -> Handle:
        return Handle(self, control)

    @property
    def _handles(self) -> list[Handle]:
        """Every control whose move changes this model's state."""
        own = [self._handle(control) for control in self._state.rule.positions]
        return own if self._leader is None else [*own, self._leader]

    def _set_control(self, control: Control, position: Any) -> None:
        """Move a control from Python."""
        self._set_rule(self._state.rule.moved(control, position), None)

    def _set_rule(self, rule: Rule, reason: Reason | None) -> None:
        state = self._state
        if rule == state.rule:
            if self._is_following_page and reason is None:
                return  # An observer that writes the same value back must not halt a drag.
            reason = reason or state.own_reason
        self._publish(replace(state, rule=rule, own_reason=reason, revision=state.revision + 1))

    def _follow_page(self, control: Control, position: Any) -> None:
        """Move a control to where a page has already put it. The revision stays."""
        state = self._state
        trait: ControlTrait = getattr(type(self), str(control))
        rule = state.rule.moved(control, trait.check(state, position))
        reason = state.own_reason if rule == state.rule else None
        self._is_following_page = True
        try:
            self._publish(replace(state, rule=rule, own_reason=reason))
        finally:
            self._is_following_page = False

    def _publish(self, state: AnyState) -> None:
        publish_together([(self, state)])

    def _tell_observers(self, before: AnyState, after: AnyState) -> None:
        is_update = before.edition != after.edition
        for trait in self._state_traits:
            old, new = trait.read(before), trait.read(after)
            is_news = old != new or (is_update and trait.reports_updates)
            # An earlier observer may have changed the model again, and told everyone already.
            if is_news and (self._state is after or new == trait.read(self._state)):
                change = Bunch(name=trait.name, old=old, new=new, owner=self, type="change")
                self.notify_change(change)

    @cached_property
    def _state_traits(self) -> list[StateTrait]:
        return [trait for trait in self.traits().values() if isinstance(trait, StateTrait)]

    def observe(
        self, handler: Callable[..., Any], names: Any = traitlets.All, type: Any = "change"
    ) -> None:
        """Call a function when a trait changes, as in traitlets, but refuse unknown names."""
        names = [names] if names is traitlets.All or isinstance(names, str) else list(names)
        for name in names:
            if isinstance(name, str) and not self.has_trait(name):
                raise ValueError(
                    f"{name!r} cannot be observed. Observe one of "
                    f"{', '.join(self.trait_names())}, and read what you need in the handler."
                )
        super().observe(handler, names, type)

    def _no_attribute(self, name: str) -> AttributeError:
        if hasattr(type(self), "metrics") and is_metric(name):
            return AttributeError(f"{name} is a metric. Read it with .metrics({name!r}).")
        return super()._no_attribute(name)


def keeps_input_notes(
    make: Callable[Concatenate[Any, Arguments], Made],
) -> Callable[Concatenate[Any, Arguments], Made]:
    """Have the model that an ``__init__`` or a class method makes keep the notes on its input."""

    @wraps(make)
    def keeping(self_or_class: Any, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Made:
        with gathering_notes() as notes:
            made = make(self_or_class, *args, **kwargs)
        model: Any = self_or_class if made is None else made
        model._input_notes = tuple(dict.fromkeys(notes))
        return made

    return keeping


def publish_together(changes: Sequence[tuple[Model[Any], State]]) -> None:
    """Give some models their new states, all before any view or observer hears of one."""
    old_states = [model._current for model, _ in changes]
    for model, state in changes:
        model._current = state
    # Views go first, so that an observer that raises cannot leave them behind.
    send_together(model._changed for model, _ in changes)
    for (model, state), before in zip(changes, old_states, strict=True):
        model._tell_observers(before, state)


def checked_model(user: object, model: object, kind: type[Expected]) -> Expected:
    """Return the model, or raise an error that says which kind is needed."""
    if not isinstance(model, kind):
        raise wrong_model_error(user, model, [kind])
    return model


def wrong_model_error(user: object, model: object, kinds: Sequence[type[Model[Any]]]) -> TypeError:
    *others, last = (f"prw.{kind.__name__}" for kind in kinds)
    names = f"{', '.join(others)} or {last}" if others else last
    return TypeError(
        f"{type(user).__name__} takes a {names}, but got a {type(model).__name__}. "
        f"Make one with {kinds[0]._how_to_make}."
    )
