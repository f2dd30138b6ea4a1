"""A plain description of a chart. bqplot and the SVG drawer both draw from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from ..._core.counts import Floats, Mask, Numbers, Outcome
from ..._core.round_numbers import round_ticks
from ..._decisions.rules import Control
from ..palette import ACCENT, Dash


@dataclass(frozen=True)
class Axis:
    """A linear axis. The ticks map a position to its label."""

    label: str
    low: float
    high: float
    ticks: dict[float, str]

    @classmethod
    def spanning(cls, label: str, low: float, high: float, least_step: float = 0) -> "Axis":
        ticks = round_ticks(low, high, least_step)
        # The margin on the right has room for half of a short label only.
        near_the_end = high - (high - low) * 0.12
        ticks = {at: text for at, text in ticks.items() if at < near_the_end or len(text) <= 5}
        return cls(label, low, high, ticks)

    @classmethod
    def of_shares(cls, label: str, low: float = 0.0, high: float = 1.0) -> "Axis":
        """Leave a little room, so that a curve along an edge is drawn whole."""
        room = (high - low) * 0.025
        return cls(label, low - room, high + room, round_ticks(low, high))

    def holds(self, values: Numbers) -> Mask:
        """Say which values are on the axis. NaN is not."""
        return (self.low <= values) & (values <= self.high)

    def fraction(self, values: Any) -> Any:
        return (values - self.low) / (self.high - self.low)


@dataclass(frozen=True, eq=False)
class Line:
    """A line through points, closed and filled if it has a `fill` opacity. NaN lifts the pen."""

    x: Floats
    y: Floats
    colour: str
    width: float = 2
    dash: Dash = "solid"
    fill: float = 0
    # For an outline of bars: show only the part below or above a cut, which a pose places.
    side: Literal["below", "above"] | None = None
    has_markers: bool = False
    # The slot with which a saved page can draw the line anew.
    slot: str = ""

    def strokes(self) -> list["Line"]:
        """Split the line wherever the pen is lifted."""
        is_drawn = ~np.isnan(self.x + self.y)
        ends = np.flatnonzero(np.diff(is_drawn, prepend=False, append=False))
        return [
            replace(self, x=self.x[start:end], y=self.y[start:end])
            for start, end in ends.reshape(-1, 2)
        ]

    def cut_at(self, cut: float) -> "Line":
        """Fold the points beyond a cut onto it, so that the outline drops to 0 there."""
        if self.side == "below":
            is_beyond = self.x >= cut
            follows_beyond = np.append(True, is_beyond[:-1])
        else:
            is_beyond = self.x <= cut
            follows_beyond = np.append(is_beyond[1:], True)
        x = np.where(is_beyond, cut, self.x)
        y = np.where(is_beyond & follows_beyond, 0, self.y)
        return replace(self, x=x, y=y)


def joined(lines: Sequence[Line]) -> tuple[Floats, Floats]:
    """Give the x and y of several lines as one, with the pen lifted between them."""
    x = np.concatenate([[], *(np.append(line.x, np.nan) for line in lines)])
    y = np.concatenate([[], *(np.append(line.y, np.nan) for line in lines)])
    return x, y


def band(x: Floats, ends: tuple[Floats, Floats], colour: str) -> Line:
    """Shade between the low and the high ends of some intervals."""
    is_defined = ~np.isnan(x + ends[0] + ends[1])
    x = x[is_defined]
    low = ends[0][is_defined]
    high = ends[1][is_defined]
    return Line(np.append(x, x[::-1]), np.append(low, high[::-1]), colour, 0, fill=0.2)


@dataclass(frozen=True, eq=False)
class Scatter:
    """Points. With an `outside_colour`, a pose says how many of the first keep `colour`."""

    x: Floats
    y: Floats
    colour: str
    is_hollow: bool = False
    outside_colour: str | None = None


@dataclass(frozen=True, eq=False)
class Boxes:
    """Rectangles, each from its left to its right and from its bottom to its top."""

    left: Floats
    right: Floats
    bottom: Floats
    top: Floats
    colour: str
    width: float = 2
    dash: Dash = "solid"
    fill: float = 0

    def outlines(self) -> list[Line]:
        return [
            Line(
                np.array([left, left, right, right, left]),
                np.array([bottom, top, top, bottom, bottom]),
                self.colour,
                self.width,
                self.dash,
                self.fill,
            )
            for left, right, bottom, top in zip(
                self.left, self.right, self.bottom, self.top, strict=True
            )
        ]


@dataclass(frozen=True)
class Annotation:
    """Small text inside the plotting area."""

    x: float
    y: float
    text: str
    align: Literal["start", "middle", "end"] = "start"


@dataclass(frozen=True)
class Key:
    """An entry of the legend: a sample of a line, an area or a ring, or the pip of an outcome."""

    text: str
    colour: str = ""
    dash: Dash = "solid"
    outcome: Outcome | None = None
    is_area: bool = False
    is_ring: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Chart:
    """Everything in a chart that stands still while a control moves."""

    # What a screen reader calls it, after "Operating point on the".
    spoken_name: str
    title: str
    # A warning beside the title, such as that the numbers are expected ones.
    tag: str = ""
    # What the chart leaves out, in a sentence under the title.
    remark: str = ""
    # What the chart shows, for someone who cannot see it.
    alt_text: str
    x: Axis
    y: Axis
    lines: Sequence[Line] = ()
    boxes: Sequence[Boxes] = ()
    scatters: Sequence[Scatter] = ()
    keys: tuple[Key, ...] = ()
    notes: tuple[Annotation, ...] = ()
    # The colour of each dot that follows a control.
    dot_colours: tuple[str, ...] = ()
    # The controls whose scale is the x axis. Each has an upright line at its position.
    cursors: tuple[Control, ...] = ()
    # Whether there is a shaded region whose outline follows a control.
    has_region: bool = False
    height: int = 250

    @property
    def margin(self) -> dict[str, int]:
        """Pixels around the plotting area. The Explorer's slider lines up with the sides."""
        bottom = 42 if self.x.label else 22
        return {"top": 10, "right": 16, "bottom": bottom, "left": self.y_label_offset + 13}

    @property
    def y_label_offset(self) -> int:
        """Pixels from the plotting area to the label of the y axis, which must clear the ticks."""
        letters = max(map(len, self.y.ticks.values()), default=0)
        return 43 + 7 * max(letters - 4, 0)

    @property
    def cut_lines(self) -> list[Line]:
        return [line for line in self.lines if line.side]

    @property
    def split_scatters(self) -> list[Scatter]:
        return [scatter for scatter in self.scatters if scatter.outside_colour]


@dataclass(frozen=True, kw_only=True, eq=False)
class Poses:
    """Where a chart's moving marks are. Each array has an entry for each position."""

    # The x and the y of each dot, and the x of each cursor. One that is off the axes is hidden.
    dots: Sequence[tuple[Numbers, Numbers]] = ()
    cursors: Sequence[Floats] = ()
    # The x at which each cut line is cut.
    cuts: Sequence[Floats] = ()
    # For each split scatter, how many of its points are inside.
    inside: Sequence[Numbers] = ()
    # For each position, the closed outlines of the region.
    regions: Sequence[Sequence[Line]] = ()


def region_line(x: Floats, y: Floats) -> Line:
    """Give an outline the look of a chart's region."""
    return Line(x, y, ACCENT, fill=0.1)
