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
        (TRUTH.assign(crowd="maybe"), FOUND, "1 or True for a crowd"),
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
        (lambda box: {"bbox": [500, 500, 600, 600]}, "look like corners"),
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
