"""An evaluation's state as the plain values that a pickle holds."""

from dataclasses import asdict
from typing import Any

from ..._core.costs import Costs
from ..._decisions.reasons import Group, Reason
from ..._decisions.rules import threshold_rule
from ..._inputs.data.counts import CountsData
from ..._inputs.data.empty import EmptyData
from ..._inputs.data.matches import MatchData
from ..._inputs.data.memory import MemoryData
from ..._inputs.data.two_classes import TwoClassData
from ..._inputs.engine.data import EngineData
from ..storage import Stored
from .state import EvaluationState


def evaluation_to_stored(state: EvaluationState) -> Stored:
    return {
        "sample": state.data.to_stored(),
        **rule_to_stored(state),
        "selection": state.selection,
        "prevalence": state.prevalence,
        "costs": state.costs and asdict(state.costs),
        "group": state.group and tuple(state.group),
    }


def evaluation_from_stored(stored: Stored) -> EvaluationState:
    if stored["format"] == 1:
        stored = _from_format_1(stored)
    return EvaluationState(
        data=_data_from_stored(stored["sample"]),
        **rule_from_stored(stored),
        selection=stored["selection"],
        prevalence=stored["prevalence"],
        costs=stored["costs"] and Costs(**stored["costs"]),
        group=stored["group"] and Group(*stored["group"]),
    )


def rule_to_stored(state: EvaluationState) -> Stored:
    return {
        "threshold": state.threshold,
        "start": state.start.positions.get("threshold"),
        "reason": state.reason and state.reason.to_stored(),
    }


def rule_from_stored(stored: Stored) -> dict[str, Any]:
    return {
        "rule": threshold_rule(stored["threshold"]),
        "start": threshold_rule(stored["start"]),
        "reason": stored["reason"] and Reason.from_stored(stored["reason"]),
    }


def _from_format_1(stored: Stored) -> Stored:
    """Format 1 kept a reason for every threshold ever proposed. Keep that of the one in force."""
    reason = stored["reasons"].get(stored["threshold"])
    return stored | {"reason": reason and reason | {"group": None}, "group": None}


def _data_from_stored(stored: Stored) -> TwoClassData:
    if "empty" in stored:
        return EmptyData.from_stored(stored)
    if "unscored" in stored:
        return MatchData.from_stored(stored)
    if "query" in stored:
        return EngineData.from_stored(stored)
    return MemoryData.from_stored(stored) if "rows" in stored else CountsData.from_stored(stored)
