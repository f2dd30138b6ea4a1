"""An update of an evaluation's data, and of every model that was made from it."""

import gc
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from ..._data.notices import warn
from ..._data.two_classes import TwoClassData
from ..._decisions.decision.record import digest_of
from ..model import Model, publish_together
from ..state import AnyState
from .family import with_pooled_goals_dropped
from .state import EvaluationState, check_costs, check_prevalence


class Follower(Protocol):
    """Something that was made from an evaluation: its groups, its periods or a band."""

    def _follow_update(self, update: "Update", evaluation: EvaluationState) -> None:
        """Add to an update what must change, given the evaluation's new state."""


@dataclass
class Update:
    """All that an update will change. Anything that can refuse it does so before `carry_out`."""

    # Whether the rows have the scores of another classifier, and not only new rows or labels.
    is_of_another_classifier: bool = False
    states: dict[Model[Any], Any] = field(default_factory=dict)
    # Changes of anything other than a state, such as which groups there are.
    steps: list[Callable[[], None]] = field(default_factory=list)

    def add(self, evaluation: Any, data: TwoClassData, **changes: Any) -> EvaluationState:
        """Give an evaluation new data, and let all that was made from it follow."""
        old: EvaluationState = evaluation._state
        state = replace(old, data=data, edition=old.edition + 1, **changes)
        state = self.without_old_goals(state, old.data, data)
        if state.threshold is not None:
            data.prepare(state.threshold)
        if state.group is None:
            check_costs(state, state.costs)
            _require_both_classes(state)
        elif not all(data.class_totals):
            # A group or a period with one class has nothing to rescale, and shows its real counts.
            state = replace(state, prevalence=None)
        self.states[evaluation] = state
        for follower in list(evaluation._followers):
            follower._follow_update(self, state)
        return state

    def without_old_goals(self, state: AnyState, old: TwoClassData, new: TwoClassData) -> AnyState:
        """Drop a goal that was chosen on the old data. One applied from elsewhere stays."""
        applied = state.applied
        if applied is not None and (
            self.is_of_another_classifier
            or old.classes.positive != new.classes.positive
            or applied.data.digest == digest_of(old)
        ):
            applied = None
        if applied is not None:
            warn(applied.check_scale_of(new))
        return replace(state, own_reason=None, applied=applied)

    def carry_out(self) -> None:
        changes = with_pooled_goals_dropped(list(self.states.items()))
        for step in self.steps:
            step()
        publish_together(changes)


def planned_update(
    evaluation: Any, data: TwoClassData, *, is_of_another_classifier: bool, **changes: Any
) -> Update:
    def plan() -> Update:
        update = Update(is_of_another_classifier)
        update.add(evaluation, data, **changes)
        return update

    try:
        return plan()
    except ValueError:
        if not evaluation._followers:
            raise
    # Groups that nobody holds any more must not stand in the way.
    gc.collect()
    return plan()


def _require_both_classes(state: EvaluationState) -> None:
    try:
        check_prevalence(state, state.prevalence)
    except ValueError:
        raise ValueError(
            "The new data holds only one class, so it cannot be rescaled to the base rate that is "
            "set. Set prevalence to None first."
        ) from None
