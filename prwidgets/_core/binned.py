"""A sweep over rows that are only known in narrow bins of score."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from .counts import OUTCOMES, Counts, Floats, Numbers, Points, ratio
from .sweep import SortedScores, Sweep

# The lowest and the highest score of a run of bins.
Span: TypeAlias = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Bins:
    """What an engine found in each bin that holds rows of one class, in ascending order."""

    # The lowest and the highest score in the bin, of either class.
    lows: Numbers
    highs: Numbers
    rows: Numbers
    # Sums over the rows: of weights (whole counts if there are none), of their squares, and of
    # the weights times the scores and times the squared scores.
    weights: Numbers
    squared_weights: Floats
    scores: Floats
    squared_scores: Floats
    # For each of the class's accounts that has costs by row: their sum, and that of their sizes.
    charges: Mapping[str, Floats]
    charge_sizes: Mapping[str, Floats]


class BinnedScores(SortedScores):
    """One class, with each bin standing as a tie at its lowest score."""

    def __init__(self, bins: Bins) -> None:
        super().__init__(bins.lows, bins.weights)
        self.bins = bins

    @property
    def rows(self) -> int:
        return int(self.bins.rows.sum())

    def score_at(self, ranks: Numbers) -> Numbers:
        return self.scores.take(np.cumsum(self.bins.rows).searchsorted(ranks, side="right"))

    def unweighted(self) -> SortedScores:
        return SortedScores(self.scores, self.bins.rows)

    def weighted_scores(self) -> Floats:
        return self.bins.scores

    def squared_error(self, outcome: int) -> float:
        bins = self.bins
        return float(np.sum(bins.squared_scores - outcome * (2 * bins.scores - bins.weights)))


class BinnedSweep(Sweep):
    """Counts are exact between bins. A threshold inside a bin is sent to `recount`.

    `split` gives a sweep in which some spans have narrower bins or, if asked, one for each score.
    """

    positives: BinnedScores
    negatives: BinnedScores

    def __init__(
        self,
        positives: Bins,
        negatives: Bins,
        *,
        is_weighted: bool,
        least_step: float,
        recount: Callable[[Floats], Points],
        split: Callable[[Sequence[Span], bool], "BinnedSweep"],
    ) -> None:
        super().__init__(BinnedScores(positives), BinnedScores(negatives))
        self.is_weighted, self.least_step, self._recount = is_weighted, least_step, recount
        self.lows, first = np.unique(np.append(positives.lows, negatives.lows), return_index=True)
        self.highs = np.append(positives.highs, negatives.highs)[first]
        self.split = split
        self._known: dict[float, Points] = {}
        self._carry({**positives.charges, **negatives.charges})

    @cached_property
    def score_range(self) -> tuple[float, float]:
        return float(self.lows[0]), float(self.highs[-1])

    def _highest_below(self, cuts: Numbers) -> Numbers:
        """Give the top of the last bin that starts below each cut."""
        return np.asarray(np.append([-np.inf], self.highs)[self.lows.searchsorted(cuts)])

    def gap_floors(self, scores: Floats) -> Floats:
        return self._highest_below(scores[1:])

    def cheap_near(self, thresholds: Floats) -> Floats:
        cuts = self.in_score_type(thresholds)
        start_of_bin = self.lows[np.maximum(self.lows.searchsorted(cuts) - 1, 0)]
        return np.where(cuts <= self._highest_below(cuts), start_of_bin, thresholds)

    def just_above(self, scores: Numbers) -> Numbers:
        places = self.lows.searchsorted(scores, side="right")
        return np.asarray(np.append(self.lows, self.lows[-1])[places])

    def counts(self, threshold: float) -> Counts:
        return self.points(np.array([threshold])).counts()

    def points(self, thresholds: Floats) -> Points:
        points = super().points(thresholds)
        cuts = self.in_score_type(thresholds)
        if (is_inside := (cuts <= self._highest_below(cuts)) & (cuts > -np.inf)).any():
            self._count_inside(cuts[is_inside].astype(np.float64))
            known = [self._known[cut] for cut in cuts[is_inside].tolist()]
            for cell in OUTCOMES:
                points[cell][is_inside] = [each[cell][0] for each in known]
            for name, sums in points.spent.items():
                sums[is_inside] = [each.spent[name][0] for each in known]
        return points

    def _count_inside(self, cuts: Floats) -> None:
        if unknown := [cut for cut in cuts.tolist() if cut not in self._known]:
            recounted = self._recount(np.array(unknown))
            for index, cut in enumerate(unknown):
                self._known[cut] = recounted.take(slice(index, index + 1))

    def remember(self, cut: float, point: Points) -> None:
        """Keep exact counts that a search came by, so that moving there takes no query."""
        self._known.setdefault(cut, point)

    @property
    def rows_by_bin(self) -> Numbers:
        rows = np.zeros(len(self.lows), dtype=np.int64)
        for side in (self.positives, self.negatives):
            rows[self.lows.searchsorted(side.scores)] += side.bins.rows
        return rows

    # Both areas are bounded by putting each bin's rows in their worst and in their best order.
    # docs/methods.md has more.

    def _negative_ranks(self) -> tuple[Numbers, Numbers]:
        """For each bin of positives, give the ranks at which its negatives start and end."""
        negatives, positives = self.negatives.scores, self.positives.scores
        return negatives.searchsorted(positives), negatives.searchsorted(positives, side="right")

    def roc_auc_bounds(self) -> tuple[float, float] | None:
        positives, negatives = self.positives, self.negatives
        if not len(positives):
            return None
        holds_one_score = positives.bins.lows == positives.bins.highs
        fewest, most = map(negatives.below, self._negative_ranks())

        def area(beaten: Numbers) -> float:
            beaten = np.where(holds_one_score, (fewest + most) / 2, beaten)
            wins = np.sum(positives.bins.weights.astype(np.float64) * beaten)
            return float(ratio(wins, positives.total * negatives.total))

        return area(fewest), area(most)

    def average_precision_bounds(self, prevalence: float | None) -> tuple[float, float] | None:
        positives = self.positives
        if not len(positives):
            return None
        own = positives.bins.weights
        holds_one_score = positives.bins.lows == positives.bins.highs
        up, down = self.class_factors(prevalence)
        ranks = np.arange(len(own))
        tp = positives.above(ranks)
        tp_before = positives.above(ranks + 1)
        most_fp, fewest_fp = (
            down / up * self.negatives.above(rank) for rank in self._negative_ranks()
        )
        # Precision only rises along a run of positives, so the steps lie above their integral.
        flagged_before = np.where(most_fp > 0, tp_before + most_fp, 1)
        worst = own - most_fp * np.log1p(ratio(own, flagged_before))
        best = own * (tp / (tp + fewest_fp))
        if_tied = own * (tp / (tp + most_fp))

        def area(precisions: Numbers) -> float:
            return float(np.sum(np.where(holds_one_score, if_tied, precisions)) / positives.total)

        return area(worst), area(best)
