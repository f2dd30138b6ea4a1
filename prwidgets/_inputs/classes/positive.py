"""Labels reduced to a positive and a negative class."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._core.messages import did_you_mean, listed
from ..._core.notes import Note
from ..._data.columns.arrays import plain_cell
from ..._data.labels import (
    Classes,
    folded,
    in_order,
    is_conventional,
    merge_spellings,
    plain_label,
    warn_of_twins,
)
from .mismatches import IGNORED, find_marker, marker_advice, not_two_classes_error


def choose_classes(
    argument: str, values: Sequence[Any], pos_label: object
) -> tuple[Classes, list[Any]]:
    """Give the two classes, and every spelling of the positive one."""
    spellings = _two_classes(argument, in_order(list(dict.fromkeys(values))))
    labels = list(spellings)
    doubt = marker_advice(argument, IGNORED) if find_marker(labels) == IGNORED else ""
    if pos_label is None:
        if not is_conventional(labels):
            raise ValueError(
                f"{argument} holds {'only ' if len(labels) == 1 else ''}{listed(labels)}. "
                + (doubt or f"Say which is positive, for example pos_label={labels[-1]!r}.")
            )
        pos_label = isinstance(labels[0], bool) or 1
    positive = _find_positive(argument, spellings, plain_label(plain_cell(pos_label)))
    if doubt and positive != IGNORED:
        raise ValueError(
            Note(
                "",
                python=f"{doubt} If it is the negative class, pass y_true == {positive!r}.",
                app=f"{IGNORED} usually marks rows to ignore. If it does here, blank those cells "
                "in the file, and set Blank rows to “leave out”. Otherwise rename that class.",
            )
        )
    negative = next((label for label in labels if label != positive), None)
    return Classes.named(positive, negative), spellings.get(positive, [])


def _two_classes(argument: str, values: list[Any]) -> dict[Any, list[Any]]:
    if len(values) <= 2:
        warn_of_twins(argument, values)
        return {value: [value] for value in values}
    if len(set(map(folded, values))) != 2:
        raise not_two_classes_error(argument, values)
    return merge_spellings(argument, values)


def _find_positive(argument: str, spellings: dict[Any, list[Any]], pos_label: Any) -> Any:
    labels = list(spellings)
    if not isinstance(pos_label, list | dict | set | np.ndarray):
        exact = [label for label in labels if label == pos_label]
        loose = [label for label in labels if folded(label) == folded(pos_label)]
        if exact or len(loose) == 1:
            return (exact or loose)[0]
        # One class alone is fine, but text against numbers is a slip rather than an absent class.
        if len(labels) == 1 and isinstance(labels[0], str) == isinstance(pos_label, str):
            return pos_label
    raise ValueError(
        f"pos_label is {pos_label!r}, but {argument} holds {listed(labels)}."
        + (did_you_mean(pos_label, labels) or f" Pass one of them, as in pos_label={labels[-1]!r}.")
    )
