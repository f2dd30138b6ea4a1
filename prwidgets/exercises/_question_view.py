"""The widget of an exercise."""

from .._views.base.panel_view import PanelView
from ._attempts import Attempt, Attempts
from ._question_panel import QuestionPanel


class QuestionView(PanelView[Attempt]):
    """Takes an answer, and shows the feedback on it."""

    def __init__(self, attempts: Attempts) -> None:
        super().__init__(attempts, QuestionPanel())
