"""Scores split by class and sorted, so that counting is a binary search."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from copy import copy
from functools import cached_property
from typing import Any, Self

import numpy as np

from .counts import ACCOUNTS, Counts, Floats, Mask, Numbers, Points
from .grouping import sort_with_order
from .threads import can_start_a_thread

# Working in blocks keeps the temporary arrays small and in the processor's cache.
BLOCK = 1 << 16
# This stands in for the score of a row that is kept without one. Real scores are all finite.
NO_SCORE = -np.inf
_WORTH_A_THREAD = 1 << 17


def _picked(member: Mask, values: Numbers) -> Numbers:
    chosen = np.empty(np.count_nonzero(member), dtype=values.dtype)
    end = 0
    for start in range(0, len(values), BLOCK):
        indices = member[start : start + BLOCK].nonzero()[0]
        # "clip" skips a check of the indices, and with it a buffered copy.
        values[start : start + BLOCK].take(
            indices, out=chosen[end : end + len(indices)], mode="clip"
        )
        end += len(indices)
    return chosen


def _picked_in_any_order(member: Mask, values: Numbers) -> Numbers:
    """Pick most of the values: copy as many from the start, and replace the few that are wrong."""
    count = np.count_nonzero(member)
    chosen = values[:count].copy()
    chosen[np.flatnonzero(~member[:count])] = _picked(member[count:], values[count:])
    return chosen


def _sort(values: Numbers, helper: Executor | None) -> None:
    """Sort in place. A helper thread takes the upper half, once the median is in its place."""
    if helper is None:
        values.sort()
        return
    values.partition(middle := len(values) // 2)
    upper = helper.submit(values[middle:].sort)
    values[:middle].sort()
    upper.result()


def sums_before(values: Numbers) -> Numbers:
    """Give the sum of the values before each index, and last the sum of all."""
    sums = np.zeros(len(values) + 1, dtype=values.dtype)
    np.cumsum(values, out=sums[1:])
    return sums


def sums_from(values: Numbers) -> Numbers:
    """Give the sum of the values from each index onwards, and last 0."""
    sums = np.zeros(len(values) + 1, dtype=values.dtype)
    np.cumsum(values[::-1], out=sums[:-1][::-1])
    return sums


class SortedScores:
    """The scores of one class, ascending, with their weights if they have any."""

    def __init__(
        self, scores: Numbers, weights: Numbers | None, unscored: float = 0, unscored_rows: int = 0
    ) -> None:
        """Take the scores, besides which some rows may have none and so lie below every cut.

        `unscored` is their number or, if there are weights, their total weight. `unscored_rows` is
        how many of them the user passed as rows. Things that were never found have no row.
        """
        self.scores, self.weights = scores, weights
        self.unscored, self.unscored_rows = unscored, unscored_rows
        if weights is not None:
            # Summed from each end: a difference of totals can be slightly off 0 in an empty cell.
            self._weight_below, self._weight_above = sums_before(weights), sums_from(weights)
            self._weight_below += unscored

    @classmethod
    def of(
        cls, member: Mask, scores: Numbers, weights: Floats | None, helper: Executor | None = None
    ) -> "SortedScores":
        """Pick out and sort the rows of a class."""
        if weights is None:
            if np.count_nonzero(member) > 0.7 * len(scores):
                chosen = _picked_in_any_order(member, scores)
                _sort(chosen, helper)
            else:
                chosen = _picked(member, scores)
                chosen.sort()
            return cls.in_order(chosen, None)
        # A row of no weight must not add a threshold to the curves.
        member = member & (weights > 0)
        ordered, order = sort_with_order(_picked(member, scores))
        return cls.in_order(ordered, _picked(member, weights).take(order))

    @classmethod
    def in_order(cls, scores: Numbers, weights: Numbers | None) -> "SortedScores":
        """Take scores that ascend, among which NO_SCORE marks the rows that have none."""
        count = int(scores.searchsorted(scores.dtype.type(NO_SCORE), side="right"))
        if weights is None:
            return cls(scores[count:], None, count, count)
        return cls(scores[count:], weights[count:], weights[:count].sum().item(), count)

    @classmethod
    def joined(cls, parts: Sequence["SortedScores"]) -> "SortedScores":
        scores = np.concatenate([part.scores for part in parts])
        unscored = sum(part.unscored for part in parts)
        unscored_rows = sum(part.unscored_rows for part in parts)
        if all(part.weights is None for part in parts):
            return cls(np.sort(scores), None, unscored, unscored_rows)
        weights = [np.ones(len(part)) if part.weights is None else part.weights for part in parts]
        ordered, order = sort_with_order(scores)
        return cls(ordered, np.concatenate(weights).take(order), unscored, unscored_rows)

    def __len__(self) -> int:
        return len(self.scores)

    def below(self, rank: Any) -> Any:
        """Count or weigh the rows before a rank, or before each of an array of ranks."""
        return rank + self.unscored if self.weights is None else self._weight_below[rank]

    def above(self, rank: Any) -> Any:
        """Count or weigh the rows from a rank onwards."""
        return len(self.scores) - rank if self.weights is None else self._weight_above[rank]

    def either_side(self, rank: int) -> tuple[float, float]:
        """Give `below` and `above` of one rank, as Python's own numbers."""
        if self.weights is None:
            return rank + self.unscored, len(self.scores) - rank
        return self._weight_below[rank].item(), self._weight_above[rank].item()

    @property
    def total(self) -> float:
        if self.weights is None:
            return len(self.scores) + self.unscored
        return float(self._weight_above[0] + self.unscored)

    @property
    def rows(self) -> int:
        return len(self.scores)

    def score_at(self, ranks: Numbers) -> Numbers:
        return self.scores.take(ranks)

    def weighted_scores(self) -> Floats:
        scores = self.scores.astype(np.float64, copy=False)
        return scores if self.weights is None else scores * self.weights

    def squared_error(self, outcome: int) -> float:
        squares = np.square(self.scores.astype(np.float64) - outcome)
        return float(np.sum(squares if self.weights is None else squares * self.weights))

    def unweighted(self) -> "SortedScores":
        unscored = self.unscored if self.weights is None else self.unscored_rows
        return SortedScores(self.scores, None, unscored, self.unscored_rows)

    def run_starts(self) -> Numbers:
        """Give the rank at which each distinct score first appears."""
        is_new = np.ones(len(self.scores), dtype=bool)
        np.not_equal(self.scores[1:], self.scores[:-1], out=is_new[1:])
        return np.flatnonzero(is_new)


class Sweep:
    """Exact counts at any threshold, under the rule ``score >= threshold``."""

    def __init__(self, positives: SortedScores, negatives: SortedScores) -> None:
        self.positives, self.negatives = positives, negatives
        self.dtype = positives.scores.dtype
        self.is_weighted = positives.weights is not None
        # The finest even grid of thresholds that is cheap to count at.
        self.least_step = 0.0
        # What areas.py has summed, by prevalence.
        self.step_totals: dict[float | None, tuple[float, float]] = {}
        # For each account that has costs by row: what each entry of its class adds to it, and what
        # it holds when the cut is at each rank.
        self.charges: Mapping[str, Floats] = {}
        self._spent: Mapping[str, Floats] = {}

    @classmethod
    def of(cls, is_positive: Mask, scores: Numbers, weights: Floats | None) -> "Sweep":
        if len(scores) < _WORTH_A_THREAD or not can_start_a_thread():
            return cls(*(SortedScores.of(m, scores, weights) for m in (is_positive, ~is_positive)))
        # NumPy lets go of the interpreter's lock while it picks and sorts.
        with ThreadPoolExecutor(1) as helper:
            are_positives_rare = 2 * np.count_nonzero(is_positive) < len(scores)
            is_rare = is_positive if are_positives_rare else ~is_positive
            rare = helper.submit(SortedScores.of, is_rare, scores, weights)
            common = SortedScores.of(~is_rare, scores, weights, helper)
            if are_positives_rare:
                return cls(rare.result(), common)
            return cls(common, rare.result())

    @classmethod
    def joined(cls, sweeps: Sequence["Sweep"]) -> "Sweep":
        """Give one sweep of the rows of several."""
        return cls(
            SortedScores.joined([sweep.positives for sweep in sweeps]),
            SortedScores.joined([sweep.negatives for sweep in sweeps]),
        )

    @property
    def rows(self) -> int:
        return self.positives.rows + self.negatives.rows

    def unweighted(self) -> "Sweep":
        """Give a sweep that counts rows, whatever their weights."""
        return Sweep(self.positives.unweighted(), self.negatives.unweighted())

    def with_charges(self, charges: Mapping[str, Floats]) -> Self:
        """Give a sweep of the same scores that also adds up costs by row."""
        charged = copy(self)
        charged._carry(charges)
        return charged

    def _carry(self, charges: Mapping[str, Floats]) -> None:
        """Take the charges of each class's rows in order, with those that have no score first."""
        self.charges = charges
        spent = {}
        for name, each in charges.items():
            account = ACCOUNTS[name]
            side = self.positives if account.is_of_positives else self.negatives
            sums = sums_from(each) if account.is_of_flagged else sums_before(each)
            spent[name] = sums[side.unscored_rows :]
        self._spent = spent

    def roc_auc_bounds(self) -> tuple[float, float] | None:
        """Give the least and the most that ROC AUC can be, or None if it is known exactly."""
        return None

    def average_precision_bounds(self, prevalence: float | None) -> tuple[float, float] | None:
        """Give the same for average precision."""
        return None

    def gap_floors(self, scores: Floats) -> Floats:
        """For each ascending score but the first, give the highest score that lies below it."""
        return scores[:-1]

    def cheap_near(self, thresholds: Floats) -> Floats:
        """Lower any threshold that would take a query to count at, to one that takes none."""
        return thresholds

    def just_above(self, scores: Numbers) -> Numbers:
        with np.errstate(over="ignore"):
            return np.asarray(np.nextafter(scores, self.dtype.type(np.inf)))

    def class_factors(self, prevalence: float | None) -> tuple[float, float]:
        """Give what to multiply positives and negatives by to reach a base rate."""
        if prevalence is None:
            return 1, 1
        positives, negatives = self.positives.total, self.negatives.total
        total = positives + negatives
        return prevalence * total / positives, (1 - prevalence) * total / negatives

    def in_score_type(self, thresholds: Floats | float) -> Numbers:
        """Round as NumPy does when it compares an array with a Python float."""
        if self.dtype == np.float64:
            return np.asarray(thresholds, dtype=np.float64)
        with np.errstate(over="ignore"):
            return np.asarray(thresholds, dtype=self.dtype)

    def counts(self, threshold: float) -> Counts:
        cut = self.in_score_type(threshold)
        positive_rank = self.positives.scores.searchsorted(cut)
        negative_rank = self.negatives.scores.searchsorted(cut)
        fn, tp = self.positives.either_side(int(positive_rank))
        tn, fp = self.negatives.either_side(int(negative_rank))
        return Counts(tp=tp, fp=fp, fn=fn, tn=tn)

    def points(self, thresholds: Floats) -> Points:
        cuts = self.in_score_type(thresholds)
        positive_ranks = self.positives.scores.searchsorted(cuts)
        return self._at_ranks(thresholds, positive_ranks, self.negatives.scores.searchsorted(cuts))

    def _at_ranks(
        self, thresholds: Floats, positive_ranks: Numbers, negative_ranks: Numbers
    ) -> Points:
        return Points(
            threshold=thresholds,
            tp=self.positives.above(positive_ranks),
            fp=self.negatives.above(negative_ranks),
            fn=self.positives.below(positive_ranks),
            tn=self.negatives.below(negative_ranks),
            spent={
                name: sums[positive_ranks if ACCOUNTS[name].is_of_positives else negative_ranks]
                for name, sums in self._spent.items()
            },
        )

    def all_points(self) -> Points:
        """Count at every distinct score, ascending, and last at infinity, which flags nothing."""
        positives, negatives = self.positives, self.negatives
        ends = np.array([np.inf], dtype=self.dtype)
        # NumPy's stable sort sees the two runs, and only has to merge them.
        merged = np.sort(np.concatenate((positives.scores, negatives.scores, ends)), kind="stable")
        ranks = SortedScores(merged, None).run_starts()
        cuts = merged if len(ranks) == len(merged) else merged[ranks]
        arrivals = np.bincount(cuts.searchsorted(positives.scores) + 1, minlength=len(cuts))
        positive_ranks = np.cumsum(arrivals, out=arrivals)
        return self._at_ranks(
            cuts.astype(np.float64, copy=False), positive_ranks, ranks - positive_ranks
        )

    def distinct_scores(self) -> Floats:
        """Give every score that occurs, ascending."""
        scores = np.concatenate((self.positives.scores, self.negatives.scores))
        return np.unique(scores).astype(np.float64, copy=False)

    def distinct_scores_up_to(self, limit: int) -> Floats | None:
        """Give every score that occurs, or None if there are more than the limit."""
        sides = (self.positives, self.negatives)
        # Counting among every nth score rules most data out, without a pass over all of it.
        if any(len(np.unique(s.scores[:: len(s) // (4 * limit) + 1])) > limit for s in sides):
            return None
        scores = np.union1d(*(side.scores[side.run_starts()] for side in sides))
        return scores.astype(np.float64) if len(scores) <= limit else None

    @cached_property
    def score_range(self) -> tuple[float, float]:
        present = [side.scores for side in (self.positives, self.negatives) if len(side)]
        if not present:
            return 0.0, 1.0
        return float(min(s[0] for s in present)), float(max(s[-1] for s in present))

    @property
    def holds_probabilities(self) -> bool:
        lowest, highest = self.score_range
        return lowest >= 0 and highest <= 1
