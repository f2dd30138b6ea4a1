"""The log loss of probabilities: exactly, between bounds in an engine, and for replicates."""

from typing import Any

import numpy as np

from .areas_in_bins import Histograms
from .binned import BinnedScores, BinnedSweep
from .counts import Floats, Numbers, ratio
from .sweep import Sweep


def _losses(scores: Numbers, outcome: int, dtype: Any = np.float64) -> Floats:
    """Give each score's loss. As in scikit-learn, it is first kept one step away from 0 and 1."""
    step = float(np.finfo(dtype).eps)
    scores = scores.astype(np.float64)
    return -np.log(np.clip(scores if outcome else 1 - scores, step, 1 - step))


def _mean(
    sweep: Sweep, prevalence: float | None, of_positives: float, of_negatives: float
) -> float:
    up, down = sweep.class_factors(prevalence)
    total = sweep.positives.total + sweep.negatives.total
    return float(ratio(up * of_positives + down * of_negatives, total))


def log_loss(sweep: Sweep, prevalence: float | None) -> float:
    if ends := bounds(sweep, prevalence):
        return sum(ends) / 2
    sums = []
    for side, outcome in ((sweep.positives, 1), (sweep.negatives, 0)):
        losses = _losses(side.scores, outcome, sweep.dtype)
        sums.append(float(np.sum(losses if side.weights is None else losses * side.weights)))
    return _mean(sweep, prevalence, *sums)


def bounds(sweep: Sweep, prevalence: float | None) -> tuple[float, float] | None:
    """Give the least and the most that it can be, or None if it is known exactly."""
    if not isinstance(sweep, BinnedSweep):
        return None
    least, most = zip(
        _sums_in_bins(sweep.positives, 1), _sums_in_bins(sweep.negatives, 0), strict=True
    )
    return _mean(sweep, prevalence, *least), _mean(sweep, prevalence, *most)


def _sums_in_bins(side: BinnedScores, outcome: int) -> tuple[float, float]:
    """Bound the loss, which is convex: least with all rows at a bin's mean, most at its ends."""
    bins = side.bins
    means = np.clip(bins.scores / bins.weights, bins.lows, bins.highs)
    at_mean, at_low, at_high = (
        _losses(scores, outcome, side.scores.dtype) for scores in (means, bins.lows, bins.highs)
    )
    share_at_high = np.nan_to_num(ratio(means - bins.lows, bins.highs - bins.lows))
    at_ends = at_low + share_at_high * (at_high - at_low)
    return float(bins.weights @ at_mean), float(bins.weights @ at_ends)


def of_bins(bins: Histograms) -> Floats:
    loss = bins.positives @ _losses(bins.scores, 1) + bins.negatives @ _losses(bins.scores, 0)
    return ratio(loss, bins.positives.sum(axis=1) + bins.negatives.sum(axis=1))
