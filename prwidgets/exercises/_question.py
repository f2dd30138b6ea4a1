"""What every question has: a prompt, a check and a widget."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .._models.evaluation import Evaluation
from .._models.traits import StrictAttributes
from ._answers import wrong
from ._attempts import NO_ANSWER, Attempts, Wording


class Task(NamedTuple):
    """What is asked, the function that raises at a wrong answer, and one right answer."""

    wording: Wording
    mark: Callable[[Any], None]
    solution: object
    # The metrics to watch while looking for a threshold, or the one to write a function for.
    metrics: tuple[str, ...] = ()
    # What player/saved/marking.js needs to mark a typed answer as `mark` does.
    key: Callable[[], dict[str, Any]] | None = None
    # How the answer is reached, in a few sentences.
    worked_solution: str = ""


class Question(StrictAttributes):
    """A question that a `Quiz` has made. As the last line of a cell, it shows its widget.

    Examples
    --------
    >>> import prwidgets as prw
    >>> quiz = prw.exercises.Quiz(prw.Evaluation.from_counts(tp=16, fp=8, fn=4, tn=12))
    >>> question = quiz.compute_metric("precision")
    >>> question.check("16/24")
    >>> question.check(0.8)
    Traceback (most recent call last):
    AssertionError: That is the recall: you divided the true positives by the actual positives.
    """

    def __init__(
        self, task: Task, evaluation: Evaluation | None, remark: str, *, is_practice: bool
    ) -> None:
        self._task, self._evaluation = task, evaluation
        # Any doubt about who is being marked, to go with the feedback.
        self._remark = remark
        worked_solution = task.worked_solution if is_practice else ""
        self._attempts = Attempts(task.wording, self.check, remark, worked_solution)

    @property
    def prompt(self) -> str:
        """The question and its data, as plain text."""
        wording = self._task.wording
        lines = [f"{title}: {text}" for title, text in wording.exhibits.items()]
        return "\n".join([wording.prompt, *lines])

    @property
    def evaluation(self) -> Evaluation:
        """The data of the question's quiz, to explore in views."""
        if self._evaluation is None:
            raise AttributeError("This question has no evaluation. Its data is all in its prompt.")
        return self._evaluation

    def check(self, answer: Any) -> None:
        """Do nothing if an answer is right.

        Parameters
        ----------
        answer : number, text, dict or function
            Whichever the prompt asks for.

        Raises
        ------
        AssertionError
            With feedback that names the mistake.

        Examples
        --------
        >>> import prwidgets as prw
        >>> prw.exercises.Quiz().choose_metric("Miss no fire.", best="recall").check("sensitivity")
        """
        try:
            if answer is None or answer is ... or (isinstance(answer, str) and not answer.strip()):
                wrong(NO_ANSWER)
            self._task.mark(answer)
        except AssertionError as error:
            # Run All checks a blank assignment too, which is no attempt of the student's.
            cells = answer.values() if isinstance(answer, dict) else [answer]
            if any(cell is not ... for cell in cells):
                self._attempts.report(str(error))
            wrong(f"{error} {self._remark}".rstrip())
        self._attempts.report(None)

    def widget(self) -> Any:
        """Make a widget that takes an answer and gives feedback, to put in a box.

        Returns
        -------
        ipywidgets.Widget

        Examples
        --------
        >>> import prwidgets as prw
        >>> prw.exercises.Quiz().choose_metric("Miss no fire.", best="recall").widget()
        QuestionView(Miss no fire. Which metric matters most?)
        """
        # Imported here, so that graders never load the widgets.
        from ._question_view import QuestionView

        return QuestionView(self._attempts)

    # These two let `to_html` take a question as it would a view, and say why it cannot save one.

    @property
    def _node(self) -> object:
        from .._render.layout import Part
        from ._question_panel import QuestionPanel

        return Part(self._attempts, QuestionPanel())

    def _record(self) -> None:
        return None

    def __repr__(self) -> str:
        return self.prompt

    def _display_(self) -> Any:
        """Give marimo, which alone calls this, what to show."""
        return self.widget()

    def _repr_mimebundle_(self, **options: object) -> Any:
        data, metadata = self.widget()._repr_mimebundle_(**options)
        return data | {"text/plain": self.prompt}, metadata
