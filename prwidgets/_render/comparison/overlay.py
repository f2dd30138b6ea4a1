"""The curves of several members in one chart."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..._core.counts import Floats, Numbers
from ..._core.messages import counted, joined_names, member_name
from ..._core.metrics.definitions import ThresholdMetric
from ..._core.metrics.table import find_metric, find_threshold_metric
from ..._decisions.rules import Control, ThresholdByKey
from ..._models.evaluation.state import EvaluationState
from ..._models.members.state import MembersState
from ..._stats.gaps import FEWEST_ROWS
from ..charts.chart import Axis, Chart, Key, Line
from ..charts.chart_panel import ChartPanel
from ..evaluation.charts.precision_recall import PRECISION_AXIS, RECALL_AXIS, precision_recall_steps
from ..evaluation.charts.roc import CHANCE_LINE, FPR_AXIS, TPR_AXIS, roc_line
from ..palette import Dash, series_style
from ..panel import Slots
from ..positions import Positions
from ..text.caveats import expectation
from ..text.words import area_text, narrate_metrics
from .members import Chooser, first_models, largest_groups, left_out_note

_TOO_SMALL = f"A curve that rests on fewer than {FEWEST_ROWS} rows of a class is mostly chance."


@dataclass(frozen=True)
class Curve:
    """What tells an overlay of precision-recall curves from one of ROC curves."""

    title: str
    spoken_name: str
    # The names of the metrics across and up, and of the area under the curve.
    x_name: str
    y_name: str
    area_name: str
    axes: tuple[Axis, Axis]
    trace: Callable[[EvaluationState], tuple[Floats, Floats]]
    guides: Sequence[Line] = ()

    @property
    def metrics(self) -> tuple[ThresholdMetric, ThresholdMetric]:
        return find_threshold_metric(self.x_name), find_threshold_metric(self.y_name)

    def key(self, name: str, state: EvaluationState, colour: str, dash: Dash) -> Key:
        """Name a curve in the legend, with the area under it."""
        return Key(f"{name} {area_text(state, find_metric(self.area_name))}", colour, dash)

    def chart(self, title: str, lines: Sequence[Line], keys: Sequence[Key]) -> Chart:
        """Put some curves of this kind into one chart, with a moving dot for each."""
        area = find_metric(self.area_name)
        return Chart(
            spoken_name=self.spoken_name,
            title=f"{title}, with {area.in_sentence}",
            alt_text=f"{title}. {area.label}: {joined_names(key.text for key in keys)}.",
            x=self.axes[0],
            y=self.axes[1],
            lines=[*self.guides, *lines],
            keys=tuple(keys),
            dot_colours=tuple(line.colour for line in lines),
        )


PRECISION_RECALL = Curve(
    title="Precision and recall",
    spoken_name="precision-recall curves",
    x_name="recall",
    y_name="precision",
    area_name="average_precision",
    axes=(RECALL_AXIS, PRECISION_AXIS),
    trace=precision_recall_steps,
)
ROC = Curve(
    title="ROC curves",
    spoken_name="ROC curves",
    x_name="fpr",
    y_name="recall",
    area_name="roc_auc",
    axes=(FPR_AXIS, TPR_AXIS),
    trace=roc_line,
    guides=(CHANCE_LINE,),
)


def curves_for(state: MembersState) -> list[Curve]:
    has_roc = all(member.data.has_true_negatives for member in state.members.values())
    return [PRECISION_RECALL, ROC] if has_roc else [PRECISION_RECALL]


def line_styles(shown: Mapping[Any, EvaluationState]) -> dict[Any, tuple[str, Dash]]:
    """Style each line. A member with none still uses up a style, which its title shows."""
    return {
        key: series_style(index)
        for index, (key, member) in enumerate(shown.items())
        if member.threshold is not None and member.data.size
    }


def _too_few_rows(member: EvaluationState, curve: Curve) -> str:
    """Count the rows of a class that a curve rests on, if they are too few to say much."""
    counts = member.row_counts(np.array([0.0]))
    rows = {"positive": counts.positives.item()}
    if curve is ROC:
        rows["negative"] = counts.negatives.item()
    return " and ".join(counted(count, noun) for noun, count in rows.items() if count < FEWEST_ROWS)


class MembersChartPanel(ChartPanel[MembersState]):
    """A line and a dot for each of the chosen members that has scores."""

    has_independent_controls = True

    def __init__(self, choose: Chooser) -> None:
        self.choose = choose

    def take_data(self, state: MembersState) -> None:
        self.line_styles = line_styles(self.choose(state))
        if not self.line_styles:
            raise ValueError("A curve needs scores, but no evaluation in this comparison has any.")

    def drawn(self, state: MembersState) -> dict[Any, EvaluationState]:
        return {key: state.members[key] for key in self.line_styles}

    def controls(self, state: MembersState) -> list[Control]:
        return list(dict.fromkeys(state.control_of(key) for key in self.line_styles))

    def expectations(self, state: MembersState) -> str:
        """Name the members whose numbers are expected at a base rate."""
        return ". ".join(
            f"{expectation(member)} for {member_name(key)}"
            for key, member in self.drawn(state).items()
            if member.prevalence is not None
        )

    def frame(self, state: MembersState) -> Slots:
        state.require_two_outcomes("This chart")
        return super().frame(state)


class OverlayPanel(MembersChartPanel):
    """One metric against another."""

    def __init__(self, choose: Chooser, curve: Curve) -> None:
        super().__init__(choose)
        self.curve = curve

    def take_data(self, state: MembersState) -> None:
        super().take_data(state)
        for member in self.choose(state).values():
            member.available(self.curve.area_name)

    def title(self, state: MembersState) -> str:
        return self.curve.title

    def rebuild_key(self, state: MembersState) -> object:
        return [(member.prevalence, member.data) for member in self.drawn(state).values()]

    def draw(self, state: MembersState) -> Chart:
        curve = self.curve
        lines = []
        keys = []
        remarks = [left_out_note(state, self.line_styles)]
        for key, member in self.drawn(state).items():
            colour, dash = self.line_styles[key]
            lines.append(Line(*curve.trace(member), colour, dash=dash))
            entry = curve.key(member_name(key), member, colour, dash)
            if few := _too_few_rows(member, curve):
                entry = replace(entry, text=f"{entry.text} (too small: {few})")
                remarks.append(_TOO_SMALL)
            keys.append(entry)
        ignores_base_rate = all(metric.is_within_class for metric in curve.metrics)
        return replace(
            curve.chart(self.title(state), lines, keys),
            tag="" if ignores_base_rate else self.expectations(state),
            remark=" ".join(filter(None, dict.fromkeys(remarks))),
        )

    def dots(self, state: MembersState, positions: Positions) -> list[tuple[Numbers, Numbers]]:
        across, up = self.curve.metrics
        dots = []
        for key, member in self.drawn(state).items():
            points = member.points(positions[state.control_of(key)])
            dots.append((across(points), up(points)))
        return dots


class ModelsOverlayPanel(OverlayPanel):
    """Each dot moves with its own model's threshold."""

    def __init__(self, curve: Curve) -> None:
        super().__init__(first_models, curve)

    def keyboard_control(self, state: MembersState) -> None:
        """Leave the keys to each model's slider."""

    def narrations(self, state: MembersState, positions: Positions) -> list[str]:
        drawn = self.drawn(state)
        if positions.moving is None:
            return [joined_names(f"{member_name(k)} at {m.threshold!r}" for k, m in drawn.items())]
        key = ThresholdByKey.key_of(positions.moving)
        texts = narrate_metrics(drawn[key], positions[positions.moving], self.curve.metrics)
        return [f"{member_name(key)}. {text}" for text in texts]


class GroupsOverlayPanel(OverlayPanel):
    """All the dots move with the one threshold."""

    def __init__(self, curve: Curve) -> None:
        super().__init__(largest_groups, curve)

    def title(self, state: MembersState) -> str:
        if len(self.line_styles) == len(state.members):
            return self.curve.title
        return f"{self.curve.title} of the {len(self.line_styles)} largest groups"

    def narrations(self, state: MembersState, positions: Positions) -> list[str]:
        return [f"At {text}" for text in positions.texts("threshold")]
