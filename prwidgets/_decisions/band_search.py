"""The search for the band that meets a goal best, among every pair of thresholds.

Each metric of a band depends on one cut, or is the sum of a part for each. So the loss of a pair
is ``at_pass[i] + at_flag[j]``, where i and j are indices of the candidates and i <= j. A limit on
one cut makes its loss infinite where it is not met. A limit on reviews keeps j within reach of i.
"""

import math

import numpy as np

from .._core.band import BandPoints, Side, find_band_metric, side_of
from .._core.constraints import TIE, Constraint, describe
from .._core.costs import named_costs
from .._core.counts import Floats, Mask, Numbers
from .._core.notes import Note
from .._core.selection import UnreachableTarget
from .._stats.measurement import Measurement
from .best import undefined_error
from .candidates import Candidates, check_goal, require_rows_for_aim
from .goals import Goal
from .rules import Band
from .search import Found


def best_band(state: Measurement, goal: Goal) -> Found:
    """Among equals, take the fewest reviews, and then the fewest flags."""
    _check_band_goal(goal, state)
    candidates = Candidates.of_every_score(state, "A band")
    may_pass, may_flag = (_allowed(candidates, goal, side) for side in ("pass", "flag"))
    at_pass, at_flag = _losses(candidates, goal)
    rows_above = candidates.points.flagged
    pairs = _Pairs(rows_above, _capacity(goal, float(rows_above[0])))
    found = pairs.best(_where_allowed(at_pass, may_pass), _where_allowed(at_flag, may_flag))
    if found is None:
        raise _unreachable(goal, pairs, may_pass, may_flag)
    notes = *_notes_on_band_goal(goal, state), *candidates.notes
    return Found(Band(*sorted(map(candidates.shortest, found))), notes)


def _check_band_goal(goal: Goal, state: Measurement) -> None:
    for name in (goal.name, *(limit.name for limit in goal.constraints)):
        if (metric := find_band_metric(name)).needs == "costs":
            state.check_available(metric)
    for limit in _limits_on(goal, "both"):
        if limit.metric.needs == "costs" or limit.is_floor:
            raise ValueError(
                f"A band cannot be searched under the limit “{limit}”. Ask for the lowest cost, "
                "or limit the reviews from above, as in at_most={'reviewed': 200}."
            )
    check_goal(goal, state)
    require_rows_for_aim(goal, state)


def _notes_on_band_goal(goal: Goal, state: Measurement) -> list[str]:
    notes: list[str] = []
    is_review_free = state.costs is not None and "review" not in named_costs(state.costs)
    if goal.metric.needs == "costs" and is_review_free and not _limits_on(goal, "both"):
        notes.append(
            Note(
                "Reviews cost nothing and have no limit, so every doubtful row gets one.",
                python="Set Costs(review=...), or pass at_most={'reviewed': ...}.",
                view="Give a review a cost, or limit the reviews.",
                decide="Fill in “A review costs”, or add the limit “rows reviewed at most”.",
            )
        )
    return notes


def _limits_on(goal: Goal, side: Side) -> list[Constraint]:
    return [limit for limit in goal.constraints if side_of(limit.metric) == side]


def _allowed(candidates: Candidates, goal: Goal, side: Side) -> Mask:
    limits = _limits_on(goal, side)
    level = goal.confidence_level
    sharing = ""
    if level is not None:
        # Every promise gets an equal share of the risk, whichever cut it is on.
        share = sum(limit.is_promise for limit in limits) / len(goal.promises)
        level = 1 - (1 - level) * share
        if 0 < share < 1:
            sharing = "The two thresholds share the risk, so each must be surer."
    allowed = candidates.allowed(limits, level)
    if not allowed.any():
        raise UnreachableTarget(
            Note.joined([sharing, candidates.why_none_is_allowed(limits, level)])
        )
    return allowed


def _losses(candidates: Candidates, goal: Goal) -> tuple[Numbers | float, Numbers | float]:
    points, metric = candidates.points, goal.metric
    if metric.needs == "costs":
        return BandPoints(points, points).cost_parts()
    if metric.needs == "band":
        # All pairs then tie, and the fewest reviews win a tie.
        return 0.0, 0.0
    loss = -metric(points) if metric.higher_is_better else metric(points)
    return (loss, 0.0) if side_of(metric) == "pass" else (0.0, loss)


def _where_allowed(loss: Numbers | float, allowed: Mask) -> Floats:
    is_usable = allowed & ~np.isnan(loss)
    if isinstance(loss, np.ndarray) and loss.dtype == np.float64 and is_usable.all():
        return loss
    return np.where(is_usable, loss, np.inf)


def _capacity(goal: Goal, rows: float) -> float:
    limits = _limits_on(goal, "both")
    bounds = [limit.bound * (1 if limit.metric.is_count else rows) for limit in limits]
    return min(bounds, default=math.inf)


class _Pairs:
    """The pairs of candidates that have at most so many rows between them."""

    def __init__(self, rows_above: Numbers, capacity: float) -> None:
        self.rows_above, self.capacity = rows_above, capacity
        # The reviews are a difference of two sums, which carries the rounding of both.
        self._slack = TIE * float(rows_above[0])

    def best(self, at_pass: Floats, at_flag: Floats) -> tuple[int, int] | None:
        if self.capacity < 0:
            return None
        # If the next pass cut is no worse, it saves reviews. So this one is only worth a look
        # where it is the flag cut too.
        starts = np.flatnonzero(at_pass[:-1] < at_pass[1:])
        reachable = self._least_within_reach(at_flag, starts)
        with_reviews = at_pass[starts] + reachable
        without_reviews = at_pass + at_flag
        least = min(with_reviews.min(initial=np.inf), without_reviews.min())
        if least == np.inf:
            return None
        tie = TIE * max(abs(least), *(_largest_finite(loss) for loss in (at_pass, at_flag)))
        if len(plain := np.flatnonzero(without_reviews <= least + tie)):
            return int(plain[-1]), int(plain[-1])
        is_best = with_reviews <= least + tie
        starts = starts[is_best]
        ends = _first_to_reach(at_flag, starts, reachable[is_best] + tie)
        reviews = self.rows_above[starts] - self.rows_above[ends]
        last = np.flatnonzero(reviews <= reviews.min() + self._slack)[-1]
        return int(starts[last]), int(ends[last])

    def _least_within_reach(self, losses: Floats, starts: Numbers) -> Floats:
        if self.capacity >= self.rows_above[0]:
            return np.asarray(np.minimum.accumulate(losses[::-1])[::-1][starts])
        fewest_above = self.rows_above[starts] - self.capacity - self._slack
        if self.rows_above.dtype.kind == "i":
            # Searching for floats would make NumPy convert all the counts.
            fewest_above = np.ceil(fewest_above).astype(self.rows_above.dtype)
        ends = len(losses) - self.rows_above[::-1].searchsorted(fewest_above)
        return _least_in_spans(losses, starts, ends)


def _largest_finite(losses: Floats) -> float:
    """Give about the size of the sums behind some losses, from those at the two ends."""
    return max((abs(loss) for loss in losses[[0, -1]].tolist() if math.isfinite(loss)), default=0)


def _least_in_spans(values: Floats, starts: Numbers, ends: Numbers) -> Floats:
    """Give the least of each values[start:end].

    Two runs whose length is a power of two cover any span. The least of every such run comes from
    those of half the length, so this takes one pass for each doubling.
    """
    powers = np.frexp(ends - starts)[1] - 1
    least = np.empty(len(starts))
    runs = values
    buffers = np.empty((2, len(values)))
    for power in range(int(powers.max(initial=0)) + 1):
        if power:
            half = 1 << (power - 1)
            runs = np.minimum(runs[:-half], runs[half:], out=buffers[power % 2, : len(runs) - half])
        here = np.flatnonzero(powers == power)
        first_run = starts[here]
        last_run = ends[here] - (1 << power)
        least[here] = np.minimum(runs.take(first_run), runs.take(last_run))
    return least


def _first_to_reach(values: Floats, starts: Numbers, targets: Floats) -> Numbers:
    """From each start, find the first value that is no more than its target."""
    found = np.empty_like(starts)
    for target in np.unique(targets):
        reaching = np.flatnonzero(values <= target)
        found[targets == target] = reaching[reaching.searchsorted(starts[targets == target])]
    return found


def _unreachable(goal: Goal, pairs: _Pairs, may_pass: Mask, may_flag: Mask) -> UnreachableTarget:
    unlimited = _Pairs(pairs.rows_above, math.inf)
    fewest = unlimited.best(_where_allowed(0.0, may_pass), _where_allowed(0.0, may_flag))
    opening = Note.filled("No band gives {}", describe(goal.constraints))
    if goal.confidence_level is not None:
        opening = Note.joined([opening, f"with {goal.confidence_level * 100:.6g}% confidence"])
    if fewest is None:
        return UnreachableTarget(
            Note.filled(
                "{}: it would have to flag rows that it passes. Relax one of the limits.", opening
            )
        )
    needed = pairs.rows_above[fewest[0]] - pairs.rows_above[fewest[1]]
    if needed <= pairs.capacity:
        return undefined_error(goal.metric)
    return UnreachableTarget(
        Note.filled(
            "{}. The other limits need at least {} reviews, which is a {} of {}.",
            opening,
            f"{needed:,.7g}",
            Note("", python="review_rate", view="review rate"),
            f"{needed / pairs.rows_above[0]:.4g}",
        )
    )
