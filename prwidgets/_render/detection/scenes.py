"""One image with its boxes, placed as shares of its width and height."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..._core.boxes.causes import CAUSES, MISSED, TOO_LOW
from ..._core.boxes.sets import BoxSet
from ..._core.counts import Numbers
from ..._core.grouping import smallest_first
from ..._core.messages import member_name
from ..._data.pooling import highest_thresholds_that_keep
from ..._inputs.boxes.images import Photo, load_photo
from ..._inputs.boxes.mismatches import are_shares
from ..._models.detection.state import BoxId, DetectionState
from ..pictures import DrawnBox, Scene

# Of each side, in one image. A browser slows beyond some hundreds.
_MOST_BOXES = 300


def scene_of(
    state: DetectionState,
    image: int,
    label: int | None,
    *,
    may_show_image: bool,
    marked: BoxId | None = None,
) -> Scene:
    """Take the number of the image, and that of the one class to draw, if only one is."""
    boxes = state.boxes
    key = state.boxes.images[image]
    sides = [
        np.flatnonzero((side.image == image) & (label is None or side.label == label))
        for side in (boxes.truth, boxes.found)
    ]
    true = sides[0][:_MOST_BOXES]
    found = sides[1]
    found = found[smallest_first(-boxes.found.score[found], _MOST_BOXES)]
    # The box that the user has asked for is drawn, however many come before it.
    if marked is not None and marked.is_true:
        true = np.union1d(true, [marked.place])
    elif marked is not None:
        found = np.union1d(found, [marked.place])
    photo, notes = _photo(state, key) if may_show_image else (None, [])
    if max(map(len, sides)) > _MOST_BOXES:
        notes.append(f"Only {_MOST_BOXES} true boxes and detections each are drawn and counted.")
    corners = np.hstack((boxes.truth.corners[:, true], boxes.found.corners[:, found]))
    reach = np.maximum(corners[2:].max(axis=1, initial=0), 1e-9)
    shape = boxes.shapes.get(key) or (photo and (photo.width, photo.height))
    space = np.array(shape) if shape else 1.05 * reach
    if are_shares(boxes.truth) and are_shares(boxes.found):
        space = np.ones(2)
    if (reach > 1.1 * space).any():
        notes.append("Some boxes reach outside this image. Check that they are in its pixels.")
    width, height = shape or space
    return Scene(
        image=image,
        title=member_name(boxes.files.get(key, key)) if may_show_image else "",
        address=photo and photo.address,
        # A blank that one thin box would make very tall or wide is kept to a usual shape.
        aspect=float(width / height if shape else np.clip(width / height, 0.75, 2.5)),
        boxes=sorted(_drawn(state, true, found, np.tile(space, 2)), key=_height_in_the_stack),
        notes=notes,
    )


def _height_in_the_stack(box: DrawnBox) -> tuple[bool, float]:
    """Put smaller boxes on top, so that a book in a bookcase can be pointed at.

    A true box that was found lies almost where its detection does, and so goes under them all.
    """
    _, _, width, height = box.place
    return box.kind not in ("found", "crowd"), -width * height


def _photo(state: DetectionState, key: Any) -> tuple[Photo | None, list[str]]:
    if state.images is None:
        return None, []
    try:
        return load_photo(
            state.images, key, state.boxes.files.get(key), state.boxes.shapes.get(key)
        ), []
    # The user's own function can raise anything, and one image must not hide the others.
    except Exception as error:
        return None, [f"The image is not shown: {error}."]


def _drawn(
    state: DetectionState, true: Numbers, found: Numbers, space: Numbers
) -> Iterator[DrawnBox]:
    boxes, matching = state.boxes, state.matching

    def box(side: BoxSet, index: int, kind: str, cause: str = "", by: int = -1) -> DrawnBox:
        """Take the detection whose score decides whether the box shows, if one does."""
        x1, y1, x2, y2 = np.clip(side.corners[:, index] / space, 0, 1).tolist()
        label = int(side.label[index])
        score = None if by < 0 else boxes.found.score[by]
        return DrawnBox(
            id=str(BoxId(side is boxes.truth, index)),
            kind=kind,
            place=(x1, y1, x2 - x1, y2 - y1),
            label=label,
            name=member_name(boxes.labels[label]),
            score=None if score is None else float(score),
            up_to=None if score is None else float(highest_thresholds_that_keep(score)),
            cause=cause,
        )

    for index in true.tolist():
        if boxes.truth.is_ignored[index]:
            yield box(boxes.truth, index, "crowd")
        elif (by := int(matching.found_by[index])) < 0:
            yield box(boxes.truth, index, "fn", MISSED)
        else:
            yield box(boxes.truth, index, "fn", TOO_LOW, by)
            yield box(boxes.truth, index, "found", by=by)
    for index in found.tolist():
        if matching.is_ignored[index]:
            yield box(boxes.found, index, "crowd", by=index)
        elif matching.is_match[index]:
            yield box(boxes.found, index, "tp", by=index)
        else:
            cause = CAUSES[matching.causes.cause[index]]
            if (true_label := matching.causes.true_label[index]) >= 0:
                cause += f" (really {member_name(boxes.labels[true_label])})"
            yield box(boxes.found, index, "fp", cause, index)
