"""The built site as the whole course, opened from disk with the network blocked."""

from unittest import mock

import pytest
from mkdocs.commands.build import build as build_site
from mkdocs.config import load_config
from playwright.sync_api import expect

from scripts.site_pages import LESSONS
from tests.browser.page import field, slider, tab, type_threshold, violations, wait_until_live
from tests.browser.test_touch import PHONE, work_by_touch
from tests.docs.test_notebooks import PROJECT
from tests.support.answers import feedback_in_python, right_and_wrong

WIDEST_OF_ALL_TABS = """async () => {
  const widths = [document.documentElement.scrollWidth];
  for (const tab of document.querySelectorAll("[role=tab]")) {
    if (!tab.checkVisibility()) continue;
    tab.click();
    await new Promise(requestAnimationFrame);
    if (tab.ariaSelected !== "true") throw new Error(`${tab.textContent} did not open`);
    widths.push(document.documentElement.scrollWidth);
  }
  return Math.max(...widths);
}"""


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    """Build the site as `mkdocs build` does, and keep the questions that each lesson asked."""
    folder = tmp_path_factory.mktemp("site")
    config = load_config(str(PROJECT / "scripts/mkdocs.yml"), site_dir=str(folder), strict=True)
    (hooks,) = config.hooks.values()
    write_lesson, questions = hooks.lesson, {}

    def lesson(path):
        with mock.patch.object(hooks, "site_part", wraps=hooks.site_part) as site_part:
            text = write_lesson(path)
        questions[path.name] = [call.args[0] for call in site_part.call_args_list]
        return text

    with mock.patch.object(hooks, "lesson", lesson):
        build_site(config)
    return folder, questions


@pytest.fixture
def site(build):
    return build[0]


@pytest.fixture
def lesson(site, offline):
    pages = []

    def lesson(number):
        (path,) = site.glob(f"lessons/{number:02}_*.html")
        pages.append(page := offline(path))
        return page

    yield lesson
    # The theme's search cannot start its worker from a disk.
    assert [str(p) for page in pages for p in page.problems if "Worker" not in str(p)] == []


def test_the_reference_is_there(site):
    assert "best_threshold" in (site / "api.html").read_text(encoding="utf-8")
    assert "TP / (TP + FP)" in (site / "metrics.html").read_text(encoding="utf-8")


def test_no_page_scrolls_sideways_on_a_phone(site, offline):
    page, wide = offline(site / "index.html", viewport={"width": 390, "height": 800}), []
    paths = [path for path in site.rglob("*.html") if path.name != "404.html"]
    for path in paths:
        page.goto(path.as_uri())
        wait_until_live(page)
        if page.evaluate(WIDEST_OF_ALL_TABS) > 390:
            wide.append(path.name)
    assert len(paths) > 35
    assert wide == []


@pytest.mark.parametrize("path", list(LESSONS.values())[1:], ids=lambda path: path.stem)
def test_every_exercise_gives_pythons_feedback(build, lesson, path):
    boxes = lesson(int(path.name[:2])).locator(".prw-question").all()
    questions = build[1][path.name]
    assert len(boxes) == len(questions) > 0
    for box, question in zip(boxes, questions, strict=True):
        wording = question._task.wording
        if not wording.fields and not wording.choices:
            expect(box).to_contain_text("needs this lesson's notebook")
            continue
        for is_right, fields in zip((True, False), right_and_wrong(question), strict=True):
            for name, text in fields.items():
                if wording.choices:
                    box.get_by_role("radio", name=text, exact=True).check()
                else:
                    box.locator(f"input[name={name}]").fill(text)
            expect(box.get_by_role("status")).to_have_text("")
            box.get_by_role("button", name="Check").click()
            feedback = feedback_in_python(question, fields)
            assert is_right == (feedback == "")
            verdict = "✓ Right." if is_right else f"Not yet (try 2). {feedback}"
            expect(box.get_by_role("status")).to_have_text(verdict)
        offer = box.get_by_text("Show a worked solution")
        expect(offer).to_be_hidden()
        box.get_by_role("button", name="Check").click()
        offer.click()
        expect(box.get_by_text(question._task.worked_solution)).to_be_visible()


def test_an_answer_is_hidden_until_it_is_asked_for(lesson):
    page = lesson(1)
    answer = page.locator("details strong", has_text="trade-off")
    expect(answer).to_be_hidden()
    page.get_by_text("Show the answer").nth(1).click()
    expect(answer).to_be_visible()


def test_a_slider_moves_the_views_of_other_cells(lesson):
    page = lesson(1)
    found = page.get_by_text("6 of 20 lemon rows are flagged", exact=True)
    expect(found).to_have_count(0)
    type_threshold(page.locator(".prw", has=slider(page)).first, "0.85")
    expect(found).to_be_visible()
    assert violations(page, ".output:has(.prw)") == []
    # axe asks for the style sheets again, which a browser refuses to a page on disk.
    page.problems.clear()


def test_the_map_of_f_scores(lesson):
    first = lesson(5).locator(".prw-map").first
    for name, value in (("Precision", "0.9"), ("Recall", "0.3")):
        first.get_by_role("slider", name=name, exact=True).fill(value)
    expect(first.get_by_role("group", name="F1")).to_contain_text("0.450")
    first.get_by_role("slider", name="Beta").press("ArrowRight")
    expect(first.get_by_role("group", name="F2")).to_contain_text("0.346")
    expect(first.get_by_text("F2 for every precision and recall")).to_be_visible()


def test_the_controls_that_lessons_name(lesson):
    page = lesson(9)
    tab(page, "Decide").click()
    page.get_by_role("spinbutton", name="First bound").fill("0.85")
    page.keyboard.press("Enter")
    expect(page.locator(".prw-card").first).to_contain_text("precision 0.85")

    page = lesson(14)
    before = field(page).nth(1).input_value()
    page.get_by_role("button", name="Match in recall").click()
    assert field(page).nth(1).input_value() != before
    tab(page, "Disagreements").click()
    expect(page.get_by_role("columnheader", name="who is right")).to_be_visible()

    page = lesson(17)
    page.get_by_role("button", name="really 8, predicted 1").click()
    table = page.locator("[data-cells] .prw-rows:visible")
    expect(table).to_contain_text("really 8, predicted 1")
    expect(table.locator("img").first).to_be_visible()

    page = lesson(19)
    recall = page.get_by_role("group", name="Recall").first
    mean = recall.inner_text()
    page.get_by_role("combobox", name="Show").select_option(label="the query 5")
    expect(recall).not_to_have_text(mean, use_inner_text=True)
    tab(page, "Queries").click()
    (hardest := page.locator(".prw-rows .prw-link").first).click()
    name = hardest.inner_text().removeprefix("Open").strip()
    expect(page.locator("[data-packed-steps] :checked")).to_have_text(f"the query {name}")


@pytest.mark.parametrize(
    ("number", "before", "after"), [(3, "3,612", "7,216.8"), (6, "0.980", "0.336")]
)
def test_the_base_rate_moves_the_views_of_its_cell(lesson, number, before, after):
    cell = lesson(number).locator("[data-base-rate-cell]").last
    rate = cell.get_by_role("spinbutton", name="Base rate")
    expect(cell).to_contain_text(before, use_inner_text=True)
    rate.fill("0.1")
    rate.press("Enter")
    expect(cell).to_contain_text(after, use_inner_text=True)
    expect(cell).not_to_contain_text(before, use_inner_text=True)
    cell.get_by_role("button", name="Use the data's own").click()
    expect(cell).to_contain_text(before, use_inner_text=True)


def test_a_table_of_rows_shows_only_the_rows_that_the_text_is_about(lesson):
    output = lesson(2).locator(".output:not(:has(.prw-explorer)):has(.prw-rows)")
    expect(output.locator("table:visible")).to_have_count(1)
    expect(output.locator(".prw-rows:visible")).to_contain_text("of 100 false positives")
    output.get_by_role("combobox").select_option("false negatives")
    expect(output.locator(".prw-rows:visible")).to_contain_text("of 152 false negatives")


def test_a_step_that_needs_a_notebook_says_what_to_do_instead(lesson):
    page = lesson(1)
    expect(page.get_by_text("the counts cannot be typed over")).to_be_visible()
    expect(page.locator("[role=main]")).not_to_contain_text("Run All")


def test_a_finger_moves_a_chart_on_the_site(site, offline):
    page = offline(next(site.glob("lessons/02_*.html")), **PHONE)
    work_by_touch(page.locator(".prw-chart:has([data-surface])").last)
