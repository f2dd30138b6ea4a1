"""Split an evaluation's rows into named groups."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from .._core.counts import Numbers
from .columns.arrays import holds_several
from .columns.containers import Column
from .labels import Coded, code_few_labels, in_order, plain_label
from .source_rows import SourceRows

MOST_GROUPS = 1000
_MISSING = "(missing)"


def read_groups(source_rows: SourceRows, by: Any) -> tuple[Coded, list[Hashable]]:
    """Give each row's group, and the names of the columns. Several columns make tuples."""
    columns = _group_columns(source_rows, by)
    return code_groups(columns), [column.name for column in columns]


def code_groups(columns: list[Column]) -> Coded:
    parts = [_sorted_with_missing(column) for column in columns]
    grouping = (
        parts[0] if len(parts) == 1 else Coded(parts[0].codes, [(v,) for v in parts[0].values])
    )
    for part in parts[1:]:
        size = len(part.values)
        codes, used = pd.factorize(grouping.codes.astype(np.int64) * size + part.codes, sort=True)
        check_count(len(used))
        keys = [(*grouping.values[code // size], part.values[code % size]) for code in used]
        grouping = Coded(codes, keys)
    return grouping


def weightless_group_error(key: object) -> ValueError:
    return ValueError(
        f"sample_weight is 0 in every row of the group {key!r}. Leave those rows out."
    )


def _group_columns(source_rows: SourceRows, by: Any) -> list[Column]:
    if by is None or (isinstance(by, list | tuple) and not by):
        raise TypeError(f"by is {by!r}. Pass a column name, a list of them, or a value per row.")
    if isinstance(by, pd.DataFrame):
        given = [column for _, column in by.items()]
    else:
        given = list(by) if _is_several(source_rows, by) else [by]
    return [source_rows.read_column("by", each) for each in given]


def _is_several(source_rows: SourceRows, by: Any) -> bool:
    """Tell a list of columns from a list with a value per row."""
    if not isinstance(by, list | tuple):
        return False
    if holds_several(by[0]):
        return len(by[0]) == len(source_rows.given)
    if source_rows.table is None or not isinstance(by[0], str):
        return False
    names = source_rows.table.names
    return len(by) < min(len(names) + 1, len(source_rows.given)) or all(
        name in names for name in by
    )


def _sorted_with_missing(column: Column) -> Coded:
    coded = code_few_labels("by", column, 2 * MOST_GROUPS, lambda seen: _too_many_error(len(seen)))
    present = np.flatnonzero(np.bincount(coded.codes + 1, minlength=len(coded.values) + 1)) - 1
    check_count(len(present))
    values = {coded.values[code]: code for code in present.tolist() if code >= 0}
    if isinstance(column.dtype, pd.CategoricalDtype):
        keys = [key for key in map(plain_label, column.cat.categories) if key in values]
    else:
        keys = in_order(list(values))
    indices: Numbers = np.full(len(coded.values) + 1, len(keys))
    indices[[values[key] for key in keys]] = range(len(keys))
    if present[0] < 0:
        missing = _MISSING
        while missing in values:
            missing = f"({missing})"
        keys.append(missing)
    return Coded(indices[coded.codes], keys)


def check_count(count: int) -> None:
    if count > MOST_GROUPS:
        raise _too_many_error(count)


def _too_many_error(count: int) -> ValueError:
    return ValueError(
        f"by makes {count:,} groups or more, and the most is {MOST_GROUPS:,}. Is it an id or a "
        "continuous column? Bin it first, for example with pandas.qcut(column, 10)."
    )
