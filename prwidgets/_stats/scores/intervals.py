"""Pick the interval for a metric of the scores."""

import math
from bisect import bisect_left

from ..._core.metrics.definitions import ScoreMetric
from ..._core.sweep import Sweep
from ..intervals import Confidence
from ..measurement import Measurement
from .delong import is_delong_sound, own_variance, suits_delong
from .replicates import replicated_errors

# Newcombe's ends are found to within one part in this many.
_STEPS = 10**12


def score_interval(
    metric: ScoreMetric, state: Measurement, confidence: Confidence
) -> tuple[float, float]:
    estimate = state.value(metric)
    if math.isnan(estimate):
        return math.nan, math.nan
    # An engine's bins are treated as ties, while the truth may be at either of their bounds.
    error = state.max_error(metric)
    sweep = state.data.require_sweep(metric.name)
    if not (metric.has_delong_variance and suits_delong(state)):
        below, above = confidence.percentiles(replicated_errors(metric, state, confidence))
        low = estimate + min(float(below), 0)
        high = estimate + max(float(above), 0)
        error = 2 * error
    elif is_delong_sound(sweep, estimate):
        reach = confidence.z * own_variance(state) ** 0.5
        low = estimate - reach
        high = estimate + reach
    else:
        low = _newcombe_lower_end(estimate, sweep, confidence.z)
        high = 1 - _newcombe_lower_end(1 - estimate, sweep, confidence.z)
    return max(low - error, 0), min(high + error, 1)


def _newcombe_lower_end(area: float, sweep: Sweep, z: float) -> float:
    """Find the true ROC AUC that would put this one z standard errors too high."""
    positives, negatives = sweep.positives.rows, sweep.negatives.rows
    others = (positives + negatives) / 2 - 1

    def is_plausible(step: int) -> bool:
        true = area * step / _STEPS
        shared = (1 - true) / (2 - true) + true / (1 + true)
        variance = true * (1 - true) * (1 + others * shared) / (positives * negatives)
        return (area - true) ** 2 <= z**2 * variance

    return area * bisect_left(range(_STEPS), True, key=is_plausible) / _STEPS
