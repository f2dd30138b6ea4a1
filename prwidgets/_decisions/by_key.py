"""The search for a threshold for each of several members, such as labels or groups."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from .._core.constraints import TIE
from .._core.counts import Numbers
from .._core.metrics.definitions import ThresholdMetric, add_up
from .._core.selection import UnreachableTarget
from .._core.spelling import counted, key_text, listed
from .._inputs.notices import warn
from .._stats.measurement import Measurement
from .best import undefined_error
from .candidates import Candidates, check_goal, finest_sweep
from .goals import Goal
from .search import Search

Found = TypeVar("Found")


def best_thresholds(
    members: Mapping[Hashable, Measurement], goal: Goal, average: str | None, noun: str
) -> dict[Hashable, float]:
    """Make each member's metric best, or the pooled one. Limits hold in each member."""
    own_goal = goal
    if goal.confidence_level is not None:
        # By Bonferroni's inequality, equal shares of the risk hold however the members are related.
        own_goal = replace(goal, confidence_level=1 - (1 - goal.confidence_level) / len(members))
    for_each = partial(_for_each, members, own_goal, noun)
    if average is None:
        thresholds = for_each(_own_best)
        if kept := [key for key, state in members.items() if _lacks_positives(state, goal)]:
            warn(
                f"With no scored positives, no threshold has a best {goal.name}. So these were "
                f"left where they were: {listed(kept, limit=20)}."
            )
        return thresholds
    _check_pooled_goal(goal, noun)
    if goal.metric.needs == "costs":
        # A sum is lowest where each of its terms is.
        thresholds = for_each(lambda state, goal: Search(state, goal).best_rule().threshold)
    else:
        thresholds = _best_pooled_fraction(for_each(_Options.of), goal.metric)
    if off := [key for key, threshold in thresholds.items() if math.isinf(threshold)]:
        warn(
            f"The pooled {goal.name} is best if these are never flagged, so their thresholds are "
            f"infinite: {listed(off, limit=20)}. If they matter, set a limit on recall, or leave "
            "average out."
        )
    return thresholds


def _own_best(state: Measurement, goal: Goal) -> float:
    if not _lacks_positives(state, goal):
        return Search(state, goal).best_rule().threshold
    if goal.constraints:
        raise UnreachableTarget("It has no scored positives. Label more rows, or leave it out.")
    assert state.threshold is not None
    return state.threshold


def _lacks_positives(state: Measurement, goal: Goal) -> bool:
    needs_some = "tp" in goal.metric.numerator and not goal.metric.is_count
    return needs_some and not state.data.require_sweep("Choosing a threshold").positives.rows


def _check_pooled_goal(goal: Goal, noun: str) -> None:
    if goal.metric.needs != "costs" and set(goal.metric.denominator) != {"tp", "fp", "fn"}:
        raise ValueError(
            f"average='micro' finds the best pooled F score or cost, and {goal.name} is neither. "
            f"Use one such as 'f1' or 'total_cost', or leave average out to serve each {noun}."
        )
    for limit in goal.constraints:
        if limit.metric.is_total:
            raise ValueError(
                f"Limits hold in each {noun}, so “{limit}” would be no limit on the pooled total. "
                "Limit a rate, or leave average out."
            )


def _for_each(
    members: Mapping[Hashable, Measurement],
    goal: Goal,
    noun: str,
    search: Callable[[Measurement, Goal], Found],
) -> dict[Hashable, Found]:
    """Search every member, so that an error can name all that fall short."""
    found, errors = {}, {}
    for key, state in members.items():
        try:
            found[key] = search(state, goal)
        except ValueError as error:
            errors[key] = error
    if not errors:
        return found
    first = next(iter(errors.values()))
    is_about_the_call = not found and len(set(map(str, errors.values()))) == 1
    if is_about_the_call and not isinstance(first, UnreachableTarget):
        raise first
    opening = (
        f"{len(errors):,} of {counted(len(members), noun)} cannot meet the goal, so no threshold "
        "was changed."
    )
    if goal.confidence_level is not None and len(members) > 1:
        opening += " They share the risk, so each must be surer."
    names_by_lack = defaultdict(list)
    for key, failure in errors.items():
        names_by_lack[str(failure)].append(key_text(key))
    lacks = (f"- {', '.join(names)}: {lack}" for lack, names in names_by_lack.items())
    raise UnreachableTarget("\n".join([opening, *lacks]))


class _Options(NamedTuple):
    """One member's candidates that could be best, with the two parts of the metric at each."""

    candidates: Candidates
    indices: Numbers
    numerators: Numbers
    denominators: Numbers

    @classmethod
    def of(cls, state: Measurement, goal: Goal) -> "_Options":
        for metric in goal.metrics:
            state.check_available(metric)
        check_goal(goal, state)
        candidates = Candidates(state, finest_sweep(state, "Choosing a threshold"))
        indices = np.flatnonzero(candidates.allowed(goal.constraints, goal.confidence_level))
        if not len(indices):
            raise UnreachableTarget(
                candidates.why_none_is_allowed(goal.constraints, goal.confidence_level)
            )
        # Of the thresholds that find the same positives, only the highest can be best.
        found = candidates.points.tp[indices]
        indices = indices[np.append(found[:-1] > found[1:], True)]
        points, metric = candidates.points.take(indices), goal.metric
        parts = (add_up(terms, points) for terms in (metric.numerator, metric.denominator))
        return cls(candidates, indices, *parts)

    def best_at(self, level: float) -> int:
        """Give the option that does most to lift the pooled metric above a level."""
        gains = self.numerators - level * self.denominators
        return int(np.flatnonzero(gains >= gains.max() - TIE * self.numerators[0])[-1])


def _best_pooled_fraction(
    options: Mapping[Hashable, _Options], metric: ThresholdMetric
) -> dict[Hashable, float]:
    """Use Dinkelbach's method, which is exact and takes a handful of rounds.

    The pooled fraction is above a level just when the sum of numerator - level * denominator is
    above 0. That sum has a term for each member, so each can be made largest by itself. The level
    then rises to the fraction that was reached, until it rises no more.
    """
    level = 0.0
    while True:
        chosen = [(each, each.best_at(level)) for each in options.values()]
        numerator = sum(float(each.numerators[at]) for each, at in chosen)
        denominator = sum(float(each.denominators[at]) for each, at in chosen)
        if not denominator:
            raise undefined_error(metric)
        if numerator / denominator <= level:
            break
        level = numerator / denominator
    thresholds = (each.candidates.shortest(int(each.indices[at])) for each, at in chosen)
    return dict(zip(options, thresholds, strict=True))
