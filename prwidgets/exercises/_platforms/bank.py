"""The variants of each of an assignment's questions, in the terms that both platforms share."""

import math
from collections import defaultdict
from typing import Any, NamedTuple

from .._assignment import Assignment
from .._attempts import Wording
from .._keys import key_of
from .._numbers import HOW_TO_GIVE_IT
from .._question import Task
from .spans import Span, spans_of_a_number, spans_of_a_threshold

_AS_A_DECIMAL = "Give it as a decimal number, to two places or more."


class Cell(NamedTuple):
    """One box of a confusion matrix to fill in."""

    name: str
    label: str
    answer: int
    # By the wrong count that a known mistake puts there.
    hints: dict[int, str]


class Variant(NamedTuple):
    """One question on one set of data. It has choices, cells or spans."""

    prompt: str
    exhibits: dict[str, str]
    worked_solution: str
    # Each choice's hint, which is "" for the right one.
    choices: dict[str, str] | None = None
    cells: list[Cell] | None = None
    spans: list[Span] | None = None
    # For a number that is in no span.
    other_hint: str = ""


class Group(NamedTuple):
    """A question of the assignment. The platform draws one of its variants for each student."""

    name: str
    points: float
    variants: list[Variant]


class Bank(NamedTuple):
    """All that goes into a platform's file."""

    name: str
    title: str
    introduction: str
    groups: list[Group]
    # Why each of the other questions is not in it, by their names.
    left_out: dict[str, str]


def bank_of(assignment: Assignment) -> Bank:
    papers = [{item.name: item.task for item in paper} for paper in assignment.papers]
    if any(paper.keys() != papers[0].keys() for paper in papers):
        raise ValueError("questions(student) must give every student questions of the same names.")
    groups, left_out = [], {}
    for name, _, points in assignment.items:
        # Students who get the same words get the same question, which need be there only once.
        tasks = {repr(paper[name].wording): paper[name] for paper in papers}.values()
        if reason := next(filter(None, map(_why_it_cannot_be_marked, tasks)), ""):
            left_out[name] = reason
        else:
            groups.append(Group(name, points, list(map(_variant, tasks))))
    if not groups:
        reasons = "; ".join(f"{name}, because {reason}" for name, reason in left_out.items())
        raise ValueError(f"A platform can mark none of these questions: {reasons}.")
    title, _, introduction = assignment.opening.removeprefix("# ").partition("\n")
    return Bank(assignment.name, title, introduction.strip(), groups, left_out)


def _why_it_cannot_be_marked(task: Task) -> str:
    wording = task.wording
    if not wording.fields and not wording.choices:
        return "it is answered with code"
    if wording.fields and not wording.exhibits and task.metrics:
        return "its rows are too many to list. Pass student_id= to its Quiz, for a small sample"
    if isinstance(task.solution, float) and math.isnan(task.solution):
        return "its answer is that the metric is undefined, which cannot be typed as a number"
    return ""


def _variant(task: Task) -> Variant:
    wording, key = task.wording, key_of(task)
    assert key is not None
    prompt = wording.prompt.replace(HOW_TO_GIVE_IT, _AS_A_DECIMAL)
    plain = Variant(prompt, dict(wording.exhibits), task.worked_solution)
    if key["kind"] == "choice":
        return plain._replace(choices=key["feedback"])
    if key["kind"] == "matrix":
        return plain._replace(cells=_cells(wording, key))
    if key["kind"] == "threshold":
        hint = "That is far outside the scores."
        return plain._replace(spans=spans_of_a_threshold(key), other_hint=hint)
    return plain._replace(spans=spans_of_a_number(task, key), other_hint=key["words"]["far"])


def _cells(wording: Wording, key: dict[str, Any]) -> list[Cell]:
    """Give each box its hints. It is marked by itself, so they can only say what is likely."""
    cells = []
    for place, (name, label) in enumerate(wording.fields.items()):
        causes = defaultdict(list)
        for counts, cause in key["mixUps"]:
            if counts[place] != key["truth"][name]:
                causes[int(counts[place])].append(cause)
        hints = {count: f"A likely cause: {' Or: '.join(each)}" for count, each in causes.items()}
        cells.append(Cell(name, label, int(key["truth"][name]), hints))
    return cells
