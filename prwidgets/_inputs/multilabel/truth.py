"""The true labels of each row: a table of 0 and 1, or a list of labels for each row."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from ..._core.counts import Mask, Numbers
from ..._core.messages import did_you_mean, listed
from ..._data.columns.arrays import as_array, holds_several, is_array
from ..._data.columns.containers import Index, as_pandas, is_frame
from ..._data.columns.numbers import read_floats
from ..._data.columns.pairing import name_rows
from ..._data.labels import as_number, in_order, merge_spellings, plain_label
from .columns import check_label_count, check_width, names_of

# Turning a table over so many rows at a time keeps both sides in the processor's cache.
_ROWS_AT_A_TIME = 512


@dataclass(frozen=True, eq=False)
class LabelLists:
    """The labels of each row. A row whose labels are unknown has None."""

    rows: list[list[Any] | None]
    # The user's index, if the lists came with one.
    index: "Index | None"

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def seen(self) -> list[Any]:
        labels = {label for row in self.rows if row for label in row}
        check_label_count("y_true", len(labels))
        return in_order(list(labels))

    def marks(self, labels: Sequence[Any], unused: Iterable[Any]) -> tuple[Mask, Mask | None]:
        """Give a row for each label: where it is true, and where it is unknown if anywhere."""
        places = {label: place for place, label in enumerate(labels)}
        spellings = merge_spellings("y_true", self.seen, labels)
        unused = set(unused)
        if strays := [label for label in spellings if label not in places and label not in unused]:
            raise ValueError(
                f"y_true holds {listed(strays)}, but there are scores only for {listed(labels)}."
                f"{did_you_mean(strays[0], labels)} Use the same names in both."
            )
        places |= {each: places[label] for label in labels for each in spellings.get(label, ())}
        is_true = np.zeros((len(labels), len(self)), dtype=bool)
        for index, row in enumerate(self.rows):
            for label in row or ():
                if label in places:
                    is_true[places[label], index] = True
        is_unknown = np.array([row is None for row in self.rows])
        return is_true, np.broadcast_to(is_unknown, is_true.shape) if is_unknown.any() else None


def read_truth(y_true: Any, width: int) -> pd.DataFrame | LabelLists:
    """Take the number of columns of scores, which tells lists of 0 and 1 from lists of labels."""
    check_width("y_true", y_true)
    index = y_true.index if isinstance(y_true, pd.Series) else None
    if is_frame(y_true) or isinstance(y_true, dict) or len(getattr(y_true, "shape", ())) == 2:
        table = as_pandas("y_true", y_true)
        if isinstance(table, pd.DataFrame):
            return _with_spellings_merged(table)
        y_true, index = table, table.index
    if nw.dependencies.is_into_series(y_true):
        y_true = nw.from_native(y_true, series_only=True).to_list()
    if not isinstance(y_true, Iterable):
        raise TypeError(f"y_true is a {type(y_true).__name__}. Pass the labels of each row.")
    rows = [_labels_of(cell) for cell in y_true]
    known = [row for row in rows if row is not None]
    values = {value for row in known for value in row}
    if {len(row) for row in known} == {width} and all(v in (0, 1, None) or v != v for v in values):
        return pd.DataFrame([row or [None] * width for row in rows], index=index, dtype=float)
    return LabelLists(rows, index)


def _with_spellings_merged(table: pd.DataFrame) -> pd.DataFrame:
    """Join columns such as "cat" and " cat", which get_dummies makes of "dog, cat"."""
    names = names_of(table).names
    tidy = [name.strip() for name in names if isinstance(name, str)]
    spellings = merge_spellings("y_true", names, tidy)
    if len(spellings) == len(names) and set(spellings) == set(names):
        return table
    return pd.DataFrame({label: table[each].max(axis=1) for label, each in spellings.items()})


def _labels_of(cell: Any) -> list[Any] | None:
    if isinstance(cell, set | frozenset) or holds_several(cell):
        labels = map(plain_label, as_array(cell).tolist() if is_array(cell) else cell)
        # Splitting an empty text gives one empty label.
        return [label for label in labels if label != ""]
    if pd.isna(cell):
        return None
    if isinstance(cell, str) and cell.lstrip().startswith(("[", "{", "(")):
        fix = "It is a list that was saved as text: read it with .map(ast.literal_eval)."
    elif isinstance(cell, str):
        fix = (
            "If a sign parts the labels, pass column.str.get_dummies(sep='|') with that sign. If "
            "each row has just one label, use MulticlassEvaluation."
        )
    else:
        fix = "If each row has just one label, use MulticlassEvaluation."
    raise ValueError(f"y_true holds {cell!r:.80}, which is not a list of labels. {fix}")


def marks_of_table(table: pd.DataFrame) -> tuple[Mask, Mask | None]:
    """Give a row for each column: where it is true, and where it is unknown if anywhere."""
    if all(isinstance(kind, np.dtype) and kind.kind in "biuf" for kind in set(table.dtypes)):
        is_mixed = len(set(table.dtypes)) > 1
        values = table.to_numpy(dtype=np.float64 if is_mixed else None)
    else:
        values = np.column_stack([_as_numbers(column) for _, column in table.items()])
    is_true = values if values.dtype == bool else values == 1
    if values.dtype == bool or np.count_nonzero(values) == np.count_nonzero(is_true):
        return turned_over(is_true), None
    is_unknown = np.isnan(values)
    if (is_odd := ~(is_true | is_unknown | (values == 0))).any():
        place = int(is_odd.any(axis=0).argmax())
        odd = plain_label(values[is_odd[:, place], place][0])
        fix = "The true labels come first, then the scores. Round soft labels to 0 and 1."
        if isinstance(odd, int):
            fix = (
                "If it means unknown, replace it with NaN and pass missing='drop'. If it means "
                "no, replace it with 0."
            )
        raise ValueError(
            f"y_true's column {table.columns[place]!r} holds values other than 0 and 1, such as "
            f"{odd!r}, in {name_rows(table.index, is_odd[:, place])}. {fix}"
        )
    return turned_over(is_true), turned_over(is_unknown)


def _as_numbers(column: "pd.Series[Any]") -> Numbers:
    try:
        return read_floats("y_true", column.astype(object).map(as_number, na_action="ignore"))
    except (TypeError, ValueError):
        raise ValueError(
            f"y_true's column {column.name!r} holds {listed(column.dropna().unique().tolist())}. "
            "Pass 1 or True where a label applies and 0 or False where not, as in table == 'yes'."
        ) from None


def turned_over(table: Numbers) -> Numbers:
    """Give a copy in which each column has become a row."""
    turned = np.empty(table.shape[::-1], dtype=table.dtype)
    step = len(table) if table.flags.f_contiguous else _ROWS_AT_A_TIME
    for start in range(0, len(table), step):
        turned[:, start : start + step] = table[start : start + step].T
    return turned
