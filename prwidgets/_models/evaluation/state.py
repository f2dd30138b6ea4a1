"""An evaluation with two classes at one moment."""

from dataclasses import dataclass, replace
from typing import Self

from ..._core.counts import Outcome
from ..._decisions.decision.content import Content
from ..._decisions.decision.making import content_of
from ..._decisions.reasons import Group
from ..._decisions.rules import Control, Threshold, threshold_rule
from ..._decisions.stops import Stops, threshold_stops
from ..._inputs.data.two_classes import TwoClassData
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

    @property
    def threshold(self) -> float | None:
        return self.rule.positions.get("threshold")

    @property
    def settings(self) -> object:
        return self.prevalence, self.costs, self.data

    def decided(self) -> Content:
        """Describe the threshold in force, and why it was chosen."""
        assert isinstance(self.rule, Threshold)
        return content_of(self, self.rule, self.reason, self.group)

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
