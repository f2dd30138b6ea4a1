"""True boxes and detections as parallel arrays, and the overlaps between them."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from ..counts import Floats, Mask, Numbers

# Pairs are made this many at a time, so that memory follows the boxes and not their square.
_PAIRS_AT_A_TIME = 1 << 18


@dataclass(frozen=True, kw_only=True, eq=False)
class BoxSet:
    """Images and classes are numbered from 0."""

    image: Numbers
    label: Numbers
    # A row for each of x1, y1, x2 and y2.
    corners: Floats
    # Width times height.
    size: Floats

    def __len__(self) -> int:
        return len(self.image)

    def take(self, indices: Numbers) -> Self:
        arrays = {each.name: getattr(self, each.name)[..., indices] for each in fields(self)}
        return type(self)(**arrays)


@dataclass(frozen=True, kw_only=True, eq=False)
class TrueBoxes(BoxSet):
    """A crowd is a region with many objects, none of which has a box of its own."""

    is_crowd: Mask
    # Pascal VOC marks objects that are too hard to expect. Unlike a crowd, each is one object.
    is_difficult: Mask
    # What decides whether an object is small. COCO gives the area of its outline.
    area: Floats

    @cached_property
    def is_ignored(self) -> Mask:
        """Those that need not be found. Any number of detections may match one, and none counts."""
        return self.is_crowd | self.is_difficult


@dataclass(frozen=True, kw_only=True, eq=False)
class Detections(BoxSet):
    """Each has a score."""

    score: Numbers


class Overlaps(NamedTuple):
    """Pairs of a detection and a true box. The pairs of one detection stand together."""

    detection: Numbers
    truth: Numbers
    iou: Floats


def overlaps(
    found: Detections, truth: TrueBoxes, order: Numbers, least: float, *, within_class: bool
) -> Iterator[Overlaps]:
    """Yield, for some detections in their order, the true boxes that they overlap enough."""
    by_key, starts, counts = _truth_ranges(found, truth, order, within_class=within_class)
    ends = np.cumsum(counts)
    first = 0
    while first < len(order):
        done = ends[first] - counts[first]
        last = max(int(ends.searchsorted(done + _PAIRS_AT_A_TIME, side="right")), first + 1)
        block = slice(first, last)
        sizes = counts[first:last]
        offsets = np.repeat(starts[block] - (ends[block] - sizes - done), sizes)
        detection = np.repeat(order[block], sizes)
        box = by_key[np.arange(len(offsets)) + offsets]
        iou = _iou(found, truth, detection, box)
        is_enough = iou >= least
        yield Overlaps(detection[is_enough], box[is_enough], iou[is_enough])
        first = last


def group_keys(boxes: BoxSet, indices: Numbers | slice = slice(None)) -> Numbers:
    """Give a number that only the boxes of one class in one image share."""
    return np.asarray(boxes.image[indices].astype(np.int64) << 24 | boxes.label[indices])


def _truth_ranges(
    found: Detections, truth: TrueBoxes, indices: Numbers, *, within_class: bool
) -> tuple[Numbers, Numbers, Numbers]:
    """Put the true boxes in an order, and say where each detection's own start, and how many."""
    keys = group_keys(truth) if within_class else truth.image
    wanted = group_keys(found, indices) if within_class else found.image[indices]
    by_key = np.argsort(keys, kind="stable")
    distinct, starts, counts = np.unique(keys[by_key], return_index=True, return_counts=True)
    # An entry past the last stands for a key that no true box has.
    places = distinct.searchsorted(wanted)
    is_present = np.append(distinct, [-1])[places] == wanted
    return by_key, np.append(starts, [0])[places], np.append(counts, [0])[places] * is_present


def _iou(found: Detections, truth: TrueBoxes, detection: Numbers, box: Numbers) -> Floats:
    """Give the shared area over the joint area. With a crowd, it is over the detection's own."""
    shared = np.ones(len(box))
    for low, high in ((0, 2), (1, 3)):
        end = np.minimum(found.corners[high][detection], truth.corners[high][box])
        start = np.maximum(found.corners[low][detection], truth.corners[low][box])
        shared *= np.maximum(end - start, 0)
    own = found.size[detection]
    whole = np.where(truth.is_crowd[box], own, own + truth.size[box] - shared)
    return np.asarray(np.divide(shared, whole, out=np.zeros(len(box)), where=shared > 0))


def run_starts(values: Numbers) -> Numbers:
    """Give the index at which each run of equal values starts."""
    return np.flatnonzero(np.diff(values, prepend=-1))


def places_in_runs(values: Numbers) -> Numbers:
    """Count up from 0 within each run of equal values."""
    starts = run_starts(values)
    firsts = np.repeat(starts, np.diff(starts, append=len(values)))
    return np.asarray(np.arange(len(values)) - firsts)
