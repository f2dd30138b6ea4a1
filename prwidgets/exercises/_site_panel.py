"""A question on the site, where the page does the marking and so holds the solution."""

from typing import Any

from .._render.layout import Part
from .._render.panel import Role, Saved
from ._attempts import TRIES_BEFORE_A_SOLUTION, Attempt
from ._keys import key_of
from ._question import Question, Task
from ._question_panel import QuestionPanel


def site_part(question: Question) -> Part:
    return Part(question._attempts, _SitePanel(question._task))


class _SitePanel(QuestionPanel):
    def __init__(self, task: Task) -> None:
        self._key = key_of(task)

    def saved(self, model: Any, state: Attempt, *, with_rows: bool) -> Saved:
        if self._key is None:
            return Saved(self)
        offer = {"solution": state.worked_solution, "triesBeforeIt": TRIES_BEFORE_A_SOLUTION}
        return Saved(self, role=Role("question", self._key | offer))

    def context(self, state: Attempt) -> dict[str, Any]:
        return super().context(state) | {"is_on_site": True}
