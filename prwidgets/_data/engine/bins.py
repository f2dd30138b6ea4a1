"""From the tables of bins that an engine returns to a sweep, with narrower bins where needed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ..._core.binned import BinnedSweep, Bins, Span
from ..._core.counts import ACCOUNTS, Floats, Points
from ..columns.numbers import check_total_weight
from ..uneven_gaps import Scoreless, Unlabelled
from .grid import decimal_step
from .source import Source, check_unchanged, class_rows

# A bin is crowded if it holds several scores, and more than this share of a class and these rows.
_CROWDED_SHARE, _CROWDED_ROWS = 0.05, 20
_MOST_CROWDED_BINS = 32
_MOST_NARROWING_PASSES = 3
# About how many bins a search cuts its spans into.
_SEARCH_BINS = 10_000
_SUMS = ("rows", "weights", "squared_weights", "scores", "squared_scores")


def size_column(account: str) -> str:
    """Name the column that adds up an account's charges without their signs."""
    return f"{account}_size"


def first_bins(source: Source, score_range: Span) -> tuple[Source, pd.DataFrame]:
    """Count the scores in bins, and again on a finer grid while some bins are crowded."""
    table = source.bins(())
    check_unchanged((table["lows"].min(), table["highs"].max()), score_range)
    if source.weight is not None:
        check_total_weight(float(table["weights"].sum()))
    for _ in range(_MOST_NARROWING_PASSES):
        if not (narrowings := _narrowings(_merged(table))):
            break
        source = replace(source, grid=source.grid.narrowed(narrowings))
        table = source.bins(())
    return source, table


def unlabelled_bins(source: Source, table: pd.DataFrame) -> Unlabelled:
    """Take the bins of some rows that have no label, and so all pass for negatives."""
    bins = _merged(table)
    rows = bins["rows"].to_numpy(dtype=np.int64)
    weights = bins["weights"].to_numpy(dtype=np.float64) if "weights" in bins else rows
    lows, highs = (bins[end].to_numpy(dtype=source.grid.dtype) for end in ("lows", "highs"))
    return Unlabelled(lows, highs, rows, weights)


def scoreless_of(table: pd.DataFrame) -> Scoreless:
    """Take the bins of some rows that have no score, and so were all given the same one."""
    is_positive = table["positive"].to_numpy(dtype=bool)
    weights = table["weights" if "weights" in table else "rows"].to_numpy(dtype=np.float64)
    totals = float(weights[is_positive].sum()), float(weights[~is_positive].sum())
    return Scoreless(*class_rows(table), *totals)


def _narrowings(bins: pd.DataFrame) -> list[tuple[float, float, float]]:
    bins = bins.assign(share=bins["rows"] / bins.groupby("positive")["rows"].transform("sum"))
    is_crowded = (bins["share"] > _CROWDED_SHARE) & (bins["rows"] > _CROWDED_ROWS)
    crowded = bins[is_crowded & (bins["highs"] > bins["lows"])]
    if crowded.empty:
        return []
    crowded = crowded.nlargest(_MOST_CROWDED_BINS, "share").drop_duplicates("lows")
    spans = [
        (low, high, 1000 * share)
        for low, high, share in crowded[["lows", "highs", "share"]].to_numpy().tolist()
    ]
    # The bulk of the rows also gets the bins that it would have had with no outliers.
    first, last = (
        bins["share"].cumsum().searchsorted(bins["share"].sum() * np.array([0.001, 0.999]))
    )
    spans.append((float(bins["lows"].iloc[first]), float(bins["highs"].iloc[last]), 500))
    return [(low, high, decimal_step(low, high, parts)) for low, high, parts in spans]


def with_weight(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["has_weight"].to_numpy(dtype=bool)] if "has_weight" in table else table


def _merged(table: pd.DataFrame) -> pd.DataFrame:
    """Give a row for each class in each bin, ascending, with the ends of both classes' scores."""
    table = with_weight(table)
    by_bin = table.groupby("bin")
    ends = {"lows": by_bin["lows"].transform("min"), "highs": by_bin["highs"].transform("max")}
    charges = (*ACCOUNTS, *map(size_column, ACCOUNTS))
    sums = [name for name in (*_SUMS, *charges) if name in table]
    return table.assign(**ends).groupby(["lows", "highs", "positive"], as_index=False)[sums].sum()


def sweep_of(
    source: Source, table: pd.DataFrame, recount: Callable[[Floats], Points]
) -> BinnedSweep:
    bins = _merged(table)
    defaults: dict[str, Any] = {
        "weights": bins["rows"],
        "squared_weights": bins["rows"],
        "scores": np.nan,
        "squared_scores": np.nan,
    }
    full = bins.assign(**{name: value for name, value in defaults.items() if name not in bins})
    types: dict[str, Any] = dict.fromkeys(defaults, "f8") | {"rows": "i8"}
    types |= {
        "lows": source.grid.dtype,
        "highs": source.grid.dtype,
        "weights": "i8" if source.weight is None else "f8",
    }
    is_positive = full["positive"].to_numpy(dtype=bool)

    def bins_of(are_positives: bool) -> Bins:
        own = full[is_positive == are_positives]
        accounts = [
            name
            for name, account in ACCOUNTS.items()
            if name in own and account.is_of_positives == are_positives
        ]
        return Bins(
            **{name: own[name].to_numpy(dtype=kind) for name, kind in types.items()},
            charges={name: own[name].to_numpy(dtype="f8") for name in accounts},
            charge_sizes={name: own[size_column(name)].to_numpy(dtype="f8") for name in accounts},
        )

    return BinnedSweep(
        bins_of(True),
        bins_of(False),
        is_weighted=source.weight is not None,
        least_step=source.grid.step,
        recount=recount,
        split=partial(_split, source, bins, recount),
    )


def _split(
    source: Source,
    bins: pd.DataFrame,
    recount: Callable[[Floats], Points],
    spans: Sequence[Span],
    score_by_score: bool,
) -> BinnedSweep:
    """Give a sweep in which the bins of some spans are replaced by narrower ones."""
    is_inside = [bins["lows"].between(low, high).to_numpy(dtype=bool) for low, high in spans]
    is_replaced = np.logical_or.reduce(is_inside)
    if not score_by_score:
        rows = np.array([bins["rows"][inside].sum() for inside in is_inside])
        parts = np.maximum(_SEARCH_BINS * rows / rows.sum(), 10).tolist()
        narrowings = [(*span, decimal_step(*span, n)) for span, n in zip(spans, parts, strict=True)]
        source = replace(source, grid=source.grid.narrowed(narrowings))
    finer = _merged(source.bins_within(spans, None if score_by_score else source.grid))
    check_unchanged(class_rows(finer), class_rows(bins[is_replaced]))
    table = pd.concat([bins[~is_replaced], finer], ignore_index=True)
    return sweep_of(source, table.assign(bin=table["lows"]), recount)
