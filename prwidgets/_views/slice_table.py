"""The list of slices in which mistakes are unusually common."""

from collections.abc import Iterable
from typing import Any

from .._core.messages import checks_keywords
from .._models.evaluation import Evaluation
from .._models.model import checked_model
from .._render.evaluation.slices import slices_layout
from .._render.layout import Box
from .base.layout_views import BoxView


class SliceTable(BoxView):
    """What `Evaluation.slices` finds, with a sentence and a small picture for each slice.

    The figures follow the threshold, while the list stays as it was found until you search again.
    A slice's buttons open its rows, or its curves beside those of the rest.

    Parameters
    ----------
    model : Evaluation
        It needs `data` in memory.
    columns : list of column names, optional
        As for `Evaluation.slices`.

    Examples
    --------
    >>> import prwidgets as prw
    >>> cases = {"area": ["rural"] * 20 + ["urban"] * 80}
    >>> ev = prw.Evaluation([1] * 100, [0.2] * 18 + [0.9] * 74 + [0.2] * 8, data=cases)
    >>> prw.SliceTable(ev)
    SliceTable(1 found, the worst where area is rural)
    """

    @checks_keywords
    def __init__(self, model: Evaluation, *, columns: Iterable[Any] | None = None) -> None:
        self._model = checked_model(self, model, Evaluation)
        if isinstance(columns, Iterable) and not isinstance(columns, str):
            columns = list(columns)
        layout, self._list = slices_layout(model, columns)
        # A search that is refused raises here. In a tab, the panel would only say so.
        self._list.search(model._state)
        super().__init__(Box("prw-explorer", layout.children))

    def _describe(self) -> str:
        state = self._model._state
        self._list.keep_up_with(state)
        return self._list.describe(state)
