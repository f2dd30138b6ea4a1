"""The rows behind a cell of the matrix, a page at a time."""

import math
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from ..._core.counts import OUTCOMES, Numbers, Outcome
from ..._core.spelling import one_of
from ..._models.model import Model
from ..._models.snapshot import Snapshot
from ..numerals import count_text
from ..panel import Panel, Slots
from ..row_markup import RowHook, rows_markup
from ..words import OUTCOME_NAMES

Order = Literal["confident", "nearest"]
ORDER_NAMES: dict[Order, str] = {
    "confident": "Most confident first",
    "nearest": "Nearest the threshold first",
}


def smallest_first(keys: Numbers, count: int) -> Numbers:
    """Give the places of the smallest keys, in order, without sorting them all."""
    if count >= len(keys):
        return np.argsort(keys, kind="stable")
    # Taking every tie of the last key keeps pages from overlapping.
    candidates = np.flatnonzero(keys <= np.partition(keys, count)[count])
    return candidates[np.argsort(keys[candidates], kind="stable")[:count]]


class Pager:
    """Which page of a list of rows is on show."""

    def __init__(self, page_size: int) -> None:
        self.page_size = page_size
        self.page = 0
        self._subject: object = None

    def turn(self, pages: int) -> None:
        self.page = max(self.page + pages, 0)

    def span(self, subject: object, total: int) -> slice:
        """Give the page's places. A new subject starts again at the first page."""
        last_page = max(math.ceil(total / self.page_size) - 1, 0)
        self.page = min(self.page, last_page) if subject == self._subject else 0
        self._subject = subject
        return slice(self.page * self.page_size, min((self.page + 1) * self.page_size, total))

    @staticmethod
    def slots(span: slice, total: int, noun: str) -> Slots:
        extent = f"{span.start + 1:,} to {span.stop:,} of {total:,} {noun}"
        return {
            "extent": extent if total else f"No {noun}",
            "is_first": str(span.start == 0).lower(),
            "is_last": str(span.stop == total).lower(),
        }


class RowsPanel(Panel[Snapshot]):
    """The rows of the selected outcome; the false positives until one is selected."""

    template = "rows"
    styles = ("table", "rows")

    def __init__(
        self, columns: Sequence[Any] | None, order: Order, page_size: int, hook: RowHook | None
    ) -> None:
        self.columns = columns
        self.order = order
        self.pager = Pager(page_size)
        self.hook = hook

    def basis(self, state: Snapshot) -> object:
        return None

    def context(self, state: Snapshot) -> dict[str, Any]:
        return {"outcomes": OUTCOME_NAMES, "orders": ORDER_NAMES if state.sample.sweep else {}}

    def held(self, state: Snapshot) -> Slots:
        rows, outcome = state.sample.require_rows("RowTable"), _shown_outcome(state)
        places = rows.find(outcome, state.position)
        span = self.pager.span((outcome, self.order), len(places))
        if rows.scores is None:
            page = places[span]
        else:
            is_descending = (outcome in ("tp", "fp")) == (self.order == "confident")
            keys = -rows.scores[places] if is_descending else rows.scores[places]
            page = places[smallest_first(keys, span.stop)[span]]
        table = rows.take(page, state.sample.classes, as_pandas=True)
        scores = None if rows.scores is None else rows.scores[page]
        noun = OUTCOME_NAMES[outcome] + (" in the real data" if state.prevalence else "")
        return {
            "table": rows_markup(table, {"score": scores}, self.columns, self.hook),
            **Pager.slots(span, len(places), noun),
            **{f"{cell}_selected": str(cell == outcome).lower() for cell in OUTCOMES},
            **{f"{order}_selected": str(order == self.order).lower() for order in ORDER_NAMES},
        }

    def act(self, model: Model[Snapshot], action: str, value: Any) -> None:
        if action == "select":
            model.set_trait("selection", value)
        elif action == "order":
            self.order = one_of("order", value, list(ORDER_NAMES))
        else:
            self.pager.turn(int(value))

    def describe(self, state: Snapshot) -> str:
        outcome = _shown_outcome(state)
        return f"{outcome}={count_text(getattr(state.sample.counts(state.position), outcome))}"


def _shown_outcome(state: Snapshot) -> Outcome:
    return state.selection or "fp"
