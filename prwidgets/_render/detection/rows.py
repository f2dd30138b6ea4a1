"""A detector's boxes as a table, with the cause of each mistake."""

from copy import copy
from typing import Any

import numpy as np
from markupsafe import Markup

from ..._core.counts import Outcome
from ..._core.grouping import page_by_score
from ..._core.messages import one_of
from ..._models.detection.state import DetectionState
from ..._models.model import Model
from ..members.rows import CELLS
from ..panel import Slots
from ..panels.row_lists import Listing, RowPage
from ..panels.rows import ORDER_NAMES, RowsPanel
from ..templating import flag_text
from ..text.words import OUTCOME_NAMES


class BoxRowsPanel(RowsPanel[DetectionState]):
    """At first it lists the false positives."""

    outcome: Outcome = "fp"

    def context(self, state: DetectionState) -> dict[str, Any]:
        outcomes = {cell: OUTCOME_NAMES[cell] for cell in CELLS}
        return super().context(state) | {"outcomes": outcomes, "orders": ORDER_NAMES}

    def listing(self, state: DetectionState) -> Listing:
        outcome = self.outcome
        indices = state.indices(self.outcome)
        scores = np.nan_to_num(state.scores(outcome, indices), nan=-np.inf)
        highest_first = self.is_highest_first(are_above_threshold=outcome != "fn")

        def fetch(span: slice) -> RowPage:
            page = page_by_score(np.arange(len(indices)), scores, span, highest_first=highest_first)
            return RowPage(state.rows(outcome, indices[page]), {}, {}, "label", "score")

        noun = OUTCOME_NAMES[outcome].removesuffix("s" if len(indices) == 1 else "")
        return Listing(noun, len(indices), fetch)

    def kernel_slots(self, state: DetectionState) -> Slots:
        pressed = {f"{cell}_selected": flag_text(cell == self.outcome) for cell in CELLS}
        return super().kernel_slots(state) | pressed

    def subject(self) -> object:
        return self.order, self.outcome

    def select(self, model: Model[DetectionState], value: str) -> None:
        self.outcome = one_of("outcome", value, CELLS)

    def still_markups(self, state: DetectionState) -> list[Markup]:
        lists = {}
        for outcome in CELLS[1:]:
            (panel := copy(self)).outcome = outcome
            lists[OUTCOME_NAMES[outcome]] = panel.long_page(state)
        return self.each_list(lists)
