"""What a metric comes to when it is worked out from parts that were rounded first."""

import math
from collections.abc import Callable
from itertools import product

from .._core.counts import Counts, Points
from .._core.metrics.definitions import ThresholdMetric
from .._core.metrics.table import find_threshold_metric
from ._answers import is_close

# For each pair of parts, some counts that have those two values.
_COUNTS_WITH: dict[tuple[str, str], Callable[[float, float], Counts]] = {
    ("precision", "recall"): lambda p, r: Counts(tp=p * r, fp=(1 - p) * r, fn=p * (1 - r), tn=1),
    ("recall", "specificity"): lambda r, s: Counts(tp=r, fp=1 - s, fn=1 - r, tn=s),
}


def worked_from_rounded_parts(metric: ThresholdMetric, points: Points) -> list[float]:
    """Give each value that a sound method reaches from parts that would be marked right."""
    if metric.is_proportion or metric.needs is not None:
        return []
    values = []
    truth = float(metric(points)[0])
    for names, counts_with in _COUNTS_WITH.items():
        parts = [float(find_threshold_metric(name)(points)[0]) for name in names]
        if not all(part > 0 for part in parts):
            continue
        # The metric is made of these parts if any counts that have them give the same value.
        if math.isclose(_value(metric, counts_with(*parts)), truth):
            pairs = product(*map(_accepted_roundings, parts))
            values += [_value(metric, counts_with(*pair)) for pair in pairs]
    return [value for value in values if not math.isnan(value)]


def _value(metric: ThresholdMetric, counts: Counts) -> float:
    return float(metric(Points.single(counts, math.nan))[0])


def _accepted_roundings(part: float) -> set[float]:
    roundings = {
        cut(part * scale) / scale for cut in (math.floor, math.ceil) for scale in (100, 1000)
    }
    return {part, *(rounded for rounded in roundings if is_close(rounded, part))}
