"""The upright axis of a histogram that has one class above zero and the other below."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ...._core.counts import Floats, Numbers
from ...._core.round_numbers import round_step, short_text
from ...charts.chart import Axis

# Past this ratio of the tallest bar to a typical bar of the rarer class, that class would vanish.
_LINEAR_UP_TO = 15
# A tick's label at a lower share of the height would touch the "0".
_CLEAR_OF_ZERO = 0.18
_MOST_TICKS_A_SIDE = 3
_HEADROOM = 1.08


@dataclass(frozen=True)
class CountScale:
    """One scale for both classes, logarithmic if either would otherwise be too flat to see."""

    tallest: float
    # What one row adds to a bar, in the class whose rows weigh least.
    row_weight: float
    is_log: bool

    @classmethod
    def fitting(cls, counts_by_class: Sequence[Numbers], row_weight: float) -> Self:
        filled = [counts[counts > 0] for counts in counts_by_class if counts.any()]
        tallest = max((float(counts.max()) for counts in filled), default=row_weight)
        typical = min((float(np.median(counts)) for counts in filled), default=tallest)
        return cls(tallest, row_weight, is_log=tallest > _LINEAR_UP_TO * typical)

    def heights(self, counts: Numbers) -> Floats:
        if not self.is_log:
            return counts.astype(np.float64)
        # The 1 keeps an empty bar at 0, and the 2 lifts a single row clear of it.
        return np.asarray(np.log10(1 + 2 * counts / self.row_weight))

    def axis(self, *, is_weighted: bool) -> Axis:
        counts = self._powers_of_ten() if self.is_log else [self._round_count(is_weighted)]
        *heights, tallest = self.heights(np.array([*counts, self.tallest])).tolist()
        reach = max(tallest, *heights) * _HEADROOM
        ticks = {0.0: "0"}
        for count, height in zip(counts, heights, strict=True):
            if height >= _CLEAR_OF_ZERO * reach:
                ticks[height] = ticks[-height] = short_text(count)
        label = ("weight" if is_weighted else "rows") + (" (log scale)" if self.is_log else "")
        return Axis(label, -reach, reach, dict(sorted(ticks.items())))

    def _round_count(self, is_weighted: bool) -> float:
        count = round_step(self.tallest)
        return count if is_weighted else max(count, 1.0)

    def _powers_of_ten(self) -> list[float]:
        """Go down from the tallest bar to about ten rows, skipping powers if there are many."""
        highest = math.floor(math.log10(self.tallest))
        lowest = min(math.floor(math.log10(self.row_weight * 10)), highest)
        stride = math.ceil((highest - lowest + 2) / _MOST_TICKS_A_SIDE)
        return [10.0**power for power in range(highest, lowest - 1, -stride)][:_MOST_TICKS_A_SIDE]
