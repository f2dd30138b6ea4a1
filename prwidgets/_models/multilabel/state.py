"""The labels at one moment, and what they add up to in each row."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..._core.counts import OUTCOMES, Floats, Numbers, Points
from ..._core.metrics.definitions import ScoreMetric
from ..._core.metrics.table import find_metric
from ..._core.report import average, fill_undefined
from ..._core.row_areas import ROW_AREAS
from ..._data.labels import Classes
from ..._data.left_out import LeftOutRows
from ..._data.memory import MemoryData
from ..._data.pooling import pooled_labels
from ..._data.rows import Rows
from ..._data.source_rows import SourceRows
from ..._decisions.shared import pooled_rows
from ..._stats.measurement import Measurement
from ..members.state import MembersState

# Ranking within rows takes several arrays of a block's size.
_CELLS_AT_A_TIME = 1 << 20


@dataclass(frozen=True, kw_only=True, eq=False)
class LabelsState(MembersState):
    """Arrays here have an entry for every row that came in, even one that no label kept."""

    noun = "label"
    can_share_threshold = True

    def pooled_rows(self) -> Measurement:
        members = list(self.members.values())
        datas: list[Any] = [member.data for member in members]
        data = datas[0].remember_latest("pooled", datas, lambda: pooled_labels(datas))
        return pooled_rows(data, members)

    @cached_property
    def _rows(self) -> list[Rows]:
        return [member.data.require_rows("This") for member in self.members.values()]

    @property
    def size(self) -> int:
        return len(self._rows[0].source_rows.given)

    @cached_property
    def by_row(self) -> Points:
        """Count the outcomes of each row's labels."""
        cells = {str(cell): np.zeros(self.size, dtype=np.int32) for cell in OUTCOMES}
        for rows, member in zip(self._rows, self.members.values(), strict=True):
            is_true = rows.is_positive
            is_flagged = rows.is_flagged(member.threshold)
            masks = is_true & is_flagged, ~is_true & is_flagged, is_true & ~is_flagged
            for cell, mask in zip(OUTCOMES, (*masks, ~is_true & ~is_flagged), strict=True):
                cells[cell][_places(rows)] += mask
        return Points(threshold=np.full(self.size, np.nan), costs=None, spent={}, **cells)

    def _gathered(self, attribute: str) -> Numbers | None:
        """Put together the weights or the clusters, of which each label has kept some."""
        if (first := getattr(self._rows[0], attribute)) is None:
            return None
        values: Numbers = np.zeros(self.size, dtype=first.dtype)
        for rows in self._rows:
            values[_places(rows)] = getattr(rows, attribute)
        return values

    def averaged_over_rows(self, name: str, fill: float) -> tuple[float, int]:
        """Give the mean of each row's own metric, and how many rows leave it undefined."""
        metric = find_metric(name)
        if metric.needs is not None or any(m.prevalence for m in self.members.values()):
            raise ValueError(
                f"{name} has no value for one row's labels"
                f"{'' if metric.needs else ' at a changed prevalence'}. Use another average."
            )
        values = self._areas(metric) if isinstance(metric, ScoreMetric) else metric(self.by_row)
        weights = self._gathered("weights")
        weights = np.ones(self.size) if weights is None else weights
        counts = (self.by_row.total > 0) & (weights > 0)
        values = fill_undefined(values[counts].astype(np.float64), fill)
        return float(average(values, weights[counts])), int(np.isnan(values).sum())

    def _areas(self, metric: ScoreMetric) -> Floats:
        is_true = np.zeros((len(self.members), self.size), dtype=bool)
        scores = np.full(is_true.shape, np.nan)
        for place, rows in enumerate(self._rows):
            is_true[place, _places(rows)] = rows.is_positive
            scores[place, _places(rows)] = rows.scores
        step = _CELLS_AT_A_TIME // len(self.members)
        blocks = (slice(start, start + step) for start in range(0, self.size, step))
        area = ROW_AREAS[metric.name]
        return np.concatenate([area(is_true[:, block].T, scores[:, block].T) for block in blocks])

    def any_label(self) -> MemoryData:
        """Give whether each row has any label, and any flag. Rows with a gap are left out."""
        counts = self.by_row
        source = self._rows[0].source_rows
        is_complete = counts.total == len(self.members)
        every = Rows(
            is_positive=counts.positives > 0,
            predictions=counts.flagged > 0,
            weights=self._gathered("weights"),
            clusters=self._gathered("clusters"),
            source_rows=SourceRows(source.given, source.table),
        )
        if not is_complete.any():
            raise ValueError("any_label needs rows whose labels are all known, but none is.")
        gaps = every.select(np.flatnonzero(~is_complete & (counts.total > 0)))
        # Whether these rows have any label is not known, so they count as unlabelled.
        left_out = LeftOutRows(
            positions=gaps.source_rows.positions,
            has_label=np.zeros_like(gaps.is_positive),
            is_positive=np.zeros_like(gaps.is_positive),
            scores=gaps.scores_or_flags,
            weights=gaps.weights,
            clusters=gaps.clusters,
        )
        return MemoryData.with_gaps(
            every if is_complete.all() else every.select(np.flatnonzero(is_complete)),
            left_out,
            classes=Classes("any label", "no label"),
            name=self.name,
            dropped=int(np.count_nonzero(~is_complete)),
        )


def _places(rows: Rows) -> Numbers | slice:
    kept = rows.source_rows.kept
    return slice(None) if kept is None else kept
