"""Pick the test for a difference between two evaluations, or decline to give one."""

from dataclasses import replace

import numpy as np

from ..._core.counts import Numbers
from ..._core.differences import Difference
from ..._core.metrics.definitions import Metric, ScoreMetric, ThresholdMetric, add_up
from ..._core.metrics.table import find_metric
from ..intervals import Confidence, proportion_interval
from ..measurement import Measurement
from ..pairing import Pair
from ..scores.delong import delong_variance, is_delong_sound
from ..spread.spread import Spreads
from ..uncertainty import interval_table
from . import paired, significance
from .unpaired import separate_differences

# With fewer rows than this in a class, no test of a metric of the scores keeps its level.
_FEWEST_ROWS = 10


def contrast(
    metric: ThresholdMetric | ScoreMetric,
    a: Measurement,
    b: Measurement,
    pair: Pair | None,
    confidence: Confidence,
) -> Difference:
    """Estimate a's metric minus b's. `pair` holds their rows if those are the same."""
    estimate = a.value(metric) - b.value(metric)
    if lack := _lack(metric, a) or _lack(metric, b):
        table = np.vstack([interval_table(state, [metric], confidence) for state in (a, b)])
        method = f"{'unpaired' if pair is None else 'paired'}, but {lack} for a test"
        found = significance.without_a_test(estimate, table[:, 0], table[:, 1:].T, method)
        return _made_possible(found, metric)
    if isinstance(metric, ScoreMetric):
        found = _of_scores(metric, estimate, a, b, pair, confidence)
    elif pair is None:
        found = _by_separate_counts(metric, estimate, a, b, confidence)
    else:
        found = _by_joint_counts(metric, estimate, a, b, pair, confidence)
    if error := a.max_error(metric) + b.max_error(metric):
        found = replace(found, low=found.low - error, high=found.high + error, p_value=np.nan)
    return _made_possible(found, metric)


def _lack(metric: ThresholdMetric | ScoreMetric, state: Measurement) -> str:
    """Say what this side has too few of, if no test is sound."""
    if state.data.units is not None and state.data.units.are_too_few:
        return "too few clusters"
    if isinstance(metric, ThresholdMetric):
        is_uneven = metric.needs == "costs" and state.has_costs_by_row
        return "costs by row are too uneven" if is_uneven else ""
    if state.data.is_plain:
        rows = min(state.data.class_totals)
    else:
        rows = Spreads.of(state.data).effective_rows
    return "too few rows" if rows < _FEWEST_ROWS else ""


def _made_possible(found: Difference, metric: Metric) -> Difference:
    """Make the interval hold its estimate, and only differences that the metric allows."""
    widest = np.inf if metric.bounds is None else metric.bounds[1] - metric.bounds[0]
    low = np.maximum(np.minimum(found.low, found.estimate), -widest)
    high = np.minimum(np.maximum(found.high, found.estimate), widest)
    p_value = np.nan if np.isnan(found.estimate) else found.p_value
    return replace(found, low=float(low), high=float(high), p_value=float(p_value))


def _of_scores(
    metric: ScoreMetric,
    estimate: float,
    a: Measurement,
    b: Measurement,
    pair: Pair | None,
    confidence: Confidence,
) -> Difference:
    has_delong = metric.has_delong_variance and a.data.is_plain and b.data.is_plain
    if pair is None:
        if has_delong and all(_is_delong_sound(metric, state) for state in (a, b)):
            variance = delong_variance(a, b, None)
            return significance.by_normal(estimate, variance, confidence.z, "unpaired DeLong")
        replicates = separate_differences(metric, a, b, confidence)
        return significance.by_replicates(estimate, replicates, confidence, "unpaired bootstrap")
    if has_delong:
        variance = delong_variance(a, b, pair)
        return significance.by_normal(estimate, variance, confidence.z, "paired DeLong")
    # With few rows these replicates lie off centre, so only their spread is used.
    variance = float(np.var(paired.score_differences(metric, a, b, pair, confidence)))
    variance *= max(_widening(a, b, confidence), _heavy_class_widening(a, confidence)) ** 2
    return significance.by_normal(estimate, variance, confidence.z, "paired bootstrap")


def _is_delong_sound(metric: ScoreMetric, state: Measurement) -> bool:
    return is_delong_sound(state.data.require_sweep(metric.name), state.value(metric))


def _widening(a: Measurement, b: Measurement, confidence: Confidence) -> float:
    in_units = [state.data for state in (a, b) if state.data.units is not None]
    return max((Spreads.of(data).widening(confidence) for data in in_units), default=1)


def _heavy_class_widening(state: Measurement, confidence: Confidence) -> float:
    """Allow for an area that hangs on the few misplaced rows of a class with heavier weights."""
    if not state.data.is_weighted or max((spreads := Spreads.of(state.data)).class_factors) == 1:
        return 1
    area = state.value(find_metric("roc_auc"))
    # These degrees of freedom were set by simulation.
    return confidence.z_for(3 + 2 * spreads.effective_rows * min(area, 1 - area)) / confidence.z


def _is_binomial(metric: ThresholdMetric, a: Measurement, b: Measurement) -> bool:
    """Whether the metric is a share of independent, real rows on both sides."""
    is_counted = (a.prevalence is None and b.prevalence is None) or metric.is_within_class
    return metric.is_proportion and is_counted and a.data.is_plain and b.data.is_plain


def _by_separate_counts(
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


def _by_joint_counts(
    metric: ThresholdMetric,
    estimate: float,
    a: Measurement,
    b: Measurement,
    pair: Pair,
    confidence: Confidence,
) -> Difference:
    # McNemar's test needs both models to be judged on the same rows, whatever they flag.
    has_fixed_rows = metric.is_within_class or len(metric.denominator) == len(paired.CELLS)
    if _is_binomial(metric, a, b) and has_fixed_rows:
        return _mcnemar(metric, estimate, paired.joint_counts(a, b, pair), confidence)
    replicates = paired.count_differences(metric, a, b, pair, confidence)
    if (widening := _widening(a, b, confidence)) > 1:
        replicates = estimate + widening * (replicates - estimate)
    return significance.by_replicates(estimate, replicates, confidence, "paired bootstrap")


def _mcnemar(
    metric: ThresholdMetric, estimate: float, joint: Numbers, confidence: Confidence
) -> Difference:
    counted = [paired.CELLS[cell] for cell in metric.numerator]
    only_a = sum(int(joint[truth, flag, 1 - flag]) for truth, flag in counted)
    only_b = sum(int(joint[truth, 1 - flag, flag]) for truth, flag in counted)
    rows = sum(int(joint[truth].sum()) for truth, _ in counted)
    return significance.by_mcnemar(estimate, only_a, only_b, rows, confidence.z)
