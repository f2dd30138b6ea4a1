"""The cells that an assignment's notebook has under either grader."""

import json
import math
from textwrap import indent
from typing import Any, TypeAlias

from .._core.messages import counted
from ._assignment import Assignment, Item
from ._identity import EXAMPLE_ID

Cell: TypeAlias = dict[str, Any]

_HOW_TO_ANSWER = """\
Type your student id in the next cell, exactly as it is on the roster, and choose *Run → Run All \
Cells*. You get data of your own. Your work is marked on the data for your id, so a friend's \
answers will not do.

The box with each question lets you try an answer, but **only what you put in the answer cell is \
marked**. Run the cell after it for a hint. A right answer gives no output there, and the box \
says so."""
_SETUP = """\
from questions import questions

import prwidgets as prw

student = prw.exercises.student_id(my_id, needs_grader=True)
asked = questions(student)
print(f"These questions are for the id {student!r}.")"""


def cell(kind: str, source: str, **metadata: Any) -> Cell:
    unrun: Cell = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "source": source, "metadata": metadata, **unrun}


def _fallible(source: str) -> Cell:
    """Make a cell at whose error Run All goes on, so that every question is still shown."""
    return cell("code", source, tags=["raises-exception"])


def opening(assignment: Assignment) -> list[Cell]:
    """Give the title, the cell for the id, and the cell that makes the questions."""
    return [
        cell("markdown", f"{assignment.opening}\n\n{_HOW_TO_ANSWER}"),
        cell("code", f'my_id = "{EXAMPLE_ID}"'),
        cell("code", _SETUP),
    ]


def heading(item: Item, number: int) -> Cell:
    wording = item.task.wording
    if wording.choices:
        request = f"Set `{item.name}` to one of {', '.join(map(_quoted, wording.choices))}."
    elif len(wording.fields) > 1:
        request = f"Put the counts in `{item.name}`, in place of the dots."
    elif wording.fields:
        request = f"Set `{item.name}` to a number, in place of the dots."
    else:
        request = f"Fill in the function `{item.name}`."
    return cell("markdown", f"## Question {number} ({counted(item.points, 'point')})\n\n{request}")


def _quoted(text: str) -> str:
    return f'`"{text}"`'


def showing(item: Item) -> Cell:
    question = f'asked["{item.name}"]'
    if _is_function(item) or not item.task.metrics:
        return cell("code", question)
    metrics = json.dumps(list(dict.fromkeys(item.task.metrics)))
    return cell(
        "code",
        f"question = {question}\n"
        "display(question, prw.ThresholdSlider(question.evaluation))\n"
        f"prw.MetricReadout(question.evaluation, {metrics}, confidence_level=None)",
    )


def answering(item: Item, begin: str, end: str) -> Cell:
    """Write the answer cell. The grader takes out what lies between its two marks."""
    fields = item.task.wording.fields
    if _is_function(item):
        (metric,) = item.task.metrics
        body = [
            f'"""Return the {metric}."""',
            begin,
            "rows = prw.Evaluation(y_true, y_score, threshold=threshold)",
            f'return rows.metrics(["{metric}"]).iloc[0]',
            end,
        ]
        head = f"def {item.name}(y_true, y_score, threshold):"
        return _fallible(head + "\n" + indent("\n".join(body), "    "))
    blank = "{" + ", ".join(f'"{name}": ...' for name in fields) + "}" if len(fields) > 1 else "..."
    solved = f"{item.name} = {_as_python(item.task.solution)}"
    return _fallible("\n".join([f"{item.name} = {blank}", begin, solved, end]))


def checking(item: Item) -> Cell:
    return _fallible(f'asked["{item.name}"].check({item.name})')


def _is_function(item: Item) -> bool:
    return not (item.task.wording.fields or item.task.wording.choices)


def _as_python(solution: object) -> str:
    if isinstance(solution, float) and not math.isfinite(solution):
        return f'float("{solution}")'
    return json.dumps(solution)
