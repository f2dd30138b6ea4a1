"""The Slices tab, worked in a browser."""

from playwright.sync_api import expect

from tests.browser.page import BUSY, slider, tab, violations

CENSUS = """import prwidgets as prw
people = prw.datasets.adult()[["label", "score", "marital_status"]]
ev = prw.Evaluation("label", "score", data=people, pos_label="high")
prw.Explorer(ev)"""


def test_from_a_slice_to_its_curves_and_its_rows(open_notebook):
    notebook = open_notebook([CENSUS])
    page = notebook.page
    notebook.wait_for_charts()
    tab(page, "Slices").click()
    divorced = page.locator(".prw-slices li", has_text="Divorced")
    expect(divorced).to_contain_text(
        "Misses 63 of every 100 high rows where marital_status is Divorced"
    )
    again = page.get_by_role("button", name="Search again")
    expect(again).to_have_attribute("aria-disabled", "true")
    assert violations(page) == []

    # The figures follow the threshold without the kernel.
    notebook.start(BUSY.format("searched"))
    slider(page).press("End")
    expect(divorced).to_contain_text("Misses 100 of every 100")
    expect(again).to_have_attribute("aria-disabled", "false")
    (notebook.server.root / "searched").touch()
    notebook.finish()
    notebook.wait_for("ev.threshold > 0.9")
    (notebook.server.root / "searched").unlink()
    notebook.run("ev.threshold = 0.5")

    divorced.get_by_role("button", name="Curves").click()
    expect(
        page.get_by_text("The slice is where marital_status is Divorced").first
    ).to_be_in_viewport()
    divorced.get_by_role("button", name="Rows").click()
    expect(tab(page, "Rows")).to_have_attribute("aria-selected", "true")
    missed = notebook.value("len(ev.rows('fn').query('marital_status == \"Divorced\"'))")
    expect(page.locator(".prw-rows")).to_contain_text(f"of {missed} that match")
