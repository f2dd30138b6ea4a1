"""Questions on what a change does to a metric, and on which metric matters when."""

import math
from typing import Any

import numpy as np

from .._core.metrics.definitions import ThresholdMetric
from .._core.metrics.table import find_threshold_metric
from .._models.evaluation.state import EvaluationState
from .._render.text.numerals import rate_text
from .._render.text.words import listed_counts
from ._answers import wrong
from ._attempts import Wording
from ._counting import exhibits, setting, working
from ._dice import Dice
from ._question import Task

# Students draw from these by index, so the list must never change.
SITUATIONS = (
    ("A blood test picks people for a cheap second test. A missed case can be fatal.", "recall"),
    ("A filter deletes mail unseen. What it deletes must really be spam.", "precision"),
    ("Lawyers must hand over every relevant document, however many others they read.", "recall"),
    ("A shop bans accounts for fraud with no appeal. Each ban must be deserved.", "precision"),
    ("A scanner looks for cracks in aircraft wings. No crack may be overlooked.", "recall"),
    ("A team has time for only a few sales calls. Each should reach a real buyer.", "precision"),
    ("A tagger looks for a rare topic. Wrong tags and missed tags are equally bad.", "f1"),
    ("Two kinds of parcel are equally common, and either mistake costs the same.", "accuracy"),
)
_WHAT_IT_ASKS = {
    "precision": "Precision asks how many flags are right. It does not see what was missed.",
    "recall": "Recall asks how many positives are found. Flagging everything makes it perfect.",
    "f1": "F1 weighs both mistakes alike, and gives no credit for true negatives.",
    "accuracy": "Accuracy counts every row alike, so it suits only even classes and even costs.",
}
_WHEN_IT_SUITS = {
    "precision": "The harm here is done by a wrong flag, and each wrong flag lowers precision.",
    "recall": "The harm here is done by a miss, and each miss lowers recall.",
    "f1": "Both mistakes count alike, and the many true negatives would make accuracy look good.",
    "accuracy": "The classes are even and so are the costs, so every row should count the same.",
}
_DIRECTIONS = {
    "up": ("rise", "rises", "increase", "increases", "higher"),
    "down": ("fall", "falls", "decrease", "decreases", "lower", "drops"),
    "same": ("unchanged", "no change", "the same", "stays the same"),
}


def choose_metric(situation: str, best: ThresholdMetric) -> Task:
    options = list(dict.fromkeys([*map(find_threshold_metric, _WHAT_IT_ASKS), best]))

    def mark(answer: Any) -> None:
        labelled = {option.label.casefold(): option for option in options}
        try:
            chosen = labelled.get(str(answer).casefold()) or find_threshold_metric(answer)
        except (TypeError, ValueError):
            wrong(f"Choose one of {', '.join(option.name for option in options)}.")
        if chosen.name != best.name:
            wrong(f"{_WHAT_IT_ASKS.get(chosen.name, 'Not that one.')} Which mistake hurts here?")

    prompt = f"{situation} Which metric matters most?"
    wording = Wording(prompt, choices=[option.label for option in options])
    worked = f"The answer is {best.in_sentence}. {_WHEN_IT_SUITS.get(best.name, '')}".strip()
    return Task(wording, mark, best.name, worked_solution=worked)


def draw_move(state: EvaluationState, metric: ThresholdMetric, dice: Dice) -> float:
    """Draw another threshold at which the metric is defined."""
    points = state.adjusted(state.data.require_sweep("Moving the threshold").all_points())
    is_usable = ~np.isnan(metric(points)) & np.isfinite(points.threshold)
    options = points.threshold[is_usable & (points.flagged != state.points().flagged)]
    if not len(options):
        raise ValueError("No other threshold changes the counts. Pass threshold= or prevalence=.")
    return float(dice.pick(options.tolist()))


def predict_effect(state: EvaluationState, metric: ThresholdMetric, after: EvaluationState) -> Task:
    old, new = state.value(metric), after.value(metric)
    label = metric.in_sentence
    if math.isnan(old + new):
        raise ValueError(f"The {label} is undefined before or after that change. Choose another.")
    truth = "same" if math.isclose(old, new, abs_tol=1e-12) else "up" if new > old else "down"
    if after.prevalence is None:
        change = f"The threshold moves to {after.threshold!r}."
        hint = _hint_on_move(metric, state, after)
    else:
        positive = state.data.classes.names[0]
        change = (
            f"The model is put to use where {rate_text(after.prevalence)} of rows are {positive}."
        )
        hint = (
            "A new base rate scales the actual positives by one factor, and the negatives by "
            f"another. Which of the two classes does the {label} use?"
        )

    def mark(answer: Any) -> None:
        word = str(answer).strip().casefold().removeprefix("goes ")
        said = next((d for d, others in _DIRECTIONS.items() if word in (d, *others)), None)
        if said != truth:
            wrong(hint if said else 'Answer "up", "down" or "same".')

    prompt = f"{setting(state)} {change} Does the {label} go up, go down or stay the same?"
    wording = Wording(prompt, exhibits(state), choices=list(_DIRECTIONS))
    worked = (
        f"Before the change there are {listed_counts(state.counts)}. {working(metric, state)} "
        f"After it there are {listed_counts(after.counts)}. {working(metric, after)} So it "
        + ("stays the same." if truth == "same" else f"goes {truth}.")
    )
    return Task(wording, mark, truth, worked_solution=worked)


def _hint_on_move(metric: ThresholdMetric, before: EvaluationState, after: EvaluationState) -> str:
    direction = (
        "Raising the threshold unflags"
        if after.rule.positions["threshold"] > before.rule.positions["threshold"]
        else "Lowering the threshold flags"
    )
    hint = f"{direction} the rows between the two values. See which class they are of."
    if metric.name == "precision":
        return f"{hint} Precision usually follows the threshold, but not always."
    return f"{hint} The size of each class stays the same." if metric.is_within_class else hint
