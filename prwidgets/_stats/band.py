"""The numbers of a band, and their intervals."""

from dataclasses import replace

import numpy as np

from .._core.band import side_of
from .._core.counts import Numbers
from .._core.metrics.definitions import ThresholdMetric
from .._core.metrics.of_costs import MEAN_COST
from .._data.sampling import Tally
from .costs import CostSpread
from .intervals import Confidence, Ends, count_intervals
from .measurement import BandMeasurement
from .spread.intervals import spread_intervals
from .spread.spread import CountCovariance
from .uncertainty import intervals_at


def band_interval(band: BandMeasurement, metric: ThresholdMetric, confidence: Confidence) -> Ends:
    """Give a metric's intervals. One that depends on both thresholds needs both to stand still."""
    state = band.state
    side = side_of(metric)
    if side != "both" or (metric.needs == "costs" and band.is_one_threshold):
        at = band.pass_thresholds if side == "pass" else band.flag_thresholds
        return intervals_at(state, [metric], at, confidence)[0]
    if not state.data.has_intervals:
        return np.full(1, np.nan), np.full(1, np.nan)
    observed = band.observed()
    if metric.needs == "costs":
        spread = CostSpread.of(state, flag_cut=observed.at_flag_cut.threshold.item())
        means = band.points().values(MEAN_COST)
        low, high = spread.intervals(state, observed.at_pass_cut, means, confidence)
        rows = observed.at_pass_cut.total if metric.is_total else 1
        return low * rows, high * rows
    if state.data.is_plain:
        return count_intervals([metric], observed.reviewed, state.prevalence, confidence)[0]
    whole = CountCovariance.of(state.data)
    sweep = state.data.require_sweep("A band")
    cuts = sweep.in_score_type(
        np.append(observed.at_pass_cut.threshold, observed.at_flag_cut.threshold)
    )
    positives, negatives = (_reviewed_as_flagged(side, cuts) for side in whole.sample.sides)
    count_covariance = CountCovariance(
        replace(whole.sample, positives=positives, negatives=negatives), whole.class_factors
    )
    return spread_intervals(
        [metric], observed.reviewed, count_covariance, state.prevalence, confidence
    )[0]


def _reviewed_as_flagged(tally: Tally, cuts: Numbers) -> Tally:
    """Give the entries between two cuts a score of 1, and the others 0."""
    is_reviewed = (cuts[0] <= tally.scores) & (tally.scores < cuts[1])
    order = np.argsort(is_reviewed, kind="stable")
    return replace(tally.take(order), scores=is_reviewed[order].astype(np.float32))
