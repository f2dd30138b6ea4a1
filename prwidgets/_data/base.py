"""What the data of every model has in common."""

from collections.abc import Callable, Hashable
from copy import copy
from dataclasses import dataclass, field
from typing import Self, TypeVar, cast

Kept = TypeVar("Kept")


def check_name(name: object) -> str | None:
    if name is not None and not isinstance(name, str):
        raise TypeError(f"name is {name!r}. Pass text, such as name='Spam filter'.")
    return name


@dataclass(frozen=True, kw_only=True, eq=False)
class Data:
    """What the data of every model says about itself."""

    name: str | None
    # Rows that were left out for a missing value.
    dropped: int = 0
    _remembered: dict[Hashable, object] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        check_name(self.name)

    def named(self, name: str | None) -> Self:
        renamed = copy(self)
        object.__setattr__(renamed, "name", name)
        return renamed

    def remember_latest(self, key: str, inputs: object, compute: Callable[[], Kept]) -> Kept:
        """Keep a result for the latest inputs only, because it is large."""
        kept = cast("tuple[object, Kept] | None", self._remembered.get(key))
        if kept is None or kept[0] != inputs:
            self._remembered[key] = kept = inputs, compute()
        return kept[1]

    def remember(self, key: Hashable, compute: Callable[[], Kept]) -> Kept:
        """Do work that takes a pass over the rows only once."""
        if key not in self._remembered:
            self._remembered[key] = compute()
        return cast(Kept, self._remembered[key])
