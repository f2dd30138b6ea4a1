"""How the lessons are stored. nbval itself runs them."""

import re
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import pytest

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
    [("text/html", ">0.667<", ">0.668<"), ("text/plain", "0.462", "0.463")],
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


def numbers_in(text):
    return re.findall(r"(?<![\w.])\d[\d,_]*(?:\.\d+)?(?<![,_])%?", text)


def value_of(number):
    return float(re.sub("[,_%]", "", number)) / (100 if number.endswith("%") else 1)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_number_in_the_prose_is_in_a_cell(path):
    """nbval pins what the cells show, so the prose cannot drift from what they compute."""
    prose, shown = "", ""
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "markdown":
            prose += re.sub(r"\]\(.*?\)|(\d{4}, )?CC BY 4\.0", " ", cell.source) + "\n"
        else:
            texts = [
                out.get("text") or " ".join(t for k, t in out.data.items() if "text" in k)
                for out in cell.outputs
            ]
            shown += re.sub(r"<(style|svg).*?</\1>|<[^>]*>", " ", "\n".join(texts), flags=re.S)
            shown += f" {cell.source} "
    known = np.array([value_of(number) for number in numbers_in(shown)])

    def is_known(number):
        decimals = len(number.rstrip("%").partition(".")[2]) + 2 * number.endswith("%")
        return np.abs(known - value_of(number)).min() <= (0.501 * 10**-decimals if decimals else 0)

    assert [number for number in numbers_in(prose) if not is_known(number)] == []


def test_the_index_and_each_lesson_lead_on_in_order():
    def links(path):
        return re.findall(r"\((\w+\.ipynb)\)", path.read_text(encoding="utf-8"))

    assert links(INDEX) == [path.name for path in NOTEBOOKS]
    for path, following in zip(NOTEBOOKS, [*NOTEBOOKS[1:], INDEX], strict=True):
        assert links(path)[-1] == following.name
        assert "prw-question" in path.read_text(encoding="utf-8").partition("## Exercises")[2]


@pytest.mark.parametrize(
    "path",
    [path for path in NOTEBOOKS if "find_threshold" in path.read_text(encoding="utf-8")],
    ids=lambda path: path.stem,
)
def test_no_search_is_solved_by_its_starting_state(path):
    made = {"display": lambda *views: None}
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            exec(cell.source, made)
    question = made["question"]
    question.check(question._task.solution)
    with pytest.raises(AssertionError, match="too low"):
        question.check(question.evaluation.threshold)
