"""Several evaluations, each under a key, at one moment."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from ..._decisions.decision.content import ContentByKey, storable_key
from ..._decisions.decision.subjects import Subjects
from ..._decisions.reasons import Reason
from ..._decisions.rules import Control, Rule, ThresholdByKey
from ..._decisions.stops import Stops
from ..evaluation.state import EvaluationState
from ..state import State


@dataclass(frozen=True, kw_only=True, eq=False)
class MembersState(State):
    """The state of each member, by its key. Unless a subclass says so, each has its own rule."""

    members: dict[Any, EvaluationState]
    name: str | None = None

    # What a member is called.
    noun: ClassVar[str] = "member"

    @classmethod
    def of(cls, members: dict[Any, EvaluationState], **fields: Any) -> Self:
        thresholds = {key: s.threshold for key, s in members.items() if s.threshold is not None}
        return cls(
            members=members,
            rule=cls.rule_of(thresholds),
            reason=_joint_reason(list(members.values())),
            revision=sum(member.revision for member in members.values()),
            **fields,
        )

    @staticmethod
    def rule_of(thresholds: dict[Any, float]) -> Rule:
        return ThresholdByKey(thresholds)

    @property
    def settings(self) -> object:
        return [member.settings for member in self.members.values()]

    def control_of(self, key: Hashable) -> Control:
        """Name the control that sets a member's threshold."""
        return "threshold", key

    def stops(self, control: Control) -> Stops:
        return self.members[ThresholdByKey.key_of(control)].stops()

    def repeats_rows(self) -> bool:
        """Whether members answer the same question about the same rows, as rival models do."""
        return False

    def pooling_doubt(self) -> str:
        if not self.repeats_rows():
            return ""
        return "These members seem to be of the same rows, which a micro average counts twice."

    def subjects(self) -> Subjects:
        return Subjects(self.members, self.noun)

    def decided(self) -> ContentByKey:
        """Describe the thresholds in force. They have a goal only if it chose them all."""
        members = {}
        for key, member in self.members.items():
            own = member if self.reason is not None else replace(member, reason=None)
            members[storable_key(key)] = replace(own.decided(), name=None)
        return ContentByKey(name=self.name, noun=self.noun, members=members)


def _joint_reason(members: list[EvaluationState]) -> Reason | None:
    first = members[0].reason
    if first is None or first.joint is None or first.joint.members != len(members):
        return None
    reasons = (member.reason for member in members)
    is_shared = all(
        r is not None and (r.goal, r.joint) == (first.goal, first.joint) for r in reasons
    )
    return first if is_shared else None
