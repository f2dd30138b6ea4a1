"""The threshold at which one model does as well as another in some metric."""

import numpy as np

from .._core.constraints import Constraint
from .._core.metrics.definitions import ThresholdMetric
from .._stats.measurement import Measurement
from .candidates import Candidates


def matching_threshold(state: Measurement, metric: ThresholdMetric, target: float) -> float | None:
    """Find the threshold that only just reaches the target, or None if none reaches it."""
    if state.data.sweep is None:
        return None
    candidates = Candidates(state, state.priced_sweep("Lining up"))
    target_or_better = Constraint(metric.name, metric, target, metric.higher_is_better)
    reaching = np.flatnonzero(target_or_better.holds(candidates.points))
    if not len(reaching):
        return None
    # Recall improves as the threshold falls, so the highest threshold is the nearest match.
    # Precision and the number flagged improve as it rises.
    improves_downwards = metric.is_within_class and "tp" in metric.denominator
    return candidates.shortest(int(reaching[-1 if improves_downwards else 0]))
