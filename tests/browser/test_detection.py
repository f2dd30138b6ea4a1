"""Boxes that come and go with the slider, in JupyterLab and in a saved page."""

import numpy as np
import pytest
from playwright.sync_api import expect

import prwidgets as prw
from tests.browser.page import BUSY, drag, field, tab, tab_to, violations

SCENE = """import prwidgets as prw
scene = prw.datasets.lemon_scene()
scene["detections"] = scene["detections"].astype({"score": "float32"})
ev = prw.DetectionEvaluation(**scene)
prw.Explorer(ev)"""


def shown(scope):
    return [scope.locator(f"[data-box={kind}]:visible").count() for kind in ("tp", "fp", "fn")]


def expect_counts(page, ev):
    """Give the model in this process the page's threshold, and compare all that they count."""
    ev.thresholds = float(field(page).first.input_value())
    wanted = [ev.counts.tp, ev.counts.fp, ev.counts.fn]
    assert shown(page) == wanted
    for selector in ("[data-count]", ".prw-totals b"):
        assert page.locator(selector).all_inner_texts() == list(map(str, wanted))
    causes = [*ev.rows("fp")["cause"], *ev.rows("fn")["cause"]]
    texts = page.locator(".prw-causes > span").all_inner_texts()
    assert texts[1::2] == [str(causes.count(cause)) for cause in texts[::2]]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_boxes_follow_a_drag_while_the_kernel_is_busy(open_notebook, tmp_path, theme):
    notebook = open_notebook([SCENE], color_scheme=theme, viewport={"width": 1280, "height": 2000})
    page, ev = notebook.page, prw.DetectionEvaluation(**prw.datasets.lemon_scene())
    slider = page.get_by_role("slider", name="Decision threshold", exact=True).first
    tab(page, "One class").click()
    expect(page.locator(".prw-matrix")).to_be_visible()
    assert shown(page) == [16, 8, 4]
    notebook.start(BUSY.format(tmp_path / "go"))
    for end in (0.9, 0.1, 0.62):
        drag(slider, 0.5, end)
        expect_counts(page, ev)
        expect(page.locator(".prw-cell b").first).to_have_text(str(ev.counts.tp))
    # As a float32, 0.53 is a little less, and is still kept at that threshold.
    field(page).first.fill("0.53")
    field(page).first.press("Enter")
    expect_counts(page, ev)
    (tmp_path / "go").touch()
    notebook.finish()
    notebook.wait_for("ev.thresholds == {'lemon': 0.53}")

    slider.focus()
    tab_to(page, page.get_by_role("slider", name="overlap"))
    page.keyboard.press("End")
    notebook.wait_for("ev.iou == 0.95")
    notebook.until(lambda: shown(page)[0] == 0)
    tab_to(page, page.get_by_role("combobox", name="Outcome to show"))
    page.keyboard.press("End")
    notebook.until(lambda: shown(page) == [0, 0, 20])
    expect(page.get_by_role("img", name="false negative: lemon, missed")).to_have_count(20)
    assert violations(page) == []


def test_the_rooms_in_a_saved_page(offline, reference, tmp_path):
    folder = reference / "rooms"
    paths = folder / "truth.json", folder / "detections.json"
    ev = prw.DetectionEvaluation.from_coco(*paths, images=folder / "images")
    prw.to_html(ev, path := tmp_path / "rooms.html", rows=True)
    page = offline(path)
    scene = page.locator(".prw-scene").first
    image = next(key for key, name in ev._state.boxes.files.items() if name in scene.inner_text())
    drag(page.get_by_role("slider", name="Decision threshold", exact=True).first, 0.5, 0.3)
    ev.thresholds = float(field(page).first.input_value())
    field(page).nth(1).fill("0.9")
    field(page).nth(1).press("Enter")
    ev["chair"].threshold = 0.9
    assert shown(scene) == [np.sum(ev.rows(kind)["image"] == image) for kind in ("tp", "fp", "fn")]
    assert page.locator(".prw-totals b").first.inner_text() == str(ev.counts.tp)
    assert page.problems == []


FROM_FILES = """import json, pathlib, tempfile
import prwidgets as prw
from tests.support import boxes
truth, found = boxes.tables(40, 200, 500, 4, hits=0.5)
found["label"] = found["label"].where(found.index % 9 > 0, (found["label"] + 1) % 4)
dataset, results = boxes.as_coco(truth, found)
for image in dataset["images"]:
    image["file_name"] = f"room {image['id']}.jpg"
folder = pathlib.Path(tempfile.mkdtemp())
for name, content in {"truth": dataset, "found": results}.items():
    (folder / name).write_text(json.dumps(content))
ev = prw.DetectionEvaluation.from_coco(folder / "truth", folder / "found")
prw.Explorer(ev)"""


@pytest.mark.parametrize("by", ["pointer", "keyboard"])
def test_from_a_cause_to_a_row_to_its_box_and_back(open_notebook, by):
    page = open_notebook([FROM_FILES], viewport={"width": 1280, "height": 800}).page

    def use(control):
        if by == "pointer":
            control.click()
        else:
            tab_to(page, control)
            page.keyboard.press("Enter")

    page.get_by_role("combobox", name="Outcome to show").focus()
    use(page.get_by_role("button", name="wrong class", exact=True))
    expect(page.locator(".prw-rows")).to_contain_text("that match")
    row = page.locator(".prw-rows tbody tr").nth(2)
    titles = page.locator(".prw-rows thead th").all_text_contents()
    cells = dict(zip(titles, row.locator("th, td").all_text_contents(), strict=True))
    use(row.get_by_text(cells["file_name"]) if by == "pointer" else row.get_by_role("button"))

    scene = page.get_by_role("group", name=cells["file_name"], exact=True)
    item = scene.locator(".prw-box-list [aria-current=true]")
    words = f"false positive: {cells['label']}, score {float(cells['score']):.2f}, "
    expect(item).to_have_text(f"{words}wrong class (really {cells['true_label']})")
    expect(item).to_be_focused()
    marked = scene.locator("[data-marked]:visible")
    expect(marked).to_have_attribute("title", item.inner_text())
    expect(marked).to_be_in_viewport()
    assert violations(page) == []

    # Every box of the list can be marked, from the list and from the picture.
    items = scene.locator(".prw-box-list button")
    for at in range(items.count()):
        if by == "keyboard":
            page.keyboard.press("ArrowDown" if at else "Home")
        else:
            box = scene.locator(f"[data-id={items.nth(at).get_attribute('value')}]:visible")
            place = box.bounding_box()
            for _ in range(items.count()):
                page.mouse.click(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)
                if box.get_attribute("data-marked") is not None:
                    break
        expect(items.nth(at)).to_have_attribute("aria-current", "true")
        expect(marked).to_have_attribute("title", items.nth(at).inner_text())

    back = page.get_by_role("button", name="Back to the row")
    if by == "keyboard":
        tab_to(page, back, "Shift+Tab")
    back.press("Enter") if by == "keyboard" else back.click()
    expect(row.get_by_role("button")).to_be_focused()


def test_from_the_files_to_a_saved_threshold(open_notebook, tmp_path):
    notebook = open_notebook([FROM_FILES])
    page = notebook.page
    tab(page, "Decide").click()
    card = page.locator(".prw-card").first
    expect(card).to_contain_text("for every class")
    card.get_by_role("button", name="Apply").click()
    expect(field(page).first).not_to_have_value("0.5")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the decision").click()
    download.value.save_as(tmp_path / "decision.json")
    decision = prw.Decision.load(tmp_path / "decision.json")
    (threshold,) = set(decision.thresholds.values())
    assert threshold == float(field(page).first.input_value())
    assert decision.to_dict()["pooled"]["goal"]["metric"] == "f1"
    flags = decision.predict([threshold, threshold - 0.01], by=["a new class"] * 2)
    assert flags.tolist() == [True, False]


def test_a_tap_enlarges_a_picture_and_the_mark_outlasts_a_new_overlap(open_notebook):
    notebook = open_notebook([SCENE], viewport={"width": 380, "height": 800}, has_touch=True)
    page = notebook.page
    box = page.locator("[data-box=fp]:visible").last
    box.tap()
    item = page.locator(".prw-box-list [aria-current=true]")
    expect(item).to_have_text(box.get_attribute("title"))
    assert page.locator(".prw-canvas").bounding_box()["width"] > 500
    (other := page.locator(".prw-box-list button").first).tap()
    marked = other.get_attribute("value")
    notebook.run("ev.iou = 0.95")
    notebook.until(lambda: shown(page)[0] == 0)
    expect(item).to_have_attribute("value", marked)
