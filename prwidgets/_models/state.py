"""Everything about a model at one moment."""

from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from .._decisions.decision.checked_sets import CheckedSets
from .._decisions.decision.keyed_record import AnyRecord
from .._decisions.decision.record import DecisionRecord
from .._decisions.reasons import Reason
from .._decisions.rules import Control, Rule
from .._decisions.stops import Stops


@dataclass(frozen=True, kw_only=True, eq=False)
class State:
    """A rule and why it was chosen. Subclasses add their data and their settings."""

    # The base class Rule has no controls. It serves a model whose predictions were given.
    rule: Rule = field(default_factory=Rule)
    # The goal, if the rule came from calling decide or best_threshold on this model.
    own_reason: Reason | None = None
    # The decision that was last applied. It is kept when the rule moves, so that it can return.
    applied: DecisionRecord | None = None
    # The rule that the model was made with.
    start: Rule = field(default_factory=Rule)
    # Counts the times that Python has set a control. A move from a page that has not yet heard of
    # the latest time is turned down, so that a drag never undoes what a cell did. Anything else
    # that must notice a setting from Python, but not a drag, watches this number too.
    revision: int = 0
    # Counts the times that the data was replaced. Whatever was made for one edition, such as a
    # view's markup, is made again for the next.
    edition: int = 0

    @property
    def applied_in_force(self) -> DecisionRecord | None:
        """The applied decision, if the rule is its rule and was not chosen afresh since."""
        if self.applied is None or self.own_reason is not None:
            return None
        return self.applied if self.applied.rule == self.rule else None

    @property
    def reason(self) -> Reason | None:
        """Why the rule is as it is, or None if it was set by hand."""
        applied = self.applied_in_force
        if applied is not None:
            return applied.reason
        own = self.own_reason
        return None if own is None or own.is_kept or own.is_switched_off else own

    @property
    def has_left_applied(self) -> bool:
        """Whether the rule was moved by hand, away from a decision that was applied."""
        return self.applied is not None and self.reason is None and self.applied.rule != self.rule

    @property
    def reset_to(self) -> Rule:
        """The rule to which a slider's Reset button goes back."""
        return self.start if self.applied is None else self.applied.rule

    @property
    def applied_with_sets(self) -> tuple[AnyRecord, CheckedSets] | None:
        """The applied decision in force, with the rows to check it on."""
        applied = self.applied_in_force
        return None if applied is None else (applied, self.checked_sets())

    def checked_sets(self) -> CheckedSets:
        """Give the rows on which a decision is checked, in a model that can have one."""
        raise NotImplementedError

    def applying(self, record: DecisionRecord) -> Self:
        revision = self.revision + 1
        return replace(self, rule=record.rule, own_reason=None, applied=record, revision=revision)

    @property
    def settings(self) -> object:
        """The values, other than the rule, on which numbers depend. Views rebuild if it changes."""
        return None

    def stops(self, control: Control) -> Stops:
        """Give the positions at which one of the rule's controls can rest during a drag."""
        raise NotImplementedError


AnyState = TypeVar("AnyState", bound=State)
