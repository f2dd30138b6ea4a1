"""The goal as it stands in the Decide tab's form, and the two thresholds that answer it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation
from typing import Any, NamedTuple, Self

from ...._core.counts import Mask
from ...._core.metrics.table import find_metric
from ...._core.notes import note_of, on_screen
from ...._core.selection import UnreachableTarget
from ...._decisions.goals import Goal
from ...._decisions.reasons import Reason
from ...._decisions.search import Found
from ...._models.evaluation.state import EvaluationState
from ...._models.signals import Signal

FLOORS = {"precision": "precision", "recall": "recall", "specificity": "specificity", "npv": "NPV"}
CEILINGS = {"fpr": "false-positive rate", "flagged": "rows flagged"}


def limit_options(ceilings: Mapping[str, str]) -> dict[str, str]:
    return {
        "": "no limit",
        **{name: f"{label} at least" for name, label in FLOORS.items()},
        **{name: f"{label} at most" for name, label in ceilings.items()},
    }


@dataclass(frozen=True, eq=False)
class Proposal:
    """A rule, or the reason why there is none."""

    goal: Goal | None = None
    found: Found | None = None
    # Which of the slider's stops meet the constraints.
    allowed: Mask | None = None
    problem: str = ""
    # How many members would have to be switched off for there to be a rule, if that would do.
    to_switch_off: int = 0


def typed_number(label: str, text: str, *, scale: int = 1) -> float:
    """Read a field. Decimal arithmetic makes 99.9% exactly the float 0.999."""
    with suppress(InvalidOperation):
        if (number := Decimal(text)).is_finite():
            return float(number / scale)
    advice = ", with a point for decimals and no commas" if "," in text else ""
    raise ValueError(f"Type a number for {label}{advice}.")


class Proposals(NamedTuple):
    """The best rule on this data, and the best that is guaranteed on new data."""

    plain: Proposal
    guaranteed: Proposal


class GoalForm:
    """Holds the form's fields as they were typed, for the panels that share them."""

    noun = "threshold"
    lacks_costs = "Enter the costs below first."
    cost_name = "cost"
    aims: Mapping[str, str] = {
        "recall": "highest recall",
        "precision": "highest precision",
        "f1": "highest F1",
        "f2": "highest F2",
        "f0.5": "highest F0.5",
        "balanced_accuracy": "highest balanced accuracy",
        "mcc": "highest Matthews correlation",
        "youden_j": "highest Youden's J",
        "cost": "lowest cost",
        "flagged": "fewest rows flagged",
    }
    limits: Mapping[str, str] = limit_options(CEILINGS)

    def __init__(self, model: Any) -> None:
        self.model = model
        self.fields = {
            "aim": "recall",
            "limit0": "precision",
            "bound0": "0.9",
            "limit1": "",
            "bound1": "",
            "confidence": "95",
        }
        self.changed = Signal()
        self._answered: tuple[object, Proposals] | None = None

    @classmethod
    def suiting(cls, model: Any, state: EvaluationState) -> Self:
        """Make a form that offers only what can be worked out for this data."""
        form = cls(model)
        if not state.data.has_true_negatives:
            form.cost_name = "total_cost"
            form.aims = _for_matches(form.aims) | {form.cost_name: "lowest cost"}
            form.limits = _for_matches(form.limits)
        return form

    def start_at(self, reason: Reason) -> None:
        """Show the goal that the model already has, if the form has fields for all of it."""
        goal = reason.goal
        has_fields = len(goal.constraints) <= 2 and all(
            limit.metric.name in self.limits and limit.is_floor == (limit.metric.name in FLOORS)
            for limit in goal.constraints
        )
        if goal.metric.name not in self.aims or not has_fields:
            return
        self.fields |= {"aim": goal.metric.name, "limit0": "", "limit1": ""}
        for index, limit in enumerate(goal.constraints):
            self.fields[f"limit{index}"] = limit.metric.name
            self.fields[f"bound{index}"] = repr(limit.bound).removesuffix(".0")
        if goal.confidence_level is not None:
            self.fields["confidence"] = f"{100 * goal.confidence_level:.12g}"
        if "scope" in self.fields:
            self.fields["scope"] = "shared" if reason.shared_by else reason.average or ""

    def fill_in(self, fields: Mapping[str, str]) -> None:
        self.fields.update(fields)
        self.changed.send()

    def inputs(self, state: EvaluationState) -> object:
        """Give all that the answers depend on."""
        return state.settings, tuple(self.fields.values())

    def answers(self, state: EvaluationState) -> Proposals:
        if self._answered is None or self._answered[0] != self.inputs(state):
            plain = self._answer(state, is_guaranteed=False)
            guaranteed = self._answer(state, is_guaranteed=True)
            if guaranteed.problem and guaranteed.problem == plain.problem:
                guaranteed = Proposal(problem="There is nothing to guarantee yet.")
            self._answered = self.inputs(state), Proposals(plain, guaranteed)
        return self._answered[1]

    def _answer(self, state: EvaluationState, *, is_guaranteed: bool) -> Proposal:
        if find_metric(self.fields["aim"]).needs == "costs" and state.costs is None:
            return Proposal(problem=self.lacks_costs)
        try:
            goal = self._goal(state, is_guaranteed)
            found = self.model._search(goal, **self.options)
        except ValueError as error:
            to_switch_off = error._to_switch_off if isinstance(error, UnreachableTarget) else 0
            problem = on_screen(note_of(error), "decide")
            return Proposal(problem=problem, to_switch_off=to_switch_off)
        allowed = None if found.allows is None else found.allows(state.stops().values)
        # The search itself is let go, as it holds the counts at every score.
        return Proposal(goal, found._replace(allows=None), allowed)

    @property
    def options(self) -> dict[str, Any]:
        """Any keywords of the model's `decide` besides those of the goal."""
        return {}

    def _goal(self, state: EvaluationState, is_guaranteed: bool) -> Goal:
        at_least: dict[str, float] = {}
        at_most: dict[str, float] = {}
        # If both limits are on the same metric, the stricter one counts.
        for name, bound in self._limits(state):
            if name in FLOORS:
                at_least[name] = max(bound, at_least.get(name, bound))
            else:
                at_most[name] = min(bound, at_most.get(name, bound))
        goal = Goal.read(self.fields["aim"], at_least, at_most, None)
        if not is_guaranteed:
            return goal
        level = typed_number("the confidence", self.fields["confidence"], scale=100)
        if not 0.5 < level < 1:
            raise ValueError(
                "Give the confidence as a percentage above 50 and below 100: write 0.95 as 95."
            )
        return replace(goal, confidence_level=level)

    def _limits(self, state: EvaluationState) -> Iterator[tuple[str, float]]:
        """Give the metric and the bound of each limit that is set."""
        for index in range(2):
            if name := self.fields[f"limit{index}"]:
                bound = typed_number(f"“{self.limits[name]}”", self.fields[f"bound{index}"])
                if not find_metric(name).is_count and not 0 <= bound <= 1:
                    raise ValueError(f"Give “{self.limits[name]}” from 0 to 1: write 95% as 0.95.")
                if find_metric(name).is_count and 0 < bound < 1 and not state.data.is_weighted:
                    raise ValueError(
                        f"Give “{self.limits[name]}” as a number of rows, not a share."
                    )
                yield name, bound


def _for_matches(options: Mapping[str, str]) -> dict[str, str]:
    return {n: text for n, text in options.items() if not n or find_metric(n).suits_matches}
