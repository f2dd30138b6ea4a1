"""An evaluation's state as the plain values that a pickle holds."""

from dataclasses import asdict
from typing import Any

from ..._core.costs import Costs
from ..._data.counts import CountsData
from ..._data.empty import EmptyData
from ..._data.matches import MatchData
from ..._data.memory import MemoryData
from ..._data.two_classes import TwoClassData
from ..._decisions.decision.record import DecisionRecord
from ..._decisions.reasons import Group, Reason
from ..._decisions.rules import threshold_rule
from ..._inputs.engine import engine_data_from_stored
from ..state import State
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
        **reason_to_stored(state),
    }


def rule_from_stored(stored: Stored) -> dict[str, Any]:
    return {
        "rule": threshold_rule(stored["threshold"]),
        "start": threshold_rule(stored["start"]),
        **reason_from_stored(stored),
    }


def reason_to_stored(state: State) -> Stored:
    return {
        "reason": state.own_reason and state.own_reason.to_stored(),
        "applied": state.applied and state.applied.to_json(),
    }


def reason_from_stored(stored: Stored) -> dict[str, Any]:
    reason = stored["reason"]
    applied = stored.get("applied")
    if reason and reason.get("taken_from"):
        # Format 2 kept a decision from elsewhere inside the reason.
        applied = reason["taken_from"]
        reason = None
    return {
        "own_reason": reason and Reason.from_stored(reason),
        "applied": applied and DecisionRecord.from_json(applied),
    }


def _from_format_1(stored: Stored) -> Stored:
    """Format 1 kept a reason for every threshold ever proposed. Keep that of the one in force."""
    reason = stored["reasons"].get(stored["threshold"])
    return stored | {"reason": reason and reason | {"group": None}, "group": None}


def _data_from_stored(stored: Stored) -> TwoClassData:
    if "empty" in stored:
        awaiting_labels = stored.get("awaiting_labels")
        return EmptyData.from_stored(stored, awaiting_labels and _data_from_stored(awaiting_labels))
    if "unscored" in stored:
        return MatchData.from_stored(stored)
    if "query" in stored:
        return engine_data_from_stored(stored)
    return MemoryData.from_stored(stored) if "rows" in stored else CountsData.from_stored(stored)
