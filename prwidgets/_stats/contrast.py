"""Pick the test for a difference between two evaluations."""

from dataclasses import replace

import numpy as np

from .._core.counts import Floats, Numbers
from .._core.differences import Difference
from .._core.metrics.definitions import Metric, ScoreMetric, ThresholdMetric, add_up
from . import significance
from .delong import delong_variance
from .intervals import COUNT_REPLICATES, Confidence, proportion_interval
from .measurement import Measurement
from .pairing import Pair
from .resampling import replicated_counts, replicated_differences

# Each outcome as its indices in the joint counts: whether really positive, whether flagged.
_CELLS = {"tp": (1, 1), "fp": (0, 1), "fn": (1, 0), "tn": (0, 0)}
# Added to each cell where the models disagree, so that a few such rows do not prove a difference.
_PSEUDO_ROWS = np.array([[0, 1], [1, 0]])


def needs_rows(metric: ThresholdMetric | ScoreMetric, a: Measurement, b: Measurement) -> bool:
    """Whether the test is a bootstrap of the rows, which is too slow for a live view."""
    if a.data.is_weighted or b.data.is_weighted:
        return True
    return isinstance(metric, ScoreMetric) and not metric.has_delong_variance


def contrast(
    metric: ThresholdMetric | ScoreMetric,
    a: Measurement,
    b: Measurement,
    pair: Pair | None,
    confidence: Confidence,
) -> Difference:
    """Estimate a's metric minus b's. `pair` holds their rows if those are the same."""
    estimate = a.value(metric) - b.value(metric)
    if needs_rows(metric, a, b):
        found = _by_row_bootstrap(metric, estimate, a, b, pair, confidence)
    elif isinstance(metric, ScoreMetric):
        method = "unpaired DeLong" if pair is None else "paired DeLong"
        found = significance.by_normal(estimate, delong_variance(a, b, pair), confidence.z, method)
    elif pair is None:
        found = _by_separate_counts(metric, estimate, a, b, confidence)
    else:
        found = _by_joint_counts(metric, estimate, a, b, pair, confidence)
    if error := a.max_error(metric) + b.max_error(metric):
        found = replace(found, low=found.low - error, high=found.high + error, p_value=np.nan)
    return _made_possible(found, metric)


def _made_possible(found: Difference, metric: Metric) -> Difference:
    """Make the interval hold its estimate, and only differences that the metric allows."""
    widest = np.inf if metric.bounds is None else metric.bounds[1] - metric.bounds[0]
    low = np.maximum(np.minimum(found.low, found.estimate), -widest)
    high = np.minimum(np.maximum(found.high, found.estimate), widest)
    p_value = np.nan if np.isnan(found.estimate) else found.p_value
    return replace(found, low=float(low), high=float(high), p_value=float(p_value))


def _by_row_bootstrap(
    metric: ThresholdMetric | ScoreMetric,
    estimate: float,
    a: Measurement,
    b: Measurement,
    pair: Pair | None,
    confidence: Confidence,
) -> Difference:
    replicates = replicated_differences(metric, a, b, pair, confidence.random_state)
    method = "unpaired bootstrap" if pair is None else "paired bootstrap"
    if isinstance(metric, ScoreMetric):
        # With few rows these replicates lie off centre, so only their spread is used.
        return significance.by_normal(estimate, float(np.var(replicates)), confidence.z, method)
    return significance.by_replicates(estimate, replicates, confidence, method)


def _is_binomial(metric: ThresholdMetric, a: Measurement, b: Measurement) -> bool:
    """Whether the metric is a share of real rows on both sides, not one rescaled to a base rate."""
    is_counted = a.prevalence is None and b.prevalence is None
    return metric.is_proportion and (is_counted or metric.is_within_class)


def _by_separate_counts(
    metric: ThresholdMetric, estimate: float, a: Measurement, b: Measurement, confidence: Confidence
) -> Difference:
    if _is_binomial(metric, a, b):
        observed = a.observed(), b.observed()
        hits = np.concatenate([add_up(metric.numerator, points) for points in observed])
        trials = np.concatenate([add_up(metric.denominator, points) for points in observed])
        ends = np.array(proportion_interval(hits, trials, confidence))
        return significance.by_fisher(estimate, hits, trials, ends)
    seed = confidence.random_state
    replicates = replicated_counts(metric, a, seed) - replicated_counts(metric, b, seed + 1)
    return significance.by_replicates(estimate, replicates, confidence, "unpaired bootstrap")


def _by_joint_counts(
    metric: ThresholdMetric,
    estimate: float,
    a: Measurement,
    b: Measurement,
    pair: Pair,
    confidence: Confidence,
) -> Difference:
    rows_a, rows_b = pair
    joint = significance.joint_counts(
        rows_a.is_positive, rows_a.is_flagged(a.threshold), rows_b.is_flagged(b.threshold)
    )
    # McNemar's test needs both models to be judged on the same rows, whatever they flag.
    has_fixed_rows = metric.is_within_class or len(metric.denominator) == len(_CELLS)
    if _is_binomial(metric, a, b) and has_fixed_rows:
        return _mcnemar(metric, estimate, joint, confidence)
    replicates = _joint_replicates(metric, a, b, joint, confidence)
    return significance.by_replicates(estimate, replicates, confidence, "paired bootstrap")


def _mcnemar(
    metric: ThresholdMetric, estimate: float, joint: Numbers, confidence: Confidence
) -> Difference:
    counted = [_CELLS[cell] for cell in metric.numerator]
    only_a = sum(int(joint[truth, flag, 1 - flag]) for truth, flag in counted)
    only_b = sum(int(joint[truth, 1 - flag, flag]) for truth, flag in counted)
    rows = sum(int(joint[truth].sum()) for truth, _ in counted)
    return significance.by_mcnemar(estimate, only_a, only_b, rows, confidence.z)


def _joint_replicates(
    metric: ThresholdMetric, a: Measurement, b: Measurement, joint: Numbers, confidence: Confidence
) -> Floats:
    random = np.random.default_rng(confidence.random_state)
    draws = random.standard_gamma((joint + _PSEUDO_ROWS)[..., None], (2, 2, 2, COUNT_REPLICATES))
    draws *= joint.sum() / draws.sum(axis=(0, 1, 2))

    def values(state: Measurement, own: Floats) -> Floats:
        points = replace(state.observed(), **{cell: own[at] for cell, at in _CELLS.items()})
        return metric(points.at_prevalence(state.prevalence))

    # Summing over the other model's flags leaves one model's own matrix.
    return values(a, draws.sum(axis=2)) - values(b, draws.sum(axis=1))
