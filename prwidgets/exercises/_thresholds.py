"""Questions whose answer is a threshold."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from .._core.constraints import Constraint, all_hold, describe
from .._core.counts import Mask, Points
from .._core.metrics.table import find_threshold_metric
from .._decisions.goals import Goal
from .._decisions.rules import Threshold
from .._decisions.search import Search
from .._models.evaluation.state import EvaluationState
from .._render.text.numerals import metric_texts
from .._render.text.words import listed_counts
from ._answers import read_answer, wrong
from ._attempts import Wording
from ._counting import exhibits, is_countable, working
from ._dice import Dice
from ._question import Task

# Students' own goals make one of these best, with a floor on the other.
_TRADES = (("recall", "precision"), ("precision", "recall"))
# Drawn floors are whole twentieths, which are easy to hold a fraction against.
_FLOORS = [twentieths / 20 for twentieths in range(10, 20)]


def draw_goal(state: EvaluationState, dice: Dice) -> dict[str, float]:
    """Draw floors that some threshold meets and, if that can be, the starting one does not."""
    points = state.data.require_sweep("Finding a threshold").all_points()
    now = state.counts
    hits = np.flatnonzero(points.tp > 0)
    if not len(hits):
        raise ValueError("A goal needs some positive rows, but the evaluation has none.")
    tp, flagged, positives = points.tp[hits], points.flagged[hits], points.positives[hits]
    precision, recall = 100 * tp // flagged, 100 * tp // positives
    is_unmet = (100 * now.tp < precision * (now.tp + now.fp)) | (100 * now.tp < recall * positives)
    is_fair = is_unmet & (precision >= 50) & (recall >= 25)
    options = next(mask for mask in (is_fair, is_unmet, tp > 0) if mask.any())
    index = dice.pick(np.flatnonzero(options).tolist())
    return {"precision": int(precision[index]) / 100, "recall": int(recall[index]) / 100}


def draw_best_goal(state: EvaluationState, dice: Dice, variant: int) -> Goal:
    """Draw a goal whose answer is hard to guess: few thresholds meet it, and not the first."""
    points = state.data.require_sweep("Finding a threshold").all_points()
    aim, other = _TRADES[variant % len(_TRADES)]
    goals = [Goal.read(aim, {other: floor}, None, None) for floor in _FLOORS]
    answers = {goal: _are_best(goal, points, points) for goal in goals}
    possible = [goal for goal in goals if answers[goal].any()]
    if not possible:
        raise ValueError(
            f"No threshold gives {other} of 0.5 or more, so no goal can be drawn. Name one, as in "
            "find_best_threshold('f1')."
        )
    unsolved = [goal for goal in possible if not _are_best(goal, state.points(), points)[0]]
    narrow = [goal for goal in unsolved if answers[goal].sum() <= 2]
    return dice.pick(narrow or unsolved or possible)


def find_threshold(state: EvaluationState, at_least: Any, at_most: Any) -> Task:
    goal = Goal.read("flagged", at_least, at_most, None)
    if not goal.constraints:
        raise ValueError("The goal is empty. Set one, such as at_least={'recall': 0.9}.")

    wording = _wording(state, f"Find a threshold that gives {describe(goal.constraints)}.")
    names = tuple(constraint.name for constraint in goal.constraints)
    fault_at = partial(_shortfalls, goal.constraints, state)
    return _task(wording, state, fault_at, Search(state, goal).best_score(), names)


def find_best_threshold(state: EvaluationState, goal: Goal) -> Task:
    search = Search(state, goal)
    metric = goal.metric

    def fault_at(threshold: float) -> str:
        if shortfalls := _shortfalls(goal.constraints, state, threshold):
            return shortfalls
        points = state.points(np.array([threshold]))
        if _are_best(goal, points, search.points)[0]:
            return ""
        (text,) = metric_texts(metric, metric(points))
        too = " that also meets the condition" if goal.constraints else ""
        return f"the {metric.in_sentence} is {text}. Another threshold{too} does better."

    best = "highest" if metric.higher_is_better else "lowest"
    among = f", among those that give {describe(goal.constraints)}" if goal.constraints else ""
    wording = _wording(state, f"Find the threshold with the {best} {metric.in_sentence}{among}.")
    names = (goal.name, *(constraint.name for constraint in goal.constraints))
    return _task(wording, state, fault_at, search.best_score(), names)


def _are_best(goal: Goal, tried: Points, every: Points) -> Mask:
    """Say which of the tried points meet the goal, and tie with the best that does."""
    sign = 1 if goal.metric.higher_is_better else -1
    rivals = sign * goal.metric(every)[all_hold(goal.constraints, every)]
    best = np.nanmax(rivals, initial=-np.inf)
    is_tied: Mask = np.isclose(sign * goal.metric(tried), best, rtol=1e-12, atol=0)
    return is_tied & all_hold(goal.constraints, tried)


def _wording(state: EvaluationState, request: str) -> Wording:
    positive = state.data.classes.names[0]
    prompt = f"Rows that score the threshold or more are flagged as {positive}. {request}"
    shown = exhibits(state) if is_countable(state) else {}
    return Wording(prompt, shown, {"answer": "Your cut-off"})


def _task(
    wording: Wording,
    state: EvaluationState,
    fault_at: Callable[[float], str],
    solution: float,
    metrics: tuple[str, ...],
) -> Task:
    """Take what says why a threshold is wrong, or gives "" if it is right."""

    def mark(answer: Any) -> None:
        if math.isnan(threshold := read_answer(answer, "0.45").value):
            wrong("A threshold must be a number.")
        if fault := fault_at(threshold):
            wrong(f"At {threshold:g}, {fault}")

    def key() -> dict[str, Any]:
        sweep = state.data.require_sweep("Finding a threshold")
        thresholds = sweep.all_points().threshold.tolist()
        return {
            "kind": "threshold",
            # The last threshold is infinite, and flags nothing.
            "scores": thresholds[:-1],
            "faults": list(map(fault_at, thresholds)),
            "isFloat32": sweep.dtype == np.float32,
        }

    solved = replace(state, rule=Threshold(solution))
    steps = [working(find_threshold_metric(name), solved) for name in dict.fromkeys(metrics)]
    worked = (
        "Only the scores themselves need trying, because nothing changes between two of them. "
        f"At a threshold of {solution!r} there are {listed_counts(solved.counts)}. "
    )
    return Task(wording, mark, solution, metrics, key, worked + " ".join(steps))


def _shortfalls(constraints: Sequence[Constraint], state: EvaluationState, threshold: float) -> str:
    points = state.points(np.array([threshold]))
    phrases = []
    for constraint in constraints:
        if not constraint.holds(points)[0]:
            (text,) = metric_texts(constraint.metric, values := constraint.metric(points))
            verdict = ", which is too low" if constraint.is_floor else ", which is too high"
            phrases.append(f"{constraint.name} is {text}{'' if np.isnan(values[0]) else verdict}")
    return ", and ".join(phrases) + "." if phrases else ""
