"""The classification report as a table."""

from collections.abc import Mapping
from typing import Any

from ..._core.counts import Floats, Numbers
from ..._core.report import TWO_CLASS_SUMMARIES, report_columns
from ..._models.snapshot import Snapshot
from ..caveats import caveats
from ..numerals import count_texts, value_texts
from ..panel import Columns, Panel

REPORT_HEADINGS = {"precision": "Precision", "recall": "Recall", "f1": "F1", "support": "Support"}


def report_slots(table: Mapping[str, Numbers]) -> Columns:
    return {
        f"{name}{row}": (count_texts if name == "support" else value_texts)(values)
        for name, rows in table.items()
        for row, values in enumerate(rows)
    }


class ReportPanel(Panel[Snapshot]):
    """Each class's metrics, then their averages."""

    template = "report"
    styles = ("table",)

    def context(self, state: Snapshot) -> dict[str, Any]:
        return {
            "classes": state.sample.classes.names,
            "opens": None,
            "is_paged": False,
            "summaries": TWO_CLASS_SUMMARIES,
            "headings": REPORT_HEADINGS,
            "notes": caveats(state),
        }

    def played(self, state: Snapshot, positions: Floats) -> Columns:
        points = state.points(positions)
        return report_slots(report_columns(points.by_class(), TWO_CLASS_SUMMARIES))

    def describe(self, state: Snapshot) -> str:
        frame = self.frame(state)
        return f"f1={frame['f10']} and {frame['f11']}, accuracy={frame['f12']}"
