"""A detector's classes at one moment, and the outcome of each box."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..._core.boxes.causes import CAUSES, MISSED, TOO_LOW
from ..._core.counts import Mask, Numbers, Outcome
from ..._data.boxes import BoxData, Matching
from ..._decisions.rules import LEADER, Control, Rule, ThresholdByKey
from ..._decisions.stops import Stops
from ..._inputs.boxes.images import Images
from ..members.state import MembersState


@dataclass(frozen=True)
class LedThresholds(ThresholdByKey):
    """A threshold for each class, and one more control, the leader, which sets them all.

    Where the classes differ, the leader stands at the threshold that most of them have.
    """

    @cached_property
    def _positions(self) -> dict[Control, float]:
        ((commonest, _),) = Counter(self.thresholds.values()).most_common(1)
        return {**ThresholdByKey(self.thresholds).positions, LEADER: commonest}


@dataclass(frozen=True, kw_only=True, eq=False)
class DetectionState(MembersState):
    """A member for each class. A box's `label` is the index of its class among the members."""

    matching: Matching
    images: Images

    noun = "class"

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
        if outcome == "fn":
            scores = self.scores(outcome, indices)
            causes = np.where(np.isnan(scores), MISSED, TOO_LOW)
            table = self.boxes.true_table.take(indices).drop(
                columns=["crowd", "difficult"], errors="ignore"
            )
            return table.assign(score=scores, cause=causes)
        table = self.boxes.found_table.take(indices)
        if outcome == "tp":
            return table
        return table.assign(cause=np.array(CAUSES)[self.matching.causes[indices]])
