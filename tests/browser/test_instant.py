"""A drag plays in the browser, and the kernel stays the source of truth."""

from playwright.sync_api import expect

from tests.browser.page import (
    BUSY,
    LEMONS,
    SPAM,
    counts,
    drag,
    expect_agreement,
    expect_dot,
    field,
    real_errors,
    slider,
)
from tests.browser.slow_link import slow_link


def test_views_in_other_cells_move_while_the_kernel_is_busy(open_notebook, tmp_path):
    views = ["ThresholdSlider", "ConfusionMatrix", "MetricReadout", "PipDiagram", "RocCurve"]
    notebook = open_notebook([LEMONS, *(f"prw.{view}(ev)" for view in views)])
    page = notebook.page
    notebook.start(BUSY.format(tmp_path / "go"))
    for _ in range(3):
        slider(page).press("PageUp")
    assert counts(page) == (8, 1, 12, 19)
    expect(page.get_by_role("group", name="Precision")).to_contain_text("0.889")
    assert page.locator("path[data-outcome=tp]").get_attribute("d").count("M") == 8
    expect_dot(notebook, page.locator(".prw-chart"), 1 / 20, 8 / 20)
    (tmp_path / "go").touch()
    notebook.finish()
    assert expect_agreement(notebook, page) == 0.8


def test_python_wins_over_moves_on_their_way(open_notebook, tmp_path):
    notebook = open_notebook([LEMONS + "prw.Explorer(ev)"])
    page = notebook.page
    for wanted in (0.5, 0.3):
        signal = tmp_path / str(wanted)
        notebook.start(f"open('{signal}.busy', 'w')\n{BUSY.format(signal)}ev.threshold = {wanted}")
        notebook.until(signal.with_name(f"{wanted}.busy").exists)
        drag(slider(page), 0.5, 0.9)
        signal.touch()
        notebook.finish()
        assert expect_agreement(notebook, page) == wanted
    slider(page).press("ArrowRight")
    assert expect_agreement(notebook, page) == 0.31


def test_a_far_kernel_keeps_up_and_nothing_jumps_back(browser, lab):
    watch = "seen = []\nev.observe(lambda change: seen.append(change.new), 'threshold')\n"
    cells = [SPAM + watch + "prw.Explorer(ev)"]
    with slow_link(lab.port, 0.1) as port, lab.notebook(browser, cells, port=port) as notebook:
        notebook.wait_for_charts()
        page = notebook.page
        page.evaluate(
            """() => {
              window.trail = [];
              const record = () => {
                const box = [...document.querySelectorAll(".dot, .prw-dot")]
                  .map((dot) => dot.getBoundingClientRect()).find((box) => box.width);
                const dot = Math.round(box.x + box.width / 2);
                const missed = document.querySelector(".prw-cell [data-text=fn]").textContent;
                trail.push([+document.querySelector(".prw [type=range]").value, dot, +missed]);
                requestAnimationFrame(record);
              };
              record();
            }"""
        )
        drag(slider(page), 0.5, 0.55, release=False)
        box = slider(page).bounding_box()
        for step in range(56, 90):
            page.mouse.move(box["x"] + box["width"] * step / 100, box["y"] + 10)
            page.wait_for_timeout(30)
        notebook.wait_for("len(seen) > 2")
        page.mouse.up()
        assert expect_agreement(notebook, page) > 0.85
        for series in (*zip(*page.evaluate("trail"), strict=True), notebook.value("seen")):
            assert list(series) == sorted(series)
            assert series[0] < series[-1]
        assert real_errors(notebook) == []


def test_messages_per_move(open_notebook):
    sent, received = [], []

    def listen(socket):
        socket.on("framesent", lambda data: b'"comm_msg"' in data and sent.append(data))
        socket.on("framereceived", lambda data: b'"comm_id"' in data and received.append(data))

    def prepare(page):
        page.on("websocket", lambda socket: "/channels" in socket.url and listen(socket))

    notebook = open_notebook([SPAM + "x = prw.Explorer(ev)\nx"], prepare=prepare)
    notebook.until(lambda: sum(b'"drive"' in message for message in sent) == 4)
    expect_agreement(notebook, notebook.page)
    sent.clear()
    received.clear()
    slider(notebook.page).press("PageUp")
    notebook.until(lambda: any(b'"custom"' in message for message in received))
    expect(field(notebook.page)).to_have_value("0.60")
    # One for each of the eight panels that changed, and the answer.
    assert len(sent) == 1
    assert len(received) <= 9
    assert sum(map(len, received)) < 12_000


def test_views_left_behind_by_a_cell_rest_until_they_are_shown_again(open_notebook):
    keep = "views.append(prw.ConfusionMatrix(ev))\nviews[-1]"
    notebook = open_notebook([LEMONS + "views = []\nprw.ThresholdSlider(ev)", keep])
    page = notebook.page
    expect(page.locator(".prw-matrix")).to_be_visible()
    notebook.command("notebook:run-cell")
    notebook.wait_for("len(views) == 2 and views[0]._is_asleep")
    slider(page).press("PageUp")
    assert expect_agreement(notebook, page) == 0.6
    assert notebook.value("[view._frame['slots']['tp'] for view in views]") == [
        "16",
        str(counts(page)[0]),
    ]
    page.evaluate(
        """() => {
          const cells = jupyterapp.shell.currentWidget.content;
          cells.activeCellIndex = 1;
          cells.activeCell.model.sharedModel.setSource("views[0]");
        }"""
    )
    notebook.command("notebook:run-cell")
    notebook.wait_for("views[1]._is_asleep and not views[0]._is_asleep")
    assert expect_agreement(notebook, page) == 0.6
