"""What all models share: one frozen snapshot, traits that mirror it, and listeners."""

import dataclasses
import uuid
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, TypeVar, cast

import traitlets
from traitlets.utils.bunch import Bunch

from .._core.metrics import is_metric
from .strict import StrictAttributes


@dataclasses.dataclass(frozen=True, kw_only=True, eq=False)
class State:
    """Everything that a view may show, at one moment."""

    # Counts the times that Python has set the slider's value. A move from a page that has not
    # seen the latest one is turned down, which is how Python always wins.
    revision: int = 0
    # Where the slider's reset button goes.
    start: float | None = None

    @property
    def position(self) -> float:
        """The value that the slider sets, or NaN if there is nothing to slide."""
        raise NotImplementedError

    @property
    def basis(self) -> object:
        """The settings, other than the position, on which numbers depend."""
        return None


AnyState = TypeVar("AnyState", bound=State)
Expected = TypeVar("Expected", bound="Model[Any]")

_STORED_FORMAT = 1


class Mirror(traitlets.TraitType):  # type: ignore[type-arg]
    """A trait that keeps no value of its own: it reads and replaces the model's snapshot."""

    name: str

    def __init__(self, check: Callable[[Any, Any], object] | None = None, *, doc: str) -> None:
        super().__init__(read_only=check is None, help=doc)
        self.check = check
        self.__doc__ = doc

    def get(self, obj: Any, cls: Any = None) -> Any:
        return getattr(obj._snapshot, self.name)

    def set(self, obj: Any, value: Any) -> None:
        # hold_trait_notifications sets every changed trait again, the read-only ones too.
        if self.check is not None:
            obj._assign(self.name, self.check(obj._snapshot, value))


class Model(StrictAttributes, traitlets.HasTraits, Generic[AnyState]):
    """An observable object that publishes each change as one snapshot."""

    _position_trait: ClassVar[str] = "threshold"
    _how_to_make: ClassVar[str]

    def _start(self, snapshot: AnyState) -> None:
        self._snapshot = snapshot
        self._connect()

    def _connect(self) -> None:
        self._uid = uuid.uuid4().hex
        self._listeners: list[Callable[[AnyState], None]] = []
        self._mirrors = [name for name, trait in self.traits().items() if isinstance(trait, Mirror)]
        self._is_following_page = False

    def observe(
        self, handler: Callable[..., Any], names: Any = traitlets.All, type: Any = "change"
    ) -> None:
        """Call a function when a trait changes, as in traitlets, but refuse unknown names."""
        names = [names] if names is traitlets.All or isinstance(names, str) else list(names)
        for name in names:
            if isinstance(name, str) and not self.has_trait(name):
                raise ValueError(
                    f"{name!r} cannot be observed. {self._observable()}, and read what you need "
                    "in the handler."
                )
        super().observe(handler, names, type)

    def _observable(self) -> str:
        traits = self.trait_names()
        return f"Observe one of {', '.join(traits)}" if traits else "Observe a member"

    def _no_attribute(self, name: str) -> AttributeError:
        if hasattr(type(self), "metrics") and is_metric(name):
            return AttributeError(f"{name} is a metric. Read it with .metrics({name!r}).")
        return super()._no_attribute(name)

    def _listen(self, listener: Callable[[AnyState], None]) -> None:
        self._listeners.append(listener)

    def _ignore(self, listener: Callable[[AnyState], None]) -> None:
        self._listeners.remove(listener)

    def _redraw(self, _: object = None) -> None:
        """Have every view look again, as after a change in a form that several of them share."""
        for listener in tuple(self._listeners):
            # An earlier listener may have closed this one's view.
            if listener in self._listeners:
                listener(self._snapshot)

    def _assign(self, name: str, value: Any) -> None:
        changes = {name: value}
        if name == self._position_trait:
            if self._is_following_page and value == self._snapshot.position:
                return  # An observer that writes the same value back must not halt a drag.
            changes["revision"] = self._snapshot.revision + 1
        self._publish(dataclasses.replace(self._snapshot, **changes))

    def _move(self, position: float, revision: int) -> None:
        """Follow a slider in a page that last heard of the given revision."""
        if revision != self._snapshot.revision:
            return
        name = self._position_trait
        changes = {name: getattr(type(self), name).check(self._snapshot, position)}
        self._is_following_page = True
        try:
            self._publish(dataclasses.replace(self._snapshot, **changes))
        finally:
            self._is_following_page = False

    def _publish(self, snapshot: AnyState) -> None:
        before, self._snapshot = self._snapshot, snapshot
        announce([(self, before)])

    def _notify(self, before: AnyState, snapshot: AnyState) -> None:
        for name in self._mirrors:
            old, new = getattr(before, name), getattr(snapshot, name)
            # An earlier observer may have changed the model again, and told everyone already.
            if old != new and new == getattr(self._snapshot, name):
                self.notify_change(Bunch(name=name, old=old, new=new, owner=self, type="change"))

    def _to_stored(self) -> dict[str, Any]:
        """Give plain values only, so that a pickle does not depend on this package's layout."""
        raise NotImplementedError

    def _from_stored(self, stored: dict[str, Any]) -> None:
        raise NotImplementedError

    def __getstate__(self) -> dict[str, Any]:
        """Keep the data and the settings, and leave views and observers behind."""
        return {"format": _STORED_FORMAT, **self._to_stored()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["format"] > _STORED_FORMAT:
            raise ValueError(
                f"This {type(self).__name__} was saved by a newer prwidgets. Upgrade to open it."
            )
        self._from_stored(state)


def announce(changes: Sequence[tuple[Model[Any], State]]) -> None:
    """Tell of models that have changed from the given snapshots."""
    latest = [model._snapshot for model, _ in changes]
    # Views go first, so that an observer that raises cannot leave them behind.
    for model, _ in changes:
        model._redraw()
    for (model, before), snapshot in zip(changes, latest, strict=True):
        model._notify(before, snapshot)


def checked_model(user: object, model: object, kind: type[Expected], *others: Any) -> Expected:
    """Return the model, or raise an error that says which kinds would do."""
    if not isinstance(model, kinds := (kind, *others)):
        raise TypeError(
            f"{type(user).__name__} takes a {' or '.join(f'prw.{k.__name__}' for k in kinds)}, "
            f"but got a {type(model).__name__}. Make one with {kind._how_to_make}."
        )
    return cast(Expected, model)
