"""An assignment as its instructor wrote it: a folder with questions.py in it."""

import contextlib
import keyword
import runpy
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ._identity import EXAMPLE_ID
from ._question import Question, Task

SCRIPT = "questions.py"
# The notebook and otter's tests use these names themselves.
_TAKEN = {"asked", "display", "env", "my_id", "prw", "question", "questions", "student"}


class Item(NamedTuple):
    """One question, as one student gets it. Its answer goes in a variable of its name."""

    name: str
    task: Task
    points: float


class Assignment(NamedTuple):
    """What is needed to write the notebook."""

    name: str
    # Markdown: a title, and then any words of the instructor's.
    opening: str
    # The questions of each student who was asked for.
    papers: list[list[Item]]
    # The files and folders that go to the students and to the grader with the notebook.
    files: list[str]

    @property
    def items(self) -> list[Item]:
        return self.papers[0]


def read_assignment(folder: Path, students: Sequence[str] = (EXAMPLE_ID,)) -> Assignment:
    if not (folder / SCRIPT).is_file():
        raise ValueError(f"{folder} has no {SCRIPT}. The instructor's guide shows what it holds.")
    # Data is read from beside the script, as it will be in the notebook.
    with contextlib.chdir(folder):
        script = runpy.run_path(SCRIPT)
        if not callable(script.get("questions")):
            raise ValueError(f"{SCRIPT} must define a function, questions(student).")
        papers = [_items(script["questions"](each), script.get("POINTS", {})) for each in students]
    name = folder.resolve().name
    # The files for Moodle and Canvas hold the answers, and so must never be handed out.
    banks = {f"{name}.xml", f"{name}.zip"}
    files = [
        path.name
        for path in sorted(folder.iterdir())
        if path.suffix != ".ipynb"
        and path.name not in banks
        and not path.name.startswith((".", "__pycache__"))
    ]
    opening = f"# {(script['__doc__'] or name).strip()}"
    return Assignment(name, opening, papers, files)


def _items(questions: Any, points: Mapping[str, float]) -> list[Item]:
    if not isinstance(questions, Mapping) or not questions:
        raise ValueError("questions(student) must return a dict of questions, by their names.")
    for name, question in questions.items():
        if not str(name).isidentifier() or keyword.iskeyword(name) or name in _TAKEN:
            raise ValueError(
                f"Students put each answer in a variable with its question's name, which cannot "
                f"be {name!r}. Choose another, such as 'best_recall'."
            )
        if not isinstance(question, Question):
            raise ValueError(f"{name!r} is not a question. Make it with a method of Quiz.")
    for name, worth in points.items():
        if name not in questions:
            raise ValueError(f"POINTS has {name!r}, but the questions are {', '.join(questions)}.")
        if not isinstance(worth, int | float) or not worth >= 0:
            raise ValueError(f"POINTS gives {name!r} {worth!r}. Give a number, 0 or more.")
    return [Item(name, asked._task, points.get(name, 1)) for name, asked in questions.items()]
