"""A chart of some shares against one control."""

from ..._core.counts import Floats, Numbers
from ..._decisions.rules import Control
from ..._models.state import AnyState
from ..charts.chart import Axis, Chart, Key, Line
from ..charts.chart_panel import ChartPanel
from ..charts.curves import as_steps, thinned
from ..palette import series_style
from ..positions import Positions
from ..text.numerals import value_text
from ..text.words import narrate_shares


class LinesPanel(ChartPanel[AnyState]):
    """Subclasses give the series, a title, and the control along the x axis with its label."""

    title: str
    control: Control
    x_label: str

    def series(self, state: AnyState, at: Floats) -> dict[str, Numbers]:
        """Give each line's values at some positions of the control, by its name."""
        raise NotImplementedError

    def draw(self, state: AnyState) -> Chart:
        stops = state.stops(self.control)
        at = stops.on_track
        x_axis = Axis.spanning(self.x_label, stops.low, stops.high, least_step=stops.step)
        y_axis = Axis.of_shares("Value")
        lines, keys, ranges = [], [], []
        for index, (name, values) in enumerate(self.series(state, at).items()):
            colour, dash = series_style(index)
            x, y = as_steps(at, values) if stops.are_levels else (at, values)
            x, y = thinned(x, y, x_axis, y_axis)
            lines.append(Line(x, y, colour, dash=dash))
            keys.append(Key(name, colour, dash))
            if len(y):
                ranges.append(f"{name} goes from {value_text(y[0])} to {value_text(y[-1])}")
        return Chart(
            spoken_name=f"curve of {', '.join(key.text for key in keys)}",
            title=self.title,
            alt_text=f"Line chart. From left to right, {'; '.join(ranges)}.",
            x=x_axis,
            y=y_axis,
            lines=lines,
            keys=tuple(keys),
            dot_colours=tuple(line.colour for line in lines),
            cursors=(self.control,),
        )

    def dots(self, state: AnyState, positions: Positions) -> list[tuple[Numbers, Numbers]]:
        at = positions[self.control]
        return [(at, values) for values in self.series(state, at).values()]

    def narrations(self, state: AnyState, positions: Positions) -> list[str]:
        shares = self.series(state, positions[self.control])
        return narrate_shares(positions.texts(self.control), shares)
