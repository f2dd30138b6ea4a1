"""The widget of an exercise."""

from .._models.attempt import Attempt, Attempts
from .._render.panels.question import QuestionPanel
from .view import PanelView


class QuestionView(PanelView[Attempt]):
    """Takes an answer, and shows the feedback on it."""

    def __init__(self, attempts: Attempts) -> None:
        super().__init__(attempts, QuestionPanel())
