"""A detector's classes at one moment, and the outcome of each box."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..._core.boxes.causes import CAUSES, MISSED, TOO_LOW
from ..._core.boxes.confusions import Confusions
from ..._core.counts import Mask, Numbers, Outcome
from ..._core.messages import did_you_mean
from ..._data.boxes import BoxData, Matching
from ..._data.matches import MatchData
from ..._data.pooling import pooled_boxes
from ..._decisions.rules import LEADER, Control, Rule, ThresholdByKey
from ..._decisions.shared import pooled_rows
from ..._decisions.stops import Stops
from ..._inputs.boxes.images import Images
from ..._stats.measurement import Measurement
from ..evaluation.state import EvaluationState
from ..members.state import MembersState


class BoxId(NamedTuple):
    """A true box or a detection, by its place among those."""

    is_true: bool
    place: int

    def __str__(self) -> str:
        return f"{'t' if self.is_true else 'd'}{self.place}"

    @classmethod
    def read(cls, text: str) -> "BoxId":
        return cls(text.startswith("t"), int(text[1:]))


@dataclass(frozen=True)
class LedThresholds(ThresholdByKey):
    """A threshold for each class, and one more control, the leader, which sets them all.

    Where the classes differ, the leader stands at the commonest threshold of those switched on.
    """

    @cached_property
    def _positions(self) -> dict[Control, float]:
        every = list(self.thresholds.values())
        switched_on = [threshold for threshold in every if threshold != math.inf]
        ((commonest, _),) = Counter(switched_on or every).most_common(1)
        return {**ThresholdByKey(self.thresholds).positions, LEADER: commonest}


@dataclass(frozen=True, kw_only=True, eq=False)
class DetectionState(MembersState):
    """A member for each class. A box's `label` is the index of its class among the members."""

    matching: Matching
    images: Images
    # A cell of the confusion matrix, by its actual class and its predicted one.
    selection: tuple[Any, Any] | None = None

    noun = "class"
    can_share_threshold = True

    @staticmethod
    def rule_of(thresholds: dict[Any, float]) -> Rule:
        return LedThresholds(thresholds)

    @property
    def iou(self) -> float:
        return self.matching.iou

    @property
    def boxes(self) -> BoxData:
        return self.matching.boxes

    def stops(self, control: Control) -> Stops:
        return next(iter(self.members.values())).stops()

    def pooled_rows(self) -> Measurement:
        members = list(self.members.values())
        datas: list[Any] = [member.data for member in members]
        return pooled_rows(datas[0].remember("pooled", lambda: pooled_boxes(datas)), members)

    def members_before_a_search(self) -> dict[Any, EvaluationState]:
        """Send every class back to its start, as the one slider has moved them all in passing."""
        return {key: replace(member, rule=member.start) for key, member in self.members.items()}

    @property
    def matrix_labels(self) -> list[Any]:
        """The classes, and then the background, under a name that no class has."""
        background = "background"
        while background in self.members:
            background = f"({background})"
        return [*self.members, background]

    @cached_property
    def confusions(self) -> Confusions:
        indices = {str(outcome): self.indices(outcome) for outcome in MatchData.outcomes}
        boxes = self.boxes
        return Confusions.of(
            boxes.found, boxes.truth, iou=self.iou, classes=len(boxes.labels), **indices
        )

    def cell(self, actual: object, predicted: object) -> tuple[int, int]:
        """Give the row and the column of a cell of the matrix."""
        labels = self.matrix_labels
        for label in (actual, predicted):
            if label not in labels:
                raise ValueError(
                    f"selection has {label!r}, which is neither a class nor {labels[-1]!r}."
                    + did_you_mean(label, labels)
                )
        return labels.index(actual), labels.index(predicted)

    @cached_property
    def _is_kept(self) -> Mask:
        """Whether each detection reaches the threshold of its own class."""
        found = self.boxes.found
        with np.errstate(over="ignore"):
            cuts = np.array([m.threshold for m in self.members.values()], dtype=found.score.dtype)
        return np.asarray(found.score >= cuts[found.label])

    def indices(self, outcome: Outcome) -> Numbers:
        """Give the detections that have an outcome or, for "fn", the true boxes."""
        matching = self.matching
        if outcome == "fn":
            # A box that nothing matches has the index -1, and so gets the value at the end.
            is_found = np.append(self._is_kept, False)[matching.found_by]
            return np.flatnonzero(~is_found & ~self.boxes.truth.is_ignored)
        is_wanted = matching.is_match == (outcome == "tp")
        return np.flatnonzero(self._is_kept & is_wanted & ~matching.is_ignored)

    def scores(self, outcome: Outcome, indices: Numbers) -> Numbers:
        """Give the scores of those boxes. A miss has that of the detection that would find it."""
        scores = self.boxes.found.score
        if outcome != "fn":
            return np.asarray(scores[indices])
        # As above, the index -1 of a box that nothing matches picks the value at the end.
        scores_then_nan = np.append(scores, scores.dtype.type("nan"))
        detections = self.matching.found_by[indices]
        return np.asarray(scores_then_nan[detections])

    def rows(self, outcome: Outcome, indices: Numbers) -> pd.DataFrame:
        """List some boxes from `indices` as the user gave them, with the cause of each mistake."""
        boxes = self.boxes
        side = boxes.truth if outcome == "fn" else boxes.found
        if outcome == "fn":
            scores = self.scores(outcome, indices)
            table = boxes.true_table.take(indices)
            table = table.drop(columns=["crowd", "difficult"], errors="ignore")
            table = table.assign(score=scores, cause=np.where(np.isnan(scores), MISSED, TOO_LOW))
        else:
            table = boxes.found_table.take(indices)
        if outcome == "fp":
            cause, true_label = (each[indices] for each in self.matching.causes)
            # A mistake of another cause has the index -1, and so gets the value at the end.
            labels = pd.array([*boxes.labels, None], dtype=object)
            table = table.assign(cause=np.array(CAUSES)[cause], true_label=labels[true_label])
        if boxes.files:
            names = np.array(boxes.image_names, dtype=object)
            table = table.assign(file_name=names[side.image[indices]])
        return table
