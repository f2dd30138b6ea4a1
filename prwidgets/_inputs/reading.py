"""From a constructor's arguments to a checked sample."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from .._core.counts import Floats, Mask, Numbers
from .._core.spelling import listed, one_of
from .columns import name_rows, read_columns, single_column
from .labels import Classes, Coded, choose_classes, code_labels, in_order
from .numbers import read_floats, read_weights
from .samples.origin import Origin
from .samples.rows import Rows
from .samples.sample import Sample
from .table import Table


@dataclass(frozen=True, kw_only=True, eq=False)
class Inputs:
    """The complete rows of a classifier's labels and output."""

    # y_true, and y_pred if there are no scores.
    labels: dict[str, Coded]
    scores: Numbers | None
    # The names of the scores' columns, if there are several.
    score_names: list[Any]
    weights: Floats | None
    origin: Origin
    dropped: int


def require_given(**arguments: object) -> None:
    for argument, given in arguments.items():
        if given is None:
            raise TypeError(f"{argument} is None. Pass a value per row, or a column name of data.")


def read_inputs(
    y_true: Any, output: Any, *, output_argument: str, data: Any, sample_weight: Any, missing: str
) -> Inputs:
    """Read labels beside a model's output, which is either ``y_score`` or ``y_pred``."""
    one_of("missing", missing, ("raise", "drop"))
    require_given(**{"y_true": y_true, output_argument: output})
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
    is_kept, is_dropped = complete_rows(gaps, output_argument, partial(name_rows, index), missing)
    if is_kept is not None:
        labels = {argument: coded.keep(is_kept) for argument, coded in labels.items()}
        numbers = {argument: values[is_kept] for argument, values in numbers.items()}
    weights = numbers.get("sample_weight")
    if weights is not None and not weights.any():
        raise no_weight_error()
    return Inputs(
        labels=labels,
        scores=numbers.get("y_score"),
        score_names=list(outputs.columns) if isinstance(outputs, pd.DataFrame) else [],
        weights=weights,
        origin=Origin(index, table).keep(is_kept),
        dropped=int(np.count_nonzero(is_dropped)),
    )


def read_sample(
    y_true: Any, output: Any, *, pos_label: object, name: str | None, **options: Any
) -> Sample:
    """Read the data of two classes. The options are those of `read_inputs`."""
    inputs = read_inputs(y_true, output, **options)
    labels, scores = inputs.labels, inputs.scores
    if len(inputs.score_names) > 2:
        raise ValueError(
            f"y_score has {len(inputs.score_names):,} columns. Pass the scores of the positive "
            "class or the two columns of predict_proba, or use MulticlassEvaluation."
        )
    seen = [value for coded in labels.values() for value in coded.values]
    classes, spellings = choose_classes(" with ".join(labels), seen, pos_label)
    if scores is not None and inputs.score_names:
        scores = scores[:, _positive_column(inputs.score_names, classes)].copy()
    rows = Rows(
        is_positive=labels["y_true"].matches(spellings),
        scores=scores,
        predictions=labels["y_pred"].matches(spellings) if "y_pred" in labels else None,
        weights=inputs.weights,
        origin=inputs.origin,
    )
    return Sample(classes=classes, name=name, rows=rows, dropped=inputs.dropped)


def no_weight_error() -> ValueError:
    return ValueError("sample_weight is 0 in every row. Give at least one row some weight.")


def complete_rows(
    gaps: Mapping[str, Mask], output_argument: str, name_rows: Callable[[Mask], str], missing: str
) -> tuple[Mask | None, Mask]:
    """Give the rows to keep (None for all), and those dropped that are not just blank lines."""
    if not any(gap.any() for gap in gaps.values()):
        return None, gaps["y_true"]
    is_blank = gaps["y_true"] & gaps[output_argument]
    if missing == "raise":
        for argument, gap in gaps.items():
            if (is_hole := gap & ~is_blank).any():
                raise ValueError(
                    f"{argument} is missing in {name_rows(is_hole)}. "
                    "Fill the gaps, or pass missing='drop' to leave those rows out."
                )
    is_incomplete = np.logical_or.reduce(list(gaps.values()))
    if is_incomplete.all():
        raise ValueError(
            f"No row has all of {', '.join(gaps)}. Check that these are the right columns."
        )
    return ~is_incomplete, is_incomplete & ~is_blank


def _read_scores(given: Any) -> Numbers:
    if not isinstance(given, pd.DataFrame):
        return read_floats("y_score", given)
    if given.shape[1] == 0:
        raise ValueError("y_score has no columns. Pass a score per row.")
    kinds = set(given.dtypes)
    if len(kinds) == 1 and kinds <= {np.dtype("f4"), np.dtype("f8")}:
        scores = np.array(given.to_numpy(), order="C")
        if not np.isinf(scores).any():
            return scores
    return np.column_stack([read_floats("y_score", column) for _, column in given.items()])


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
