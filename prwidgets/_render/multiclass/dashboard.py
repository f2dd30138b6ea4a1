"""The dashboard of a model with many classes."""

from functools import partial

from ..._core.report import report_columns
from ..._models.evaluation import Evaluation
from ..._models.multiclass import MulticlassEvaluation
from ..choice import Choice
from ..evaluation.dashboard import evaluation_dashboard
from ..evaluation.decide.naming import VariableSource, as_literal, name_of
from ..layout import MOST_STEPS, Box, Builders, Node, Part, Steps, Switch, row, stack, tabs
from ..panels.selecting import ROWS_TAB
from .answers import AbstentionCurvePanel, AbstentionPanel, ClassesHeading, ClassReadoutPanel
from .matrix import class_matrix
from .report import ClassReportPanel
from .rows import CellRowsPanel


def multiclass_dashboard(model: MulticlassEvaluation) -> Box:
    part = partial(Part, model)
    data = model._state.data
    tab_choice, class_choice = Choice("Report"), Choice(0)
    opened: list[Evaluation] = []

    def open_class(index: int) -> None:
        class_choice.choose(index)
        tab_choice.choose("One class")

    def against_the_rest(index: int) -> Node:
        label = data.labels[index]
        opened.append(model.one_vs_rest(label))

        def expression() -> str:
            name = name_of(model)
            return f"{name}.one_vs_rest({as_literal(label) or f'{name}.matrix.index[{index}]'})"

        return evaluation_dashboard(opened[-1], VariableSource("one", expression))

    def steps() -> Steps:
        weakest_first = report_columns(model._state.points(), ())["f1"][:, 0].argsort(kind="stable")
        names = {str(index): data.names[index] for index in sorted(weakest_first[:MOST_STEPS])}
        return Steps(names, lambda value: against_the_rest(int(value)), len(data.labels))

    top: list[Node] = [part(ClassesHeading())]
    report: Node = part(ClassReportPanel(open_class))
    if data.scores is not None:
        top.append(part(AbstentionPanel()))
        report = row(report, stack(part(AbstentionCurvePanel())))
    matrix = stack(part(class_matrix(data, tab_choice)), is_wide=True)
    top.append(row(matrix, part(ClassReadoutPanel())))
    builders: Builders = {
        "Report": lambda: report,
        ROWS_TAB: lambda: part(CellRowsPanel()),
        "One class": lambda: Switch(model, class_choice, against_the_rest, steps=steps),
    }
    tabbed = tabs(model, builders, tab_choice, selection_tab=ROWS_TAB)
    return Box("prw-explorer prw-plain", [*top, tabbed], own_models=opened)
