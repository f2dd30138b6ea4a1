"""How the lessons are stored. nbval itself runs them."""

import re
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import pytest

from prwidgets.exercises._course import COURSE
from tests.support.lessons import Lesson
from tests.support.prose import is_shown, numbers_in, prose_of, rounds_to, sums_in
from tests.support.widgets import words_of

PROJECT = Path(__file__).parents[2]
NOTEBOOKS = sorted((PROJECT / "notebooks").glob("*.ipynb"))[1:]
INDEX = PROJECT / "notebooks" / "00_start_here.ipynb"


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_stored_with_previews_and_no_widget_state(path):
    text = path.read_text(encoding="utf-8")
    assert "<img" in text
    assert "<svg" not in text, "GitHub and an untrusting JupyterLab strip inline SVG"
    assert "model not found" in text, "it should say what to do when it is reopened"
    assert "application/vnd.jupyter.widget" not in text
    assert "nbval" not in text.lower(), "no cell may opt out of the comparison"


@pytest.mark.parametrize(
    ("kind", "right", "wrong"),
    [("text/html", ">0.667<", ">0.668<"), ("text/plain", "0.727", "0.728")],
)
def test_a_changed_number_fails(tmp_path, kind, right, wrong):
    notebook = nbformat.read(NOTEBOOKS[0], as_version=4)
    outputs = [output.data for cell in notebook.cells for output in cell.get("outputs", ())]
    output = next(data for data in outputs if right in data.get(kind, ""))
    output[kind] = output[kind].replace(right, wrong)
    nbformat.write(notebook, tmp_path / "changed.ipynb")
    options = ["-c", PROJECT / "pyproject.toml", "-n0", "-p", "no:cacheprovider"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", *options, tmp_path], capture_output=True, text=True
    )
    assert "1 failed" in run.stdout
    assert f"mismatch '{kind}'" in run.stdout


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_prose_agrees_with_the_screens_after_run_all(path):
    lesson = Lesson(path)
    assert lesson.after_run_all == lesson.when_shown, "a later cell has changed an earlier picture"
    unfounded, lets_by = [], []
    # The check is of use only if it would turn most other numbers down.
    arbitrary = [*map(str, range(100)), *(f"{each / 100:.2f}" for each in range(100))]
    for place, cell in enumerate(lesson.cells):
        if cell.cell_type == "markdown":
            prose, evidence = prose_of(cell), lesson.evidence(place)
            sums = list(sums_in(prose))
            assert [each for each in sums if not rounds_to(each[1], each[0])] == []
            evidence += " " + " ".join(claimed for claimed, _ in sums)
            unfounded += [(place, n) for n in numbers_in(prose) if not is_shown(n, evidence)]
            lets_by += [is_shown(number, evidence) for number in arbitrary[::7]]
    lesson.close()
    assert unfounded == []
    assert np.mean(lets_by) < 0.25


def markdown_of(path):
    cells = nbformat.read(path, as_version=4).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_each_prediction_has_a_hidden_answer_and_the_lesson_ends_with_a_recap(path):
    text = markdown_of(path)
    predictions = text.split("**Predict:**")[1:]
    assert predictions
    for after in predictions:
        assert "<details>\n<summary>Show the answer</summary>\n\n" in after.partition("\n## ")[0]
    assert re.findall("^## (.*)", text, re.M)[-2:] == ["Recap", "Exercises"]
    code = [c.source for c in nbformat.read(path, as_version=4).cells if c.cell_type == "code"]
    assert not any("except " in source for source in code)


@pytest.mark.parametrize(
    "term",
    [
        *("harmonic mean", "false-positive rate", "base rate", "accuracy", r"ROC\b", "calibrat"),
        *(
            "confidence interval",
            "guarantee",
            "strat(um|a)",
            r"weights?\b",
            "cluster",
            "p-value",
            "nDCG",
        ),
    ],
)
def test_a_term_is_explained_before_it_is_used_in_prose_or_on_screen(term):
    for path in NOTEBOOKS:
        for cell in nbformat.read(path, as_version=4).cells:
            shown = (out.get("data", {}).get("text/html", "") for out in cell.get("outputs", ()))
            text = words_of(" ".join(shown)) if cell.cell_type == "code" else prose_of(cell)
            # A link to the next lesson may name its subject.
            if re.search(rf"\b{term}", text.partition("Next: ")[0], re.I):
                assert re.search(rf"\*\*{term}[\w ]*\*\*", text, re.I), f"{path.name}: {text}"
                return
    pytest.fail("it is never used")


def test_no_two_lessons_set_the_same_exercise_and_none_is_left_unused():
    text = "".join(path.read_text(encoding="utf-8") for path in NOTEBOOKS)
    assert re.findall(r'practice\(\\"(.*?)\\"', text) == list(COURSE)


def test_the_index_and_each_lesson_lead_on_in_order():
    def links(path):
        return re.findall(r"\((\w+\.ipynb)\)", path.read_text(encoding="utf-8"))

    assert links(INDEX) == [path.name for path in NOTEBOOKS]
    for path, following in zip(NOTEBOOKS, [*NOTEBOOKS[1:], INDEX], strict=True):
        assert links(path)[-1] == following.name
        assert "prw-question" in path.read_text(encoding="utf-8").partition("## Exercises")[2]
