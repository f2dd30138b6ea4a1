"""The rows of several labels, or of several classes of boxes, as one set of rows.

One threshold for them all is chosen on this set. The decisions about one row or one image are not
independent of each other, so each row or image is a cluster here.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .._core.counts import Numbers
from .labels import Classes
from .left_out import LeftOutRows
from .matches import MatchData
from .memory import MemoryData
from .rows import Rows
from .source_rows import SourceRows


@dataclass(frozen=True, kw_only=True, eq=False)
class _PooledLabels(MemoryData):
    """An entry for each label of each row, where the user has named no clusters."""

    @property
    def cluster_noun(self) -> str:
        return "row"


def pooled_labels(datas: Sequence[MemoryData]) -> MemoryData:
    has_clusters = datas[0].rows.clusters is not None
    clusters = [
        data.rows.source_rows.positions if data.rows.clusters is None else data.rows.clusters
        for data in datas
    ]
    gaps = [data.left_out for data in datas if data.left_out is not None]
    rows = _joined_rows([data.rows for data in datas], clusters, left_out=sum(map(len, gaps)))
    return (MemoryData if has_clusters else _PooledLabels).with_gaps(
        rows,
        _joined_gaps(gaps, first_position=len(rows.is_positive)) if gaps else None,
        classes=Classes("any label", None),
        name=None,
        dropped=sum(data.dropped for data in datas),
        keeps_unscored=datas[0].keeps_unscored,
    )


def pooled_boxes(datas: Sequence[MatchData]) -> MatchData:
    images: list[Any] = [data.rows.clusters for data in datas]
    return MatchData(
        classes=Classes("any class", None),
        name="any class",
        rows=_joined_rows([data.rows for data in datas], images, left_out=0),
        unscored=sum(data.unscored for data in datas),
        unscored_clusters=_joined([data.unscored_clusters for data in datas]),
        least_overlap=datas[0].iou,
    )


def _joined(arrays: Sequence[Any]) -> Any:
    """Join arrays that are either all there or all None."""
    return None if arrays[0] is None else np.concatenate(arrays)


def _joined_rows(parts: Sequence[Rows], clusters: Sequence[Numbers], left_out: int) -> Rows:
    scores = [part.scores_or_flags for part in parts]
    if len({each.dtype for each in scores}) > 1:
        scores = list(map(highest_thresholds_that_keep, scores))
    size = sum(map(len, scores))
    kept = np.arange(size) if left_out else None
    return Rows(
        is_positive=_joined([part.is_positive for part in parts]),
        scores=_joined(scores),
        direction=parts[0].direction,
        weights=_joined([part.weights for part in parts]),
        clusters=_joined(clusters),
        source_rows=SourceRows(pd.RangeIndex(size + left_out), None, kept),
    )


def _joined_gaps(gaps: Sequence[LeftOutRows], first_position: int) -> LeftOutRows:
    return LeftOutRows(
        positions=first_position + np.arange(sum(map(len, gaps))),
        has_label=_joined([gap.has_label for gap in gaps]),
        is_positive=_joined([gap.is_positive for gap in gaps]),
        scores=_joined([gap.scores for gap in gaps]),
        weights=_joined([gap.weights for gap in gaps]),
        clusters=_joined([gap.positions if gap.clusters is None else gap.clusters for gap in gaps]),
    )


def highest_thresholds_that_keep(scores: Numbers) -> Numbers:
    """NumPy rounds a threshold to the scores' own type, so a float32 outlasts a little more."""
    if scores.dtype == np.float64:
        return scores
    halfway_up = (scores.astype(np.float64) + np.nextafter(scores, np.inf)) / 2
    return np.asarray(np.nextafter(halfway_up, -np.inf))
