"""A chart of some shares against a model's slider."""

import numpy as np

from ..._core.counts import Floats, Numbers
from ..._models.model import AnyState
from ..chart import Axis, Chart, ChartPanel, Key, Line
from ..curves import thinned
from ..numerals import value_text
from ..palette import series_style
from ..stops import required_stops
from ..words import spoken


class LinesPanel(ChartPanel[AnyState]):
    """Subclasses give the series, a title and the name of the slider."""

    title: str
    x_label: str

    def series(self, state: AnyState, positions: Floats) -> dict[str, Numbers]:
        raise NotImplementedError

    def draw(self, state: AnyState) -> Chart:
        stops = required_stops(state)
        x_axis = Axis.spanning(self.x_label, stops.low, stops.high, least_step=stops.step)
        y_axis = Axis.of_shares("Value")
        lines, keys, ranges = [], [], []
        for place, (name, values) in enumerate(self.series(state, stops.values).items()):
            colour, dash = series_style(place)
            x, y = thinned(stops.values, values, x_axis, y_axis)
            lines.append(Line(x, y, colour, dash=dash))
            keys.append(Key(name, colour, dash))
            if len(y):
                ranges.append(f"{name} goes from {value_text(y[0])} to {value_text(y[-1])}")
        return Chart(
            kind=f"curve of {', '.join(key.text for key in keys)}",
            title=self.title,
            alternative=f"Line chart. From left to right, {'; '.join(ranges)}.",
            x=x_axis,
            y=y_axis,
            lines=lines,
            keys=tuple(keys),
            dots=tuple(line.colour for line in lines),
            has_rule=True,
        )

    def dots(self, state: AnyState, positions: Floats) -> list[tuple[Numbers, Numbers]]:
        return [
            (positions, np.asarray(values)) for values in self.series(state, positions).values()
        ]

    def readings(self, state: AnyState, positions: Floats) -> list[str]:
        return spoken(state, positions, self.series(state, positions))
