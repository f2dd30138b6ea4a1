"""The queries that an evaluation asks of its table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from ..._core.counts import Outcome
from ..._core.sweep import Sweep
from .query import Lazy, fetch

MOST_ROWS = 1000
_FINER_LEVELS = 10


def is_any_of(column: nw.Expr, values: Sequence[Any]) -> nw.Expr:
    """Match values, of which None stands for a null."""
    tests = [column.is_null() if v is None else ~column.is_null() & (column == v) for v in values]
    return nw.any_horizontal(*(tests or [column.is_null() & ~column.is_null()]), ignore_nulls=True)


@dataclass(frozen=True, eq=False)
class Source:
    """The complete rows of a table, and how to read their label, score and weight."""

    frame: Lazy
    label: nw.Expr
    # As 64-bit floats, which hold every narrower score exactly.
    score: nw.Expr
    weight: nw.Expr | None
    dtype: np.dtype[Any]
    # Every spelling of the positive class.
    positives: list[Any]
    score_range: tuple[float, float]

    @property
    def step(self) -> float:
        """The width of the widest bins: a power of ten, so that round thresholds are edges."""
        lowest, highest = self.score_range
        size = max(abs(lowest), abs(highest))
        return float(
            f"1e{math.floor(math.log10(max((highest - lowest) / 500, size * 1e-11, 1e-290)))}"
        )

    @property
    def _holds_probabilities(self) -> bool:
        return self.score_range[0] >= 0 and self.score_range[1] <= 1

    def _counted(self, by: Sequence[str], **columns: nw.Expr) -> Lazy:
        weight = {} if self.weight is None else {"weight": self.weight}
        groups = {f"by{place}": nw.col(name) for place, name in enumerate(by)}
        is_positive = is_any_of(self.label, self.positives)
        frame = self.frame.select(positive=is_positive, score=self.score, **weight, **groups)
        frame = frame if self.weight is None else frame.filter(nw.col("weight") > 0)
        return frame.with_columns(**columns) if columns else frame

    def bins(self, by: Sequence[str]) -> pd.DataFrame:
        """Count by group, class and bin, with the lowest and the highest score of each.

        Bins narrow to two significant digits towards 0, and towards 1 for probabilities, where
        scores pile up. A score within rounding of an edge gets a bin to itself, so no engine's
        arithmetic can put it on the wrong side.
        """
        score, scale, scaled = nw.col("score"), nw.col("scale"), nw.col("scaled")
        distance = 0.5 - (score - 0.5).abs() if self._holds_probabilities else score.abs()
        scales = nw.lit(1 / self.step)
        for step in (self.step / 10**level for level in range(1, _FINER_LEVELS + 1)):
            scales = (
                nw.when(nw.col("distance") < 100 * step).then(nw.lit(1 / step)).otherwise(scales)
            )
        slack = 0.6 * float(np.finfo(self.dtype).eps) + 2e-15
        is_on_edge = (scaled - (scaled + 0.5).floor()).abs() <= slack * scaled.abs()
        frame = (
            self._counted(by, distance=distance)
            .with_columns(scale=scales)
            .with_columns(scaled=score * scale)
            .with_columns(
                bin=nw.when(is_on_edge).then(score).otherwise((scaled.floor() + 0.5) / scale)
            )
        )
        sums = {}
        if self.weight is not None:
            sums = {
                "weights": nw.col("weight"),
                "squared_weights": nw.col("weight") * nw.col("weight"),
            }
        if self._holds_probabilities:
            weighted = score * sums["weights"] if sums else score
            sums |= {"scores": weighted, "squared_scores": weighted * score}
        keys = ["positive", "bin", *(f"by{place}" for place in range(len(by)))]
        summary = frame.with_columns(lows=score, highs=score, **sums).group_by(keys)
        totals = [nw.col("lows").min(), nw.col("highs").max(), *(nw.col(n).sum() for n in sums)]
        return fetch(summary.agg(*totals, rows=nw.len()), "Counting the scores")

    def split_at(self, cut: float, by: Sequence[str]) -> pd.DataFrame:
        """Count by group, class and side of one threshold."""
        keys = ["positive", "flagged", *(f"by{place}" for place in range(len(by)))]
        total = nw.len() if self.weight is None else nw.col("weight").sum()
        frame = self._counted(by, flagged=nw.col("score") >= cut)
        return fetch(frame.group_by(keys).agg(weights=total), f"Counting at {cut:g}")

    def page(
        self, outcome: Outcome, sweep: Sweep, threshold: float, *, is_descending: bool
    ) -> tuple[pd.DataFrame, "pd.Series[Any]"]:
        """Fetch the rows of an outcome with the highest or the lowest scores, and those scores."""
        name = nw.generate_temporary_column_name(8, self.frame.collect_schema().names())
        is_positive = is_any_of(self.label, self.positives)
        cut = float(np.clip(sweep.in_score_type(threshold).astype(float), -1.79e308, 1.79e308))
        frame = self.frame.with_columns(self.score.alias(name)).filter(
            is_positive if outcome in ("tp", "fn") else ~is_positive,
            nw.col(name) >= cut if outcome in ("tp", "fp") else nw.col(name) < cut,
        )
        table = fetch(frame.top_k(MOST_ROWS, by=name, reverse=not is_descending), "Fetching rows")
        table = table.sort_values(name, ascending=not is_descending, ignore_index=True)
        return table.drop(columns=name), table[name]
