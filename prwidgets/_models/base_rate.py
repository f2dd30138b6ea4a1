"""An evaluation's base rate as a model of its own, so that a page can drag it like a threshold."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np

from .._core.counts import Floats
from .._decisions.rules import Control, Rule
from .._decisions.stops import Stops
from .evaluation import Evaluation
from .evaluation.state import EvaluationState, check_prevalence
from .model import Model
from .signals import Signal
from .state import State

_IN_A_DECADE = ("1", "1.5", "2", "3", "4", "5", "7")
_PERCENTAGES = [
    *(float(f"{digits}e{power}") for power in range(-3, 1) for digits in _IN_A_DECADE),
    *(10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90),
]


class PercentStops(Stops):
    """Stops that are percentages, on a log scale."""

    def _write(self, values: Floats) -> list[str]:
        return [f"{value:.10g}" for value in values.tolist()]


PERCENT_STOPS = PercentStops(np.array(_PERCENTAGES, dtype=float), _PERCENTAGES[0])


def as_share(percent: float) -> float:
    """Divide by 100. Decimal arithmetic makes 0.07% exactly the float 0.0007."""
    return float(Decimal(repr(percent)) / 100)


def channel_of(evaluation_id: str) -> str:
    """Give the id of the channel on which a page moves an evaluation's base rate."""
    return f"{evaluation_id} percent"


@dataclass(frozen=True)
class Percent(Rule):
    """One control: the base rate, as a percentage."""

    percent: float


@dataclass(frozen=True, kw_only=True, eq=False)
class BaseRateState(State):
    """The base rate that is set or, if none is, that of the data."""

    evaluation: EvaluationState

    def stops(self, control: Control) -> Stops:
        return PERCENT_STOPS


class BaseRateModel(Model[BaseRateState]):
    """It keeps nothing of its own. It reads and writes the evaluation's ``prevalence``."""

    def __init__(self, evaluation: Evaluation) -> None:
        check_prevalence(evaluation._state, 0.5)
        self._evaluation = evaluation

    @property
    def _state(self) -> BaseRateState:
        state = self._evaluation._state
        if state.prevalence is None:
            percent = float(f"{100 * state.data.base_rate:.3g}")
        else:
            percent = 100 * state.prevalence
        return BaseRateState(rule=Percent(percent), evaluation=state, edition=state.edition)

    @property
    def _rule_uid(self) -> str:
        return self._evaluation._uid

    @property
    def _signals(self) -> list[Signal]:
        return self._evaluation._signals

    @property
    def _made_from(self) -> list[Evaluation]:
        return [self._evaluation]

    def _follow_page(self, control: Control, position: Any) -> None:
        self._evaluation.prevalence = as_share(position)
