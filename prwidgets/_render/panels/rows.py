"""The user's own rows, a page at a time."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any, ClassVar, Literal, NamedTuple

import pandas as pd
from markupsafe import Markup

from ..._core.counts import Numbers
from ..._core.messages import counted, one_of
from ..._models.model import Model
from ..._models.state import AnyState
from ..panel import KernelPanel, Saved, Slots
from ..pictures import TablePicture, text_cells
from ..templating import flag_text, render
from .pager import Pager
from .row_markup import Column, RowHook, chosen_columns, holds_column, index_column, rows_markup

_ROWS_IN_A_SAVED_PAGE = 100
_ROWS_ON_SHOW = 10
_COLUMNS_AT_FIRST = 30

Order = Literal["confident", "nearest"]
ORDER_NAMES: dict[Order, str] = {
    "confident": "Most confident first",
    "nearest": "Nearest the threshold first",
}


class RowPage(NamedTuple):
    """Some of the user's rows, and columns of ours to put before theirs."""

    table: pd.DataFrame
    extras: Mapping[str, Numbers]
    # These are left out if the user's own columns hold them, or if they are None.
    scores: Mapping[str, Numbers | None]


class Listing(NamedTuple):
    """What some rows are called, how many there are, and the way to fetch a page of them."""

    noun: str
    length: int
    fetch: Callable[[slice], RowPage]


class RowsPanel(KernelPanel[AnyState]):
    """Subclasses say which rows to list."""

    template = "rows"
    styles: ClassVar[tuple[str, ...]] = ("form", "table", "rows")
    # Whether the table holds the user's own rows, and not figures worked out from them.
    shows_rows = True
    waits_for_moves = True

    def __init__(
        self,
        columns: Sequence[Any] | None = None,
        order: Order = "confident",
        page_size: int = 10,
        hook: RowHook | None = None,
        is_alone: bool = False,
    ) -> None:
        # Whether it is a view by itself, and not a tab of a dashboard.
        self.is_alone = is_alone
        self.columns = columns
        self.order = order
        self.pager = Pager(page_size)
        self.hook = hook
        self.most_columns: int | None = _COLUMNS_AT_FIRST
        # Scores that one page has needed stay for the others, so that no column comes and goes.
        self._added_scores: set[str] = set()

    def saved(self, model: Any, state: AnyState, *, with_rows: bool) -> Saved:
        # It is a copy, because listing other rows must not change what the view goes back to.
        panel = copy(self)
        is_listed = with_rows or not self.shows_rows
        stills = panel.still_markups(state) if is_listed else None
        return Saved(panel, stills=stills, shows_rows=self.shows_rows)

    def listing(self, state: AnyState) -> Listing:
        raise NotImplementedError

    def is_highest_first(self, *, are_above_threshold: bool) -> bool:
        """Say which way to sort the scores of rows that are all on one side of the threshold."""
        return are_above_threshold == (self.order == "confident")

    def context(self, state: AnyState) -> dict[str, Any]:
        return {
            "outcomes": {},
            "orders": {},
            "member_names": None,
            "has_pips": True,
            "page_size": _ROWS_ON_SHOW,
        }

    def _page(self, state: AnyState) -> tuple[Slots, RowPage]:
        listing = self.listing(state)
        span = self.pager.span(listing.length, (listing.noun, self.order))
        return Pager.slots(span, listing.length, listing.noun), listing.fetch(span)

    def _columns(self, page: RowPage) -> tuple[list[Column], str]:
        """Give the columns to show, and a sentence about any that are not."""
        if self.columns is None:
            own = page.table.iloc[:, : self.most_columns]
            hidden = page.table.shape[1] - own.shape[1]
        else:
            own = chosen_columns(page.table, self.columns)
            hidden = 0
        columns = [Column.of(name, values) for name, values in page.extras.items()]
        for name, scores in page.scores.items():
            if scores is not None and (name in self._added_scores or not holds_column(own, scores)):
                self._added_scores.add(name)
                columns.append(Column.of(name, scores))
        columns += [Column.of(name, values) for name, values in own.items()]
        return columns, f"Not shown: {counted(hidden, 'more column')}." if hidden else ""

    def kernel_slots(self, state: AnyState) -> Slots:
        slots, page = self._page(state)
        columns, hidden = self._columns(page)
        return slots | {
            "table": rows_markup(page.table, columns, self.hook),
            "hidden_columns": hidden,
            "hidden_columns_display": "block" if hidden else "none",
            **{f"{order}_selected": flag_text(order == self.order) for order in ORDER_NAMES},
        }

    def act(self, model: Model[AnyState], state: AnyState, action: str, value: Any) -> None:
        if action == "select":
            model.set_trait("selection", value)
        elif action == "order":
            self.order = one_of("order", value, list(ORDER_NAMES))
        elif action == "all_columns":
            self.most_columns = None
        else:
            self.pager.turn(int(value))

    def describe(self, state: AnyState) -> str:
        listing = self.listing(state)
        return f"{listing.length:,} {listing.noun}"

    def picture(self, state: AnyState) -> TablePicture:
        slots, page = self._page(state)
        columns, hidden = self._columns(page)
        texts = [[column.name, *column.texts] for column in (index_column(page.table), *columns)]
        rows = [text_cells(*row) for row in zip(*texts, strict=True)]
        return TablePicture(title=slots["extent"], rows=rows, notes=[hidden])

    def still_markups(self, state: AnyState) -> list[Markup]:
        """Give the lists that a saved page holds, where they cannot follow the slider."""
        return [self.long_page(state)]

    def long_page(self, state: AnyState) -> Markup:
        """Give many rows, because a saved page cannot fetch more."""
        longer = copy(self)
        longer.pager = Pager(_ROWS_IN_A_SAVED_PAGE)
        return longer.markup(state, "page", longer.frame(state))

    def each_list(self, lists: Mapping[str, Markup]) -> list[Markup]:
        """Take lists by their names. A table by itself shows the first, as it does when live."""
        if not self.is_alone or len(lists) == 1:
            return list(lists.values())
        return [lists_behind_a_menu({name: name for name in lists}, lists, is_whole=True)]


def lists_behind_a_menu(
    names: Mapping[str, str], lists: Mapping[str, Markup], *, is_whole: bool
) -> Markup:
    """Give lists of which a saved page shows one at a time. Both mappings are by menu value."""
    menu = render("steps", names=names, shown=None, is_whole=is_whole)
    steps = (Markup('<div data-step="{}">{}</div>').format(*each) for each in lists.items())
    return Markup('<div class="prw-stack" data-cells>{}{}</div>').format(menu, Markup().join(steps))
