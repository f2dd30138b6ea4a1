"""The ways in which people hold boxes, and their mistakes."""

import io

import numpy as np
import pandas as pd
import polars as pl
import pytest

import prwidgets as prw
from tests.support import boxes

TRUTH, FOUND = boxes.tables(40, 60, 120, 3, hits=0.5)
DATASET, RESULTS = boxes.as_coco(TRUTH, FOUND)
CORNERS = ["x1", "y1", "x2", "y2"]


def as_dicts(table):
    images = (table[table["image"] == image].dropna() for image in range(40))
    return [
        {"boxes": rows[CORNERS].to_numpy(), "labels": rows["label"].tolist()}
        | ({"scores": rows["score"].to_numpy()} if "score" in rows else {})
        for rows in images
    ]


def with_widths(table):
    return table.assign(x2=table["x2"] - table["x1"], y2=table["y2"] - table["y1"])


@pytest.mark.parametrize(
    "read",
    [
        as_dicts,
        lambda table: table.to_dict("list"),
        lambda table: pl.read_csv(table.to_csv(index=False).encode()),
        lambda table: pd.read_csv(io.StringIO(table.to_csv())).sample(frac=1, random_state=0),
    ],
)
def test_every_way_gives_the_same_figures(read):
    wanted = prw.DetectionEvaluation.from_coco(DATASET, RESULTS)
    ev = prw.DetectionEvaluation(read(TRUTH), read(FOUND))
    assert list(ev) == [0, 1, 2]
    np.testing.assert_allclose(ev.report(), wanted.report())
    np.testing.assert_allclose(ev.coco_metrics(), wanted.coco_metrics())


@pytest.mark.parametrize("nothing", [[], FOUND[:0], pd.DataFrame(), as_dicts(FOUND[:0])])
def test_no_detections_miss_everything(nothing):
    ev = prw.DetectionEvaluation(TRUTH, nothing)
    assert (ev.counts.fn, ev.coco_metrics()["AP"], set(ev.rows("fn")["cause"])) == (
        60,
        0,
        {"missed"},
    )
    assert prw.DetectionEvaluation.from_coco(DATASET, []).counts.fn == 60


def test_images_with_no_objects_have_only_false_positives():
    ev = prw.DetectionEvaluation(as_dicts(TRUTH[:0]), FOUND, threshold=0)
    assert (ev.counts.fp, ev.coco_metrics().isna().all()) == (120, True)


@pytest.mark.parametrize(
    ("truth", "found", "message"),
    [
        (TRUTH, with_widths(FOUND), "add x to the width"),
        (TRUTH, FOUND.assign(**FOUND[CORNERS] / 700), "detections run from 0 to 1"),
        (TRUTH.assign(**TRUTH[CORNERS] / 700), FOUND, "truth run from 0 to 1"),
        (TRUTH, FOUND.assign(label=FOUND["label"] + 1), "off by one.*Take 1 from"),
        (TRUTH.assign(label=TRUTH["label"] + 1), FOUND, "off by one.*Add 1 to"),
        (TRUTH, FOUND.assign(label="cat"), "none in common"),
        (TRUTH, FOUND.astype({"label": str}), "Write them alike"),
        (TRUTH.dropna(), FOUND, "truth does not list.*rows with only an image"),
        (as_dicts(TRUTH), as_dicts(FOUND)[1:], "a dict for each image in both"),
        (FOUND, TRUTH, "true boxes come first"),
        (as_dicts(FOUND), as_dicts(TRUTH), "true boxes come first"),
        (TRUTH, FOUND.assign(score=FOUND["score"][1:]), "lacks 'score' in 1 row"),
        (TRUTH.rename(columns={"x2": "width"}), FOUND, "far corner"),
        (TRUTH.assign(crowd="maybe"), FOUND, "1 or True for a box"),
        (DATASET, RESULTS, "from_coco"),
    ],
)
def test_mistakes_name_their_cause(truth, found, message):
    with pytest.raises((ValueError, TypeError), match=message):
        prw.DetectionEvaluation(truth, found)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda box: {"category_id": box["category_id"] - 1}, "off by one"),
        (lambda box: {"category_id": 90}, "category_id 90"),
        (lambda box: {"image_id": 99}, "truth does not list"),
        (lambda box: {"bbox": [500, 500, 600, 600]}, "are the far corner"),
        (lambda box: {"bbox": None}, "Masks and keypoints"),
    ],
)
def test_mistakes_in_cocos_json(change, message):
    with pytest.raises(ValueError, match=message):
        prw.DetectionEvaluation.from_coco(DATASET, [box | change(box) for box in RESULTS])


@pytest.mark.parametrize(
    ("found", "message"),
    [
        (FOUND.assign(**FOUND[CORNERS] / 2), "same size"),
        (FOUND.assign(label=FOUND["label"].map({0: 2, 1: 7, 2: 0})), "number the classes alike"),
    ],
)
def test_boxes_that_do_not_fit_are_doubted(found, message):
    with pytest.warns(UserWarning, match=message):
        prw.DetectionEvaluation(TRUTH, found)


def test_dicts_pair_by_their_ids_and_are_named_by_them():
    truth, found = (
        [each | {"image_id": np.array([100 + at])} for at, each in enumerate(as_dicts(table))]
        for table in (TRUTH, FOUND)
    )
    expected = prw.DetectionEvaluation(TRUTH, FOUND)
    for detections in (found[::-1], as_dicts(FOUND)):
        ev = prw.DetectionEvaluation(truth, detections)
        assert ev.counts.tp == expected.counts.tp > 0
        assert set(ev.rows("tp")["image"]) == set(expected.rows("tp")["image"] + 100)


def test_slips_are_named():
    truth, found = as_dicts(TRUTH), as_dicts(FOUND)
    with pytest.raises(TypeError, match="Put it in a list"):
        prw.DetectionEvaluation(truth[0], found[0])
    with pytest.raises(TypeError, match="for each batch"):
        prw.DetectionEvaluation([truth], [found])
    with pytest.raises(TypeError, match="text of a JSON file"):
        prw.DetectionEvaluation.from_coco("{" + " " * 5000 + "}", RESULTS)
    with pytest.raises(ValueError, match="'2' where n_relevant has 2"):
        prw.Evaluation.from_matches([1, 0], [1, 2], n_relevant={"1": 2, 2: 5}, cluster=["1", "2"])


def test_one_class_keeps_its_overlap(tmp_path):
    loose, tight = (prw.DetectionEvaluation(TRUTH, FOUND, iou=iou) for iou in (0.5, 0.9))
    label = next(iter(loose))
    loose[label].decide("precision", at_least={"recall": 0.1}).save(tmp_path / "one.json")
    with pytest.raises(ValueError, match=r"overlap of 0\.5"):
        prw.Decision.load(tmp_path / "one.json").check(tight[label])
    prw.to_html(tight[label], tmp_path / "one.html")
    assert "overlap (IoU) of 0.9" in (tmp_path / "one.html").read_text(encoding="utf-8")
    with pytest.warns(UserWarning, match=r"iou is 0\.5 for one and 0\.9"):
        prw.Comparison({"a": loose[label], "b": tight[label]}).difference("a", "b", "recall")


def test_a_page_warns_of_images_that_it_lacks(tmp_path):
    ev = prw.DetectionEvaluation(TRUTH, FOUND, images={})
    with pytest.warns(UserWarning, match="24 of 24 images did not load"):
        prw.to_html(prw.ImageBoxes(ev), tmp_path / "page.html", rows=True)
