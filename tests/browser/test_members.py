"""A row for each label, in JupyterLab and in a saved page."""

import pytest
from playwright.sync_api import expect

import prwidgets as prw
from tests.browser.page import BUSY, IMPORTS, drag, slider, tab, tab_to, violations
from tests.support.models import labels

MANY = f"{IMPORTS}ev = models.labels(count=1000)\nprw.Explorer(ev)"
# bqplot lays out only the figures that are in the window.
TALL = {"width": 1280, "height": 2400}


def expect_averages(scope, ev):
    wanted = [ev.report().loc[f"{how} avg"].iloc[:3] for how in ("micro", "macro")]
    texts = [f"{value:.3f}" for values in wanted for value in values]
    assert scope.locator(".prw-pooled b").all_inner_texts() == texts


def follow(scope, ev):
    """Give the model in this process the thresholds that the page shows."""
    for field in scope.locator(".prw-members").get_by_role("spinbutton").all():
        ev[field.get_attribute("aria-label").split()[-1]].threshold = float(field.input_value())


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_thousand_labels_by_keyboard(open_notebook, tmp_path, theme):
    notebook = open_notebook([MANY], color_scheme=theme, viewport=TALL)
    ev = labels(count=1000)
    page, keys = notebook.page, notebook.page.keyboard
    page.locator(".jp-Cell").first.focus()
    tab_to(page, page.get_by_role("searchbox"))
    keys.type("tag77")
    expect(page.get_by_text("1 to 8 of 11 labels that match").first).to_be_visible()
    tab_to(page, page.get_by_role("button", name="Next"))
    keys.press("Enter")
    expect(slider(page)).to_have_count(3)
    expect(page.locator(".prw-wait")).to_have_count(0)

    notebook.start(BUSY.format(tmp_path / "go"))
    for place, key in enumerate(["Home", "End"]):
        tab_to(page, slider(page).nth(place))
        keys.press(key)
    follow(page, ev)
    assert len(set(ev.thresholds.values())) == 3
    expect_averages(page, ev)
    expect(page.get_by_role("status").filter(has_text="Precision undefined")).to_be_attached()
    (tmp_path / "go").touch()
    notebook.finish()
    notebook.wait_for(f"ev.thresholds == {dict(ev.thresholds)}")

    tab_to(page, page.get_by_role("button", name="Open tag").last)
    keys.press("Enter")
    expect(page.locator(".prw-matrix")).to_be_visible()
    assert violations(page) == []
    tab(page, "Decide").click()
    expect(page.get_by_role("group", name="Best on this data")).to_contain_text("thresholds")
    assert violations(page) == []


def test_several_handles_move_in_a_saved_page(offline, tmp_path):
    prw.to_html(ev := labels(count=5), path := tmp_path / "labels.html")
    page = offline(path)
    for place, end in ((0, 0.2), (3, 0.9), (0, 0.35)):
        drag(slider(page).nth(place), 0.5, end)
        follow(page, ev)
        expect_averages(page, ev)
    assert len(set(ev.thresholds.values())) == 3
    assert page.problems == []
