"""COCO's JSON: a file of images, categories and annotations, and a list of results."""

import gc
import reprlib
from codecs import BOM_UTF8
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain
from numbers import Real
from operator import itemgetter
from os import PathLike
from pathlib import Path, PureWindowsPath
from typing import Any

import jiter
import numpy as np
import pandas as pd

from ..._core.counts import Floats
from ..._core.messages import did_you_mean, listed
from ..._data.columns.numbers import read_floats
from .listed import CORNERS, Listed, from_table

_PARTS = ("images", "annotations", "categories")
_FIELDS_OF_LVIS = ("neg_category_ids", "not_exhaustive_category_ids")
_FIELDS_OF_NO_BOX = {"id", "image_id", "file_name"}


@contextmanager
def _no_search_for_cycles() -> Iterator[None]:
    """Pause the garbage collector. JSON has no cycles, but a million new objects keep waking it."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_no_search_for_cycles()
def read_coco(truth: Any, detections: Any) -> tuple[Listed, Listed, dict[Any, Any]]:
    """Give both sides, labelled by category id, and the name of each id."""
    truth = _loaded("truth", truth)
    _check_parts(truth)
    results = _results_in_truths_ids(truth, _loaded("detections", detections))

    images = {image["id"]: image for image in truth["images"]}
    shapes = {key: shape for key, image in images.items() if (shape := _shape_of(image))}
    true_boxes = _listed("truth", truth["annotations"], shapes)
    found = _by_file_stem(truth["images"], _listed("detections", results, shapes))
    if strays := true_boxes.images.difference(pd.Index(list(images))).tolist():
        raise ValueError(f"truth has boxes in images that it does not list: {listed(strays)}.")

    used = {*true_boxes.table["label"].unique().tolist(), *found.table["label"].unique().tolist()}
    names = _names(truth["categories"], used)
    true_boxes = replace(
        true_boxes,
        images=pd.Index(list(images)),
        files={key: image["file_name"] for key, image in images.items() if image.get("file_name")},
        shapes=shapes,
        unused_labels=[key for key in names if key not in used],
    )
    return true_boxes, found, names


def _check_parts(truth: Any) -> None:
    if not isinstance(truth, Mapping) or not all(part in truth for part in _PARTS):
        raise ValueError(
            f"truth must have {listed(_PARTS)}, as COCO's annotation files do. The true boxes come "
            "first, and then the detections."
        )
    for part in _PARTS:
        _check_entries("truth", part, truth[part], needs_id=part != "annotations")
    if any(field in image for image in truth["images"] for field in _FIELDS_OF_LVIS):
        raise ValueError(
            "truth is an LVIS file, in which each image was labelled for only some of the "
            "categories. By COCO's rules, right detections of the others would count as mistakes. "
            "Evaluate it with the lvis package."
        )


def _check_entries(argument: str, part: str, entries: Any, *, needs_id: bool) -> None:
    if not isinstance(entries, list | tuple):
        raise ValueError(
            f"In {argument}, {part!r} is {reprlib.repr(entries)}. It must be a list with a dict "
            "for each of them."
        )
    # A file of results has hundreds of thousands of entries, but they are of one type.
    if not needs_id and all(issubclass(kind, Mapping) for kind in set(map(type, entries))):
        return
    for entry in entries:
        if not isinstance(entry, Mapping) or (
            needs_id and not isinstance(entry.get("id"), Real | str)
        ):
            needs = "a dict with an 'id'" if needs_id else "a dict"
            raise ValueError(
                f"In {argument}, {part!r} holds {reprlib.repr(entry)}. Each must be {needs}."
            )


def _shape_of(image: Mapping[str, Any]) -> tuple[float, float] | None:
    """Give an image's width and height, which some converters write as text, or as 0."""
    try:
        width, height = (float(image.get(side) or 0) for side in ("width", "height"))
    except (TypeError, ValueError):
        raise ValueError(
            f"In truth, the image {image['id']!r} has a width or a height that is not a number. "
            "Give both in pixels, or leave them out."
        ) from None
    return (width, height) if width > 0 and height > 0 else None


def _names(categories: Sequence[Mapping[str, Any]], used: set[Any]) -> dict[Any, Any]:
    """Name the classes. Roboflow also lists a root above them, which may have a class's name."""
    names = {each["id"]: each.get("name") or each["id"] for each in categories}
    parents = {
        each.get("supercategory")
        for each in categories
        if each.get("supercategory") != each.get("name")
    }
    taken = {name for key, name in names.items() if key in used}
    names = {
        key: name
        for key, name in names.items()
        if key in used or not (name in parents or name in taken)
    }
    uses = Counter(names.values())
    return {key: name if uses[name] == 1 else f"{name} ({key})" for key, name in names.items()}


def _results_in_truths_ids(truth: Mapping[str, Any], detections: Any) -> Sequence[Any]:
    """Give a dict for each detection. Where it has a file name or a class name, that wins.

    Two files that were written apart are numbered apart. Ultralytics makes its image_id from the
    file's name, which has nothing to do with the id in the annotations.
    """
    is_whole_file = isinstance(detections, Mapping) and "annotations" in detections
    results = detections["annotations"] if is_whole_file else detections
    if not isinstance(results, list):
        raise ValueError(
            "detections must be a list with a dict for each box, as COCO's results are."
        )
    _check_entries("detections", "the results", results, needs_id=False)
    own: dict[str, Any] = {}
    for part in ("images", "categories"):
        own[part] = (detections.get(part) if is_whole_file else None) or []
        _check_entries("detections", part, own[part], needs_id=True)

    files = {image["id"]: image.get("file_name") for image in own["images"]}
    has_files = any(files.values()) or (results and "file_name" in results[0])
    if has_files and (images := _ImagesByFile(truth["images"])):
        results = [
            {**each, "image_id": images.id_of(name)}
            if (name := each.get("file_name") or files.get(each.get("image_id")))
            else each
            for each in results
        ]
    if classes := _class_ids(truth["categories"], own["categories"], results):
        results = [
            {**each, "category_id": classes.get(each["category_id"], each["category_id"])}
            if "category_id" in each
            else each
            for each in results
        ]
    return results


class _ImagesByFile:
    """Finds a true image by its file's path or, as tools differ in the folders, by its name."""

    def __init__(self, images: Sequence[Mapping[str, Any]]) -> None:
        self._ids: defaultdict[str, set[Any]] = defaultdict(set)
        self._by_path = {
            image["file_name"]: image["id"] for image in images if image.get("file_name")
        }
        for image in images:
            if image.get("file_name"):
                self._ids[_file(image["file_name"]).name].add(image["id"])

    def __bool__(self) -> bool:
        return bool(self._ids)

    def id_of(self, path: str) -> Any:
        if path in self._by_path:
            return self._by_path[path]
        ids = self._ids.get(_file(path).name, set())
        if len(ids) != 1:
            fault = "several images have that name" if ids else "no image has that file_name"
            raise ValueError(
                f"detections names the file {path!r}, but in truth {fault}. It lists "
                f"{listed(list(self._by_path), limit=3)}. Write the names alike. To pair the "
                "images by their ids, remove file_name from the detections."
            )
        # A file has many boxes, and a path is slow to take apart.
        (self._by_path[path],) = ids
        return self._by_path[path]


def _file(path: object) -> PureWindowsPath:
    """Take a path apart. Windows' rules accept both kinds of slash."""
    return PureWindowsPath(str(path))


def _by_file_stem(images: Sequence[Mapping[str, Any]], found: Listed) -> Listed:
    """Read ids as Ultralytics wrote them before it added file_name, if they fit no other way."""
    named = set(found.images.tolist())
    if named <= {image["id"] for image in images}:
        return found
    stems = [_file(image.get("file_name")).stem for image in images]
    ids = {
        int(stem) if stem.isdecimal() else stem: image["id"]
        for stem, image in zip(stems, images, strict=True)
    }
    if len(ids) < len(images) or not named <= ids.keys():
        return found
    table = found.table.assign(image=found.table["image"].map(ids))
    return replace(found, table=table, images=found.images.map(ids))


def _class_ids(
    true_categories: Sequence[Any], own_categories: Sequence[Any], results: Sequence[Any]
) -> dict[Any, Any]:
    """Give truth's id for each category that the detections' own file numbers otherwise."""
    # A root with a class's name comes before that class, so the later id is the one to keep.
    true_ids = {each["name"]: each["id"] for each in true_categories if each.get("name")}
    true_names = {each["id"]: each.get("name") for each in true_categories}
    used = {each.get("category_id") for each in results} if own_categories and true_ids else set()
    renumbered = {}
    for category in own_categories:
        key, name = category["id"], category.get("name")
        if key not in used or name in (None, true_names.get(key)):
            continue
        if name not in true_ids:
            raise ValueError(
                f"detections has the category {name!r}, but those of truth are "
                f"{listed(list(true_ids))}.{did_you_mean(name, true_ids)} Name them alike."
            )
        renumbered[key] = true_ids[name]
    return renumbered


def _loaded(argument: str, given: Any) -> Any:
    if not isinstance(given, str | PathLike):
        # The objects of pycocotools keep the JSON under this name.
        return getattr(given, "dataset", given)
    if str(given).lstrip().startswith(("{", "[{", "[]")):
        raise TypeError(
            f"{argument} is the text of a JSON file. Pass its path, or json.loads of it."
        )
    try:
        # This is about four times as fast as the module json, and also reads NaN.
        return jiter.from_json(Path(given).read_bytes().removeprefix(BOM_UTF8), cache_mode="keys")
    except ValueError as error:
        raise ValueError(
            f"{argument} is {str(given)!r}, which is not COCO's JSON in UTF-8: {error}. Check that "
            "it is the right file."
        ) from None


def _listed(
    argument: str, entries: Sequence[Any], shapes: Mapping[Any, tuple[float, float]]
) -> Listed:
    # An entry with only an image_id says that the image has no boxes.
    entries = [each for each in entries if "bbox" in each or not each.keys() <= _FIELDS_OF_NO_BOX]
    try:
        boxes = _four_numbers_each(list(map(itemgetter("bbox"), entries)))
        fields = {"image": "image_id", "label": "category_id"}
        if argument == "detections":
            fields["score"] = "score"
        columns: dict[str, Any] = {name: _column(entries, field) for name, field in fields.items()}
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
        for mark in ("difficult", "ignore"):
            columns[mark] = [_mark(each, mark) or 0 for each in entries]
        areas = pd.Series([each.get("area") for each in entries], dtype=object)
        area = read_floats("The area in truth", areas)
    corners = dict(zip(CORNERS, (x, y, x + width, y + height), strict=True))
    # The first two entries only put those columns in front.
    read = from_table(argument, pd.DataFrame({"image": [], "label": []} | corners | columns))
    _check_widths(argument, read.table, shapes)
    table = read.table.drop(columns="ignore", errors="ignore")
    return replace(read, table=table, size=size, area=area)


def _column(entries: Sequence[Any], field: str) -> Any:
    values = list(map(itemgetter(field), entries))
    if (kinds := set(map(type, values))) & {list, dict}:
        raise ValueError(f"its {field} is a list or a dict")
    # pandas finds a list's type by itself, but takes twice as long as this.
    if kinds in ({float}, {int}):
        # An id can be too large for NumPy.
        with suppress(OverflowError):
            return np.fromiter(values, kinds.pop(), len(values))
    return values


def _four_numbers_each(boxes: list[Any]) -> Floats:
    if set(map(type, boxes)) & {str, dict} or set(map(len, boxes)) - {4}:
        raise ValueError("a bbox is not a list of four numbers")
    return np.fromiter(chain.from_iterable(boxes), float, 4 * len(boxes)).reshape(-1, 4)


def _mark(entry: Mapping[str, Any], mark: str) -> Any:
    # CVAT keeps such marks among a box's attributes.
    if mark not in entry and "attributes" in entry and isinstance(entry["attributes"], Mapping):
        return entry["attributes"].get(mark)
    return entry.get(mark)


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
            "COCO's bbox is the top left corner, the width and the height. If the last two numbers "
            "are the far corner, subtract x and y from them. If x and y are the box's centre, "
            "subtract half the width and half the height from those."
        )
