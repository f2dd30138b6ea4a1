"""All that a decision says. Its file and the record of a saved page are both drawn from this."""

import hashlib
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from ..._core.binned import BinnedSweep
from ..._core.costs import Costs, is_array_of_costs, named_costs
from ..._core.direction import Direction
from ..._core.spelling import did_you_mean, listed
from ..._inputs.classes.labels import Classes, plain_label
from ..._inputs.data.two_classes import TwoClassData
from ..goals import Goal
from ..rules import Band, Threshold

# Each cost as a number or a column's name. One that came as an array is None, as no row is kept.
CostNotes: TypeAlias = Mapping[str, float | str | None]


@dataclass(frozen=True, kw_only=True)
class DataSummary:
    """What a decision keeps of the rows that it was made on."""

    rows: int
    left_out: int
    is_weighted: bool
    clusters: int | None
    strata: int | None
    score_type: str
    scores_within_0_and_1: bool
    digest: str
    # For a class of boxes: the least overlap of a match.
    iou: float | None = None

    @classmethod
    def of(cls, data: TwoClassData) -> "DataSummary":
        (lowest, highest), units = data.score_range, data.units
        return cls(
            rows=data.size,
            left_out=data.dropped,
            is_weighted=data.is_weighted,
            clusters=units.size if units and units.kind == "cluster" else None,
            strata=units.size if units and units.kind == "strata" else None,
            score_type=data.require_sweep("A decision").dtype.name,
            scores_within_0_and_1=lowest >= 0 and highest <= 1,
            digest=digest_of(data),
            iou=data.iou,
        )


@dataclass(frozen=True, kw_only=True)
class Choice:
    """The goal that led to a rule, and the settings under which it was searched for."""

    goal: Goal
    prevalence: float | None
    costs: CostNotes | None
    # The rows that were searched, in words, if they are not those that the counts are of.
    chosen_on: str | None
    # When the guarantee holds, if the goal has one.
    conditions: str | None
    # "micro" if the metric was pooled over several members, of which this is one.
    average: str | None = None


@dataclass(frozen=True, kw_only=True)
class Content:
    """A rule, why it was chosen, and what it did to the rows."""

    name: str | None
    rule: Threshold | Band
    direction: Direction
    classes: Classes
    # None if the rule was set by hand.
    choice: Choice | None
    # The four outcomes; for a band, each class in each zone. They are real, never expected.
    counts: Mapping[str, Any]
    data: DataSummary


@dataclass(frozen=True, kw_only=True)
class ContentByKey:
    """A threshold for each label, group, model or class. They share one goal, or have none."""

    name: str | None
    # What a key is, such as "label".
    noun: str
    members: Mapping[Hashable, Content]
    # For groups: the names of the columns that made them. One that has no name is None.
    split_by: tuple[Hashable, ...] = ()

    @property
    def choice(self) -> Choice | None:
        return next(iter(self.members.values())).choice

    @property
    def thresholds(self) -> dict[Hashable, float]:
        return {key: member.rule.ends[0] for key, member in self.members.items()}

    def member(self, key: Hashable) -> Content:
        if (found := self.members.get(storable_key(key))) is None:
            known = list(self.members)
            raise ValueError(
                f"The decision has no threshold for the {self.noun} {key!r}. It has one for "
                f"{listed(known)}.{did_you_mean(key, known)} Leave the others out, or decide again."
            )
        return found


def storable_key(key: Any) -> Hashable:
    """Write as text any key that JSON has no type for, such as a date."""
    if isinstance(key, tuple):
        return tuple(map(storable_key, key))
    key = plain_label(key)
    return key if isinstance(key, str | int | float | None) else str(key)


def cost_notes(costs: Costs) -> CostNotes:
    return {name: None if is_array_of_costs(c) else c for name, c in named_costs(costs).items()}


def storable_classes(classes: Classes) -> Classes:
    """Write as text any label that JSON has no type for, such as a date."""
    labels = classes.positive, classes.negative
    return Classes(*(v if isinstance(v, str | int | float | None) else str(v) for v in labels))


def digest_of(data: TwoClassData) -> str:
    """Hash each class's scores and weights, sorted so that the order of the rows has no say."""

    def compute() -> str:
        sweep, digest = data.require_sweep("A decision"), hashlib.sha256()
        for side in (sweep.positives, sweep.negatives):
            arrays: list[Any] = [np.array([side.rows]), side.scores]
            if isinstance(sweep, BinnedSweep):
                # An engine adds weights up in any order, so their sums vary in the last digits.
                arrays.append(side.unweighted().weights)
            elif side.weights is not None:
                arrays.append(np.sort(side.weights))
            for array in arrays:
                digest.update(np.ascontiguousarray(array, dtype="<f8").data)
        if data.never_scored:
            digest.update(str(data.never_scored).encode())
        return f"sha256:{digest.hexdigest()}"

    return data.remember("digest", compute)
