"""The search for a threshold for each of several members, such as labels or groups."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from .._core.constraints import TIE
from .._core.counts import Numbers
from .._core.messages import counted, listed, named
from .._core.metrics.definitions import ThresholdMetric, add_up
from .._core.notes import Note, note_of
from .._core.selection import UnreachableTarget
from .._stats.measurement import Measurement
from .best import undefined_error
from .candidates import Candidates, check_goal
from .goals import Goal, Scope
from .rules import Threshold, ThresholdByKey
from .search import Found, Search

Result = TypeVar("Result")
# An error about many members gives so many reasons, each with so many names.
_MOST_LACKS, _MOST_NAMED = 3, 12


def best_thresholds(
    members: Mapping[Hashable, Measurement], goal: Goal, scope: Scope, noun: str
) -> Found:
    """Make each member's metric best, or the pooled one. Limits hold in each member.

    A member that gives the search nothing to go by keeps the threshold that it comes with.
    """
    # A class that never occurs, or a group with no labels yet, can neither meet nor miss a goal.
    empty_keys = [key for key, state in members.items() if not state.data.size]
    everyone = members
    members = {key: state for key, state in members.items() if state.data.size}
    found = _each_found(members, goal, scope, noun)

    thresholds = {key: each.rule.threshold for key, each in found.items()}
    notes = list(dict.fromkeys(note for each in found.values() for note in each.notes))
    kept = []
    if scope.average is None:
        if kept := [key for key in found if _lacks_positives(members[key], goal)]:
            notes.append(_note_on_kept(kept, goal))
        if len(kept) == len(members):
            raise UnreachableTarget(
                f"No {noun} has a positive row with a score, so {goal.metric.in_sentence} cannot "
                "tell one threshold from another. Check that the labels are the right ones."
            )
        if off := [key for key in kept if math.isinf(thresholds[key])]:
            template = "These are never flagged, because their thresholds were infinite: {}."
            notes.append(Note.filled(template, _names_of(off)))
    elif off := [key for key, threshold in thresholds.items() if math.isinf(threshold)]:
        notes.append(_note_on_best_unflagged(off, goal, noun))
        if empty := [key for key in off if _lacks_positives(members[key], goal)]:
            template = (
                "That cannot help these, which have no positive with a score. Label more of their "
                "rows, or set their thresholds by hand: {}."
            )
            notes.append(Note.filled(template, _names_of(empty)))
    if empty_keys:
        template = "These have nothing to count, so they keep the thresholds that they had: {}."
        notes.append(Note.filled(template, _names_of(empty_keys)))
    switched_off = [key for key in members if key not in found]
    thresholds |= {key: _threshold_of_no_flags(members[key]) for key in switched_off}
    thresholds = {key: thresholds.get(key, state.threshold) for key, state in everyone.items()}
    return Found(
        ThresholdByKey(thresholds),
        tuple(notes),
        kept={*kept, *empty_keys},
        switched_off=switched_off,
    )


def _each_found(
    members: Mapping[Hashable, Measurement], goal: Goal, scope: Scope, noun: str
) -> dict[Hashable, Found]:
    """Give each member's answer. Any that is to be switched off has none."""
    own_goal = goal
    if goal.confidence_level is not None:
        # Imported here, because SciPy is slow to load.
        from .._stats.guarantee.checks import check_promises

        # A goal that cannot be guaranteed anywhere is no fault of any one member.
        check_promises(goal.constraints, has_prevalence=False)
        # By Bonferroni's inequality, equal shares of the risk hold however the members are related.
        own_goal = replace(goal, confidence_level=1 - (1 - goal.confidence_level) / len(members))
    for_each = partial(_for_each, members, own_goal, scope, noun)
    if scope.average is None:
        return for_each(_own_best)
    _check_pooled_goal(goal, noun)
    if goal.metric.needs == "costs":
        # A sum is lowest where each of its terms is.
        return for_each(_searched)
    options = for_each(_Options.of)
    switched_off = [state for key, state in members.items() if key not in options]
    return _best_pooled_fraction(options, switched_off, goal.metric)


def _threshold_of_no_flags(state: Measurement) -> float:
    return state.data.direction.turn(math.inf)


def _name_of(goal: Goal) -> Note:
    return Note("", python=goal.name, view=goal.metric.in_sentence)


def _names_of(keys: list[Hashable]) -> Note:
    return Note("", python=listed(keys, limit=20), view=named(keys))


def _note_on_kept(keys: list[Hashable], goal: Goal) -> Note:
    return Note.filled(
        "With no scored positives, no threshold has a best {}. So these keep the thresholds "
        "that they had: {}.",
        _name_of(goal),
        _names_of(keys),
    )


def _note_on_best_unflagged(keys: list[Hashable], goal: Goal, noun: str) -> Note:
    advice = Note(
        "If they matter, set a limit on recall, or",
        python="leave average out.",
        view=f"choose the best threshold in each {noun}.",
        decide=f"change “pooled over all” to “in each {noun}”.",
    )
    return Note.filled(
        "The pooled {} is best if these are never flagged, so their thresholds are infinite: "
        "{}. {}",
        _name_of(goal),
        _names_of(keys),
        advice,
    )


def _searched(state: Measurement, goal: Goal) -> Found:
    # Only the answer is kept, as the searches of thousands of members would fill the memory.
    return Search(state, goal).found()._replace(allows=None)


def _own_best(state: Measurement, goal: Goal) -> Found:
    if not _lacks_positives(state, goal):
        return _searched(state, goal)
    if goal.constraints:
        if state.data.iou is not None:
            raise UnreachableTarget("There is no right detection at any threshold.")
        raise UnreachableTarget("It has no scored positives.")
    assert state.threshold is not None
    return Found(Threshold(state.threshold), ())


def _lacks_positives(state: Measurement, goal: Goal) -> bool:
    needs_some = "tp" in goal.metric.numerator and not goal.metric.is_count
    return needs_some and not state.data.require_sweep("Choosing a threshold").positives.rows


def _check_pooled_goal(goal: Goal, noun: str) -> None:
    if goal.metric.needs != "costs" and set(goal.metric.denominator) != {"tp", "fp", "fn"}:
        raise ValueError(
            Note(
                "",
                python=f"average='micro' finds the best pooled F score or cost, and {goal.name} is "
                f"neither. Use one such as 'f1' or 'total_cost', or leave average out to serve "
                f"each {noun}.",
                view="“Pooled over all” finds only the highest F score or the lowest cost. Choose "
                f"one of those after “Find the”, or change it to “in each {noun}”.",
            )
        )
    for limit in goal.constraints:
        if limit.metric.is_total:
            advice = Note(
                "Limit a rate, or",
                python="leave average out.",
                view=f"change “pooled over all” to “in each {noun}”.",
            )
            template = "Limits hold in each {}, so “{}” would be no limit on the pooled total. {}"
            raise ValueError(Note.filled(template, noun, limit.text, advice))


def _for_each(
    members: Mapping[Hashable, Measurement],
    goal: Goal,
    scope: Scope,
    noun: str,
    search: Callable[[Measurement, Goal], Result],
) -> dict[Hashable, Result]:
    """Search every member, so that an error can count all that fall short."""
    found, errors = {}, {}
    for key, state in members.items():
        try:
            found[key] = search(state, goal)
        except ValueError as error:
            errors[key] = error
    # Any other error, such as that costs are not set, must be mended, and not switched off.
    mistakes = {key: e for key, e in errors.items() if not isinstance(e, UnreachableTarget)}
    can_switch_off = bool(found) and not mistakes
    if not errors or (scope.switches_off and can_switch_off):
        return found
    if len(mistakes) == len(members) and len(set(map(str, mistakes.values()))) == 1:
        raise next(iter(mistakes.values()))

    errors = mistakes or errors
    opening = (
        f"{len(errors):,} of {counted(len(members), noun)} cannot meet the goal, so no threshold "
        "was changed."
    )
    if goal.confidence_level is not None and len(members) > 1:
        opening += " They share the risk, so each must be surer."
    lines = [opening, *_lines_on_lacks(errors)]
    if not can_switch_off:
        raise UnreachableTarget(Note.joined(lines, "\n"))
    advice = Note(
        "",
        python="Pass unreachable='switch_off' to give the others their thresholds and never flag "
        "these, or shared_threshold=True to put the limits on the pooled counts.",
    )
    refusal = UnreachableTarget(Note.joined([*lines, advice], "\n"))
    refusal._to_switch_off = len(errors)
    raise refusal


def _lines_on_lacks(errors: Mapping[Hashable, ValueError]) -> list[str]:
    """Say what the first few lack, with any that lack the same, and only name the others."""
    keys_by_lack = defaultdict(list)
    for key, error in errors.items():
        keys_by_lack[note_of(error)].append(key)
    lacks = sorted(keys_by_lack.items(), key=lambda each: -len(each[1]))
    lines: list[str] = [
        Note.filled("- {}: {}", named(keys, limit=_MOST_NAMED), lack)
        for lack, keys in lacks[:_MOST_LACKS]
    ]
    if others := [key for _, keys in lacks[_MOST_LACKS:] for key in keys]:
        lines.append(f"- These fall short too: {named(others, limit=_MOST_NAMED)}.")
    return lines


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
        candidates = Candidates.of_every_score(state, "Choosing a threshold")
        indices = np.flatnonzero(candidates.allowed(goal.constraints, goal.confidence_level))
        if not len(indices):
            raise UnreachableTarget(
                candidates.why_none_is_allowed(goal.constraints, goal.confidence_level)
            )
        # Of the thresholds that find the same positives, only the highest can be best.
        found = candidates.points.tp[indices]
        finds_more_than_next = found[:-1] > found[1:]
        is_kept = np.append(finds_more_than_next, True)
        indices = indices[is_kept]
        points = candidates.points.take(indices)
        metric = goal.metric
        parts = (add_up(terms, points) for terms in (metric.numerator, metric.denominator))
        return cls(candidates, indices, *parts)

    def found(self, option: int) -> Found:
        threshold = self.candidates.shortest(int(self.indices[option]))
        return Found(Threshold(threshold), tuple(self.candidates.notes))

    def best_at(self, level: float) -> int:
        """Give the option that does most to lift the pooled metric above a level."""
        gains = self.numerators - level * self.denominators
        return int(np.flatnonzero(gains >= gains.max() - TIE * self.numerators[0])[-1])


def _best_pooled_fraction(
    options: Mapping[Hashable, _Options],
    switched_off: Sequence[Measurement],
    metric: ThresholdMetric,
) -> dict[Hashable, Found]:
    """Use Dinkelbach's method, which is exact and takes a handful of rounds.

    The pooled fraction is above a level just when the sum of numerator - level * denominator is
    above 0. That sum has a term for each member, so each can be made largest by itself. The level
    then rises to the fraction that was reached, until it rises no more.
    """
    # The positives of a member that is switched off are all missed, which the pooled metric counts.
    unflagged = (state.points(np.array([_threshold_of_no_flags(state)])) for state in switched_off)
    missed = sum(add_up(metric.denominator, points).item() for points in unflagged)
    level = 0.0
    while True:
        chosen = [(each, each.best_at(level)) for each in options.values()]
        numerator = sum(float(each.numerators[at]) for each, at in chosen)
        denominator = missed + sum(float(each.denominators[at]) for each, at in chosen)
        if not denominator:
            raise undefined_error(metric)
        if numerator / denominator <= level:
            break
        level = numerator / denominator
    return {key: each.found(at) for key, (each, at) in zip(options, chosen, strict=True)}
