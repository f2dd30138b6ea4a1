"""An evaluation with two classes, as a kind of model."""

from ..._core.spelling import member_name
from ..._models.evaluation import Evaluation
from ..._models.evaluation.state import EvaluationState
from ..f_score.map import MapPanel
from ..kind import Kind
from ..record import Record
from ..text.words import describe_counts
from .charts.precision_recall import PrecisionRecallPanel
from .charts.roc import RocPanel
from .dashboard import evaluation_dashboard
from .matrix import MatrixPanel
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


def _roc(state: EvaluationState) -> RocPanel:
    state.data.require_sweep("RocCurve")
    return RocPanel()


KINDS = [
    Kind(
        model=Evaluation,
        state=EvaluationState,
        dashboard=evaluation_dashboard,
        record=lambda state: Record(state.data.name, [evaluation_section(state)]),
        summary=_summary,
        panels={
            "ClassificationReport": lambda state: TwoClassReportPanel(),
            "ConfusionMatrix": lambda state, **options: MatrixPanel(**options),
            "FScoreMap": lambda state: MapPanel(_marked),
            "PrecisionRecallCurve": _precision_recall,
            "RocCurve": _roc,
            "RowTable": lambda state, **options: OutcomeRowsPanel(**options),
            "ThresholdSlider": lambda state: ThresholdPanel(),
        },
    )
]
