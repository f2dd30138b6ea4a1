"""The user's own rows, a page at a time."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal

import numpy as np
import pandas as pd
from markupsafe import Markup

from ..._core.counts import OUTCOMES, Numbers, Outcome
from ..._core.spelling import one_of
from ..._inputs.engine.sample import EngineSample
from ..._inputs.engine.source import MOST_ROWS
from ..._models.model import AnyState, Model
from ..._models.snapshot import Snapshot
from ..numerals import count_text
from ..pager import Pager, smallest_first
from ..panel import Panel, Slots
from ..row_markup import RowHook, rows_markup
from ..words import OUTCOME_NAMES

_ROWS_IN_A_PAGE = 100

Order = Literal["confident", "nearest"]
ORDER_NAMES: dict[Order, str] = {
    "confident": "Most confident first",
    "nearest": "Nearest the threshold first",
}


@dataclass(frozen=True, eq=False)
class Listing:
    """Some rows, by their places, and what to call them."""

    noun: str
    places: Numbers
    # The rows are listed by these, smallest first; by default as they are.
    keys: Numbers | None = None


class RowsPanel(Panel[AnyState]):
    """Subclasses say which rows to list, and fetch a page of them."""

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

    def fetch(
        self, state: AnyState, page: Numbers
    ) -> tuple[pd.DataFrame, Mapping[str, Numbers | None]]:
        """Give the user's rows, and columns of ours to put before theirs."""
        raise NotImplementedError

    def basis(self, state: AnyState) -> object:
        return None

    def context(self, state: AnyState) -> dict[str, Any]:
        return {"outcomes": {}, "orders": {}, "rivals": None}

    def page(self, state: AnyState) -> tuple[Slots, pd.DataFrame, Mapping[str, Numbers | None]]:
        listing = self.listing(state)
        places, keys = listing.places, listing.keys
        span = self.pager.span(len(places), (listing.noun, self.order))
        page = places[span if keys is None else smallest_first(keys, span.stop)[span]]
        return Pager.slots(span, len(places), listing.noun), *self.fetch(state, page)

    def held(self, state: AnyState) -> Slots:
        extent, table, extras = self.page(state)
        return {
            "table": rows_markup(table, extras, self.columns, self.hook),
            **extent,
            **{f"{order}_selected": str(order == self.order).lower() for order in ORDER_NAMES},
        }

    def act(self, model: Model[AnyState], action: str, value: Any) -> None:
        if action == "select":
            model.set_trait("selection", value)
        elif action == "order":
            self.order = one_of("order", value, list(ORDER_NAMES))
        else:
            self.pager.turn(int(value))

    def describe(self, state: AnyState) -> str:
        listing = self.listing(state)
        return f"{len(listing.places):,} {listing.noun}"

    def tables(self, state: AnyState) -> list[Markup]:
        """Give the first rows of each list, for a page that cannot fetch more."""
        longer = copy(self)
        longer.pager = Pager(_ROWS_IN_A_PAGE)
        return [longer.markup(state, "preview")]

    def by_confidence(self, scores: Numbers, is_above: bool) -> Numbers:
        """Give the keys of rows that are all on one side of the threshold."""
        return -scores if is_above == (self.order == "confident") else scores


class OutcomeRowsPanel(RowsPanel[Snapshot]):
    """The rows of the selected outcome; the false positives until one is selected."""

    def context(self, state: Snapshot) -> dict[str, Any]:
        orders = ORDER_NAMES if state.sample.sweep else {}
        return super().context(state) | {"outcomes": OUTCOME_NAMES, "orders": orders}

    _fetched: tuple[object, pd.DataFrame, Numbers] | None = None

    def _from_engine(self, state: Snapshot, sample: EngineSample) -> tuple[pd.DataFrame, Numbers]:
        outcome = _shown_outcome(state)
        is_descending = (outcome in ("tp", "fp")) == (self.order == "confident")
        query = outcome, is_descending, state.position
        if self._fetched is None or self._fetched[0] != query:
            table, scores = sample.source.page(
                outcome, sample.binned, state.position, is_descending=is_descending
            )
            self._fetched = query, table, scores.to_numpy()
        return self._fetched[1:]

    def listing(self, state: Snapshot) -> Listing:
        outcome = _shown_outcome(state)
        noun = OUTCOME_NAMES[outcome] + (" in the real data" if state.prevalence else "")
        if isinstance(state.sample, EngineSample):
            count = len(self._from_engine(state, state.sample)[1])
            return Listing(noun + " that were fetched" * (count == MOST_ROWS), np.arange(count))
        rows = state.sample.require_rows("RowTable")
        places = rows.find(outcome, state.position)
        if rows.scores is None:
            return Listing(noun, places)
        return Listing(
            noun, places, self.by_confidence(rows.scores[places], outcome in ("tp", "fp"))
        )

    def fetch(
        self, state: Snapshot, page: Numbers
    ) -> tuple[pd.DataFrame, Mapping[str, Numbers | None]]:
        if isinstance(state.sample, EngineSample):
            table, fetched_scores = self._from_engine(state, state.sample)
            return table.iloc[page], {"score": fetched_scores[page]}
        rows = state.sample.require_rows("RowTable")
        scores = None if rows.scores is None else rows.scores[page]
        return rows.take(page, state.sample.classes, as_pandas=True), {"score": scores}

    def held(self, state: Snapshot) -> Slots:
        outcome = _shown_outcome(state)
        return super().held(state) | {f"{c}_selected": str(c == outcome).lower() for c in OUTCOMES}

    def tables(self, state: Snapshot) -> list[Markup]:
        outcomes: dict[Outcome, None] = dict.fromkeys((_shown_outcome(state), "fp", "fn"))
        return [RowsPanel.tables(self, replace(state, selection=cell))[0] for cell in outcomes]

    def describe(self, state: Snapshot) -> str:
        outcome = _shown_outcome(state)
        return f"{outcome}={count_text(getattr(state.sample.counts(state.position), outcome))}"


def _shown_outcome(state: Snapshot) -> Outcome:
    return state.selection or "fp"
