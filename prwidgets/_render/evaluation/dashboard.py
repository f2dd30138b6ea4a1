"""The dashboard of one model with two classes."""

from functools import partial

from ..._core.metrics.table import DEFAULT_NAMES
from ..._models.evaluation import Evaluation
from ..choice import ModelsChoice
from ..layout import Box, Builders, Node, Part, Switch, row, stack, tabs
from ..panels.selecting import ROWS_TAB
from .charts.calibration import CalibrationPanel
from .charts.folds import FoldsPanel
from .charts.histogram import HistogramPanel
from .charts.precision_recall import PrecisionRecallPanel
from .charts.roc import RocPanel
from .charts.threshold_curve import ThresholdCurvePanel
from .decide.allowed import AllowedRecallPanel, AllowedThresholdsPanel, CostCurvePanel
from .decide.form import GoalForm
from .decide.goal import GoalPanel
from .decide.naming import VariableSource, python_name
from .decide.setting import SettingPanel
from .heading import EvaluationHeading
from .matrix import MatrixPanel
from .pips import PipsPanel
from .readout import MetricsPanel
from .report import TwoClassReportPanel
from .rows import OutcomeRowsPanel
from .slices import ShownSlice, slices_layout
from .slider import ThresholdPanel


def evaluation_dashboard(model: Evaluation, source: VariableSource | None = None) -> Box:
    part = partial(Part, model)
    data = model._state.data
    data.require_some()
    # The matrix beside the readouts already carries any caveats.
    readouts = part(
        MetricsPanel(DEFAULT_NAMES, formula=False, confidence_level=0.95, shows_caveats=False)
    )
    rows = OutcomeRowsPanel()

    def open_rows(shown: ShownSlice) -> None:
        rows.show_only(shown.row_filters())
        tabbed.choice.choose(ROWS_TAB)

    builders: Builders = {}
    if data.sweep is not None:
        builders["Curves"] = lambda: row(
            part(PrecisionRecallPanel(iso_f1=True)),
            *([part(RocPanel())] if data.has_true_negatives else []),
            part(ThresholdCurvePanel(DEFAULT_NAMES, None)),
        )
    if data.cross_validation is not None:
        builders["Folds"] = lambda: part(FoldsPanel())
    if data.has_rows:
        builders[ROWS_TAB] = lambda: part(rows)
    if data.has_rows and data.has_true_negatives:
        builders["Slices"] = lambda: slices_layout(model, open_rows=open_rows)[0]
    if data.sweep is not None:
        builders["Decide"] = lambda: _decide(model, source)
    if data.has_true_negatives:
        builders["Report"] = lambda: _report(model)
    tabbed = tabs(model, builders, selection_tab=ROWS_TAB if data.has_rows else None)

    matrix = part(MatrixPanel(open_tab=tabbed.choice if data.has_rows else None))
    pips = part(PipsPanel("dot", is_alone=False))
    if data.sweep is None:
        top = [row(matrix, readouts, pips)]
    else:
        scores = stack(part(HistogramPanel()), part(ThresholdPanel()), is_wide=True)
        top = [row(scores, pips), row(matrix, readouts)]
    return Box("prw-explorer", [part(EvaluationHeading()), *top, tabbed])


def _decide(model: Evaluation, source: VariableSource | None) -> Node:
    part = partial(Part, model)
    form = GoalForm.suiting(model, model._state)
    return stack(
        part(GoalPanel(model, form, partial(python_name, model, source))),
        row(part(AllowedThresholdsPanel(form)), part(AllowedRecallPanel(form))),
        row(part(SettingPanel()), part(CostCurvePanel(form))),
    )


def _report(model: Evaluation) -> Node:
    def build(has_calibration: bool) -> Node:
        report = Part(model, TwoClassReportPanel())
        return (
            row(report, Part(model, CalibrationPanel(10, "uniform"))) if has_calibration else report
        )

    return Switch(
        model, ModelsChoice(lambda: model._state.data.holds_probabilities), build, keeps_nodes=False
    )
