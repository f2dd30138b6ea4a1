"""Pick the test for a difference between two evaluations, or decline to give one.

Two evaluations are paired if they are of the same rows. Rows are plain if they are independent and
have no weights. Plain rows get the textbook test where there is one, and the rest a bootstrap.

==========================================  ==========  =============
Metric, on plain rows                       Paired      Not paired
==========================================  ==========  =============
A share of a fixed set of rows, as recall   McNemar     Fisher
Another share, such as precision            bootstrap   Fisher
ROC AUC                                     DeLong      DeLong
Any other                                   bootstrap   bootstrap
==========================================  ==========  =============

The arithmetic of each test is in `significance.py`, and docs/simulations.md has their error rates.
"""

import math
from dataclasses import replace

import numpy as np

from ..._core.counts import Numbers
from ..._core.differences import Difference
from ..._core.metrics.definitions import MetricDefinition, ScoreMetric, ThresholdMetric, add_up
from ..._core.metrics.of_counts import BASE_RATE
from ..._core.metrics.table import find_metric
from ..intervals import Confidence, proportion_interval
from ..measurement import Measurement
from ..pairing import Pair
from ..scores.delong import paired_variance, suits_delong
from ..scores.roc_auc import RocAuc, unpaired_difference
from ..spread.spread import CountCovariance
from ..uncertainty import interval_table
from . import paired, significance
from .unpaired import separate_differences

# With fewer rows than this in a class, no test of a metric of the scores keeps its level.
_FEWEST_ROWS = 10
# A paired test of weighted scores takes its variance from the few rows that are ranked wrongly. So
# it uses Student's t, with this many degrees of freedom and two more for each such row.
_LEAST_FREEDOM = 3


def contrast(
    metric: ThresholdMetric | ScoreMetric,
    a: Measurement,
    b: Measurement,
    pair: Pair | None,
    confidence: Confidence,
) -> Difference:
    """Estimate a's metric minus b's. `pair` holds their rows if those are the same."""
    estimate = a.value(metric) - b.value(metric)
    if obstacle := _why_no_test(metric, a) or _why_no_test(metric, b):
        # There is a row for each side, with its estimate and then the two ends of its interval.
        table = np.vstack([interval_table(side, [metric], confidence) for side in (a, b)])
        method = f"{'unpaired' if pair is None else 'paired'}, but {obstacle} for a test"
        found = significance.without_a_test(estimate, table[:, 0], table[:, 1:].T, method)
        return _clipped(found, metric)
    if isinstance(metric, ScoreMetric):
        found = _test_of_scores(metric, estimate, a, b, pair, confidence)
    elif pair is None:
        found = _unpaired_test_of_counts(metric, estimate, a, b, confidence)
    else:
        found = _paired_test_of_counts(metric, estimate, a, b, pair, confidence)
    if (widening := _widening_for_cross_validation(a, b)) > 1:
        found = significance.widened(
            found, widening, confidence.z, "corrected for cross-validation"
        )
    # An engine's areas are known only to within a bound, which widens the interval and leaves no
    # exact p-value.
    if error := a.max_error(metric) + b.max_error(metric):
        found = replace(found, low=found.low - error, high=found.high + error, p_value=np.nan)
    return _clipped(found, metric)


def _why_no_test(metric: ThresholdMetric | ScoreMetric, side: Measurement) -> str:
    """Say why no test would keep its error rate on this side, or give "" if one would."""
    if side.data.units is not None and side.data.units.are_too_few:
        return "too few clusters"
    if isinstance(metric, ThresholdMetric):
        is_uneven = metric.needs == "costs" and side.has_costs_by_row
        return "costs by row are too uneven" if is_uneven else ""
    if side.data.is_plain:
        rows = min(side.data.class_totals)
    else:
        rows = CountCovariance.of(side.data).effective_rows
    return "too few rows" if rows < _FEWEST_ROWS else ""


def _clipped(found: Difference, metric: MetricDefinition) -> Difference:
    """Make the interval hold its estimate, and only differences that the metric allows."""
    widest = np.inf if metric.bounds is None else metric.bounds[1] - metric.bounds[0]
    low = np.maximum(np.minimum(found.low, found.estimate), -widest)
    high = np.minimum(np.maximum(found.high, found.estimate), widest)
    p_value = np.nan if np.isnan(found.estimate) else found.p_value
    return replace(found, low=float(low), high=float(high), p_value=float(p_value))


def _test_of_scores(
    metric: ScoreMetric,
    estimate: float,
    a: Measurement,
    b: Measurement,
    pair: Pair | None,
    confidence: Confidence,
) -> Difference:
    """Test a metric that needs no threshold, such as ROC AUC or average precision."""
    has_delong = metric.has_delong_variance and suits_delong(a) and suits_delong(b)
    # The normal test of paired rows rejects too often for a maximum, such as the KS statistic.
    if pair is None or metric.overshoot is not None:
        if has_delong:
            areas = RocAuc(a, a.value(metric)), RocAuc(b, b.value(metric))
            return unpaired_difference(*areas, confidence)
        replicates = separate_differences(metric, a, b, confidence)
        return significance.by_replicates(estimate, replicates, confidence, "unpaired bootstrap")
    if has_delong:
        variance = paired_variance(a, b, pair)
        return significance.by_normal(estimate, variance, confidence.z, "paired DeLong")
    # With few rows these replicates lie off centre, so only their spread is used.
    variance = float(np.var(paired.score_differences(metric, a, b, pair, confidence)))
    # Both factors allow for a variance that was estimated from few observations, so the larger one
    # covers the other. Paired sides have the same weights, so only those of a are looked at.
    for_clusters = _widening_for_clusters(a, b, confidence)
    for_weights = _widening_for_weights(a, confidence)
    variance *= max(for_clusters, for_weights) ** 2
    return significance.by_normal(estimate, variance, confidence.z, "paired bootstrap")


def _widening_for_cross_validation(a: Measurement, b: Measurement) -> float:
    """Give Nadeau and Bengio's factor, which allows for the folds' shared training rows.

    Two groups of one evaluation have the same models, and so need none.
    """
    records = a.data.cross_validation, b.data.cross_validation
    if records[0] is records[1]:
        return 1
    return math.sqrt(1 + max(each.tested_per_trained for each in records if each is not None))


def _widening_for_clusters(a: Measurement, b: Measurement, confidence: Confidence) -> float:
    """Give the factor that makes up for a bootstrap of few clusters, which is too narrow."""
    in_units = [side.data for side in (a, b) if side.data.units is not None]
    return max((CountCovariance.of(data).widening(confidence) for data in in_units), default=1)


def _widening_for_weights(side: Measurement, confidence: Confidence) -> float:
    """Give the factor that widens the interval if the rows have weights."""
    if not side.data.is_weighted:
        return 1
    covariance = CountCovariance.of(side.data)
    # Whatever the metric, ROC AUC tells the share of pairs that are ranked wrongly.
    area = side.value(find_metric("roc_auc"))
    wrong_rows = covariance.effective_rows * min(area, 1 - area)
    return confidence.z_for(_LEAST_FREEDOM + 2 * wrong_rows) / confidence.z


def _is_binomial(metric: ThresholdMetric, a: Measurement, b: Measurement) -> bool:
    """Whether the metric is a share of independent, real rows on both sides."""
    is_counted = (a.prevalence is None and b.prevalence is None) or metric.is_within_class
    return metric.is_proportion and is_counted and a.data.is_plain and b.data.is_plain


def _unpaired_test_of_counts(
    metric: ThresholdMetric, estimate: float, a: Measurement, b: Measurement, confidence: Confidence
) -> Difference:
    if _is_binomial(metric, a, b):
        observed = a.observed(), b.observed()
        hits = np.concatenate([add_up(metric.numerator, points) for points in observed])
        trials = np.concatenate([add_up(metric.denominator, points) for points in observed])
        ends = np.array(proportion_interval(hits, trials, confidence))
        return significance.by_fisher(estimate, hits, trials, ends)
    replicates = separate_differences(metric, a, b, confidence)
    return significance.by_replicates(estimate, replicates, confidence, "unpaired bootstrap")


def _paired_test_of_counts(
    metric: ThresholdMetric,
    estimate: float,
    a: Measurement,
    b: Measurement,
    pair: Pair,
    confidence: Confidence,
) -> Difference:
    # McNemar's test needs both models to be judged on the same rows, whatever they flag.
    is_of_all_rows = len(metric.denominator) == len(paired.CELLS)
    has_fixed_rows = metric.is_within_class or is_of_all_rows
    if metric is BASE_RATE and a.prevalence == b.prevalence:
        # Paired rows have the same labels, so their base rates cannot differ.
        return Difference(estimate=0.0, low=0.0, high=0.0, p_value=1.0, method="paired")
    if _is_binomial(metric, a, b) and has_fixed_rows:
        return _mcnemar(metric, estimate, paired.joint_counts(a, b, pair), confidence)
    replicates = paired.count_differences(metric, a, b, pair, confidence)
    if (widening := _widening_for_clusters(a, b, confidence)) > 1:
        replicates = estimate + widening * (replicates - estimate)
    return significance.by_replicates(estimate, replicates, confidence, "paired bootstrap")


def _mcnemar(
    metric: ThresholdMetric, estimate: float, joint: Numbers, confidence: Confidence
) -> Difference:
    """Count the rows that add to the metric under one model only, and test those.

    `joint` counts the rows by three indices, each 0 or 1: the true class, whether a flags the row,
    and whether b does.
    """
    # Each cell of the numerator is a true class together with a decision.
    counted = [paired.CELLS[cell] for cell in metric.numerator]
    only_a = sum(int(joint[truth, flag, 1 - flag]) for truth, flag in counted)
    only_b = sum(int(joint[truth, 1 - flag, flag]) for truth, flag in counted)
    rows = sum(int(joint[truth].sum()) for truth, _ in counted)
    return significance.by_mcnemar(estimate, only_a, only_b, rows, confidence.z)
