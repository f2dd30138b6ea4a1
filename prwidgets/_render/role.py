"""What a panel does in a saved page in the kernel's place. player/saved/ plays each role."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .._models.evaluation import Evaluation
from .._models.state import State


@dataclass(frozen=True)
class Role:
    """The name of a role, and what its code needs to know."""

    name: str
    data: Mapping[str, Any] = field(default_factory=dict)
    # The page holds the counts of these at each stop: a ledger for each.
    evaluations: Sequence[Evaluation] = ()
    # The thresholds that those ledgers must have besides the stops, if not each one's own.
    thresholds: Sequence[float] = ()
    # Other states of the model that the reader can switch to. The page holds the panel in each.
    variants: Sequence[State] = ()
