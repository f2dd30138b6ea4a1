"""The queries that an evaluation asks of its table."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import narwhals.stable.v2 as nw
import pandas as pd

from ..._core.binned import Span
from ..._core.direction import Direction
from ..._core.sweep import Sweep
from ..rows import RowRange
from .frames import Frame
from .grid import Grid
from .query import Lazy, fetch

MOST_ROWS = 1000

# What to count by: names of the user's columns, or columns worked out from them.
Keys: TypeAlias = Sequence[str | nw.Expr]


def _equals(column: nw.Expr, value: Any) -> nw.Expr:
    if value is None:
        return column.is_null()
    # Dask can look an interval of pandas.cut up, but cannot compare a column with one.
    is_equal = column.is_in([value]) if isinstance(value, pd.Interval) else column == value
    return ~column.is_null() & is_equal


def is_any_of(column: nw.Expr, values: Sequence[Any]) -> nw.Expr:
    """Match values, of which None stands for a null."""
    tests = [_equals(column, value) for value in values]
    return nw.any_horizontal(*(tests or [column.is_null() & ~column.is_null()]), ignore_nulls=True)


def class_rows(table: pd.DataFrame) -> tuple[int, int]:
    """Add up the positive and the negative rows that a query has counted."""
    is_positive = table["positive"].to_numpy(dtype=bool)
    return int(table["rows"][is_positive].sum()), int(table["rows"][~is_positive].sum())


def check_unchanged(found: object, expected: object) -> None:
    if found != expected:
        raise ValueError(
            "The table changed between two queries, so its counts would not add up. If it draws a "
            "random sample, give that a seed, or store its rows in a table or a file first. If "
            "rows were added or removed, make the evaluation again."
        )


@dataclass(frozen=True, eq=False)
class Source:
    """The complete rows of a table, and how to read their label, score and weight."""

    frame: Frame
    label: nw.Expr
    # On the sweep's scale, as 64-bit floats, which hold every narrower score exactly.
    score: nw.Expr
    direction: Direction
    weight: nw.Expr | None
    grid: Grid
    # Every spelling of the positive class.
    positives: list[Any]
    holds_probabilities: bool
    # How many positive and negative rows every query should find.
    class_rows: tuple[int, int]
    # More columns for every query to add up, by their names in its result.
    extras: Mapping[str, nw.Expr] = field(default_factory=dict)

    @property
    def is_positive(self) -> nw.Expr:
        return is_any_of(self.label, self.positives)

    def within(self, tests: Sequence[nw.Expr], bins: pd.DataFrame) -> "Source":
        """Keep the rows that pass some tests. Those have been counted in `bins` already."""
        return replace(self, frame=self.frame.filter(*tests), class_rows=class_rows(bins))

    def selected(self, by: Keys) -> Lazy:
        weight = {} if self.weight is None else {"weight": self.weight}
        keys = (self.frame.labels("by", key) if isinstance(key, str) else key for key in by)
        groups = {f"by{index}": key for index, key in enumerate(keys)}
        return self.frame.query.select(
            positive=self.is_positive, score=self.score, **weight, **groups, **self.extras
        )

    def bins(self, by: Keys, regroup: Callable[[Lazy], Lazy] | None = None) -> pd.DataFrame:
        """Count by group, class and bin, with the lowest and the highest score of each."""
        rows = self.grid.with_bins(self.selected(by))
        # This comes last, because Dask mixes rows up if columns are combined after a join.
        rows = rows if regroup is None else regroup(rows)
        table = self._summary(rows, by, "Counting the scores")
        check_unchanged(class_rows(table), self.class_rows)
        return table

    def bins_within(self, spans: Sequence[Span], grid: Grid | None) -> pd.DataFrame:
        """Count some spans of score again: on a finer grid, or without one score by score."""
        tests = (nw.col("score").is_between(low, high) for low, high in spans)
        frame = self.selected(()).filter(nw.any_horizontal(*tests, ignore_nulls=True))
        frame = frame.with_columns(bin=nw.col("score")) if grid is None else grid.with_bins(frame)
        return self._summary(frame, (), "Looking closer")

    def _summary(self, frame: Lazy, by: Keys, purpose: str) -> pd.DataFrame:
        score = nw.col("score")
        sums = {}
        keys = ["positive", "bin", *(f"by{index}" for index in range(len(by)))]
        if self.weight is not None:
            weight = nw.col("weight")
            sums = {"weights": weight, "squared_weights": weight * weight}
            # Rows of no weight are counted apart, so that they add no threshold.
            frame = frame.with_columns(has_weight=weight > 0)
            keys = [*keys, "has_weight"]
        if self.holds_probabilities:
            weighted = score * sums["weights"] if sums else score
            sums |= {"scores": weighted, "squared_scores": weighted * score}
        summary = frame.with_columns(lows=score, highs=score, **sums).group_by(keys)
        totals = [
            nw.col("lows").min(),
            nw.col("highs").max(),
            *(nw.col(n).sum() for n in (*sums, *self.extras)),
        ]
        return fetch(summary.agg(*totals, rows=nw.len()), purpose)

    def split_at(self, cut: float, by: Keys) -> pd.DataFrame:
        """Count by group, class and side of one threshold."""
        keys = ["positive", "flagged", *(f"by{index}" for index in range(len(by)))]
        sums = {} if self.weight is None else {"weights": nw.col("weight").sum()}
        frame = self.selected(by).with_columns(flagged=nw.col("score") >= cut)
        extras = (nw.col(name).sum() for name in self.extras)
        table = fetch(
            frame.group_by(keys).agg(*extras, rows=nw.len(), **sums),
            f"Counting at {self.direction.turn(cut):g}",
        )
        check_unchanged(class_rows(table), self.class_rows)
        return table if sums else table.assign(weights=table["rows"])

    def page(
        self, wanted: RowRange, sweep: Sweep, *, is_descending: bool
    ) -> tuple[pd.DataFrame, "pd.Series[Any]"]:
        """Fetch the rows of a range with the highest or the lowest scores, and those scores."""
        query = self.frame.query
        name = nw.generate_temporary_column_name(8, query.collect_schema().names())

        def reaches(end: float) -> nw.Expr:
            if abs(cut := float(sweep.in_score_type(end))) < sys.float_info.max:
                return nw.col(name) >= cut
            # Not every engine can write an infinity, and every score is finite.
            return nw.col(name).is_null() if cut > 0 else ~nw.col(name).is_null()

        tests = [reaches(wanted.start), ~reaches(wanted.end)]
        if wanted.is_positive is not None:
            tests.append(self.is_positive if wanted.is_positive else ~self.is_positive)
        query = query.with_columns(self.score.alias(name)).filter(*tests)
        table = fetch(query.top_k(MOST_ROWS, by=name, reverse=not is_descending), "Fetching rows")
        table = table.sort_values(name, ascending=not is_descending, ignore_index=True)
        return table.drop(columns=name).set_axis(self.frame.names, axis=1), table[name]
