"""The main job in JupyterLab, also where it is cut off or lacks a shortcut."""

from playwright.sync_api import expect

import prwidgets as prw
from tests.browser.page import (
    BUSY,
    LEMONS,
    NO_SHORTCUT,
    SPAM,
    cell,
    counts,
    drag,
    expect_agreement,
    expect_dot,
    field,
    slider,
    tab,
    type_threshold,
    violations,
)
from tests.support.docs import PROJECT, blocks


def work_the_explorer(notebook):
    page = notebook.page
    curve = page.locator(".prw-chart").nth(1)
    notebook.until(lambda: counts(page) == (1661, 100, 152, 2688))

    drag(slider(page), 0.5, 0.8)
    dragged = expect_agreement(notebook, page)
    assert 0.75 < dragged < 0.87

    slider(page).press("ArrowLeft")
    assert dragged - 0.011 < expect_agreement(notebook, page) < dragged
    slider(page).press("Home")
    assert (expect_agreement(notebook, page), counts(page)) == (0, (1813, 2788, 0, 0))
    expect_dot(notebook, curve, 1, 1813 / 4601)

    type_threshold(page, "0.987654321")
    assert expect_agreement(notebook, page) == 0.987654321
    expect_dot(notebook, curve, *notebook.value("ev.recall, ev.precision"))
    expect(page.get_by_role("group", name="Recall", exact=True)).to_contain_text(
        notebook.value("f'{ev.recall:.3f}'")
    )

    notebook.run("ev.threshold = 0.25")
    expect(field(page)).to_have_value("0.25")
    assert expect_agreement(notebook, page) == 0.25
    page.get_by_role("button", name="Reset").click()
    assert expect_agreement(notebook, page) == 0.5

    cell(page, "false negatives").click()
    expect(page.get_by_text("1 to 10 of 152 false negatives")).to_be_visible()
    assert notebook.value("ev.selection") == "fn"


def test_drag_keys_and_typing_in_lab(open_notebook):
    work_the_explorer(open_notebook([SPAM + "prw.Explorer(ev)"]))


def test_without_the_browsers_shortcut(open_notebook):
    notebook = open_notebook([NO_SHORTCUT, SPAM + "prw.Explorer(ev)"])
    assert not notebook.page.evaluate(
        "(id) => globalThis.prwidgetsChannels?.has(id)", notebook.value("ev._uid")
    )
    assert notebook.page.evaluate("Object.keys(prwidgetsLoads).length") > 10
    work_the_explorer(notebook)


def test_after_a_reload(open_notebook):
    notebook = open_notebook([SPAM + "prw.Explorer(ev)"], is_alone=True)
    page = notebook.page
    slider(page).press("PageUp")
    assert expect_agreement(notebook, page) == 0.6
    notebook.command("docmanager:save")
    page.reload()
    notebook.wait_for_charts()
    assert expect_agreement(notebook, page) == 0.6
    point = notebook.value("ev.recall, ev.precision")
    expect_dot(notebook, page.locator(".prw-chart").nth(1), *point)
    slider(page).press("PageDown")
    assert expect_agreement(notebook, page) == 0.5
    work_the_explorer(notebook)


def test_after_a_kernel_restart(open_notebook):
    notebook = open_notebook([LEMONS + "prw.Explorer(ev)"])
    page = notebook.page
    page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    notebook.wait_for_kernel()
    slider(page).press("Home")
    assert counts(page) == (20, 20, 0, 0)
    expect(page.get_by_role("alert").filter(has_text="Run the cells again")).to_be_visible()

    notebook.command("notebook:run-all-cells")
    expect(field(page)).to_have_value("0.50")
    notebook.wait_for_charts()
    slider(page).press("PageUp")
    assert expect_agreement(notebook, page) == 0.6
    expect(page.get_by_text("Run the cells again")).to_have_count(0)


def test_an_observers_error_is_shown_as_text(open_notebook):
    observer = """
def fussy(change):
    if change.new == 0.6:
        raise RuntimeError("<i>not there</i>")
ev.observe(fussy, "threshold")
"""
    notebook = open_notebook([LEMONS + observer, "prw.Explorer(ev)"])
    page = notebook.page
    alert = page.get_by_role("alert").filter(has_text="RuntimeError: <i>not there</i>")
    slider(page).press("PageUp")
    expect(alert).to_be_visible()
    assert expect_agreement(notebook, page) == 0.6
    slider(page).press("PageUp")
    expect(alert).to_have_count(0)
    assert expect_agreement(notebook, page) == 0.7


def test_two_models_in_one_notebook(open_notebook):
    cells = [LEMONS + "fruit = ev\nprw.Explorer(ev)", SPAM + "prw.Explorer(ev)"]
    # bqplot lays out only the figures that are in the window.
    notebook = open_notebook(cells, viewport={"width": 1280, "height": 3000})
    fruit, mail = notebook.output(0), notebook.output(1)
    slider(fruit).press("PageUp")
    slider(mail).press("PageDown")
    assert expect_agreement(notebook, fruit, "fruit") == 0.6
    assert expect_agreement(notebook, mail) == 0.4


def test_an_opened_tab_needs_no_kernel(open_notebook, tmp_path):
    notebook = open_notebook([LEMONS + "prw.Explorer(ev)"])
    page = notebook.page
    report = page.get_by_role("table", name="Classification report")
    rows = page.get_by_role("group", name="Table of rows")
    for title, content in (("Report", report), ("Rows", rows), ("Curves", None)):
        tab(page, title).click()
        expect(content or page.get_by_role("img", name="ROC")).to_be_visible()
    slider(page).press("Home")
    assert expect_agreement(notebook, page) == 0
    notebook.wait_for("ev.threshold == 0")

    notebook.start(BUSY.format(tmp_path / "go"))
    tab(page, "Report").click()
    # The report missed the move behind its tab, and plays it from its own table.
    expect(report.get_by_role("row", name="lemon")).to_contain_text("1.000")
    expect(page.get_by_role("img", name="ROC")).to_be_hidden()
    tab(page, "Rows").click()
    expect(rows).to_be_visible()
    # Only the kernel can list the rows there, so the old ones are dimmed.
    expect(rows).to_have_css("opacity", "0.3")
    (tmp_path / "go").touch()
    notebook.finish()
    expect(page.get_by_text("1 to 10 of 20 false positives")).to_be_visible()
    expect(rows).to_have_css("opacity", "1")
    expect(report).to_be_hidden()


def test_colabs_dark_theme(offline, tmp_path, spam):
    """Colab darkens its own colours and Jupyter's main text, but not Jupyter's other colours."""
    theme = """:root { background: #383838 !important; color: #d5d5d5 !important;
      --colab-primary-surface-color: #383838; --jp-ui-font-color1: #d5d5d5;
      --jp-layout-color0: white; --jp-ui-font-color0: black; }"""
    prw.to_html(spam, path := tmp_path / "page.html")
    path.write_text(path.read_text("utf-8").replace("</style>", f"{theme}</style>"), "utf-8")
    page = offline(path)
    tab(page, "Decide").click()
    field(page).focus()
    expect(field(page)).to_have_css("outline-color", "rgb(213, 213, 213)")
    expect(page.get_by_label("Find the")).to_have_css("background-color", "rgb(56, 56, 56)")
    assert violations(page, ".prw-explorer") == []


def test_the_readmes_first_example(open_notebook):
    readme = (PROJECT / "README.md").read_text(encoding="utf-8")
    example = next(code for language, code in blocks(readme) if language.startswith("py"))
    notebook = open_notebook([example])
    drag(slider(notebook.page), 0.5, 0.8)
    assert expect_agreement(notebook, notebook.page) > 0.75
    recall = notebook.page.get_by_role("group", name="Recall")
    expect(recall).to_contain_text(notebook.value("f'{ev.recall:.3f}'"))
