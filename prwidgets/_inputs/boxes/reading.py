"""From two lists of boxes to arrays in which images and classes are numbered alike."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..._core.boxes.sets import Detections, TrueBoxes
from ..._core.counts import Floats, Numbers
from ..._core.messages import counted, did_you_mean, listed
from ..._data.boxes import BoxData
from ..._data.labels import in_order, plain_label
from ..multilabel.columns import MOST_LABELS
from . import mismatches
from .listed import CORNERS, Listed, named_by_ids


def read_boxes(truth: Listed, found: Listed, names: Mapping[Any, Any] | None = None) -> BoxData:
    """Take COCO's name for each class, if the labels are its ids."""
    if not len(truth.images) or not len(truth.table) + len(found.table):
        raise ValueError("There are no true boxes and no detections to count. Pass some.")
    truth, found = _paired(truth, found)
    # COCO breaks ties between images by their ids.
    images = in_order([plain_label(image) for image in truth.images])
    _check_images(images, found)
    true_labels, found_labels = _distinct(truth, "label"), _distinct(found, "label")
    labels = in_order(list({*true_labels, *found_labels}))
    if len(labels) > MOST_LABELS:
        raise ValueError(
            f"The boxes have {len(labels):,} labels, and the most is {MOST_LABELS:,}. Check that "
            "the column label holds classes, and not ids of boxes."
        )
    # A category that has no box here may have one in production, so it needs a threshold too.
    if len(labels) + len(truth.unused_labels) <= MOST_LABELS:
        labels = in_order([*labels, *truth.unused_labels])

    shared = _arrays(truth, images, labels)
    true_boxes = TrueBoxes(
        **shared,
        is_crowd=truth.table["crowd"].to_numpy(dtype=bool),
        is_difficult=truth.table["difficult"].to_numpy(dtype=bool),
        area=shared["size"] if truth.area is None else _known_areas(truth.area, shared["size"]),
    )
    detections = Detections(**_arrays(found, images, labels), score=found.table["score"].to_numpy())
    mismatches.check_units(true_boxes, detections)
    met = mismatches.classes_met(true_boxes, detections, labels)
    # Ids that are off by one also fail the next check, whose message is less to the point.
    mismatches.check_shift(met)
    mismatches.check_labels(true_labels, found_labels, names)
    mismatches.warn_of_images_without_detections(true_boxes, detections)
    mismatches.warn_if_astray(met, min(len(true_boxes), len(detections)))
    tables = [truth.table, found.table]
    if names is not None:
        labels = [names[label] for label in labels]
        tables = [table.assign(label=table["label"].map(names)) for table in tables]
    return BoxData(
        truth=true_boxes,
        found=detections,
        true_table=tables[0],
        found_table=tables[1],
        images=images,
        labels=labels,
        files=truth.files,
        shapes=truth.shapes,
    )


def pick_classes(boxes: BoxData, labels: Any) -> BoxData:
    """Read the argument ``labels``."""
    if labels is None:
        return boxes
    is_one = isinstance(labels, str) or not isinstance(labels, Iterable)
    picked = list(dict.fromkeys(map(plain_label, [labels] if is_one else labels)))
    if not picked:
        raise ValueError("labels is empty. List the classes to evaluate, or leave it out for all.")
    for label in picked:
        if label not in boxes.labels:
            raise ValueError(
                f"labels has {label!r}, but the classes are {listed(boxes.labels)}."
                f"{did_you_mean(label, boxes.labels)} List the classes by those names."
            )
    kept = boxes.of_classes([boxes.labels[boxes.labels.index(label)] for label in picked])
    if not len(kept.truth) + len(kept.found):
        raise ValueError(
            f"labels is {listed(picked)}, of which there is no true box and no detection. List a "
            "class that has some."
        )
    return kept


def images_in_order(truth: Listed, found: Listed) -> list[Any] | None:
    """Give the images' keys in the order of a list of dicts. A table's images have no order."""
    if not isinstance(truth.images, pd.RangeIndex):
        return None
    return [plain_label(image) for image in _paired(truth, found)[0].images]


def _known_areas(given: Floats, sizes: Floats) -> Floats:
    """Use a box's own size where a labelling tool has written 0 or nothing for the area."""
    return np.where(given > 0, given, sizes)


def _distinct(side: Listed, column: str) -> list[Any]:
    return [plain_label(value) for value in side.table[column].unique().tolist()]


def _paired(truth: Listed, found: Listed) -> tuple[Listed, Listed]:
    """Pair lists of dicts by their image_id if both have it, and else by their places."""
    is_list = [isinstance(side.images, pd.RangeIndex) for side in (truth, found)]
    if all(is_list) and not (truth.ids and found.ids):
        if len(found.images) not in (0, len(truth.images)):
            raise ValueError(
                f"truth has {counted(len(truth.images), 'image')}, and detections has "
                f"{len(found.images):,}. Pass a dict for each image in both, even if it has no "
                "boxes."
            )
        ids = truth.ids or found.ids
        truth, found = replace(truth, ids=ids), replace(found, ids=ids)
    truth, found = (named_by_ids(side, side.ids) if side.ids else side for side in (truth, found))
    return truth, found


def _check_images(images: list[Any], found: Listed) -> None:
    known = set(images)
    if strays := [image for image in map(plain_label, found.images) if image not in known]:
        hint = did_you_mean(strays[0], images[:1000]) if isinstance(strays[0], str) else ""
        raise ValueError(
            f"detections names {counted(len(strays), 'image')} that truth does not list: "
            f"{listed(strays, limit=3)}. It lists {listed(images, limit=3)}."
            f"{hint} Write them "
            "alike. If they have no objects, list them in truth: in a table, as rows with only an "
            "image. If nobody labelled them, leave their detections out."
        )


def _codes(column: "pd.Series[Any]", known: list[Any]) -> Numbers:
    codes, values = pd.factorize(column)
    places = {key: place for place, key in enumerate(known)}
    return np.array([places[plain_label(v)] for v in values.tolist()], dtype=np.intp)[codes]


def _arrays(side: Listed, images: list[Any], labels: list[Any]) -> dict[str, Any]:
    corners = np.array([side.table[name].to_numpy() for name in CORNERS], dtype=np.float64)
    x1, y1, x2, y2 = corners
    return {
        "image": _codes(side.table["image"], images),
        "label": _codes(side.table["label"], labels),
        "corners": corners,
        "size": (x2 - x1) * (y2 - y1) if side.size is None else side.size,
    }
