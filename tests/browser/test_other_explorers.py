"""The Explorers of comparisons, groups, many classes and rankings, in JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.page import (
    BUSY,
    drag,
    expect_dot,
    field,
    slider,
    tab,
    type_threshold,
    violations,
)
from tests.docs.test_notebooks import PROJECT


@pytest.fixture
def explore(open_notebook):
    def explore(kind, scheme):
        setup = f"import sys\nsys.path.insert(0, {str(PROJECT)!r})\n"
        setup += "from tests.support.models import *\n"
        cell = f"{setup}ev = {kind}()\nprw.Explorer(ev)"
        return open_notebook([cell], color_scheme=scheme, viewport={"width": 1280, "height": 2400})

    return explore


def test_models(explore, tmp_path):
    notebook = explore("models", "light")
    page = notebook.page
    there = "ev['old'].metrics_at_thresholds(thresholds=0.8).iloc[0]"
    precision, recall = notebook.value(f"{there}[['precision', 'recall']].tolist()")
    notebook.start(BUSY.format(tmp_path / "go"))
    for _ in range(3):
        page.get_by_role("slider", name="threshold of old").press("PageUp")
    expect(page.get_by_role("row", name="old")).to_contain_text(f"{recall:.3f}")
    expect_dot(notebook, page.locator(".prw-chart").first, recall, precision, place=1)
    (tmp_path / "go").touch()
    notebook.finish()
    notebook.wait_for("[member.threshold for member in ev.values()] == [0.5, 0.8]")

    page.get_by_role("button", name="Match in recall").click()
    notebook.wait_for("ev['old'].recall == ev['spam new'].recall")
    before = notebook.value("ev['spam new'].threshold + ev['old'].threshold")
    drag(page.locator(".prw-surface").first, 0.5, 0.3)
    notebook.wait_for(f"ev['spam new'].threshold + ev['old'].threshold > {before}")
    assert violations(page) == []
    tab(page, "Difference").click()
    expect(page.get_by_role("row", name="ROC AUC")).to_contain_text("paired DeLong")
    assert violations(page) == []
    tab(page, "Disagreements").click()
    count = notebook.value("len(ev.disagreements('spam new', 'old'))")
    expect(page.get_by_text(f"of {count} rows on which they differ").first).to_be_visible()
    assert violations(page) == []


def test_groups(explore):
    notebook = explore("(lambda: groups(count=14))", "dark")
    page = notebook.page
    drag(slider(page), 0.5, 0.9)
    notebook.wait_for(f"ev['A1'].threshold == {field(page).input_value()} > 0.8")
    recall = notebook.value("f'{ev[\"A1\"].recall:.3f}'")
    expect(page.get_by_role("row", name="Open A1 42")).to_contain_text(recall)
    page.get_by_role("button", name="Next").press("Enter")
    expect(page.get_by_text("13 to 14 of 14 groups").first).to_be_visible()
    expect(page.get_by_role("button", name="Next")).to_be_focused()
    page.get_by_role("button", name="Open A9").click()
    expect(page.locator(".prw-heading").nth(1)).to_contain_text("A9")
    assert violations(page) == []


def test_many_classes(explore):
    notebook = explore("classes", "dark")
    page = notebook.page
    type_threshold(page, "0.6")
    notebook.wait_for("ev.threshold == 0.6")
    answered = notebook.value("int(ev.matrix.sum().sum())")
    expect(page.get_by_role("group", name="Answered")).to_contain_text(f"{answered} of 600")
    assert violations(page) == []
    page.get_by_role("button", name="really c0, predicted c0").focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    count = notebook.value("len(ev.rows('c2', 'c1'))")
    expect(page.get_by_text(f"of {count} rows: really c2, predicted c1").first).to_be_visible()
    tab(page, "Report").click()
    page.get_by_role("button", name="Open c3").click()
    expect(page.get_by_text("c3 against the rest")).to_be_visible()
    assert violations(page) == []


def test_ranking(explore):
    notebook = explore("ranking", "light")
    page = notebook.page
    slider(page).press("ArrowRight")
    notebook.wait_for("ev.k == 11")
    type_threshold(page, "2.5")
    expect(page.get_by_role("alert")).to_contain_text("Type a number")
    assert violations(page) == []
    page.get_by_role("combobox", name="Show").select_option(label="the query q2")
    hits = notebook.value("round(ev.metrics_by_query().loc['q2', 'precision'] * 11)")
    expect(page.get_by_text(f"{hits} of the top 11 are relevant")).to_be_visible()
    assert page.locator("path[data-outcome=tp]").get_attribute("d").count("M") == hits
    for title, text in (("Results", "40 results for q2"), ("Queries", "of 15 queries")):
        tab(page, title).click()
        expect(page.get_by_text(text).first).to_be_visible()
        assert violations(page) == []
