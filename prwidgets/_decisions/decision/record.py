"""All that a decision with one rule says. Its file and its page are both drawn from this."""

import hashlib
import math
from collections.abc import Hashable, Mapping
from copy import deepcopy
from dataclasses import asdict, dataclass, field
from enum import Enum
from typing import Any, ClassVar, NoReturn

import numpy as np

from ..._core.binned import BinnedSweep
from ..._core.constraints import describe
from ..._core.counts import Mask, Numbers
from ..._core.direction import Direction
from ..._core.notes import Note
from ..._data.columns.containers import as_pandas, single_column
from ..._data.columns.numbers import read_scores
from ..._data.columns.pairing import name_rows, require_given
from ..._data.labels import Classes, folded
from ..._data.notices import warn
from ..._data.two_classes import TwoClassData
from ..._stats.measurement import Measurement
from ..reasons import Group, Reason
from ..rules import ScoreRule
from .checked_sets import CheckedSets

# A calibrator or rounding can put a probability a little outside 0 to 1, but not this far.
_LEAST_ON_SCALE, _MOST_ON_SCALE = -0.25, 1.25
# Fewer scores than this may well all lie from 0 to 1 on a wider scale.
_FEWEST_TO_DOUBT = 20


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
    # How many rows were kept without a score. It is None unless such rows are never flagged.
    unscored: int | None = None
    # How the scores were made, if that was by cross-validation.
    cross_validation: str | None = None

    @classmethod
    def of(cls, data: TwoClassData) -> "DataSummary":
        (lowest, highest), units = data.score_range, data.units
        folds = data.cross_validation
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
            unscored=data.unscored_rows if data.keeps_unscored else None,
            cross_validation=None if folds is None else folds.describe(),
        )


@dataclass(frozen=True, kw_only=True)
class DecisionRecord:
    """A rule, why it was chosen, and what it did to the rows.

    `KeyedRecord` holds one of these for each label or group, and offers the same methods.
    """

    # One rule has no keys, and so no word for them.
    noun: ClassVar[str] = ""
    pooled: ClassVar[None] = None
    file_format: ClassVar[int] = 1

    name: str | None
    rule: ScoreRule
    direction: Direction
    classes: Classes
    # None if the rule was set by hand.
    reason: Reason | None
    # The four outcomes; for a band, each class in each zone. They are real, never expected.
    counts: Mapping[str, Any]
    data: DataSummary
    # The labels themselves. `classes` has them as a file can hold them, where a date is text.
    own_classes: Classes | None = field(default=None, compare=False)

    @classmethod
    def of(
        cls, measured: Measurement, rule: ScoreRule, reason: Reason | None, group: Group | None
    ) -> "DecisionRecord":
        """Describe a rule on some rows. They may be a group of a larger evaluation."""
        data = measured.data
        return cls(
            name=data.name,
            rule=rule,
            direction=data.direction,
            classes=_storable_classes(data.classes),
            reason=None if reason is None else reason.recorded_on(data, group),
            counts=rule.counts(measured),
            data=DataSummary.of(data),
            own_classes=data.classes,
        )

    @property
    def thresholds(self) -> dict[Any, float]:
        return dict(self.rule.positions)

    def describe(self) -> str:
        rule = self.rule.describe_for_repr(self.direction, self.classes.positive)
        return f"{rule}, {describe_reason(self.reason)}"

    def predict(self, y_score: Any, by: Any) -> Any:
        if by is not None:
            raise TypeError("This decision has one rule for all the rows. Leave by out.")
        return self.outcomes(self.read_scores(y_score))

    @property
    def labels(self) -> Classes:
        return self.own_classes or self.classes

    def read_scores(self, y_score: Any) -> Numbers:
        return read_new_scores(y_score, may_be_missing=self.data.unscored is not None)

    def scores_to_check(self, given: Any) -> dict[Hashable, Numbers]:
        return {None: self.read_scores(given)}

    def outcomes(self, scores: Numbers) -> Numbers:
        self._check_scores(scores)
        return self.rule.predict(scores, self.direction, self.labels)

    def is_flagged(self, scores: Numbers) -> Mask:
        self._check_scores(scores)
        return self.rule.is_flagged(scores, self.direction)

    def _check_scores(self, scores: Numbers) -> None:
        if len(known := scores[~np.isnan(scores)]):
            warn(self._check_scale(float(known.min()), float(known.max()), len(known)))

    def check_scale_of(self, data: TwoClassData) -> str:
        """Refuse rows whose scores are on another scale. If they only may be, give a note."""
        scored = data.with_unlabelled
        rows = scored.require_sweep("A decision").rows if scored.size else 0
        return self._check_scale(*scored.score_range, rows) if rows else ""

    def _check_scale(self, lowest: float, highest: float, count: int) -> str:
        if self.data.scores_within_0_and_1:
            if lowest >= _LEAST_ON_SCALE and highest <= _MOST_ON_SCALE:
                return ""
            raise ValueError(
                Note(
                    f"The rule was chosen on scores from 0 to 1, but these run from {lowest:g} to "
                    f"{highest:g}, so they seem to be on another scale.",
                    python="If they are percentages or logits, turn them into probabilities. If "
                    "the same model does give such scores, pass numpy.clip(y_score, 0, 1).",
                )
            )
        threshold = self.rule.flag_at(self.direction)
        is_far_off = math.isfinite(threshold) and not _LEAST_ON_SCALE <= threshold <= _MOST_ON_SCALE
        if is_far_off and lowest >= 0 and highest <= 1 and count >= _FEWEST_TO_DOUBT:
            return (
                f"The rule's threshold is {threshold!r}, but these scores all lie from 0 to 1. "
                "Check that they are on the scale that it was chosen on."
            )
        return ""

    def grouping_doubt(self, sets: CheckedSets) -> str:
        """One rule serves any groups alike, so there is no doubt."""
        return ""

    def as_one_rule(self, advice: str) -> "DecisionRecord":
        """Give the record to a caller that cannot use a threshold for each member."""
        return self

    def as_keyed(self, advice: str) -> NoReturn:
        raise ValueError(f"This decision has one {self.rule.kind} for all the rows. {advice}")

    def member(self, key: Hashable) -> "DecisionRecord":
        """Give the record whose rule decides a group or a period."""
        return self

    def for_check_on(self, sets: CheckedSets) -> tuple["DecisionRecord", CheckedSets]:
        """Give the record that holds the limits, and the rows in which they must hold."""
        return self, sets

    def keys_missing_from(self, sets: CheckedSets) -> list[Hashable]:
        return []

    def require_checkable_on(self, sets: CheckedSets) -> None:
        if sets.noun in ("label", "class"):
            raise TypeError(
                f"This decision has one rule, and the evaluation has one for each {sets.noun}. "
                f"Check one of them, as in check(model[{next(iter(sets.by_key))!r}])."
            )

    def require_same_meaning(self, data: TwoClassData, purpose: str) -> None:
        """Refuse rows on which the same numbers would be another rule."""
        if self.data.iou not in (None, data.iou):
            raise ValueError(
                Note(
                    f"The decision is about boxes that match at an overlap of {self.data.iou!r}.",
                    python=f"Use it on a DetectionEvaluation with iou={self.data.iou!r}.",
                )
            )
        if not data.size:
            return
        data.require_sweep(purpose)
        ours = self.classes.positive
        theirs = _storable_classes(data.classes).positive
        # One of several labels came as a column of 0 and 1, and may come so again.
        is_as_marks = self.classes.negative is None and (theirs, data.classes.negative) == (1, 0)
        if folded(ours) != folded(theirs) and not is_as_marks:
            raise ValueError(
                Note(
                    f"The decision looks for {ours!r}, but this evaluation looks for {theirs!r}.",
                    python=f"Write the labels as they were, and pass pos_label={ours!r}.",
                )
            )
        if self.direction is not data.direction:
            raise ValueError(
                Note(
                    f"The decision flags when score {self.direction.value} the threshold, but "
                    "this evaluation does not.",
                    python=f"Make it with direction={self.direction.value!r}.",
                )
            )

    def to_json(self) -> dict[str, Any]:
        data = asdict(self.data)
        for optional in ("iou", "unscored", "cross_validation"):
            if data[optional] is None:
                del data[optional]
        reason = {"goal": None, "guarantee": None} if self.reason is None else self.reason.to_json()
        return {
            "name": self.name,
            "rule": self.rule.to_stored(self.direction),
            "classes": asdict(self.classes),
            **reason,
            "counts": deepcopy(self.counts),
            "data": data,
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "DecisionRecord":
        return cls(
            name=stored["name"],
            rule=ScoreRule.from_stored(stored["rule"]),
            direction=Direction(stored["rule"]["direction"]),
            classes=_storable_classes(Classes(**stored["classes"])),
            reason=stored["goal"] and Reason.from_json(stored),
            counts=deepcopy(stored["counts"]),
            data=DataSummary(**stored["data"]),
        )


def describe_reason(reason: Reason | None, *, is_in_each: bool = False) -> str:
    """Write the second half of a decision's repr."""
    if reason is None:
        return "set by hand"
    goal = reason.goal
    text = f"for the best pooled {goal.name}" if reason.average else f"for the best {goal.name}"
    # A guarantee covers no limit on a total, so such limits are written after it.
    is_guaranteed = goal.confidence_level is not None
    first = [limit for limit in goal.constraints if limit.is_promise or not is_guaranteed]
    totals = [limit for limit in goal.constraints if limit not in first]
    if first:
        text += f" with {describe(first)}"
    if is_in_each:
        text += " in each"
    if reason.shared_by and reason.chosen_on:
        text += f" in {reason.chosen_on}"
    if is_guaranteed:
        text += f", at confidence {goal.confidence_level!r}"
    if totals:
        text += f", and with {describe(totals)} on these rows, which is not guaranteed"
    return text


def read_new_scores(y_score: Any, *, may_be_missing: bool = False) -> Numbers:
    require_given(y_score=y_score)
    if isinstance(y_score, str):
        raise TypeError(
            f"y_score is the text {y_score!r}. Pass the column, as in data[{y_score!r}]."
        )
    if hasattr(y_score, "__len__") and not len(y_score):
        return np.empty(0)
    column = single_column("y_score", as_pandas("y_score", y_score))
    scores = read_scores(column)
    if not may_be_missing and (is_missing := np.isnan(scores)).any():
        raise ValueError(
            f"y_score is missing in {name_rows(column.index, is_missing)}, and the rule says "
            "nothing of such rows. Fill them in or leave them out. A decision that was made with "
            "missing='unflagged' leaves them unflagged."
        )
    return scores


def storable_label(label: Any) -> Any:
    """Write as text any label that JSON has no type for, such as a date or an infinity."""
    if isinstance(label, Enum):
        label = label.value if isinstance(label, str | int) else str(label)
    is_plain = isinstance(label, str | int | None) or (
        isinstance(label, float) and math.isfinite(label)
    )
    return label if is_plain else str(label)


def _storable_classes(classes: Classes) -> Classes:
    return Classes(storable_label(classes.positive), storable_label(classes.negative))


def digest_of(data: TwoClassData) -> str:
    """Hash each class's scores and weights, sorted so that the order of the rows has no say."""

    def compute() -> str:
        sweep = data.require_sweep("A decision")
        digest = hashlib.sha256()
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
        if sweep.negatives.unscored:
            digest.update(f"and {sweep.negatives.unscored}".encode())
        return f"sha256:{digest.hexdigest()}"

    return data.remember("digest", compute)
