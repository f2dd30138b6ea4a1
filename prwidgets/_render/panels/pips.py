"""Rows as pips, with a boundary around those that are flagged."""

import math
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ..._core.counts import OUTCOMES, Floats, Numbers
from ..._models.snapshot import Snapshot
from ..caveats import expectation
from ..numerals import count_text, count_texts, plural
from ..panel import Columns, Panel
from ..ticks import round_step
from ..words import OUTCOME_NAMES, class_words
from .matrix import describe_counts

Shape = Literal["dot", "citrus"]

_MOST_PIPS = 260
# Sizes in the drawing's own units.
CELL = 10
_GAP = 2
DOT = "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0"
# The solid and the hollow outline, each drawn from a pip's centre.
_OUTLINES: dict[Shape, tuple[str, str]] = {
    "dot": (DOT, DOT),
    "citrus": (
        "m-4 0q0-.7.8-1a3.5 3 0 0 1 6.4 0q.8.3.8 1t-.8 1a3.5 3 0 0 1-6.4 0q-.8-.3-.8-1z",
        "m0-2a3 2.7 0 1 0 .01 0q.3-1.7 2.2-1.5-.4 1.4-2.2 1.5z",
    ),
}


@dataclass(frozen=True)
class _Grid:
    """Positives fill columns leftwards from the middle, negatives rightwards, best score first."""

    rows_per_pip: float
    positives: int
    negatives: int
    height: int

    @classmethod
    def fitting(cls, state: Snapshot) -> "_Grid":
        points = state.points()
        totals = float(points.positives[0]), float(points.negatives[0])
        unit = round_step(sum(totals) / _MOST_PIPS * 2.5)
        if not state.sample.is_weighted:
            unit = max(unit, 1.0) if sum(totals) > _MOST_PIPS else 1.0
        positives, negatives = (max(round(total / unit), int(total > 0)) for total in totals)
        return cls(
            unit, positives, negatives, max(round(math.sqrt((positives + negatives) / 2.3)), 1)
        )

    def centres(self, count: int, direction: int) -> list[tuple[int, int]]:
        return [
            (direction * (_GAP + CELL * column + CELL // 2), CELL * row + CELL // 2)
            for column, row in (divmod(place, self.height) for place in range(count))
        ]

    def reach(self, count: int) -> int:
        return _GAP + CELL * math.ceil(count / self.height)

    def boundary(self, left: int, right: int) -> str:
        """Trace a closed path around the first pips of each side."""
        bottom = self.height * CELL
        corners = []
        for count, direction in ((right, 1), (left, -1)):
            columns, extra = divmod(count, self.height)
            edge = direction * (_GAP + CELL * columns)
            outer = edge + direction * CELL
            step = [(outer, 0), (outer, extra * CELL), (edge, extra * CELL)]
            corners += [*(step if extra else [(edge, 0)]), (edge, bottom)][::direction]
        return "M" + " ".join(f"{x},{y}" for x, y in corners) + "Z"


def _pips_inside(inside: Numbers, outside: Numbers, pips: int) -> list[int]:
    """Round to whole pips, but keep one for any outcome that has rows."""
    share = inside / np.where(inside + outside > 0, inside + outside, 1)
    rounded = np.rint(share * pips)
    if pips > 1:
        rounded = np.clip(rounded, inside > 0, pips - (outside > 0))
    return [int(count) for count in rounded]


class PipsPanel(Panel[Snapshot]):
    """Solid pips are relevant; those inside the boundary are retrieved."""

    template = "pips"
    styles = ("pips",)

    def __init__(self, shape: Shape) -> None:
        self.shape = shape

    def context(self, state: Snapshot) -> dict[str, Any]:
        grid = _Grid.fitting(state)
        left, right = grid.reach(grid.positives), grid.reach(grid.negatives)
        size = grid.rows_per_pip
        unit = (
            f"a weight of {count_text(size)}" if state.sample.is_weighted else plural(size, "row")
        )
        scale = ""
        points = state.points()
        if grid.rows_per_pip != 1 or points.tp.dtype.kind == "f":
            scale = f"One pip stands for about {unit}."
            if min(points.positives[0], points.negatives[0]) < 5 * size:
                scale += " A rare outcome still gets a whole pip, so go by the counts."
        solid, hollow = _OUTLINES[self.shape]
        return class_words(state) | {
            "names": OUTCOME_NAMES,
            "shape": self.shape,
            "solid": [f"M{x} {y}{solid}" for x, y in grid.centres(grid.positives, -1)],
            "hollow": [f"M{x} {y}{hollow}" for x, y in grid.centres(grid.negatives, 1)],
            "box": f"{-left - 2} -2 {left + right + 4} {grid.height * CELL + 4}",
            "scale": scale,
            "tag": expectation(state),
        }

    def played(self, state: Snapshot, positions: Floats) -> Columns:
        points, grid = state.points(positions), _Grid.fitting(state)
        left = _pips_inside(points.tp, points.fn, grid.positives)
        right = _pips_inside(points.fp, points.tn, grid.negatives)
        return {cell: count_texts(points[cell]) for cell in OUTCOMES} | {
            "solid_inside": list(map(str, left)),
            "hollow_inside": list(map(str, right)),
            "boundary": list(map(grid.boundary, left, right)),
        }

    def describe(self, state: Snapshot) -> str:
        return describe_counts(state)
