"""Evaluations that share their costs: a whole, its groups, and any groups of those."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary, WeakSet

from ..._decisions.reasons import Group, Reason
from ..model import Model
from .state import EvaluationState, check_costs

Change: TypeAlias = tuple[Model[EvaluationState], EvaluationState]


class Family:
    """Keeps the costs the same in all its evaluations, and the rule in those that share one."""

    def __init__(self) -> None:
        # A weak set that keeps its order, so that groups which nobody uses any more are freed.
        self._members: WeakKeyDictionary[Model[EvaluationState], None] = WeakKeyDictionary()
        # The goals of best_threshold: by the rule's id and the answer, and then by the group.
        self._answers: dict[tuple[str, float], dict[Group | None, Reason]] = {}
        self._by_rule: defaultdict[str, WeakKeyDictionary[Model[EvaluationState], None]]
        self._by_rule = defaultdict(WeakKeyDictionary)

    def add(self, member: Model[EvaluationState]) -> None:
        self._members[member] = self._by_rule[member._rule_uid][member] = None

    def sharing_the_rule_of(self, member: Model[EvaluationState]) -> list[Model[EvaluationState]]:
        return [other for other in self._by_rule[member._rule_uid] if other is not member]

    def changes(self, changed: Model[EvaluationState], state: EvaluationState) -> list[Change]:
        """Give a member's new state, with that of each other member that must follow it."""
        if len(self._members) == 1:
            return [(changed, state)]
        states = {changed: state}
        rule = _rule_of(state)
        if rule != _rule_of(changed._state):
            for member in self.sharing_the_rule_of(changed):
                states[member] = replace(member._state, **rule)
        if state.costs is not changed._state.costs:
            for member in self._members:
                states[member] = replace(states.get(member, member._state), costs=state.costs)
                # Costs by row that fit a group may not fit the rest of the rows.
                if states[member].group is None:
                    check_costs(states[member], state.costs)
        return list(states.items())

    def remember_answer(self, asked: Model[EvaluationState], answer: float, reason: Reason) -> None:
        """Keep the goal of a search, in case its answer is later set as the threshold."""
        reasons = self._answers.setdefault((asked._rule_uid, answer), {})
        reasons.pop(reason.group, None)
        reasons[reason.group] = reason

    def reason_for(self, member: Model[EvaluationState], threshold: float) -> Reason | None:
        """Give the latest goal that a threshold was the answer to.

        A member's own searches come first, and then those of any that share its threshold.
        """
        if (reasons := self._answers.get((member._rule_uid, threshold))) is None:
            return None
        return reasons.get(member._state.group) or next(reversed(reasons.values()))

    def forget_answer(self, member: Model[EvaluationState], threshold: float) -> None:
        """Keep an earlier search from taking the place of a decision for the same threshold."""
        self._answers.pop((member._rule_uid, threshold), None)

    def forget_answers(self) -> None:
        self._answers.clear()


def _rule_of(state: EvaluationState) -> dict[str, Any]:
    return {name: getattr(state, name) for name in ("rule", "own_reason", "applied", "revision")}


# For each member whose threshold was chosen for a pooled metric, all the members of that search.
_pooled_with: WeakKeyDictionary[Model[EvaluationState], WeakSet[Model[EvaluationState]]]
_pooled_with = WeakKeyDictionary()


def link_pooled(states: Mapping[Model[EvaluationState], EvaluationState]) -> None:
    """Note which of some members are in states that one pooled search has chosen."""
    pools: defaultdict[str | None, WeakSet[Model[EvaluationState]]] = defaultdict(WeakSet)
    for member, state in states.items():
        if state.own_reason is not None and state.own_reason.average:
            _pooled_with[member] = pools[state.own_reason.search_id]
            _pooled_with[member].add(member)


def with_pooled_goals_dropped(changes: list[Change]) -> list[Change]:
    """Take a pooled goal from all its members when one leaves it, as it was for them together."""
    states = dict(changes)
    searches_left = set()
    for member, state in changes:
        left = member._state.own_reason
        if left is None or not left.average or state.own_reason is left:
            continue
        if left.search_id in searches_left:
            continue
        searches_left.add(left.search_id)
        for other in _pooled_with.get(member, ()):
            reason = states.get(other, other._state).own_reason
            if (
                other not in states
                and reason
                and reason.average
                and reason.search_id == left.search_id
            ):
                states[other] = replace(other._state, own_reason=None)
    return list(states.items())
