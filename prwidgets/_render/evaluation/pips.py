"""Rows as pips, with a boundary around those that are flagged."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from ..._core.counts import OUTCOMES, Numbers, Points
from ..._core.round_numbers import round_step
from ..._models.evaluation.state import EvaluationState
from ..panel import Columns, Panel
from ..panels.pip_shapes import CELL, OUTLINES, Shape, outlines_by_outcome
from ..pictures import PipsPicture
from ..positions import Positions
from ..text.caveats import expectation
from ..text.numerals import count_text, count_texts, plural
from ..text.words import OUTCOME_NAMES, class_words, describe_counts

_MOST_PIPS = 260
# The room on each side of the middle, in the drawing's own units.
_GAP = 2
_LEFT, _RIGHT = -1, 1


@dataclass(frozen=True)
class _Grid:
    """Positives fill columns leftwards from the middle, negatives rightwards, best score first."""

    rows_per_pip: float
    positives: int
    negatives: int
    height: int

    @classmethod
    def fitting(cls, state: EvaluationState) -> "_Grid":
        points = state.points()
        totals = float(points.positives[0]), float(points.negatives[0])
        unit = round_step(sum(totals) / _MOST_PIPS * 2.5)
        if not state.data.is_weighted:
            unit = max(unit, 1.0) if sum(totals) > _MOST_PIPS else 1.0
        positives, negatives = (max(round(total / unit), int(total > 0)) for total in totals)
        # The whole is about 2.3 times as wide as it is high.
        height = max(round(math.sqrt((positives + negatives) / 2.3)), 1)
        return cls(unit, positives, negatives, height)

    @property
    def box(self) -> tuple[int, int, int, int]:
        """The left, top, width and height of the drawing."""
        left, right = self._reach(self.positives), self._reach(self.negatives)
        return -left - 2, -2, left + right + 4, self.height * CELL + 4

    def outlines(self, shape: Shape) -> tuple[list[str], list[str]]:
        """Give the solid pips and the hollow ones."""
        solid, hollow = OUTLINES[shape]
        return (
            [f"M{x} {y}{solid}" for x, y in self._centres(self.positives, _LEFT)],
            [f"M{x} {y}{hollow}" for x, y in self._centres(self.negatives, _RIGHT)],
        )

    def _centres(self, count: int, direction: int) -> list[tuple[int, int]]:
        return [
            (direction * (_GAP + CELL * column + CELL // 2), CELL * row + CELL // 2)
            for column, row in (divmod(index, self.height) for index in range(count))
        ]

    def _reach(self, count: int) -> int:
        return _GAP + CELL * math.ceil(count / self.height)

    def boundary(self, left: int, right: int) -> str:
        """Trace a closed path around the first pips of each side: down the right, up the left."""
        corners = [*self._edge(right, _RIGHT), *reversed(self._edge(left, _LEFT))]
        return "M" + " ".join(f"{x},{y}" for x, y in corners) + "Z"

    def _edge(self, count: int, direction: int) -> list[tuple[int, int]]:
        """Give the corners of one side's edge from top to bottom. A part column makes a step."""
        columns, extra = divmod(count, self.height)
        edge, bottom = direction * (_GAP + CELL * columns), self.height * CELL
        if not extra:
            return [(edge, 0), (edge, bottom)]
        outer = edge + direction * CELL
        return [(outer, 0), (outer, extra * CELL), (edge, extra * CELL), (edge, bottom)]

    def inside(self, points: Points) -> tuple[list[int], list[int]]:
        """Count the solid and the hollow pips that the boundary holds at each point."""
        return (
            _pips_inside(points.tp, points.fn, self.positives),
            _pips_inside(points.fp, points.tn, self.negatives),
        )


def _pips_inside(inside: Numbers, outside: Numbers, pips: int) -> list[int]:
    """Round to whole pips, but keep one for any outcome that has rows."""
    share = inside / np.where(inside + outside > 0, inside + outside, 1)
    rounded = np.rint(share * pips)
    if pips > 1:
        rounded = np.clip(rounded, inside > 0, pips - (outside > 0))
    return [int(count) for count in rounded]


class PipsPanel(Panel[EvaluationState]):
    """Solid pips are relevant; those inside the boundary are retrieved."""

    template = "pips"
    styles = ("pips",)

    def __init__(self, shape: Shape) -> None:
        self.shape = shape

    def context(self, state: EvaluationState) -> dict[str, Any]:
        grid = _Grid.fitting(state)
        solid, hollow = grid.outlines(self.shape)
        return class_words(state) | {
            "names": OUTCOME_NAMES,
            "shape": self.shape,
            "solid": solid,
            "hollow": hollow,
            "box": grid.box,
            "scale": _scale_note(state, grid),
            "tag": expectation(state),
        }

    def slots_by_position(self, state: EvaluationState, positions: Positions) -> Columns:
        points, grid = state.points(positions.get("threshold")), _Grid.fitting(state)
        left, right = grid.inside(points)
        return {cell: count_texts(points[cell]) for cell in OUTCOMES} | {
            "solid_inside": list(map(str, left)),
            "hollow_inside": list(map(str, right)),
            # Many stops have the same pips inside, so each boundary is traced once.
            "boundary": list(map(cache(grid.boundary), left, right)),
        }

    def describe(self, state: EvaluationState) -> str:
        return describe_counts(state)

    def picture(self, state: EvaluationState) -> PipsPicture:
        grid, (positive, negative) = _Grid.fitting(state), state.data.classes.names
        (left,), (right,) = grid.inside(state.points())
        return PipsPicture(
            caption=f"Solid: {positive} (relevant). Hollow: {negative}.",
            box=grid.box,
            boundary=grid.boundary(left, right),
            outlines=outlines_by_outcome(*grid.outlines(self.shape), left, right),
            counts={cell: count_text(getattr(state.counts, cell)) for cell in OUTCOMES},
            notes=[expectation(state), _scale_note(state, grid)],
        )


def _scale_note(state: EvaluationState, grid: _Grid) -> str:
    """Say what a pip stands for, unless that is exactly one row."""
    points, size = state.points(), grid.rows_per_pip
    if size == 1 and points.tp.dtype.kind != "f":
        return ""
    unit = f"a weight of {count_text(size)}" if state.data.is_weighted else plural(size, "row")
    note = f"One pip stands for about {unit}."
    if min(points.positives[0], points.negatives[0]) < 5 * size:
        note += " A rare outcome still gets a whole pip, so go by the counts."
    return note
