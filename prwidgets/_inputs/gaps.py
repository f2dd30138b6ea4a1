"""Rows with missing values: which are left out, and what is said of them."""

from collections.abc import Callable, Mapping
from functools import reduce

import numpy as np

from .._core.counts import Mask
from .._core.notes import Note
from .._data.notices import note_input

_KEEP_THEM = (
    " If a row with no score would not be flagged in real use, pass missing='unflagged' to count "
    "it so."
)
_STILL_UNFLAGGED = (
    " That leaves out the rows with no score too, but the check of a decision that was made with "
    "missing='unflagged' still counts them as not flagged."
)
_CHECK_SCORES = (
    " To check a limit on the number of flags before there are labels, pass the scores to "
    "decision.check."
)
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
    may_keep_unscored: bool = False,
) -> tuple[Mask | None, Mask]:
    """Give the rows to keep, or None for all, and the rows to count as left out.

    A row with neither a label nor an output is always skipped. `blank_among` picks those that are
    empty in every column, which are blank lines and not rows.
    """
    is_incomplete: Mask = reduce(np.logical_or, gaps.values())
    if not is_incomplete.any():
        return None, is_incomplete
    has_neither = gaps["y_true"] & gaps[output_argument]
    if gaps["y_true"].all() and not has_neither.all():
        raise ValueError(
            f"y_true is missing in every row. Check that it is the right column.{_CHECK_SCORES}"
        )
    if gaps[output_argument].all() and not has_neither.all():
        raise ValueError(
            f"{output_argument} is missing in every row. Check that it is the right column."
        )
    if missing != "drop":
        for argument, gap in gaps.items():
            if (is_hole := gap & ~has_neither).any():
                raise ValueError(
                    f"{argument} is missing in {name_rows(is_hole)}. "
                    "Fill the gaps, or pass missing='drop' to leave those rows out."
                    + (_KEEP_THEM if argument == "y_score" and may_keep_unscored else "")
                    + (_STILL_UNFLAGGED if missing == "unflagged" else "")
                    + (_GAPS_CAN_BIAS if argument == "y_true" else "")
                    + (_NAMES_READ_AS_GAPS if argument in ("y_true", "y_pred", "query") else "")
                )
    if is_incomplete.all():
        raise ValueError(
            f"No row has all of {', '.join(gaps)}. Check that these are the right columns."
        )
    is_dropped = is_incomplete & ~blank_among(has_neither) if has_neither.any() else is_incomplete
    if missing != "drop" and is_dropped.any():
        note_input(
            Note(
                f"Left out {name_rows(is_dropped)} with neither",
                python=f"y_true nor {output_argument}. Pass missing='drop' if that is right."
                f"{_NAMES_READ_AS_GAPS}",
                view="a true label nor the model's output.",
            )
        )
    return ~is_incomplete, is_dropped
