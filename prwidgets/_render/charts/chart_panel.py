"""The panel of a chart: its caption, its moving marks, and the surface that takes the pointer."""

from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, NamedTuple

from markupsafe import Markup

from ..._core.counts import Numbers
from ..._decisions.rules import Control
from ..._models.state import AnyState
from ..panel import Columns, Panel, Slots
from ..pictures import ChartPicture
from ..positions import Positions
from ..templating import boxed
from .chart import Annotation, Chart, Poses
from .svg import pose_columns, stretchy_plot

_HINT = "Point to read values, press to go there"


class ChartTitles(NamedTuple):
    """The words that the user has set on the live figure. None keeps the chart's own."""

    title: str | None = None
    x_label: str | None = None
    y_label: str | None = None

    def applied_to(self, chart: Chart) -> Chart:
        x = chart.x if self.x_label is None else replace(chart.x, label=self.x_label)
        y = chart.y if self.y_label is None else replace(chart.y, label=self.y_label)
        return replace(chart, title=self.title or chart.title, x=x, y=y)


class ChartPanel(Panel[AnyState]):
    """Subclasses describe a chart, and say where its moving marks are at each position."""

    template = "chart"
    styles: ClassVar[tuple[str, ...]] = ("chart",)
    is_drawing = True
    mode_of_stills = "page"
    # Whether a line under the caption is kept for the numbers at the pointer. If not, they float
    # over the chart.
    shows_narration: ClassVar[bool] = True
    wording = ChartTitles()
    _drawn: tuple[object, Chart] | None = None
    _posed: tuple[AnyState, Chart, Poses] | None = None

    def draw(self, state: AnyState) -> Chart:
        raise NotImplementedError

    def dots(self, state: AnyState, positions: Positions) -> list[tuple[Numbers, Numbers]]:
        """Give each dot's x and y at each position."""
        return []

    def poses(self, state: AnyState, positions: Positions) -> Poses:
        """Place the dots and the cursors. A chart with other moving marks adds them."""
        cursors = [positions[control] for control in self.chart(state).cursors]
        return Poses(dots=self.dots(state, positions), cursors=cursors)

    def narrations(self, state: AnyState, positions: Positions) -> list[str]:
        """Say what the numbers are at each position."""
        raise NotImplementedError

    def keyboard_control(self, state: AnyState) -> Control | None:
        """Name the control that the arrow keys move. Several are left to their own sliders."""
        controls = self.controls(state)
        return controls[0] if len(controls) == 1 else None

    def chart(self, state: AnyState) -> Chart:
        key = self.markup_key(state), self.wording
        if self._drawn is None or self._drawn[0] != key:
            self._drawn = key, self.wording.applied_to(self.draw(state))
        return self._drawn[1]

    def pose(self, state: AnyState) -> Poses:
        """Place the marks where the model has its controls. Both drawers ask after each move."""
        chart = self.chart(state)
        if self._posed is None or self._posed[:2] != (state, chart):
            self._posed = state, chart, self.poses(state, Positions(state))
        return self._posed[2]

    def context(self, state: AnyState) -> dict[str, Any]:
        chart, control = self.chart(state), self.keyboard_control(state)
        return {
            "chart": chart,
            "plot": partial(stretchy_plot, chart, self.pose(state)),
            "stops": None if control is None else state.stops(control),
            "hint": _HINT,
            "shows_narration": self.shows_narration,
            "can_be_pointed_at": bool(chart.cursors or chart.dot_colours),
        }

    def slots_by_position(self, state: AnyState, positions: Positions) -> Columns:
        poses = self.pose(state) if positions.moving is None else self.poses(state, positions)
        columns = pose_columns(self.chart(state), poses)
        columns |= self._beyond_the_ends(state, positions)
        columns["narration"] = self.narrations(state, positions)
        if (control := self.keyboard_control(state)) is not None:
            columns["position"] = positions.texts(control)
            columns["handle"] = positions.clipped_texts(control)
        elif positions.moving is not None:
            columns["position"] = positions.texts(positions.moving)
        return columns

    def _beyond_the_ends(self, state: AnyState, positions: Positions) -> Columns:
        """Point to each cursor that lies before or after the x axis."""
        chart = self.chart(state)
        columns = {}
        for index, control in enumerate(chart.cursors):
            places = list(zip(positions[control].tolist(), positions.texts(control), strict=True))
            columns[f"before{index}"] = [
                f"← {control} {text} is off the axis" if at < chart.x.low else ""
                for at, text in places
            ]
            columns[f"after{index}"] = [
                f"{control} {text} is off the axis →" if at > chart.x.high else ""
                for at, text in places
            ]
        return columns

    def kernel_slots(self, state: AnyState) -> Slots:
        # The player shows the stand-ins for bqplot's marks only while they move.
        return {"stand_in": "none", "pointed": _HINT if self.shows_narration else ""}

    def describe(self, state: AnyState) -> str:
        return self.narrations(state, Positions(state))[0].replace("At", "at", 1)

    def picture(self, state: AnyState) -> ChartPicture:
        chart = self.chart(state)
        here = Positions(state)
        pointers = [
            Annotation(chart.x.high, chart.y.high, text, "end")
            if slot.startswith("after")
            else Annotation(chart.x.low, chart.y.high, text)
            for slot, (text,) in self._beyond_the_ends(state, here).items()
            if text
        ]
        return ChartPicture(
            chart=replace(chart, notes=(*chart.notes, *pointers)),
            pose=self.pose(state),
            narration=self.narrations(state, here)[0],
            notes=[chart.remark],
        )

    def wrapped(self, markup: Markup) -> Markup:
        return boxed("prw-view prw-chart", super().wrapped(markup))
