"""What some rows say of one constraint. docs/methods.md gives the method."""

import math
from dataclasses import replace
from itertools import product
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ..._core.band import side_of
from ..._core.constraints import Constraint
from ..._core.counts import OUTCOMES, Points, ratio
from ..._core.messages import counted
from ..._core.metrics.definitions import ThresholdMetric
from ..._data.two_classes import TwoClassData
from ..._stats.band import band_interval
from ..._stats.costs import cost_spread
from ..._stats.intervals import Confidence, proportion_interval
from ..._stats.measurement import BandMeasurement
from .check_result import Status

# A bootstrap has too few replicates to place an end that leaves out less than this.
_LEAST_BOOTSTRAP_TAIL = 0.005
# The advice aims to settle the question this often.
_POWER = 0.8
_UNEVEN_COSTS = (
    "A few rows make much of the cost, so one costlier row than these could change the verdict. "
    "If one row can never cost more than some amount, clip the new rows' costs at that amount."
)


class Verdict(NamedTuple):
    """A row of a check's table."""

    limit: float
    estimate: float = math.nan
    low: float = math.nan
    high: float = math.nan
    status: Status = "undecided"
    more_rows: float = math.nan
    note: str = ""


def judge(band: BandMeasurement, limit: Constraint, risk: float, rows_then: float) -> Verdict:
    """Take the chance of each wrong verdict, and the rows that a limit on a total was set for."""
    data, metric = band.state.data, limit.metric
    if not data.size:
        return Verdict(limit.bound, note=_why_no_rows(data))
    points = band.points()
    as_given = limit
    note = ""
    whole = points.at_pass_cut.total if data.has_true_negatives else points.at_pass_cut.positives
    rows_now = float(whole.item())
    if metric.is_total and rows_then and not math.isclose(rows_now, rows_then):
        limit = replace(limit, bound=limit.bound * rows_now / rows_then)
        rows = "rows" if data.has_true_negatives else "relevant items"
        note = (
            f"The limit was set for {rows_then:,.0f} {rows}, "
            f"and is scaled to these {rows_now:,.0f}."
        )
    estimate = float(points.values(metric).item())
    if math.isnan(estimate):
        positive, negative = data.classes.names
        reason = metric.undefined.format(positive=positive, negative=negative)
        return Verdict(limit.bound, note=f"It is undefined, because {reason}.")
    if data.units is not None and data.units.are_too_few:
        return Verdict(
            limit.bound, estimate, note=f"More clusters are needed: {data.units.lack()}."
        )
    low, high = _ends(band, metric, estimate, risk)
    lacking = _what_is_lacking(data, metric)
    if lacking and side_of(metric) == "both":
        note = f"{note} The rows that lack {lacking} could cost any amount.".strip()
        return Verdict(limit.bound, estimate, note=note)
    least, most = room_for_gaps(band, metric) if lacking else (0, 0)
    if least or most:
        note = f"{note} The interval allows for any {lacking} of the rows that have none.".strip()
    lowest, highest = _possible_values(metric)
    ends = max(low + least, lowest), min(high + most, highest)
    verdict = Verdict(limit.bound, estimate, *ends, note=note)
    tails = cost_spread(band.state).tails.values() if _is_cost_by_row(band, metric) else ()
    # Costs with no mean leave the upper end open, and gains with no mean the lower one.
    open_sides = {math.copysign(1, tail.largest) for tail in tails if tail.may_have_no_mean}
    sure_low = -math.inf if -1 in open_sides else verdict.low
    sure_high = math.inf if 1 in open_sides else verdict.high
    worse_end, better_end = (sure_low, sure_high)[:: 1 if limit.is_floor else -1]
    if not limit.is_met_by(np.array(better_end)):
        return verdict._replace(status="fails")
    if not limit.is_met_by(np.array(worse_end)):
        if estimate + least < limit.bound < estimate + most:
            return verdict._replace(note=f"{note} Only {lacking} for them can settle it.")
        if open_sides or any(tail.is_heavy for tail in tails):
            return verdict._replace(note=f"{note} {_UNEVEN_COSTS}".strip())
        end = low if estimate > limit.bound else high
        return verdict._replace(more_rows=_more_rows(data.size, estimate, end, limit.bound, risk))
    if not as_given.is_met_by(np.array(estimate)) and rows_now > rows_then:
        past = "These rows meet the scaled limit, but their total is past the one that was written."
        return verdict._replace(note=f"{note} {past}")
    return verdict._replace(status="holds")


def _is_cost_by_row(band: BandMeasurement, metric: ThresholdMetric) -> bool:
    return metric.needs == "costs" and band.state.has_costs_by_row


def _why_no_rows(data: TwoClassData) -> str:
    if not data.dropped:
        return "There are no rows."
    if data.with_unlabelled.size == data.dropped:
        return f"None of the {counted(data.dropped, 'row')} has a label yet."
    return f"Each of the {counted(data.dropped, 'row')} lacks a label or a score."


def _what_is_lacking(data: TwoClassData, metric: ThresholdMetric) -> str:
    """Name the gaps that do not fall at random, and so could change a metric. There may be none."""
    gaps = {"labels": data.unlabelled, "scores": data.scoreless}
    lacking = [name for name, rows in gaps.items() if rows is not None]
    return "" if metric.is_volume else " or ".join(lacking)


def _possible_values(metric: ThresholdMetric) -> tuple[float, float]:
    is_never_negative = metric.is_count or metric.is_never_negative
    return metric.bounds or (0 if is_never_negative else -math.inf, math.inf)


def allow_for_gaps(verdict: Verdict, band: BandMeasurement, metric: ThresholdMetric) -> Verdict:
    """Say what was left out. Withhold "holds" where the rows had no chance to show a mistake."""
    data = band.state.data
    if metric.is_volume:
        return verdict
    if data.size and data.dropped and not _what_is_lacking(data, metric):
        left_out = f"It says nothing of the {data.dropped:,} rows left out for a missing value."
        verdict = verdict._replace(note=f"{verdict.note} {left_out}".strip())
    if verdict.status != "holds" or not metric.is_proportion or side_of(metric) == "both":
        return verdict
    if not data.has_true_negatives and data.never_scored:
        return verdict
    points = band.observed().seen_by(metric)
    is_split = points.flagged.item() and points.unflagged.item()
    if not all(data.class_totals) and is_split and not metric.is_within_class:
        gap = "These rows are all of one class"
    elif all(data.class_totals) and "fn" in metric.denominator and not points.unflagged.item():
        gap = "Every row is flagged, as when only flagged rows get a label"
    else:
        return verdict
    note = f"{verdict.note} {gap}, so none could break it. Check a sample of all the rows."
    return verdict._replace(status="undecided", note=note.strip())


def _ends(
    band: BandMeasurement, metric: ThresholdMetric, estimate: float, risk: float
) -> tuple[float, float]:
    is_share = metric.is_proportion and (band.state.prevalence is None or metric.is_within_class)
    has_formula = is_share or _is_cost_by_row(band, metric)
    tail = risk if has_formula else max(risk, _LEAST_BOOTSTRAP_TAIL)
    low, high = band_interval(band, metric, Confidence(1 - 2 * tail, "exact"))
    if is_share and not band.state.data.is_plain:
        return _as_if_exact(estimate, low.item(), high.item(), risk)
    stretch = NormalDist().inv_cdf(risk) / NormalDist().inv_cdf(tail)
    lowest, highest = _possible_values(metric)
    return (
        max(estimate + stretch * (low.item() - estimate), lowest),
        min(estimate + stretch * (high.item() - estimate), highest),
    )


def _as_if_exact(share: float, low: float, high: float, risk: float) -> tuple[float, float]:
    """Widen the ends of a score interval, whose far tails are too thin for rare mistakes.

    Each end implies an effective sample size, and is replaced by Clopper and Pearson's end for a
    sample of that size.
    """
    ends = np.array([low, high])
    confidence = Confidence(1 - 2 * risk, "exact")
    trials = ratio(confidence.z**2 * ends * (1 - ends), np.square(share - ends))
    lows, highs = proportion_interval(share * trials, trials, confidence)
    return float(np.fmin(low, lows[0])), float(np.fmax(high, highs[1]))


def room_for_gaps(band: BandMeasurement, metric: ThresholdMetric) -> tuple[float, float]:
    """Give how far down and up a metric could move, if the rows that were left out counted too."""
    state = band.state
    points = band.observed().seen_by(metric)
    # Each of these is some rows, and the two cells that they could be in.
    undecided: list[tuple[float, str, str]] = []
    if (unlabelled := state.data.unlabelled) is not None:
        cuts = state.data.require_sweep("A check").in_score_type(points.threshold)
        undecided.append((unlabelled.flagged_at(cuts).item(), "tp", "fp"))
        undecided.append((unlabelled.unflagged_at(cuts).item(), "fn", "tn"))
    if (scoreless := state.data.scoreless) is not None:
        undecided.append((scoreless.positive_weight, "tp", "fn"))
        undecided.append((scoreless.negative_weight, "fp", "tn"))

    # A metric is at its extremes where each set of rows is wholly in one of its cells.
    corners = np.array(list(product((0, 1), repeat=len(undecided)))).T
    cells = {str(cell): np.full(corners.shape[1], points[cell].item(), float) for cell in OUTCOMES}
    for (weight, one, other), is_in_one in zip(undecided, corners, strict=True):
        cells[one] += weight * is_in_one
        cells[other] += weight * (1 - is_in_one)
    extremes = Points(
        threshold=points.threshold.repeat(corners.shape[1]), costs=None, spent={}, **cells
    )
    moves = metric(state.adjusted(extremes)) - metric(state.adjusted(points))
    return float(np.nanmin(moves, initial=0)), float(np.nanmax(moves, initial=0))


def _more_rows(rows: int, estimate: float, end: float, bound: float, risk: float) -> float:
    """Estimate how many more rows would bring an end past the bound, if the estimate is right."""
    if math.isclose(estimate, bound):
        return math.nan
    z = -NormalDist().inv_cdf(risk)
    # An interval narrows with the square root of the number of rows.
    growth = ((end - estimate) / (bound - estimate) * (1 + NormalDist().inv_cdf(_POWER) / z)) ** 2
    # The estimate is rough, so it is given to two significant digits.
    return float(f"{math.ceil(rows * max(growth - 1, 0.1)):.2g}")
