"""Every lesson opens in JupyterLab with every widget drawn."""

import nbformat
import pytest
from playwright.sync_api import expect

from scripts.student_copies import SOLVED
from tests.docs.test_notebooks import NOTEBOOKS


@pytest.mark.parametrize("path", [*NOTEBOOKS, *SOLVED], ids=lambda path: path.stem)
def test_every_widget_is_drawn(open_notebook, path):
    cells = nbformat.read(path, as_version=4).cells
    outputs = [output for cell in cells for output in cell.get("outputs", ())]
    views = sum('class="prw ' in output.get("data", {}).get("text/html", "") for output in outputs)
    notebook = open_notebook(path, viewport={"width": 1280, "height": 9000})
    live = notebook.page.locator(".jp-OutputArea-output:has(.prw-view.lm-Widget .prw)")
    expect(live).to_have_count(views)
    notebook.wait_for_charts()
    expect(
        notebook.page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
    ).to_have_count(0)
