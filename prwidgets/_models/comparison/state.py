"""Several evaluations at one moment."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ..._core.counts import Mask, Numbers
from ..._core.differences import Difference
from ..._core.messages import member_name
from ..._core.metrics.definitions import ThresholdMetric
from ..._core.notes import Note
from ..._data.periods import periods_in_a_year
from ..._data.two_classes import TwoClassData
from ..._decisions.decision.checked_sets import CheckedSets
from ..._decisions.decision.keyed_record import KeyedRecord, storable_key
from ..._decisions.rules import Control
from ..._decisions.stops import Stops
from ..._stats.measurement import BandMeasurement, Measurement
from ..._stats.pairing import Pair, paired_rows
from ..band.state import BandState
from ..evaluation.state import EvaluationState
from ..members.state import MembersState


class Disagreements:
    """Indices here are into the paired rows."""

    def __init__(
        self, keys: tuple[Any, Any], states: tuple[EvaluationState, EvaluationState], pair: Pair
    ) -> None:
        self._keys, self._states, self.pair = keys, states, pair
        self.is_flagged_by_first = pair[0].is_flagged(states[0].threshold)
        is_flagged_by_second = pair[1].is_flagged(states[1].threshold)
        self.indices = np.flatnonzero(self.is_flagged_by_first != is_flagged_by_second)

    def is_first_right(self, indices: Numbers) -> Mask:
        return np.asarray(self.is_flagged_by_first[indices] == self.pair[0].is_positive[indices])

    def take(self, indices: Numbers, *, as_pandas: bool = False) -> Any:
        """Give rows of the user's table, from whichever model was given one."""
        first, second = (rows.source_rows for rows in self.pair)
        source_rows = second if first.table is None and second.table is not None else first
        return source_rows.take(indices, lambda: self._passed(indices), as_pandas=as_pandas)

    def _passed(self, indices: Numbers) -> dict[str, Any]:
        """Give the labels and weights once, and each model's output under its key."""
        columns: dict[str, Any] = {}
        for key, state, rows in zip(self._keys, self._states, self.pair, strict=True):
            for name, values in rows.passed(indices, state.data.classes).items():
                is_output = name in ("y_score", "y_pred")
                columns.setdefault(f"{name} {key}" if is_output else name, values)
        return columns


@dataclass(frozen=True, kw_only=True, eq=False)
class ComparisonState(MembersState):
    """Members that can be tested against each other."""

    def pair(self, a: Any, b: Any) -> Pair | None:
        """Give the rows of two members in one order, or None if they are not the same rows."""
        first, second = self.members[a].data, self.members[b].data
        # Held weakly, or every update of the second member would leave its old rows here.
        pairs = first.remember("pairs", WeakKeyDictionary[TwoClassData, Pair | None])
        if second not in pairs:
            pairs[second] = paired_rows(first, second)
        return pairs[second]

    def repeats_rows(self) -> bool:
        first, *others = self.members
        return any(self.pair(first, other) for other in others)

    def difference(
        self, a: Any, b: Any, name: str, confidence_level: float = 0.95, random_state: int = 0
    ) -> Difference:
        # Imported here, because SciPy is slow to load.
        from ..._stats.differences.contrast import contrast
        from ..._stats.uncertainty import read_confidence

        confidence = read_confidence(confidence_level, seed=random_state)
        first, second = self.members[a], self.members[b]
        first.data.require_some()
        second.data.require_some()
        metric = first.available(name)
        second.check_available(metric)
        uses_threshold = isinstance(metric, ThresholdMetric) and metric.uses_threshold
        if uses_threshold and first.threshold != second.threshold:
            raise ValueError(
                f"In {metric.in_sentence}, the threshold states the ratio of the costs of the two "
                f"mistakes. At {first.threshold!r} and {second.threshold!r} the two would be "
                "judged by different costs, so set both to the same threshold."
            )
        return contrast(metric, first, second, self.pair(a, b), confidence)

    def unequal_terms(self, a: Any, b: Any, *, uses_costs: bool = False) -> list[str]:
        """Name the settings that may make two members differ, even if their models do not."""
        first, second = self.members[a], self.members[b]
        ours, theirs = first.data.classes, second.data.classes
        settings: dict[str, tuple[object, object]] = {}
        if ours.positive == theirs.negative:
            settings["pos_label"] = ours.positive, theirs.positive
        settings["prevalence"] = first.prevalence, second.prevalence
        settings["iou"] = first.data.iou, second.data.iou
        if uses_costs:
            settings["costs"] = first.costs, second.costs
        return [
            Note(
                f"{member_name(a)} and {member_name(b)} are not on equal terms:",
                python=f"{setting} is {one!r} for one and {other!r} for the other. Give both the "
                "same.",
                view=_unequal_in_words(setting, one, other),
            )
            for setting, (one, other) in settings.items()
            if one != other
        ]

    def disagreements(self, a: Any, b: Any) -> Disagreements | None:
        """Find where two members differ, or give None if they are not of the same rows."""
        if (pair := self.pair(a, b)) is None:
            return None
        return Disagreements((a, b), (self.members[a], self.members[b]), pair)


@dataclass(frozen=True, kw_only=True, eq=False)
class ModelsState(ComparisonState):
    """Separate models, each with a threshold of its own."""


@dataclass(frozen=True, kw_only=True, eq=False)
class GroupsState(ComparisonState):
    """The groups of one evaluation."""

    whole: EvaluationState
    # The name of each column that the rows were grouped by; None for one that has no name.
    split_by: list[Hashable]
    # Whether the groups all follow the threshold of the whole, or each has its own.
    shares_rule: bool

    noun = "group"
    can_share_threshold = True

    def pooled_rows(self) -> Measurement:
        return replace(self.whole, prevalence=None)

    def _updated_states(self) -> list[EvaluationState]:
        return [self.whole]

    def pair(self, a: Any, b: Any) -> Pair | None:
        """Two groups share no row, even if their indices and labels happen to be equal."""
        return super().pair(a, b) if a == b else None

    def control_of(self, key: Any) -> Control:
        return "threshold" if self.shares_rule else super().control_of(key)

    def stops(self, control: Control) -> Stops:
        return self.whole.stops() if self.shares_rule else super().stops(control)

    def checked_sets(self) -> CheckedSets:
        return super().checked_sets()._replace(split_by=self.split_by, whole=self.whole)

    def decided(self) -> KeyedRecord:
        split_by = tuple(map(storable_key, self.split_by))
        return self.applied_to_all or replace(super().decided(), split_by=split_by)


@dataclass(frozen=True, kw_only=True, eq=False)
class PeriodsState(GroupsState):
    """Groups whose keys are pandas periods, in time order and with none left out."""

    # The band that decides the rows in place of the threshold, if one was applied.
    band: BandState | None = None

    @property
    def deciding(self) -> EvaluationState | BandState:
        """The state whose rule decides the rows of every period."""
        return self.band or self.whole

    @property
    def thresholds(self) -> dict[Any, float]:
        """Under a band there are none, as no period is decided by one threshold."""
        return super().thresholds if self.band is None else {}

    def require_two_outcomes(self, purpose: str) -> None:
        if self.band is not None:
            raise ValueError(
                f"{purpose} needs one threshold, but a band has been applied to these periods. "
                "Call metrics() for a row for each period, or set the evaluation's threshold to "
                "leave the band."
            )

    def values(self, period: EvaluationState, metric: ThresholdMetric) -> Numbers:
        """Give a metric of one period under that rule, as an array of one value."""
        period = period.counting_for(metric)
        if self.band is None:
            return metric(period.points())
        return BandMeasurement.at(period, *self.band.rule.ends).points().values(metric)

    def interval(
        self, period: EvaluationState, metric: ThresholdMetric, level: float = 0.95
    ) -> tuple[Numbers, Numbers]:
        """Give the ends of that metric's confidence interval, each as an array of one value."""
        # Imported here, because SciPy is slow to load.
        from ..._stats.band import band_interval
        from ..._stats.uncertainty import intervals_at, read_confidence

        period = period.counting_for(metric)
        confidence = read_confidence(level)
        if self.band is None or not period.data.size:
            return intervals_at(period, [metric], None, confidence)[0]
        return band_interval(BandMeasurement.at(period, *self.band.rule.ends), metric, confidence)

    def checked_sets(self) -> CheckedSets:
        """Plan for a year, so that checking again as its periods come in adds no risk."""
        planned = periods_in_a_year(next(iter(self.members)))
        return CheckedSets(self.members, "period", planned, whole=self.whole)


def _unequal_in_words(setting: str, one: object, other: object) -> str:
    if setting == "costs":
        return "their costs differ."
    name = {"pos_label": "positive class", "prevalence": "base rate", "iou": "overlap"}[setting]
    one, other = ("that of its data" if each is None else each for each in (one, other))
    return f"the {name} is {one} for one and {other} for the other."
