"""No text overlaps other text, is cut off or breaks inside a word: on any screen, or on paper."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import prwidgets as prw
from tests.browser.page import IMPORTS, tab, wait_until_live
from tests.support import crowded

HERE = Path(__file__).parent
TEXT_FAULTS = (HERE / "text_faults.js").read_text(encoding="utf-8")
# The width of A4 inside a browser's margins, in CSS pixels.
A4 = {"width": 718, "height": 1047}
# Debian's default font is wider than most, so a layout that holds in it holds in them.
WIDE_FONT = ".prw { --jp-ui-font-family: 'DejaVu Sans', sans-serif }"


def test_the_check_finds_each_kind_of_fault(browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(
            """<main style="width:60px"><p style="white-space:nowrap">far too long to fit</p>
            <p style="overflow-wrap:anywhere">Gastroenterology</p>
            <p>under</p><p style="margin-top:-34px">over</p>
            <input role="spinbutton" size="2" value="0.123456789"></main>"""
        )
        faults = " ".join(page.locator("main").evaluate(TEXT_FAULTS))
    for kind in ("sticks out", "is broken", "overlaps", "is cut off"):
        assert kind in faults


def show_whole(notebook, output, width):
    """Make the window hold all of an output, as bqplot resizes only the figures that are in it."""
    page = notebook.page
    if (size := page.viewport_size)["width"] != width:
        page.set_viewport_size(size | {"width": width})
        notebook.until(lambda: width - 250 < output.bounding_box()["width"] < width, "the width")
    height = round(output.bounding_box()["height"]) + 900
    # JupyterLab is slow to resize, so a window that is nearly right is left alone.
    if not height - 300 < size["height"] < 1.5 * height:
        page.set_viewport_size({"width": width, "height": height})
    output.evaluate("(output) => output.scrollIntoView()")
    notebook.wait_for_charts(are_all_in_window=True)


@pytest.mark.parametrize("kind", crowded.KINDS)
def test_on_screen(open_notebook, kind):
    notebook = open_notebook([f"{IMPORTS}prw.Explorer(crowded.{kind}())"])
    notebook.hide_chrome()
    notebook.output().evaluate(
        "(output, textContent) => output.append("
        "Object.assign(document.createElement('style'), { textContent }))",
        WIDE_FONT,
    )
    output, faults = notebook.output(), {}
    titles = output.get_by_role("tablist").first.get_by_role("tab").all_inner_texts()
    for width in (380, 800, 1366):
        for title in titles or [None]:
            if title is not None:
                tab(output, title).dispatch_event("click")
                expect(tab(output, title)).to_have_attribute("aria-selected", "true")
                expect(output.locator(".prw-wait")).to_have_count(0)
            show_whole(notebook, output, width)
            # bqplot slides its ticks into place after a resize.
            for _ in range(10):
                if not (found := output.evaluate(TEXT_FAULTS)):
                    break
                notebook.page.wait_for_timeout(150)
            faults |= {fault: (title, width) for fault in found if fault not in faults}
    assert faults == {}


@pytest.mark.parametrize("kind", crowded.KINDS)
def test_in_a_saved_page_and_on_paper(browser, tmp_path, kind):
    prw.to_html(getattr(crowded, kind)(), path := tmp_path / "page.html")
    with browser.new_context(viewport={"width": 380, "height": 800}) as context:
        page = context.new_page()
        page.goto(path.as_uri())
        wait_until_live(page)
        page.add_style_tag(content=WIDE_FONT)
        assert page.locator("main").evaluate(TEXT_FAULTS) == []
        page.set_viewport_size(A4)
        page.emulate_media(media="print")
        assert page.locator("main").evaluate(TEXT_FAULTS) == []


@pytest.mark.parametrize("kind", crowded.KINDS)
def test_in_a_figure(browser, tmp_path, kind):
    prw.to_svg(getattr(crowded, kind)(), path := tmp_path / "figure.svg")
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(path.read_text(encoding="utf-8"))
        assert page.locator("svg").first.evaluate(TEXT_FAULTS) == []


def test_a_date_in_a_table_is_not_broken_on_a_phone(offline, tmp_path):
    prw.to_html(crowded.periods(), path := tmp_path / "page.html")
    page = offline(path, viewport={"width": 380, "height": 800})
    dates = page.locator(".prw-rows tbody th").first.locator("span")
    expect(dates).to_have_text(["2025-10-27", "2025-11-02"])
    assert dates.evaluate_all("dates => dates.map(date => date.getClientRects().length)") == [1, 1]
    expect(page.locator("main")).not_to_contain_text("follow the slider")


def test_the_verdicts_and_the_support_are_in_view_on_a_phone(open_notebook):
    cells = [f"{IMPORTS}prw.Explorer(crowded.periods())", "prw.Explorer(crowded.six_digits())"]
    notebook = open_notebook(cells, viewport={"width": 380, "height": 5000})
    notebook.hide_chrome()
    for place, text in enumerate(("undecided", "960,490")):
        table = notebook.output(place).locator(".prw-scroll")
        expect(table.get_by_role("cell", name=text).first).to_be_in_viewport(ratio=1)
