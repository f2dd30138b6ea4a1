"""Read which cluster or stratum each row was drawn in."""

import numpy as np
import pandas as pd

from .._core.counts import Floats, Numbers
from .._data.columns.containers import Column
from .._data.columns.pairing import read_column
from .._data.columns.table import Table
from .._data.labels import plain_label
from .._data.sampling import stratum_ties, uneven_stratum_error

# This entry of pandas' `attrs` marks a table from sample_to_label, and any column taken from it.
NEEDS_WEIGHTS = "prwidgets: needs its weights"
# A spreadsheet may round some copies of a weight and not others.
WEIGHT_TOLERANCE = 0.01


def code_units(argument: str, column: Column) -> Numbers:
    """Code the values in sorted order, so that no result depends on the order of the rows.

    A missing or blank value gets -1.
    """
    try:
        codes, values = pd.factorize(column, sort=True)
    except TypeError as error:
        raise TypeError(f"{argument} must hold one id per row: {error}.") from None
    if values.dtype.kind in "iufbmM":
        return codes
    if {isinstance(value, str) for value in values} == {True, False}:
        # Two files of one table can give an id once as a number and once as text.
        merged, values = pd.factorize(values.map(lambda id_: str(plain_label(id_))), sort=True)
        codes = np.append(merged, [-1])[codes]
    is_blank = [isinstance(value, str) and not value.strip() for value in values.tolist()]
    return np.where(np.array([*is_blank, True])[codes], -1, codes)


def ties_of_strata(codes: Numbers, weights: Floats, strata: Column) -> Floats:
    """Check that each stratum has one weight, and give `Sample.ties`."""
    rows = np.bincount(codes)
    means = np.bincount(codes, weights) / np.maximum(rows, 1)
    if (is_off := np.abs(weights - means[codes]) > WEIGHT_TOLERANCE * means[codes]).any():
        raise uneven_stratum_error(plain_label(strata.iloc[int(is_off.argmax())]))
    return stratum_ties(rows, means)


def are_weights_of_strata(weights: Column, strata: Column) -> bool:
    """Whether a column is the same within each stratum and differs between them, as weights do."""
    numbers = pd.to_numeric(weights, errors="coerce").reset_index(drop=True)
    ends = (
        numbers.groupby(strata.reset_index(drop=True), observed=True).agg(["min", "max"]).dropna()
    )
    is_even_within = (ends["max"] <= ends["min"] * (1 + 2 * WEIGHT_TOLERANCE)).all()
    is_uneven = len(ends) > 1 and ends["max"].max() > ends["min"].min() * (1 + 2 * WEIGHT_TOLERANCE)
    # If no two rows share a stratum, any column is the same within each.
    return bool(is_even_within and is_uneven and len(ends) < len(numbers))


def is_stratified_sample(table: Table) -> bool:
    """Whether a table has the two columns that sample_to_label adds, and needs them."""
    if table.names.count("stratum") != 1 or table.names.count("weight") != 1:
        return False
    return are_weights_of_strata(
        *(read_column("data", name, table) for name in ("weight", "stratum"))
    )


def refuse_a_sample_without_weights(table: Table | None, *arguments: object) -> None:
    """Know a sample by its table's columns or, if it has lost those, by the mark on its pieces."""
    if table is not None and {"stratum", "weight"} <= set(table.names):
        if is_stratified_sample(table):
            raise ignored_weights_error()
        return
    pieces = (*arguments, None if table is None else table.native)
    if any(isinstance(p, pd.Series | pd.DataFrame) and NEEDS_WEIGHTS in p.attrs for p in pieces):
        raise ValueError(
            "These rows come from sample_to_label, which draws some rows more often than "
            "others, so their numbers would be wrong without its weights. Pass "
            "sample_weight=sample['weight'] and, where there is such an argument, "
            "strata=sample['stratum']."
        )


def ignored_weights_error() -> ValueError:
    return ValueError(
        "data is a stratified sample, with the columns stratum and weight that sample_to_label "
        "adds, so its numbers would be wrong without those weights. Pass sample_weight='weight' "
        "and, where there is such an argument, strata='stratum'. If the columns mean something "
        "else, rename one of them."
    )


def unweighted_strata_error() -> ValueError:
    return ValueError(
        "strata needs sample_weight, which says how many rows each drawn row stands for: its "
        "stratum's size over the number that were drawn from it. If every stratum was sampled at "
        "the same rate, leave strata out."
    )
