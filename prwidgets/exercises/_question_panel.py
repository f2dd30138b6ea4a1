"""A question, a form for the answer, and the feedback."""

from contextlib import suppress
from typing import Any

from .._models.model import Model
from .._render.panel import KernelPanel, Saved, Slots
from ._attempts import Attempt, Attempts


class QuestionPanel(KernelPanel[Attempt]):
    """The kernel marks each answer, so the page holds no solution."""

    template = "question"
    styles = ("form", "question")

    def saved(self, model: Any, state: Attempt, *, with_rows: bool) -> Saved:
        omission = (
            "A question cannot be saved as a page, because Python marks its answers, and a file "
            "that marked them would give the solution away. Share the notebook, or save the "
            "question's data with to_html(question.evaluation, path)."
        )
        return Saved(self, omission=omission)

    def context(self, state: Attempt) -> dict[str, Any]:
        return {"wording": state.wording, "remark": state.remark, "is_on_site": False}

    def kernel_slots(self, state: Attempt) -> Slots:
        solution = state.solution_on_offer
        offer = {"solution": solution, "solution_display": "block" if solution else "none"}
        return self._verdict(state) | offer

    def _verdict(self, state: Attempt) -> Slots:
        if not state.has_verdict:
            return {"verdict": "", "feedback": "", "result": "none"}
        if state.mistake is None:
            return {"verdict": "✓ Right.", "feedback": "", "result": "right"}
        # The count makes a repeated mistake a change, which a screen reader then announces.
        verdict = f"Not yet (try {state.count})."
        return {"verdict": verdict, "feedback": state.mistake, "result": "wrong"}

    def act(self, model: Model[Attempt], state: Attempt, action: str, value: Any) -> None:
        assert isinstance(model, Attempts)
        if action == "edit":
            model.withdraw_verdict()
            return
        has_cells = len(state.wording.fields) > 1
        # A wrong answer raises, after its feedback has gone to the views.
        with suppress(AssertionError):
            model._check(value if has_cells else value.get("answer"))

    def describe(self, state: Attempt) -> str:
        return state.wording.prompt
