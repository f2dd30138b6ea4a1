"""The data of an evaluation whose rows stay in an engine."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from ..._core.binned import BinnedSweep, Bins
from ..._core.counts import Floats, Outcome, Points
from ..groups import check_count, code_groups
from ..labels import Classes, plain_label
from ..notices import warn
from ..samples.rows import Rows
from ..samples.sample import Sample
from ..table import check_column
from .query import fetch
from .reading import read_source
from .source import MOST_ROWS, Source, is_any_of

# Each threshold inside a bin takes a pass over the data.
_MOST_RECOUNTS = 50


def _raw_keys(table: pd.DataFrame, by: Sequence[str]) -> list[tuple[Any, ...]]:
    columns = [table[f"by{place}"].tolist() for place in range(len(by))]
    keys = zip(*columns, strict=True) if by else [()] * len(table)
    return [tuple(None if pd.isna(value) else plain_label(value) for value in key) for key in keys]


class _Recounts:
    """Exact counts inside bins. One query serves every group, and is not asked twice."""

    def __init__(self, source: Source, by: Sequence[str]) -> None:
        self._source, self._by = source, by
        self._answers: dict[float, dict[tuple[Any, ...], float]] = {}

    def points(self, raw_keys: Sequence[tuple[Any, ...]], cuts: Floats) -> Points:
        if len(unknown := set(cuts.tolist()) - self._answers.keys()) > _MOST_RECOUNTS:
            raise ValueError(
                f"{len(unknown):,} of these thresholds would each take a pass over the data. Ask "
                f"for at most {_MOST_RECOUNTS}, or use multiples of {self._source.step:g}."
            )
        for cut in unknown:
            table = self._source.split_at(cut, self._by)
            cells = zip(
                _raw_keys(table, self._by), table["positive"], table["flagged"], strict=True
            )
            totals: dict[tuple[Any, ...], float] = {}
            for cell, weight in zip(cells, table["weights"].tolist(), strict=True):
                totals[cell] = totals.get(cell, 0) + weight
            self._answers[cut] = totals

        def cell_of(*side: bool) -> Floats:
            answers = (self._answers[cut] for cut in cuts.tolist())
            return np.array([sum(at.get((key, *side), 0) for key in raw_keys) for at in answers])

        return Points(
            threshold=cuts,
            tp=cell_of(True, True),
            fp=cell_of(False, True),
            fn=cell_of(True, False),
            tn=cell_of(False, False),
        )


def _sweep(source: Source, table: pd.DataFrame, recount: Any) -> BinnedSweep:
    by_bin = table.groupby("bin")
    table = table.assign(
        lows=by_bin["lows"].transform("min"), highs=by_bin["highs"].transform("max")
    )
    defaults: dict[str, Any] = {
        "weights": table["rows"],
        "squared_weights": table["rows"],
        "scores": np.nan,
        "squared_scores": np.nan,
    }
    table = table.assign(**{name: value for name, value in defaults.items() if name not in table})
    types: dict[str, Any] = dict.fromkeys(defaults, "f8") | {"rows": "i8"}
    types |= {
        "lows": source.dtype,
        "highs": source.dtype,
        "weights": "i8" if source.weight is None else "f8",
    }
    is_positive = table["positive"].to_numpy(dtype=bool)
    positives, negatives = (
        Bins(**{name: side[name].to_numpy(dtype=kind) for name, kind in types.items()})
        for side in (table[member].sort_values("lows") for member in (is_positive, ~is_positive))
    )
    is_weighted = source.weight is not None
    return BinnedSweep(
        positives, negatives, is_weighted=is_weighted, least_step=source.step, recount=recount
    )


@dataclass(frozen=True, kw_only=True, eq=False)
class EngineSample(Sample):
    """Counts in bins, and the way back to the engine for anything finer."""

    source: Source
    binned: BinnedSweep
    count: int
    # The names of the columns, by argument.
    columns: dict[str, str]

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "sweep", self.binned)

    @classmethod
    def read(
        cls, data: Any, columns: dict[str, Any], pos_label: object, missing: str, name: str | None
    ) -> "EngineSample":
        source, classes, count, dropped = read_source(data, columns, pos_label, missing)
        binned = _sweep(source, source.bins(()), partial(_Recounts(source, ()).points, [()]))
        return cls(
            classes=classes,
            name=name,
            dropped=dropped,
            source=source,
            binned=binned,
            count=count,
            columns=columns,
        )

    @property
    def is_weighted(self) -> bool:
        return self.binned.is_weighted

    @property
    def size(self) -> int:
        return self.count

    @property
    def has_rows(self) -> bool:
        return True

    def require_rows(self, purpose: str) -> Rows:
        raise ValueError(
            f"{purpose} needs the rows in memory, but these stay in their engine. Collect a sample "
            "of them, and evaluate that."
        )

    def outcome_rows(self, outcome: Outcome, threshold: float) -> Any:
        is_descending = outcome in ("tp", "fp")
        table, _ = self.source.page(outcome, self.binned, threshold, is_descending=is_descending)
        if len(table) == MOST_ROWS:
            warn(
                f"These are only the {MOST_ROWS:,} most confident rows. Filter your table for all."
            )
        return table

    def groups(self, by: Any) -> tuple[dict[Hashable, "EngineSample"], list[Hashable]]:
        names, source = [by] if isinstance(by, str) else by, self.source
        if (
            not isinstance(names, list | tuple)
            or not names
            or not all(isinstance(n, str) for n in names)
        ):
            raise TypeError("data stays in its engine, so by must name one or more of its columns.")
        for name in names:
            check_column("by", name, source.frame.collect_schema().names())
        # Counting them first keeps an id from bringing the whole table back.
        distinct = source.frame.select(*dict.fromkeys(names)).unique().select(nw.len())
        check_count(int(fetch(distinct, "Counting the groups").iloc[0].sum()))
        table, recounts = source.bins(names), _Recounts(source, names)
        grouping = code_groups([table[f"by{place}"] for place in range(len(names))])
        members: dict[Hashable, EngineSample] = {}
        for code, part in table.groupby(grouping.codes):
            raw_keys = list(dict.fromkeys(_raw_keys(part, names)))
            is_member = [
                is_any_of(nw.col(name), list(dict.fromkeys(values)))
                for name, values in zip(names, zip(*raw_keys, strict=True), strict=True)
            ]
            members[grouping.values[int(str(code))]] = replace(
                self,
                dropped=0,
                source=replace(source, frame=source.frame.filter(*is_member)),
                binned=_sweep(source, part, partial(recounts.points, raw_keys)),
                count=int(part["rows"].sum()),
            )
        return members, list(names)

    def to_stored(self) -> dict[str, Any]:
        """Keep the query, which is run again on opening. Not every engine can pickle one."""
        return {
            "query": self.source.frame.to_native(),
            "columns": self.columns,
            "labels": (self.classes.positive, self.classes.negative),
            "name": self.name,
            "dropped": self.dropped,
        }

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "EngineSample":
        classes = Classes(*stored["labels"])
        sample = cls.read(
            stored["query"], stored["columns"], classes.positive, "drop", stored["name"]
        )
        return replace(sample, classes=classes, dropped=stored["dropped"])
