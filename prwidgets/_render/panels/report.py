"""The classification report as a table, for two classes or for many."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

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
        """Give each column as `report_columns` does."""
        raise NotImplementedError

    def shown(self, state: AnyState, f1: Numbers) -> Numbers:
        """Take each class's F1 at each position, and give the class in each line of the table."""
        return np.arange(len(f1))[:, None]

    def notes(self, state: AnyState) -> list[str]:
        raise NotImplementedError

    def _line_count(self, state: AnyState) -> int:
        return len(self.shown(state, np.zeros((len(self.class_names(state)), 1))))

    def context(self, state: AnyState) -> dict[str, Any]:
        return {
            "line_count": self._line_count(state),
            "can_open": False,
            "is_paged": False,
            "summaries": self.summaries,
            "headings": _HEADINGS,
            "notes": self.notes(state),
        }

    def slots_by_position(self, state: AnyState, positions: Positions) -> Columns:
        names = self.class_names(state)
        values = self.values(state, positions)
        of_classes = {name: column[: len(names)] for name, column in values.items()}
        shown = self.shown(state, of_classes["f1"])
        columns: Columns = {"left_out": _left_out_notes(of_classes)}
        for line, indices in enumerate(shown.tolist()):
            columns[f"class{line}"] = [names[index] for index in indices]
            columns[f"index{line}"] = list(map(str, indices))
        for name, column in values.items():
            write = count_texts if name == "support" else value_texts
            lines = np.vstack((np.take_along_axis(column, shown, axis=0), column[len(names) :]))
            columns |= {f"{name}{line}": write(numbers) for line, numbers in enumerate(lines)}
        return columns

    def picture(self, state: AnyState) -> TablePicture:
        frame, line_count = self.frame(state), self._line_count(state)
        # Accuracy is one number, which stands in the column of F1.
        frame |= {f"precision{line_count}": "", f"recall{line_count}": ""}
        titles = [*(frame[f"class{line}"] for line in range(line_count)), *self.summaries]
        rows = [text_cells("Class", *_HEADINGS.values())]
        for line, title in enumerate(titles):
            rows.append(text_cells(title, *(frame[f"{name}{line}"] for name in _HEADINGS)))
        return TablePicture(
            title=frame["extent"] if self.context(state)["is_paged"] else "",
            rows=rows,
            notes=[frame["left_out"], *self.notes(state)],
        )


def _left_out_notes(of_classes: dict[str, Numbers]) -> list[str]:
    """At each position, say how many classes each average leaves out."""
    notes = []
    names = ("precision", "recall", "f1")
    for counts in zip(*(np.isnan(of_classes[name]).sum(axis=0) for name in names), strict=True):
        parts = [f"{n:,} for {_HEADINGS[name]}" for name, n in zip(names, counts, strict=True) if n]
        notes.append(
            f"The macro and weighted averages leave out undefined classes: {', '.join(parts)}."
            if parts
            else ""
        )
    return notes
