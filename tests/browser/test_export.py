"""Saved pages and nbconvert's output, opened from disk with the network blocked."""

import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

import prwidgets as prw
from tests.browser.page import SPAM, counts, drag, field, slider, tab, type_threshold, violations
from tests.export.test_export import HOSTILE
from tests.support.models import KINDS


def cells(ev):
    return tuple(vars(ev.counts).values())


def test_a_saved_page_counts_as_python_does(offline, tmp_path, spam):
    spam.threshold = 0.81234567
    prw.to_html(spam, path := tmp_path / "review.html")
    page, saved = offline(path), cells(spam)
    expect(slider(page)).to_be_enabled()
    assert (field(page).input_value(), counts(page)) == ("0.81234567", saved)
    visited = set()
    for key in ["ArrowRight"] * 6 + ["End", "Home"] + ["PageUp", "Shift+ArrowLeft"] * 9:
        slider(page).press(key)
        spam.threshold = float(field(page).input_value())
        visited.add(spam.threshold)
        assert counts(page) == cells(spam)
        expect(page.get_by_role("group", name="Recall", exact=True)).to_contain_text(
            f"{cells(spam)[0]:,} of"
        )
    assert len(visited) > 20
    dot = page.locator("circle.prw-dot").nth(1)
    before = dot.get_attribute("cx")
    type_threshold(page, "0.5000001")
    expect(page.get_by_role("alert")).to_contain_text("nearest")
    assert (field(page).input_value(), counts(page)) == ("0.50", (1661, 100, 152, 2688))
    assert dot.get_attribute("cx") != before
    page.get_by_role("button", name="Reset").click()
    assert (field(page).input_value(), counts(page)) == ("0.81234567", saved)
    assert (page.problems, violations(page, "html")) == ([], [])

    assert counts(offline(path, java_script_enabled=False)) == saved
    (tmp_path / "host.html").write_text('<iframe sandbox="allow-scripts" src="review.html">')
    framed = offline(tmp_path / "host.html").frame_locator("iframe")
    expect(slider(framed)).to_be_enabled()
    slider(framed).press("Home")
    assert counts(framed) == (1813, 2788, 0, 0)


@pytest.mark.parametrize("kind", ["models", "groups", "classes", "ranking", "labels", "own groups"])
def test_every_kind_plays_and_shows_text_as_typed(offline, tmp_path, kind):
    prw.to_html(KINDS[kind](HOSTILE), path := tmp_path / "review.html", rows=True)
    page = offline(path, color_scheme="dark")
    numbers = page.locator(".prw-dots, .prw-readouts").first
    expect(slider(page).first).to_be_enabled()
    before = numbers.inner_text()
    drag(slider(page).first, 0.5, 0.8)
    assert numbers.inner_text() != before
    assert HOSTILE in page.locator("main").inner_text()
    assert (page.problems, violations(page, "html")) == ([], [])


def test_the_explorers_button_downloads_the_page(open_notebook, tmp_path):
    notebook = open_notebook([SPAM + "prw.Explorer(ev)"])
    for _ in range(3):
        slider(notebook.page).press("PageUp")
    with notebook.page.expect_download() as download:
        notebook.page.get_by_role("button", name="Download").click()
    notebook.run(f"assert ev.threshold == 0.8\nprw.to_html(ev, {str(tmp_path / 'own.html')!r})")
    assert download.value.path().read_bytes() == (tmp_path / "own.html").read_bytes()


def test_nbconvert_shows_the_whole_explorer(offline, tmp_path):
    options = ["--to=html", "--execute", "--ExecutePreprocessor.store_widget_state=False"]
    cell = nbformat.v4.new_code_cell(SPAM + "prw.Explorer(ev)")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), app := tmp_path / "explorer.ipynb")
    subprocess.run(
        [sys.executable, "-m", "nbconvert", *options, f"--output-dir={tmp_path}", app], check=True
    )
    page = offline(tmp_path / "explorer.html")
    assert counts(page) == (1661, 100, 152, 2688)
    expect(page.get_by_role("img", name="ROC curve")).to_be_visible()


_CROWDED = """() => {
  const boxes = (element) => {
    const range = new Range();
    range.selectNodeContents(element);
    return [...range.getClientRects()];
  };
  const broken = [...document.querySelectorAll(".prw-matrix td.prw-total")]
    .filter((cell) => new Set(boxes(cell).map((box) => Math.round(box.top))).size > 1);
  const labels = [...document.querySelector(".prw-chart").querySelectorAll("text")];
  const touching = labels.filter((one) => labels.some((other) => {
    const [a, b] = [one, other].map((label) => label.getBoundingClientRect());
    const isAcross = a.left < b.right && b.left < a.right;
    return one !== other && isAcross && Math.abs(a.top - b.top) < 9;
  }));
  return [labels.length > 0, [...broken, ...touching].map((element) => element.textContent)];
}"""


@pytest.mark.parametrize("prevalence", [0.02, 0.001])
def test_expected_counts_have_room(offline, tmp_path, spam, prevalence):
    spam.prevalence = prevalence
    prw.to_html(spam, tmp_path / "page.html")
    for width in (1280, 380):
        page = offline(tmp_path / "page.html", viewport={"width": width, "height": 900})
        assert page.evaluate(_CROWDED) == [True, []]


def test_paper_shows_the_record_and_the_screen_stays_as_it_was(offline, tmp_path, spam):
    prw.to_html(spam, path := tmp_path / "review.html")
    page = offline(path)
    slider(page).press("PageUp")
    tab(page, "Decide").click()
    typed = {"A false positive costs": "9", "Base rate, in percent": "5", "First bound": "0.8"}
    for name, text in typed.items():
        page.get_by_role("spinbutton", name=name).fill(text)
        page.keyboard.press("Enter")
    # What a screen reader is told arrives after a pause, and is no part of the screen.
    told = page.locator(".prw-unseen:not(label *)")
    told.evaluate_all("all => all.map((each) => (each.hidden = true))")

    def on_screen():
        fields = page.locator("input").evaluate_all("all => all.map((each) => each.value)")
        return page.locator(".prw-explorer").inner_text(), fields

    before = on_screen()
    assert "Expected at a base rate of 5%" in before[0]
    page.pdf(format="A4")
    assert on_screen() == before
    page.emulate_media(media="print")
    expect(field(page)).to_have_value("0.50")
    assert counts(page) == cells(spam)
    page.emulate_media(media="screen")
    expect(field(page)).to_have_value("0.60")
    assert on_screen() == before
    expect(page.get_by_text("On paper, the thresholds, costs and base rate are")).to_be_visible()


def test_paper_names_a_query_and_has_no_form_for_lining_up(offline, tmp_path):
    prw.to_html(KINDS["ranking"](), path := tmp_path / "search.html", rows=True)
    page = offline(path)
    page.get_by_role("combobox", name="Show").select_option(label="the query q3")
    expect(name := page.get_by_role("heading", name="the query q3")).to_be_hidden()
    page.emulate_media(media="print")
    expect(name).to_be_visible()

    prw.to_html(KINDS["models"](), path := tmp_path / "models.html")
    page = offline(path)
    expect(form := page.get_by_role("group", name="Line up")).to_be_visible()
    page.emulate_media(media="print")
    expect(form).to_be_hidden()
