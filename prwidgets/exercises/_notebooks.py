"""An assignment as the solved notebook from which nbgrader or otter makes the students' copy."""

import json
from collections.abc import Callable

from .._version import __version__
from . import _cells
from ._assignment import Assignment, Item
from ._cells import Cell, cell

# Otter's autograder installs the package from this file, which travels in its zip.
WHEEL = f"prwidgets-{__version__}-py3-none-any.whl"

_OTTER_SETTINGS = """\
# ASSIGNMENT CONFIG
name: {name}
files: {files}
requirements: {requirements}
generate: true
# This run would have no student, so it would be refused.
run_tests: false
init_cell: false
export_cell: false
tests:
  ok_format: false"""
# A test makes the questions again, because otter does not restore a cell that a student changed.
_OTTER_TEST = """\
# HIDDEN
def test_{name}(my_id, {name}):
    from questions import questions

    import prwidgets as prw

    student = prw.exercises.student_id(my_id, needs_grader=True)
    questions(student)["{name}"].check({name})"""


def _for_nbgrader(assignment: Assignment) -> list[Cell]:
    title, id_cell, setup = _cells.opening(assignment)
    cells = [title, id_cell, _in_role(setup, "setup", locked=True)]
    for number, item in enumerate(assignment.items, start=1):
        answer = _cells.answering(item, "### BEGIN SOLUTION", "### END SOLUTION")
        test = _cells.checking(item)
        cells += [
            _cells.heading(item, number),
            _in_role(_cells.showing(item), f"show_{item.name}", locked=True),
            _in_role(answer, f"answer_{item.name}", solution=True),
            _in_role(test, f"check_{item.name}", locked=True, grade=True, points=item.points),
        ]
    return cells


def _in_role(plain: Cell, name: str, **role: float) -> Cell:
    no_role = dict.fromkeys(["grade", "locked", "solution", "task"], False)
    plain["metadata"]["nbgrader"] = {"grade_id": name, "schema_version": 3, **no_role, **role}
    return plain


def _for_otter(assignment: Assignment) -> list[Cell]:
    # JSON is YAML too.
    settings = _OTTER_SETTINGS.format(
        name=json.dumps(assignment.name),
        files=json.dumps(sorted({*assignment.files, WHEEL})),
        requirements=json.dumps([f"./files/{WHEEL}"]),
    )
    cells = [cell("raw", settings), *_cells.opening(assignment)]
    for number, item in enumerate(assignment.items, start=1):
        cells += _otter_question(item, number)
    return cells


def _otter_question(item: Item, number: int) -> list[Cell]:
    settings = f'name: "{item.name}"\npoints: {item.points}\ncheck_cell: false'
    return [
        cell("raw", f"# BEGIN QUESTION\n{settings}"),
        _cells.heading(item, number),
        _cells.showing(item),
        cell("raw", "# BEGIN SOLUTION"),
        _cells.answering(item, "# BEGIN SOLUTION NO PROMPT", "# END SOLUTION"),
        cell("raw", "# END SOLUTION"),
        _cells.checking(item),
        cell("raw", "# BEGIN TESTS"),
        cell("code", _OTTER_TEST.format(name=item.name)),
        cell("raw", "# END TESTS"),
        cell("raw", "# END QUESTION"),
    ]


GRADERS: dict[str, Callable[[Assignment], list[Cell]]] = {
    "nbgrader": _for_nbgrader,
    "otter": _for_otter,
}


def notebook_text(assignment: Assignment, grader: str) -> str:
    cells = [
        made | {"id": f"cell-{index}", "source": made["source"].splitlines(keepends=True)}
        for index, made in enumerate(GRADERS[grader](assignment))
    ]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"
