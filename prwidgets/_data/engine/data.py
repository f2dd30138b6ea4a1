"""The data of an evaluation whose rows stay in an engine."""

import math
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, Literal, TypeAlias

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from ..._core.binned import BinnedSweep
from ..._core.costs import Costs, costs_by_row
from ..._core.counts import Floats, Points
from ..._core.direction import Direction
from ..empty import EmptyData
from ..groups import check_count, code_groups, weightless_group_error
from ..labels import Coded
from ..notices import warn
from ..periods import Frequency, code_periods
from ..prices import PricedSample
from ..rows import RowRange
from ..sampling import Sample, Units
from ..two_classes import RowList, Split, TwoClassData
from .bins import scoreless_of, sweep_of, unlabelled_bins, with_weight
from .frames import Frame
from .periods import date_stamps, dates_of
from .prices import priced_sample, priced_sweep
from .query import fetch
from .recounts import Recounts, raw_group_keys
from .source import MOST_ROWS, Keys, Source, is_any_of
from .units import count_clusters, count_strata, sample_of_clusters, sample_of_strata

# An engine's rows have no index, so the one that is shown must not pass for their place in it.
_INDEX_NAME = "place in this list"

# Rows are left out for lacking only a label, only a score, or something else. The last kind here is
# not left out: it is the rows that count together with the first kind.
GapKind: TypeAlias = Literal["unlabelled", "scoreless", "other", "with unlabelled"]


@dataclass(frozen=True, kw_only=True, eq=False)
class EngineData(TwoClassData):
    """Counts in bins, and the way back to the engine for anything finer."""

    source: Source
    binned: BinnedSweep
    # The names of the columns, by argument.
    columns: dict[str, str]
    # `Sample.ties` by stratum. They are of the whole sample, even when this is a part of it.
    stratum_ties: "pd.Series[Any] | None"
    # The user's own query, with the rows that have gaps.
    given: Frame
    # The ways to those rows. Only the kinds that occur have an entry.
    gap_sources: Mapping[GapKind, Source] = field(default_factory=dict)

    def allowing_for(self, gap_bins: Mapping[GapKind, pd.DataFrame]) -> "EngineData":
        """Test whether the rows that were left out could bias the rest. Take their bins."""
        unlabelled = scoreless = None
        if "unlabelled" in gap_bins:
            found = unlabelled_bins(self.gap_sources["unlabelled"], gap_bins["unlabelled"])
            unlabelled = found if found.count and found.score_unlike(self.binned) else None
        if "scoreless" in gap_bins:
            counted = scoreless_of(gap_bins["scoreless"])
            scoreless = counted if counted.follow_the_label(*self.source.class_rows) else None
        return replace(self, unlabelled=unlabelled, scoreless=scoreless)

    @property
    def with_unlabelled(self) -> TwoClassData:
        if (source := self.gap_sources.get("with unlabelled")) is None:
            return self
        recount = partial(Recounts(source, ()).points, [()])
        return self.remember("with unlabelled", lambda: self._of(source, source.bins(()), recount))

    def with_unscored(self) -> TwoClassData:
        if "scoreless" in self.gap_sources:
            raise ValueError(
                "The decision leaves a row with no score unflagged, but these rows were left out "
                "by their database. In your query, give them a score that the rule does not flag."
            )
        return self

    def _of(
        self, source: Source, bins: pd.DataFrame, recount: Callable[[Floats], Points]
    ) -> "EngineData":
        """Give data like this, but of other rows that have no gaps."""
        binned = sweep_of(source, bins, recount)
        return replace(
            self, dropped=0, source=source, binned=binned, given=source.frame, gap_sources={}
        )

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
            return sample_of_clusters(source, binned, columns["cluster"], self.units)
        if self.stratum_ties is not None:
            return sample_of_strata(source, binned, columns["strata"], self.stratum_ties)
        return Sample.of_sweep(binned)

    @property
    def passed_as(self) -> dict[str, Any]:
        return self.columns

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
            f"{purpose} needs the rows in memory, but these are in a database or a lazy frame. "
            "Collect a sample of them, and evaluate that."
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
            raise TypeError("data is not in memory, so by must name one or more of its columns.")
        keys = [source.frame.labels("by", name) for name in names]
        # Counting them first keeps an id from bringing the whole table back.
        named_keys = {f"by{index}": key for index, key in enumerate(keys)}
        distinct = source.frame.query.select(**named_keys).unique().select(nw.len())
        check_count(int(fetch(distinct, "Counting the groups").iloc[0].sum()))

        def tests_for(raw_keys: list[tuple[Any, ...]]) -> list[nw.Expr]:
            columns = zip(keys, zip(*raw_keys, strict=True), strict=True)
            return [is_any_of(key, list(dict.fromkeys(values))) for key, values in columns]

        def code(table: pd.DataFrame) -> Coded:
            return code_groups([table[name] for name in named_keys])

        return Split(self._parts(names, code, tests_for), list(names), None)

    def split_by_period(self, by: Any, freq: Frequency) -> Split:
        stamps = date_stamps(self.source.frame, by, freq)
        parts = self._parts(
            [stamps],
            lambda table: code_periods(dates_of(table["by0"]), freq),
            lambda raw_keys: [stamps.is_between(min(raw_keys)[0], max(raw_keys)[0])],
        )
        return Split(parts, [by], None)

    def _parts(
        self,
        by: Keys,
        code: Callable[[pd.DataFrame], Coded],
        tests_for: Callable[[list[tuple[Any, ...]]], list[nw.Expr]],
    ) -> dict[Hashable, TwoClassData]:
        """Split the rows that count and the rows with gaps alike, with one query for each kind.

        `code` gives the part of each row of a table of bins. `tests_for` takes the values that one
        part has in the engine, and gives the filter for its rows.
        """
        sources: dict[Any, Source] = {"counted": self.source, **self.gap_sources}
        recounts = {kind: Recounts(source, by) for kind, source in sources.items()}
        tables = {kind: source.bins(by) for kind, source in sources.items()}
        every = pd.concat(tables.values(), ignore_index=True)
        grouping = code(every)
        ends = np.cumsum([len(table) for table in tables.values()])
        by_code: dict[Any, dict[Any, pd.DataFrame]] = {
            kind: dict(list(table.groupby(codes)))
            for (kind, table), codes in zip(
                tables.items(), np.split(grouping.codes, ends[:-1]), strict=True
            )
        }

        parts: dict[Hashable, TwoClassData] = {}
        for place, key in enumerate(grouping.values):
            bins = {kind: each[place] for kind, each in by_code.items() if place in each}
            found = (raw for table in bins.values() for raw in raw_group_keys(table, by))
            raw_keys = list(dict.fromkeys(found))
            tests = tests_for(raw_keys) if raw_keys else []
            own = {kind: sources[kind].within(tests, table) for kind, table in bins.items()}
            datas = {
                kind: self._of(own[kind], bins[kind], partial(recounts[kind].points, raw_keys))
                for kind in ("counted", "with unlabelled")
                if kind in bins
            }
            if "counted" in bins and with_weight(bins["counted"]).empty:
                raise weightless_group_error(key)
            parts[key] = self._part(datas, own, bins, tests)
        return parts

    def _part(
        self,
        datas: Mapping[str, "EngineData"],
        sources: Mapping[Any, Source],
        bins: Mapping[Any, pd.DataFrame],
        tests: list[nw.Expr],
    ) -> TwoClassData:
        """Put one part together from what it has of each kind of row."""
        gaps = {kind: sources[kind] for kind in self.gap_sources if kind in sources}
        with_unlabelled = gaps.pop("with unlabelled", None)
        dropped = sum(sum(source.class_rows) for source in gaps.values())
        if "counted" not in datas:
            return EmptyData.like(self, dropped, datas.get("with unlabelled"))
        # A pickle of format 2 does not say where its gaps were, so any part may have them.
        if not self.gap_sources:
            return datas["counted"]

        if with_unlabelled is not None and "unlabelled" in gaps:
            gaps["with unlabelled"] = with_unlabelled
        given = self.given.filter(*tests)
        part = replace(datas["counted"], dropped=dropped, given=given, gap_sources=gaps)
        part = part.allowing_for(bins)
        if "unlabelled" in gaps:
            part.remember("with unlabelled", lambda: datas["with unlabelled"])
        return part

    def to_stored(self) -> dict[str, Any]:
        """Keep the query, which is run again on opening."""
        return (
            super().to_stored()
            | self.given.to_stored()
            | {"columns": self.columns, "direction": self.direction.value}
        )
