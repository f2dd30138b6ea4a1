"""The outlines of pips, as SVG path data."""

from collections.abc import Sequence
from typing import Literal

from ..._core.counts import Outcome

Shape = Literal["dot", "citrus"]

# The width and height of the square around a pip, in the drawing's own units.
CELL = 10
DOT = "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0"
# The solid and the hollow outline, each drawn from a pip's centre.
OUTLINES: dict[Shape, tuple[str, str]] = {
    "dot": (DOT, DOT),
    "citrus": (
        "m-4 0q0-.7.8-1a3.5 3 0 0 1 6.4 0q.8.3.8 1t-.8 1a3.5 3 0 0 1-6.4 0q-.8-.3-.8-1z",
        "m0-2a3 2.7 0 1 0 .01 0q.3-1.7 2.2-1.5-.4 1.4-2.2 1.5z",
    ),
}


def outlines_by_outcome(
    solid: Sequence[str], hollow: Sequence[str], solid_inside: int, hollow_inside: int
) -> dict[Outcome, Sequence[str]]:
    """Sort pips, best score first, by whether they are inside the boundary."""
    return {
        "tp": solid[:solid_inside],
        "fp": hollow[:hollow_inside],
        "fn": solid[solid_inside:],
        "tn": hollow[hollow_inside:],
    }
