"""What the panels that follow a list of members share."""

from collections.abc import Hashable
from copy import copy
from typing import ClassVar, Self

from ..._decisions.rules import LEADER, Control
from ..._models.members.state import MembersState
from ..panel import Panel
from ..positions import Positions
from .listing import MemberList


class ListedPanel(Panel[MembersState]):
    """It follows the threshold of some members, whose slots end in their place among those."""

    has_independent_controls: ClassVar[bool] = True
    has_numbered_controls: ClassVar[bool] = True

    def __init__(self, members: MemberList) -> None:
        self.members, self.signals = members, [members.changed]

    def for_file(self) -> Self:
        longer = copy(self)
        longer.members = self.members.for_file()
        return longer

    def followed(self) -> list[Hashable]:
        return self.members.on_show

    def controls(self, state: MembersState) -> list[Control]:
        leader = [LEADER] if LEADER in state.rule.positions else []
        return [*map(state.control_of, self.followed()), *leader]

    def rebuild_key(self, state: MembersState) -> object:
        return self.followed(), state.settings

    def to_fill(self, state: MembersState, positions: Positions) -> list[tuple[int, Hashable]]:
        """Give the place and the key of the member that moves, or of all if none does."""
        followed = enumerate(self.followed())
        return [
            (at, key) for at, key in followed if positions.moving in (None, state.control_of(key))
        ]
