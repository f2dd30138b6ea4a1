"""Pick the test for a difference between two evaluations."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from .._core import differences
from .._core.areas import share_below
from .._core.counts import Floats, Numbers, Points
from .._core.differences import Difference
from .._core.intervals import (
    COUNT_REPLICATES,
    Confidence,
    count_replicates,
    proportion_interval,
    roc_auc_variance,
    row_replicates,
    variance_of_mean,
)
from .._core.metrics import ScoreMetric, ThresholdMetric, add_up
from .._core.sweep import SortedScores, Sweep
from .._inputs.samples.rows import Rows
from .pairing import Pair
from .snapshot import Snapshot
from .uncertainty import with_progress

# Added to each cell where the models disagree, so that a few such rows do not prove a difference.
_PSEUDO_ROWS = np.array([[0, 1], [1, 0]])
# Each row is doubled or all but left out. Exponential weights never drop the few rows on which a
# difference can hang, and so reject too often. The sliver keeps every metric defined.
_HALF_SAMPLE_FACTORS = (0.001, 1.999)
# Each outcome as (really positive, flagged).
_CELLS = {"tp": (1, 1), "fp": (0, 1), "fn": (1, 0), "tn": (0, 0)}


def needs_rows(metric: ThresholdMetric | ScoreMetric, a: Snapshot, b: Snapshot) -> bool:
    """Whether the test is a bootstrap of the rows, which is too slow for a live view."""
    is_weighted = a.sample.is_weighted or b.sample.is_weighted
    return is_weighted or (isinstance(metric, ScoreMetric) and metric.name != "roc_auc")


def contrast(
    metric: ThresholdMetric | ScoreMetric,
    a: Snapshot,
    b: Snapshot,
    pair: Pair | None,
    confidence: Confidence,
) -> Difference:
    estimate = a.value(metric) - b.value(metric)
    kind = "unpaired" if pair is None else "paired"
    replicates = None
    if needs_rows(metric, a, b):
        # One seed gives paired rows the same random weights.
        sides = zip((a, b), pair or (None, None), (0, 0 if pair else 1), (2, 3), strict=True)
        first, second = (_row_replicates(metric, *side, confidence) for side in sides)
        if isinstance(metric, ScoreMetric):
            # With few rows these replicates lie off centre, so only their spread is used.
            variance = float(np.var(first - second))
            found = differences.by_normal(estimate, variance, confidence.z, f"{kind} bootstrap")
        else:
            replicates = first - second
    elif isinstance(metric, ScoreMetric):
        variance = _delong_variance(a, b, pair)
        found = differences.by_normal(estimate, variance, confidence.z, f"{kind} DeLong")
    elif pair is None and _is_binomial(metric, a, b):
        observed = [state.observed() for state in (a, b)]
        hits, trials = (
            np.concatenate([add_up(terms, points) for points in observed])
            for terms in (metric.numerator, metric.denominator)
        )
        ends = np.array(proportion_interval(hits, trials, confidence))
        found = differences.by_fisher(estimate, hits, trials, ends)
    elif pair is None:
        first, second = (
            metric(count_replicates(state.observed(), seed).at_prevalence(state.prevalence))[0]
            for seed, state in enumerate((a, b), start=confidence.random_state)
        )
        replicates = first - second
    else:
        flags = (rows.is_flagged(state.position) for rows, state in zip(pair, (a, b), strict=True))
        joint = differences.joint_counts(pair[0].is_positive, *flags)
        if _is_binomial(metric, a, b) and (metric.is_within_class or len(metric.denominator) == 4):
            found = _mcnemar(metric, estimate, joint, confidence)
        else:
            replicates = _joint_replicates(metric, a, b, joint, confidence)
    if replicates is not None:
        interval = confidence.percentiles(replicates)
        found = differences.by_replicates(estimate, replicates, interval, f"{kind} bootstrap")
    if error := a.max_error(metric) + b.max_error(metric):
        found = replace(found, low=found.low - error, high=found.high + error, p_value=np.nan)
    return found._within(np.inf if metric.bounds is None else metric.bounds[1] - metric.bounds[0])


def _is_binomial(metric: ThresholdMetric, a: Snapshot, b: Snapshot) -> bool:
    is_counted = a.prevalence is None and b.prevalence is None
    return metric.is_proportion and (is_counted or metric.is_within_class)


def _delong_variance(a: Snapshot, b: Snapshot, pair: Pair | None) -> float:
    sweeps = [state.sample.require_sweep("roc_auc") for state in (a, b)]
    if pair is None:
        return _own_variance(a) + _own_variance(b)

    def of_differences() -> float:
        first, second = (_row_placements(*side) for side in zip(pair, sweeps, strict=True))
        return variance_of_mean(first[0] - second[0]) + variance_of_mean(first[1] - second[1])

    return a.sample.remember(("DeLong", sweeps[1]), of_differences)


def _own_variance(state: Snapshot) -> float:
    sweep = state.sample.require_sweep("roc_auc")
    return state.sample.remember("DeLong", lambda: roc_auc_variance(sweep))


def _row_placements(rows: Rows, sweep: Sweep) -> list[Floats]:
    """Give the share of the other class that each positive and negative beats, in row order."""
    assert rows.scores is not None
    shares = []
    for member, rivals in (
        (rows.is_positive, sweep.negatives),
        (~rows.is_positive, sweep.positives),
    ):
        scores = rows.scores[member]
        order = np.argsort(scores)  # Binary searches are far quicker in order.
        shares.append(np.empty(len(scores)))
        shares[-1][order] = share_below(scores[order], rivals)
    return shares


def _mcnemar(
    metric: ThresholdMetric, estimate: float, joint: Numbers, confidence: Confidence
) -> Difference:
    counted = [_CELLS[cell] for cell in metric.numerator]
    only_a = sum(int(joint[truth, flag, 1 - flag]) for truth, flag in counted)
    only_b = sum(int(joint[truth, 1 - flag, flag]) for truth, flag in counted)
    rows = sum(int(joint[truth].sum()) for truth, _ in counted)
    return differences.by_mcnemar(estimate, only_a, only_b, rows, confidence.z)


def _joint_replicates(
    metric: ThresholdMetric, a: Snapshot, b: Snapshot, joint: Numbers, confidence: Confidence
) -> Floats:
    random = np.random.default_rng(confidence.random_state)
    draws = random.standard_gamma((joint + _PSEUDO_ROWS)[..., None], (2, 2, 2, COUNT_REPLICATES))
    draws *= joint.sum() / draws.sum(axis=(0, 1, 2))
    values = []
    for state, own in ((a, draws.sum(axis=2)), (b, draws.sum(axis=1))):
        points = replace(state.observed(), **{cell: own[at] for cell, at in _CELLS.items()})
        values.append(metric(points.at_prevalence(state.prevalence)))
    return values[0] - values[1]


def _row_replicates(
    metric: ThresholdMetric | ScoreMetric,
    state: Snapshot,
    paired_rows: Rows | None,
    row_stream: int,
    padding_stream: int,
    confidence: Confidence,
) -> Floats:
    if paired_rows is None and isinstance(metric, ThresholdMetric) and not state.sample.is_weighted:
        seed = confidence.random_state + row_stream
        replicated = count_replicates(state.observed(), seed).at_prevalence(state.prevalence)
        return metric(replicated)[0, ::2]
    random, padding = (
        np.random.default_rng([confidence.random_state, stream])
        for stream in (row_stream, padding_stream)
    )
    sweep, threshold = state.sample.as_sweep(state.position)
    rows = paired_rows or state.sample.rows
    shake = partial(sweep.shaken, random) if rows is None else _half_sampling(rows, random)
    point = Points.single(state.sample.counts(state.position), threshold, state.costs)
    return np.asarray(
        row_replicates([metric], shake, point, state.prevalence, padding, with_progress)[0]
    )


def _half_sampling(rows: Rows, random: np.random.Generator) -> Callable[[], Sweep]:
    """Reweight in row order, so that one seed treats a row alike under both models."""
    scores = rows.scores_or_flags
    weights = np.ones(len(scores)) if rows.weights is None else rows.weights
    order = np.argsort(scores)
    order = order[weights[order] > 0]
    sides = [order[member[order]] for member in (rows.is_positive, ~rows.is_positive)]

    def shake() -> Sweep:
        shaken = weights * random.choice(_HALF_SAMPLE_FACTORS, len(weights))
        return Sweep(*(SortedScores(scores[side], shaken[side]) for side in sides))

    return shake
