"""Several evaluations, each under a key, at one moment."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, NoReturn, Self

from ..._decisions.decision.checked_sets import CheckedSets
from ..._decisions.decision.keyed_record import AnyRecord, KeyedRecord, storable_key
from ..._decisions.reasons import Reason
from ..._decisions.rules import Control, Rule, ThresholdByKey
from ..._decisions.stops import Stops
from ..evaluation.state import EvaluationState
from ..state import State


class _Snapshot(dict[Any, float]):
    """A dict that refuses changes, which would otherwise seem to move a threshold."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("Set .thresholds as a whole, as in model.thresholds = {key: 0.7}.")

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
            member.applied_in_force is not None
            and member.applied_in_force == record.members.get(storable_key(key))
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
        return "These members seem to be of the same rows, which a micro average counts twice."

    def checked_sets(self) -> CheckedSets:
        return CheckedSets(self.members, self.noun)

    def decided(self) -> KeyedRecord:
        """Describe the thresholds in force. They have a goal only if it chose them all."""
        if self.applied_to_all is not None:
            return self.applied_to_all
        members = {}
        for key, member in self.members.items():
            own = member if self.reason else replace(member, own_reason=None, applied=None)
            members[storable_key(key)] = replace(own.decided(), name=None)
        return KeyedRecord(
            name=self.name, noun=self.noun, members=members, own_keys=tuple(self.members)
        )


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
    return replace(first, is_kept=False)
