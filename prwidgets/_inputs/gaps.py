"""Rows with missing values: which are left out, and what is said of them."""

from collections.abc import Callable, Mapping
from functools import reduce

import numpy as np

from .._core.counts import Mask
from .._core.notes import Note
from .._data.notices import note_input

_GAPS_CAN_BIAS = (
    " If only some kinds of row were labelled, such as the flagged, that biases the numbers."
)
_NAMES_READ_AS_GAPS = (
    " If a class is called None, NA or null, pandas read it as a gap: read the file with "
    "keep_default_na=False."
)


def complete_rows(
    gaps: Mapping[str, Mask],
    output_argument: str,
    missing: str,
    *,
    name_rows: Callable[[Mask], str],
    blank_among: Callable[[Mask], Mask],
) -> tuple[Mask | None, Mask]:
    """Give the rows to keep, or None for all, and the rows to count as left out.

    A row with neither a label nor an output is always skipped. `blank_among` picks those that are
    empty in every column, which are blank lines and not rows.
    """
    is_incomplete: Mask = reduce(np.logical_or, gaps.values())
    if not is_incomplete.any():
        return None, is_incomplete
    has_neither = gaps["y_true"] & gaps[output_argument]
    if missing == "raise":
        for argument, gap in gaps.items():
            if (is_hole := gap & ~has_neither).any():
                raise ValueError(
                    f"{argument} is missing in {name_rows(is_hole)}. "
                    "Fill the gaps, or pass missing='drop' to leave those rows out."
                    + (_GAPS_CAN_BIAS if argument == "y_true" else "")
                    + (_NAMES_READ_AS_GAPS if argument in ("y_true", "y_pred", "query") else "")
                )
    if is_incomplete.all():
        raise ValueError(
            f"No row has all of {', '.join(gaps)}. Check that these are the right columns."
        )
    is_dropped = is_incomplete & ~blank_among(has_neither) if has_neither.any() else is_incomplete
    if missing == "raise" and is_dropped.any():
        note_input(
            Note(
                f"Left out {name_rows(is_dropped)} with neither",
                python=f"y_true nor {output_argument}. Pass missing='drop' if that is right."
                f"{_NAMES_READ_AS_GAPS}",
                view="a true label nor the model's output.",
            )
        )
    return ~is_incomplete, is_dropped
