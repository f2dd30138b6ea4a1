"""A question's words, and the feedback on the latest attempt at it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from .._models.model import Model
from .._models.state import State

TRIES_BEFORE_A_SOLUTION = 2
NO_ANSWER = "There is no answer yet."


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
    # What the student must know before answering, such as that the id is not theirs.
    remark: str = ""
    # It is "" if the question is graded.
    worked_solution: str = ""
    count: int = 0
    wrong_count: int = 0
    # False before the first check, and once the answer that was checked has been changed.
    has_verdict: bool = False
    mistake: str | None = None

    @property
    def solution_on_offer(self) -> str:
        return self.worked_solution if self.wrong_count >= TRIES_BEFORE_A_SOLUTION else ""


class Attempts(Model[Attempt]):
    """Hears of every check of one question, whether from a widget or from code."""

    def __init__(
        self, wording: Wording, check: Callable[[Any], None], remark: str, worked_solution: str
    ) -> None:
        self._check = check
        self._start(Attempt(wording=wording, remark=remark, worked_solution=worked_solution))

    def report(self, mistake: str | None) -> None:
        state = self._state
        # A blank box is no try at the question.
        is_wrong = mistake not in (None, NO_ANSWER)
        counted = replace(state, count=state.count + 1, wrong_count=state.wrong_count + is_wrong)
        self._publish(replace(counted, has_verdict=True, mistake=mistake))

    def withdraw_verdict(self) -> None:
        self._publish(replace(self._state, has_verdict=False))
