"""The goal as it stands in the Decide tab's form, and the two thresholds that answer it."""

from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation

import numpy as np

from .._core.counts import Mask
from .._core.selection import UnreachableTarget
from .._models.goal import Goal, Search
from .._models.snapshot import Snapshot
from .stops import required_stops

AIMS = {
    "recall": "highest recall",
    "precision": "highest precision",
    "f1": "highest F1",
    "f2": "highest F2",
    "f0.5": "highest F0.5",
    "balanced_accuracy": "highest balanced accuracy",
    "mcc": "highest Matthews correlation",
    "cost": "lowest cost",
    "flagged": "fewest rows flagged",
}
_FLOORS = {"precision": "precision", "recall": "recall", "specificity": "specificity", "npv": "NPV"}
_CEILINGS = {"fpr": "false-positive rate", "flagged": "rows flagged"}
LIMITS = {
    "": "no limit",
    **{name: f"{label} at least" for name, label in _FLOORS.items()},
    **{name: f"{label} at most" for name, label in _CEILINGS.items()},
}


@dataclass(frozen=True, eq=False)
class Answer:
    """A threshold, or the reason why there is none."""

    goal: Goal | None = None
    threshold: float | None = None
    # Which of the slider's stops meet the constraints.
    allowed: Mask | None = None
    problem: str = ""


def typed_number(label: str, text: str, *, scale: int = 1) -> float:
    """Read a field. Decimal arithmetic makes 99.9% exactly the float 0.999."""
    try:
        return float(Decimal(text) / scale)
    except InvalidOperation:
        raise ValueError(f"Type a number for {label}.") from None


class Decision:
    """Holds the form's fields as they were typed."""

    def __init__(self) -> None:
        self.fields = {
            "aim": "recall",
            "limit0": "precision",
            "bound0": "0.9",
            "limit1": "",
            "bound1": "",
            "confidence": "95",
        }
        self._answered: tuple[object, tuple[Answer, Answer]] | None = None

    def basis(self, state: Snapshot) -> object:
        return state.basis, tuple(self.fields.values())

    def answers(self, state: Snapshot) -> tuple[Answer, Answer]:
        """Give the plain answer and the guaranteed one."""
        if self._answered is None or self._answered[0] != self.basis(state):
            plain, sure = self._answer(state, is_sure=False), self._answer(state, is_sure=True)
            if sure.problem and sure.problem == plain.problem:
                sure = replace(sure, problem="There is nothing to guarantee yet.")
            self._answered = self.basis(state), (plain, sure)
        return self._answered[1]

    def _goal(self, is_sure: bool) -> Goal:
        at_least: dict[str, float] = {}
        at_most: dict[str, float] = {}
        for place in "01":
            if name := self.fields[f"limit{place}"]:
                bound = typed_number(f"“{LIMITS[name]}”", self.fields[f"bound{place}"])
                if name != "flagged" and not 0 <= bound <= 1:
                    raise ValueError(f"Give “{LIMITS[name]}” from 0 to 1: write 95% as 0.95.")
                bounds, stricter = (at_least, max) if name in _FLOORS else (at_most, min)
                bounds[name] = stricter(bound, bounds.get(name, bound))
        level = None
        if is_sure:
            if not (at_least or "fpr" in at_most):
                raise ValueError("Set a limit on a rate, such as precision, to guarantee it.")
            level = typed_number("the confidence", self.fields["confidence"], scale=100)
            if not 0 < level < 1:
                raise ValueError("Give the confidence as a percentage above 0 and below 100.")
        return Goal.read(self.fields["aim"], at_least, at_most, level)

    def _answer(self, state: Snapshot, *, is_sure: bool) -> Answer:
        if self.fields["aim"] == "cost" and state.costs is None:
            return Answer(problem="Enter the costs below first.")
        try:
            search = Search(state, self._goal(is_sure))
        except ValueError as error:
            return Answer(problem=str(error))
        stops = state.sample.require_sweep("Decide").in_score_type(required_stops(state).values)
        allowed = search.allowed[search.points.threshold.searchsorted(stops.astype(np.float64))]
        try:
            return Answer(search.goal, search.best(), allowed)
        except UnreachableTarget as error:
            return Answer(problem=str(error))
