"""Pick the interval for a metric of the scores."""

import math

from ..._core.metrics.definitions import ScoreMetric
from ..intervals import Confidence
from ..measurement import Measurement
from .delong import suits_delong
from .replicates import replicated_errors
from .roc_auc import RocAuc


def score_interval(
    metric: ScoreMetric, state: Measurement, confidence: Confidence
) -> tuple[float, float]:
    estimate = state.value(metric)
    if math.isnan(estimate):
        return math.nan, math.nan
    # An engine's bins are treated as ties, while the truth may be at either of their bounds.
    error = state.max_error(metric)
    if metric.has_delong_variance and suits_delong(state):
        low, high = RocAuc(state, estimate).ends(confidence.z)
    else:
        below, above = confidence.percentiles(replicated_errors(metric, state, confidence))
        low = estimate + min(float(below), 0)
        high = estimate + max(float(above), 0)
        error = 2 * error
    return max(low - error, 0), min(high + error, math.inf if metric.bounds is None else 1)
