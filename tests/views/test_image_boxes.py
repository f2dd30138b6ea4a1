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
from tests.support.widgets import decide_tab, drag, find, open_tab, panels, press, words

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


def rooms_like():
    """Give a book inside a bookcase, which is taken for a box, and two other images."""
    truth = {
        "images": [{"id": 10 + at, "file_name": f"val/room{at}.jpg"} for at in range(3)],
        "categories": [{"id": at, "name": name} for at, name in enumerate(CLASSES)],
        "annotations": [
            {"image_id": 12, "category_id": 0, "bbox": [20, 20, 10, 10]},
            {"image_id": 12, "category_id": 1, "bbox": [0, 0, 100, 100]},
            *({"image_id": 10, "category_id": 0, "bbox": [x, 0, 9, 9]} for x in range(0, 50, 10)),
        ],
    }
    found = [
        {"image_id": 12, "category_id": 2, "bbox": [20, 20, 10, 11], "score": 0.6},
        {"image_id": 12, "category_id": 1, "bbox": [0, 0, 100, 99], "score": 0.8},
        {"image_id": 11, "category_id": 1, "bbox": [0, 0, 50, 50], "score": 0.7},
    ]
    return prw.DetectionEvaluation.from_coco(truth, found)


CLASSES = ["book", "bookcase", "box"]


def slots(view):
    return view._frame["slots"]


def test_an_image_is_found_by_name_or_id():
    view = prw.ImageBoxes(rooms_like())
    for text, wanted in {"ROOM1": ["val/room1.jpg"], "12": ["val/room2.jpg"], "attic": []}.items():
        press(view, "form", {"search": text})
        assert titles(view) == wanted
    assert slots(view)["extent"] == "No match, among 3 images"
    for name in (11, "val/room1.jpg", "room1.jpg"):
        view.image = name
        assert (titles(view), view.image) == (["val/room1.jpg"], name)
    with pytest.raises(ValueError, match="no image has that id or name"):
        view.image = "room7.jpg"
    assert view.image == "room1.jpg"
    press(view, "close", "")
    assert view.image is None
    assert titles(prw.ImageBoxes(rooms_like(), image=12)) == ["val/room2.jpg"]


def test_small_boxes_lie_on_top_and_a_wrong_class_names_the_true_one():
    (scene,) = scenes(prw.ImageBoxes(rooms_like(), image=12))
    assert [box["title"] for box in scene.select("[data-box]:not([hidden])")] == [
        "true box, found: bookcase, score 0.80",
        "true positive: bookcase, score 0.80",
        "false positive: box, score 0.60, wrong class (really book)",
        "false negative: book, missed",
    ]


def test_the_pictures_stay_and_the_list_says_when_it_is_out_of_date():
    ev = prw.DetectionEvaluation(TRUTH, FOUND)
    view = prw.ImageBoxes(ev)
    before = titles(view)
    assert slots(view)["stale"] == "hidden"
    ev.iou = 0.9
    ev.thresholds = 0.01
    assert (titles(view), slots(view)["stale"]) == (before, "visible")
    press(view, "sort", None)
    assert (titles(view) != before, slots(view)["stale"]) == (True, "hidden")


def test_an_empty_list_fills_by_itself():
    ev = rooms_like()
    view, slider = prw.ImageBoxes(ev), prw.ThresholdSlider(ev)
    press(view, "form", {"outcome": "fp"})
    drag(slider, "0.9")
    press(view, "sort", None)
    assert titles(view) == []
    drag(slider, "0.25")
    assert titles(view) == ["val/room1.jpg", "val/room2.jpg"]


def listed(table):
    rows = BeautifulSoup(slots(table)["table"], "html.parser").select("tr")
    head, *body = ([cell.get_text(strip=True) for cell in row.select("th, td")] for row in rows)
    return [dict(zip(head, row, strict=True)) for row in body]


def test_a_cause_leads_to_its_rows_and_a_row_to_its_box():
    explorer = prw.Explorer(rooms_like())
    press(find(explorer, "cause"), "cause", "wrong_class")
    table = explorer.children[-1]._contents["Rows"]
    (row,) = listed(table)
    assert (row["file_name"], row["label"], row["true_label"]) == ("val/room2.jpg", "box", "book")
    assert "wrong class" in slots(table)["code"]
    button = BeautifulSoup(slots(table)["table"], "html.parser").select_one("[data-action=picture]")
    press(table, "picture", button["value"])
    (scene,) = scenes(find(explorer, "close"))
    marked = scene.select_one(f"[data-id={scene['data-requested-box']}]")
    assert marked["title"] == "false positive: box, score 0.60, wrong class (really book)"


def test_a_table_by_itself_opens_a_view_of_the_images_or_says_that_there_is_none():
    ev = rooms_like()
    press(table := prw.RowTable(ev), "picture", "t0")
    assert "prw.ImageBoxes(" in slots(table)["problem"]
    view = prw.ImageBoxes(ev)
    assert view.image is None
    press(table, "picture", "t0")
    assert (view.image, slots(table)["problem"]) == (12, "")


def test_a_class_is_picked_by_its_whole_name():
    ev = prw.DetectionEvaluation(*boxes.tables(9, 30, 900, 50), threshold=0)
    press(table := prw.RowTable(ev), "form", {"add_filter": "label"})
    press(table, "pick", "0 1")
    assert {row["label"] for row in listed(table)} == {"1"}


@pytest.mark.parametrize("classes", [3, 20])
def test_a_cell_of_the_matrix_lists_its_boxes(classes, tmp_path):
    truth, found = boxes.tables(9, 90, 200, classes, hits=0.5)
    found["label"] = found["label"].where(found.index % 3 > 0, found["label"].to_numpy()[::-1])
    ev = prw.DetectionEvaluation(truth.dropna().astype({"label": int}), found, threshold=0.3)
    matrix, table = prw.ConfusionMatrix(ev), prw.RowTable(ev, page_size=500)
    buttons = BeautifulSoup(matrix._markup, "html.parser").select("[data-action=select]")
    assert len(buttons) == (15 if classes == 3 else 16)
    for at, button in enumerate(buttons):
        press(matrix, "select", button["value"])
        count = ev.matrix.loc[ev.selection]
        assert (slots(matrix)[f"count{at}"], slots(matrix)[f"selected{at}"]) == (str(count), "true")
        actual, predicted = map(str, ev.selection)
        wanted = actual if predicted == "background" else predicted
        assert [row["label"] for row in (listed(table) if count else [])] == [wanted] * count
    prw.to_html(matrix, page := tmp_path / "page.html")
    assert "follow no slider" in page.read_text("utf-8")


def test_decide_offers_one_threshold_first_and_the_curve_marks_it():
    ev = prw.DetectionEvaluation(TRUTH, FOUND)
    explorer = prw.Explorer(ev)
    curve = panels(open_tab(explorer, "Curves"))[0]
    press(form := decide_tab(explorer), "apply", "plain")
    (threshold,) = set(ev.thresholds.values())
    assert ev.decision == prw.DetectionEvaluation(TRUTH, FOUND).decide("f1", shared_threshold=True)
    assert slots(form)["plain_headline"] == f"score ≥ {threshold}, for every class"
    assert f"highest F1: {threshold}" in words(curve)


def test_decide_switches_classes_off_at_the_press_of_a_button():
    ev = rooms_like()
    explorer = prw.Explorer(ev)
    goal = {"aim": "recall", "scope": "", "limit0": "precision", "bound0": "0.9"}
    press(form := decide_tab(explorer), "form", goal)
    assert slots(form)["plain_switch"] == "Switch off 2 classes, and apply to the rest"
    press(form, "switch_off", "plain")
    assert ev.decision.to_dict()["rule"]["switched_off"] == ["book", "box"]
    assert "score ≥ inf" not in words(explorer)
    assert "2 are switched off" in words(explorer)


def test_decide_opens_at_the_goal_that_python_set():
    ev = rooms_like()
    ev.decide("recall", at_least={"precision": 0.9}, unreachable="switch_off")
    shown = slots(decide_tab(prw.Explorer(ev)))
    assert (shown["aim"], shown["scope"], shown["plain_button"]) == ("recall", "", "Applied")
