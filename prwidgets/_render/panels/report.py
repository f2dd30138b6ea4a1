"""The classification report as a table, for two classes or for many."""

from collections.abc import Sequence
from typing import Any, ClassVar

from ..._core.counts import Numbers
from ..._models.state import AnyState
from ..panel import Columns, Panel
from ..pictures import TablePicture, text_cells
from ..positions import Positions
from ..text.numerals import count_texts, value_texts

_HEADINGS = {"precision": "Precision", "recall": "Recall", "f1": "F1", "support": "Support"}


class ReportPanel(Panel[AnyState]):
    """Each class's metrics, then their averages."""

    template = "report"
    styles: ClassVar[tuple[str, ...]] = ("table",)
    # The titles of the rows under the classes. The first is always "accuracy".
    summaries: ClassVar[tuple[str, ...]]

    def class_names(self, state: AnyState) -> Sequence[str]:
        raise NotImplementedError

    def values(self, state: AnyState, positions: Positions) -> dict[str, Numbers]:
        """Give each column as `report_columns` does, for the rows on show."""
        raise NotImplementedError

    def notes(self, state: AnyState) -> list[str]:
        raise NotImplementedError

    def context(self, state: AnyState) -> dict[str, Any]:
        return {
            "classes": self.class_names(state),
            "opens": None,
            "is_paged": False,
            "summaries": self.summaries,
            "headings": _HEADINGS,
            "notes": self.notes(state),
        }

    def slots_by_position(self, state: AnyState, positions: Positions) -> Columns:
        columns: Columns = {}
        for name, rows in self.values(state, positions).items():
            write = count_texts if name == "support" else value_texts
            columns |= {f"{name}{row}": write(values) for row, values in enumerate(rows)}
        return columns

    def picture(self, state: AnyState) -> TablePicture:
        frame, classes = self.frame(state), self.class_names(state)
        # Accuracy is one number, which stands in the column of F1.
        frame |= {f"precision{len(classes)}": "", f"recall{len(classes)}": ""}
        rows = [text_cells("Class", *_HEADINGS.values())]
        for row, title in enumerate([*classes, *self.summaries]):
            rows.append(text_cells(title, *(frame[f"{name}{row}"] for name in _HEADINGS)))
        return TablePicture(rows=rows, notes=self.notes(state))
