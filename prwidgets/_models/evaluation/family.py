"""Evaluations that share one rule: a whole, its groups, and any groups of those."""

import uuid
from collections import deque
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

from ..._decisions.reasons import Reason
from ..model import Model, publish_together
from .checks import check_costs
from .state import EvaluationState

_MOST_ANSWERS = 10_000


class Family:
    """Keeps the rule, its reason and the costs the same in all of its evaluations."""

    def __init__(self) -> None:
        self.uid = uuid.uuid4().hex
        # A weak set that keeps its order, so that groups which nobody uses any more are freed.
        self._members: WeakKeyDictionary[Model[EvaluationState], None] = WeakKeyDictionary()
        self._answers: deque[tuple[float, Reason]] = deque(maxlen=_MOST_ANSWERS)

    def add(self, member: Model[EvaluationState]) -> None:
        self._members[member] = None

    def publish(self, changed: Model[EvaluationState], state: EvaluationState) -> None:
        followers = self._followers(changed, state) if len(self._members) > 1 else []
        for _, follower in followers:
            # Costs by row that fit a group may not fit the rest of the rows.
            if follower.group is None and state.costs is not changed._state.costs:
                check_costs(follower, follower.costs)
        publish_together([(changed, state), *followers])

    def _followers(
        self, changed: Model[EvaluationState], state: EvaluationState
    ) -> list[tuple[Model[EvaluationState], EvaluationState]]:
        """Give each other member that the change affects, with its new state."""
        shared = _shared(state)
        return [
            (member, replace(member._state, **shared))
            for member in self._members
            if member is not changed and _shared(member._state) != shared
        ]

    def attach_reason(self, answer: float, reason: Reason) -> None:
        """Let one float object bring its goal along if it is ever set as the threshold.

        An equal number from elsewhere is another object, and brings none. A subclass of float
        could hold the reason itself, but NumPy compares float32 scores differently with one, and
        YAML cannot write it.
        """
        self._answers.append((answer, reason))

    def reason_attached_to(self, value: object) -> Reason | None:
        for answer, reason in self._answers:
            if answer is value:
                return reason
        return None


def _shared(state: EvaluationState) -> dict[str, Any]:
    return {name: getattr(state, name) for name in ("rule", "reason", "revision", "costs")}
