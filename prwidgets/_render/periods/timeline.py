"""One number for each period, along a date axis.

A table for every stop and every period would be too large to send. So the kernel draws these charts
again when a move of the threshold rests.
"""

import math
from collections.abc import Callable

import numpy as np
import pandas as pd

from ..._core.counts import Floats, Mask
from ..._core.messages import count_text, counted, joined_names
from ..._core.metrics.definitions import ThresholdMetric
from ..._core.metrics.table import find_threshold_metric
from ..._data.periods import span_text
from ..._decisions.decision.verdicts import room_for_gaps
from ..._decisions.rules import Control
from ..._models.comparison.state import PeriodsState
from ..._models.evaluation.state import EvaluationState
from ..._stats.intervals import Ends
from ..._stats.measurement import BandMeasurement
from ..charts.chart import Axis, Boxes, Chart, Key, Line, Scatter
from ..charts.chart_panel import ChartPanel
from ..palette import ACCENT, GUIDE, OUTCOME_COLOURS, SERIES_COLOURS
from ..positions import Positions
from ..text.numerals import share_text, value_text
from .verdict import checked_limit, limits_of, rule_and_settings

_MOST_DOTS = 60
_MOST_NAMED = 3
_FAILS = OUTCOME_COLOURS["fp"]


class TimelinePanel(ChartPanel[PeriodsState]):
    """Each period stands at its index, and one with no value leaves a gap."""

    shows_narration = False
    waits_for_moves = True

    def controls(self, state: PeriodsState) -> list[Control]:
        return []

    def rebuild_key(self, state: PeriodsState) -> object:
        return rule_and_settings(state)

    def narrations(self, state: PeriodsState, positions: Positions) -> list[str]:
        return [counted(len(state.members), "period")]


class MetricTimelinePanel(TimelinePanel):
    """A metric with its interval, against the goal."""

    def __init__(self, metric: ThresholdMetric) -> None:
        self.metric = metric

    def draw(self, state: PeriodsState) -> Chart:
        metric = self.metric
        members = state.members.values()
        x_axis = _date_axis(state)
        values = np.concatenate([state.values(member, metric) for member in members])
        ends = [_interval(state, member, metric) for member in members]
        lows, highs = np.concatenate(ends, axis=1)
        at = np.arange(len(values), dtype=np.float64)
        is_defined = ~np.isnan(values)
        bounds = [limit.bound for limit in limits_of(state) if limit.metric is metric]
        across = np.array([x_axis.low, x_axis.high])
        goals = [Line(across, np.full(2, bound), GUIDE, 2, "dashed") for bound in bounds]
        fails = _fails(state, metric)
        keys = [Key("95% interval", ACCENT, is_area=True)]
        keys += [Key(f"goal {bound:.12g}", GUIDE, "dashed") for bound in bounds]
        scatters = _dots(at, np.where(fails, np.nan, values), ACCENT)
        if fails.any():
            scatters.append(Scatter(at[fails], values[fails], _FAILS, is_hollow=True))
            keys.append(Key("fails", _FAILS, is_ring=True))
        has_interval = is_defined & ~np.isnan(lows)
        drawn = np.concatenate(
            (values[is_defined], lows[has_interval], highs[has_interval], bounds)
        )
        others = has_interval & ~fails
        lowest, highest = (drawn.min(), drawn.max()) if len(drawn) and np.ptp(drawn) else (0, 1)
        gaps = len(values) - int(is_defined.sum())
        remarks = [f"It is undefined in {counted(gaps, 'period')}."] if gaps else []
        if not metric.is_volume and (uneven := _periods_with_uneven_gaps(state)):
            remarks.append(
                f"In {uneven} the rows that were left out are unlike the rest, so the point may "
                "be far off. The interval allows for that."
            )
        return Chart(
            spoken_name=f"{metric.in_sentence} by period",
            title=metric.label,
            tag=_expectations(state),
            remark=" ".join(remarks),
            alt_text=f"{metric.label} by period. {_extremes(state, values, value_text)}",
            x=x_axis,
            y=Axis.of_shares("", float(lowest), float(highest)),
            boxes=[
                _columns(at[others], lows[others], highs[others], ACCENT),
                _columns(at[fails], lows[fails], highs[fails], _FAILS),
            ],
            lines=[*goals, Line(at, values, ACCENT, 1.5)],
            scatters=scatters,
            keys=tuple(keys),
            height=190,
        )


def _interval(state: PeriodsState, period: EvaluationState, metric: ThresholdMetric) -> Ends:
    """Give a period's interval, widened for whatever its uneven gaps could hide."""
    low, high = state.interval(period, metric)
    if metric.is_volume or not _has_uneven_gaps(period):
        return low, high
    lowest, highest = metric.bounds or (-math.inf, math.inf)
    if period.threshold is None:
        return np.full(1, np.nan), np.full(1, np.nan)
    band = BandMeasurement.at(period, *state.deciding.decided().rule.ends)
    least, most = room_for_gaps(band, metric)
    return np.maximum(low + least, lowest), np.minimum(high + most, highest)


def _has_uneven_gaps(period: EvaluationState) -> bool:
    return period.data.unlabelled is not None or period.data.scoreless is not None


def _periods_with_uneven_gaps(state: PeriodsState) -> str:
    uneven = [span_text(key) for key, each in state.members.items() if _has_uneven_gaps(each)]
    if len(uneven) > _MOST_NAMED:
        return counted(len(uneven), "period")
    return joined_names(uneven) if uneven else ""


def _checks_of(state: PeriodsState, metric: ThresholdMetric) -> list[pd.DataFrame]:
    tables = (checked_limit(state, limit) for limit in limits_of(state) if limit.metric is metric)
    return [table for table in tables if table is not None]


def _fails(state: PeriodsState, metric: ThresholdMetric) -> Mask:
    """Say in which periods a limit on a metric fails."""
    fails = np.zeros(len(state.members), dtype=bool)
    for table in _checks_of(state, metric):
        fails |= (table["status"] == "fails").to_numpy()
    return fails


class FlaggedTimelinePanel(TimelinePanel):
    """How many rows are flagged, against any limit as it is scaled to each period."""

    def draw(self, state: PeriodsState) -> Chart:
        flagged = find_threshold_metric("flagged")
        values = np.concatenate([state.values(each, flagged) for each in state.members.values()])
        at = np.arange(len(values), dtype=np.float64)
        title = "Weight flagged" if state.whole.data.is_weighted else "Rows flagged"
        fails, limits = _fails(state, flagged), _scaled_limits(state, flagged)
        keys = [Key("limit, scaled to each period's rows", GUIDE, "dashed")] if limits else []
        if fails.any():
            keys.append(Key("fails", _FAILS, is_ring=True))
        highest = max(float(np.nanmax(each)) for each in (values, *(line.y for line in limits)))
        return Chart(
            spoken_name="rows flagged by period",
            title=title,
            tag=_expectations(state),
            remark="The data may cover only a part of the first and the last period.",
            alt_text=f"{title} by period. {_extremes(state, values, count_text)}",
            x=_date_axis(state),
            y=Axis.of_shares("", 0, max(highest, 3)),
            boxes=[
                _columns(at, np.zeros(len(values)), values, GUIDE, fill=0.35 if limits else 0.7)
            ],
            lines=limits,
            scatters=[Scatter(at[fails], values[fails], _FAILS, is_hollow=True)]
            if fails.any()
            else [],
            keys=tuple(keys),
            height=120,
        )


def _scaled_limits(state: PeriodsState, metric: ThresholdMetric) -> list[Line]:
    """Give a line of steps for each limit on a total, with a gap where a period has no rows."""
    lines = []
    for table in _checks_of(state, metric):
        bounds = table["limit"].where(table["estimate"].notna()).to_numpy(float)
        edges = np.arange(len(bounds) + 1, dtype=np.float64) - 0.5
        lines.append(Line(edges.repeat(2)[1:-1], bounds.repeat(2), GUIDE, 2, "dashed"))
    return lines


class BaseRateTimelinePanel(TimelinePanel):
    """The share of rows that are positive, which no threshold changes."""

    waits_for_moves = False

    def rebuild_key(self, state: PeriodsState) -> object:
        return None

    def draw(self, state: PeriodsState) -> Chart:
        values = np.array(
            [
                period.data.base_rate
                if period.data.size and not _has_uneven_gaps(period)
                else math.nan
                for period in state.members.values()
            ]
        )
        remark = ""
        if uneven := _periods_with_uneven_gaps(state):
            remark = f"It is not known in {uneven}, where the rows left out are unlike the rest."
        at = np.arange(len(values), dtype=np.float64)
        colour = SERIES_COLOURS[0]
        return Chart(
            spoken_name="base rate by period",
            title=f"Base rate: the share that really is {state.whole.data.classes.names[0]}",
            remark=remark,
            alt_text=f"Base rate by period. {_extremes(state, values, share_text)}",
            x=_date_axis(state),
            y=Axis.of_shares("", 0, 1.15 * float(np.nanmax(values, initial=0)) or 1),
            lines=[Line(at, values, colour, 1.5)],
            scatters=_dots(at, values, colour),
            height=120,
        )


def _date_axis(state: PeriodsState) -> Axis:
    """Label a few evenly spaced periods, away from the ends, where a date would be cut off."""
    periods = list(state.members)
    # On a phone there is room for three months, or for two dates.
    count = min(len(periods), 3 if len(_tick_text(periods[0])) <= len("2026-01") else 2)
    places = [int((index + 0.5) / count * len(periods) - 0.01) for index in range(count)]
    if count < len(periods) < 2 * count:
        # Two of those places would be neighbours, whose labels touch.
        places = list(range(0, len(periods), 2))
    return Axis("", -0.5, len(periods) - 0.5, {at: _tick_text(periods[at]) for at in places})


def _tick_text(period: pd.Period) -> str:
    """Name a week by its first day, and a part of a day without its year."""
    text = str(period).partition("/")[0]
    return period.strftime("%m-%d %H:%M") if " " in text else text


def _columns(at: Floats, bottoms: Floats, tops: Floats, colour: str, fill: float = 0.22) -> Boxes:
    return Boxes(at - 0.36, at + 0.36, bottoms, tops, colour, width=0, fill=fill)


def _dots(at: Floats, values: Floats, colour: str) -> list[Scatter]:
    """Mark each value or, among many, only those that have no neighbour to draw a line to."""
    is_marked = ~np.isnan(values)
    if len(values) > _MOST_DOTS:
        is_marked &= ~np.append(False, is_marked[:-1]) & ~np.append(is_marked[1:], False)
    return [Scatter(at[is_marked], values[is_marked], colour)] if is_marked.any() else []


def _expectations(state: PeriodsState) -> str:
    rescaled = sum(member.prevalence is not None for member in state.members.values())
    return f"Expected at a set base rate in {counted(rescaled, 'period')}" if rescaled else ""


def _extremes(state: PeriodsState, values: Floats, write: Callable[[float], str]) -> str:
    if np.isnan(values).all():
        return "It is never defined."
    periods = list(state.members)
    lowest, highest = (
        f"{write(float(values[at]))} in {span_text(periods[at])}"
        for at in (int(np.nanargmin(values)), int(np.nanargmax(values)))
    )
    return f"The lowest is {lowest}, and the highest is {highest}."
