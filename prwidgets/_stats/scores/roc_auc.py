"""The confidence interval of a ROC AUC on independent rows, and the test between two samples.

DeLong's variance follows the shape of the scores, such as a few mislabelled rows, but it is far too
small when hardly any row is ranked wrongly. Newcombe's (2006, method 5) assumes a smooth shape, and
so needs no wrong rows. While there are few of them, each end is the farther of the two methods'.
"""

import math
from bisect import bisect_left

from ..._core.differences import Difference
from ..intervals import Confidence
from ..measurement import Measurement
from .delong import own_variance

# DeLong's variance is trusted alone once this many rows of the smaller class are ranked wrongly,
# each counted by the share of its pairs that it loses. With fewer, a lucky sample that holds none
# of the worst rows gets too narrow an interval.
_FEWEST_MISPLACED_ROWS = 7
# With fewer rows than this in a class, Newcombe's interval is wide enough for label noise as it is,
# and any other allowance for it would only make the interval too wide.
_FEWEST_ROWS = 20
# While few rows are misplaced, their variance is a rough guess, so z is raised by this factor. An
# interval needs that for DeLong's ends. A test needs it once more, as it errs on one side.
_CAUTION = 1.1
# Newcombe's ends are found to within one part in this many.
_STEPS = 10**9
# Beyond this many standard errors, a p-value is too small for a float.
_LARGEST_Z = 39


class RocAuc:
    """A sample's area, which gives the ends of its interval at any confidence."""

    def __init__(self, state: Measurement, area: float) -> None:
        sweep = state.data.require_sweep("roc_auc")
        self.area = area
        self._rows = sweep.positives.rows, sweep.negatives.rows
        self._variance = own_variance(state)
        misplaced = min(self._rows) * min(self.area, 1 - self.area)
        self.trusts_delong = self._variance > 0 and misplaced >= _FEWEST_MISPLACED_ROWS

    def ends(self, z: float) -> tuple[float, float]:
        low, high = self._delong_ends(z)
        if self.trusts_delong:
            return low, high
        mislabelled = self._if_some_were_mislabelled(z)
        newcombe_low = self._newcombe_lower_end(self.area, z)
        newcombe_high = 1 - self._newcombe_lower_end(1 - self.area, z)
        return min(low, newcombe_low, mislabelled), max(high, newcombe_high, mislabelled)

    def _delong_ends(self, z: float) -> tuple[float, float]:
        """Take the farther ends of two scales on which an area is less skewed.

        The logit reaches far enough away from a perfect area, and the arcsine towards it.
        """
        area = self.area
        if not (self._variance > 0 and 0 < area < 1):
            return area, area
        has_enough_rows = min(self._rows) >= _FEWEST_ROWS
        reach = z * math.sqrt(self._variance)
        caution = _CAUTION if has_enough_rows and not self.trusts_delong else 1
        # The exponent is capped so that the factor stays finite.
        odds_factor = math.exp(min(caution * reach / (area * (1 - area)), 700))
        low = area / (area + (1 - area) * odds_factor)
        high = area / (area + (1 - area) / odds_factor)
        if has_enough_rows:
            angle, turn = math.asin(math.sqrt(area)), reach / math.sqrt(4 * area * (1 - area))
            low = min(low, math.sin(max(angle - turn, 0)) ** 2)
            high = max(high, math.sin(min(angle + turn, math.pi / 2)) ** 2)
        return low, high

    def _if_some_were_mislabelled(self, z: float) -> float:
        """Give the area with as many mislabelled rows as the smaller class could have missed.

        That is about 3 in n (Hanley and Lippman-Hand, 1983), and each loses half of its pairs.
        """
        if (rows := min(self._rows)) < _FEWEST_ROWS:
            return self.area
        share = 1 - math.pow(math.erfc(z / math.sqrt(2)), 1 / rows)
        return self.area + share * (0.5 - self.area)

    def _newcombe_lower_end(self, area: float, z: float) -> float:
        """Find the true ROC AUC that would put this one z standard errors too high."""
        positives, negatives = self._rows
        others = (positives + negatives) / 2 - 1

        def is_plausible(step: int) -> bool:
            true = area * step / _STEPS
            shared = (1 - true) / (2 - true) + true / (1 + true)
            variance = true * (1 - true) * (1 + others * shared) / (positives * negatives)
            return (area - true) ** 2 <= z**2 * variance

        return area * bisect_left(range(_STEPS), True, key=is_plausible) / _STEPS


def unpaired_difference(a: RocAuc, b: RocAuc, confidence: Confidence) -> Difference:
    """Combine the two intervals as Zou and Donner (2008) do, which keeps the skew of each.

    The p-value is the one at which the combined interval just reaches 0.
    """
    from scipy.optimize import brentq

    def reach_below(first: RocAuc, second: RocAuc, z: float) -> float:
        (low, _), (_, high) = (
            side.ends(z if side.trusts_delong else _CAUTION * z) for side in (first, second)
        )
        return math.hypot(first.area - low, high - second.area)

    def overshoot(z: float) -> float:
        higher, lower = (a, b) if a.area > b.area else (b, a)
        return reach_below(higher, lower, z) - (higher.area - lower.area)

    if a.area == b.area or overshoot(0) >= 0:
        z = 0.0
    elif overshoot(_LARGEST_Z) <= 0:
        z = math.inf
    else:
        z = brentq(overshoot, 0, _LARGEST_Z)
    estimate = a.area - b.area
    return Difference(
        estimate=estimate,
        low=estimate - reach_below(a, b, confidence.z),
        high=estimate + reach_below(b, a, confidence.z),
        p_value=math.erfc(z / math.sqrt(2)),
        method="unpaired DeLong" if a.trusts_delong and b.trusts_delong else "unpaired Newcombe",
    )
