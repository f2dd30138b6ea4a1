"""A precision and a recall that belong to no data, and a beta to judge them by."""

import math
from dataclasses import dataclass, replace

import numpy as np

from .._core.counts import Floats, Points
from .._core.metrics import f_beta
from .._inputs.arguments import read_number
from .model import Mirror, Model, State

# The slider's stops are the crossings of a square grid with this many steps a side.
STEPS = 50


@dataclass(frozen=True, kw_only=True, eq=False)
class SpotState(State):
    """What a `Spot` publishes to its views."""

    precision: float
    recall: float
    beta: float

    @property
    def position(self) -> float:
        return -1.0  # Off the grid, wherever precision and recall are.

    @property
    def basis(self) -> object:
        return self.beta

    def pairs(self, positions: Floats) -> tuple[Floats, Floats]:
        """Give the precision and the recall at each position."""
        across, up = np.divmod(positions, STEPS + 1)
        is_here = positions < 0
        return np.where(is_here, self.precision, up / STEPS), np.where(
            is_here, self.recall, across / STEPS
        )


def f_score(precision: Floats, recall: Floats, beta: float) -> Floats:
    """Put counts that have this precision and recall into the metric's one definition."""
    tp = precision * recall
    points = Points(threshold=tp, tp=tp, fp=recall - tp, fn=precision - tp, tn=tp)
    return np.nan_to_num(f_beta(beta)(points))


def _check_share(_: object, value: object) -> float:
    if not 0 <= (share := read_number("The value", value, example=0.5)) <= 1:
        raise ValueError(f"Precision and recall run from 0 to 1, so {value!r} cannot be one.")
    return share


def _check_beta(_: object, value: object) -> float:
    if not 0 < (beta := read_number("beta", value, example=2)) < math.inf:
        raise ValueError(f"beta is {value!r}. Pass a number above 0, such as 2.")
    return beta


class Spot(Model[SpotState]):
    """The point that an `FScoreMap` drags."""

    precision = Mirror(_check_share, doc="From 0 to 1.")
    recall = Mirror(_check_share, doc="From 0 to 1.")
    beta = Mirror(_check_beta, doc="How many times more recall matters than precision.")

    def __init__(self, precision: float, recall: float, beta: float) -> None:
        self._start(SpotState(precision=0, recall=0, beta=1))
        self.precision, self.recall, self.beta = precision, recall, beta

    def _move(self, position: float, revision: int) -> None:
        precision, recall = (share.item() for share in self._snapshot.pairs(np.array([position])))
        self._publish(replace(self._snapshot, precision=precision, recall=recall))
