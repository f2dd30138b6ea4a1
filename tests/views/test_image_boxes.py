"""Boxes on images: where they are drawn, in which order, and which images may be read."""

import base64
import io
import re

import numpy as np
import pytest
from bs4 import BeautifulSoup
from PIL import Image

import prwidgets as prw
from tests.support import boxes
from tests.support.widgets import drag, press, words

TRUTH, FOUND = boxes.tables(9, 30, 60, 3, hits=0.5)


def scenes(view):
    return BeautifulSoup(view._markup, "html.parser").select(".prw-scene")


def titles(view):
    return [scene["aria-label"] for scene in scenes(view)]


def one_box(image, images):
    truth = {"image": [image], "label": ["a"], "x1": [400], "y1": [100], "x2": [1200], "y2": [600]}
    return prw.ImageBoxes(prw.DetectionEvaluation(truth, [], images=images))


def test_each_box_is_drawn_where_it_is():
    ev = prw.DetectionEvaluation(**prw.datasets.lemon_scene(), iou=0.75, threshold=0.4)
    (scene,) = scenes(prw.ImageBoxes(ev))
    for outcome in ("tp", "fp", "fn"):
        shown = scene.select(f"[data-box={outcome}]:not([hidden])")
        places = np.array([re.findall(r"[\d.]+", box["style"]) for box in shown], dtype=float)
        corners = np.hstack((places[:, :2], places[:, :2] + places[:, 2:])) * [12, 5.2, 12, 5.2]
        wanted = ev.rows(outcome)[["x1", "y1", "x2", "y2"]].to_numpy()
        assert sorted(corners.round().tolist()) == sorted(wanted.tolist())


def test_the_worst_come_first_and_a_drag_leaves_the_order():
    ev = prw.DetectionEvaluation(TRUTH, FOUND)
    view = prw.ImageBoxes(ev)

    def worst(outcomes, label=None):
        rows = [row for cell in outcomes for row in ev.rows(cell).itertuples()]
        counts = np.bincount([row.image for row in rows if label in (None, row.label)], minlength=9)
        return list(map(str, np.argsort(-counts, kind="stable")))

    order = worst(["fp", "fn"])
    press(view, "page", "1")
    drag(prw.ThresholdSlider(ev), "0.02")
    assert (titles(view), set(ev.thresholds.values())) == (order[2:4], {0.02})
    press(view, "sort", None)
    assert titles(view) == worst(["fp", "fn"])[:2] != order[:2]
    press(view, "form", {"label": "1", "outcome": "fp"})
    assert titles(view) == worst(["fp"], 1)[:2]
    labels = {box["aria-label"].partition(",")[0] for box in scenes(view)[0].select("[data-box]")}
    assert labels == {"false positive: 1"}


def test_images_are_loaded_a_page_at_a_time_and_scaled_down():
    asked = []
    ev = prw.DetectionEvaluation(
        TRUTH, FOUND, images=lambda key: asked.append(key) or np.ones((3, 1000, 2000))
    )
    view = prw.ImageBoxes(ev)
    assert list(map(str, asked)) == titles(view)
    encoded = scenes(view)[0].img["src"].partition(",")[2]
    assert Image.open(io.BytesIO(base64.b64decode(encoded))).size == (800, 400)


def test_a_name_cannot_reach_outside_the_folder(tmp_path):
    (folder := tmp_path / "photos").mkdir()
    for path in (folder / "in.png", tmp_path / "out.png"):
        Image.new("RGB", (1600, 1000)).save(path)
    (folder / "link.png").symlink_to(tmp_path / "out.png")
    (folder / "text.png").write_text("no image")
    for name in ("in.png", "in"):
        (scene,) = scenes(one_box(name, folder))
        assert scene.img
        assert scene.select_one("[data-box]")["style"].startswith("left:25.00%;top:10.00%")
    for name in ("../out.png", str(tmp_path / "out.png"), "link.png", "text.png", "absent"):
        (scene,) = scenes(view := one_box(name, folder))
        assert (scene.img, len(scene.select("[data-box]"))) == (None, 1)
        assert ("outside the folder" in words(view)) == ("out" in name or "link" in name)
        assert "The image is not shown" in words(view)


@pytest.mark.parametrize("rows", [False, True])
def test_a_file_holds_images_only_if_asked(tmp_path, rows):
    view = one_box("secret", {"secret": np.zeros((900, 1600), dtype=np.uint8)})
    for subject in (view, view._model):
        prw.to_html(subject, page := tmp_path / "page.html", rows=rows)
        prw.to_svg(subject, figure := tmp_path / "figure.svg")
        for sign in ("image/jpeg", "secret"):
            assert (sign in page.read_text("utf-8"), sign in figure.read_text("utf-8")) == (
                rows,
                False,
            )
