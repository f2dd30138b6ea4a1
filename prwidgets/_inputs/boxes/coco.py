"""COCO's JSON: a file of images, categories and annotations, and a list of results."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..._core.messages import listed
from .listed import CORNERS, Listed, from_table

_PARTS = ("images", "annotations", "categories")


def read_coco(truth: Any, detections: Any) -> tuple[Listed, Listed, dict[Any, Any]]:
    """Give both sides, labelled by category id, and the name of each id."""
    truth, detections = _loaded("truth", truth), _loaded("detections", detections)
    if not isinstance(truth, Mapping) or not all(part in truth for part in _PARTS):
        raise ValueError(
            f"truth must have {listed(_PARTS)}, as COCO's annotation files do. The true boxes come "
            "first, and then the detections."
        )
    names = _names(truth["categories"])
    if isinstance(detections, Mapping) and "annotations" in detections:
        _check_same_ids(truth, detections)
        detections = detections["annotations"]
    if not isinstance(detections, list):
        raise ValueError(
            "detections must be a list with a dict for each box, as COCO's results are."
        )
    images = {image["id"]: image for image in truth["images"]}
    shapes = {key: (i["width"], i["height"]) for key, i in images.items() if i.get("height")}
    true_boxes = _listed("truth", truth["annotations"], shapes)
    if strays := true_boxes.images.difference(pd.Index(list(images))).tolist():
        raise ValueError(f"truth has boxes in images that it does not list: {listed(strays)}.")
    files = {key: image["file_name"] for key, image in images.items() if "file_name" in image}
    true_boxes = replace(true_boxes, images=pd.Index(list(images)), files=files, shapes=shapes)
    return true_boxes, _listed("detections", detections, shapes), names


def _loaded(argument: str, given: Any) -> Any:
    if not isinstance(given, str | PathLike):
        # The objects of pycocotools keep the JSON under this name.
        return getattr(given, "dataset", given)
    if str(given).lstrip().startswith(("{", "[{", "[]")):
        raise TypeError(
            f"{argument} is the text of a JSON file. Pass its path, or json.loads of it."
        )
    try:
        return json.loads(Path(given).read_bytes())
    except ValueError as error:
        raise ValueError(f"{argument} is {str(given)!r}, which is not JSON: {error}.") from None


def _names(categories: Sequence[Mapping[str, Any]]) -> dict[Any, Any]:
    names = {each["id"]: each.get("name", each["id"]) for each in categories}
    uses = Counter(names.values())
    return {key: name if uses[name] == 1 else f"{name} ({key})" for key, name in names.items()}


def _check_same_ids(truth: Mapping[str, Any], detections: Mapping[str, Any]) -> None:
    """Refuse two whole files that were numbered apart, as converters do."""
    for part, field in (("images", "file_name"), ("categories", "name")):
        ours = {each["id"]: each.get(field) for each in truth[part]}
        for each in detections.get(part, ()):
            our_name = ours.get(each["id"])
            their_name = each.get(field)
            if our_name is not None and their_name is not None and our_name != their_name:
                raise ValueError(
                    f"Among the {part}, the id {each['id']!r} is {our_name!r} in truth but "
                    f"{their_name!r} in detections. Give both files the same ids."
                )


def _listed(
    argument: str, entries: Sequence[Any], shapes: Mapping[Any, tuple[float, float]]
) -> Listed:
    try:
        boxes = np.array([each["bbox"] for each in entries], dtype=float).reshape(len(entries), 4)
        fields = {"image": "image_id", "label": "category_id"}
        if argument == "detections":
            fields["score"] = "score"
        columns = {name: [each[field] for each in entries] for name, field in fields.items()}
    except (KeyError, TypeError, ValueError) as error:
        raise ValueError(
            f"Each box in {argument} needs image_id, category_id and a bbox of four numbers, and "
            f"a detection needs a score. One does not: {error!r}. Masks and keypoints are not read."
        ) from None
    x, y, width, height = boxes.T
    # COCO sorts a true object by its area, which may be that of its mask, and not by its box's.
    size = width * height
    area = None
    if argument == "truth":
        columns["crowd"] = [each.get("iscrowd", 0) for each in entries]
        area = np.array([each.get("area", own) for each, own in zip(entries, size, strict=True)])
    corners = dict(zip(CORNERS, (x, y, x + width, y + height), strict=True))
    # The first two entries only put those columns in front.
    read = from_table(argument, pd.DataFrame({"image": [], "label": []} | corners | columns))
    _check_widths(argument, read.table, shapes)
    return replace(read, size=size, area=area)


def _check_widths(
    argument: str, table: pd.DataFrame, shapes: Mapping[Any, tuple[float, float]]
) -> None:
    """Refuse boxes that hold their far corner where COCO has the width and the height.

    Such a "width" is never less than x, and adding it to x takes many boxes out of their image.
    """
    widths_are_at_least_x = (table["x2"] >= 2 * table["x1"]) & (table["y2"] >= 2 * table["y1"])
    if not widths_are_at_least_x.all():
        return
    room = np.reshape([shapes.get(image, (np.inf, np.inf)) for image in table["image"]], (-1, 2))
    outside = (table[["x2", "y2"]].to_numpy() > 1.1 * room).any(axis=1).sum()
    if outside > len(room) / 10:
        raise ValueError(
            f"In {argument}, {outside:,} of {len(room):,} boxes reach far outside their image. "
            "They look like corners, but COCO's bbox is x, y, width and height. Subtract x and y "
            "from the last two numbers."
        )
