"""COCO's matching: from the highest score down, each detection takes its best free true box.

It is done under many settings at once, each of which is one bit of a whole number. Within a class
and an image the detections must take turns, but all classes and images play each round together.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..counts import Numbers
from .sets import (
    Detections,
    Overlaps,
    TrueBoxes,
    group_keys,
    overlaps,
    places_in_runs,
    run_starts,
)

# As in COCO, an overlap of 1 allows for rounding.
_NEARLY_ONE = 1 - 1e-10


class Matches(NamedTuple):
    """For each detection: the settings in which it matches a box that counts, or an ignored one."""

    counted: Numbers
    ignored: Numbers
    # The true box that it matches in the first setting, or -1.
    truth: Numbers


def match(
    found: Detections, truth: TrueBoxes, ious: Sequence[float], ignored: Sequence[Numbers]
) -> Matches:
    """Match at each of some ascending overlaps, for each of some masks of true boxes to ignore.

    The bit of a setting is ``mask * len(ious) + overlap``.
    """
    game = _Game(found, truth, np.minimum(ious, _NEARLY_ONE), ignored)
    # Most detections have no true box of their class in their image, and so take no part.
    classes = 1 + max(int(side.label.max(initial=0)) for side in (found, truth))
    keys = [side.image.astype(np.int64) * classes + side.label for side in (found, truth)]
    players = np.flatnonzero(np.isin(keys[0], keys[1]))
    order = players[np.lexsort((-found.score[players], group_keys(found, players)))]
    for pairs in overlaps(found, truth, order, game.ious[0], within_class=True):
        game.play(pairs)
    return game.matches


class _Game:
    def __init__(
        self, found: Detections, truth: TrueBoxes, ious: Numbers, ignored: Sequence[Numbers]
    ) -> None:
        self.found, self.truth, self.ious = found, truth, ious
        shifts = [len(ious) * place for place in range(len(ignored))]
        # The settings that an overlap is enough for, by how many of the overlaps it reaches.
        self.enough_for = np.array(
            [
                sum((2**reached - 1) << shift for shift in shifts)
                for reached in range(len(ious) + 1)
            ],
            dtype=np.int64,
        )
        self.ignored_in = np.zeros(len(truth), dtype=np.int64)
        for mask, shift in zip(ignored, shifts, strict=True):
            self.ignored_in[mask] |= (2 ** len(ious) - 1) << shift
        self.taken_in = np.zeros(len(truth), dtype=np.int64)
        counted, spared = np.zeros((2, len(found)), dtype=np.int64)
        self.matches = Matches(counted, spared, np.full(len(found), -1))

    def play(self, pairs: Overlaps) -> None:
        starts = run_starts(pairs.detection)
        turns = places_in_runs(group_keys(self.found, pairs.detection[starts]))
        rounds = np.repeat(turns, np.diff(starts, append=len(pairs.detection)))
        # Of equal overlaps, COCO takes the last true box.
        order = np.lexsort((-pairs.truth, -pairs.iou, pairs.detection, rounds))
        detections, boxes = pairs.detection[order], pairs.truth[order]
        overlaps = pairs.iou[order]
        levels_reached = self.ious.searchsorted(overlaps, side="right")
        enough = self.enough_for[levels_reached]
        for start, end in pairwise([*run_starts(rounds[order]), len(order)]):
            self._play_round(detections[start:end], boxes[start:end], enough[start:end])

    def _play_round(self, detections: Numbers, boxes: Numbers, enough: Numbers) -> None:
        """Take pairs in which no true box comes twice, each detection's best overlap first."""
        free = enough & ~self.taken_in[boxes]
        matches = self.matches
        is_open = free != 0
        detections, boxes, free = detections[is_open], boxes[is_open], free[is_open]
        starts, places = run_starts(detections), places_in_runs(detections)
        # An ignored box is only for a detection that finds no other.
        counted = _first_of_each_bit(free & ~self.ignored_in[boxes], places)
        matches.counted[detections[starts]] = np.bitwise_or.reduceat(counted, starts)
        spared = _first_of_each_bit(free & ~matches.counted[detections], places)
        matches.ignored[detections[starts]] = np.bitwise_or.reduceat(spared, starts)
        chosen = counted | spared
        self.taken_in[boxes] |= chosen * ~self.truth.is_ignored[boxes]
        is_first = (chosen & 1) == 1
        matches.truth[detections[is_first]] = boxes[is_first]


def _first_of_each_bit(bits: Numbers, places: Numbers) -> Numbers:
    """Within each run, keep a bit only where it first appears. `places` counts along each run."""
    earlier = np.roll(bits, 1) * (places > 0)
    reach = 1
    while reach < places.max(initial=0):
        earlier[reach:] |= earlier[:-reach] * (places[reach:] >= reach)
        reach *= 2
    return np.asarray(bits & ~earlier)
