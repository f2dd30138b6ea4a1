"""Clusters and strata of a table that stays in its engine."""

from dataclasses import replace
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from ..._core.binned import BinnedSweep
from ..._core.counts import Floats, Numbers
from ..sampling import Sample, Tally, Units
from .bins import with_weight
from .query import Lazy, fetch
from .source import Source

# Counts by unit and bin are fetched for this many units, or for a table with this many rows.
MOST_UNITS, _SMALL_TABLE = 200, 200_000
# The prime and the multiplier of the minimal standard random number generator.
_PRIME = 2**31 - 1
_MULTIPLIER = 48271


def count_clusters(source: Source, name: str) -> Units:
    rows = source.selected([name])
    positives = nw.col("positives")
    everyone = nw.col("everyone")
    if source.weight is not None:
        rows = rows.filter(nw.col("weight") > 0)
    sizes = (
        rows.with_columns(positives=nw.col("positive").cast(nw.Int64))
        .group_by("by0")
        .agg(positives.sum(), everyone=nw.len())
        .select(up=positives.cast(nw.Float64), down=(everyone - positives).cast(nw.Float64))
    )
    up, down = nw.col("up"), nw.col("down")
    squares = {"up_squared": (up * up).sum(), "down_squared": (down * down).sum()}
    largest = {"most_up": up.max(), "most_down": down.max()}
    sums = sizes.select(up.sum(), down.sum(), **squares, count=nw.len(), **largest)
    found = fetch(sums, "Counting the clusters").to_numpy(dtype=np.float64)[0]
    units = Units.of_clusters(int(found[4]), found[:2], found[2:4])
    return units._replace(largest=(found[5], found[6]))


def count_strata(source: Source, name: str) -> Units:
    distinct = source.selected([name]).select("by0").unique().select(nw.len())
    return Units("strata", int(fetch(distinct, "Counting the strata").iloc[0].sum()))


def sample_of_strata(
    source: Source, binned: BinnedSweep, name: str, ties: "pd.Series[Any]"
) -> Sample:
    table = with_weight(source.bins([name]))
    units = ties.index.get_indexer(pd.Index(table["by0"]))
    return Sample(*_tallies(table, units, binned), ties.to_numpy())


def bins_by_cluster(
    source: Source, binned: BinnedSweep, name: str, count: int
) -> tuple[pd.DataFrame, Numbers]:
    """Count by cluster, or by block if there are very many. Give each entry's number for it too."""
    table = with_weight(source.bins([name], _in_blocks if _are_dealt(binned, count) else None))
    return table, pd.factorize(table["by0"], sort=True)[0]


def sample_of_clusters(source: Source, binned: BinnedSweep, name: str, clusters: Units) -> Sample:
    table, units = bins_by_cluster(source, binned, name, clusters.size)
    sample = Sample.of_clusters(*_tallies(table, units, binned))
    if not _are_dealt(binned, clusters.size):
        return sample
    return replace(sample, blocks=MOST_UNITS, largest_in_blocks=clusters.largest)


def _are_dealt(binned: BinnedSweep, cluster_count: int) -> bool:
    return cluster_count > MOST_UNITS and binned.rows > _SMALL_TABLE


def _in_blocks(rows: Lazy) -> Lazy:
    """Put a block in place of each row's cluster. Clusters are dealt out as if at random."""
    # Engines share no hash function, so the sorted ids are numbered and the numbers scrambled.
    numbered = rows.select("by0").unique().with_row_index("block", order_by="by0")
    block = nw.col("block")
    blocks = (
        numbered.with_columns(block.cast(nw.Int64) * _MULTIPLIER % _PRIME)
        .with_columns(block * block % _PRIME)
        .with_columns(block % MOST_UNITS)
    )
    return rows.join(blocks, on="by0").drop("by0").rename({"block": "by0"})


def places_in_sweep(table: pd.DataFrame, binned: BinnedSweep) -> Numbers:
    """Give the index of the sweep's bin that each entry is in."""
    return binned.lows.searchsorted(table["lows"].to_numpy(binned.lows.dtype), side="right") - 1


def weight_sums(table: pd.DataFrame) -> tuple[Floats, Floats]:
    """Give each entry's sum of weights, and of their squares."""
    weights, squares = (
        table[name if name in table else "rows"].to_numpy(dtype=np.float64)
        for name in ("weights", "squared_weights")
    )
    return weights, squares


def _tallies(table: pd.DataFrame, units: Numbers, binned: BinnedSweep) -> tuple[Tally, Tally]:
    """Give each class's entries, at the scores that stand for their bins in the sweep."""
    places, (weights, squares) = places_in_sweep(table, binned), weight_sums(table)
    rows = table["rows"].to_numpy(dtype=np.float64)
    order = np.lexsort((units, places))
    is_positive = table["positive"].to_numpy(dtype=bool)[order]
    positives, negatives = (
        Tally(binned.lows[places[own]], rows[own], weights[own], squares[own], units[own])
        for own in (order[is_positive], order[~is_positive])
    )
    return positives, negatives
