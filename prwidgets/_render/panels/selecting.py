"""What a press on a cell of a matrix does."""

from typing import Any

from ..._models.model import Model
from ..choice import Choice

ROWS_TAB = "Rows"


def press_cell(model: Model[Any], cell: object, open_tab: Choice[str] | None) -> None:
    """Select a cell. If it already is, show its rows; if those are on show too, let it go."""
    if model._state.selection != cell:
        model.set_trait("selection", cell)
    elif open_tab is not None and open_tab.chosen != ROWS_TAB:
        open_tab.choose(ROWS_TAB)
    else:
        model.set_trait("selection", None)
