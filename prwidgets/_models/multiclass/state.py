"""An evaluation with many classes at one moment."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from ..._core.counts import Floats, Numbers, Points, ratio
from ..._data.many_classes import MulticlassData
from ..._decisions.rules import Control, threshold_rule
from ..._decisions.stops import Stops, threshold_stops
from ..state import State

# An actual and a predicted class, each by its index. A prediction of None is no answer.
Cell: TypeAlias = tuple[int, int | None]


class Share(NamedTuple):
    """So many rows among so many, at each of some thresholds."""

    part: Numbers
    whole: Numbers

    @property
    def values(self) -> Floats:
        return ratio(self.part, self.whole)


class Answers(NamedTuple):
    """How many rows get an answer, how many answers are right, and how many rows are right."""

    answered: Share
    right_when_it_answers: Share
    accuracy: Share


@dataclass(frozen=True, kw_only=True, eq=False)
class MulticlassState(State):
    """The data, the least top score that gets an answer, and the selected cell."""

    data: MulticlassData
    selection: tuple[Any, Any] | None = None

    @classmethod
    def starting_at(cls, data: MulticlassData, threshold: float | None) -> Self:
        rule = threshold_rule(threshold)
        return cls(data=data, rule=rule, start=rule)

    @property
    def threshold(self) -> float | None:
        return self.rule.positions.get("threshold")

    @property
    def least_top_score(self) -> float:
        """The threshold, or for predicted labels the one at which the tally has their answers."""
        return 0.0 if self.threshold is None else self.threshold

    def stops(self, control: Control = "threshold") -> Stops:
        return self.data.remember("stops", lambda: threshold_stops(self.data.tally.answers))

    # These count at the given thresholds, or at the one in force.

    def points(self, thresholds: Floats | None = None) -> Points:
        """Count each class against the rest."""
        return self.data.tally.points(self.or_current(thresholds))

    def cell_counts(self, cell: Cell, thresholds: Floats | None = None) -> Numbers:
        return self.data.tally.cell(*cell, self.or_current(thresholds))

    def share_of_class(self, cell: Cell, thresholds: Floats | None = None) -> Floats:
        """Give a cell's share of the rows of its actual class."""
        actual, _ = cell
        return ratio(self.cell_counts(cell, thresholds), float(self.data.tally.support[actual]))

    def commonest_confusions(self, most: int) -> list[tuple[int, int]]:
        """Give the commonest pairs of an actual and another predicted class."""
        tally = self.data.tally
        cells, counts = tally.commonest_mistakes(self.or_current(None), most)
        return [divmod(cell, tally.size) for cell in cells[counts > 0].tolist()]

    def answers(self, thresholds: Floats | None = None) -> Answers:
        points = self.data.tally.answers.points(self.or_current(thresholds))
        right, given, rows = points.tp, points.flagged, points.total
        return Answers(Share(given, rows), Share(right, given), Share(right, rows))

    def or_current(self, thresholds: Floats | None) -> Floats:
        return np.array([self.least_top_score]) if thresholds is None else thresholds

    def cell(self, actual: object, predicted: object) -> Cell:
        """Find a cell by its two labels."""
        code = self.data.code
        return code("actual", actual), None if predicted is None else code("predicted", predicted)
