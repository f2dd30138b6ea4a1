"""The classification report of many classes, a page at a time."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...._core.counts import Floats
from ...._core.metrics import find_threshold_metric
from ...._core.report import MANY_CLASS_SUMMARIES, report_columns
from ...._inputs.samples.class_sample import ClassSample
from ...._models.model import Model
from ...._models.multiclass import ClassSnapshot
from ...caveats import data_caveats
from ...numerals import value_text
from ...pager import Pager
from ...panel import Columns, Panel, Slots
from ..report import REPORT_HEADINGS, report_slots

_PAGE = 12


def _class_order(sample: ClassSample) -> list[int]:
    """Keep the order of classes that fit on a page; of more, put the weakest first."""
    if len(sample.labels) <= _PAGE:
        return list(range(len(sample.labels)))
    f1 = find_threshold_metric("f1")(sample.tally.points(np.array([-np.inf])))
    return list(np.argsort(f1[:, 0], kind="stable").tolist())


class ClassReportPanel(Panel[ClassSnapshot]):
    """Each class's metrics, then the averages over all of them."""

    template = "report"
    styles = ("table", "rows")

    def __init__(self, on_open: Callable[[int], None] | None = None) -> None:
        self.on_open = on_open
        self.pager = Pager(_PAGE)

    def basis(self, state: ClassSnapshot) -> slice:
        return self.pager.span(len(state.sample.labels))

    def _shown(self, state: ClassSnapshot) -> list[int]:
        return state.sample.remember("order", lambda: _class_order(state.sample))[self.basis(state)]

    def context(self, state: ClassSnapshot) -> dict[str, Any]:
        sample, shown = state.sample, self._shown(state)
        notes = [] if state.threshold is None else ["A row with no answer counts as missed"]
        return {
            "classes": [sample.names[place] for place in shown],
            "opens": shown if self.on_open else None,
            "summaries": MANY_CLASS_SUMMARIES,
            "headings": REPORT_HEADINGS,
            "is_paged": len(sample.labels) > _PAGE,
            "notes": notes + data_caveats(sample.dropped, sample.weights is not None),
        }

    def played(self, state: ClassSnapshot, positions: Floats) -> Columns:
        table = report_columns(state.points(positions), MANY_CLASS_SUMMARIES)
        rows = [*self._shown(state), *range(-len(MANY_CLASS_SUMMARIES), 0)]
        return report_slots({name: values[rows] for name, values in table.items()})

    def held(self, state: ClassSnapshot) -> Slots:
        return Pager.slots(self.basis(state), len(state.sample.labels), "classes, lowest F1 first")

    def act(self, model: Model[ClassSnapshot], action: str, value: Any) -> None:
        (self.on_open if action == "open" and self.on_open else self.pager.turn)(int(value))

    def describe(self, state: ClassSnapshot) -> str:
        f1 = report_columns(state.points(), ("accuracy", "macro avg"))["f1"][-2:, 0]
        return f"accuracy={value_text(f1[0])}, macro f1={value_text(f1[1])}"
