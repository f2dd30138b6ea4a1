"""The lessons' own widgets."""

from playwright.sync_api import expect

from tests.browser.page import BUSY, LEMONS, expect_dot, point_in, slider, tab_to, violations

BOUNDARY = """import numpy as np
from sklearn.svm import SVC
X = np.random.default_rng(0).normal(size=(80, 2))
y = np.hypot(*X.T) < 1
model = SVC().fit(X, y)
ring = prw.Evaluation.from_estimator(model, X, y)
display(prw.DecisionBoundary(ring, model))
prw.ThresholdSlider(ring)"""


def test_boundary_map_and_questions(open_notebook, tmp_path):
    cells = [
        LEMONS + "quiz = prw.exercises.Quiz(ev)",
        BOUNDARY,
        "view = prw.FScoreMap(ev)\nview",
        "display(quiz.fill_matrix(), quiz.predict_effect('recall', threshold=0.8))",
    ]
    notebook = open_notebook(cells, color_scheme="dark", viewport={"width": 1280, "height": 2400})
    page, keys = notebook.page, notebook.page.keyboard
    expect(page.get_by_role("radio", name="same")).to_be_visible()
    notebook.wait_for_charts()

    boundary = notebook.output(0)
    region, drawn = (
        boundary.locator(".prw-stand-in path").first,
        boundary.locator(".bqplot path.line"),
    )
    before = region.get_attribute("d"), drawn.get_attribute("d")
    notebook.start(BUSY.format(tmp_path / "go"))
    slider(page).press("PageDown")
    expect(region).to_be_visible()
    assert region.get_attribute("d") != before[0]
    (tmp_path / "go").touch()
    notebook.finish()
    expect(region).to_be_hidden()
    expect(drawn).not_to_have_attribute("d", before[1])
    expect(boundary.locator(".bqplot .dot")).to_have_count(80)

    chart = notebook.output(2).locator(".prw-chart")
    page.mouse.click(*point_in(chart.locator(".prw-surface"), 0.325 / 1.05, 0.125 / 1.05))
    notebook.wait_for("(view.precision, view.recall) == (0.9, 0.3)")
    page.get_by_role("slider", name="Recall", exact=True).press("ArrowRight")
    page.get_by_role("slider", name="Beta").press("ArrowRight")
    expect(page.get_by_role("group", name="F2")).to_contain_text("0.367")
    expect_dot(notebook, chart, 0.32, 0.9, place=-1)

    page.get_by_role("textbox", name="True positives").focus()
    for count in ("16", "4", "8"):
        keys.type(count)
        keys.press("Tab")
    keys.type("12")
    keys.press("Enter")
    expect(page.get_by_role("status").filter(has_text="You swapped")).to_be_visible()
    tab_to(page, page.get_by_role("radio", name="up"))
    keys.press("ArrowRight")
    keys.press("Enter")
    expect(page.get_by_role("status").filter(has_text="Right.")).to_be_visible()
    assert violations(page) == []

    # The verdict goes at once, even while the kernel is busy, and does not come back.
    right = page.get_by_text("Right.")
    notebook.start(BUSY.format(tmp_path / "again"))
    keys.press("ArrowRight")
    expect(right).to_be_hidden()
    (tmp_path / "again").touch()
    notebook.finish()
    expect(right).to_have_count(0)
