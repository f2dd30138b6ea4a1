"""An evaluation with two classes, as a kind of model."""

from collections.abc import Sequence
from typing import Any

from ..._core.messages import member_name
from ..._core.metrics.table import metric_names
from ..._models.evaluation import Evaluation
from ..._models.evaluation.state import EvaluationState
from ..f_score.map import MapPanel
from ..kind import Kind
from ..record import Record
from ..text.words import describe_counts
from .charts.calibration import CalibrationPanel
from .charts.histogram import HistogramPanel
from .charts.precision_recall import PrecisionRecallPanel
from .charts.roc import RocPanel
from .charts.threshold_curve import ThresholdCurvePanel
from .dashboard import evaluation_dashboard
from .editable_matrix import EditableMatrixPanel
from .matrix import MatrixPanel
from .readout import MetricsPanel
from .record import evaluation_section
from .report import TwoClassReportPanel
from .rows import OutcomeRowsPanel
from .slider import ThresholdPanel


def _summary(model: Evaluation) -> str:
    counts = describe_counts(model._state)
    return counts if model.threshold is None else f"threshold={model.threshold!r}, {counts}"


def _marked(state: EvaluationState) -> dict[str, EvaluationState]:
    return {member_name(state.data.name or "the model"): state}


def _precision_recall(state: EvaluationState, *, iso_f1: bool) -> PrecisionRecallPanel:
    state.data.require_sweep("PrecisionRecallCurve")
    return PrecisionRecallPanel(iso_f1)


def _threshold_curve(
    state: EvaluationState, *, names: Sequence[str], confidence_level: float | None
) -> ThresholdCurvePanel:
    state.data.require_sweep("ThresholdCurve")
    for name in names:
        state.available(name)
    return ThresholdCurvePanel(names, confidence_level)


def _matrix(state: EvaluationState, *, editable: bool = False, **options: Any) -> MatrixPanel:
    return EditableMatrixPanel(state, **options) if editable else MatrixPanel(**options)


def _report(state: EvaluationState) -> TwoClassReportPanel:
    state.data.require_true_negatives("ClassificationReport")
    return TwoClassReportPanel()


def _roc(state: EvaluationState) -> RocPanel:
    state.data.require_sweep("RocCurve")
    state.data.require_true_negatives("RocCurve")
    return RocPanel()


def _calibration(state: EvaluationState, **options: Any) -> CalibrationPanel:
    state.data.require_sweep("CalibrationCurve")
    return CalibrationPanel(**options)


def _histogram(state: EvaluationState) -> HistogramPanel:
    state.data.require_sweep("ScoreHistogram")
    return HistogramPanel()


def _readout(state: EvaluationState, *, names: Any, **options: Any) -> MetricsPanel:
    for name in (asked := metric_names(names)):
        state.available(name)
    return MetricsPanel(asked, **options)


KINDS = [
    Kind(
        model=Evaluation,
        state=EvaluationState,
        dashboard=evaluation_dashboard,
        record=lambda state: Record(state.data.name, [evaluation_section(state)]),
        summary=_summary,
        panels={
            "CalibrationCurve": _calibration,
            "ClassificationReport": _report,
            "ConfusionMatrix": _matrix,
            "FScoreMap": lambda state: MapPanel(_marked),
            "PrecisionRecallCurve": _precision_recall,
            "MetricReadout": _readout,
            "RocCurve": _roc,
            "RowTable": lambda state, **options: OutcomeRowsPanel(**options),
            "ScoreHistogram": _histogram,
            "ThresholdCurve": _threshold_curve,
            "ThresholdSlider": lambda state: ThresholdPanel(),
        },
    )
]
