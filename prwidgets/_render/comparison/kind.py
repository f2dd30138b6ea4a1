"""Several models, and one model's groups, as two kinds of model."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from ..._core.messages import member_name
from ..._models.comparison import Comparison
from ..._models.comparison.state import GroupsState, ModelsState
from ..._models.evaluation.state import EvaluationState
from ..._models.members.state import MembersState
from ..f_score.map import MapPanel
from ..kind import Kind
from .dashboard import groups_dashboard, models_dashboard
from .members import first_models, largest_groups, left_out_note
from .overlay import PRECISION_RECALL, ROC, GroupsOverlayPanel, ModelsOverlayPanel
from .record import groups_record, models_record
from .threshold_curves import MemberCurvesPanel


def _summary(comparison: Comparison) -> str:
    return ", ".join(f"{key}: f1={comparison[key].f1:.3f}" for key in list(comparison)[:8])


def _map(
    choose: Callable[[MembersState], Mapping[Any, EvaluationState]], state: MembersState
) -> MapPanel:
    def by_name(now: MembersState) -> dict[str, EvaluationState]:
        return {member_name(key): member for key, member in choose(now).items()}

    return MapPanel(by_name, remark=left_out_note(state, choose(state)))


MODELS = Kind(
    model=Comparison,
    state=ModelsState,
    dashboard=models_dashboard,
    record=models_record,
    summary=_summary,
    panels={
        "FScoreMap": partial(_map, first_models),
        "PrecisionRecallCurve": lambda state, **_: ModelsOverlayPanel(state, PRECISION_RECALL),
        "RocCurve": lambda state: ModelsOverlayPanel(state, ROC),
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
        "FScoreMap": partial(_map, largest_groups),
        "PrecisionRecallCurve": lambda state, **_: GroupsOverlayPanel(state, PRECISION_RECALL),
        "RocCurve": lambda state: GroupsOverlayPanel(state, ROC),
        "ThresholdCurve": partial(MemberCurvesPanel, largest_groups),
    },
)
KINDS = [MODELS, GROUPS]
