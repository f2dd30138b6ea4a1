"""Evaluations that share one rule: a whole, its groups, and any groups of those."""

import sys
from dataclasses import replace
from typing import Any
from weakref import WeakSet

from ..._decisions.reasons import Reason
from ..model import Model, publish_together
from .state import EvaluationState


class Family:
    """Keeps the rule, its reason and the costs the same in all of its evaluations."""

    def __init__(self) -> None:
        # Weak, so that groups which nobody uses any more are freed.
        self.members: WeakSet[Model[EvaluationState]] = WeakSet()

    def publish(self, changed: Model[EvaluationState], state: EvaluationState) -> None:
        changes = [(changed, state)]
        for member in self.members:
            if member is not changed and _shared(member._state) != _shared(state):
                revision = member._state.revision + 1
                changes.append(
                    (member, replace(member._state, revision=revision, **_shared(state)))
                )
        publish_together(changes)


def _shared(state: EvaluationState) -> dict[str, Any]:
    return {"rule": state.rule, "reason": state.reason, "costs": state.costs}


class ChosenThreshold(float):
    """What `best_threshold` returns: a float that knows which goal it answers, and on what data.

    So the search itself changes nothing, and setting the threshold puts its goal in the record.
    """

    __slots__ = ("_family", "_reason")
    _family: Family
    _reason: Reason

    @classmethod
    def _of(cls, threshold: float, reason: Reason, family: Family) -> float:
        chosen = cls(threshold)
        chosen._reason, chosen._family = reason, family
        # Thresholds are often saved as YAML, and PyYAML writes only the exact types that it knows.
        if yaml := sys.modules.get("yaml"):
            for dumper in (yaml.Dumper, yaml.SafeDumper):
                dumper.add_representer(cls, lambda writer, it: writer.represent_float(float(it)))
        return chosen

    def __reduce__(self) -> tuple[type[float], tuple[float]]:
        """Pickle as a plain float, which opens without this package."""
        return float, (float(self),)
