"""The rows in memory that were left out for a missing value, and how they bear on the rest."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._core.counts import Floats, Mask, Numbers, ratio
from .._core.sweep import NO_SCORE, Sweep
from .rows import Rows
from .uneven_gaps import Scoreless, Unlabelled


@dataclass(frozen=True, kw_only=True, eq=False)
class LeftOutRows:
    """Parallel arrays over the rows that have a label or a score, but lack something else."""

    # The place of each among all the rows that were passed.
    positions: Numbers
    has_label: Mask
    is_positive: Mask
    # These are on the sweep's scale, and a predicted label stands as 0 or 1. NaN is missing.
    scores: Numbers
    weights: Floats | None = None
    # Here -1 is missing.
    clusters: Numbers | None = None
    strata: Numbers | None = None

    def __len__(self) -> int:
        return len(self.positions)

    def select(self, chosen: Numbers | Mask) -> "LeftOutRows":
        arrays = {name: array for name, array in vars(self).items() if array is not None}
        return LeftOutRows(**{name: array[chosen] for name, array in arrays.items()})

    @property
    def known_labels(self) -> Floats:
        """1 for a positive row, 0 for a negative one, and NaN where there is no label."""
        return np.where(self.has_label, self.is_positive, np.nan)

    @property
    def unlabelled(self) -> "LeftOutRows":
        """Those that lack only a label."""
        return self.select(~self.has_label & self._has_weight)

    @property
    def scoreless(self) -> "LeftOutRows":
        """Those that lack only a score."""
        return self.select(np.isnan(self.scores) & self._has_weight)

    @property
    def _has_weight(self) -> Mask:
        return np.ones(len(self), dtype=bool) if self.weights is None else ~np.isnan(self.weights)

    def to_stored(self) -> dict[str, Any]:
        return dict(vars(self))


class Allowance(NamedTuple):
    """The rows that count, and any gaps that do not fall at random among them."""

    rows: Rows
    unlabelled: Unlabelled | None
    scoreless: Scoreless | None


def allow_for(left_out: LeftOutRows, rows: Rows) -> Allowance:
    """Test whether the gaps could bias the rows that count.

    In a stratified sample, rows whose labels were skipped at random hand their weight on to the
    rest of their stratum.
    """
    scoreless = _uneven_scoreless(left_out.scoreless, rows)
    skipped = left_out.unlabelled
    if not len(skipped):
        return Allowance(rows, None, scoreless)

    unlabelled = Unlabelled.of_rows(skipped.scores, skipped.weights)
    if rows.weights is None or rows.strata is None:
        labelled = Sweep.of(rows.is_positive, rows.scores_or_flags, rows.weights)
        return Allowance(rows, unlabelled if unlabelled.score_unlike(labelled) else None, scoreless)
    if _are_unlike_their_strata(skipped, rows):
        return Allowance(rows, unlabelled, scoreless)
    return Allowance(_standing_in(rows, skipped), None, scoreless)


def _uneven_scoreless(left_out: LeftOutRows, rows: Rows) -> Scoreless | None:
    if not len(left_out):
        return None
    scoreless = Scoreless.of_rows(left_out.is_positive, left_out.weights)
    positives = int(np.count_nonzero(rows.is_positive))
    is_uneven = scoreless.follow_the_label(positives, len(rows.is_positive) - positives)
    return scoreless if is_uneven else None


def _are_unlike_their_strata(skipped: LeftOutRows, rows: Rows) -> bool:
    assert rows.strata is not None
    assert skipped.strata is not None
    if not np.isin(skipped.strata, rows.strata).all():
        return True
    scores = pd.Series(np.append(rows.scores_or_flags, skipped.scores), dtype=np.float64)
    strata = pd.Series(np.append(rows.strata, skipped.strata))
    # Ranks within a stratum are spread evenly, however many of its rows were skipped. Shuffling
    # keeps that true of equal scores.
    by_stratum = scores.sample(frac=1, random_state=0).groupby(strata)
    ranks = (by_stratum.rank(method="first") - 0.5) / by_stratum.transform("size")
    of_labelled, of_skipped = np.split(ranks.sort_index().to_numpy(), [len(rows.strata)])
    labelled = Sweep.of(rows.is_positive, of_labelled, None)
    return Unlabelled.of_rows(of_skipped, None).score_unlike(labelled)


def _standing_in(rows: Rows, skipped: LeftOutRows) -> Rows:
    assert rows.strata is not None
    assert rows.weights is not None
    assert rows.stratum_ties is not None
    assert skipped.strata is not None
    size = len(rows.stratum_ties)
    kept = np.bincount(rows.strata, rows.weights, size)
    growth = 1 + np.nan_to_num(ratio(np.bincount(skipped.strata, skipped.weights, size), kept))
    return replace(
        rows,
        weights=rows.weights * growth[rows.strata],
        # Fewer rows now compete for the stratum's places, so each pair of them is tied more.
        stratum_ties=rows.stratum_ties * growth,
        drawn_weights=rows.weights,
        drawn_ties=rows.stratum_ties,
    )


def with_rows(rows: Rows, more: LeftOutRows) -> Rows:
    """Add some rows that were left out: as negatives if unlabelled, and unflagged if unscored."""
    rows = rows.as_drawn()
    scores = np.append(rows.scores_or_flags, np.where(np.isnan(more.scores), NO_SCORE, more.scores))
    weights = clusters = None
    if rows.weights is not None and more.weights is not None:
        weights = np.append(rows.weights, more.weights)
    if rows.clusters is not None:
        known = more.clusters
        clusters = np.append(rows.clusters, np.full(len(more), -1) if known is None else known)
        # A row whose cluster is not known is a cluster of its own.
        is_alone = clusters < 0
        clusters[is_alone] = clusters.max() + 1 + np.arange(np.count_nonzero(is_alone))
    return Rows(
        is_positive=np.append(rows.is_positive, more.is_positive),
        scores=None if rows.scores is None else scores,
        predictions=scores > 0 if rows.scores is None else None,
        direction=rows.direction,
        weights=weights,
        clusters=clusters,
        source_rows=rows.source_rows.followed_by(more.positions),
        column_names=rows.column_names,
    )
