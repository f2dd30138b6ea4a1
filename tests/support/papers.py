"""Students' papers for an assignment, filled in as a student would."""

import contextlib
import re
import runpy

import nbformat

from prwidgets.exercises import answer_key
from tests.support.docs import PROJECT

ASSIGNMENTS = PROJECT / "notebooks" / "assignments"
SHIPPED = {
    "nbgrader": ASSIGNMENTS / "nbgrader/source/counting",
    "otter": ASSIGNMENTS / "otter/choosing",
}
FUNCTION = "lambda y, scores, threshold: y[scores >= threshold].mean()"


def script_of(folder):
    with contextlib.chdir(folder):
        return runpy.run_path("questions.py")


def right_answers(folder, student):
    """Give the source of each answer, by name."""
    (row,) = answer_key([student], script_of(folder)["questions"]).to_dict("records")
    return {name: FUNCTION if "TP" in str(value) else repr(value) for name, value in row.items()}


def hand_in(blank, destination, typed_id, answers):
    notebook, waiting = nbformat.read(blank, as_version=4), dict(answers)
    for cell in notebook.cells:
        cell.source = cell.source.replace('my_id = "example"', f"my_id = {typed_id!r}")
        found = re.match(r"(?:def )?(\w+)( = |\(y_true)", cell.source)
        if found and found[1] in waiting:
            cell.source = f"{found[1]} = {waiting.pop(found[1])}"
    assert not waiting
    destination.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, destination)
