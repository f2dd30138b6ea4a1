"""Several evaluations, each under a key, at one moment."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, NoReturn, Self

from ..._decisions.decision.checked_sets import CheckedSets
from ..._decisions.decision.keyed_record import AnyRecord, KeyedRecord, storable_key
from ..._decisions.decision.record import DecisionRecord
from ..._decisions.reasons import Reason
from ..._decisions.rules import Control, Rule, Threshold, ThresholdByKey
from ..._decisions.stops import Stops
from ..._stats.measurement import Measurement
from ..evaluation.state import EvaluationState
from ..state import State


class _Snapshot(dict[Any, float]):
    """A dict that refuses changes, which would otherwise seem to move a threshold."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("Assign to .thresholds itself, as in ev.thresholds = {key: 0.7}.")

    __setitem__ = __delitem__ = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


@dataclass(frozen=True, kw_only=True, eq=False)
class MembersState(State):
    """The state of each member, by its key. Unless a subclass says so, each has its own rule."""

    members: dict[Any, EvaluationState]
    name: str | None = None
    # The decision that was last applied to the members together. Each has its part as `applied`.
    applied_by_key: KeyedRecord | None = None

    # What a member is called.
    noun: ClassVar[str] = "member"
    # Whether the members' scores are on one scale, so that one threshold could serve them all.
    can_share_threshold: ClassVar[bool] = False

    @classmethod
    def of(cls, members: dict[Any, EvaluationState], **fields: Any) -> Self:
        thresholds = {key: s.threshold for key, s in members.items() if s.threshold is not None}
        return cls(
            members=members,
            rule=cls.rule_of(thresholds),
            own_reason=_joint_reason(list(members.values())),
            revision=sum(member.revision for member in members.values()),
            **fields,
        )

    def __post_init__(self) -> None:
        object.__setattr__(self, "edition", sum(each.edition for each in self._updated_states()))

    def _updated_states(self) -> Iterable[EvaluationState]:
        """Give the states that an update would replace."""
        return self.members.values()

    @staticmethod
    def rule_of(thresholds: dict[Any, float]) -> Rule:
        return ThresholdByKey(thresholds)

    @property
    def reason(self) -> Reason | None:
        return super().reason if self.applied_to_all is None else self.applied_to_all.reason

    @property
    def thresholds(self) -> dict[Any, float]:
        members = self.members.items()
        return _Snapshot({key: m.threshold for key, m in members if m.threshold is not None})

    @property
    def applied_with_sets(self) -> tuple[AnyRecord, CheckedSets] | None:
        applied = self.applied_to_all or self.applied_in_force
        return None if applied is None else (applied, self.checked_sets())

    @cached_property
    def applied_to_all(self) -> KeyedRecord | None:
        """That decision, if every member is still under its own part of it."""
        if (record := self.applied_by_key) is None:
            return None
        is_in_force = all(
            member.applied_in_force is not None and member.applied_in_force == record.find(key)
            for key, member in self.members.items()
        )
        return record if is_in_force else None

    @property
    def has_left_applied(self) -> bool:
        if self.applied_by_key is None:
            return super().has_left_applied
        return self.reason is None and self.applied_to_all is None

    @property
    def settings(self) -> object:
        return [member.settings for member in self.members.values()]

    def control_of(self, key: Hashable) -> Control:
        """Name the control that sets a member's threshold."""
        return "threshold", key

    def stops(self, control: Control) -> Stops:
        return self.members[ThresholdByKey.key_of(control)].stops()

    def require_two_outcomes(self, purpose: str) -> None:
        """Refuse if the rule in force sends some rows to review, as only that of periods can."""

    def repeats_rows(self) -> bool:
        """Whether members answer the same question about the same rows, as rival models do."""
        return False

    def pooling_doubt(self) -> str:
        if not self.repeats_rows():
            return ""
        return "These evaluations seem to be of the same rows, which a micro average counts twice."

    def pooled_rows(self) -> Measurement:
        """Give the rows of all the members as one set, on which one threshold can be chosen."""
        raise ValueError(
            "shared_threshold=True is for labels, groups and classes of boxes. Separate models "
            "each score on a scale of their own, so leave it out."
        )

    def members_before_a_search(self) -> dict[Any, EvaluationState]:
        """Give each member the threshold that it keeps if the search has nothing to go by.

        One that was set by hand stays. One that an earlier search chose goes back to the start, or
        the same goal would have another result after each other goal.
        """
        return {
            key: member
            if member.own_reason is None or member.own_reason.is_kept
            else replace(member, rule=member.start)
            for key, member in self.members.items()
        }

    def checked_sets(self) -> CheckedSets:
        pool = self.pooled_rows if self.can_share_threshold else None
        return CheckedSets(self.members, self.noun, pool=pool)

    def decided(self) -> KeyedRecord:
        """Describe the thresholds in force. They have a goal only if it chose them all."""
        if self.applied_to_all is not None:
            return self.applied_to_all
        reason = self.reason
        members, switched_off = {}, []
        for key, member in self.members.items():
            own = member if reason else replace(member, own_reason=None, applied=None)
            members[storable_key(key)] = replace(own.decided(), name=None)
            if own.own_reason is not None and own.own_reason.is_switched_off:
                switched_off.append(storable_key(key))
        return KeyedRecord(
            name=self.name,
            noun=self.noun,
            members=members,
            own_keys=tuple(self.members),
            pooled=self._pooled_record(reason) if reason and reason.shared_by else None,
            switched_off=tuple(switched_off),
        )

    def _pooled_record(self, reason: Reason) -> DecisionRecord:
        rows = self.pooled_rows()
        rule = Threshold(next(iter(self.thresholds.values())))
        # Where the members' costs differ, only their own records can hold them.
        costs = None if rows.costs is None else reason.costs
        recorded = replace(reason.recorded_on(rows.data, None), chosen_on=None, costs=costs)
        return replace(DecisionRecord.of(rows, rule, None, None), name=None, reason=recorded)


def _joint_reason(members: list[EvaluationState]) -> Reason | None:
    """Give the reason of one search that chose every member's threshold, if there was one."""
    first = members[0].own_reason
    if first is None or first.members != len(members):
        return None
    for member in members:
        own = member.own_reason
        if own is None or own.members != first.members:
            return None
        if (own.search_id, own.goal, own.average) != (first.search_id, first.goal, first.average):
            return None
    return replace(first, is_kept=False, is_switched_off=False)
