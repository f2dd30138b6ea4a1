"""The Decide tab, by keyboard."""

from playwright.sync_api import expect

from tests.browser.page import SPAM, expect_agreement, tab_to, violations


def test_from_a_goal_to_a_threshold(open_notebook):
    notebook = open_notebook([SPAM + "prw.Explorer(ev)"], viewport={"width": 1280, "height": 2000})
    page, keys = notebook.page, notebook.page.keyboard

    def enter(name, text, key="Tab"):
        tab_to(page, page.get_by_role("spinbutton", name=name), key)
        keys.type(text)
        keys.press("Enter")

    page.locator(".jp-Cell").first.focus()
    tab_to(page, page.get_by_role("tab", name="Curves"))
    for _ in ("Rows", "Slices", "Decide"):
        keys.press("ArrowRight")
    aim = page.get_by_role("combobox", name="Find the")
    expect(aim).to_be_visible()
    tab_to(page, aim)
    for _ in range(3):
        keys.press("ArrowDown")
    enter("First bound", "0.97")
    enter("Confidence", "90")

    card = page.get_by_role("group", name="Guaranteed on new data")
    expect(card).to_contain_text('"f2", at_least={"precision": 0.97}, confidence_level=0.9)')
    expect(card).to_contain_text("The guarantee costs")
    expect(page.get_by_role("status").filter(has_text="Guaranteed: score")).to_be_attached()
    expect(page.get_by_role("img", name="Guaranteed: threshold within")).to_be_attached()
    tab_to(page, card.get_by_role("button", name="Apply"))
    keys.press("Enter")
    expect(card.get_by_role("button", name="Applied")).to_be_focused()
    applied = expect_agreement(notebook, page)
    notebook.run(f"ev.threshold = 0.5\n{card.locator('code').inner_text()}")
    assert expect_agreement(notebook, page) == applied != 0.5

    enter("A false positive costs", "5")
    enter("A false negative costs", "1")
    notebook.wait_for("ev.costs == prw.Costs(fp=5, fn=1)")
    expect(page.get_by_role("img", name="Cost per row goes from 3.030 to 0.394")).to_be_attached()
    base_rate = page.get_by_role("slider", name="Base rate")
    tab_to(page, base_rate)
    for _ in range(4):
        keys.press("ArrowLeft")
    notebook.wait_for("ev.prevalence == 0.1")
    expect(page.get_by_text("Expected at a base rate of 10%: the counts")).to_be_visible()
    expect(base_rate).to_be_focused()
    assert violations(page) == []
    tab_to(page, page.get_by_role("button", name="Use the data's own 39.4%"))
    keys.press("Enter")
    notebook.wait_for("ev.prevalence is None")
    assert expect_agreement(notebook, page) == applied
