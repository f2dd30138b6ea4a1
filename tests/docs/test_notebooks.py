"""How the lessons are stored. nbval itself runs them."""

import re
import subprocess
import sys
from functools import partial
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


def numbers_in_prose(cell):
    return numbers_in(re.sub(r"\]\(.*?\)|(\d{4}, )?CC BY 4\.0", " ", cell.source))


def text_of(cell):
    """Give a code cell's source, and the words of its outputs."""
    outputs = [
        output.get("text") or " ".join(text for kind, text in output.data.items() if "text" in kind)
        for output in cell.outputs
    ]
    words = re.sub(r"<(style|svg).*?</\1>|<[^>]*>", " ", "\n".join(outputs), flags=re.S)
    return f"{words} {cell.source}"


def is_shown(number, text):
    """Whether a text has the number, or one that rounds to it."""
    decimals = len(number.rstrip("%").partition(".")[2]) + (2 if number.endswith("%") else 0)
    tolerance = 0.501 * 10**-decimals if decimals else 0
    return any(abs(value_of(each) - value_of(number)) <= tolerance for each in numbers_in(text))


def paragraphs(path):
    """Give each Markdown cell's numbers, and a function that says whether one is borne out.

    A number must be in the code cell just before or just after. For any other, the Markdown cell's
    metadata names the cell that has it, as in "sources": {"0.85": "<the cell's id>"}.
    A number that is no result, as in "1 in 100", has null there.
    """
    cells = nbformat.read(path, as_version=4).cells
    texts = {cell.id: text_of(cell) for cell in cells if cell.cell_type == "code"}
    for place, cell in enumerate(cells):
        if cell.cell_type == "markdown":
            before = [texts[each.id] for each in cells[:place] if each.id in texts]
            after = [texts[each.id] for each in cells[place:] if each.id in texts]
            beside = " ".join(before[-1:] + after[:1])
            sources = {
                number: number if source is None else texts[source]
                for number, source in cell.metadata.get("sources", {}).items()
            }
            yield numbers_in_prose(cell), partial(is_borne_out, beside, sources)


def is_borne_out(beside, sources, number):
    return is_shown(number, sources.get(number, beside))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_number_in_the_prose_is_in_the_cell_that_it_is_about(path):
    """nbval pins what the cells show, so the prose cannot drift from what they compute."""
    checked = [(numbers, is_true) for numbers, is_true in paragraphs(path) if numbers]
    assert [n for numbers, is_true in checked for n in numbers if not is_true(n)] == []
    # The check is of use only if it would turn most other numbers down.
    arbitrary = [*map(str, range(100)), *(f"{each / 100:.2f}" for each in range(100))]
    assert np.mean([is_true(number) for _, is_true in checked for number in arbitrary]) < 0.2


def test_the_index_and_each_lesson_lead_on_in_order():
    def links(path):
        return re.findall(r"\((\w+\.ipynb)\)", path.read_text(encoding="utf-8"))

    assert links(INDEX) == [path.name for path in NOTEBOOKS]
    for path, following in zip(NOTEBOOKS, [*NOTEBOOKS[1:], INDEX], strict=True):
        assert links(path)[-1] == following.name
        assert "prw-question" in path.read_text(encoding="utf-8").partition("## Exercises")[2]
