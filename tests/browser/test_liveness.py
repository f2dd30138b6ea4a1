"""A view is live, or says that it is not."""

from playwright.sync_api import expect

from tests.browser.page import (
    LEMONS,
    SPAM,
    cell,
    counts,
    drag,
    field,
    slider,
    tab,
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


def test_thirty_views_on_a_slow_computer_all_answer(browser, lab):
    kinds = ["ThresholdSlider", "ConfusionMatrix", "MetricReadout", "PipDiagram", "RocCurve"]
    views = ", ".join(f"prw.{kind}(ev)" for kind in kinds)
    cells = [LEMONS, *[f"display({views})"] * 5, f"display({', '.join([QUESTION] * 5)})"]
    with lab.notebook(browser, ["pass"], is_alone=True) as notebook:
        page = notebook.page
        page.evaluate(
            """(sources) => {
              const cells = sources.map((source) => ({ cell_type: "code", source }));
              jupyterapp.shell.currentWidget.model.sharedModel.insertCells(1, cells);
            }""",
            cells,
        )
        throttle = page.context.new_cdp_session(page)
        throttle.send("Emulation.setCPUThrottlingRate", {"rate": 16})
        page.set_default_timeout(240_000)
        notebook.command("notebook:run-all-cells")
        expect(page.locator(".prw")).to_have_count(30, timeout=240_000)
        throttle.send("Emulation.setCPUThrottlingRate", {"rate": 1})

        notebook.run("ev.threshold = 0.735")
        expect(page.locator(".prw-rule input")).to_have_count(5)
        tp = notebook.value("ev.counts.tp")
        for index in range(0, 25, 5):
            expect(field(notebook.output(index))).to_have_value("0.735")
            expect(cell(notebook.output(index + 1), "true positives")).to_contain_text(str(tp))
            expect(notebook.output(index + 2)).to_contain_text(f"{tp} of 20 lemon rows")
            expect(notebook.output(index + 3).locator("[data-text=tp]")).to_have_text(str(tp))
            operating_point = notebook.output(index + 4).get_by_role("slider")
            expect(operating_point).to_have_attribute("aria-valuenow", "0.735")
        for index in range(0, 25, 5):
            slider(notebook.output(index)).press("ArrowRight")
            typed = field(notebook.output(index)).input_value()
            notebook.wait_for(f"ev.threshold == {typed}")
        for index in range(25, 30):
            question = notebook.output(index)
            question.get_by_role("textbox").fill("0.001")
            question.get_by_role("button", name="Check").click()
            expect(question).to_contain_text("try 1")
