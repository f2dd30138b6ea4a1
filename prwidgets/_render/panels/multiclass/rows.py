"""The rows behind a cell of a matrix of many classes."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from ...._core.counts import Numbers
from ...._models.multiclass import ClassSnapshot
from ..rows import ORDER_NAMES, Listing, RowsPanel
from .matrix import worst_confusions


class CellRowsPanel(RowsPanel[ClassSnapshot]):
    """The rows of the selected cell; of the commonest mistake until one is selected."""

    def context(self, state: ClassSnapshot) -> dict[str, Any]:
        return super().context(state) | {"orders": {} if state.threshold is None else ORDER_NAMES}

    def listing(self, state: ClassSnapshot) -> Listing:
        sample = state.sample
        if state.selection is None:
            actual, predicted = (worst_confusions(sample) or [(0, 0)])[0]
        else:
            actual, predicted = state.cell(*state.selection)
        places = sample.tally.find(actual, predicted, state.position)
        answer = "not answered" if predicted is None else f"predicted {sample.names[predicted]}"
        keys = self.by_confidence(sample.tally.top[places], predicted is not None)
        return Listing(f"rows: really {sample.names[actual]}, {answer}", places, keys)

    def fetch(
        self, state: ClassSnapshot, page: Numbers
    ) -> tuple[pd.DataFrame, Mapping[str, Numbers | None]]:
        top = None if state.threshold is None else state.sample.tally.top[page]
        return state.sample.take(page, as_pandas=True), {"top score": top}
