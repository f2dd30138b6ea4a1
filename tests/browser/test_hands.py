"""Keys, clicks and typing do what the user meant."""

import re

import pytest
from playwright.sync_api import expect

import prwidgets as prw
from tests.browser.page import (
    IMPORTS,
    LEMONS,
    SPAM,
    cell,
    counts,
    drag,
    expect_agreement,
    field,
    point_in,
    slider,
    tab,
    type_threshold,
)
from tests.browser.test_liveness import QUESTION

ACTIVE_CELL = "() => jupyterapp.shell.currentWidget.content.activeCellIndex"


def test_the_host_gets_the_keys_that_a_control_does_not_use(open_notebook):
    cells = [LEMONS + "prw.Explorer(ev)", QUESTION, "seen = ev.threshold"]
    notebook = open_notebook(cells)
    page, explorer, question = notebook.page, notebook.output(0), notebook.output(1)
    path = notebook.server.root / page.evaluate("() => jupyterapp.shell.currentWidget.context.path")
    uses = [
        lambda: drag(slider(explorer), 0.5, 0.7),
        lambda: type_threshold(explorer, "0.3"),
        lambda: question.get_by_role("button", name="Check").click(),
    ]
    for turn, use in enumerate(uses):
        mark = "(turn) => jupyterapp.shell.currentWidget.model.setMetadata('turn', turn)"
        page.evaluate(mark, turn)
        use()
        page.keyboard.press("Control+s")
        notebook.until(
            lambda turn=turn: f'"turn": {turn}' in path.read_text(encoding="utf-8"), "the save"
        )

    slider(explorer).focus()
    page.keyboard.press("ArrowDown")
    assert (expect_agreement(notebook, explorer), page.evaluate(ACTIVE_CELL)) == (0.29, 0)
    notebook.command("documentsearch:start")
    expect(search := page.get_by_placeholder("Find")).to_be_visible()
    slider(explorer).press("Escape")
    expect(search).to_be_hidden()

    for index, control in ((1, question.get_by_role("button", name="Check")), (0, field(explorer))):
        control.click()
        page.keyboard.press("Shift+Enter")
        notebook.until(lambda index=index: page.evaluate(ACTIVE_CELL) == index + 1, "the next cell")
        notebook.wait_for_charts()


def test_a_press_on_a_cell_always_leads_to_its_rows(open_notebook):
    notebook = open_notebook([SPAM + "prw.Explorer(ev)"])
    output = notebook.output()
    rows = output.get_by_text("of 152 false negatives").first
    cell(output, "false negatives").dblclick()
    expect(rows).to_be_visible()
    expect(cell(output, "false negatives")).to_have_attribute("aria-pressed", "true")
    tab(output, "Report").click()
    expect(rows).to_be_hidden()
    cell(output, "false negatives").click()
    expect(rows).to_be_visible()


def test_commas_are_read_as_they_were_meant(open_notebook):
    notebook = open_notebook([SPAM + "prw.Explorer(ev)"])
    output = notebook.output()
    field(output).fill("")
    field(output).press_sequentially("0,7\n")
    assert expect_agreement(notebook, output) == 0.7
    type_threshold(output, "1,250")
    expect(output.get_by_text("Type either 1.250 or 1250.")).to_be_visible()
    assert expect_agreement(notebook, output) == 0.7

    tab(output, "Decide").click()
    for name, text in (("First bound", "0,95"), ("Confidence", "0.95")):
        output.get_by_role("spinbutton", name=name).fill(text)
        output.get_by_role("spinbutton", name=name).press("Enter")
    expect(output.locator(".prw-plain")).to_contain_text('"precision": 0.95')
    expect(output.locator(".prw-guaranteed")).to_contain_text("write 0.95 as 95")


def test_each_key_press_passes_one_level_of_whole_scores(open_notebook):
    source = "ev = prw.Evaluation([0, 0, 1] * 11, [*range(11)] * 3, threshold=0); prw.Explorer(ev)"
    notebook = open_notebook([f"import prwidgets as prw; {source}"])
    output = notebook.output()
    for level in range(1, 12):
        slider(output).press("ArrowRight")
        tp, fp, _, _ = counts(output)
        assert (field(output).input_value(), tp + fp) == (str(level), 33 - 3 * level)


@pytest.mark.parametrize("kind", ["groups", "classes"])
def test_what_is_opened_comes_into_view(open_notebook, kind):
    sources = {
        "groups": "prw.Comparison.from_groups(ev, mail.index % 20)",
        "classes": "prw.MulticlassEvaluation(mail.index % 9, np.eye(9)[mail.index % 7])",
    }
    cells = [f"{SPAM}import numpy as np\nprw.Explorer({sources[kind]})"]
    notebook = open_notebook(cells, viewport={"width": 1366, "height": 3000})
    notebook.page.set_viewport_size({"width": 1366, "height": 700})
    output = notebook.output()
    output.get_by_role("button", name="Open 1", exact=True).click()
    opened = output.locator(".prw-explorer .prw-explorer")
    expect(opened.locator(".prw-heading")).to_be_in_viewport()
    expect(opened.locator(".prw-matrix")).to_be_in_viewport()


def test_the_line_of_python_uses_the_users_own_names(open_notebook):
    source = """import prwidgets as widgets
ev = None
fraud = widgets.Evaluation("label", "score", data=widgets.datasets.spam(), pos_label="spam")
fraud.costs = widgets.Costs(fp=9, fn=1)
widgets.Explorer(fraud)"""
    notebook = open_notebook([source])
    output = notebook.output()
    tab(output, "Decide").click()
    output.get_by_role("combobox", name="Find the").select_option("cost")
    code = output.locator(".prw-plain code")
    expect(code).to_contain_text("fraud.costs = widgets.Costs")
    notebook.run(code.inner_text())
    expect(output.get_by_role("button", name="Applied")).to_be_visible()


@pytest.mark.parametrize("where", ["track", "histogram"])
def test_a_handle_that_lies_on_the_other_is_not_trapped(offline, tmp_path, spam, where):
    prw.to_html(prw.ReviewBand(spam, low=0.2, high=0.7), path := tmp_path / "band.html")
    page = offline(path)
    area = page.locator(".prw-handles" if where == "track" else "[data-surface]").first

    def band_after(start, end):
        drag(area, start, end)
        return [float(each.input_value()) for each in field(page).all()]

    assert band_after(0.2, 0.9) == [0.7, 0.7]
    assert band_after(0.7, 0.4) == pytest.approx([0.4, 0.7], abs=0.015)
    low, high = band_after(0.7, 0.1)
    assert low == high
    assert band_after(0.4, 0.8) == pytest.approx([low, 0.8], abs=0.015)


def test_the_focus_follows_what_the_keyboard_opens(open_notebook):
    notebook = open_notebook([f"{IMPORTS}prw.Explorer(models.labels())"])
    output = notebook.output()
    for name in ("tag1", "tag2"):
        output.get_by_role("button", name=f"Open {name}").press("Enter")
        expect(output.locator(".prw-heading:focus")).to_contain_text(name)
    notebook.wait_for_charts()
    notebook.page.keyboard.press("Tab")
    expect(output.locator(".prw-explorer .prw-explorer :focus")).to_have_count(1)


@pytest.mark.parametrize("view", [prw.RocCurve, prw.ScoreHistogram])
def test_a_chart_shows_the_value_that_the_keys_move_to(offline, tmp_path, lemons, view):
    prw.to_html(view(lemons), path := tmp_path / "chart.html")
    page = offline(path)
    page.mouse.move(*point_in(chart := page.get_by_role("slider"), 0.1))
    chart.press("PageUp")
    lemons.threshold = 0.6
    expect(values := page.locator("[data-text=pointed]")).to_be_visible()
    expect(values).to_have_text(re.compile(f"At 0.60: .*recall {lemons.recall:.3f}"))
