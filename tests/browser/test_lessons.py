"""Each lesson as a learner meets it: untrusted, then run, on a small laptop, and reopened."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import Server
from tests.docs.test_notebooks import NOTEBOOKS, PROJECT
from tests.support.papers import SHIPPED

TALL = {"width": 1366, "height": 9000}
LIVE = ".jp-OutputArea-output:has(.prw-view.lm-Widget .prw)"
# The height from the first control to the end of what it moves. Tabs lie below all of that.
SPAN = """(cell) => {
  const area = cell.querySelector(".jp-OutputArea");
  const box = (selector) => area.querySelector(selector)?.getBoundingClientRect();
  const { top, bottom } = area.getBoundingClientRect();
  return box(".prw-tabs") ? box(".prw-tabs").top - box(".prw-heading").bottom : bottom - top;
}"""


IS_NOT_SOLVED_AT_THE_START = """import pytest
question.check(question._task.solution)
with pytest.raises(AssertionError, match="too low"):
    question.check(question.evaluation.threshold)"""


@pytest.fixture(scope="module", autouse=True)
def usual_sidebar(lab):
    """Other tests close the sidebar or change its width, on which a lesson's layout depends."""
    lab.close_shared_page()


def expect_handles_under_their_lines(explorer):
    plot = explorer.locator(".prw-surface").first.bounding_box()
    track = explorer.locator(".prw-handles").bounding_box()
    # A handle's middle stops half its width short of each end of the track.
    assert track["x"] + 10 == pytest.approx(plot["x"], abs=2)
    assert track["width"] - 20 == pytest.approx(plot["width"], abs=3)


def stored_html(cells):
    return [out.get("data", {}).get("text/html", "") for c in cells for out in c.get("outputs", ())]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_lesson_before_and_after_it_is_run(open_notebook, path):
    cells = nbformat.read(path, as_version=4).cells
    previews = [html for html in stored_html(cells) if "prw-view" in html]

    def is_whole_untrusted(page):
        images = page.locator(".jp-OutputArea img")
        expect(images).to_have_count("".join(previews).count("<img"))
        assert page.locator(".jp-OutputArea style").count() == 0, "it should not be trusted"
        drawn = images.evaluate_all("all => all.map((it) => [it.naturalWidth, it.alt.length])")
        assert sum(width > 300 for width, _ in drawn) >= "".join(previews).count('"prw-view"><img')
        assert all(width and letters > 10 for width, letters in drawn)
        shown = " ".join(" ".join(page.locator(".jp-OutputArea").all_inner_texts()).split())
        assert "0.2 0.4 0.6" not in shown

    notebook = open_notebook(path, viewport=TALL, before_running=is_whole_untrusted)
    page = notebook.page
    expect(page.locator(LIVE)).to_have_count(len(previews))
    notebook.wait_for_charts()
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)

    answers = page.locator(".jp-RenderedMarkdown details > p")
    assert answers.count() > answers.filter(visible=True).count() == 0
    page.get_by_text("Show the answer", exact=True).filter(visible=True).first.click()
    expect(answers.first).to_be_visible()

    page.set_viewport_size({"width": 1366, "height": 650})
    room = page.locator(".jp-WindowedPanel-outer").evaluate("(panel) => panel.offsetHeight")
    steps = [index + 1 for index, cell in enumerate(cells) if "**Try it" in cell.source]
    # Some send the learner back to a picture further up.
    steps = [step for step in steps if cells[step].cell_type == "code"]
    assert steps
    for step in steps:
        assert page.locator(".jp-Cell").nth(step).evaluate(SPAN) <= room, cells[step].source

    if "three_folders" in path.name:
        expect_handles_under_their_lines(page.locator(".prw-explorer"))
    if any("find_threshold" in cell.source for cell in cells):
        notebook.run(IS_NOT_SOLVED_AT_THE_START)


def test_on_binder_a_reopened_lesson_keeps_its_pictures(browser):
    with Server(post_build=PROJECT / "binder/postBuild") as binder:
        with binder.notebook(browser, NOTEBOOKS[0], viewport=TALL) as notebook:
            page = notebook.page
            expect(page.get_by_role("button", name="Check", exact=True)).to_have_count(3)
            notebook.wait_for_charts()
            views = page.locator(LIVE).count()
            notebook.command("docmanager:save")
        # The notebook has been closed, and its kernel stopped.
        page.goto(page.url.partition("/tree")[0] + f"/tree/{notebook.name}")
        expect(page.locator(LIVE)).to_have_count(views, timeout=60_000)
        expect(page.locator(".prw-fruit").first).to_be_visible()
        expect(page.locator(".bqplot path.line").first).to_be_attached()
        expect(page.get_by_text("Run the cells again").first).to_be_visible()
        assert "model not found" not in "".join(page.locator(".jp-OutputArea").all_inner_texts())


def test_a_blank_assignment_shows_every_question_and_its_hints(open_notebook, lab, tmp_path):
    # With no settings of the course, nbgrader puts a line that raises in every answer cell.
    shutil.copytree(SHIPPED["nbgrader"], tmp_path / "source/counting")
    command = f"PATH={sys.prefix}/bin:$PATH nbgrader generate_assignment counting"
    subprocess.run(command, shell=True, cwd=tmp_path, check=True, capture_output=True)
    shutil.copy(tmp_path / "release/counting/questions.py", lab.root)
    page = open_notebook(tmp_path / "release/counting/counting.ipynb", viewport=TALL).page
    expect(page.get_by_role("button", name="Check", exact=True)).to_have_count(5)
    hints = page.locator(".jp-Cell", has_text=".check(").locator(".jp-OutputArea-output")
    expect(hints).to_contain_text(["Fill in all four cells.", *["There is no answer yet."] * 4])
    expect(page.locator(".prw-remark", has_text="Your id is still 'example'")).to_have_count(5)
