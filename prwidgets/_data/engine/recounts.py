"""Exact counts at thresholds that fall inside a bin."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..._core.counts import ACCOUNTS, Floats, Points
from ..labels import plain_label
from .source import Keys, Source

# Each threshold inside a bin takes a pass over the data.
_MOST_RECOUNTS = 50


def raw_group_keys(table: pd.DataFrame, by: Keys) -> list[tuple[Any, ...]]:
    columns = [table[f"by{index}"].tolist() for index in range(len(by))]
    keys = zip(*columns, strict=True) if by else [()] * len(table)
    return [tuple(None if pd.isna(value) else plain_label(value) for value in key) for key in keys]


class Recounts:
    """Exact counts inside bins. One query serves every group, and is not asked twice."""

    def __init__(self, source: Source, by: Keys) -> None:
        self._source, self._by = source, by
        self._answers: dict[float, dict[tuple[Any, ...], float]] = {}

    def points(self, raw_keys: Sequence[tuple[Any, ...]], cuts: Floats) -> Points:
        if len(unknown := set(cuts.tolist()) - self._answers.keys()) > _MOST_RECOUNTS:
            raise ValueError(
                f"{len(unknown):,} of these thresholds would each take a pass over the data. Ask "
                f"for at most {_MOST_RECOUNTS}, or use multiples of {self._source.grid.step:g}."
            )
        accounts = [name for name in ACCOUNTS if name in self._source.extras]
        for cut in unknown:
            table = self._source.split_at(cut, self._by)
            cells = zip(
                raw_group_keys(table, self._by), table["positive"], table["flagged"], strict=True
            )
            totals: dict[tuple[Any, ...], float] = {}
            for cell, sums in zip(cells, table.to_dict("records"), strict=True):
                for column in ("weights", *accounts):
                    totals[column, *cell] = totals.get((column, *cell), 0) + sums[column]
            self._answers[cut] = totals

        def sum_of(column: str, cell: str) -> Floats:
            side = ACCOUNTS[cell].is_of_positives, ACCOUNTS[cell].is_of_flagged
            answers = (self._answers[cut] for cut in cuts.tolist())
            return np.array(
                [sum(at.get((column, key, *side), 0) for key in raw_keys) for at in answers]
            )

        return Points(
            threshold=cuts,
            tp=sum_of("weights", "tp"),
            fp=sum_of("weights", "fp"),
            fn=sum_of("weights", "fn"),
            tn=sum_of("weights", "tn"),
            spent={name: sum_of(name, name) for name in accounts},
        )
