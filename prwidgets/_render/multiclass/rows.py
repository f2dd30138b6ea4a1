"""The rows behind a cell of a matrix of many classes."""

from dataclasses import replace
from typing import Any

import numpy as np
from markupsafe import Markup

from ..._core.grouping import page_by_score
from ..._models.multiclass.state import Cell, MulticlassState
from ..panels.row_lists import Listing, RowPage
from ..panels.rows import ORDER_NAMES, RowsPanel, lists_behind_a_menu
from ..templating import boxed
from .matrix import cell_value

_MOST_KINDS_IN_A_FILE = 50


class CellRowsPanel(RowsPanel[MulticlassState]):
    """The rows of the cell that was last selected; until one is, of the commonest mistake."""

    _selected: Cell | None = None

    def context(self, state: MulticlassState) -> dict[str, Any]:
        return super().context(state) | {"orders": {} if state.threshold is None else ORDER_NAMES}

    def _shown_cell(self, state: MulticlassState) -> Cell:
        if state.selection is not None:
            self._selected = state.cell(*state.selection)
        return self._selected or next(iter(state.commonest_confusions(1)), (0, 0))

    def listing(self, state: MulticlassState) -> Listing:
        data, (actual, predicted) = state.data, self._shown_cell(state)
        found = data.tally.find(actual, predicted, state.least_top_score)
        highest_first = self.is_highest_first(are_above_threshold=predicted is not None)

        def fetch(span: slice) -> RowPage:
            page = page_by_score(found, data.tally.top, span, highest_first=highest_first)
            top_scores = None if state.threshold is None else data.tally.top[page]
            return RowPage(data.take(page, as_pandas=True), {}, {"top score": top_scores})

        answer = "not answered" if predicted is None else f"predicted {data.names[predicted]}"
        noun = f"rows: really {data.names[actual]}, {answer}"
        return Listing(noun, len(found), fetch, thresholds=tuple(state.rule.positions.values()))

    def still_markups(self, state: MulticlassState) -> list[Markup]:
        """List the selected cell, each confusion from the commonest, and the unanswered rows."""
        labels, tally = state.data.labels, state.data.tally
        is_unanswered = tally.top < tally.answers.in_score_type(state.least_top_score)
        mistakes: list[Cell] = [
            *state.commonest_confusions(int(np.count_nonzero(tally.actual != tally.predicted))),
            *((actual, None) for actual in np.unique(tally.actual[is_unanswered]).tolist()),
        ]
        cells = list(dict.fromkeys([self._shown_cell(state), *mistakes]))
        names, lists = {}, {}
        for actual, predicted in cells[:_MOST_KINDS_IN_A_FILE]:
            selection = labels[actual], None if predicted is None else labels[predicted]
            value = cell_value((actual, predicted))
            selected = replace(state, selection=selection)
            names[value] = self.listing(selected).noun.removeprefix("rows: ")
            lists[value] = self.long_page(selected)
        # There are always more cells than these, as the right answers are not listed.
        markups = [lists_behind_a_menu(names, lists, is_whole=False)]
        if len(lists) < len(cells):
            note = f"These are the first {len(lists)} of {len(cells):,} kinds of mistake."
            markups.append(boxed("prw prw-note", Markup(note)))
        return markups
