"""Rules with several controls, and views that fail, in a real page."""

from playwright.sync_api import expect

from tests.browser.page import LEMONS, counts, type_threshold
from tests.support.docs import package_with


def test_the_contributing_pages_model_plays_both_of_its_controls(open_notebook, tmp_path):
    folder = package_with("Add a kind of model", tmp_path)
    cell = f"""import sys; sys.path.insert(0, {str(folder)!r})
# The tests' kernels start with the installed package already imported.
for name in [name for name in sys.modules if name.startswith("prwidgets")]: del sys.modules[name]
import numpy as np, prwidgets as prw
from prwidgets._models.window.model import Window
window = Window(np.arange(100) / 100)
prw.Explorer(window)"""
    notebook = open_notebook([cell])
    output = notebook.output()
    low, high = (output.get_by_role("slider", name=f"{end} threshold") for end in ("low", "high"))
    expect(output).to_contain_text("60 scores are inside")
    low.press("Shift+ArrowRight")
    notebook.wait_for("window.low == 0.3")
    expect(output).to_contain_text("50 scores are inside")
    # With the kernel busy, only a table that has heard of the first move can give this.
    notebook.page.wait_for_timeout(500)
    notebook.start("import time; time.sleep(3)")
    high.press("Shift+ArrowLeft")
    expect(output).to_contain_text("40 scores are inside", timeout=2000)
    notebook.finish()
    notebook.wait_for("window.high == 0.7")


def test_a_view_that_fails_says_so_while_the_others_go_on(open_notebook):
    cells = [LEMONS + "prw.Explorer(ev)", "broken = prw.MetricReadout(ev)\nbroken"]
    notebook = open_notebook(cells)
    expect(notebook.output(1)).to_contain_text("0.667")
    notebook.run("broken._panel.readouts = lambda *_: 1 / 0")
    type_threshold(notebook.output(0), "0.9")
    expect(notebook.output(1).get_by_role("alert")).to_contain_text("ZeroDivisionError")
    assert counts(notebook.output(0)) == (3, 0, 17, 20)
    notebook.run("del broken._panel.readouts; ev.threshold = 0.5")
    expect(notebook.output(1).get_by_role("alert")).to_have_count(0)
