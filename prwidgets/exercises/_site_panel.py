"""A question on the site, where the page does the marking and so holds the solution."""

from typing import Any

from .._render.layout import Part
from .._render.panel import Role, Saved
from ._attempts import Attempt
from ._question import Question, Task
from ._question_panel import QuestionPanel


def site_part(question: Question) -> Part:
    return Part(question._attempts, _SitePanel(question._task))


def key_of(task: Task) -> dict[str, Any] | None:
    """Give what the page marks with, or None if the answer is code."""
    if task.wording.choices:
        feedback = {choice: _feedback_on(task, choice) for choice in task.wording.choices}
        return {"kind": "choice", "feedback": feedback}
    return None if task.key is None else task.key()


def _feedback_on(task: Task, answer: str) -> str:
    try:
        task.mark(answer)
    except AssertionError as error:
        return str(error)
    return ""


class _SitePanel(QuestionPanel):
    def __init__(self, task: Task) -> None:
        self._key = key_of(task)

    def saved(self, model: Any, state: Attempt, *, with_rows: bool) -> Saved:
        return Saved(self, role=None if self._key is None else Role("question", self._key))

    def context(self, state: Attempt) -> dict[str, Any]:
        return super().context(state) | {"is_on_site": True}
