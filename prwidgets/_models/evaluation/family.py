"""Evaluations that share their costs: a whole, its groups, and any groups of those."""

from collections import defaultdict, deque
from dataclasses import replace
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

from ..._decisions.reasons import Reason
from ..model import Model
from .checks import check_costs
from .state import EvaluationState

_MOST_ANSWERS = 10_000


Change: TypeAlias = tuple[Model[EvaluationState], EvaluationState]


class Family:
    """Keeps the costs the same in all its evaluations, and the rule in those that share one."""

    def __init__(self) -> None:
        # A weak set that keeps its order, so that groups which nobody uses any more are freed.
        self._members: WeakKeyDictionary[Model[EvaluationState], None] = WeakKeyDictionary()
        self._answers: deque[tuple[float, Reason]] = deque(maxlen=_MOST_ANSWERS)
        self._by_rule: defaultdict[str, WeakKeyDictionary[Model[EvaluationState], None]]
        self._by_rule = defaultdict(WeakKeyDictionary)

    def add(self, member: Model[EvaluationState]) -> None:
        self._members[member] = self._by_rule[member._rule_uid][member] = None

    def sharing_the_rule_of(self, member: Model[EvaluationState]) -> list[Model[EvaluationState]]:
        return [other for other in self._by_rule[member._rule_uid] if other is not member]

    def changes(self, changed: Model[EvaluationState], state: EvaluationState) -> list[Change]:
        """Give a member's new state, with that of each other member that must follow it."""
        states = {changed: state}
        if len(self._members) == 1:
            return list(states.items())
        rule = _rule_of(state)
        for member in self.sharing_the_rule_of(changed):
            if _rule_of(member._state) != rule:
                states[member] = replace(member._state, **rule)
        if state.costs is not changed._state.costs:
            for member in self._members:
                states[member] = replace(states.get(member, member._state), costs=state.costs)
                # Costs by row that fit a group may not fit the rest of the rows.
                if states[member].group is None:
                    check_costs(states[member], state.costs)
        return list(states.items())

    def attach_reason(self, answer: float, reason: Reason) -> None:
        """Let one float object bring its goal along if it is ever set as the threshold.

        An equal number from elsewhere is another object, and brings none. A subclass of float
        could hold the reason itself, but NumPy compares float32 scores differently with one, and
        YAML cannot write it.
        """
        self._answers.append((answer, reason))

    def forget_reasons(self) -> None:
        self._answers.clear()

    def reason_attached_to(self, value: object) -> Reason | None:
        for answer, reason in self._answers:
            if answer is value:
                return reason
        return None


def _rule_of(state: EvaluationState) -> dict[str, Any]:
    return {name: getattr(state, name) for name in ("rule", "reason", "revision")}
