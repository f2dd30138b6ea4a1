"""A plain description of a chart, from which both bqplot and the static SVG are drawn."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal

import numpy as np

from .._core.counts import Floats, Numbers
from .._models.model import AnyState
from .numerals import percent_texts
from .palette import ACCENT, Dash
from .panel import Columns, Panel, Slots
from .stops import required_stops, stops_of
from .ticks import round_ticks

_HINT = "Point to read values, press to go there"


@dataclass(frozen=True)
class Axis:
    """A linear axis. The ticks map a position to its label."""

    label: str
    low: float
    high: float
    ticks: dict[float, str]

    @classmethod
    def spanning(cls, label: str, low: float, high: float, least_step: float = 0) -> "Axis":
        return cls(label, low, high, round_ticks(low, high, least_step))

    @classmethod
    def of_shares(cls, label: str, low: float = 0.0, high: float = 1.0) -> "Axis":
        """Leave a little room, so that a curve along an edge is drawn whole."""
        room = (high - low) * 0.025
        return cls(label, low - room, high + room, round_ticks(low, high))

    def fraction(self, values: Any) -> Any:
        return (values - self.low) / (self.high - self.low)


@dataclass(frozen=True, eq=False)
class Line:
    """A line through points, closed and filled if it has a `fill` opacity."""

    x: Floats
    y: Floats
    colour: str
    width: float = 2
    dash: Dash = "solid"
    fill: float = 0
    # Show only the part below or above the slider's position.
    side: Literal["below", "above"] | None = None
    has_markers: bool = False


def band(x: Floats, ends: tuple[Floats, Floats], colour: str) -> Line:
    """Shade between the low and the high ends of some intervals."""
    is_defined = ~np.isnan(x + ends[0] + ends[1])
    x, low, high = x[is_defined], ends[0][is_defined], ends[1][is_defined]
    return Line(np.append(x, x[::-1]), np.append(low, high[::-1]), colour, 0, fill=0.2)


@dataclass(frozen=True)
class Note:
    """Small text inside the plotting area."""

    x: float
    y: float
    text: str
    align: Literal["start", "middle", "end"] = "start"


@dataclass(frozen=True)
class Key:
    """An entry of the legend: a sample of a line or an area, or the pip of an outcome."""

    text: str
    colour: str = ""
    dash: Dash = "solid"
    outcome: str = ""
    is_area: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Chart:
    """Everything in a chart that stands still while the slider moves."""

    # What a screen reader calls it, after "Operating point on the".
    kind: str
    title: str
    # A warning beside the title, such as that the numbers are expected ones.
    tag: str = ""
    alternative: str
    x: Axis
    y: Axis
    lines: list[Line]
    keys: tuple[Key, ...] = ()
    notes: tuple[Note, ...] = ()
    # The colour of each dot that follows the slider.
    dots: tuple[str, ...] = ()
    # Whether the x axis is the slider's own scale, with a line at its position.
    has_rule: bool = False
    height: int = 250

    @property
    def margin(self) -> dict[str, int]:
        """Pixels around the plotting area. The Explorer's slider lines up with the sides."""
        return {"top": 10, "right": 16, "bottom": 42 if self.x.label else 22, "left": 56}

    def path(self, line: Line) -> str:
        """Give SVG path data in a 100 by 100 box."""
        xs, ys = percent_texts(self.x.fraction(line.x)), percent_texts(1 - self.y.fraction(line.y))
        return "M" + " ".join(f"{x},{y}" for x, y in zip(xs, ys, strict=True))


class ChartPanel(Panel[AnyState]):
    """A chart with dots or a rule that follow the slider, and that set it when pressed."""

    template = "chart"
    styles: ClassVar[tuple[str, ...]] = ("chart",)
    shows_reading: ClassVar[bool] = True
    _drawn: tuple[object, Chart] | None = None

    def draw(self, state: AnyState) -> Chart:
        raise NotImplementedError

    def dots(self, state: AnyState, positions: Floats) -> list[tuple[Numbers, Numbers]]:
        """Give each dot's x and y at each slider position; NaN hides it."""
        raise NotImplementedError

    def readings(self, state: AnyState, positions: Floats) -> list[str]:
        raise NotImplementedError

    def chart(self, state: AnyState) -> Chart:
        if self._drawn is None or self._drawn[0] != self.basis(state):
            self._drawn = self.basis(state), self.draw(state)
        return self._drawn[1]

    def context(self, state: AnyState) -> dict[str, Any]:
        stops = stops_of(state)
        readings = [] if stops is None else self.readings(state, stops.values)
        for place, guest in enumerate(self.guests):
            own_stops = required_stops(guest._snapshot).values
            readings += self.played_by_guest(state, place, own_stops)["reading"]
        return {
            "chart": self.chart(state),
            "rule_colour": ACCENT,
            "stops": stops,
            "widest": max([_HINT, *readings], key=len),
            "shows_reading": self.shows_reading,
        }

    def played(self, state: AnyState, positions: Floats) -> Columns:
        chart, columns = self.chart(state), {"reading": self.readings(state, positions)}
        if (stops := stops_of(state)) is not None:
            columns["position"] = stops.texts(positions)
            columns["handle"] = stops.texts(np.clip(positions, stops.low, stops.high))
        if chart.has_rule:
            columns["rule"] = percent_texts(chart.x.fraction(positions))
        for place, (x, y) in enumerate(self.dots(state, positions)):
            columns |= self.dot_columns(state, place, x, y)
        return columns

    def dot_columns(self, state: AnyState, place: int, x: Numbers, y: Numbers) -> Columns:
        chart = self.chart(state)
        return {
            f"x{place}": percent_texts(chart.x.fraction(x)),
            f"y{place}": percent_texts(1 - chart.y.fraction(y)),
            f"shown{place}": np.where(np.isnan(x + y), "hidden", "visible").tolist(),
        }

    def held(self, state: AnyState) -> Slots:
        # The player shows the stand-ins for bqplot's marks only while they move.
        return {"stand_in": "none", "pointed": _HINT}

    def describe(self, state: AnyState) -> str:
        return self.readings(state, np.array([state.position]))[0].replace("At", "at", 1)
