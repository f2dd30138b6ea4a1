"""The answers of a whole class."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import pandas as pd

from .._core.messages import checks_keywords
from ._identity import canonical
from ._question import Question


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
    key = [
        {name: question._task.solution for name, question in questions(student).items()}
        for student in students
    ]
    return pd.DataFrame(key, index=pd.Index(students, name="student_id"))
