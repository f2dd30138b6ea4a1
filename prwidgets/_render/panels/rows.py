"""The user's own rows, a page at a time, with a search, filters and a choice of columns."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np
from markupsafe import Markup

from ..._core.counts import Numbers
from ..._core.messages import counted, one_of
from ..._data.columns.containers import Column
from ..._data.conditions import AllOf
from ..._data.row_filters import Filter, OneOf, UnreadableBound, filter_for
from ..._models.model import Model
from ..._models.signals import Signal
from ..._models.state import AnyState
from ..evaluation.decide.naming import name_of
from ..panel import Columns, KernelPanel, Mode, Saved, Slots
from ..pictures import TablePicture, text_cells
from ..templating import flag_text, render
from .pager import Pager
from .row_download import as_csv, check_row_count
from .row_lists import ColumnHead, Listing, RowPage, WholeList
from .row_markup import RowHook, TextColumn, index_column, require_columns, rows_markup
from .row_search import Matches, RowFinder, RowSearch

_ROWS_IN_A_SAVED_PAGE = 100
_ROWS_ON_SHOW = 10
_COLUMNS_AT_FIRST = 30

Order = Literal["confident", "nearest"]
ORDER_NAMES: dict[Order, str] = {
    "confident": "Most confident first",
    "nearest": "Nearest the threshold first",
}


class _Shown(NamedTuple):
    """The page that is on show."""

    slots: Slots
    page: RowPage
    columns: list[TextColumn]
    # A sentence about the columns that are not shown, or "".
    hidden: str


class RowsPanel(KernelPanel[AnyState]):
    """Subclasses say which rows to list."""

    template = "rows"
    styles: ClassVar[tuple[str, ...]] = ("form", "table", "rows")
    # Whether the table holds the user's own rows, and not figures worked out from them. Figures
    # come as text, and so can be searched but not filtered or sorted.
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
        self.search = RowSearch()
        self._search_was_set = Signal()
        self.signals = [self._search_was_set]
        # The columns that the user has switched on or off, by their titles.
        self._is_wanted: dict[str, bool] = {}
        self._is_choosing_columns = False
        # Why the latest press of a button came to nothing, or "".
        self._problem = ""
        # The latest list and the latest search of it, each after what it was made for.
        self._listed: tuple[object, Listing, RowFinder] | None = None
        self._matched: tuple[object, Matches] | None = None

    def listing(self, state: AnyState) -> Listing:
        raise NotImplementedError

    def subject(self) -> object:
        """Give whatever the list depends on, apart from the model's state."""
        return self.order

    def is_highest_first(self, *, are_above_threshold: bool) -> bool:
        """Say which way to sort the scores of rows that are all on one side of the threshold."""
        return are_above_threshold == (self.order == "confident")

    def show_only(self, filters: Mapping[str, Filter]) -> None:
        """Start a new search with some filters, by the titles of their columns."""
        self.search = RowSearch(filters=filters)
        self._is_wanted |= dict.fromkeys(filters, True)
        self._search_was_set.send()

    def take_model(self, model: Model[AnyState]) -> None:
        self._model = model

    def _list(self, state: AnyState) -> tuple[Listing, RowFinder]:
        key = state, self.subject()
        if self._listed is None or self._listed[0] != key:
            listing = self.listing(state)
            sample = listing.fetch(slice(0, min(listing.length, self.pager.page_size)))
            finder = RowFinder(listing.whole or WholeList(listing.length, listing.fetch), sample)
            self._listed = key, listing, finder
            self.search = self.search.within(list(finder.headings))
        return self._listed[1:]

    def _offered(self, state: AnyState) -> list[ColumnHead]:
        """List the columns that the user can choose from."""
        headings = list(self._list(state)[1].headings.values())
        if self.columns is None:
            return headings
        theirs = [heading for heading in headings if heading.place is not None]
        require_columns(self.columns, [heading.name for heading in theirs])
        named = [each for name in self.columns for each in theirs if each.name == name]
        always = [each for each in headings if each.is_pinned or each.place is None]
        return list(dict.fromkeys([*always, *named]))

    def _chosen(self, state: AnyState) -> list[ColumnHead]:
        def is_chosen(heading: ColumnHead) -> bool:
            is_early = self.columns is not None or (heading.place or 0) < _COLUMNS_AT_FIRST
            return heading.is_pinned or self._is_wanted.get(heading.title, is_early)

        return list(filter(is_chosen, self._offered(state)))

    def _matches(self, state: AnyState) -> Matches:
        _, finder = self._list(state)
        searched = [heading for heading in self._chosen(state) if not heading.is_score]
        key = finder, self.search, searched
        if self._matched is None or self._matched[0] != key:
            self._matched = key, finder.find(self.search, searched)
        return self._matched[1]

    def _places(self, state: AnyState, span: slice) -> Numbers:
        """Give the places of some of the rows that match, in the order in which they are shown."""
        places = self._matches(state).places
        if self.search.sort_by is not None:
            return np.asarray(places[span])
        return self._list(state)[1].whole.in_usual_order(places, span)

    def _page(self, state: AnyState) -> tuple[Slots, RowPage]:
        listing, finder = self._list(state)
        subject = listing.noun, self.order, self.search
        if not self.search.narrows and self.search.sort_by is None:
            span = self.pager.span(listing.length, subject)
            page = listing.fetch(span) if span.start else finder.sample
            return Pager.slots(span, listing.length, listing.noun), page
        count = len(self._matches(state).places)
        span = self.pager.span(count, subject)
        among = listing.length if self.search.narrows else None
        page = finder.whole.take(self._places(state, span))
        return Pager.slots(span, count, listing.noun, among), page

    def _shown(self, state: AnyState) -> _Shown:
        slots, page = self._page(state)
        chosen = self._chosen(state)
        thresholds = self._list(state)[0].thresholds
        columns = [TextColumn.of(each, page.column(each), thresholds) for each in chosen]
        hidden = len(self._offered(state)) - len(chosen)
        sentence = f"Not shown: {counted(hidden, 'more column')}." if hidden else ""
        return _Shown(slots, page, columns, sentence)

    def _filter_fields(self, state: AnyState) -> list[dict[str, Any]]:
        """Describe each filter to the template."""
        _, finder = self._list(state)
        fields = []
        for title, each in self.search.filters.items():
            options = each.options(finder.column(title)) if isinstance(each, OneOf) else []
            texts = ["(missing)" if value is None else str(value) or "(empty)" for value in options]
            words = each.words if isinstance(each, AllOf) else ""
            fields.append({"title": title, "kind": each.kind, "options": texts, "words": words})
        return fields

    def rebuild_key(self, state: AnyState) -> object:
        return self._offered(state), self._filter_fields(state), self._is_choosing_columns

    def context(self, state: AnyState) -> dict[str, Any]:
        offered = self._offered(state)
        return {
            "outcomes": {},
            "orders": {},
            "member_names": None,
            "has_pips": True,
            "page_size": _ROWS_ON_SHOW,
            "has_tools": self.shows_rows,
            "searched": "" if self.shows_rows else "periods",
            "headings": offered,
            "filters": self._filter_fields(state),
            "is_choosing_columns": self._is_choosing_columns,
        }

    def kernel_slots(self, state: AnyState) -> Slots:
        problem = self._problem
        try:
            shown = self._shown(state)
        except UnreadableBound as error:
            shown, problem = self._showing_nothing(state), str(error)
        sorts = self.search if self.shows_rows else None
        slots = shown.slots | self._slots_of_tools(state)
        for order in ORDER_NAMES:
            slots[f"{order}_selected"] = flag_text(order == self.order and not self.search.sort_by)
        code = "" if problem else self._as_python(state)
        is_rounded = any(column.is_rounded for column in shown.columns)
        page = shown.page
        return slots | {
            "table": rows_markup(
                page.table, shown.columns, self.hook, sorts, is_live=True, openers=page.pictures
            ),
            "hidden_columns": shown.hidden,
            "hidden_columns_display": "block" if shown.hidden else "none",
            "rounded_display": "block" if is_rounded else "none",
            "problem": problem,
            "code": code,
            "code_display": "block" if code else "none",
        }

    def _showing_nothing(self, state: AnyState) -> _Shown:
        listing, finder = self._list(state)
        slots = Pager.slots(slice(0, 0), 0, listing.noun, listing.length)
        return _Shown(slots, finder.sample.take(np.arange(0)), [], "")

    def _slots_of_tools(self, state: AnyState) -> Slots:
        _, finder = self._list(state)
        slots = {"search": self.search.text, "add_filter": ""}
        for at, (title, each) in enumerate(self.search.filters.items()):
            if isinstance(each, OneOf):
                for place, value in enumerate(each.options(finder.column(title))):
                    slots[f"value{at}_{place}"] = flag_text(value in each.chosen)
            elif not isinstance(each, AllOf):
                slots |= {f"{part}_{at}": text for part, text in vars(each).items()}
        if self._is_choosing_columns:
            chosen = self._chosen(state)
            for at, heading in enumerate(self._offered(state)):
                slots[f"column{at}"] = flag_text(heading in chosen)
        return slots

    def _as_python(self, state: AnyState) -> str:
        """Write the line that gives the rows that match."""
        call = self._list(state)[0].as_python
        if not call or not self.search.narrows:
            return ""
        if (query := self._matches(state).query) is None:
            return "# No query gives these rows, as it cannot name one of the columns."
        return f"{name_of(self._model)}{call}.query({query!r})"

    def markup(
        self, state: AnyState, mode: Mode, frame: Slots, tables: Sequence[Columns] = ()
    ) -> Markup:
        if mode != "live" and not frame["problem"]:
            # A file or a preview holds only the start of a long text, and has nothing to press.
            shown = self._shown(state)
            table = rows_markup(shown.page.table, shown.columns, self.hook, None, is_live=False)
            frame = frame | {"table": table}
        return super().markup(state, mode, frame, tables)

    def act(
        self, model: Model[AnyState], state: AnyState, action: str, value: Any
    ) -> dict[str, Any] | None:
        self._problem = ""
        if action == "select":
            self.select(model, value)
        elif action == "order":
            self.order = one_of("order", value, list(ORDER_NAMES))
            self.search = replace(self.search, sort_by=None)
        elif action == "form":
            self.fill_in(state, value)
        elif action == "sort":
            self.search = self.search.sorted_by(value)
        elif action == "pick":
            self._pick(state, *map(int, value.split()))
        elif action == "remove_filter":
            self.search = self.search.with_filter(value, None)
        elif action == "columns":
            self._is_choosing_columns = not self._is_choosing_columns
        elif action == "column":
            self._is_wanted[value] = all(each.title != value for each in self._chosen(state))
        elif action in ("all_columns", "no_columns"):
            titles = (heading.title for heading in self._offered(state))
            self._is_wanted = dict.fromkeys(titles, action == "all_columns")
        elif action == "download":
            return self._download(state)
        else:
            self.pager.turn(int(value))
        return None

    def select(self, model: Model[AnyState], value: str) -> None:
        """List the rows of the button that was pressed."""
        model.set_trait("selection", value)

    def fill_in(self, state: AnyState, fields: Mapping[str, str]) -> None:
        _, finder = self._list(state)
        for field, text in fields.items():
            if field == "search":
                self.search = replace(self.search, text=text)
            elif field == "add_filter":
                if text in finder.headings and text not in self.search.filters:
                    new = self.new_filter(finder.headings[text], finder.column(text))
                    self.search = self.search.with_filter(text, new)
            else:
                part, at = field.split("_")
                title, each = self._filter_at(int(at))
                typed: dict[str, Any] = {part: text}
                self.search = self.search.with_filter(title, replace(each, **typed))

    def new_filter(self, heading: ColumnHead, column: Column) -> Filter:
        return filter_for(column)

    def _filter_at(self, at: int) -> tuple[str, Filter]:
        return list(self.search.filters.items())[at]

    def _pick(self, state: AnyState, at: int, option: int) -> None:
        title, each = self._filter_at(at)
        assert isinstance(each, OneOf)
        value = each.options(self._list(state)[1].column(title))[option]
        self.search = self.search.with_filter(title, each.toggled(value))

    def _download(self, state: AnyState) -> dict[str, Any] | None:
        """Give every row that matches, in all the columns that the user has not switched off."""
        _, finder = self._list(state)
        offered = self._offered(state)
        wanted = [h for h in offered if h.is_pinned or self._is_wanted.get(h.title, True)]
        try:
            count = len(self._matches(state).places)
            check_row_count(count)
            text = as_csv(finder.whole.take(self._places(state, slice(0, count))), wanted)
        except ValueError as error:
            self._problem = str(error)
            return None
        return {"download": "rows.csv", "text": text, "type": "text/csv"}

    def describe(self, state: AnyState) -> str:
        listing, _ = self._list(state)
        return f"{listing.length:,} {listing.noun}"

    def picture(self, state: AnyState) -> TablePicture:
        slots, page, columns, hidden = self._shown(state)
        texts = [[each.title, *each.short_texts] for each in (index_column(page.table), *columns)]
        rows = [text_cells(*row) for row in zip(*texts, strict=True)]
        return TablePicture(title=slots["extent"], rows=rows, notes=[hidden])

    def saved(self, model: Any, state: AnyState, *, with_rows: bool) -> Saved:
        # It is a copy, because listing other rows must not change what the view goes back to.
        panel = copy(self)
        is_listed = with_rows or not self.shows_rows
        stills = panel.still_markups(state) if is_listed else None
        return Saved(copy(self), stills=stills, shows_rows=self.shows_rows)

    def still_markups(self, state: AnyState) -> list[Markup]:
        """Give the lists that a saved page holds, where they cannot follow the slider."""
        return [self.long_page(state)]

    def long_page(self, state: AnyState) -> Markup:
        """Give many rows, because a saved page cannot fetch more. It has a search of its own."""
        longer = copy(self)
        longer.pager = Pager(_ROWS_IN_A_SAVED_PAGE)
        longer.search = RowSearch()
        longer._listed = None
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
