"""Who a quiz is for: the student whom a grader names, or else the one whose id was typed."""

import os
import sys
import unicodedata
from typing import Any, Self

from .._core.messages import checks_keywords
from .._data.labels import plain_label
from .._data.notices import warn
from ._graders import is_under_grader, students_named_by_grader

# The id that an assignment's notebook is handed out with.
EXAMPLE_ID = "example"
_NOT_THEIR_OWN = (
    f"Your id is still {EXAMPLE_ID!r}, so these are not your questions, and answers to them will "
    "be marked wrong. Type your own id at the top of the notebook, and run all the cells again."
)
_VARIABLE = "PRWIDGETS_STUDENT_ID"
_NOBODY_NAMED = (
    f"The grader did not say whose notebook this is. Set {_VARIABLE} to the student's id, or "
    "mark with nbgrader or on Gradescope."
)


class StudentId(str):
    """An id that carries a remark, if it is not the one that was typed or cannot be trusted."""

    remark: str

    def __new__(cls, text: str, remark: str = "") -> Self:
        made = super().__new__(cls, text)
        made.remark = remark
        return made


def canonical(argument: str, value: Any) -> str:
    """Make 1234, 1234.0 and " 1234" one id, and likewise "Ada" and "ada"."""
    value = plain_label(value)
    if isinstance(value, bool) or not isinstance(value, str | int) or not str(value).strip():
        raise ValueError(f"{argument} is {value!r}. Give some text or a whole number.")
    return unicodedata.normalize("NFC", str(value).strip()).lower()


def _graders_ids() -> list[str]:
    return [canonical("The grader's id", name) for name in students_named_by_grader()]


def _ids_being_marked() -> list[str]:
    """List the ids under which this notebook may be marked, with the likeliest first."""
    given = os.environ.get(_VARIABLE)
    return [canonical(_VARIABLE, given)] if given else _graders_ids()


def checked_student(given: Any) -> str:
    """Refuse another student's id under a grader, where it would let a copy pass."""
    student = canonical("student_id", given)
    marked = _ids_being_marked()
    if marked and student not in marked:
        raise ValueError(
            f"This quiz is for {student!r}, but {marked[0]!r} is being marked. Pass "
            "student_id=prw.exercises.student_id(typed). If nobody is being marked, unset "
            f"{_VARIABLE}."
        )
    return student


@checks_keywords
def student_id(typed: Any, *, needs_grader: bool = True) -> str:
    """Give the id that the grader knows, or else the one that the student typed.

    A copied notebook carries its author's id, so under a grader the typed one counts only if it
    is the student's own. That is the environment variable ``PRWIDGETS_STUDENT_ID`` if it is set,
    and else the id in nbgrader's folders, or the e-mail address that Gradescope has. When the two
    differ, the grader's terminal and the feedback on each wrong answer say so.

    Parameters
    ----------
    typed : str or int
    needs_grader : bool, default True
        What to do under a grader that names no student: raise `RuntimeError` if true, or else
        trust the typed id, with a warning on the grader's terminal.

    Returns
    -------
    str

    Examples
    --------
    >>> import prwidgets as prw
    >>> prw.exercises.student_id(" S1024 ")
    's1024'
    """
    marked = _ids_being_marked()
    if marked:
        return _among(marked, typed)
    if is_under_grader() and needs_grader:
        _tell_grader(f"NOT MARKED. {_NOBODY_NAMED}")
        raise RuntimeError(_NOBODY_NAMED)
    student = canonical("Your student id", typed)
    if is_under_grader():
        return _with_remark(student, f"{_NOBODY_NAMED} The typed id, {student!r}, is trusted.")
    if student == EXAMPLE_ID:
        warn(_NOT_THEIR_OWN)
        return StudentId(student, _NOT_THEIR_OWN)
    return student


def _among(marked: list[str], typed: Any) -> str:
    """Choose one of the ids that are being marked, with a remark if anything speaks against it."""
    try:
        student = canonical("Your student id", typed)
    except ValueError:
        student = ""
    named = _graders_ids()
    if named and marked[0] not in named:
        doubt = f"the grader names {named[0]!r}. Unset {_VARIABLE} to mark that student"
    elif student not in marked:
        doubt = f"the id typed is {typed!r}"
    else:
        return student
    return _with_remark(marked[0], f"This is marked on the data of {marked[0]!r}, but {doubt}.")


def _with_remark(student: str, remark: str) -> StudentId:
    _tell_grader(remark)
    return StudentId(student, remark)


def _tell_grader(message: str) -> None:
    """Write to the terminal that the grader runs in. Nobody reads a marked notebook's outputs."""
    print(f"prwidgets: {message}", file=sys.__stderr__, flush=True)
