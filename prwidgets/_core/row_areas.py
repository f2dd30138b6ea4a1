"""How well each row's scores rank its own labels. A NaN score stands for an unknown label."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from .counts import Floats, Mask, ratio


def _ranks_from_the_top(scores: Floats, among: Mask, method: Literal["max", "average"]) -> Floats:
    from scipy.stats import rankdata  # Slow to load.

    return np.asarray(rankdata(np.where(among, -scores, np.inf), method, axis=1))


def _average_precision(is_true: Mask, scores: Floats) -> Floats:
    flagged = _ranks_from_the_top(scores, ~np.isnan(scores), "max")
    hits = _ranks_from_the_top(scores, is_true, "max")
    return ratio(np.sum(hits / flagged, axis=1, where=is_true), is_true.sum(axis=1))


def _roc_auc(is_true: Mask, scores: Floats) -> Floats:
    is_known = ~np.isnan(scores)
    positives = is_true.sum(axis=1)
    ranks = _ranks_from_the_top(scores, is_known, "average")
    pairs_lost = np.sum(ranks, axis=1, where=is_true) - positives * (positives + 1) / 2
    return 1 - ratio(pairs_lost, positives * (is_known.sum(axis=1) - positives))


ROW_AREAS: dict[str, Callable[[Mask, Floats], Floats]] = {
    "average_precision": _average_precision,
    "roc_auc": _roc_auc,
}
