"""How many pips each outcome gets.

Where positives are rare, they would get a pip or two among hundreds. The scale then follows the
threshold: it is the finest at which the positives and the false positives fit. So precision and
recall are always to scale, and only true negatives are ever left out. A user who wants to see
how many negatives there are can ask for the whole crowd, on one scale.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ..._core.counts import Floats, Numbers, Outcome, Points, ratio
from ..._core.round_numbers import round_step, round_step_from
from .pip_grid import PipGrid

_MOST_PIPS = 260
_CROWD = 1000
# With fewer solid pips than this on one scale for all the rows, positives count as rare.
_FEWEST_SOLID = 16
# The room for solid and for hollow pips when positives are rare.
_MOST_SOLID, _MOST_HOLLOW = 100, 150
# So many hollow pips are kept for true negatives, to show that there are some.
_KEPT_FOR_TRUE_NEGATIVES = 10


class PipCounts(NamedTuple):
    """Each array has an entry for each threshold."""

    rows_per_pip: Floats
    pips: dict[Outcome, Numbers]
    # The true negatives' pips for which there is no room.
    left_out: Numbers


@dataclass(frozen=True)
class PipScale:
    """The grid of pips, and the numbers of rows that one of them can stand for, ascending."""

    grid: PipGrid
    units: Floats
    # Whether a pip is a thousandth of all the rows.
    is_in_thousandths: bool = False

    @classmethod
    def of_the_crowd(cls, positives: float, negatives: float, *, are_whole_rows: bool) -> Self:
        """Give one scale for all the rows, on which no true negative is left out."""
        total = positives + negatives
        has_a_pip_each = are_whole_rows and total <= _CROWD
        unit = 1 if has_a_pip_each else total / _CROWD
        solid, hollow = (max(math.ceil(rows / unit), 2) for rows in (positives, negatives))
        return cls(PipGrid(solid, hollow), np.array([unit], float), not has_a_pip_each)

    @classmethod
    def fitting(cls, positives: float, negatives: float, *, is_weighted: bool) -> Self:
        least = 0.0 if is_weighted else 1.0

        def unit_for(rows: float, room: int) -> float:
            return max(round_step_from(rows / room), least)

        units = [unit_for(positives + negatives, _MOST_PIPS)]
        if 0 < positives < _FEWEST_SOLID * units[0]:
            finest = max(unit_for(positives, _MOST_SOLID), units[0] * 1e-12)
            if finest < units[0]:
                coarsest = unit_for(negatives, _MOST_HOLLOW)
                while coarsest > units[-1]:
                    units.append(round_step_from(units[-1] * 1.5))
                while finest < units[0]:
                    units.insert(0, round_step(units[0] / 1.5))
        # Each class needs room for both of its outcomes.
        solid, hollow = (max(math.ceil(total / units[0]), 2) for total in (positives, negatives))
        return cls(PipGrid(solid, hollow if len(units) == 1 else _MOST_HOLLOW), np.array(units))

    def counts(self, points: Points) -> PipCounts:
        needed = points.fp / (_MOST_HOLLOW - _KEPT_FOR_TRUE_NEGATIVES)
        unit = self.units[self.units[:-1].searchsorted(needed)]
        tp, fn = _shared_out(points.tp, points.fn, unit)
        fp, tn = _shared_out(points.fp, points.tn, unit)
        drawn = np.minimum(tn, self.grid.hollow - fp)
        return PipCounts(unit, {"tp": tp, "fp": fp, "fn": fn, "tn": drawn}, tn - drawn)


def _shared_out(flagged: Numbers, unflagged: Numbers, unit: Floats) -> tuple[Numbers, Numbers]:
    """Share a class's pips between its two outcomes. One that has rows gets at least one."""
    least_flagged, least_unflagged = (flagged > 0).astype(int), (unflagged > 0).astype(int)
    total = flagged + unflagged
    # Sums of weights wobble in their last digits, which must not add or take away a pip.
    pips = np.maximum(np.rint(total.max() / unit), least_flagged + least_unflagged)
    share = np.nan_to_num(ratio(flagged, total))
    inside = np.clip(np.rint(share * pips), least_flagged, pips - least_unflagged)
    return inside.astype(np.int64), (pips - inside).astype(np.int64)
