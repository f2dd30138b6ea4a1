"""The outlines of pips, as SVG path data."""

from collections.abc import Mapping, Sequence
from typing import Literal

from ..._core.counts import Numbers, Outcome

Shape = Literal["dot", "citrus"]

# The width and height of the square around a pip, in the drawing's own units.
CELL = 10
DOT = "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0"
# The solid and the hollow outline, each drawn from a pip's centre.
OUTLINES: dict[Shape, tuple[str, str]] = {
    "dot": (DOT, DOT),
    "citrus": (
        "m-4 .6q0-.7.8-1a3.5 3 0 0 1 6.4 0q.8.3.8 1t-.8 1a3.5 3 0 0 1-6.4 0q-.8-.3-.8-1z",
        "m0-2a3 2.7 0 1 0 .01 0q.3-1.7 2.2-1.5-.4 1.4-2.2 1.5z",
    ),
}
# Fruit keeps its own colours, so a cross tells the mistakes from the right decisions.
CROSS = "m-1.3-.7l2.6 2.6m0-2.6l-2.6 2.6"


def outlines_by_outcome(
    solid: Sequence[str], hollow: Sequence[str], pips: Mapping[Outcome, int]
) -> dict[Outcome, Sequence[str]]:
    """Give each outcome its number of pips. Those inside the boundary come first."""
    return {
        "tp": solid[: pips["tp"]],
        "fp": hollow[: pips["fp"]],
        "fn": solid[pips["tp"] :][: pips["fn"]],
        "tn": hollow[pips["fp"] :][: pips["tn"]],
    }


def split_texts(inside: Numbers, outside: Numbers) -> list[str]:
    """Fill a slot that shares some pips out: so many inside the boundary, so many outside."""
    return list(map("{} {}".format, inside.tolist(), outside.tolist()))
