"""Every threshold that is worth trying, and which of them meet some constraints."""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np

from .._core.binned import BinnedSweep
from .._core.constraints import Constraint, all_hold
from .._core.counts import Floats, Mask, Numbers
from .._core.messages import count_text
from .._core.notes import Note
from .._core.selection import UnreachableTarget
from .._core.sweep import Sweep
from .._stats.measurement import Measurement
from .best import nearest_misses
from .decimals import shortest_between
from .goals import Goal
from .refinement import MOST_ROWS

_RATE_OF_COUNT = {
    "flagged": "flag_rate",
    "reviewed": "review_rate",
    "tp": "recall",
    "fp": "fpr",
    "fn": "fnr",
    "tn": "specificity",
}


def check_goal(goal: Goal, state: Measurement) -> None:
    """Refuse limits and guarantees that could not mean what was intended."""
    state.data.require_some()
    if goal.metric.refusal_as_goal:
        raise ValueError(goal.metric.refusal_as_goal)
    if any(metric.needs == "costs" for metric in goal.metrics):
        _require_costly_mistakes(state)
    for limit in goal.constraints:
        if limit.metric.is_count and 0 < limit.bound < 1 and not state.data.is_weighted:
            share = _RATE_OF_COUNT[limit.metric.name]
            raise ValueError(
                f"{limit.name} counts rows, so {limit.bound:g} is less than one. For a share "
                f"of the rows, set the limit on {share}."
            )
    if goal.confidence_level is not None:
        # Imported here and below, because SciPy is slow to load.
        from .._stats.guarantee.checks import check_promises, check_rows

        check_promises(goal.constraints, state.prevalence is not None)
        check_rows(state.data)


def _require_costly_mistakes(state: Measurement) -> None:
    """Refuse costs under which the best rule would seek mistakes, as gains written as costs do."""
    # The first point flags every row, and the second flags none.
    ends = state.observed(state.thresholds(np.array([-math.inf, math.inf])))
    totals = {
        "a false positive": (ends.cost_of("fp")[0], ends.cost_of("tn")[1] - ends.cost_of("tn")[0]),
        "a false negative": (ends.cost_of("fn")[1] - ends.cost_of("fn")[0], ends.cost_of("tp")[0]),
    }
    cheaper = [name for name, (wrong, right) in totals.items() if wrong < right]
    is_any_dearer = any(wrong > right for wrong, right in totals.values())
    # Acting on a positive can rightly cost more than missing it, but a mistake is never a gain.
    if cheaper and (not is_any_dearer or any(totals[name][0] < 0 for name in cheaper)):
        raise ValueError(
            Note(
                f"By these costs, {' or '.join(cheaper)} is better than the right answer, so the "
                "lowest cost would go to a rule that makes mistakes on purpose. A loss is a "
                "positive cost, and a gain is a negative one.",
                python="If you wrote gains, turn their signs, as in prw.Costs(fp=1, fn=5).",
                view="If these amounts are gains, turn their signs.",
            )
        )


def require_rows_for_aim(goal: Goal, state: Measurement) -> None:
    """Refuse to aim at a metric that is 0 at every threshold, for lack of one class."""
    sweep = state.data.require_sweep("Choosing a threshold")
    metric = goal.metric
    for cell, side, kind in (
        ("tp", sweep.positives, "positive"),
        ("tn", sweep.negatives, "negative"),
    ):
        if set(metric.numerator) == {cell} and not metric.is_within_class and not side.rows:
            raise UnreachableTarget(
                Note(
                    f"There is no {kind} row with a score, so {metric.in_sentence} cannot tell one "
                    "threshold from another.",
                    python="Check pos_label. To choose a threshold from negatives alone, ask for "
                    "the best 'recall' with at_most={'fpr': 0.01}."
                    if kind == "positive"
                    else "Add some negative rows.",
                    view=f"Add some {kind} rows.",
                )
            )


class Candidates:
    """The counts at every distinct score of a sweep, and last at "flag nothing"."""

    def __init__(self, state: Measurement, sweep: Sweep, notes: Sequence[str] = ()) -> None:
        """Take the notes that say why the sweep may lack the very best threshold."""
        self.notes = notes
        self._state = state
        self._data = state.data
        self._sweep = sweep
        self._observed = sweep.all_points()
        self.points = state.adjusted(self._observed)

    @classmethod
    def of_every_score(cls, state: Measurement, purpose: str) -> Self:
        """Take them all, for a search that cannot tell beforehand where its answer lies."""
        sweep = state.priced_sweep(purpose)
        if not isinstance(sweep, BinnedSweep) or (sweep.lows == sweep.highs).all():
            return cls(state, sweep)
        if sweep.rows <= MOST_ROWS:
            return cls(state, sweep.split([sweep.score_range], True))
        note = Note(
            f"With over {MOST_ROWS:,} rows that are not in memory, the rule was chosen among "
            "narrow bins of scores. Its counts are exact, but another may be slightly better."
        )
        return cls(state, sweep, [note])

    def allowed(self, constraints: Sequence[Constraint], confidence_level: float | None) -> Mask:
        met = all_hold(constraints, self.points)
        promises = [limit for limit in constraints if limit.is_promise]
        if confidence_level is None or not promises:
            return met
        from .._stats.guarantee.evidence import Evidence
        from .._stats.guarantee.runs import guaranteed

        return met & guaranteed(promises, Evidence(self._data, self._observed), confidence_level)

    def why_none_is_allowed(self, constraints: Sequence[Constraint], level: float | None) -> str:
        misses = nearest_misses(constraints, self.points, self._threshold_text)
        if unscored := self._data.never_scored:
            relevant = self._data.class_totals[0]
            lost = "relevant items, {} were never found"
            if self._data.has_true_negatives:
                lost = "positives, {} have no score"
            ceiling = (
                f"Of {count_text(relevant)} {lost.format(count_text(unscored))}, so recall "
                f"cannot pass {1 - unscored / relevant:.4g}."
            )
            misses = Note.joined([misses, ceiling])
        if level is None or not any(limit.is_promise for limit in constraints):
            return misses
        from .._stats.guarantee.advice import outlook, shortfall

        if all_hold(constraints, self.points).any():
            return shortfall(constraints, self._data, self._observed, level)
        return Note.joined([misses, outlook(constraints, self._data, self._observed, level)])

    def _threshold_text(self, index: int) -> Note:
        """Write a candidate: on a screen, as the shortest decimal that flags the same rows."""
        return Note("", python=repr(self.score(index)), view=repr(self.shortest(index)))

    def indices_of(self, thresholds: Floats) -> Numbers:
        """Find the candidate that flags the same rows as each of any thresholds."""
        cuts = self._sweep.in_score_type(self._state.cuts(thresholds)).astype(np.float64)
        return self.points.threshold.searchsorted(cuts)

    def score(self, index: int) -> float:
        """Give a candidate as the score itself."""
        return self._as_threshold(float(self.points.threshold[index]), index)

    def shortest(self, index: int) -> float:
        """Give a candidate as the shortest decimal that flags the same rows."""
        cuts = self.points.threshold
        cut = float(cuts[index])
        below = self._sweep.gap_floors(cuts[index - 1 : index + 1]).item() if index else -math.inf
        if (unlabelled := self._data.unlabelled) is not None:
            # A guarantee has not allowed for flagging any more of these.
            highest = float(unlabelled.highs[unlabelled.lows < cut].max(initial=-math.inf))
            below = max(below, min(highest, math.nextafter(cut, -math.inf)))
        return self._as_threshold(shortest_between(below, cut, self._sweep.dtype), index)

    def _as_threshold(self, cut: float, index: int) -> float:
        for sweep in {self._data.sweep, self._state.priced_sweep("A search")}:
            if isinstance(sweep, BinnedSweep):
                sweep.remember(
                    float(sweep.in_score_type(cut)), self._observed.take(np.array([index]))
                )
        return self._data.direction.turn(cut)
