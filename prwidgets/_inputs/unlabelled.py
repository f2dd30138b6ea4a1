"""Allow for the rows in memory that were left out for lacking only a label."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from .._core.counts import Floats, Numbers, ratio
from .._core.sweep import Sweep
from .._data.memory import MemoryData
from .._data.notices import note_input
from .._data.rows import Rows
from .._data.sampling import stratum_ties
from .._data.unlabelled import Unlabelled


class UnlabelledRows(NamedTuple):
    """Their scores, or predictions as 0 and 1, with their weights and their strata's numbers."""

    scores: Numbers
    weights: Floats | None
    strata: Numbers | None


def allow_for(left_out: UnlabelledRows, data: MemoryData) -> MemoryData:
    """Note the rows if they could bias the rest. In a stratum, the rest otherwise stand in."""
    unlabelled = Unlabelled.of_rows(left_out.scores, left_out.weights)
    if data.rows.weights is None or data.rows.strata is None:
        is_unlike = unlabelled.score_unlike(data.as_sweep(None)[0])
        return replace(data, unlabelled=unlabelled) if is_unlike else data
    if _are_unlike_their_strata(left_out, data.rows):
        return replace(data, unlabelled=unlabelled)
    note_input(
        f"{unlabelled.count:,} rows of the sample have no label, so their weight is shared among "
        "the rest of their strata. That is right only if they were skipped at random."
    )
    return replace(data, rows=_standing_in(data.rows, left_out))


def _are_unlike_their_strata(left_out: UnlabelledRows, rows: Rows) -> bool:
    assert rows.strata is not None
    assert left_out.strata is not None
    if not np.isin(left_out.strata, rows.strata).all():
        return True
    scores = pd.Series(np.append(rows.scores_or_flags, left_out.scores), dtype=np.float64)
    strata = pd.Series(np.append(rows.strata, left_out.strata))
    # Ranks within a stratum are spread evenly, however many of its rows were skipped. Shuffling
    # keeps that true of equal scores.
    by_stratum = scores.sample(frac=1, random_state=0).groupby(strata)
    ranks = (by_stratum.rank(method="first") - 0.5) / by_stratum.transform("size")
    labelled, skipped = np.split(ranks.sort_index().to_numpy(), [len(rows.strata)])
    return Unlabelled.of_rows(skipped, None).score_unlike(
        Sweep.of(rows.is_positive, labelled, None)
    )


def _standing_in(rows: Rows, left_out: UnlabelledRows) -> Rows:
    assert rows.strata is not None
    assert left_out.strata is not None
    sizes = np.bincount(rows.strata)
    kept = np.bincount(rows.strata, rows.weights)
    totals = kept + np.bincount(left_out.strata, left_out.weights, len(kept))
    weights = np.nan_to_num(ratio(totals, sizes))
    return replace(rows, weights=weights[rows.strata], stratum_ties=stratum_ties(sizes, weights))
