"""What some rows say about a promise, as if they were independent trials."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..._core.constraints import Constraint
from ..._core.counts import Mask, Numbers, Points
from ..._core.metrics.definitions import add_up
from ..._data.two_classes import TwoClassData
from ..intervals import Confidence
from ..spread.fractions import Fraction, hit_and_miss_terms
from ..spread.spread import CountCovariance, CountSpread

# With strata or clusters, about three times this many thresholds are tested at most.
_TESTS = 2000
# A sample that missed the worst clusters looks both better and steadier than it is. So large
# clusters lose up to this share of their effective trials.
_SKEW_ALLOWANCE = 0.35


class Trials(NamedTuple):
    """The mistakes among the trials at each threshold, and the highest rate that is allowed."""

    mistakes: Numbers
    trials: Numbers
    rate: float

    def take(self, chosen: slice | Mask) -> "Trials":
        return Trials(self.mistakes[chosen], self.trials[chosen], self.rate)


class Evidence:
    """The counts at the thresholds to test, out of some points of ascending threshold."""

    def __init__(self, data: TwoClassData, points: Points, *, with_gaps: bool = True) -> None:
        self.data = data
        self._size = len(points.threshold)
        self._tested = None if data.is_plain else _some_indices(self._size)
        self.points = points if self._tested is None else points.take(self._tested)
        if with_gaps and (unlabelled := data.unlabelled) is not None:
            # Whatever its label, a row can do no worse than be a mistake.
            cuts = data.require_sweep("A guarantee").in_score_type(self.points.threshold)
            self.points = replace(
                self.points,
                fp=self.points.fp + unlabelled.flagged_at(cuts),
                fn=self.points.fn + unlabelled.unflagged_at(cuts),
            )

        if with_gaps and (scoreless := data.scoreless) is not None:
            self.points = replace(
                self.points,
                fp=self.points.fp + scoreless.negative_weight,
                fn=self.points.fn + scoreless.positive_weight,
            )

    @cached_property
    def _spread(self) -> CountSpread:
        return CountCovariance.of(self.data).at(self.points, "guarantee")

    def trials(self, promise: Constraint) -> Trials:
        counted = add_up(promise.metric.numerator, self.points)
        trials = add_up(promise.metric.denominator, self.points)
        mistakes = trials - counted if promise.is_floor else counted
        rate = 1 - promise.bound if promise.is_floor else promise.bound
        if self.data.is_plain:
            return Trials(mistakes, trials, rate)
        hits, misses = hit_and_miss_terms(promise.metric)
        right = Fraction.of(*((hits, misses) if promise.is_floor else (misses, hits)), self._spread)
        # This is Korn and Graubard's allowance for a variance that comes from a few clusters.
        usual = Confidence()
        shrinkage = (usual.z / usual.z_for(self._spread.clusters)) ** 2
        shrinkage *= 1 - _SKEW_ALLOWANCE * (
            1 - 1 / CountCovariance.of(self.data).rows_per_cluster.max()
        )
        trials = shrinkage * right.effective_trials(1 - rate)
        return Trials(trials * np.nan_to_num(1 - right.share), trials, rate)

    def at_every_point(self, passed: Mask) -> Mask:
        """Let a threshold that was not tested pass if both of its tested neighbours did."""
        if self._tested is None:
            return passed
        return np.asarray(np.interp(np.arange(self._size), self._tested, passed) == 1)


def _some_indices(size: int) -> Numbers:
    """Take evenly spaced indices, and closer ones near each end, where a row matters most."""
    from_an_end = np.geomspace(1, size, _TESTS).round()
    chosen = [from_an_end - 1, size - from_an_end, np.linspace(0, size - 1, _TESTS).round()]
    return np.unique(np.concatenate(chosen)).astype(int)
