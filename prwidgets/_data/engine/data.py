"""The data of an evaluation whose rows stay in an engine."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import narwhals.stable.v2 as nw
import pandas as pd

from ..._core.binned import BinnedSweep
from ..._core.costs import Costs, costs_by_row
from ..._core.counts import Floats, Points
from ..._core.direction import Direction
from ..empty import EmptyData
from ..groups import check_count, code_groups, weightless_group_error
from ..notices import warn
from ..periods import code_periods
from ..prices import PricedSample
from ..rows import RowRange
from ..sampling import Sample, Units
from ..two_classes import RowList, Split, TwoClassData
from .bins import sweep_of, with_weight
from .periods import date_stamps, dates_of
from .prices import priced_sample, priced_sweep
from .query import fetch
from .recounts import Recounts, raw_group_keys
from .source import MOST_ROWS, Source, class_rows, is_any_of
from .units import count_clusters, count_strata, sample_of_clusters, sample_of_strata

# An engine's rows have no index, so the one that is shown must not pass for their place in it.
_INDEX_NAME = "place in this list"


@dataclass(frozen=True, kw_only=True, eq=False)
class EngineData(TwoClassData):
    """Counts in bins, and the way back to the engine for anything finer."""

    source: Source
    binned: BinnedSweep
    # The names of the columns, by argument.
    columns: dict[str, str]
    # `Sample.ties` by stratum. They are of the whole sample, even when this is a part of it.
    stratum_ties: "pd.Series[Any] | None"

    @property
    def direction(self) -> Direction:
        return self.source.direction

    @property
    def is_weighted(self) -> bool:
        return self.binned.is_weighted

    @property
    def has_strata(self) -> bool:
        return "strata" in self.columns

    @cached_property
    def units(self) -> Units | None:
        if "cluster" in self.columns:
            return count_clusters(self.source, self.columns["cluster"])
        return count_strata(self.source, self.columns["strata"]) if self.has_strata else None

    def sample(self) -> Sample:
        return self.remember("sample", self._make_sample)

    def _make_sample(self) -> Sample:
        source, binned, columns = self.source, self.binned, self.columns
        if self.units is not None and self.units.kind == "cluster":
            return sample_of_clusters(source, binned, columns["cluster"], self.units.size)
        if self.stratum_ties is not None:
            return sample_of_strata(source, binned, columns["strata"], self.stratum_ties)
        return Sample.of_sweep(binned)

    @property
    def number_columns(self) -> list[str]:
        frame = self.source.frame
        types = zip(frame.names, frame.query.collect_schema().dtypes(), strict=True)
        return [name for name, dtype in types if isinstance(name, str) and dtype.is_numeric()]

    def priced_sweep(self, costs: Costs) -> BinnedSweep:
        # Only the columns take a query, so typing another number for a cost takes none.
        columns = Costs(**costs_by_row(costs))
        return self.remember_latest(
            "priced sweep", columns, lambda: priced_sweep(self.source, costs)
        )

    def priced_sample(self, costs: Costs) -> PricedSample:
        units = self.units
        name = self.columns.get("cluster")
        clusters = None if units is None or name is None else (name, units.size)
        return priced_sample(self.source, self.binned, costs, clusters)

    @property
    def size(self) -> int:
        return sum(self.source.class_rows)

    @property
    def sweep(self) -> BinnedSweep:
        return self.binned

    def prepare(self, threshold: float) -> None:
        self.counts(threshold)

    def _lacks_rows(self, purpose: str) -> ValueError:
        return ValueError(
            f"{purpose} needs the rows in memory, but these stay in their engine. Collect a sample "
            "of them, and evaluate that."
        )

    def take_rows(self, wanted: RowRange) -> Any:
        found = self.list_rows(wanted, highest_first=wanted.start > -math.inf)
        if found.is_cut_short:
            warn(
                f"These are only the {MOST_ROWS:,} most confident rows. Filter your table for all."
            )
        table, _ = found.page(slice(found.count))
        return table.rename_axis(None)

    def list_rows(self, wanted: RowRange, highest_first: bool) -> RowList:
        table, scores = self.source.page(wanted, self.binned, is_descending=highest_first)
        own_scores = self.direction.turn(scores.to_numpy())
        return RowList(
            count=len(table),
            page=lambda span: (table.iloc[span].rename_axis(_INDEX_NAME), own_scores[span]),
            is_cut_short=len(table) == MOST_ROWS,
        )

    def split(self, by: Any) -> Split:
        names = [by] if isinstance(by, str) else by
        source = self.source
        if (
            not isinstance(names, list | tuple)
            or not names
            or not all(isinstance(n, str) for n in names)
        ):
            raise TypeError("data stays in its engine, so by must name one or more of its columns.")
        keys = [source.frame.labels("by", name) for name in names]
        # Counting them first keeps an id from bringing the whole table back.
        named_keys = {f"by{index}": key for index, key in enumerate(keys)}
        distinct = source.frame.query.select(**named_keys).unique().select(nw.len())
        check_count(int(fetch(distinct, "Counting the groups").iloc[0].sum()))
        table = source.bins(names)
        recounts = Recounts(source, names)
        grouping = code_groups([table[name] for name in named_keys])
        members: dict[Hashable, EngineData] = {}
        for code, part in table.groupby(grouping.codes):
            group = grouping.values[int(str(code))]
            raw_keys = list(dict.fromkeys(raw_group_keys(part, names)))
            is_member = [
                is_any_of(key, list(dict.fromkeys(values)))
                for key, values in zip(keys, zip(*raw_keys, strict=True), strict=True)
            ]
            members[group] = self._part(group, part, is_member, partial(recounts.points, raw_keys))
        return Split(members, list(names), None)

    def split_by_period(self, by: Any, freq: str) -> Split:
        stamps = date_stamps(self.source.frame, by, freq)
        table = self.source.bins([stamps])
        recounts = Recounts(self.source, [stamps])
        periods = code_periods(dates_of(table["by0"]), freq)
        members: dict[Hashable, TwoClassData] = {
            key: EmptyData.like(self) for key in periods.values
        }
        for code, part in table.groupby(periods.codes):
            period = periods.values[int(str(code))]
            raw_keys = list(dict.fromkeys(raw_group_keys(part, [stamps])))
            is_member = stamps.is_between(min(raw_keys)[0], max(raw_keys)[0])
            members[period] = self._part(
                period, part, [is_member], partial(recounts.points, raw_keys)
            )
        return Split(members, [by], None)

    def _part(
        self,
        key: Hashable,
        bins: pd.DataFrame,
        is_member: list[nw.Expr],
        recount: Callable[[Floats], Points],
    ) -> "EngineData":
        if with_weight(bins).empty:
            raise weightless_group_error(key)
        frame = self.source.frame.filter(*is_member)
        own = replace(self.source, frame=frame, class_rows=class_rows(bins))
        return replace(self, dropped=0, source=own, binned=sweep_of(own, bins, recount))

    def to_stored(self) -> dict[str, Any]:
        """Keep the query, which is run again on opening."""
        return (
            super().to_stored()
            | self.source.frame.to_stored()
            | {"columns": self.columns, "direction": self.direction.value}
        )
