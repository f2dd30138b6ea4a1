"""The user's own rows, a page at a time."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any, ClassVar, Literal, NamedTuple

import pandas as pd
from markupsafe import Markup

from ..._core.counts import Numbers
from ..._core.spelling import one_of
from ..._models.model import Model
from ..._models.state import AnyState
from ..panel import KernelPanel, Slots
from ..pictures import TablePicture, text_cells
from ..templating import flag_text
from .pager import Pager
from .row_markup import RowHook, row_texts, rows_markup

_ROWS_IN_A_SAVED_PAGE = 100

Order = Literal["confident", "nearest"]
ORDER_NAMES: dict[Order, str] = {
    "confident": "Most confident first",
    "nearest": "Nearest the threshold first",
}


class RowPage(NamedTuple):
    """Some of the user's rows, and columns of ours to put before theirs."""

    table: pd.DataFrame
    extras: Mapping[str, Numbers | None]


class Listing(NamedTuple):
    """What some rows are called, how many there are, and the way to fetch a page of them."""

    noun: str
    length: int
    fetch: Callable[[slice], RowPage]


class RowsPanel(KernelPanel[AnyState]):
    """Subclasses say which rows to list."""

    template = "rows"
    styles: ClassVar[tuple[str, ...]] = ("table", "rows")
    shows_rows = True

    def __init__(
        self,
        columns: Sequence[Any] | None = None,
        order: Order = "confident",
        page_size: int = 10,
        hook: RowHook | None = None,
    ) -> None:
        self.columns = columns
        self.order = order
        self.pager = Pager(page_size)
        self.hook = hook

    def listing(self, state: AnyState) -> Listing:
        raise NotImplementedError

    def is_highest_first(self, *, are_above_threshold: bool) -> bool:
        """Say which way to sort the scores of rows that are all on one side of the threshold."""
        return are_above_threshold == (self.order == "confident")

    def context(self, state: AnyState) -> dict[str, Any]:
        return {"outcomes": {}, "orders": {}, "member_names": None}

    def _page(self, state: AnyState) -> tuple[Slots, RowPage]:
        listing = self.listing(state)
        span = self.pager.span(listing.length, (listing.noun, self.order))
        return Pager.slots(span, listing.length, listing.noun), listing.fetch(span)

    def kernel_slots(self, state: AnyState) -> Slots:
        slots, page = self._page(state)
        slots["table"] = rows_markup(page.table, page.extras, self.columns, self.hook)
        return slots | {
            f"{order}_selected": flag_text(order == self.order) for order in ORDER_NAMES
        }

    def act(self, model: Model[AnyState], state: AnyState, action: str, value: Any) -> None:
        if action == "select":
            model.set_trait("selection", value)
        elif action == "order":
            self.order = one_of("order", value, list(ORDER_NAMES))
        else:
            self.pager.turn(int(value))

    def describe(self, state: AnyState) -> str:
        listing = self.listing(state)
        return f"{listing.length:,} {listing.noun}"

    def picture(self, state: AnyState) -> TablePicture:
        slots, page = self._page(state)
        texts = row_texts(page.table, page.extras, self.columns)
        columns = [[texts["index_name"], *texts["labels"]]]
        columns += [[column["name"], *column["texts"]] for column in texts["columns"]]
        rows = [text_cells(*row) for row in zip(*columns, strict=True)]
        return TablePicture(title=slots["extent"], rows=rows)

    def still_markups(self, state: AnyState) -> list[Markup]:
        """Give one long page of rows, because a saved page cannot fetch more."""
        longer = copy(self)
        longer.pager = Pager(_ROWS_IN_A_SAVED_PAGE)
        return [longer.markup(state, "preview", longer.frame(state))]
