"""Data with two classes whose rows are in memory."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from .._core.costs import Costs, costs_by_row
from .._core.counts import ACCOUNTS, Counts, Floats, Mask, Numbers
from .._core.direction import Direction
from .._core.grouping import in_score_order, indices_by_code, page_by_score
from .._core.sweep import NO_SCORE, Sweep
from .columns.containers import Column
from .cross_validation import CrossValidation
from .empty import EmptyData
from .groups import read_groups, weightless_group_error
from .labels import Classes
from .left_out import LeftOutRows, allow_for, with_rows
from .periods import Frequency, code_periods, read_dates
from .prices import PricedSample, priced_sample, read_prices
from .rows import RowRange, Rows
from .sampling import Sample, Tally, Units
from .source_rows import SourceRows
from .two_classes import RowList, Split, TwoClassData, outcome_column
from .uneven_gaps import stored_gaps

# Predicted labels are swept as scores of 0 and 1, so this threshold gives their counts.
_PREDICTED_POSITIVE = 1.0


@dataclass(frozen=True, kw_only=True, eq=False)
class MemoryData(TwoClassData):
    """Labelled rows, each with a score or with a predicted label."""

    rows: Rows
    left_out: LeftOutRows | None = None
    _sorted: Sweep = field(init=False)
    # Only data that has no scores is ever asked what it was made from.
    made_from = "predicted labels"

    def __post_init__(self) -> None:
        super().__post_init__()
        rows = self.rows
        sweep = Sweep.of(rows.is_positive, rows.scores_or_flags, rows.weights)
        object.__setattr__(self, "_sorted", sweep)

    @classmethod
    def with_gaps(cls, rows: Rows, left_out: LeftOutRows | None, **fields: Any) -> Self:
        """Make data that allows for the rows that were left out."""
        if left_out is None or not len(left_out):
            return cls(rows=rows, **fields)
        rows, unlabelled, scoreless = allow_for(left_out, rows)
        gaps: dict[str, Any] = {"unlabelled": unlabelled, "scoreless": scoreless}
        return cls(rows=rows, left_out=left_out, **gaps, **fields)

    @cached_property
    def with_unlabelled(self) -> TwoClassData:
        if self.left_out is None or not len(unlabelled := self.left_out.unlabelled):
            return self
        rows = with_rows(self.rows, unlabelled)
        return MemoryData(classes=self.classes, name=self.name, rows=rows)

    def with_unscored(self) -> TwoClassData:
        if self.left_out is None or not len(scoreless := self.left_out.scoreless):
            return self

        def take_back() -> TwoClassData:
            assert self.left_out is not None
            rest = self.left_out.select(~np.isin(self.left_out.positions, scoreless.positions))
            fields: dict[str, Any] = {"classes": self.classes, "name": self.name}
            dropped = self.dropped - len(scoreless)
            return MemoryData.with_gaps(
                with_rows(self.rows, scoreless), rest, dropped=dropped, **fields
            )

        return self.remember("with unscored", take_back)

    @property
    def sweep(self) -> Sweep | None:
        return None if self.rows.scores is None else self._sorted

    @property
    def direction(self) -> Direction:
        return self.rows.direction

    @property
    def rows_in_memory(self) -> Rows:
        return self.rows

    @property
    def is_weighted(self) -> bool:
        return self.rows.weights is not None

    @property
    def has_strata(self) -> bool:
        return self.rows.strata is not None

    @cached_property
    def units(self) -> Units | None:
        rows = self.rows
        if rows.clusters is not None:
            has_weight = None if rows.weights is None else rows.weights > 0
            return Units.of_rows(rows.clusters, rows.is_positive, has_weight)
        if rows.strata is not None:
            return Units("strata", int(np.count_nonzero(np.bincount(rows.strata))))
        return None

    def sample(self) -> Sample:
        return self.remember("sample", self._make_sample)

    def _make_sample(self) -> Sample:
        rows = self.rows
        # Beside clusters, strata are left aside. They could only make an interval narrower.
        units = rows.strata if rows.clusters is None else rows.clusters
        if units is None and not self.unscored_rows:
            return Sample.of_sweep(self._sorted)
        tallies = []
        for is_positive in (True, False):
            members = self.in_sweep_order(is_positive)
            scores = rows.scores_or_flags[members]
            weights = None if rows.weights is None else rows.weights[members]
            tallies.append(
                Tally.of_rows(scores, weights, None if units is None else units[members])
            )
        positives, negatives = tallies
        if rows.clusters is None:
            return Sample(positives, negatives, rows.stratum_ties)
        return Sample.of_clusters(positives, negatives)

    def in_sweep_order(self, is_positive: bool) -> Numbers:
        """Give the indices of a class's rows as the sweep has them, after any with no score."""

        def sort() -> Numbers:
            rows = self.rows
            has_weight = True if rows.weights is None else rows.weights > 0
            members = np.flatnonzero((rows.is_positive == is_positive) & has_weight)
            return in_score_order(rows.scores_or_flags, members)

        return self.remember(("order", is_positive), sort)

    @property
    def number_columns(self) -> list[str]:
        table = self.rows.source_rows.table
        return [] if table is None else table.number_columns

    def _prices(self, costs: Costs) -> dict[str, Floats]:
        by_row = costs_by_row(costs)
        return {name: read_prices(self.rows, name, cost) for name, cost in by_row.items()}

    def priced_sweep(self, costs: Costs) -> Sweep:
        def charge() -> Sweep:
            prices = self._prices(costs)
            weights = self.rows.weights
            charges = {}
            for name, account in ACCOUNTS.items():
                if account.cost in prices:
                    members = self.in_sweep_order(account.is_of_positives)
                    each = prices[account.cost].take(members)
                    charges[name] = each if weights is None else each * weights[members]
            return self._sorted.with_charges(charges)

        return self.remember_latest("priced sweep", costs, charge)

    def priced_sample(self, costs: Costs) -> PricedSample:
        return priced_sample(self.rows, costs, self._prices(costs))

    @property
    def size(self) -> int:
        return len(self.rows.is_positive)

    def counts(self, threshold: float | None) -> Counts:
        return self._sorted.counts(self.as_sweep(threshold)[1])

    def as_sweep(self, threshold: float | None) -> tuple[Sweep, float]:
        cut = _PREDICTED_POSITIVE if threshold is None else self.direction.turn(threshold)
        return self._sorted, cut

    def scored_by(self, cross_validation: CrossValidation) -> "MemoryData":
        return replace(self, rows=replace(self.rows, cross_validation=cross_validation))

    def as_predictions(self, is_flagged: Mask) -> "MemoryData":
        """Give the same rows with decisions in place of their scores."""
        rows = replace(self.rows, scores=None, predictions=is_flagged, direction=Direction.UP)
        return replace(self, rows=rows, unlabelled=None, left_out=None)

    @property
    def passed_as(self) -> dict[str, Any]:
        rows = self.rows
        names = rows.column_names
        arguments = ["y_true", "y_pred" if rows.scores is None else "y_score"]
        if rows.weights is not None:
            arguments.append("sample_weight")
        # Repeated rows are made clusters without the argument. An older pickle has no names.
        if rows.clusters is not None and (not names or "cluster" in names):
            arguments.append("cluster")
        if rows.strata is not None:
            arguments.append("strata")
        return {argument: names.get(argument) for argument in arguments}

    def values_passed_as(self, argument: str) -> Column:
        """Give values that would be read as this argument's were, for every row that came in."""
        rows, left_out = self.rows.as_drawn(), self.left_out
        if argument in ("y_true", "y_pred"):
            codes = self._spread_out(rows.is_positive, left_out and left_out.known_labels)
            if argument == "y_pred":
                codes = self._spread_out(rows.predictions, left_out and left_out.scores)
            labels = pd.Index(self.classes.labels[::-1], dtype=object, tupleize_cols=False)
            values: Any = pd.Categorical.from_codes(
                np.nan_to_num(codes, nan=-1).astype(int), labels
            )
        elif argument == "y_score":
            scores = self._spread_out(rows.scores, left_out and left_out.scores)
            values = self.direction.turn(np.where(scores == NO_SCORE, np.nan, scores))
        elif argument == "sample_weight":
            values = self._spread_out(rows.weights, left_out and left_out.weights)
        else:
            name = "clusters" if argument == "cluster" else "strata"
            codes = self._spread_out(getattr(rows, name), getattr(left_out, name, None))
            values = np.where(codes < 0, np.nan, codes)
        return pd.Series(values, index=rows.source_rows.given)

    def _spread_out(self, counted: Any, left_out: Any) -> Floats:
        """Put values back in the places of their rows, with NaN where a row has none."""
        source_rows = self.rows.source_rows
        dtype = counted.dtype if counted.dtype.kind == "f" else np.float64
        values = np.full(len(source_rows.given), np.nan, dtype=dtype)
        values[source_rows.positions] = counted
        if self.left_out is not None and left_out is not None:
            values[self.left_out.positions] = left_out
        return values

    def take_rows(self, wanted: RowRange) -> Any:
        return self.rows.take(self.rows.find(wanted), self.classes)

    def take_rows_with_outcomes(self, wanted: Mapping[str, RowRange]) -> Any:
        codes = np.full(len(self.rows.is_positive), -1, dtype=np.int8)
        for code, each in enumerate(wanted.values()):
            codes[self.rows.find(each)] = code
        indices = np.flatnonzero(codes >= 0)
        outcomes = np.array(list(wanted))[codes[indices]]
        source_rows = self.rows.source_rows
        if source_rows.table is None:
            return self.rows.take(indices, self.classes).assign(outcome=outcomes)
        name = outcome_column(source_rows.table.names)
        return source_rows.table.take_with(source_rows.positions[indices], {name: outcomes})

    def list_rows(self, wanted: RowRange, highest_first: bool) -> RowList:
        rows = self.rows
        found = self.rows.find(wanted)

        def page(span: slice) -> tuple[pd.DataFrame, Numbers | None]:
            if rows.scores is None:
                return rows.take(found[span], self.classes, as_pandas=True), None
            indices = page_by_score(found, rows.scores, span, highest_first=highest_first)
            return rows.take(indices, self.classes, as_pandas=True), rows.own_scores(indices)

        return RowList(len(found), page, indices=found)

    @property
    def rows_to_split(self) -> SourceRows:
        """The rows that count, and then those that were left out. Each has its own group."""
        own = self.rows.source_rows
        return own if self.left_out is None else own.followed_by(self.left_out.positions)

    def split(self, by: Any) -> Split:
        grouping, names = read_groups(self.rows_to_split, by)
        return self.split_as_stored(grouping.values, names, grouping.codes)

    def split_by_period(self, by: Any, freq: Frequency) -> Split:
        column = self.rows_to_split.read_column("by", by)
        periods = code_periods(read_dates(column, required=self.size), freq)
        return self.split_as_stored(periods.values, [column.name], periods.codes)

    def split_as_stored(self, keys: list[Any], names: list[Any], codes: Numbers | None) -> Split:
        assert codes is not None
        counted = indices_by_code(codes[: self.size], len(keys))
        # The first list here is of the rows that have no date, and so no period.
        left_out = indices_by_code(codes[self.size :] + 1, len(keys) + 1)[1:]
        parts = {
            key: self._part(key, indices, gaps)
            for key, indices, gaps in zip(keys, counted, left_out, strict=True)
        }
        return Split(parts, names, codes)

    def _part(self, key: object, indices: Numbers, gaps: Numbers) -> TwoClassData:
        """Take some of the rows that count, and some of those that were left out."""
        rows = self.rows.as_drawn().select(indices)
        if len(indices) and rows.weights is not None and not rows.weights.any():
            raise weightless_group_error(key)
        if self.left_out is None:
            # A pickle of format 2 does not say where its gaps were, so any part may have them.
            return replace(self, rows=rows, dropped=0) if len(indices) else EmptyData.like(self)

        own = self.left_out.select(gaps)
        if len(indices):
            return MemoryData.with_gaps(
                rows,
                own,
                classes=self.classes,
                name=self.name,
                dropped=len(own),
                keeps_unscored=self.keeps_unscored,
            )
        if not len(own.unlabelled):
            return EmptyData.like(self, len(own))
        rows = with_rows(rows, own.unlabelled)
        return EmptyData.like(
            self, len(own), MemoryData(classes=self.classes, name=None, rows=rows)
        )

    def to_stored(self) -> dict[str, Any]:
        left_out = None if self.left_out is None else self.left_out.to_stored()
        return super().to_stored() | {"rows": self.rows.to_stored(), "left_out": left_out}

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "MemoryData":
        left_out = stored.get("left_out")
        return cls(
            classes=Classes(*stored["labels"]),
            name=stored["name"],
            rows=Rows.from_stored(stored["rows"]),
            left_out=left_out and LeftOutRows(**left_out),
            **stored_gaps(stored),
        )
