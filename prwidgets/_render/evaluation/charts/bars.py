"""The bars of a histogram of scores, for one class."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...._core.counts import Floats, Numbers
from ...._core.round_numbers import multiples, round_step
from ...._core.sweep import Sweep
from ...._decisions.stops import Stops

# Levels that are closer than this share of the axis would be drawn on top of each other.
_LEAST_GAP = 1 / 250
# How far a cut stays from a bar that it does not pass through, as a share of the axis.
_CLEARANCE = 0.004


class BarPlaces(NamedTuple):
    """Where the bars stand, and the thresholds between which each counts its rows."""

    lefts: Floats
    rights: Floats
    # One more than there are bars.
    thresholds: Floats


def bar_places(stops: Stops, sweep: Sweep) -> BarPlaces:
    """Give each level a bar of its own, or else cut the slider's track into round bins."""
    length = stops.high - stops.low
    if stops.are_levels:
        levels = stops.values[:-1][stops.are_on_track(stops.values[:-1])]
        gaps = np.diff(levels)
        if gaps.min() >= _LEAST_GAP * length:
            reach = 0.3 * min(gaps.min(), stops.step * 2, length / 6)
            return BarPlaces(levels - reach, levels + reach, np.append(levels, [stops.high]))
    width = max(round_step(length / (40 if sweep.rows > 400 else 16)), stops.step)
    # A bar at either end that would be much narrower than the rest joins its neighbour.
    inner = multiples(stops.low + width * 0.6, stops.high - width * 0.6, width)
    edges = np.unique([stops.low, *sweep.cheap_near(np.array(inner)), stops.high])
    return BarPlaces(edges[:-1], edges[1:], edges)


@dataclass(frozen=True, eq=False)
class Bars:
    """One class's rows in each bar."""

    places: BarPlaces
    # How much of the class is not flagged at each of the places' thresholds.
    unflagged: Numbers

    @property
    def counts(self) -> Numbers:
        return np.diff(self.unflagged)

    def outline(self, heights: Floats) -> tuple[Floats, Floats]:
        """Trace the bars from left to right, coming down to 0 only where they do not touch."""
        lefts = self.places.lefts
        rights = self.places.rights
        zeros = np.zeros(len(heights))
        x = np.column_stack((lefts, lefts, rights, rights))
        y = np.column_stack((zeros, heights, heights, zeros))
        is_corner = np.ones(x.shape, dtype=bool)
        is_corner[1:, 0] = is_corner[:-1, 3] = lefts[1:] != rights[:-1]
        return x[is_corner], y[is_corner]

    def cuts(self, thresholds: Floats, unflagged: Numbers) -> Floats:
        """Place the change of colour, so that each bar is split as its rows are.

        The threshold itself will not do, because rows need not be spread evenly within a bar.
        """
        first = self.places.lefts[0]
        last = self.places.rights[-1]
        is_filled = self.counts > 0
        # An empty bar at the far end stands for "after all the others".
        lefts = np.append(self.places.lefts[is_filled], [last])
        rights = np.append(self.places.rights[is_filled], [last])
        before = np.append(self.unflagged[:-1][is_filled], [np.inf])
        counts = np.append(self.counts[is_filled], [1])

        bar = self.unflagged[1:][is_filled].searchsorted(unflagged, side="right")
        share = np.maximum((unflagged - before[bar]) / counts[bar], 0)
        inside_the_bar = lefts[bar] + share * (rights[bar] - lefts[bar])

        gap_start = np.append([first], rights)[bar]
        gap_end = lefts[bar]
        clearance = np.minimum(_CLEARANCE * (last - first), (gap_end - gap_start) / 2)
        before_the_bar = np.clip(thresholds, gap_start + clearance, gap_end - clearance)
        return np.asarray(np.where(share > 0, inside_the_bar, before_the_bar))
