"""Floors and ceilings on metrics."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from .counts import Mask, Numbers, Points
from .metrics.definitions import ThresholdMetric
from .notes import Note

# Values that differ by less than this, relatively, differ only by rounding.
TIE = 1e-14


@dataclass(frozen=True)
class Constraint:
    """A floor or a ceiling on one metric, under the name that the user gave it."""

    name: str
    metric: ThresholdMetric = field(compare=False)
    bound: float
    is_floor: bool

    @property
    def is_promise(self) -> bool:
        """Whether it can be about new data. A limit on a total is about these rows."""
        return not self.metric.is_total

    def holds(self, points: Points) -> Mask:
        return self.is_met_by(self.metric.for_comparing(points))

    def is_met_by(self, values: Numbers) -> Mask:
        # A bound that is met exactly must not be missed through rounding in a weighted sum.
        slack = TIE * abs(self.bound)
        return values >= self.bound - slack if self.is_floor else values <= self.bound + slack

    @property
    def subject(self) -> Note:
        """The metric: in Python by the user's name for it, and on a screen in words."""
        words = self.metric.in_sentence
        is_of_rows = self.metric.is_count and self.metric.is_volume
        return Note("", python=str(self.name), view=f"rows {words}" if is_of_rows else words)

    @property
    def is_share_of_rows(self) -> bool:
        """Whether it limits the share of the rows that are flagged or reviewed."""
        return self.metric.is_volume and not self.metric.is_count

    @property
    def side(self) -> str:
        return "at least" if self.is_floor else "at most"

    @property
    def text(self) -> Note:
        """The limit: "flag_rate at most 0.05" in Python, "at most 5% of rows flagged" on screen."""
        bound = f"{self.bound:,.12g}"
        if not self.metric.is_volume:
            return Note.filled("{} {} {}", self.subject, self.side, bound)
        amount = f"{self.bound * 100:.10g}% of" if self.is_share_of_rows else bound
        verb = "reviewed" if self.metric.needs == "band" else "flagged"
        return Note(
            "", python=f"{self.name} {self.side} {bound}", view=f"{self.side} {amount} rows {verb}"
        )

    def __str__(self) -> str:
        return str(self.text)


def describe(constraints: Sequence[Constraint]) -> Note:
    return Note.joined((constraint.text for constraint in constraints), " and ")


def all_hold(constraints: Sequence[Constraint], points: Points) -> Mask:
    allowed = np.ones(len(points.threshold), dtype=bool)
    for constraint in constraints:
        allowed &= constraint.holds(points)
    return allowed
