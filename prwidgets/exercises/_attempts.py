"""A question's words, and the feedback on the latest attempt at it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from .._models.model import Model
from .._models.state import State


@dataclass(frozen=True)
class Wording:
    """What is asked, and how it is answered: in fields, by a choice, or else in code."""

    prompt: str
    # The data to work from, as titled lines.
    exhibits: Mapping[str, str] = field(default_factory=dict)
    # The label of each field, by name. A single answer is named "answer".
    fields: Mapping[str, str] = field(default_factory=dict)
    choices: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Attempt(State):
    """What a question publishes to its views."""

    wording: Wording
    count: int = 0
    # False before the first check, and once the answer that was checked has been changed.
    has_verdict: bool = False
    mistake: str | None = None


class Attempts(Model[Attempt]):
    """Hears of every check of one question, whether from a widget or from code."""

    def __init__(self, wording: Wording, check: Callable[[Any], None]) -> None:
        self._check = check
        self._start(Attempt(wording=wording))

    def report(self, mistake: str | None) -> None:
        count = self._state.count + 1
        self._publish(replace(self._state, count=count, has_verdict=True, mistake=mistake))

    def withdraw_verdict(self) -> None:
        self._publish(replace(self._state, has_verdict=False))
