"""A detector's boxes as a table, with the cause of each mistake."""

from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup

from ..._core.counts import Numbers, Outcome
from ..._core.grouping import page_by_score
from ..._core.messages import member_name, one_of
from ..._data.columns.containers import Column
from ..._data.row_filters import Filter, OneOf
from ..._models.detection.model import BoxLinks
from ..._models.detection.state import BoxId, DetectionState
from ..._models.model import Model
from ..evaluation.decide.naming import name_of
from ..members.rows import CELLS
from ..panel import Slots
from ..panels.row_lists import ColumnHead, Listing, RowPage
from ..panels.rows import ORDER_NAMES, RowsPanel
from ..templating import flag_text
from ..text.words import OUTCOME_NAMES

# These say most about a mistake, so they come straight after its class and its score.
_FIRST_COLUMNS = ("cause", "true_label", "file_name")
# A filter offers up to so many classes by name. With more, it looks for some text.
_MOST_CLASSES_TO_PICK_FROM = 100
_NO_PICTURES = "The picture has nowhere to open. Show prw.ImageBoxes({}) in another cell first."


class BoxRowsPanel(RowsPanel[DetectionState]):
    """The boxes of the selected cell of the matrix or, while there is none, those of an outcome."""

    outcome: Outcome = "fp"

    def context(self, state: DetectionState) -> dict[str, Any]:
        outcomes = {cell: OUTCOME_NAMES[cell] for cell in CELLS}
        return super().context(state) | {"outcomes": outcomes, "orders": ORDER_NAMES}

    def listing(self, state: DetectionState) -> Listing:
        listed = _of_outcome(state, self.outcome) if state.selection is None else _of_cell(state)
        outcome, indices = listed.outcome, listed.indices
        scores = np.nan_to_num(state.scores(outcome, indices), nan=-np.inf)
        highest_first = self.is_highest_first(are_above_threshold=outcome != "fn")

        def fetch(span: slice) -> RowPage:
            page = page_by_score(np.arange(len(indices)), scores, span, highest_first=highest_first)
            table = state.rows(outcome, indices[page]).assign(**listed.columns)
            order = np.argsort(~table.columns.isin(_FIRST_COLUMNS), kind="stable")
            ids = np.array([str(BoxId(outcome == "fn", at)) for at in indices[page].tolist()])
            return RowPage(table.iloc[:, order], {}, {}, "label", "score", pictures=ids)

        thresholds = tuple(set(state.thresholds.values()))
        as_python = f'.rows("{outcome}")' if state.selection is None else ""
        return Listing(listed.noun, len(indices), fetch, None, as_python, thresholds)

    def kernel_slots(self, state: DetectionState) -> Slots:
        outcome = self.outcome if state.selection is None else None
        pressed = {f"{cell}_selected": flag_text(cell == outcome) for cell in CELLS}
        return super().kernel_slots(state) | pressed

    def subject(self) -> object:
        return self.order, self.outcome

    def select(self, model: Model[DetectionState], value: str) -> None:
        self.outcome = one_of("outcome", value, CELLS)
        # The other outcomes have other causes, so such a filter would leave no row.
        self.search = self.search.with_filter("cause", None)
        model.set_trait("selection", None)

    def show_cause(self, model: Model[DetectionState], outcome: Outcome, cause: str) -> None:
        self.select(model, outcome)
        self.show_only({"cause": OneOf((cause,))})

    def new_filter(self, heading: ColumnHead, column: Column) -> Filter:
        # As text, "book" would also find "bookcase".
        is_class = heading.name in ("label", "true_label")
        if is_class and column.nunique() <= _MOST_CLASSES_TO_PICK_FROM:
            return OneOf()
        return super().new_filter(heading, column)

    def act(
        self, model: Any, state: DetectionState, action: str, value: Any
    ) -> dict[str, Any] | None:
        if action != "picture":
            return super().act(model, state, action, value)
        links: BoxLinks = model._box_links
        self._problem = "" if links.changed.listeners else _NO_PICTURES.format(name_of(model))
        links.open(BoxId.read(value))
        return None

    def still_markups(self, state: DetectionState) -> list[Markup]:
        lists = {}
        if state.selection is not None:
            lists[_of_cell(state).noun] = self.long_page(state)
        for outcome in CELLS[1:]:
            (panel := copy(self)).outcome = outcome
            lists[OUTCOME_NAMES[outcome]] = panel.long_page(replace(state, selection=None))
        return self.each_list(lists)


class _Listed(NamedTuple):
    noun: str
    outcome: Outcome
    indices: Numbers
    # Columns that have one value in all these rows.
    columns: dict[str, Any]


def _of_outcome(state: DetectionState, outcome: Outcome) -> _Listed:
    indices = state.indices(outcome)
    noun = OUTCOME_NAMES[outcome].removesuffix("s" if len(indices) == 1 else "")
    return _Listed(noun, outcome, indices, {})


def _of_cell(state: DetectionState) -> _Listed:
    assert state.selection is not None
    actual, predicted = state.cell(*state.selection)
    indices = state.confusions.boxes_in(actual, predicted)
    boxes = "box" if len(indices) == 1 else "boxes"
    really, taken_for = map(member_name, state.selection)
    noun = f"{boxes}: really {really}, predicted {taken_for}"
    background = state.confusions.background
    if predicted == background:
        return _Listed(noun, "fn", indices, {})
    if actual == predicted:
        return _Listed(noun, "tp", indices, {})
    # A detection may overlap true boxes of several classes. Here it is paired with this one.
    paired = {} if actual == background else {"true_label": state.selection[0]}
    return _Listed(noun, "fp", indices, paired)
