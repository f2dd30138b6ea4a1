"""Simulated true boxes and detections, in COCO's format and as tables."""

import contextlib
import copy
import io

import numpy as np
import pandas as pd


def awkward(seed, images=12, classes=3):
    """Boxes on a coarse grid, so that scores and overlaps tie. Some images are empty or full."""
    random = np.random.default_rng(seed)

    def box(image):
        side = random.choice([8, 16, 32])
        place = [*(random.integers(0, 4, 2) * side / 2), *(random.integers(1, 5, 2) * side)]
        label = int(random.integers(1, classes + 1))
        return {"image_id": image, "category_id": label, "bbox": list(map(float, place))}

    ids = random.permutation(np.arange(1, 3 * images))[:images].tolist()
    truth, found = [], []
    for place, image in enumerate(ids):
        for _ in range(random.choice([0, 3, 14]) if place else 20):
            each = box(image) | {"id": len(truth) + 1, "iscrowd": int(random.random() < 0.15)}
            truth.append(each | {"area": np.prod(each["bbox"][2:]) * random.choice([0.6, 1])})
        for _ in range(random.choice([0, 5, 40]) if place else 130 * classes):
            found.append(box(image) | {"score": round(random.random(), 1)})
    dataset = {
        "info": {},
        "images": [{"id": image} for image in ids],
        "categories": [{"id": at, "name": f"class {at}"} for at in range(1, classes + 1)],
        "annotations": truth,
    }
    return dataset, [found[at] for at in random.permutation(len(found))]


def by_pycocotools(truth, detections, **settings):
    from pycocotools.coco import COCO
    from pycocotools.cocoeval import COCOeval

    with contextlib.redirect_stdout(io.StringIO()):
        coco = COCO()
        coco.dataset = copy.deepcopy(truth)
        coco.createIndex()
        run = COCOeval(coco, coco.loadRes(copy.deepcopy(detections)), "bbox")
        vars(run.params).update(settings)
        run.evaluate()
        if not settings:
            run.accumulate()
            run.summarize()
    return run


def tables(images, true_boxes, detections, classes, seed=0, hits=0.15):
    """Some detections are near a true box and score higher. An image's boxes are alike in that."""
    random = np.random.default_rng(seed)

    def anywhere(count):
        corner, side = (
            random.uniform(0, 480, (count, 2)),
            np.exp(random.uniform(2.3, 5.3, (count, 2))),
        )
        shares = 1 / np.arange(1, classes + 1)
        labels = random.choice(classes, count, p=shares / shares.sum())
        return random.integers(images, size=count), labels, np.hstack((corner, corner + side))

    image, label, corners = anywhere(true_boxes)
    found_image, found_label, found_corners = anywhere(detections)
    near = random.integers(true_boxes, size=int(hits * detections))
    sides = np.tile(corners[near, 2:] - corners[near, :2], 2)
    blur = random.uniform(0.05, 0.3, images)[image[near], None]
    found_image[: len(near)], found_label[: len(near)] = image[near], label[near]
    found_corners[: len(near)] = corners[near] + blur * sides * random.uniform(-1, 1, sides.shape)
    odds = random.normal(-2, 1, detections) + 3 * (np.arange(detections) < len(near))

    def table(image, label, corners):
        columns = dict(zip(["x1", "y1", "x2", "y2"], corners.T, strict=True))
        return pd.DataFrame({"image": image, "label": label} | columns)

    bare = pd.DataFrame({"image": np.setdiff1d(np.arange(images), image)})
    truth = pd.concat([table(image, label, corners), bare], ignore_index=True)
    found = table(found_image, found_label, found_corners).assign(score=1 / (1 + np.exp(-odds)))
    return truth, found


def as_coco(truth, found):
    def entries(table):
        return [
            {"image_id": image, "category_id": int(label), "bbox": [x1, y1, x2 - x1, y2 - y1]}
            | ({"score": more[0]} if more else {"area": (x2 - x1) * (y2 - y1), "iscrowd": 0})
            for image, label, x1, y1, x2, y2, *more in table.dropna().itertuples(index=False)
        ]

    dataset = {
        "info": {},
        "images": [
            {"id": image, "width": 700, "height": 700} for image in truth["image"].unique().tolist()
        ],
        "categories": [{"id": at, "name": str(at)} for at in range(found["label"].max() + 1)],
        "annotations": [each | {"id": at + 1} for at, each in enumerate(entries(truth))],
    }
    return dataset, entries(found)
