"""The threshold at which one model does as well as another in some metric."""

from .._core.constraints import Constraint
from .._core.metrics.definitions import ThresholdMetric
from .._stats.measurement import Measurement


def matching_threshold(state: Measurement, metric: ThresholdMetric, target: float) -> float | None:
    """Find the threshold that only just reaches the target, or None if none reaches it."""
    if state.data.sweep is None:
        return None
    points = state.adjusted(state.data.sweep.all_points())
    target_or_better = Constraint(metric.name, metric, target, metric.higher_is_better)
    reaching = points.threshold[target_or_better.holds(points)]
    if not len(reaching):
        return None
    # Recall improves as the threshold falls, so the highest threshold is the nearest match.
    # Precision and the number flagged improve as it rises.
    improves_downwards = metric.is_within_class and "tp" in metric.denominator
    return state.data.direction.turn(
        float(reaching.max() if improves_downwards else reaching.min())
    )
