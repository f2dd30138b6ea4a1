"""A question's marking as plain data, for the site and the platforms, which have no Python."""

from typing import Any

from ._question import Task


def key_of(task: Task) -> dict[str, Any] | None:
    """Give what an answer is marked with, or None if the answer is code."""
    if task.wording.choices:
        feedback = {choice: feedback_on(task, choice) for choice in task.wording.choices}
        return {"kind": "choice", "feedback": feedback}
    return None if task.key is None else task.key()


def feedback_on(task: Task, answer: str) -> str:
    try:
        task.mark(answer)
    except AssertionError as error:
        return str(error)
    return ""
