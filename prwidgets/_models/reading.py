"""From a constructor's arguments to a checked sample."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from .._core.counts import Mask, Numbers
from .._core.spelling import listed, one_of
from .columns import Index, name_rows, read_columns, single_column
from .labels import Classes, choose_classes, code_labels, in_order
from .numbers import read_floats, read_weights
from .rows import Rows
from .sample import Sample
from .table import Table


def read_sample(
    y_true: Any,
    output: Any,
    *,
    output_argument: str,
    data: Any,
    pos_label: object,
    sample_weight: Any,
    missing: str,
    name: str | None,
) -> Sample:
    """Read labels beside a model's output, which is either ``y_score`` or ``y_pred``."""
    one_of("missing", missing, ("raise", "drop"))
    for argument, given in (("y_true", y_true), (output_argument, output)):
        if given is None:
            raise TypeError(f"{argument} is None. Pass a value per row, or a column name of data.")
    table = None if data is None else Table(data)
    columns = read_columns(
        {"y_true": y_true, output_argument: output, "sample_weight": sample_weight}, table
    )
    index, outputs = columns["y_true"].index, columns[output_argument]

    labels = {"y_true": code_labels("y_true", single_column("y_true", columns["y_true"]))}
    numbers = {}
    if output_argument == "y_pred":
        labels["y_pred"] = code_labels("y_pred", single_column("y_pred", outputs))
    else:
        numbers["y_score"] = _read_scores(outputs)
    if sample_weight is not None:
        numbers["sample_weight"] = read_weights(
            single_column("sample_weight", columns["sample_weight"])
        )

    gaps = {argument: coded.codes < 0 for argument, coded in labels.items()}
    gaps |= {argument: _is_missing(values) for argument, values in numbers.items()}
    is_kept, dropped = complete_rows(gaps, output_argument, index, missing)
    if is_kept is not None:
        labels = {argument: coded.keep(is_kept) for argument, coded in labels.items()}
        numbers = {argument: values[is_kept] for argument, values in numbers.items()}
        index = index[is_kept]
    weights = numbers.get("sample_weight")
    if weights is not None and not weights.any():
        raise ValueError("sample_weight is 0 in every row. Give at least one row some weight.")

    seen = [value for coded in labels.values() for value in coded.values]
    classes, spellings = choose_classes(" with ".join(labels), seen, pos_label)
    scores = numbers.get("y_score")
    if scores is not None and isinstance(outputs, pd.DataFrame):
        scores = scores[:, _positive_column(list(outputs.columns), classes)].copy()
    rows = Rows(
        is_positive=labels["y_true"].matches(spellings),
        scores=scores,
        predictions=labels["y_pred"].matches(spellings) if "y_pred" in labels else None,
        weights=weights,
        index=index,
        table=table,
        positions=None if is_kept is None else np.flatnonzero(is_kept),
    )
    return Sample(classes=classes, name=name, rows=rows, dropped=dropped)


def complete_rows(
    gaps: Mapping[str, Mask], output_argument: str, index: Index, missing: str
) -> tuple[Mask | None, int]:
    """Give the rows to keep (None for all), and how many were dropped besides blank lines."""
    if not any(gap.any() for gap in gaps.values()):
        return None, 0
    is_blank = gaps["y_true"] & gaps[output_argument]
    if missing == "raise":
        for argument, gap in gaps.items():
            if (is_hole := gap & ~is_blank).any():
                raise ValueError(
                    f"{argument} is missing in {name_rows(index, is_hole)}. "
                    "Fill the gaps, or pass missing='drop' to leave those rows out."
                )
    is_incomplete = np.logical_or.reduce(list(gaps.values()))
    if is_incomplete.all():
        raise ValueError(
            f"No row has all of {', '.join(gaps)}. Check that these are the right columns."
        )
    return ~is_incomplete, int(np.count_nonzero(is_incomplete & ~is_blank))


def _read_scores(given: Any) -> Numbers:
    if not isinstance(given, pd.DataFrame):
        return read_floats("y_score", given)
    if given.shape[1] != 2:
        raise ValueError(
            f"y_score has {given.shape[1]:,} columns. Pass the scores of the positive class, or "
            "the two columns of predict_proba."
        )
    return np.column_stack([read_floats("y_score", given.iloc[:, place]) for place in (0, 1)])


def _is_missing(values: Numbers) -> Mask:
    is_nan: Mask = np.isnan(values)
    return is_nan if values.ndim == 1 else np.logical_or.reduce(is_nan, axis=1)


def _positive_column(names: list[Any], classes: Classes) -> int:
    # Columns 0 and 1 are only the default names of an array.
    if names != [0, 1] and classes.positive in names:
        return names.index(classes.positive)
    if classes.negative is None:
        raise ValueError(
            f"y_score has two columns, but y_true holds only {listed([classes.positive])}, so "
            "their order cannot be told. Pass that class's column alone."
        )
    return in_order([classes.positive, classes.negative]).index(classes.positive)
