"""The dashboard of a model with many classes."""

from collections.abc import Callable
from functools import partial

from ..._models.multiclass import MulticlassEvaluation
from ..layout import Box, Choice, Node, Part, Swap, Tabbed, row, stack
from ..panels.multiclass.answers import (
    AbstentionCurvePanel,
    AbstentionPanel,
    ClassesHeading,
    ClassReadoutPanel,
)
from ..panels.multiclass.matrix import class_matrix
from ..panels.multiclass.report import ClassReportPanel
from ..panels.multiclass.rows import CellRowsPanel
from .evaluation import evaluation_dashboard


def multiclass_dashboard(model: MulticlassEvaluation) -> Box:
    part, sample, choice = partial(Part, model), model._snapshot.sample, Choice()

    def against_the_rest(place: int) -> Node:
        return evaluation_dashboard(model.one_vs_rest(sample.labels[place]))

    top: list[Node] = [part(ClassesHeading())]
    report: Node = part(ClassReportPanel(choice.choose))
    if sample.scores is not None:
        top.append(part(AbstentionPanel()))
        report = row(report, stack(part(AbstentionCurvePanel())))
    top.append(row(stack(part(class_matrix(sample)), is_wide=True), part(ClassReadoutPanel())))
    tabs: dict[str, Callable[[], Node]] = {
        "Report": lambda: report,
        "Rows": lambda: part(CellRowsPanel()),
        "One class": lambda: Swap(model, choice, against_the_rest),
    }
    openers = {"Rows": lambda: model.selection, "One class": lambda: choice.presses}
    return Box("prw-explorer prw-plain", [*top, Tabbed(model, tabs, openers)])
