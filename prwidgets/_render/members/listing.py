"""Which members are on show: the search, the order and the page."""

from collections.abc import Callable, Hashable, Mapping
from copy import copy
from typing import Any, ClassVar, Self

import numpy as np

from ..._core.messages import key_text, plural_of
from ..._core.metrics.table import DEFAULT_NAMES
from ..._decisions.rules import LEADER, Control
from ..._models.evaluation.state import EvaluationState
from ..._models.members.state import MembersState
from ..._models.model import Model
from ..._models.signals import Signal
from ..panel import KernelPanel, Panel, Saved, Slots
from ..panels.pager import Pager
from ..positions import Positions

IN_A_PAGE = 8
# Each member adds about 30 kB to a saved page.
IN_A_FILE = 100


def _lowest(name: str) -> Callable[[EvaluationState], float]:
    return lambda member: member.value(member.available(name))


# What each order is called, and what it sorts by. Undefined values go last.
_ORDERS: dict[str, tuple[str, Callable[[EvaluationState], Any]]] = {
    "given": ("as given", lambda member: 0),
    "name": ("by name", lambda member: str(member.data.name).casefold()),
    "common": ("most positives first", lambda member: -member.data.class_totals[0]),
    "rare": ("fewest positives first", lambda member: member.data.class_totals[0]),
    "precision": ("lowest precision first", _lowest("precision")),
    "recall": ("lowest recall first", _lowest("recall")),
    "f1": ("lowest F1 first", _lowest("f1")),
}


class MemberList:
    """The panels that show members share one. A drag never changes its order."""

    def __init__(self, state: MembersState) -> None:
        self.changed = Signal()
        self.pager = Pager(IN_A_PAGE)
        self.fields = {"search": "", "order": ""}
        self._has_own_order = False
        # The member whose own Explorer is open, if one is.
        self.opened: list[Hashable] = []
        self._edition: int | None = None
        self.keep_up_with(state)

    def keep_up_with(self, state: MembersState) -> None:
        """List the members afresh if an update has replaced their rows."""
        if self._edition == state.edition:
            return
        self._edition = state.edition
        is_short = len(state.members) <= IN_A_PAGE
        if is_short:
            # A short list has no fields by which a search or an order could be taken back.
            self.fields["search"], self._has_own_order = "", False
        if not self._has_own_order:
            self.fields["order"] = "given" if is_short else "common"
        self.opened = [key for key in self.opened if key in state.members]
        self._sort(state)
        self._search()

    def for_file(self) -> Self:
        longer = copy(self)
        longer.pager = Pager(IN_A_FILE)
        longer.opened = []
        return longer

    def fill_in(self, fields: Mapping[str, str], state: MembersState) -> None:
        self.fields.update(fields)
        if "order" in fields:
            self._has_own_order = True
            self._sort(state)
        self._search()
        self.pager.page = 0
        self.changed.send()

    def turn(self, pages: int) -> None:
        self.pager.turn(pages)
        self.changed.send()

    def _sort(self, state: MembersState) -> None:
        keys, (_, rank) = list(state.members), _ORDERS[self.fields["order"]]
        order = np.argsort([rank(member) for member in state.members.values()], kind="stable")
        self._sorted = [keys[index] for index in order]
        self._sorted_under = state.rule, state.settings

    def is_order_stale(self, state: MembersState) -> bool:
        """Whether the list is in the order of a metric that may have changed since."""
        has_changed = self._sorted_under != (state.rule, state.settings)
        return has_changed and self.fields["order"] in DEFAULT_NAMES

    def _search(self) -> None:
        wanted = self.fields["search"].strip().casefold()
        self.found = [key for key in self._sorted if wanted in key_text(key).casefold()]

    @property
    def on_show(self) -> list[Hashable]:
        return self.found[self.pager.span(len(self.found))]

    def pager_slots(self, state: MembersState) -> Slots:
        noun = plural_of(state.noun)
        if len(self.found) < len(state.members):
            noun += " that match"
        return Pager.slots(self.pager.span(len(self.found)), len(self.found), noun)


class FinderPanel(KernelPanel[MembersState]):
    """A field to search the members, and a menu of orders."""

    template = "finder"
    styles = ("form",)
    needs_kernel = True

    def __init__(self, members: MemberList) -> None:
        self.members = members
        self.signals = [members.changed]

    def take_data(self, state: MembersState) -> None:
        self.members.keep_up_with(state)

    def context(self, state: MembersState) -> dict[str, Any]:
        orders = {name: text for name, (text, _) in _ORDERS.items()}
        return {"nouns": plural_of(state.noun), "orders": orders}

    def kernel_slots(self, state: MembersState) -> Slots:
        is_stale = self.members.is_order_stale(state)
        return self.members.fields | {"stale": "visible" if is_stale else "hidden"}

    def act(self, model: Model[MembersState], state: MembersState, action: str, value: Any) -> None:
        order = {"order": self.members.fields["order"]}
        self.members.fill_in(order if action == "sort" else value, state)


class ListedPanel(Panel[MembersState]):
    """It follows the threshold of some members, whose slots end in their place among those."""

    has_independent_controls: ClassVar[bool] = True
    has_numbered_controls: ClassVar[bool] = True

    def __init__(self, members: MemberList) -> None:
        self.members = members
        self.signals = [members.changed]

    def take_data(self, state: MembersState) -> None:
        self.members.keep_up_with(state)

    def saved(self, model: Any, state: MembersState, *, with_rows: bool) -> Saved:
        longer = copy(self)
        longer.members = self.members.for_file()
        return Saved(longer)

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
