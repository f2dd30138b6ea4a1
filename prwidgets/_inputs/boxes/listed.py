"""Boxes as the user lists them, in a table or in a dict for each image."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from ..._core.counts import Floats, Mask, Numbers
from ..._core.messages import did_you_mean, listed
from ..._data.columns.arrays import as_array
from ..._data.columns.containers import is_frame
from ..._data.columns.numbers import read_floats
from ..._data.columns.pairing import name_rows
from ..._data.columns.table import Table
from ..._data.labels import as_number

CORNERS = ["x1", "y1", "x2", "y2"]
# What other tools call the column of crowds. Passing over one would count a crowd as one object.
_CROWD_NAMES = ("crowd", "iscrowd", "is_crowd")
# Pascal VOC's name for objects that need not be found, and those of the tools that convert it.
_DIFFICULT_NAMES = ("difficult", "is_difficult", "ignore")
_MARKS = (*_CROWD_NAMES, *_DIFFICULT_NAMES)
_FROM_WIDTHS = (
    "If they are a corner, a width and a height, add x to the width and y to the height. If they "
    "are a centre, a width and a height, as in YOLO's files, the corners are the centre minus and "
    "plus half the size."
)


@dataclass(frozen=True, kw_only=True, eq=False)
class Listed:
    """One side's boxes, with a column for each of image, label, the corners, and score or crowd."""

    table: pd.DataFrame
    # Every image that was listed, whether it has a box or not.
    images: "pd.Index[Any]"
    # COCO's categories, by id, that no box on either side has.
    unused_labels: Sequence[Any] = ()
    # Each box's width times its height, and its area, where the source gives them.
    size: Floats | None = None
    area: Floats | None = None
    # In a list of dicts: each one's image_id, if they all have their own.
    ids: list[Any] | None = None
    # By image: its file's name, and its width and height.
    files: Mapping[Any, str] = field(default_factory=dict)
    shapes: Mapping[Any, tuple[float, float]] = field(default_factory=dict)


def read_listed(argument: str, given: Any) -> Listed:
    """Read "truth" or "detections"."""
    if isinstance(given, str | PathLike) or (isinstance(given, Mapping) and "annotations" in given):
        raise TypeError(f"{argument} looks like COCO's JSON or a path. For that, use from_coco.")
    if isinstance(given, Mapping) and "boxes" in given:
        raise TypeError(f"{argument} is the dict of one image. Put it in a list.")
    if isinstance(given, pd.DataFrame):
        return from_table(argument, given)
    if is_frame(given) or isinstance(given, Mapping):
        table = Table(given)
        return from_table(argument, table.take_as_pandas(np.arange(len(table))).infer_objects())
    if isinstance(given, Sequence) and all(isinstance(each, Mapping) for each in given):
        return _from_dicts(argument, given)
    raise TypeError(
        f"{argument} is a {type(given).__name__}. Pass a table with the columns "
        f"{listed(_needed(argument), limit=7)}, or a list with a dict for each image. If you have "
        "a list for each batch, join them into one."
    )


def _needed(argument: str) -> list[str]:
    columns = ["image", "label", *CORNERS]
    return [*columns, "score"] if argument == "detections" else columns


def from_table(argument: str, given: pd.DataFrame) -> Listed:
    needed = _needed(argument)
    if not len(given):
        given = pd.DataFrame(columns=needed, dtype=float)
    _check_columns(argument, given, needed)
    numbers = {name: read_floats(f"{argument}[{name!r}]", given[name]) for name in needed[2:]}
    table = given.assign(**numbers)
    gaps = table[needed].isna().to_numpy()
    # A row with only an image lists one that has no boxes.
    is_bare = np.asarray(gaps[:, 1:].all(axis=1))
    if (is_broken := np.asarray(gaps.any(axis=1) & ~is_bare)).any():
        raise ValueError(
            f"{argument} lacks {needed[gaps[is_broken][0].argmax()]!r} in "
            f"{name_rows(table.index, is_broken)}. Fill it in. To list an image that has no "
            "boxes, leave all but its image blank."
        )
    images = pd.Index(table["image"].dropna().unique())
    table = table.take(np.flatnonzero(~is_bare)) if is_bare.any() else table
    _check_corners(argument, table)
    if argument == "truth":
        table = table.assign(
            crowd=_read_marks(table, _CROWD_NAMES), difficult=_read_marks(table, _DIFFICULT_NAMES)
        )
    return Listed(table=table, images=images)


def _check_columns(argument: str, table: pd.DataFrame, needed: list[str]) -> None:
    names = list(table.columns)
    if lacking := [name for name in needed if names.count(name) != 1]:
        hint = did_you_mean(lacking[0], [name for name in names if name not in needed])
        if lacking == ["score"]:
            hint += " The true boxes come first, and then the detections."
        if {"w", "width", "bbox"} & set(names):
            hint += " x2 and y2 are the far corner: x plus the width, and y plus the height."
            hint += " If x and y are a box's centre, first subtract half its size from them."
        raise ValueError(
            f"{argument} needs one column for each of {listed(lacking, limit=7)}. It has "
            f"{listed(names, limit=12)}.{hint}"
        )


def _check_corners(argument: str, table: pd.DataFrame) -> None:
    is_inside_out = ((table["x2"] < table["x1"]) | (table["y2"] < table["y1"])).to_numpy()
    if is_inside_out.any():
        first = table[is_inside_out].iloc[0]
        raise ValueError(
            f"In {argument}, {np.count_nonzero(is_inside_out):,} of {len(table):,} boxes end "
            f"before they start, such as {first[CORNERS].astype(float).tolist()} in image "
            f"{first['image']}. Pass the corners x1, y1, x2, y2. {_FROM_WIDTHS}"
        )


def _read_marks(table: pd.DataFrame, names: Sequence[str]) -> Mask:
    """Say which boxes are marked in any of some columns, none of which need be there."""
    is_marked = np.zeros(len(table), dtype=bool)
    for name in (name for name in names if name in table):
        marks = table[name]
        if marks.dtype.kind not in "biuf":
            marks = marks.astype(object).map(as_number, na_action="ignore")
        if (is_odd := (marks.notna() & ~marks.isin([0, 1])).to_numpy()).any():
            raise ValueError(
                f"truth[{name!r}] holds {marks[is_odd].iloc[0]!r}. Pass 1 or True for a box that "
                "need not be found, and 0 or False for an ordinary one."
            )
        is_marked |= marks.isin([1]).to_numpy()
    return is_marked


def _from_dicts(argument: str, images: Sequence[Mapping[str, Any]]) -> Listed:
    """Read what torchvision and torchmetrics use. An image is known by its place in the list."""
    keys = ["boxes", "labels", "scores"] if argument == "detections" else ["boxes", "labels"]
    parts: dict[str, list[Numbers]] = {key: [] for key in (*keys, "image", *_MARKS, "area")}
    for place, image in enumerate(images):
        arrays = _arrays_of(f"{argument}[{place}]", image, keys)
        if count := len(arrays["boxes"]):
            x1, y1, x2, y2 = arrays["boxes"].astype(np.float64).T
            defaults = {**dict.fromkeys(_MARKS, np.zeros(count)), "area": (x2 - x1) * (y2 - y1)}
            for key, values in (defaults | arrays | {"image": np.full(count, place)}).items():
                parts[key].append(values)
    table = pd.DataFrame()
    area = None
    if parts["boxes"]:
        joined = {key: np.concatenate(values) for key, values in parts.items()}
        last = (
            {"score": joined["scores"]}
            if "scores" in keys
            else {key: joined[key] for key in _MARKS}
        )
        corners = dict(zip(CORNERS, joined["boxes"].T, strict=True))
        table = pd.DataFrame({"image": joined["image"], "label": joined["labels"]} | corners | last)
        area = joined["area"].astype(np.float64)
    # Once they have been read, the marks are in the columns "crowd" and "difficult".
    other_names = [key for key in _MARKS if key not in ("crowd", "difficult")]
    checked = from_table(argument, table).table.drop(columns=other_names, errors="ignore")
    return Listed(table=checked, images=pd.RangeIndex(len(images)), area=area, ids=_ids(images))


def _ids(images: Sequence[Mapping[str, Any]]) -> list[Any] | None:
    given = [as_array(image.get("image_id", [])).ravel().tolist() for image in images]
    ids = [each[0] for each in given if len(each) == 1]
    return ids if len(set(ids)) == len(images) > 0 else None


def named_by_ids(side: Listed, ids: list[Any]) -> Listed:
    """Know the images of a list of dicts by these ids, and no longer by their places."""
    table = side.table.assign(image=pd.Index(ids).take(side.table["image"].to_numpy(dtype=int)))
    return replace(side, table=table, images=pd.Index(ids[: len(side.images)]))


def _arrays_of(name: str, image: Mapping[str, Any], keys: list[str]) -> dict[str, Numbers]:
    if set(image) <= {"image_id"}:
        return {"boxes": np.empty((0, 4))}
    if lacking := [key for key in keys if key not in image]:
        hint = " For COCO's results, use from_coco." if "bbox" in image else ""
        if lacking == ["scores"]:
            hint = " The true boxes come first, and then the detections."
        raise ValueError(f"{name} has no {listed(lacking)}. It has {listed(list(image))}.{hint}")
    arrays = {key: as_array(image[key]) for key in (*keys, *_MARKS, "area") if key in image}
    if not any(arrays[key].size for key in keys):
        return {"boxes": np.empty((0, 4))}
    boxes = arrays["boxes"]
    fits = [array.shape == boxes.shape[:1] for key, array in arrays.items() if key != "boxes"]
    if boxes.shape[1:] != (4,) or not all(fits):
        shapes = ", ".join(f"{key} {array.shape}" for key, array in arrays.items())
        raise ValueError(
            f"{name} has the shapes {shapes}. Pass four corners for each box, and one of each of "
            "the others."
        )
    return arrays
