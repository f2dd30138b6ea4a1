"""Everything about a model at one moment."""

from dataclasses import dataclass, field
from typing import TypeVar

from .._decisions.reasons import Reason
from .._decisions.rules import Control, Rule
from .._decisions.stops import Stops


@dataclass(frozen=True, kw_only=True, eq=False)
class State:
    """A rule and why it was chosen. Subclasses add their data and their settings."""

    rule: Rule = field(default_factory=Rule)
    # None unless the rule is the answer to a goal.
    reason: Reason | None = None
    # The rule that the model was made with, to which reset buttons go back.
    start: Rule = field(default_factory=Rule)
    # Counts the times that Python has set a control. A move from a page that has not yet heard of
    # the latest time is turned down, so that a drag never undoes what a cell did.
    revision: int = 0

    @property
    def settings(self) -> object:
        """The values, other than the rule, on which numbers depend."""
        return None

    def stops(self, control: Control) -> Stops:
        """Give the positions at which one of the rule's controls can rest during a drag."""
        raise NotImplementedError


AnyState = TypeVar("AnyState", bound=State)
