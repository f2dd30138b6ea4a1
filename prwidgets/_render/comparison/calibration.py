"""The calibration of several members in one chart."""

import numpy as np

from ..._core.messages import joined_names, member_name
from ..._core.metrics.table import find_metric
from ..._models.members.state import MembersState
from ..._stats.calibration import Strategy
from ..charts.chart import Axis, Chart, Key, Line, band
from ..evaluation.charts.calibration import CalibrationPanel
from ..palette import GUIDE
from ..positions import Positions
from ..text.numerals import value_text
from .members import Chooser, left_out_note
from .overlay import MembersChartPanel

# More bands than this would hide each other.
_MOST_BANDS = 3
# A bin of about five rows has an interval this wide.
_WIDE_INTERVAL = 0.65


def all_are_probabilities(choose: Chooser, state: MembersState) -> bool:
    members = choose(state).values()
    return all(m.data.holds_probabilities and m.data.has_true_negatives for m in members)


class MembersCalibrationPanel(MembersChartPanel):
    """A line for each member. No threshold changes it."""

    shows_narration = False

    def __init__(self, choose: Chooser, n_bins: int, strategy: Strategy) -> None:
        super().__init__(choose)
        self._of_one = CalibrationPanel(n_bins, strategy)

    def take_data(self, state: MembersState) -> None:
        super().take_data(state)
        for key, member in self.drawn(state).items():
            member.data.require_probabilities(f"The calibration curve of {member_name(key)}")

    def keyboard_control(self, state: MembersState) -> None:
        """Take no keys, as nothing in it moves."""

    def rebuild_key(self, state: MembersState) -> object:
        return [(member.prevalence, member.data) for member in self.drawn(state).values()]

    def draw(self, state: MembersState) -> Chart:
        drawn = self.drawn(state)
        bands, lines, keys = [], [], []
        has_thin_bins = False
        for key, member in drawn.items():
            bins, (colour, dash) = self._of_one.bins(member), self.line_styles[key]
            has_thin_bins |= bool((bins.interval[1] - bins.interval[0] > _WIDE_INTERVAL).any())
            if len(drawn) <= _MOST_BANDS:
                bands.append(band(bins.predicted, bins.interval, colour))
            lines.append(Line(bins.predicted, bins.observed, colour, dash=dash, has_markers=True))
            brier = value_text(member.value(find_metric("brier")))
            keys.append(Key(f"{member_name(key)} {brier}", colour, dash))
        top = min(max(max(*line.x, *line.y) for line in lines) * 1.1, 1) or 1
        ends = np.array([0.0, top])
        remarks = [left_out_note(state, drawn), "The shades are 95% intervals." * bool(bands)]
        if has_thin_bins:
            remarks.append("Some bins hold so few rows that their points are mostly chance.")
        return Chart(
            spoken_name="calibration curves",
            title="Calibration, with the Brier score",
            tag=self.expectations(state),
            remark=" ".join(filter(None, remarks)),
            alt_text=f"Calibration curves. Brier scores: {joined_names(key.text for key in keys)}.",
            x=Axis.of_shares("Score", 0, top),
            y=Axis.of_shares("Share of positives", 0, top),
            lines=[*bands, Line(ends, ends, GUIDE, 1), *lines],
            keys=(*keys, Key("ideal", GUIDE)),
        )

    def narrations(self, state: MembersState, positions: Positions) -> list[str]:
        text = "A line on the diagonal has scores that are true probabilities"
        return [text] * (1 if positions.moving is None else len(positions[positions.moving]))

    def describe(self, state: MembersState) -> str:
        return f"Brier scores: {', '.join(key.text for key in self.chart(state).keys[:-1])}"
