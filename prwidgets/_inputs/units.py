"""Read which cluster or stratum each row was drawn in."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from .._core.counts import Floats, Numbers
from .._core.notes import Note
from .._data.columns.containers import Column
from .._data.labels import plain_label
from .._data.notices import note_input
from .._data.sampling import stratum_ties, uneven_stratum_error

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


def ties_of_strata(codes: Numbers, weights: Floats | None, strata: Column) -> Floats:
    """Check that each stratum has one weight, and give `Sample.ties`."""
    rows = np.bincount(codes)
    if weights is None:
        warn_of_unweighted_strata()
        return np.zeros(len(rows))
    means = np.bincount(codes, weights) / np.maximum(rows, 1)
    if (is_off := np.abs(weights - means[codes]) > WEIGHT_TOLERANCE * means[codes]).any():
        raise uneven_stratum_error(plain_label(strata.iloc[int(is_off.argmax())]))
    return stratum_ties(rows, means)


def warn_if_sampling_is_ignored(column_names: Collection[object]) -> None:
    if "stratum" in column_names and "weight" in column_names:
        note_input(
            Note(
                "",
                python="data has the columns stratum and weight, as a table from sample_to_label "
                "does. If it is one, the numbers are wrong without sample_weight='weight' and "
                "strata='stratum'.",
                view="The table has the columns stratum and weight, as a stratified sample does. "
                "If it is one, these numbers are wrong, because they do not use the weights.",
            )
        )


def warn_of_unweighted_strata() -> None:
    note_input(
        Note(
            "",
            python="strata came without sample_weight, so every stratum is taken to be sampled "
            "at the same rate. If not, the numbers are wrong: pass the weights, such as "
            "sample_weight='weight'.",
            view="The strata came without weights, so every stratum is taken to be sampled at "
            "the same rate. If they were not, these numbers are wrong.",
        )
    )
