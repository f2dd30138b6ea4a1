"""Making the course's own questions, whose answers must not stand in the lessons' code."""

from collections.abc import Mapping
from typing import Any

from .._core.messages import checks_keywords, did_you_mean, listed
from ._answers import wrong
from ._attempts import Wording
from ._course import COURSE, ChoiceQuestion, NumberQuestion
from ._numbers import HOW_TO_GIVE_IT, number_task
from ._question import Question, Task
from ._slips import Slip


@checks_keywords
def practice(topic: str) -> Question:
    """Give one of the course's practice questions. After two wrong answers it offers a solution.

    Parameters
    ----------
    topic : str
        Such as "weighted recall" or "overlap". The error for an unknown topic lists them all.

    Returns
    -------
    Question

    Examples
    --------
    >>> import prwidgets as prw
    >>> prw.exercises.practice("weighted recall").check("30/32")
    Traceback (most recent call last):
    AssertionError: You counted each sampled row once. But each of the missed rows stands for 45.
    """
    if not isinstance(topic, str) or topic not in COURSE:
        raise ValueError(
            f"topic is {topic!r}.{did_you_mean(topic, COURSE)} The topics are "
            f"{listed(list(COURSE), limit=len(COURSE))}."
        )
    written = COURSE[topic]
    task = _number_task(written) if isinstance(written, NumberQuestion) else _choice_task(written)
    return Question(task, None, "", is_practice=True)


def _number_task(written: NumberQuestion) -> Task:
    prompt = f"{written.prompt} {HOW_TO_GIVE_IT}" if written.is_share else written.prompt
    return number_task(
        Wording(prompt, written.exhibits, {"answer": "Your answer"}),
        [written.answer],
        [Slip(value, hint) for value, hint in written.mistakes.items()],
        is_share=written.is_share,
        hint=written.hint,
        worked_solution=written.solution,
    )


def _choice_task(written: ChoiceQuestion) -> Task:
    hints: Mapping[Any, str] = written.choices

    def mark(answer: Any) -> None:
        if hint := hints.get(str(answer), f"Choose one of {listed(list(hints))}."):
            wrong(hint)

    (right,) = (choice for choice, hint in hints.items() if not hint)
    wording = Wording(written.prompt, choices=list(hints))
    return Task(wording, mark, right, worked_solution=written.solution)
