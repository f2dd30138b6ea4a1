"""The twelve figures of COCO's evaluation.

Each is an average precision (AP) or an average recall (AR), taken over the classes and over ten
overlaps (IoU) from 0.5 to 0.95. Some are for objects of one size only. Matching is done once for
every size and overlap, and each detection's result is kept as one bit for each of those pairs.
"""

import math

import numpy as np

from ..counts import Floats, Mask, Numbers
from ..grouping import indices_by_code, order_by_code
from .matching import match
from .sets import Detections, TrueBoxes, group_keys, places_in_runs

_IOUS = np.linspace(0.5, 0.95, 10)
_RECALLS = np.linspace(0, 1, 101)
# The least and the greatest area of all objects, and of small, medium and large ones. The key is
# what COCO adds to a figure's name, as in "APs".
_SIZES = {"": (0, 1e10), "s": (0, 32**2), "m": (32**2, 96**2), "l": (96**2, 1e10)}
# Recall is also given for these numbers of detections of a class in an image, below the cap.
_LOWER_CAPS = (1, 10)


def coco_figures(
    found: Detections, truth: TrueBoxes, images: int, classes: int, cap: int
) -> dict[str, float]:
    """Count only the `cap` detections of each class that score highest in each image."""
    caps = [*(lower for lower in _LOWER_CAPS if lower < cap), cap]
    # A crowd, or a true box of another size, is neither a hit nor a miss.
    ignored = [truth.is_ignored | ~_is_within(truth.area, size) for size in _SIZES]
    matches = match(found, truth, _IOUS.tolist(), ignored)
    order, ranks = _ranked(found, images, classes, cap)
    hit_bits = matches.counted[order]
    ignored_bits = matches.ignored[order]
    # Few detections match anything, and a precision-recall curve has its corners only at those.
    matched = np.flatnonzero(hit_bits | ignored_bits)
    labels = found.label[order]
    class_starts = labels.searchsorted(np.arange(classes))
    matched_by_class = [matched[some] for some in indices_by_code(labels[matched], classes)]

    # Each list gets an array for each class, with a value for each overlap. A recall is keyed by
    # its limit on detections if it is of all sizes, and otherwise by its size.
    areas: dict[str, list[Floats]] = {size: [] for size in _SIZES}
    recall_keys: list[str | int] = [*caps, "s", "m", "l"]
    recalls: dict[str | int, list[Floats]] = {key: [] for key in recall_keys}
    for size_index, size in enumerate(_SIZES):
        true_counts = np.bincount(truth.label[~ignored[size_index]], minlength=classes)
        is_of_size = _is_within(found.size, size)[order]
        of_size_before = np.append([0], np.cumsum(is_of_size))
        # There are 40 bits, and NumPy's default integer has only 32 in Pyodide.
        places = len(_IOUS) * size_index + np.arange(len(_IOUS), dtype=np.int64)
        bit_of_each_overlap = (1 << places)[:, None]
        for label in np.flatnonzero(true_counts):
            corners = matched_by_class[label]
            is_hit = (hit_bits[corners] & bit_of_each_overlap) != 0
            is_ignored = (ignored_bits[corners] & bit_of_each_overlap) != 0
            # A detection that matches nothing is a false positive only if it is of this size.
            of_size_so_far = of_size_before[corners + 1] - of_size_before[class_starts[label]]
            matched_so_far = np.cumsum((is_hit | is_ignored) & is_of_size[corners], axis=1)
            mistakes = of_size_so_far - matched_so_far
            areas[size].append(_interpolated(is_hit, mistakes, int(true_counts[label])))
            limits = caps if size == "" else [cap]
            for limit in limits:
                hits = np.count_nonzero(is_hit & (ranks[corners] < limit), axis=1)
                recalls[size or limit].append(hits / true_counts[label])
    return {
        "AP": _mean(areas[""]),
        "AP50": _mean([each[0] for each in areas[""]]),
        "AP75": _mean([each[5] for each in areas[""]]),
        **{f"AP{size}": _mean(areas[size]) for size in "sml"},
        **{f"AR{key}": _mean(values) for key, values in recalls.items()},
    }


def most_in_one_image(found: Detections) -> int:
    """Give the most detections that one class has in one image."""
    return int(np.unique(group_keys(found), return_counts=True)[1].max(initial=0))


def _is_within(areas: Floats, size: str) -> Mask:
    low, high = _SIZES[size]
    return (low <= areas) & (areas <= high)


def _ranked(found: Detections, images: int, classes: int, cap: int) -> tuple[Numbers, Numbers]:
    """Order the detections that count by class, score and image. Give their ranks in the image."""
    order = order_by_code(found.image, images)
    order = order[np.argsort(-found.score[order], kind="stable")]
    order = order[order_by_code(found.label[order], classes)]
    by_image = order_by_code(found.image[order], images)
    ranks = np.empty(len(order), dtype=np.intp)
    ranks[by_image] = places_in_runs(group_keys(found, order[by_image]))
    counts = ranks < cap
    return order[counts], ranks[counts]


def _interpolated(is_hit: Mask, mistakes: Numbers, relevant: int) -> Floats:
    """For each overlap, average the best precision at or beyond each of 101 recalls."""
    hits = np.cumsum(is_hit, axis=1)
    # A last column of zeros stands for the recalls that are never reached.
    precision = np.pad(hits / np.maximum(hits + mistakes, 1), ((0, 0), (0, 1)))
    best_beyond = np.maximum.accumulate(precision[:, ::-1], axis=1)[:, ::-1]
    needed = (np.arange(relevant + 1) / relevant).searchsorted(_RECALLS)
    places = np.array([row.searchsorted(needed) for row in hits])
    return np.asarray(np.take_along_axis(best_beyond, places, axis=1).mean(axis=1))


def _mean(values: list[Floats]) -> float:
    return float(np.mean(values)) if values else math.nan
