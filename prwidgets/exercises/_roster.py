"""Who a quiz is for."""

import os
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from .._core.spelling import checks_keywords
from .._inputs.classes.labels import plain_label
from ._question import Question


def canonical(argument: str, value: Any) -> str:
    """Make 1234, 1234.0 and " 1234" one id, and likewise "Ada" and "ada"."""
    value = plain_label(value)
    if isinstance(value, bool) or not isinstance(value, str | int) or not str(value).strip():
        raise ValueError(f"{argument} is {value!r}. Give some text or a whole number.")
    return unicodedata.normalize("NFC", str(value).strip()).lower()


def _being_marked() -> str | None:
    if given := os.environ.get("PRWIDGETS_STUDENT_ID"):
        return canonical("PRWIDGETS_STUDENT_ID", given)
    if os.environ.get("NBGRADER_EXECUTION") == "autograde":
        return canonical("The student's folder", Path.cwd().parent.name)
    return None


def checked_student(given: Any) -> str:
    """Refuse another student's id under a grader, where it would let a copy pass."""
    student, marked = canonical("student_id", given), _being_marked()
    if marked not in (None, student):
        raise ValueError(
            f"This quiz is for {student!r}, but {marked!r} is being marked. Pass "
            "student_id=prw.exercises.student_id(typed). If nobody is being marked, unset "
            "PRWIDGETS_STUDENT_ID."
        )
    return student


@checks_keywords
def student_id(typed: Any) -> str:
    """Give the id that the grader knows, or else the one that the student typed.

    A copied notebook carries its author's id, so under a grader the typed one is ignored. The
    grader's is the environment variable ``PRWIDGETS_STUDENT_ID`` if that is set. Under
    ``nbgrader autograde`` it is the name of the student's folder.

    Parameters
    ----------
    typed : str or int

    Returns
    -------
    str

    Examples
    --------
    >>> import prwidgets as prw
    >>> prw.exercises.student_id(" S1024 ")
    's1024'
    """
    return _being_marked() or canonical("Your student id", typed)


@checks_keywords
def answer_key(
    roster: Iterable[Any], questions: Callable[[Any], Mapping[str, Question]]
) -> pd.DataFrame:
    """Tabulate a right answer to each question for each student.

    Parameters
    ----------
    roster : iterable of student ids
    questions : callable
        Takes an id, and returns that student's questions in a dict by name.

    Returns
    -------
    pandas.DataFrame
        A row per student. Where many thresholds are right, it holds the highest score that is.
        For a function it holds the formula.

    Examples
    --------
    >>> from prwidgets import exercises
    >>> def questions(student):
    ...     quiz = exercises.Quiz(student_id=student, seed="week 1")
    ...     return {"matrix": quiz.fill_matrix(), "recall": quiz.compute_metric("recall")}
    >>> exercises.answer_key(["s1", "s2", "s3"], questions).shape
    (3, 2)
    """
    if isinstance(roster, str | pd.DataFrame):
        raise TypeError("roster must list the ids, as in ['s1', 's2'] or roster['id'].")
    students = list(roster)
    ids = pd.Index([canonical("An id in roster", student) for student in students])
    if ids.has_duplicates:
        raise ValueError(
            f"roster has {ids[ids.duplicated()][0]!r} twice. Case and outer spaces do not count."
        )
    key = [{name: q._solution for name, q in questions(student).items()} for student in students]
    return pd.DataFrame(key, index=pd.Index(students, name="student_id"))
