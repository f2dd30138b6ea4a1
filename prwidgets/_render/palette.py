"""The colours of charts. styles/base.css gives the outcomes the same ones.

Each has a contrast of at least 3 to 1 on white and on a dark theme, so one set serves both.
"""

from typing import Literal

from .._core.counts import Outcome

Dash = Literal["solid", "dashed", "dotted", "dash_dotted"]

DASH_PATTERNS: dict[Dash, str] = {
    "solid": "none",
    "dashed": "7 4",
    "dotted": "2 3",
    "dash_dotted": "10 5 2 5",
}

OUTCOME_COLOURS: dict[Outcome, str] = {
    "tp": "#1a7fd4",
    "fp": "#e2501c",
    "fn": "#b58400",
    "tn": "#7d8896",
}
# The skin and the rim of lemons and of limes. The rim has the contrast that the skin lacks.
FRUIT_COLOURS = {"solid": ("#fbdc3a", "#a37a00"), "hollow": ("#6cbf43", "#37862a")}
REVIEW = "#0d9488"
ACCENT = "#8560e0"
GUIDE = "#8a8f98"

SERIES_COLOURS = ("#0d9488", "#d6479b", "#6f8f1e", ACCENT, "#a8714a")
_SERIES_DASHES: tuple[Dash, ...] = ("solid", "dashed", "dotted", "dash_dotted")


def series_style(index: int) -> tuple[str, Dash]:
    """Tell lines apart by dash as well as by colour."""
    return (
        SERIES_COLOURS[index % len(SERIES_COLOURS)],
        _SERIES_DASHES[index % len(_SERIES_DASHES)],
    )


# Each kind of box in an image: its name, its colour and its line. True boxes are dotted.
BOX_STYLES: dict[str, tuple[str, str, Dash]] = {
    "tp": ("true positive", OUTCOME_COLOURS["tp"], "solid"),
    "fp": ("false positive", OUTCOME_COLOURS["fp"], "dashed"),
    "fn": ("false negative", OUTCOME_COLOURS["fn"], "dotted"),
    "found": ("true box, found", OUTCOME_COLOURS["tp"], "dotted"),
    "crowd": ("crowd or difficult, not counted", OUTCOME_COLOURS["tn"], "dotted"),
}
