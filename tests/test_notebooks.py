"""How the lessons are stored. nbval itself runs them."""

import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

PROJECT = Path(__file__).parents[1]
NOTEBOOKS = sorted((PROJECT / "notebooks").glob("*.ipynb"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_stored_with_previews_and_no_widget_state(path):
    text = path.read_text(encoding="utf-8")
    assert 'class=\\"prw ' in text
    assert "application/vnd.jupyter.widget" not in text
    assert "nbval" not in text.lower(), "no cell may opt out of the comparison"


@pytest.mark.parametrize(
    ("kind", "right", "wrong"),
    [("text/html", ">0.667<", ">0.668<"), ("text/plain", "0.45", "0.46")],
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
