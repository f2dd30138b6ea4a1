"""One metric of several members against the threshold, such as their decision curves."""

from collections.abc import Sequence

import numpy as np

from ..._core.counts import Numbers
from ..._core.messages import joined_names, member_name
from ..._core.metrics.table import find_threshold_metric
from ..._models.members.state import MembersState
from ..._stats.uncertainty import read_confidence
from ..charts.chart import Axis, Chart, Key, Line
from ..evaluation.charts import metric_lines
from ..positions import Positions
from ..text.numerals import metric_texts, rate_text
from .members import Chooser, left_out_note
from .overlay import MembersChartPanel


class MemberCurvesPanel(MembersChartPanel):
    """Each member's dot sits at its own threshold."""

    def __init__(
        self,
        choose: Chooser,
        state: MembersState,
        *,
        names: Sequence[str],
        confidence_level: float | None,
    ) -> None:
        if len(names) != 1:
            raise ValueError(
                "A comparison gets a line for each model or group, so name one metric, as in "
                "ThresholdCurve(comparison, 'net_benefit')."
            )
        super().__init__(choose)
        self.metric = find_threshold_metric(names[0])
        self.confidence = None if confidence_level is None else read_confidence(confidence_level)

    def take_data(self, state: MembersState) -> None:
        super().take_data(state)
        for member in self.drawn(state).values():
            member.check_available(self.metric)

    def draw(self, state: MembersState) -> Chart:
        drawn = self.drawn(state)
        metric = self.metric
        traced = {
            key: metric_lines.traced_thresholds(member, metric) for key, member in drawn.items()
        }
        series = {key: metric(member.points(traced[key])) for key, member in drawn.items()}
        everywhere = np.concatenate(list(traced.values()))
        axes = (
            Axis.spanning("Threshold", float(everywhere.min()), float(everywhere.max())),
            metric_lines.value_axis(metric.label, metric, list(series.values())),
        )
        behind, lines, keys = [], [], []
        for key, member in drawn.items():
            colour, dash = self.line_styles[key]
            lines.append(metric_lines.step_line(traced[key], series[key], axes, colour, dash))
            keys.append(Key(member_name(key), colour, dash))
            if self.confidence:
                behind += metric_lines.interval_bands(
                    member, {metric: colour}, self.confidence, axes[1]
                )
        title = f"{metric.label} by threshold"
        remarks = [
            left_out_note(state, self.line_styles),
            metric_lines.off_the_chart_note(metric, np.concatenate(list(series.values())), axes[1]),
        ]
        if self.confidence:
            remarks.append(f"The shades are {rate_text(self.confidence.level)} intervals.")
        if metric_lines.is_decision_curve(metric):
            title = "Decision curves"
            treat_all = self._treat_all(state, axes)
            behind += [*treat_all, metric_lines.treat_none(axes[0])]
            keys += metric_lines.TREAT_KEYS
            if len(treat_all) > 1:
                remarks.append("The base rates differ, so each has its own line for treating all.")
        return Chart(
            spoken_name=f"curves of {metric.in_sentence}",
            title=title,
            tag=self.expectations(state),
            remark=" ".join(filter(None, remarks)),
            alt_text=f"Line chart of {metric.in_sentence} by threshold, for "
            f"{joined_names(key.text for key in keys)}.",
            x=axes[0],
            y=axes[1],
            lines=[*behind, *lines],
            keys=tuple(keys),
            dot_colours=tuple(line.colour for line in lines),
        )

    def _treat_all(self, state: MembersState, axes: tuple[Axis, Axis]) -> list[Line]:
        drawn = self.drawn(state)
        rates = [member.prevalence or member.data.base_rate for member in drawn.values()]
        if np.allclose(rates, rates[0], rtol=1e-9, atol=0):
            return [metric_lines.treat_all(next(iter(drawn.values())), axes)]
        return [metric_lines.treat_all(drawn[key], axes, self.line_styles[key][0]) for key in drawn]

    def dots(self, state: MembersState, positions: Positions) -> list[tuple[Numbers, Numbers]]:
        at = {key: positions[state.control_of(key)] for key in self.line_styles}
        return [
            (at[key], self.metric(each.points(at[key]))) for key, each in self.drawn(state).items()
        ]

    def narrations(self, state: MembersState, positions: Positions) -> list[str]:
        """Speak of the members that move, or of all when none does."""
        phrases = []
        for key, (_, values) in zip(self.line_styles, self.dots(state, positions), strict=True):
            if positions.moving in (None, control := state.control_of(key)):
                texts = zip(
                    metric_texts(self.metric, values), positions.texts(control), strict=True
                )
                phrases.append([f"{member_name(key)} {value} at {at}" for value, at in texts])
        return [joined_names(parts) for parts in zip(*phrases, strict=True)]
