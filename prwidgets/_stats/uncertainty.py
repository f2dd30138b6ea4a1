"""Pick the method of interval for each metric of an evaluation."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np
from tqdm import tqdm

from .._core.counts import Floats, Points
from .._core.metrics.definitions import ScoreMetric, ThresholdMetric
from .._core.spelling import one_of
from .._inputs.arguments import read_share, read_whole_number
from .intervals import Confidence, Ends, around, count_intervals, roc_auc_interval, row_intervals
from .measurement import Measurement

# A bootstrap shows a progress bar once it has run for this many seconds.
_PATIENCE_S = 1.5


def read_confidence(level: object, method: object = "wilson", seed: object = 0) -> Confidence:
    return Confidence(
        read_share("confidence_level", level, example=0.95),
        "exact" if one_of("method", method, ("wilson", "exact")) == "exact" else "wilson",
        read_whole_number("random_state", seed, at_least=0),
    )


def with_progress(rounds: range) -> Iterable[int]:
    return tqdm(rounds, desc="Bootstrap", delay=_PATIENCE_S, leave=False)


def quick_intervals(
    state: Measurement,
    metrics: Sequence[ThresholdMetric | ScoreMetric],
    thresholds: Floats | None,
    confidence: Confidence,
) -> list[Ends | None]:
    """Give intervals at each threshold; None for a metric that needs a bootstrap of the rows."""
    if state.data.is_weighted:
        return [None] * len(metrics)
    observed = state.observed(thresholds)
    of_counts = [metric for metric in metrics if isinstance(metric, ThresholdMetric)]
    intervals = count_intervals(of_counts, observed, state.prevalence, confidence)
    found: dict[object, Ends] = dict(zip(of_counts, intervals, strict=True))
    for metric in metrics:
        if isinstance(metric, ScoreMetric) and metric.has_delong_variance:
            sweep, size = state.data.require_sweep(metric.name), len(observed.threshold)
            compute = partial(roc_auc_interval, sweep, state.value(metric), confidence)
            low, high = state.data.remember(confidence, compute)
            error = state.max_error(metric)
            found[metric] = np.full(size, max(low - error, 0)), np.full(size, min(high + error, 1))
    return [found.get(metric) for metric in metrics]


def interval_table(
    state: Measurement, metrics: Sequence[ThresholdMetric | ScoreMetric], confidence: Confidence
) -> Floats:
    """Give a row of estimate, low and high for each metric, at the current threshold."""
    if state.data.is_weighted and confidence.method == "exact":
        raise ValueError(
            "method='exact' needs whole counts, which sums of sample_weight are not. "
            "Leave method out, and the rows are bootstrapped."
        )
    table = np.full((len(metrics), 3), np.nan)
    table[:, 0] = [state.value(metric) for metric in metrics]
    bootstrapped = []
    for index, ends in enumerate(quick_intervals(state, metrics, None, confidence)):
        if ends is not None:
            table[index, 1:] = np.concatenate(ends)
        elif not np.isnan(table[index, 0]):
            bootstrapped.append(index)
    if bootstrapped:
        sweep, threshold = state.data.as_sweep(state.threshold)
        point = Points.single(state.data.counts(state.threshold), threshold, state.costs)
        chosen = [metrics[index] for index in bootstrapped]
        found = row_intervals(chosen, sweep, point, state.prevalence, confidence, with_progress)
        table[bootstrapped, 1], table[bootstrapped, 2] = around(table[bootstrapped, 0], found)
        for index in bootstrapped:
            if error := state.max_error(metrics[index]):
                # The replicates treat each bin as a tie, which may be at either bound.
                table[index, 1:] = np.clip(table[index, 1:] + np.array([-2, 2]) * error, 0, 1)
    return table
