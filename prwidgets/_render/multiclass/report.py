"""The classification report of many classes, a page at a time."""

from collections.abc import Callable
from copy import copy
from typing import Any

import numpy as np

from ..._core.counts import Numbers
from ..._core.report import MANY_CLASS_SUMMARIES, report_columns
from ..._models.model import Model
from ..._models.multiclass.state import MulticlassState
from ..panel import Saved, Slots
from ..panels.pager import Pager
from ..panels.report import ReportPanel
from ..positions import Positions
from ..text.caveats import data_caveats
from ..text.numerals import value_texts

_CLASSES_IN_A_PAGE = 12
_CLASSES_IN_A_FILE = 200


class ClassReportPanel(ReportPanel[MulticlassState]):
    """Each class's metrics, then the averages over all of them."""

    styles = ("form", "table", "rows")
    summaries = MANY_CLASS_SUMMARIES

    def __init__(self, on_open: Callable[[int], None] | None = None) -> None:
        self.on_open = on_open
        self.pager = Pager(_CLASSES_IN_A_PAGE)

    def saved(self, model: Any, state: MulticlassState, *, with_rows: bool) -> Saved:
        longer = copy(self)
        longer.pager = Pager(_CLASSES_IN_A_FILE)
        return Saved(longer)

    def _found(self, state: MulticlassState) -> Numbers:
        return np.array(self.pager.find(state.data.names), dtype=int)

    def shown(self, state: MulticlassState, f1: Numbers) -> Numbers:
        """Keep the order of a few classes. Of more, put the weakest first at each position."""
        if len(f1) <= _CLASSES_IN_A_PAGE:
            return super().shown(state, f1)
        found = self._found(state)
        return np.asarray(
            found[np.argsort(f1[found], axis=0, kind="stable")[self.pager.span(len(found))]]
        )

    def rebuild_key(self, state: MulticlassState) -> object:
        return self.pager.search, self.pager.span(len(self._found(state)))

    def class_names(self, state: MulticlassState) -> list[str]:
        return state.data.names

    def values(self, state: MulticlassState, positions: Positions) -> dict[str, Numbers]:
        return report_columns(state.points(positions.get("threshold")), self.summaries)

    def notes(self, state: MulticlassState) -> list[str]:
        notes = ["A row with no answer counts as missed"] if state.data.may_not_answer else []
        return notes + data_caveats(state.data.dropped, state.data.weights is not None)

    def context(self, state: MulticlassState) -> dict[str, Any]:
        is_paged = len(state.data.labels) > _CLASSES_IN_A_PAGE
        return super().context(state) | {
            "can_open": bool(self.on_open),
            "is_paged": is_paged,
            "searched": "classes",
            "page_size": _CLASSES_IN_A_PAGE,
        }

    def kernel_slots(self, state: MulticlassState) -> Slots:
        found, total = len(self._found(state)), len(state.data.labels)
        return self.pager.searched_slots(found, total, "classes, lowest F1 first")

    def act(
        self, model: Model[MulticlassState], state: MulticlassState, action: str, value: Any
    ) -> None:
        if action == "open" and self.on_open:
            self.on_open(int(value))
        else:
            self.pager.act(action, value)

    def describe(self, state: MulticlassState) -> str:
        f1_column = report_columns(state.points(), ("accuracy", "macro avg"))["f1"][:, 0]
        accuracy, macro = value_texts(f1_column[-2:])
        return f"accuracy={accuracy}, macro f1={macro}"
