"""The dashboard of one model with two classes."""

from collections.abc import Callable
from functools import partial

from ..._core.metrics import DEFAULT_NAMES
from ..._models.evaluation import Evaluation
from ..decision import Decision
from ..layout import Box, Node, Part, Tabbed, row, stack
from ..panels.allowed import AllowedRecallPanel, AllowedThresholdsPanel
from ..panels.calibration import CalibrationPanel
from ..panels.goal import GoalPanel
from ..panels.heading import EvaluationHeading
from ..panels.histogram import HistogramPanel
from ..panels.matrix import MatrixPanel
from ..panels.pips import PipsPanel
from ..panels.precision_recall import PrecisionRecallPanel
from ..panels.readout import ReadoutPanel
from ..panels.report import ReportPanel
from ..panels.roc import RocPanel
from ..panels.rows import OutcomeRowsPanel
from ..panels.setting import SettingPanel
from ..panels.slider import ThresholdPanel
from ..panels.threshold_curve import ThresholdCurvePanel


def evaluation_dashboard(model: Evaluation) -> Box:
    part, sample = partial(Part, model), model._snapshot.sample
    # The matrix beside the readouts already carries any caveats.
    readouts = part(ReadoutPanel(DEFAULT_NAMES, False, 0.95, shows_caveats=False))
    matrix, pips = part(MatrixPanel()), part(PipsPanel("dot"))
    tabs: dict[str, Callable[[], Node]] = {}
    if sample.sweep is None:
        top = [row(matrix, readouts, pips)]
    else:
        scores = stack(part(HistogramPanel()), part(ThresholdPanel()), is_wide=True)
        top = [row(scores, pips), row(matrix, readouts)]
        tabs["Curves"] = lambda: row(
            part(PrecisionRecallPanel(iso_f1=True)),
            part(RocPanel()),
            part(ThresholdCurvePanel(DEFAULT_NAMES, None)),
        )
    if sample.has_rows:
        tabs["Rows"] = lambda: part(OutcomeRowsPanel())
    if sample.sweep is not None:
        tabs["Decide"] = lambda: _decide(model)
    tabs["Report"] = lambda: _report(model)
    tabbed = Tabbed(model, tabs, {"Rows": lambda: model.selection})
    return Box("prw-explorer", [part(EvaluationHeading()), *top, tabbed])


def _decide(model: Evaluation) -> Node:
    part, decision = partial(Part, model), Decision()
    return stack(
        part(GoalPanel(decision)),
        row(part(AllowedThresholdsPanel(decision)), part(AllowedRecallPanel(decision))),
        row(part(SettingPanel()), part(ThresholdCurvePanel(["cost"], None))),
    )


def _report(model: Evaluation) -> Node:
    sweep, report = model._snapshot.sample.sweep, Part(model, ReportPanel())
    if sweep is None or not sweep.holds_probabilities:
        return report
    return row(report, Part(model, CalibrationPanel(10, "uniform")))
