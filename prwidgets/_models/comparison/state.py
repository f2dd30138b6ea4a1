"""Several evaluations at one moment."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

from ..._core.differences import Difference
from ..._core.notes import Note
from ..._core.spelling import member_name
from ..._decisions.decision.content import ContentByKey, storable_key
from ..._decisions.decision.subjects import Subjects
from ..._decisions.rules import Control
from ..._decisions.stops import Stops
from ..._inputs.periods import periods_in_a_year
from ..._stats.pairing import Pair, paired_rows
from ..evaluation.state import EvaluationState
from ..members.state import MembersState
from .disagreements import Disagreements


@dataclass(frozen=True, kw_only=True, eq=False)
class ComparisonState(MembersState):
    """Members that can be tested against each other."""

    def pair(self, a: Any, b: Any) -> Pair | None:
        """Give the rows of two members in one order, or None if they are not the same rows."""
        first, second = self.members[a].data, self.members[b].data
        return first.remember(("pair", second), lambda: paired_rows(first, second))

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
class SplitState(ComparisonState):
    """The groups of one evaluation."""

    whole: EvaluationState
    # The name of each column that the rows were grouped by; None for one that has no name.
    split_by: list[Hashable]

    noun = "group"

    def pair(self, a: Any, b: Any) -> Pair | None:
        """Two groups share no row, even if their indices and labels happen to be equal."""
        return super().pair(a, b) if a == b else None

    def subjects(self) -> Subjects:
        return super().subjects()._replace(split_by=self.split_by, whole=self.whole)

    def decided(self) -> ContentByKey:
        return replace(super().decided(), split_by=tuple(map(storable_key, self.split_by)))


@dataclass(frozen=True, kw_only=True, eq=False)
class OwnGroupsState(SplitState):
    """Groups that each have a threshold of their own."""


@dataclass(frozen=True, kw_only=True, eq=False)
class GroupsState(SplitState):
    """Groups that all follow the rule of the whole."""

    def control_of(self, key: Any) -> Control:
        return "threshold"

    def stops(self, control: Control) -> Stops:
        return self.whole.stops()


@dataclass(frozen=True, kw_only=True, eq=False)
class PeriodsState(GroupsState):
    """Groups whose keys are pandas periods, in time order and with none left out."""

    def subjects(self) -> Subjects:
        """Plan for a year, so that checking again as its periods come in adds no risk."""
        planned = periods_in_a_year(next(iter(self.members)))
        return Subjects(self.members, "period", planned, whole=self.whole)


def _unequal_in_words(setting: str, one: object, other: object) -> str:
    if setting == "costs":
        return "their costs differ."
    name = {"pos_label": "positive class", "prevalence": "base rate", "iou": "overlap"}[setting]
    one, other = ("that of its data" if each is None else each for each in (one, other))
    return f"the {name} is {one} for one and {other} for the other."
