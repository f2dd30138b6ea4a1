"""Whether two evaluations are of the same rows."""

from typing import TypeAlias

import numpy as np

from .._data.rows import Rows
from .._data.two_classes import TwoClassData

Pair: TypeAlias = tuple[Rows, Rows]


def paired_rows(a: TwoClassData, b: TwoClassData) -> Pair | None:
    """Give both sets of rows in one order, if their index, labels and weights are the same."""
    first, second = a.rows_in_memory, b.rows_in_memory
    if first is None or second is None or a.size != b.size:
        return None
    if not (a.has_true_negatives and b.has_true_negatives):
        return None  # The rows of matches are each model's own predictions.
    index, other = first.source_rows.index, second.source_rows.index
    if not index.equals(other):
        if not (index.is_unique and other.is_unique and index.isin(other).all()):
            return None
        second = second.select(other.get_indexer(index))
    weights = [1 if rows.weights is None else rows.weights for rows in (first, second)]
    is_same = np.all(first.is_positive == second.is_positive) and np.all(weights[0] == weights[1])
    return (first, second) if is_same else None
