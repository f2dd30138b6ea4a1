"""The model behind the map of F scores."""

import math
from dataclasses import replace
from typing import Any

from ..._inputs.arguments import read_number
from ..model import Model
from ..signals import Signal
from ..traits import ControlTrait, StateTrait
from .state import FScorePoint, FScoreState


def _check_point(_: object, value: Any) -> tuple[float, float]:
    precision, recall = value
    return _check_share(precision), _check_share(recall)


def _check_share(value: object) -> float:
    if not 0 <= (share := read_number("The value", value, example=0.5)) <= 1:
        raise ValueError(f"Precision and recall run from 0 to 1, so {value!r} cannot be one.")
    return share


def _check_beta(_: object, value: object) -> float:
    if not 0 < (beta := read_number("beta", value, example=2)) < math.inf:
        raise ValueError(f"beta is {value!r}. Pass a number above 0, such as 2.")
    return beta


class FScoreModel(Model[FScoreState]):
    """A point to drag, beside a model that it follows but never moves."""

    point = ControlTrait(_check_point, doc="A precision and a recall.")
    beta = StateTrait(_check_beta, doc="How many times more recall matters than precision.")

    def __init__(self, point: tuple[float, float], beta: float, marked: Model[Any] | None) -> None:
        self._marked = marked
        rule = FScorePoint(_check_point(None, point))
        self._start(FScoreState(rule=rule, beta=_check_beta(None, beta)))

    @property
    def precision(self) -> float:
        return float(self.point[0])

    @precision.setter
    def precision(self, value: float) -> None:
        self.point = value, self.recall

    @property
    def recall(self) -> float:
        return float(self.point[1])

    @recall.setter
    def recall(self, value: float) -> None:
        self.point = self.precision, value

    @property
    def _state(self) -> FScoreState:
        if self._marked is None:
            return self._current
        marked = self._marked._state
        return replace(self._current, marked=marked, edition=marked.edition)

    @property
    def _signals(self) -> list[Signal]:
        return [self._changed] if self._marked is None else [self._changed, *self._marked._signals]
