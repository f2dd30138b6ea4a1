"""Boxes and photos as detectors and labelling tools write them."""

import base64
import io
import json
import pickle

import numpy as np
import pandas as pd
import pytest
from PIL import ExifTags, Image

import prwidgets as prw
from prwidgets._render.detection.scenes import scene_of
from tests.support.records import record_of
from tests.support.widgets import every_tab, words

D = prw.DetectionEvaluation
BOXES = [[10, 10, 40, 40], [100, 100, 50, 50], [200, 20, 100, 100]]


def truth(**changes):
    """Three images with one object each. Their ids do not follow their files' names."""
    images = [
        {"id": place, "file_name": f"val/{number}.jpg", "width": 640, "height": 480}
        for place, number in enumerate((2, 0, 1))
    ]
    annotations = [
        {"id": place, "image_id": place, "category_id": 1 + place % 2, "bbox": box}
        for place, box in enumerate(BOXES)
    ]
    categories = [{"id": 1, "name": "pothole"}, {"id": 2, "name": "crack"}]
    return {"images": images, "annotations": annotations, "categories": categories} | changes


def perfect():
    return [{**each, "score": 0.9} for each in truth()["annotations"]]


def counts(ev):
    return ev.counts.tp, ev.counts.fp, ev.counts.fn


def test_ultralytics_results_are_paired_by_file_name():
    stems = (2, 0, 1)
    results = [
        each | {"image_id": n, "file_name": f"{n}.jpg"}
        for each, n in zip(perfect(), stems, strict=True)
    ]
    assert D.from_coco(truth(), results).coco_metrics()["AP"] == 1
    with pytest.raises(ValueError, match=r"'7\.jpg', but in truth no image has that file_name"):
        D.from_coco(truth(), [results[0] | {"file_name": "7.jpg"}])

    # Earlier releases give only the stem, as the id.
    named = [image | {"file_name": f"road_{image['id']}.png"} for image in truth()["images"]]
    by_stem = [each | {"image_id": f"road_{each['image_id']}"} for each in perfect()]
    assert counts(D.from_coco(truth(images=named), by_stem)) == (3, 0, 0)


def test_two_files_that_are_numbered_apart():
    own = truth(
        images=[image | {"id": 2 - image["id"]} for image in truth()["images"]],
        categories=[{"id": 1, "name": "crack"}, {"id": 7, "name": "pothole"}],
        annotations=[
            each
            | {"image_id": 2 - each["image_id"], "category_id": {1: 7, 2: 1}[each["category_id"]]}
            for each in perfect()
        ],
    )
    assert counts(D.from_coco(truth(), own)) == (3, 0, 0)
    own["categories"][0]["name"] = "cracks"
    with pytest.raises(ValueError, match="Did you mean 'crack'"):
        D.from_coco(truth(), own)


@pytest.mark.parametrize("mark", ["difficult", "ignore"])
def test_difficult_objects_need_not_be_found(mark):
    corners = np.array([[x, y, x + w, y + h] for x, y, w, h in BOXES])
    marks = [0, 1, 1]
    table = pd.DataFrame(corners, columns=["x1", "y1", "x2", "y2"]).assign(image=0, label="a")
    annotations = [
        each | {mark: flag} for each, flag in zip(truth()["annotations"], marks, strict=True)
    ]
    in_cvat = [
        each | {"attributes": {mark: bool(flag)}}
        for each, flag in zip(truth()["annotations"], marks, strict=True)
    ]
    for ev in (
        D(table.assign(**{mark: marks}), table[:2].assign(score=0.9)),
        D(
            [{"boxes": corners, "labels": [1] * 3, mark: marks}],
            [{"boxes": corners[:2], "labels": [1] * 2, "scores": [0.9] * 2}],
        ),
        D.from_coco(truth(annotations=annotations), perfect()[:2]),
        D.from_coco(truth(annotations=in_cvat), perfect()[:2]),
    ):
        assert counts(ev) == counts(pickle.loads(pickle.dumps(ev))) == (1, 0, 0)
        assert ev.coco_metrics()["AP"] == 1
        assert "2 difficult objects" in words(prw.Explorer(ev))

    # As in VOC, a second detection of it is not counted, but a small box inside it is a mistake.
    inside = table[1:2].assign(x2=110, y2=110)
    found = pd.concat([table[:2], table[1:2], inside]).assign(score=0.9)
    assert counts(D(table.assign(**{mark: marks}), found)) == (1, 1, 0)


@pytest.mark.parametrize("field", ["neg_category_ids", "not_exhaustive_category_ids"])
def test_lvis_is_refused(field):
    with pytest.raises(ValueError, match="LVIS"):
        D.from_coco(truth(images=[image | {field: []} for image in truth()["images"]]), perfect())


def test_what_labelling_tools_leave_in_a_file():
    clean = D.from_coco(truth(), perfect()).coco_metrics()
    assert clean[["APs", "APm", "APl"]].tolist() == pytest.approx([np.nan, 1, 1], nan_ok=True)
    for changes in (
        *(
            {"annotations": [each | {"area": area} for each in truth()["annotations"]]}
            for area in (0, None)
        ),
        {"images": [image | {"width": "640", "height": "480"} for image in truth()["images"]]},
        {"images": [image | {"width": None} for image in truth()["images"]]},
        {"annotations": [*truth()["annotations"], {"image_id": 0}]},
    ):
        ev = D.from_coco(truth(**changes), [*perfect(), {"image_id": 1}])
        pd.testing.assert_series_equal(ev.coco_metrics(), clean)
        assert "3 images" in words(prw.Explorer(ev))
    one = {"image_id": 5, "boxes": [[0, 0, 9, 9]], "labels": [1]}
    assert counts(D([one, {"image_id": 6}], [one | {"scores": [1]}, {"image_id": 6}])) == (1, 0, 0)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"categories": None}, "'categories' is None"),
        ({"annotations": {"a": 1}}, "must be a list"),
        ({"images": [{"file_name": "a.jpg"}]}, "a dict with an 'id'"),
        ({"images": [{"id": 0, "width": "wide"}]}, "not a number"),
    ],
)
def test_files_that_are_not_cocos(changes, cause):
    with pytest.raises(ValueError, match=cause):
        D.from_coco(truth(**changes), perfect())


def test_centres_are_mentioned():
    yolo = pd.DataFrame([{"image": 0, "label": "a", "x1": 300, "y1": 200, "x2": 40, "y2": 30}])
    with pytest.raises(ValueError, match="If they are a centre"):
        D(yolo, yolo.assign(score=1))
    with pytest.raises(ValueError, match="a box's centre"):
        D(yolo.set_axis(["image", "label", "x", "y", "w", "h"], axis=1), yolo)
    with pytest.raises(ValueError, match="the box's centre"):
        D.from_coco(truth(), [each | {"bbox": [400, 300, 600, 450]} for each in perfect()])


@pytest.mark.parametrize("root", ["pothole", "roads"])
def test_a_root_category_is_no_class(root):
    classes = [each | {"supercategory": root} for each in truth()["categories"]]
    categories = [{"id": 0, "name": root, "supercategory": "none"}, *classes]
    assert list(D.from_coco(truth(categories=categories), perfect())) == ["pothole", "crack"]


@pytest.mark.parametrize("average", [None, "micro"])
def test_a_category_with_no_boxes_has_a_threshold(average, tmp_path):
    ev = D.from_coco(
        truth(categories=[*truth()["categories"], {"id": 3, "name": "drain"}]), perfect()
    )
    with pytest.warns(UserWarning, match="thresholds that they had: 'drain'"):
        ev.decide("f1", at_least={"precision": 0.5}, average=average).save(tmp_path / "rule.json")
    decision = prw.Decision.load(tmp_path / "rule.json")
    assert decision.predict([0.4, 0.6], by=["drain"] * 2).tolist() == [False, True]
    assert ev.metrics("f1", average="macro", zero_division=0).item() == 1
    assert ev.metrics("average_precision").item() == ev.coco_metrics()["AP"] == 1
    assert "nothing to count" in record_of(ev)
    every_tab(prw.Explorer(ev))
    with pytest.warns(UserWarning, match="the very rows"):
        assert decision.check(ev).table.index.unique("class").tolist() == ["pothole", "crack"]


def shown(ev, image=0):
    scene = scene_of(ev._state, image, None, may_show_image=True)
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(scene.address.partition(",")[2]))))


def one_photo(photo, size=None):
    about = {"id": 0} | ({} if size is None else dict(zip(("width", "height"), size, strict=True)))
    box = {"image_id": 0, "category_id": 1, "bbox": [0, 0, 10, 10]}
    return D.from_coco(
        truth(images=[about], annotations=[box]), [box | {"score": 1}], images={0: photo}
    )


@pytest.mark.parametrize(
    ("orientation", "shape", "corner"), [(6, (80, 40), (5, 35)), (3, (40, 80), (35, 75))]
)
def test_a_photo_is_turned_upright(tmp_path, orientation, shape, corner):
    pixels = np.zeros((40, 80), dtype=np.uint8)
    pixels[:16, :16] = 255
    (exif := Image.Exif())[ExifTags.Base.Orientation] = orientation
    Image.fromarray(pixels).save(path := tmp_path / "photo.jpg", exif=exif)
    with Image.open(path) as opened:
        for photo in (path, path.read_bytes(), opened):
            upright = shown(one_photo(photo))
            assert (upright.shape[:2], upright[corner].min() > 200) == (shape, True)
    if orientation == 6:
        assert shown(one_photo(path, size=(80, 40))).shape[:2] == (40, 80)


@pytest.mark.parametrize(
    ("dtype", "highest"), [("u2", 60_000), ("u2", 4095), ("f4", 1), ("i4", 10**6)]
)
def test_a_deep_image_is_scaled(tmp_path, dtype, highest):
    ramp = np.tile(np.linspace(0, highest, 64), (16, 1)).astype(dtype)
    Image.fromarray(ramp).save(path := tmp_path / "photo.tif")
    assert shown(one_photo(path))[8, [0, 32, 63], 0].tolist() == pytest.approx([0, 130, 255], abs=6)


def test_a_list_of_images_follows_the_list_of_the_truth():
    photos = [np.full((20, 20), grey, dtype=np.uint8) for grey in (50, 200)]
    sides = [
        {"image_id": key, "boxes": [[0, 0, 9, 9]], "labels": [1], "scores": [1]} for key in (1, 0)
    ]
    ev = D(sides, sides[::-1], images=photos)
    assert [shown(ev, image)[0, 0, 0] for image in (0, 1)] == [200, 50]


def test_where_numpys_default_integer_has_32_bits(monkeypatch):
    """Pyodide is such a place."""

    def narrowed(make):
        def narrow(*arguments, **options):
            array = make(*arguments, **options)
            is_default = "dtype" not in options and array.dtype == np.int64
            return array.astype(np.int32) if is_default else array

        return narrow

    ev = D.from_coco(truth(), perfect())
    for name in ("arange", "array"):
        monkeypatch.setattr(np, name, narrowed(getattr(np, name)))
    assert ev.coco_metrics()[["APl", "ARl"]].tolist() == [1, 1]


def test_nested_json_is_refused(tmp_path):
    (path := tmp_path / "nested.json").write_text("[" * 10**6)
    with pytest.raises(ValueError, match="not COCO's JSON"):
        D.from_coco(path, [])
    path.write_text(json.dumps(truth()))
    assert counts(D.from_coco(path, perfect())) == (3, 0, 0)
