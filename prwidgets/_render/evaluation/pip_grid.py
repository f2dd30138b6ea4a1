"""Where the pips of two classes stand, and the boundary around the first of them."""

import math
from dataclasses import dataclass

from ..panels.pip_shapes import CELL

# The room on each side of the middle, in the drawing's own units.
_GAP = 2
_LEFT = -1
_RIGHT = 1
_WIDTH_TO_HEIGHT = 2.3


@dataclass(frozen=True)
class PipGrid:
    """Solid pips fill columns leftwards from the middle, hollow ones rightwards."""

    solid: int
    hollow: int

    @property
    def height(self) -> int:
        """The number of pips in a full column."""
        return max(round(math.sqrt((self.solid + self.hollow) / _WIDTH_TO_HEIGHT)), 1)

    @property
    def box(self) -> tuple[int, int, int, int]:
        """The left, top, width and height of the drawing."""
        left, right = self._reach(self.solid), self._reach(self.hollow)
        return -left - 2, -2, left + right + 4, self.height * CELL + 4

    def outlines(self, solid: str, hollow: str) -> tuple[list[str], list[str]]:
        """Place an outline at each solid pip and at each hollow one, from the middle outwards."""
        return (
            [f"M{x} {y}{solid}" for x, y in self._centres(self.solid, _LEFT)],
            [f"M{x} {y}{hollow}" for x, y in self._centres(self.hollow, _RIGHT)],
        )

    def _centres(self, count: int, direction: int) -> list[tuple[int, int]]:
        height = self.height
        return [
            (direction * (_GAP + CELL * column + CELL // 2), CELL * row + CELL // 2)
            for column, row in (divmod(index, height) for index in range(count))
        ]

    def _reach(self, count: int) -> int:
        return _GAP + CELL * math.ceil(count / self.height)

    def boundary(self, solid_inside: int, hollow_inside: int) -> str:
        """Trace a closed path around the first pips of each side: down the right, up the left."""
        corners = [*self._edge(hollow_inside, _RIGHT), *reversed(self._edge(solid_inside, _LEFT))]
        return "M" + " ".join(f"{x},{y}" for x, y in corners) + "Z"

    def _edge(self, count: int, direction: int) -> list[tuple[int, int]]:
        """Give the corners of one side's edge from top to bottom. A part column makes a step."""
        columns, extra = divmod(count, self.height)
        edge = direction * (_GAP + CELL * columns)
        bottom = self.height * CELL
        if not extra:
            return [(edge, 0), (edge, bottom)]
        outer = edge + direction * CELL
        return [(outer, 0), (outer, extra * CELL), (edge, extra * CELL), (edge, bottom)]
