"""Read an evaluation's arguments, when it is made and again at each update."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from .._core.costs import Costs, costs_by_row, is_array_of_costs
from .._core.counts import OUTCOMES, Counts
from .._core.direction import Direction
from .._data.columns.containers import Column, is_frame
from .._data.columns.pairing import read_column
from .._data.columns.table import Table, is_lazy
from .._data.engine.data import EngineData
from .._data.engine.frames import Frame
from .._data.memory import MemoryData
from .._data.row_values import OtherRowsError, RowValues
from .._data.source_rows import SourceRows
from .._data.two_classes import TwoClassData
from .arguments import read_whole_number
from .doubts import warn_of_doubts
from .engine import check_sampling, read_engine_data
from .two_classes import read_two_class_data

# The arguments that have a value for each row.
_BY_ROW = ("y_true", "y_score", "y_pred", "sample_weight", "cluster", "strata")


def read_evaluation_data(
    by_row: Mapping[str, Any],
    *,
    data: Any,
    pos_label: object,
    missing: str,
    name: str | None,
    direction: Direction,
) -> TwoClassData:
    """Read rows in memory or in an engine. `by_row` has y_true, an output, and any others."""
    output = "y_score" if "y_score" in by_row else "y_pred"
    optional = {argument: by_row.get(argument) for argument in _BY_ROW[3:]}
    read: TwoClassData
    if output == "y_score" and (isinstance(data, Frame) or is_lazy(data)):
        columns = {"y_true": by_row["y_true"], "y_score": by_row["y_score"]}
        columns |= {argument: column for argument, column in optional.items() if column is not None}
        frame = data if isinstance(data, Frame) else Frame.of(data)
        check_sampling(frame, columns)
        read = read_engine_data(frame, columns, pos_label, missing, name, direction)
    else:
        read = read_two_class_data(
            by_row["y_true"],
            by_row[output],
            output_argument=output,
            data=data,
            pos_label=pos_label,
            missing=missing,
            name=name,
            direction=direction,
            **optional,
        )
    warn_of_doubts(read)
    return read


@dataclass(frozen=True, eq=False)
class KeptArguments:
    """What an update needs of an evaluation's arguments, and cannot tell from its data."""

    missing: str = "raise"
    # The names of the Series in which arguments came.
    series_names: Mapping[str, Any] = field(default_factory=dict)
    # Arrays as they were before an update took fewer rows, so that the rest can come back.
    arrays: Mapping[str, RowValues] = field(default_factory=dict)
    # The same for costs by row, and the costs that were last made from them.
    cost_arrays: Mapping[str, RowValues] = field(default_factory=dict)
    costs: Costs | None = None


def names_of_series(by_row: Mapping[str, Any]) -> dict[str, Any]:
    return {
        argument: values.name if isinstance(values, pd.Series) else None
        for argument, values in by_row.items()
        if argument in _BY_ROW
    }


def read_update(
    old: TwoClassData, kept: KeptArguments, given: Mapping[str, Any]
) -> tuple[TwoClassData, KeptArguments]:
    """Read the arguments that are given, together with those of the old data that are not."""
    if not isinstance(old, MemoryData | EngineData) or not old.has_true_negatives:
        raise _no_rows_error(old)
    _require_same_output(old, given)
    if is_frame(given.get("y_true")) and given["y_true"].shape[1] > 1:
        raise ValueError(
            "The first argument of update is y_true, and this is a table. To replace the rows, "
            "write update(data=frame)."
        )

    data = _table_of(old, given)
    by_row = {argument: given[argument] for argument in _BY_ROW if argument in given}
    arrays = {argument: values for argument, values in kept.arrays.items() if argument not in given}
    names = {a: column for a, column in old.passed_as.items() if a not in given}
    named_columns = [
        column for column in (*names.values(), *by_row.values()) if np.isscalar(column)
    ]
    for argument, column in names.items():
        if column is not None and data is not None:
            by_row[argument] = column
            continue
        if not isinstance(old, MemoryData) or isinstance(data, Frame):
            raise ValueError(
                f"{argument} cannot be kept, because the rows are not in memory before or after "
                f"this update. Pass {argument} too."
            )
        _require_known_in_every_row(old, argument, given)
        if "data" not in given or data is None:
            by_row[argument] = old.values_passed_as(argument)
            continue
        if argument not in arrays:
            arrays[argument] = RowValues(old.values_passed_as(argument), old.rows.source_rows)
        by_row[argument] = _carried(
            argument,
            arrays[argument],
            SourceRows.of(data),
            named_columns,
            kept.series_names.get(argument),
        )

    kept = replace(
        kept,
        missing=given.get("missing", kept.missing),
        series_names={**kept.series_names, **names_of_series(given)},
        arrays=arrays,
    )
    new = read_evaluation_data(
        by_row,
        data=data,
        pos_label=given.get("pos_label", old.classes.positive),
        missing=kept.missing,
        name=given.get("name", old.name),
        direction=old.direction,
    )
    if new.classes.negative is None and new.classes.positive == old.classes.positive:
        # A filter that leaves only positives must not rename the other class.
        new = replace(new, classes=old.classes)
    if old.cross_validation and "y_score" not in given and isinstance(new, MemoryData):
        new = new.scored_by(old.cross_validation)
    return new, kept


def is_of_another_classifier(old: TwoClassData, given: Mapping[str, Any]) -> bool:
    """Tell other scores for the same rows, or another column, from the scores of new rows."""
    if "y_score" not in given:
        return False
    scores, column = given["y_score"], old.passed_as.get("y_score")
    if isinstance(scores, str) and isinstance(column, str):
        return scores != column
    return "y_true" not in given and "data" not in given


def read_counts(counts: object) -> Counts:
    if not isinstance(counts, Counts):
        raise TypeError(f"counts is {counts!r}. Pass prw.Counts(tp=16, fp=8, fn=4, tn=12).")
    cells = {str(c): read_whole_number(c, getattr(counts, c), at_least=0) for c in OUTCOMES}
    if not any(cells.values()):
        raise ValueError("tp, fp, fn and tn are all 0. Count at least one row.")
    return Counts(**cells)


def _no_rows_error(old: TwoClassData) -> ValueError:
    if not old.has_true_negatives:
        return ValueError(
            "An evaluation of matches cannot be updated. Make a new one with from_matches."
        )
    return ValueError(
        "This evaluation has no rows to update, as it was made from counts. To change those, set "
        "ev.counts = prw.Counts(tp=16, fp=8, fn=4, tn=12)."
    )


def _require_same_output(old: TwoClassData, given: Mapping[str, Any]) -> None:
    if old.sweep is None and "y_score" in given:
        raise ValueError(
            "This evaluation was made from predicted labels, and has no threshold for y_score. "
            "Pass y_pred, or make a new one with Evaluation(y_true, y_score)."
        )
    if old.sweep is not None and "y_pred" in given:
        raise ValueError(
            "This evaluation has scores and a threshold, so it cannot take y_pred. Pass y_score, "
            "or make a new one with Evaluation.from_labels."
        )


def _table_of(old: MemoryData | EngineData, given: Mapping[str, Any]) -> Table | Frame | None:
    if "data" not in given:
        return old.given if isinstance(old, EngineData) else old.rows.source_rows.table
    if given["data"] is None:
        return None
    if old.sweep is not None and is_lazy(given["data"]):
        return Frame.of(given["data"])
    table = Table(given["data"])
    if not len(table):
        raise ValueError("data has no rows, so there is nothing to evaluate. Pass at least one.")
    return table


def _require_known_in_every_row(old: MemoryData, argument: str, given: Mapping[str, Any]) -> None:
    """Nothing is kept of a row that had neither a label nor an output, not even its weight."""
    gets_both = "y_true" in given and ("y_score" in given or "y_pred" in given)
    if gets_both and len(old.rows_to_split.positions) < len(old.rows.source_rows.given):
        raise ValueError(
            f"{argument} was not kept for the rows that had neither a label nor a score. Pass "
            f"{argument} too."
        )


def _carried(
    argument: str, values: RowValues, rows: SourceRows, named: list[Any], own_name: Any
) -> Column:
    try:
        carried = values.for_rows(rows, named)
    except OtherRowsError as why:
        raise ValueError(
            f"{argument} was given as a value for each row, and {why}. Pass {argument} too, as "
            "a column name or as a value for each new row."
        ) from None
    # Clusters and strata are kept as codes, which no column holds.
    if argument in ("cluster", "strata"):
        return carried
    if (column := values.corrected_column(carried, rows, own_name)) is not None:
        raise ValueError(
            f"{argument} was given as a value for each row, and the column {column!r} that it "
            f"seems to come from now has other values. Pass {argument}={column!r} to use the "
            "column, or pass the earlier values again to keep them."
        )
    return carried


def carry_costs(
    costs: Costs | None, old: TwoClassData, new: TwoClassData, kept: KeptArguments
) -> tuple[Costs | None, KeptArguments]:
    """Give costs whose arrays have a value for each of the new rows."""
    given = {name: cost for name, cost in costs_by_row(costs).items() if is_array_of_costs(cost)}
    if costs is None or not given:
        return costs, replace(kept, cost_arrays={}, costs=None)
    if not isinstance(old, MemoryData) or not isinstance(new, MemoryData):
        return costs, kept
    arrays = dict(kept.cost_arrays) if kept.costs is costs else {}
    carried: dict[str, pd.Series[Any]] = {}
    for name, cost in given.items():
        if name not in arrays:
            arrays[name] = RowValues(read_column(name, cost, None), old.rows.source_rows)
        try:
            carried[name] = arrays[name].for_rows(new.rows.source_rows, new.named_columns)
        except OtherRowsError as why:
            raise ValueError(
                f"The cost {name} was given as a value for each row, and {why}. Set costs to None "
                "before the update, or give that cost as the name of a column."
            ) from None
    costs = replace(costs, **carried)
    return costs, replace(kept, cost_arrays=arrays, costs=costs)
