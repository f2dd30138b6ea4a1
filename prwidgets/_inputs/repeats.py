"""Find rows that were passed several times, as repeated cross-validation or a join gives them.

The copies of a row become one cluster. That changes no estimate, but intervals, tests and
guarantees then count the row once.
"""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from .._core.counts import Numbers
from .._core.notes import Note
from .._core.sweep import Sweep
from .._data.memory import MemoryData
from .._data.notices import note_input
from .._data.rows import Rows

# Unrelated rows' scores are this many standard errors from uncorrelated once in 2,000 times.
_CLEAR_CORRELATION = 3.3
# With fewer distinct rows than these, equal ones may be a coincidence, or a table made by hand.
_FEWEST_WITH_AN_INDEX = 3
_FEWEST_WITHOUT = 30


def with_repeats_as_clusters(data: MemoryData) -> MemoryData:
    if (repeats := find_repeats(data)) is None:
        return data
    note_input(repeats_note(repeats))
    return replace(data, rows=replace(data.rows, clusters=repeats))


def find_repeats(data: MemoryData) -> Numbers | None:
    """Give each row a number that only its copies share, or give None if no row repeats."""
    if data.rows.clusters is not None:
        return None
    index = data.rows.source_rows.given
    # In an index such as (round, row), one level alone names the row.
    levels = range(index.nlevels) if index.nlevels > 1 else ()
    for ids in (index, *map(index.get_level_values, levels)):
        if (found := _repeats_by_index(data.rows, ids)) is not None:
            return found
    return _exact_copies(data)


def repeats_note(repeats: Numbers) -> str:
    return Note(
        f"These {len(repeats):,} rows are repeats of {len(np.unique(repeats)):,}. Intervals, tests "
        "and guarantees count the repeats of a row as one observation.",
        python="If every row is a different case, pass cluster=range(len(y_true)).",
    )


def _repeats_by_index(rows: Rows, ids: "pd.Index[Any]") -> Numbers | None:
    """Take rows that share an index value for repeats, if their labels and their scores say so.

    An index alone proves nothing, as two months that were joined may both count from 0.
    """
    source = rows.source_rows
    if ids.is_unique:
        return None
    codes = ids.factorize(use_na_sentinel=False)[0]
    codes = codes if source.kept is None else codes[source.kept]
    _, first_places, unit_of_row = np.unique(codes, return_index=True, return_inverse=True)
    originals = first_places[unit_of_row]
    copies = np.flatnonzero(originals != np.arange(len(codes)))
    originals = originals[copies]
    if not len(copies) or (rows.is_positive[copies] != rows.is_positive[originals]).any():
        return None

    scores = rows.scores_or_flags
    are_equal = np.array_equal(scores[copies], scores[originals])
    if are_equal and len(np.unique(scores[copies])) >= _FEWEST_WITH_AN_INDEX:
        return codes
    # Each round of cross-validation scores a row a little differently. Tables that are sorted by
    # label also agree on every label, but within a class their scores are unrelated.
    ranks = pd.Series(scores, dtype=float).groupby(rows.is_positive).rank(pct=True)
    centred = (ranks - ranks.groupby(rows.is_positive).transform("mean")).to_numpy()
    products = centred[copies] * centred[originals]
    has_both_classes = 0 < np.count_nonzero(rows.is_positive[copies]) < len(copies)
    is_correlated = products.sum() > _CLEAR_CORRELATION * np.sqrt(np.square(products).sum())
    return codes if has_both_classes and is_correlated else None


def _exact_copies(data: MemoryData) -> Numbers | None:
    """Find a table that holds every row the same number of times, with no index to show it."""
    if data.sweep is None or data.unscored_rows or (times := _times_copied(data.sweep)) == 1:
        return None
    order = np.lexsort((data.rows.scores_or_flags, data.rows.is_positive))
    codes = np.empty(len(order), dtype=np.int64)
    codes[order] = np.arange(len(order)) // times
    return codes


def _times_copied(sweep: Sweep) -> int:
    times = distinct = 0
    for side in (sweep.positives, sweep.negatives):
        if len(side) == 1 or (len(side) and side.scores[0] != side.scores[1]):
            return 1
        lengths_of_ties = np.diff(side.run_starts(), append=len(side))
        times = int(np.gcd.reduce(lengths_of_ties, initial=times))
        distinct += len(lengths_of_ties)
    # Rows made from a table of round counts share a divisor too, but most of their ties are longer.
    are_mostly_alone = 2 * distinct * times >= sweep.rows
    return times if distinct >= _FEWEST_WITHOUT and are_mostly_alone else 1
