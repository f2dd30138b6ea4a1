"""Several models, and one model's groups, as two kinds of model."""

from functools import partial

from ..._core.messages import member_name
from ..._models.comparison import Comparison
from ..._models.comparison.state import GroupsState, ModelsState
from ..._models.evaluation.state import EvaluationState
from ..._models.members.state import MembersState
from ..f_score.map import MapPanel
from ..kind import Kind
from .calibration import MembersCalibrationPanel
from .dashboard import groups_dashboard, models_dashboard
from .dots import MembersReadoutPanel
from .members import Chooser, first_models, largest_groups, left_out_note
from .overlay import PRECISION_RECALL, ROC, GroupsOverlayPanel, ModelsOverlayPanel
from .record import groups_record, models_record
from .threshold_curves import MemberCurvesPanel


def _summary(comparison: Comparison) -> str:
    return ", ".join(f"{key}: f1={comparison[key].f1:.3f}" for key in list(comparison)[:8])


def _map(choose: Chooser, state: MembersState) -> MapPanel:
    def by_name(now: MembersState) -> dict[str, EvaluationState]:
        return {member_name(key): member for key, member in choose(now).items()}

    return MapPanel(by_name, remark=lambda now: left_out_note(now, choose(now)))


MODELS = Kind(
    model=Comparison,
    state=ModelsState,
    dashboard=models_dashboard,
    record=models_record,
    summary=_summary,
    panels={
        "CalibrationCurve": lambda state, **bins: MembersCalibrationPanel(first_models, **bins),
        "FScoreMap": partial(_map, first_models),
        "PrecisionRecallCurve": lambda state, **_: ModelsOverlayPanel(PRECISION_RECALL),
        "MetricReadout": MembersReadoutPanel,
        "RocCurve": lambda state: ModelsOverlayPanel(ROC),
        "ThresholdCurve": partial(MemberCurvesPanel, first_models),
    },
)
GROUPS = Kind(
    model=Comparison,
    state=GroupsState,
    fits=lambda state: state.shares_rule,
    dashboard=groups_dashboard,
    record=groups_record,
    summary=_summary,
    panels={
        "CalibrationCurve": lambda state, **bins: MembersCalibrationPanel(largest_groups, **bins),
        "FScoreMap": partial(_map, largest_groups),
        "PrecisionRecallCurve": lambda state, **_: GroupsOverlayPanel(PRECISION_RECALL),
        "MetricReadout": MembersReadoutPanel,
        "RocCurve": lambda state: GroupsOverlayPanel(ROC),
        "ThresholdCurve": partial(MemberCurvesPanel, largest_groups),
    },
)
KINDS = [MODELS, GROUPS]
