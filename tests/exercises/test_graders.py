"""The two assignments, through real nbgrader and real otter-grader."""

import json
from concurrent.futures import ThreadPoolExecutor

import nbformat
from nbgrader.api import Gradebook

from prwidgets import exercises
from scripts.student_copies import RELEASED, nbgrader_generate, otter_assign, run

FUNCTION = """lambda y, scores, threshold: y[scores {} threshold].mean()"""


def sources(path):
    return [cell.source for cell in nbformat.read(path, as_version=4).cells]


def submit(released, destination, typed_id, answers, placeholder):
    """Fill in a student's copy: the id, then each answer cell in turn."""
    notebook, waiting = nbformat.read(released, as_version=4), list(answers.items())
    for cell in notebook.cells:
        cell.source = cell.source.replace('my_id = "example"', f"my_id = {typed_id!r}")
        if cell.cell_type == "code" and placeholder in cell.source and waiting:
            cell.source = "{} = {}".format(*waiting.pop(0))
    destination.parent.mkdir(parents=True)
    nbformat.write(notebook, destination)


def answers_of(student, questions):
    (row,) = exercises.answer_key([student], questions).to_dict("records")
    return {name: repr(answer) for name, answer in row.items()}


def counting(student):
    quiz = exercises.Quiz(student_id=student, seed="counting")
    metrics = {name: quiz.compute_metric(name) for name in ("precision", "recall", "f1")}
    return {"cells": quiz.fill_matrix(), **metrics, "metric": quiz.choose_metric()}


def choosing(student):
    quiz = exercises.Quiz(student_id=student, seed="choosing")
    return {
        "threshold": quiz.find_threshold(),
        "after_move": quiz.predict_effect("precision"),
        "when_rare": quiz.predict_effect("precision", prevalence=0.01),
    }


def test_nbgrader(tmp_path):
    released = nbgrader_generate(tmp_path)
    assert sources(released) == sources(RELEASED[0]), "run python -m scripts.student_copies"
    right, partly = answers_of("right", counting), answers_of("partly", counting)
    partly["precision"], partly["recall"] = partly["recall"], partly["precision"]
    submissions = {
        "right": ("right", right),
        "partly": ("partly", partly),
        "blank": ("example", {}),
        "copier": ("right", right),
    }
    for student, (typed_id, answers) in submissions.items():
        destination = tmp_path / "submitted" / student / "counting/counting.ipynb"
        submit(released, destination, typed_id, answers, "YOUR CODE HERE")
    run(tmp_path, "nbgrader", "autograde", "counting")
    with Gradebook(f"sqlite:///{tmp_path}/gradebook.db") as book:
        marks = {
            student: book.find_submission("counting", student).score for student in submissions
        }
    assert marks.pop("copier") <= 2
    assert marks == {"right": 10, "partly": 8, "blank": 0}


def test_otter(tmp_path):
    released = otter_assign(tmp_path)
    assert sources(released) == sources(RELEASED[1]), "run python -m scripts.student_copies"
    (autograder,) = tmp_path.glob("dist/autograder/*.zip")
    right = answers_of("right", choosing) | {"my_precision": FUNCTION.format(">=")}
    partly = answers_of("partly", choosing) | {"my_precision": FUNCTION.format(">")}
    submissions = {
        "right": ("right", right),
        "partly": ("partly", partly),
        "blank": ("example", {}),
        "copier": ("right", right),
    }

    def grade(student):
        folder = tmp_path / student
        submit(released, folder / "choosing.ipynb", *submissions[student], "...")
        command = "otter", "run", "-a", autograder, "choosing.ipynb"
        run(folder, *command, PRWIDGETS_STUDENT_ID=student)
        tests = json.loads((folder / "results.json").read_text())["tests"]
        return sum(test.get("score", 0) for test in tests)

    with ThreadPoolExecutor() as pool:
        marks = dict(zip(submissions, pool.map(grade, submissions), strict=True))
    assert marks.pop("copier") <= 7
    assert marks == {"right": 10, "partly": 6, "blank": 0}
