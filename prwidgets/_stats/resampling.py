"""Bootstrap replicates of the difference between two evaluations."""

from collections.abc import Callable
from functools import partial

import numpy as np

from .._core.counts import Floats, Points
from .._core.metrics.definitions import ScoreMetric, ThresholdMetric
from .._core.sweep import SortedScores, Sweep
from .._inputs.data.rows import Rows
from .intervals import count_replicates, row_replicates
from .measurement import Measurement
from .pairing import Pair
from .uncertainty import with_progress

# Each row is either doubled or left out. Exponential weights never drop the few rows on which a
# difference can hang, and so find too many differences. Left-out rows keep a tiny weight, so that
# no denominator is zero.
_HALF_SAMPLE_FACTORS = (0.001, 1.999)


def replicated_counts(metric: ThresholdMetric, state: Measurement, seed: int) -> Floats:
    """Give replicates of a metric from the four counts alone, which needs no pass over rows."""
    replicates = count_replicates(state.observed(), seed).at_prevalence(state.prevalence)
    return np.asarray(metric(replicates)[0])


def replicated_differences(
    metric: ThresholdMetric | ScoreMetric,
    a: Measurement,
    b: Measurement,
    pair: Pair | None,
    seed: int,
) -> Floats:
    """Reweight the rows of both many times, and give a's metric minus b's each time."""
    if pair is None:
        first = _replicates(metric, a, None, seed, row_stream=0, padding_stream=2)
        second = _replicates(metric, b, None, seed, row_stream=1, padding_stream=3)
    else:
        # The same stream of random numbers gives a row the same weight under both models.
        first = _replicates(metric, a, pair[0], seed, row_stream=0, padding_stream=2)
        second = _replicates(metric, b, pair[1], seed, row_stream=0, padding_stream=3)
    return first - second


def _replicates(
    metric: ThresholdMetric | ScoreMetric,
    state: Measurement,
    paired_rows: Rows | None,
    seed: int,
    *,
    row_stream: int,
    padding_stream: int,
) -> Floats:
    if paired_rows is None and isinstance(metric, ThresholdMetric) and not state.data.is_weighted:
        # Counts give twice as many replicates as the other side's rows do.
        return replicated_counts(metric, state, seed + row_stream)[::2]
    random = np.random.default_rng([seed, row_stream])
    padding = np.random.default_rng([seed, padding_stream])
    sweep, threshold = state.data.as_sweep(state.threshold)
    rows = paired_rows or state.data.rows_in_memory
    reweight = partial(sweep.reweighted, random) if rows is None else _half_sampling(rows, random)
    point = Points.single(state.data.counts(state.threshold), threshold, state.costs)
    (values,) = row_replicates([metric], reweight, point, state.prevalence, padding, with_progress)
    return np.asarray(values)


def _half_sampling(rows: Rows, random: np.random.Generator) -> Callable[[], Sweep]:
    """Reweight in row order, so that one seed treats a row alike under both models."""
    scores = rows.scores_or_flags
    weights = np.ones(len(scores)) if rows.weights is None else rows.weights
    order = np.argsort(scores)
    order = order[weights[order] > 0]
    sides = [order[member[order]] for member in (rows.is_positive, ~rows.is_positive)]

    def reweight() -> Sweep:
        reweighted = weights * random.choice(_HALF_SAMPLE_FACTORS, len(weights))
        return Sweep(*(SortedScores(scores[side], reweighted[side]) for side in sides))

    return reweight
