"""A view is live, or says that it is not."""

import re

from playwright.sync_api import expect

from tests.browser.jupyter import Server
from tests.browser.page import (
    BUSY,
    IMPORTS,
    LEMONS,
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
)

QUESTION = "prw.exercises.Quiz(ev).compute_metric('recall')"
CUT_OFF = "has stopped or restarted"


def test_rows_are_marked_as_waiting_while_the_kernel_is_busy(open_notebook):
    notebook = open_notebook([SPAM + "prw.Explorer(ev)"])
    output = notebook.output()
    cell(output, "false positives").click()
    rows = output.locator(".prw:has(> .prw-rows)")
    expect(rows).to_contain_text("of 100 false positives")

    notebook.start("import time; time.sleep(4)")
    drag(slider(output), 0.5, 0.9)
    _, false_positives, _, _ = counts(output)
    assert false_positives < 100
    expect(rows.get_by_text("Waiting for Python")).to_have_css("opacity", "1")
    expect(rows.locator("[data-html]")).to_have_css("opacity", "0.3")
    expect(output.locator(".prw-wait")).to_have_count(1)
    notebook.finish()
    expect(rows).to_contain_text(f"of {false_positives} false positives")
    expect(output.locator(".prw-wait, [data-waiting]")).to_have_count(0)


def test_an_open_group_waits_for_a_move_of_the_whole(open_notebook):
    groups = "prw.Explorer(prw.Comparison.from_groups(ev, mail.index % 2))"
    notebook = open_notebook([SPAM + groups])
    output = notebook.output()
    tab(output, "One group").click()
    group = output.locator(".prw-explorer .prw-explorer")
    before = counts(group)

    notebook.start("import time; time.sleep(3)")
    slider(output).first.press("PageUp")
    expect(group.locator("[data-waiting] .prw-matrix")).to_be_visible()
    tab(group, "Report").click()
    expect(group.locator(".prw:has(> .prw-tabs)")).to_contain_text("Waiting for Python")
    notebook.finish()
    expect(output.locator("[data-waiting]")).to_have_count(0)
    assert counts(group) != before


def test_every_view_says_when_its_kernel_has_gone(open_notebook):
    views = ["prw.Explorer(ev)", "prw.RocCurve(ev)", "prw.FScoreMap()", QUESTION]
    notebook = open_notebook([LEMONS, *views], viewport={"width": 1280, "height": 3000})
    notices = notebook.page.get_by_text(CUT_OFF).filter(visible=True)
    session = "jupyterapp.shell.currentWidget.sessionContext"
    expect(notices).to_have_count(0)
    notebook.page.evaluate(f"() => {session}.restartKernel()")
    expect(notices).to_have_count(len(views))

    notebook.wait_for_kernel()
    notebook.command("notebook:run-all-cells")
    notebook.wait_for_charts()
    expect(notices).to_have_count(0)
    notebook.page.evaluate(f"() => {session}.shutdown()")
    expect(notices).to_have_count(len(views))


def test_a_view_of_an_earlier_model_says_so(open_notebook):
    notebook = open_notebook([LEMONS, "prw.ThresholdSlider(ev)", "prw.Explorer(ev)"])
    notebook.page.evaluate("() => { jupyterapp.shell.currentWidget.content.activeCellIndex = 0 }")
    notebook.command("notebook:run-cell-and-select-next")
    notebook.command("notebook:run-cell-and-select-next")
    notice = "“ev” has since been set to another"
    expect(notebook.output(1).get_by_text(notice).filter(visible=True)).to_have_count(1)
    expect(notebook.output(0)).not_to_contain_text(notice)
    notebook.command("notebook:run-cell")
    expect(notebook.page.get_by_text(notice)).to_have_count(0)


def test_a_view_that_anywidget_has_given_up_on_still_answers(browser, lab):
    def run_out_of_patience(page):
        page.add_init_script(
            "const timeout = AbortSignal.timeout.bind(AbortSignal);"
            "AbortSignal.timeout = (ms) => timeout(ms === 2000 ? 0 : ms);"
        )

    cells = [LEMONS + "display(prw.Explorer(ev)); ev.threshold = 0.7"]
    with lab.notebook(browser, cells, prepare=run_out_of_patience) as notebook:
        expect(field(notebook.output())).to_have_value("0.70")
        assert any("Failed to initialize" in error for error in notebook.errors)
        tab(notebook.output(), "Rows").click()
        expect(notebook.output()).to_contain_text("Most confident first")


def test_controls_that_need_a_stopped_kernel_do_not_move(open_notebook):
    cells = [f"{IMPORTS}{LEMONS}prw.Explorer(ev)", "prw.Explorer(models.periods())"]
    notebook = open_notebook(cells, viewport={"width": 1280, "height": 3000})
    explorer, weeks = notebook.output(0), notebook.output(1)
    tab(explorer, "Decide").click()
    expect(rate := explorer.get_by_role("slider", name="Base rate")).to_be_enabled()
    notebook.wait_for_charts()
    notebook.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    expect(explorer.get_by_text(CUT_OFF).first).to_be_visible()

    for control in (rate, slider(weeks)):
        expect(control).to_be_disabled()
        before = control.input_value()
        drag(control, 0.5, 0.1)
        assert control.input_value() == before
    expect(tab(explorer, "Report")).to_be_disabled()
    expect(tab(explorer, "Curves")).to_be_enabled()
    type_threshold(explorer, "0.123")
    expect(explorer.get_by_text("Only Python can count at 0.123")).to_be_visible()
    expect(field(explorer)).to_have_value("0.50")


def test_a_comparison_of_earlier_models_says_so_once(open_notebook):
    make = LEMONS + "old = prw.Evaluation([0, 1], [0.2, 0.7])"
    notebook = open_notebook([make, "prw.Explorer(prw.Comparison({'new': ev, 'old': old}))"])
    notebook.page.evaluate("() => { jupyterapp.shell.currentWidget.content.activeCellIndex = 0 }")
    notebook.command("notebook:run-cell")
    notices = notebook.output().get_by_text("since been set").filter(visible=True)
    expect(notices).to_have_text([re.compile("“ev” and “old” have since been set to others")])


def test_a_resend_while_the_tables_are_unpacked(browser, lab):
    def hold_the_unzip(page):
        page.add_init_script(
            """const [text, held] = [Response.prototype.text, Promise.withResolvers()];
            Object.assign(window, { letGo: held.resolve, tablesHeld: 0 });
            Response.prototype.text = async function () {
              const result = await text.call(this);
              if (result.startsWith('[{"') && result.includes('"narration"')) {
                window.tablesHeld += 1;
                await held.promise;
              }
              return result;
            };"""
        )

    cells = [LEMONS + "view = prw.ThresholdSlider(ev)\ndisplay(view, prw.ConfusionMatrix(ev))"]
    with lab.notebook(browser, cells, prepare=hold_the_unzip) as notebook:
        page = notebook.page
        page.wait_for_function("tablesHeld > 0")
        notebook.run("view.send_state(); ev.threshold = 0.3")
        # The matrix hears of that change after the slider has heard of the resend.
        notebook.until(lambda: counts(page) == notebook.value("(*vars(ev.counts).values(),)"))
        expect(slider(page)).to_have_count(0)
        page.evaluate("letGo()")
        expect(field(page)).to_have_value("0.30")
        drag(slider(page), 0.3, 0.8)
        assert expect_agreement(notebook, page) > 0.75


def test_a_loop_of_changes_ends_at_its_last_under_a_low_rate_limit(browser):
    loop = """heard = []
ev.observe(heard.append, "threshold")
for t in np.linspace(0, 0.95, 1000):
    ev.threshold = t"""
    cells = [f"{SPAM}import numpy as np, threading, time\nprw.Explorer(ev)", loop]
    limit = "--ZMQChannelsWebsocketConnection.iopub_msg_rate_limit=100"
    with Server(options=[limit]) as server, server.notebook(browser, cells) as notebook:
        page = notebook.page
        notebook.wait_for_charts()
        assert (expect_agreement(notebook, page), notebook.value("len(heard)")) == (0.95, 1000)
        point = notebook.value("ev.recall, ev.precision")
        expect_dot(notebook, page.locator(".prw-chart").nth(1), *point)
        expect(page.get_by_text("IOPub message rate exceeded")).to_have_count(0)

        # While the cell runs on, the views say that they are behind.
        count_up = "for t in range(50): ev.threshold = t / 100"
        notebook.start(f"{count_up}\n{BUSY.format(server.home / 'go')}")
        expect(page.locator("[data-waiting] .prw-matrix")).to_be_visible()
        (server.home / "go").touch()
        notebook.finish()
        assert expect_agreement(notebook, page) == 0.49
        expect(page.locator("[data-waiting]")).to_have_count(0)

        # No cell ends after a thread's changes.
        notebook.run("def count_down():\n for t in range(90, 19, -1): ev.threshold = t / 100")
        notebook.run("threading.Timer(0.2, count_down).start()")
        expect(field(page)).to_have_value("0.20")
        assert expect_agreement(notebook, page) == 0.2
