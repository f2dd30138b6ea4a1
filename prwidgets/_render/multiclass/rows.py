"""The rows behind a cell of a matrix of many classes."""

from typing import Any

from ..._core.grouping import page_by_score
from ..._models.multiclass.state import Cell, MulticlassState
from ..panels.rows import ORDER_NAMES, Listing, RowPage, RowsPanel


class CellRowsPanel(RowsPanel[MulticlassState]):
    """The rows of the selected cell; of the commonest mistake until one is selected."""

    def context(self, state: MulticlassState) -> dict[str, Any]:
        return super().context(state) | {"orders": {} if state.threshold is None else ORDER_NAMES}

    def listing(self, state: MulticlassState) -> Listing:
        data, (actual, predicted) = state.data, _shown_cell(state)
        found = data.tally.find(actual, predicted, state.least_top_score)
        highest_first = self.is_highest_first(are_above_threshold=predicted is not None)

        def fetch(span: slice) -> RowPage:
            page = page_by_score(found, data.tally.top, span, highest_first=highest_first)
            top_scores = None if state.threshold is None else data.tally.top[page]
            return RowPage(data.take(page, as_pandas=True), {"top score": top_scores})

        answer = "not answered" if predicted is None else f"predicted {data.names[predicted]}"
        return Listing(f"rows: really {data.names[actual]}, {answer}", len(found), fetch)


def _shown_cell(state: MulticlassState) -> Cell:
    if state.selection is not None:
        return state.cell(*state.selection)
    confusions = state.data.commonest_confusions
    return confusions[0] if confusions else (0, 0)
