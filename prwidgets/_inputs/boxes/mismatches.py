"""Signs that the true boxes and the detections are not written in the same terms."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..._core.boxes.sets import BoxSet, Detections, TrueBoxes, overlaps
from ..._core.grouping import smallest_first
from ..._core.messages import listed
from ..._data.labels import as_number, folded
from ..._data.notices import note_input

# A box from 0 to 1 may overshoot a little.
_MOST_OF_A_SHARE = 1.5
_LEAST_IN_PIXELS = 8
_DETECTIONS_TO_LOOK_AT = 300
# With fewer boxes than this, a poor model alone could explain the signs.
_FEWEST_TO_JUDGE = 10

ClassesMet = Counter[tuple[Any, Any]]


def are_shares(boxes: BoxSet) -> bool:
    """Whether the corners run from 0 to 1, as shares of the image."""
    return bool(boxes.corners.max(initial=0) <= _MOST_OF_A_SHARE)


def check_units(truth: TrueBoxes, found: Detections) -> None:
    sides: dict[str, BoxSet] = {"truth": truth, "detections": found}
    for small, large in (("truth", "detections"), ("detections", "truth")):
        reach = sides[large].corners.max(initial=0)
        if len(sides[small]) and are_shares(sides[small]) and reach >= _LEAST_IN_PIXELS:
            raise ValueError(
                f"The boxes of {small} run from 0 to 1, but those of {large} reach {reach:g}, as "
                f"pixels do. Multiply the x and y of {small} by each image's width and height."
            )


def check_labels(true: list[Any], found: list[Any], categories: Mapping[Any, Any] | None) -> None:
    for argument, labels in (("truth", true), ("detections", found)):
        if categories is not None and (strays := [x for x in labels if x not in categories]):
            raise ValueError(
                f"{argument} has the category_id {listed(strays)}, but the categories are "
                f"{listed(list(categories))}. If a model counts its classes from 0, turn each "
                "number into the id of its category."
            )
    spellings = {folded(as_number(label)): label for label in true}
    for label in found:
        if (alike := spellings.get(folded(as_number(label)), label)) != label and label not in true:
            raise ValueError(
                f"detections has {label!r} where truth has {alike!r}. Write them alike."
            )
    if true and found and not set(true) & set(found):
        raise ValueError(
            f"truth has the labels {listed(true)}, and detections has {listed(found)}, with none "
            "in common. Write them alike, as in detections['label'].map(names). If one side counts "
            "from 0 and the other from 1, add 1 to the first."
        )


def classes_met(truth: TrueBoxes, found: Detections, labels: list[Any]) -> ClassesMet:
    """Count the surest detections by their own class, and that of the true box they lie on."""
    surest = smallest_first(-found.score, _DETECTIONS_TO_LOOK_AT)
    best: dict[int, int] = {}
    for pairs in overlaps(found, truth, surest, 0.5, within_class=False):
        is_same = found.label[pairs.detection] == truth.label[pairs.truth]
        # A true box of the detection's own class wins, so that piles of boxes raise no alarm.
        by_merit = np.argsort(pairs.iou + is_same)[::-1]
        firsts = by_merit[np.unique(pairs.detection[by_merit], return_index=True)[1]]
        best |= dict(zip(pairs.detection[firsts], truth.label[pairs.truth[firsts]], strict=True))
    return Counter((labels[found.label[at]], labels[label]) for at, label in best.items())


def warn_if_astray(seen: ClassesMet, most_matches: int) -> None:
    possible = min(most_matches, _DETECTIONS_TO_LOOK_AT)
    if possible >= 2 * _FEWEST_TO_JUDGE and seen.total() < possible / 8:
        note_input(
            "Few of the surest detections lie on a true box. Check that both sides are of "
            "the same images at the same size, and give the corners in the order x1, y1, x2, y2. "
            "A box's centre is neither a corner nor the x and y of COCO's bbox."
        )
    wrong = Counter({pair: count for pair, count in seen.items() if pair[0] != pair[1]})
    if seen.total() >= _FEWEST_TO_JUDGE and wrong.total() > 0.8 * seen.total():
        own, true = max(wrong, key=wrong.__getitem__)
        note_input(
            f"Most of the surest detections lie on a true box of another class: those labelled "
            f"{own!r} on {true!r}, for one. Check that both sides number the classes alike."
        )


def warn_of_images_without_detections(truth: TrueBoxes, found: Detections) -> None:
    with_objects = np.unique(truth.image)
    silent = len(np.setdiff1d(with_objects, found.image))
    if len(found) and silent >= 2 * _FEWEST_TO_JUDGE and silent > len(with_objects) / 2:
        note_input(
            f"Of the {len(with_objects):,} images with objects, {silent:,} have no detection at "
            "all, so their objects count as missed. If the detector was not run on them, leave "
            "them out of the truth."
        )


def check_shift(seen: ClassesMet) -> None:
    if not all(isinstance(label, int) for pair in seen for label in pair):
        return
    for shift, fix in ((1, "Add 1 to"), (-1, "Take 1 from")):
        shifted = [pair for pair in seen if pair[1] - pair[0] == shift]
        count = sum(seen[pair] for pair in shifted)
        if count >= 0.8 * seen.total() and (count >= _FEWEST_TO_JUDGE or len(shifted) > 1):
            own, true = shifted[0]
            raise ValueError(
                f"The class ids are off by one: detections labelled {own} lie on true boxes "
                f"labelled {true}, and so on for {count:,} of {seen.total():,} that were looked "
                f"at. {fix} the labels of the detections."
            )
