"""The point on the map of F scores, at one moment."""

from dataclasses import dataclass

import numpy as np

from ..._core.counts import Floats, Points
from ..._core.metrics.of_counts import f_beta
from ..._decisions.rules import Control, Rule
from ..._decisions.stops import Stops
from ..state import State

# The point rests on the crossings of a square grid with this many steps a side.
GRID_STEPS = 50


@dataclass(frozen=True)
class FScorePoint(Rule):
    """One control, whose position is a precision and a recall, because one drag sets both."""

    point: tuple[float, float]


class PointStops(Stops):
    """Stops that are rows of two numbers."""

    def _write(self, values: Floats) -> list[str]:
        return [f"{precision!r},{recall!r}" for precision, recall in values.tolist()]

    def read(self, text: str) -> tuple[float, ...]:
        return tuple(map(float, text.split(",")))


_LINES = np.arange(GRID_STEPS + 1) / GRID_STEPS
_CROSSINGS = PointStops(np.array([(p, r) for r in _LINES for p in _LINES]), 1 / GRID_STEPS)


@dataclass(frozen=True, kw_only=True, eq=False)
class FScoreState(State):
    """The point, the beta to judge it by, and the state of any model that is marked beside it."""

    rule: FScorePoint
    beta: float
    marked: State | None = None

    @property
    def settings(self) -> object:
        return self.beta

    def stops(self, control: Control) -> Stops:
        return _CROSSINGS

    def scores(self, precision: Floats, recall: Floats) -> Floats:
        """Give the F scores of some pairs."""
        # Counts that have this precision and recall go into the metric's one definition.
        tp = precision * recall
        points = Points(threshold=tp, tp=tp, fp=recall - tp, fn=precision - tp, tn=tp)
        return np.nan_to_num(f_beta(self.beta)(points))
