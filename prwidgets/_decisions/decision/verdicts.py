"""What some rows say of one constraint. docs/handing-over.md gives the method."""

import math
from dataclasses import replace
from itertools import product
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ..._core.band import side_of
from ..._core.constraints import Constraint
from ..._core.counts import Points, ratio
from ..._core.metrics.definitions import ThresholdMetric
from ..._stats.band import band_interval
from ..._stats.intervals import Confidence, proportion_interval
from ..._stats.measurement import BandMeasurement
from .check_result import Status

# A bootstrap has too few replicates to place an end that leaves out less than this.
_LEAST_BOOTSTRAP_TAIL = 0.005
# The advice aims to settle the question this often.
_POWER = 0.8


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
        return Verdict(limit.bound, note="There are no rows.")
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
    least, most = _room_for_unlabelled(band, metric)
    if least or most:
        note = f"{note} The range allows for any labels of the rows that have none.".strip()
    verdict = Verdict(limit.bound, estimate, low + least, high + most, note=note)
    worse_end, better_end = (verdict.low, verdict.high)[:: 1 if limit.is_floor else -1]
    if not limit.is_met_by(np.array(better_end)):
        return verdict._replace(status="fails")
    if not limit.is_met_by(np.array(worse_end)):
        if estimate + least < limit.bound < estimate + most:
            return verdict._replace(note=f"{note} Only labels for them can settle it.")
        end = low if estimate > limit.bound else high
        return verdict._replace(more_rows=_more_rows(data.size, estimate, end, limit.bound, risk))
    if not as_given.is_met_by(np.array(estimate)) and rows_now > rows_then:
        return verdict._replace(note=f"{note} It is met for each row, but the total is past it.")
    return verdict._replace(status="holds")


def allow_for_gaps(
    verdict: Verdict, band: BandMeasurement, metric: ThresholdMetric, *, is_on_scale: bool
) -> Verdict:
    """Say what was left out. Withhold "holds" where the rows had no chance to show a mistake."""
    data = band.state.data
    if data.dropped and data.unlabelled is None:
        left_out = f"It says nothing of the {data.dropped:,} rows left out for a missing value."
        verdict = verdict._replace(note=f"{verdict.note} {left_out}".strip())
    if verdict.status != "holds" or not metric.is_proportion or side_of(metric) == "both":
        return verdict
    if data.never_scored:
        return verdict
    points = band.observed().seen_by(metric)
    is_split = points.flagged.item() and points.unflagged.item()
    if not all(data.class_totals) and is_split and not metric.is_within_class:
        gap = "These rows are all of one class"
    elif all(data.class_totals) and "fn" in metric.denominator and not points.unflagged.item():
        cause = "only flagged rows get a label" if is_on_scale else "scores are on another scale"
        gap = f"Every row is flagged, as when {cause}"
    else:
        return verdict
    advice = "Check a sample of all the rows." if is_on_scale else ""
    note = f"{verdict.note} {gap}, so none could break it. {advice}"
    return verdict._replace(status="undecided", note=note.strip())


def _ends(
    band: BandMeasurement, metric: ThresholdMetric, estimate: float, risk: float
) -> tuple[float, float]:
    has_formula = metric.is_proportion and (band.state.prevalence is None or metric.is_within_class)
    tail = risk if has_formula else max(risk, _LEAST_BOOTSTRAP_TAIL)
    low, high = band_interval(band, metric, Confidence(1 - 2 * tail, "exact"))
    if has_formula and not band.state.data.is_plain:
        return _as_if_exact(estimate, low.item(), high.item(), risk)
    stretch = NormalDist().inv_cdf(risk) / NormalDist().inv_cdf(tail)
    lowest, highest = metric.bounds or (-math.inf, math.inf)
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


def _room_for_unlabelled(band: BandMeasurement, metric: ThresholdMetric) -> tuple[float, float]:
    """Give how far down and up a metric could move, if the rows with no label were counted too."""
    state = band.state
    if (unlabelled := state.data.unlabelled) is None:
        return 0, 0
    if side_of(metric) == "both":
        return -math.inf, math.inf
    points = band.observed().seen_by(metric)
    cuts = state.data.require_sweep("A check").in_score_type(points.threshold)
    flagged, unflagged = unlabelled.flagged_at(cuts), unlabelled.unflagged_at(cuts)
    # Of those on each side of the cut, either all or none are positive.
    above, below = np.array(list(product((0, 1), repeat=2))).T
    extremes = Points(
        threshold=points.threshold.repeat(4),
        tp=points.tp + above * flagged,
        fp=points.fp + (1 - above) * flagged,
        fn=points.fn + below * unflagged,
        tn=points.tn + (1 - below) * unflagged,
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
