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
