"""The data of an evaluation whose rows stay in an engine."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import narwhals.stable.v2 as nw
import pandas as pd

from ..._core.binned import BinnedSweep
from ..._core.counts import Outcome
from ..classes.labels import Classes
from ..data.sampling import Sample, Units
from ..data.two_classes import RowList, Split, TwoClassData
from ..data.unlabelled import stored_unlabelled
from ..groups import check_count, code_groups, weightless_group_error
from ..notices import warn
from .bins import first_bins, sweep_of, unlabelled_bins, with_weight
from .frames import Frame
from .query import fetch
from .reading import read_source
from .recounts import Recounts, raw_group_keys
from .source import MOST_ROWS, Source, class_rows, is_any_of
from .units import count_clusters, count_strata, read_strata, sample_of_clusters, sample_of_strata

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

    @classmethod
    def read(
        cls,
        frame: Frame,
        columns: dict[str, Any],
        pos_label: object,
        missing: str,
        name: str | None,
    ) -> "EngineData":
        reading = read_source(frame, columns, pos_label, missing)
        source, table = first_bins(reading.source, reading.score_range)
        data = cls(
            classes=reading.classes,
            name=name,
            dropped=reading.dropped,
            source=source,
            binned=sweep_of(source, table, partial(Recounts(source, ()).points, [()])),
            columns=columns,
            stratum_ties=read_strata(source, columns["strata"]) if "strata" in columns else None,
        )
        if reading.unlabelled is None:
            return data
        if data.has_strata:
            raise ValueError(
                "Some rows of this sample have no label, so their strata need new weights. "
                "Collect the sample into memory, where that is done for you."
            )
        unlabelled = unlabelled_bins(reading.unlabelled)
        return (
            replace(data, unlabelled=unlabelled) if unlabelled.score_unlike(data.binned) else data
        )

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

    def outcome_rows(self, outcome: Outcome, threshold: float | None) -> Any:
        found = self.list_rows(outcome, threshold, highest_first=outcome in ("tp", "fp"))
        if found.is_cut_short:
            warn(
                f"These are only the {MOST_ROWS:,} most confident rows. Filter your table for all."
            )
        table, _ = found.page(slice(found.count))
        return table.rename_axis(None)

    def list_rows(self, outcome: Outcome, threshold: float | None, highest_first: bool) -> RowList:
        assert threshold is not None
        table, scores = self.source.page(
            outcome, self.binned, threshold, is_descending=highest_first
        )
        return RowList(
            count=len(table),
            page=lambda span: (table.iloc[span].rename_axis(_INDEX_NAME), scores.to_numpy()[span]),
            is_cut_short=len(table) == MOST_ROWS,
        )

    def split(self, by: Any) -> Split:
        names, source = [by] if isinstance(by, str) else by, self.source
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
        table, recounts = source.bins(names), Recounts(source, names)
        grouping = code_groups([table[name] for name in named_keys])
        members: dict[Hashable, EngineData] = {}
        for code, part in table.groupby(grouping.codes):
            group = grouping.values[int(str(code))]
            if with_weight(part).empty:
                raise weightless_group_error(group)
            raw_keys = list(dict.fromkeys(raw_group_keys(part, names)))
            is_member = [
                is_any_of(key, list(dict.fromkeys(values)))
                for key, values in zip(keys, zip(*raw_keys, strict=True), strict=True)
            ]
            own = replace(
                source, frame=source.frame.filter(*is_member), class_rows=class_rows(part)
            )
            binned = sweep_of(own, part, partial(recounts.points, raw_keys))
            members[group] = replace(self, dropped=0, source=own, binned=binned)
        return Split(members, list(names), None)

    def to_stored(self) -> dict[str, Any]:
        """Keep the query, which is run again on opening."""
        return super().to_stored() | self.source.frame.to_stored() | {"columns": self.columns}

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "EngineData":
        classes, frame = Classes(*stored["labels"]), Frame.from_stored(stored)
        data = cls.read(frame, stored["columns"], classes.positive, "drop", stored["name"])
        return replace(
            data, classes=classes, dropped=stored["dropped"], unlabelled=stored_unlabelled(stored)
        )
