"""An evaluation with two classes at one moment."""

from dataclasses import dataclass, replace
from typing import Self

from ..._core.costs import Costs, costs_by_row
from ..._core.counts import Outcome
from ..._core.messages import one_of
from ..._data.two_classes import TwoClassData
from ..._decisions.decision.checked_sets import CheckedSets
from ..._decisions.decision.record import DecisionRecord
from ..._decisions.reasons import Group
from ..._decisions.rules import Control, Threshold, threshold_rule
from ..._decisions.stops import Stops, threshold_stops
from ..._inputs.arguments import read_number, read_share
from ..._stats.measurement import Measurement
from ..state import State


@dataclass(frozen=True, kw_only=True, eq=False)
class EvaluationState(State, Measurement):
    """The data, a threshold if it has scores, the settings and the selected cell."""

    selection: Outcome | None = None
    # None unless the data is one group of another evaluation's.
    group: Group | None = None

    @classmethod
    def starting_at(cls, data: TwoClassData, threshold: float | None) -> Self:
        rule = threshold_rule(threshold)
        return cls(data=data, rule=rule, start=rule)

    def of_group(self, data: TwoClassData, name: str, split: str) -> Self:
        """Give the state in which a group of these rows starts. `split` is its fingerprint."""
        return replace(
            self,
            data=data.named(name),
            start=self.rule,
            prevalence=None,
            selection=None,
            group=Group(name, split).within(self.group),
        )

    @property
    def threshold(self) -> float | None:
        return self.rule.positions.get("threshold")

    @property
    def settings(self) -> object:
        return self.prevalence, self.costs, self.data

    def checked_sets(self) -> CheckedSets:
        return CheckedSets({None: self})

    def decided(self) -> DecisionRecord:
        """Describe the threshold in force, and why it was chosen."""
        assert isinstance(self.rule, Threshold)
        return self.applied_in_force or DecisionRecord.of(self, self.rule, self.reason, self.group)

    def stops(self, control: Control = "threshold") -> Stops:
        if self.data.direction.is_down:
            return self.data.remember("mirrored stops", self._mirrored_stops)
        return self.cut_stops()

    def _mirrored_stops(self) -> Stops:
        lowest, highest = self.data.stops_from.score_range
        return replace(self.cut_stops().mirrored(), are_probabilities=lowest >= 0 and highest <= 1)

    def cut_stops(self) -> Stops:
        """Give the stops on the sweep's scale."""
        data = self.data.stops_from
        sweep = data.require_sweep("A slider")
        data.require_some()
        return data.remember("stops", lambda: threshold_stops(sweep))


def check_threshold(state: EvaluationState, value: object) -> float:
    state.data.require_sweep("Setting a threshold")
    threshold = read_number("threshold", value, example=0.5)
    state.data.prepare(threshold)
    return threshold


def check_selection(state: EvaluationState, value: object) -> Outcome | None:
    return one_of("selection", value, (*state.data.outcomes, None))


def check_prevalence(state: EvaluationState, value: object) -> float | None:
    if value is None:
        return None
    state.data.require_true_negatives("A base rate")
    if not all(state.data.class_totals):
        raise ValueError(
            "prevalence needs rows of both classes to rescale, but this data holds only one."
        )
    return read_share("prevalence", value, example=0.02)


def check_costs(state: EvaluationState, value: object) -> Costs | None:
    if value is not None and not isinstance(value, Costs):
        raise TypeError(f"costs is {value!r}. Pass prw.Costs(fp=1, fn=9), or None.")
    if value is not None and costs_by_row(value):
        state.data.priced_sweep(value)
    if value is not None and not state.data.has_true_negatives and value.tn:
        state.data.require_true_negatives("The cost tn")
    return value
