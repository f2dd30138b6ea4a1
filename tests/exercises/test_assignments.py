"""Writing an assignment's notebook, finding its student, and what a copy of it earns."""

import json
import subprocess
import sys
from itertools import pairwise

import pytest

from prwidgets.exercises import Quiz, student_id
from prwidgets.exercises._assignment import read_assignment
from prwidgets.exercises._notebooks import notebook_text
from tests.support.papers import SHIPPED, script_of


@pytest.mark.parametrize("grader", SHIPPED)
def test_the_shipped_notebooks_are_up_to_date(grader):
    folder = SHIPPED[grader]
    stored = (folder / f"{folder.name}.ipynb").read_text(encoding="utf-8")
    assert stored == notebook_text(read_assignment(folder), grader)


@pytest.mark.parametrize("grader", SHIPPED)
def test_the_solved_notebook_is_right(grader, monkeypatch):
    monkeypatch.syspath_prepend(SHIPPED[grader])
    monkeypatch.delitem(sys.modules, "questions", raising=False)
    cells = json.loads(notebook_text(read_assignment(SHIPPED[grader]), grader))["cells"]
    made = {"display": print}
    for cell in cells:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), made)
    verdicts = [question._attempts._state for question in made["asked"].values()]
    assert [(each.count, each.mistake) for each in verdicts] == [(1, None)] * 5


@pytest.mark.bulk
@pytest.mark.parametrize("grader", SHIPPED)
def test_copying_does_not_pay(grader):
    script = script_of(SHIPPED[grader])
    papers = [script["questions"](f"s{number}") for number in range(201)]
    points = {name: script["POINTS"].get(name, 1) for name in papers[0] if name != "my_precision"}
    earned = 0
    for author, copier in pairwise(papers):
        for name, worth in points.items():
            try:
                copier[name].check(author[name]._task.solution)
            except AssertionError:
                continue
            earned += worth
    assert earned / 200 / sum(points.values()) <= 0.3


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("", "must define a function"),
        ("def questions(student): return []", "must return a dict"),
        ("def questions(student): return {'f 1': q}", "cannot be 'f 1'"),
        ("def questions(student): return {'student': q}", "cannot be 'student'"),
        ("def questions(student): return {'a': 0.5}", "'a' is not a question"),
        ("def questions(student): return {'a': q}\nPOINTS = {'b': 2}", "POINTS has 'b'"),
        ("def questions(student): return {'a': q}\nPOINTS = {'a': '2'}", "Give a number"),
    ],
)
def test_a_faulty_script_is_explained(tmp_path, script, message):
    prelude = "from prwidgets.exercises import Quiz\nq = Quiz().fill_matrix()\n"
    (tmp_path / "questions.py").write_text(prelude + script)
    with pytest.raises(ValueError, match=message):
        read_assignment(tmp_path)


@pytest.mark.slow
def test_an_edited_notebook_is_not_replaced_unasked(tmp_path):
    (tmp_path / "questions.py").write_bytes((SHIPPED["otter"] / "questions.py").read_bytes())
    (notebook := tmp_path / f"{tmp_path.name}.ipynb").write_text("mine")
    command = [sys.executable, "-m", "prwidgets.exercises", "otter", tmp_path]
    assert "--force" in subprocess.run(command, capture_output=True, text=True).stderr
    assert notebook.read_text() == "mine"


@pytest.fixture
def work_in(tmp_path, monkeypatch):
    def work_in(folder):
        (tmp_path / folder).mkdir(parents=True)
        monkeypatch.chdir(tmp_path / folder)

    return work_in


@pytest.mark.parametrize(
    ("settings", "folder"),
    [
        ({}, "autograded/ada/week"),
        (
            {"directory_structure": "{student_id}/{nbgrader_step}/{assignment_id}"},
            "ada/autograded/week",
        ),
        (
            {"directory_structure": "{nbgrader_step}/{assignment_id}/by-{student_id}"},
            "autograded/week/by-ada",
        ),
        ({"autograded_directory": "marked"}, "marked/ada/week"),
    ],
)
def test_nbgraders_layouts(tmp_path, work_in, monkeypatch, settings, folder):
    lines = [f"c.CourseDirectory.{name} = {value!r}" for name, value in settings.items()]
    (tmp_path / "nbgrader_config.py").write_text("\n".join(lines))
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    work_in(folder)
    assert student_id("bo") == "ada"
    monkeypatch.setenv("PRWIDGETS_STUDENT_ID", "bo")
    assert "the grader names 'ada'" in student_id("bo").remark


@pytest.mark.parametrize("folder", ["autograded/week/ada", "somewhere/else"])
def test_a_layout_that_no_file_holds_is_not_guessed(tmp_path, work_in, monkeypatch, folder):
    (tmp_path / "source/week").mkdir(parents=True)
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    work_in(folder)
    with pytest.raises(RuntimeError, match="did not say whose notebook"):
        student_id("ada", needs_grader=True)


def test_gradescope_takes_any_of_the_submitters_own_names(tmp_path, work_in):
    users = [{"email": "Ada@example.com", "sid": "0042"}, {"email": "bo@example.com", "sid": None}]
    (tmp_path / "submission_metadata.json").write_text(json.dumps({"users": users}))
    work_in("submission")
    for typed in ("ada@example.com", "ada", "0042", "bo"):
        assert student_id(typed) == typed
    assert student_id("cy") == student_id(None) == "ada@example.com"
    with pytest.raises(ValueError, match="is being marked"):
        Quiz(student_id="cy")


@pytest.mark.parametrize("metadata", ["{}", ""])
def test_otter_alone_names_nobody_and_that_is_said(tmp_path, work_in, capfd, metadata):
    (tmp_path / "submission_metadata.json").write_text(metadata)
    work_in("submission")
    with pytest.raises(RuntimeError, match="did not say whose notebook"):
        student_id("ada")
    assert "NOT MARKED" in capfd.readouterr().err
    assert student_id("ada", needs_grader=False) == "ada"
    assert "The typed id, 'ada', is trusted" in capfd.readouterr().err
