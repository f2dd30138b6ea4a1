"""From a constructor's arguments to the complete rows of a classifier's labels and output."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._core.counts import Floats, Mask, Numbers
from .._core.messages import one_of
from .._data.columns.containers import Columns, Index, single_column
from .._data.columns.numbers import check_total_weight, read_scores, read_weights
from .._data.columns.pairing import name_rows, read_columns, require_given
from .._data.columns.records import KEYED
from .._data.columns.table import Table
from .._data.labels import MOST_CLASSES, Coded, code_few_labels, plain_label, read_digits
from .._data.source_rows import SourceRows
from .classes.mismatches import too_many_labels_error
from .classes.one_hot import one_hot_classes, read_one_hot
from .classes.score_columns import ScoreColumns
from .gaps import complete_rows
from .units import (
    code_units,
    refuse_a_sample_without_weights,
    ties_of_strata,
    unweighted_strata_error,
)


class LeftOutInputs(NamedTuple):
    """The rows that were left out, although they have a label or an output."""

    positions: Numbers
    # By argument: the labels, and the scores, weights, clusters and strata.
    labels: dict[str, Coded]
    numbers: dict[str, Numbers]


@dataclass(frozen=True, kw_only=True, eq=False)
class Inputs:
    """The complete rows of a classifier's labels and output."""

    # y_true, and y_pred if there are no scores.
    labels: dict[str, Coded]
    # The class of each column of y_true, if it came one-hot.
    one_hot: list[Any] | None
    scores: Numbers | None
    # None unless there are several columns of scores.
    score_columns: ScoreColumns | None
    weights: Floats | None
    source_rows: SourceRows
    column_names: dict[str, Any]
    dropped: int
    # The number of each row's cluster and stratum, and `Sample.ties` of the strata.
    clusters: Numbers | None
    strata: Numbers | None
    stratum_ties: Floats | None
    left_out: LeftOutInputs | None

    @property
    def seen(self) -> list[Any]:
        """Every label, true or predicted."""
        return list(dict.fromkeys(v for coded in self.labels.values() for v in coded.values))


def read_inputs(
    y_true: Any,
    output: Any,
    *,
    output_argument: str,
    known_labels: Sequence[Any],
    data: Any,
    sample_weight: Any,
    missing: str,
    cluster: Any = None,
    strata: Any = None,
    may_keep_unscored: bool = False,
) -> Inputs:
    """Read labels beside a model's output, which is either ``y_score`` or ``y_pred``."""
    one_of(
        "missing",
        missing,
        ("raise", "drop", "unflagged") if may_keep_unscored else ("raise", "drop"),
    )
    require_given(**{"y_true": y_true, output_argument: output})
    table = data if data is None or isinstance(data, Table) else Table(data)
    if sample_weight is None:
        refuse_a_sample_without_weights(table, y_true, output)
        if strata is not None:
            raise unweighted_strata_error()
    optional = {"sample_weight": sample_weight, "cluster": cluster, "strata": strata}
    arguments = {"y_true": y_true, output_argument: output, **optional}
    columns = read_columns(arguments, table)
    truth = columns["y_true"]
    outputs = columns[output_argument]
    score_columns = None
    if output_argument == "y_score" and isinstance(outputs, pd.DataFrame):
        names = [plain_label(name) for name in outputs.columns]
        score_columns = ScoreColumns(names, KEYED in outputs.attrs, _category_order(truth))

    labels = {"y_true": _read_labels("y_true", truth, known_labels, score_columns)}
    one_hot = labels["y_true"].values if isinstance(truth, pd.DataFrame) else None
    numbers = {}
    if output_argument == "y_pred":
        labels["y_pred"] = _read_labels("y_pred", outputs, one_hot or known_labels, None)
    else:
        numbers["y_score"] = read_scores(outputs)
    if sample_weight is not None:
        numbers["sample_weight"] = read_weights(
            single_column("sample_weight", columns["sample_weight"])
        )
    ids = {a: single_column(a, columns[a]) for a in ("cluster", "strata") if a in columns}
    units = {argument: code_units(argument, column) for argument, column in ids.items()}

    gaps = {argument: coded.codes < 0 for argument, coded in labels.items()}
    gaps |= {argument: _is_missing(values) for argument, values in numbers.items()}
    gaps |= {argument: codes < 0 for argument, codes in units.items()}
    if missing == "unflagged" and not gaps["y_score"].all():
        gaps["y_score"] &= gaps["y_true"]
    is_kept, dropped = keep_complete(
        gaps, output_argument, missing, truth.index, table, may_keep_unscored=may_keep_unscored
    )

    ties = None
    if "strata" in units:
        # These are of the sample as it was drawn, so that one group's gaps change no other's.
        was_drawn = ~gaps["strata"] & ~gaps["sample_weight"]
        ties = ties_of_strata(
            units["strata"][was_drawn],
            numbers["sample_weight"][was_drawn],
            ids["strata"][was_drawn],
        )
    left_out = None
    if is_kept is not None:
        positions = np.flatnonzero(~is_kept & ~(gaps["y_true"] & gaps[output_argument]))
        left_out = LeftOutInputs(
            positions,
            {name: Coded(coded.codes[positions], coded.values) for name, coded in labels.items()},
            {name: values[positions] for name, values in (numbers | units).items()},
        )
        units = {argument: codes[is_kept] for argument, codes in units.items()}
        labels = {argument: coded.keep(is_kept) for argument, coded in labels.items()}
        numbers = {argument: values[is_kept] for argument, values in numbers.items()}
    if (weights := numbers.get("sample_weight")) is not None:
        with np.errstate(over="ignore"):
            check_total_weight(float(weights.sum()))
    source_rows = SourceRows(truth.index, table).keep(is_kept)
    return Inputs(
        labels=read_digits(labels),
        one_hot=one_hot,
        scores=numbers.get("y_score"),
        score_columns=score_columns,
        weights=weights,
        source_rows=source_rows,
        column_names={each: source_rows.name_of(each, arguments[each]) for each in columns},
        dropped=dropped,
        clusters=units.get("cluster"),
        strata=units.get("strata"),
        stratum_ties=ties,
        left_out=left_out,
    )


def keep_complete(
    gaps: Mapping[str, Mask],
    output_argument: str,
    missing: str,
    index: Index,
    table: Table | None,
    *,
    may_keep_unscored: bool = False,
) -> tuple[Mask | None, int]:
    """Give the rows in memory to keep, or None for all, and how many to count as left out."""
    is_kept, is_dropped = complete_rows(
        gaps,
        output_argument,
        missing,
        name_rows=partial(name_rows, index),
        # Without the table, no row is known to be empty in its other columns.
        blank_among=np.zeros_like if table is None else table.blank_among,
        may_keep_unscored=may_keep_unscored,
    )
    return is_kept, int(np.count_nonzero(is_dropped))


def _read_labels(
    argument: str, given: Columns, known: Sequence[Any], scores: ScoreColumns | None
) -> Coded:
    if isinstance(given, pd.DataFrame):
        return read_one_hot(argument, given, one_hot_classes(given, known, scores))
    return code_few_labels(argument, given, MOST_CLASSES, partial(too_many_labels_error, argument))


def _category_order(truth: Columns) -> list[Any]:
    is_categorical = isinstance(truth, pd.Series) and isinstance(truth.dtype, pd.CategoricalDtype)
    if not is_categorical or not truth.cat.ordered:
        return []
    return [plain_label(label) for label in truth.cat.categories]


def _is_missing(values: Numbers) -> Mask:
    is_nan: Mask = np.isnan(values)
    return is_nan if values.ndim == 1 else np.logical_or.reduce(is_nan, axis=1)
