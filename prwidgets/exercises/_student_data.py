"""A student's own rows. Any change here would change assignments that have been handed out."""

from fractions import Fraction
from itertools import pairwise

import numpy as np

from .._core.counts import OUTCOMES
from .._data.memory import MemoryData
from .._data.notices import warn
from .._models.evaluation import Evaluation
from .._models.evaluation.state import EvaluationState
from ._dice import Dice

# Wider than two roundings to two decimals, so that no answer can be taken for another metric.
_APART = Fraction(11, 1000)
# The fewest and the most rows that a student gets of each outcome.
_ROWS = {"tp": (6, 18), "fp": (2, 11), "fn": (2, 11), "tn": (7, 21)}


def _metrics(tp: int, fp: int, fn: int) -> tuple[Fraction, Fraction, Fraction]:
    return Fraction(tp, tp + fp), Fraction(tp, tp + fn), Fraction(2 * tp, 2 * tp + fp + fn)


def _draw_counts(dice: Dice) -> tuple[int, int, int, int]:
    """Draw TP, FP, FN and TN, so that each usual mix-up gives a clearly different number."""
    while True:
        tp, fp, fn, tn = (dice.between(*ends) for ends in _ROWS.values())
        precision, recall, f1 = _metrics(tp, fp, fn)
        shares = [precision, recall, Fraction(tn, tn + fp), Fraction(tn, tn + fn)]
        values = [*shares, *(1 - share for share in shares), f1, (precision + recall) / 2]
        of_all = [Fraction(part, tp + fp + fn + tn) for part in (tp + tn, tp + fp, tp)]
        is_clear = all(high - low > _APART for low, high in pairwise(sorted([*values, of_all[0]])))
        asked = (precision, recall, f1)
        is_clear &= all(abs(right - slip) > _APART for right in asked for slip in of_all)
        # Missing the row on the threshold must either change nothing or show.
        for slips in (_metrics(tp - 1, fp, fn + 1), _metrics(tp, fp - 1, fn)):
            is_clear &= not any(0 < abs(a - b) <= _APART for a, b in zip(asked, slips, strict=True))
        if is_clear and len({tp, fp, fn, tn}) == 4 and tp * tn > 2 * fp * fn:
            return tp, fp, fn, tn


def simulated(dice: Dice) -> Evaluation:
    """Simulate inspected parts. Scores are distinct hundredths, and one is on the threshold."""
    tp, fp, fn, tn = _draw_counts(dice)
    cut = dice.between(38, 62)
    above = [cut, *dice.sample(range(cut + 1, 100), tp + fp - 1)]
    below = dice.sample(range(1, cut), fn + tn)
    rows = []
    for scores, positives in ((above, tp), (below, fn)):
        noisy = sorted(((score + dice.between(0, 40), score) for score in scores), reverse=True)
        rows += [
            ("faulty" if index < positives else "sound", score / 100)
            for index, (_, score) in enumerate(noisy)
        ]
    labels, values = zip(*dice.sample(rows, len(rows)), strict=True)
    data = {"label": labels, "score": values}
    return Evaluation("label", "score", data=data, pos_label="faulty", threshold=cut / 100)


def sampled(state: EvaluationState, dice: Dice) -> Evaluation:
    """Draw a few of the instructor's rows from each outcome."""
    rows = state.data.require_rows("A quiz for each student")
    chosen = []
    scarce = []
    for outcome, wanted in zip(OUTCOMES, _draw_counts(dice), strict=True):
        indices = rows.find(state.data.outcome_range(outcome, state.threshold))
        if not len(indices):
            raise ValueError(
                f"The evaluation has no {outcome} rows, so students' samples would lack that "
                "outcome. Set a threshold at which all four occur."
            )
        if len(indices) < (most := _ROWS[outcome][1]):
            scarce.append(f"{len(indices)} {outcome} rows, where a student may need {most}")
        chosen += [
            indices[at] for at in dice.sample(range(len(indices)), min(wanted, len(indices)))
        ]
    if scarce:
        warn(
            f"The evaluation has only {', and '.join(scarce)}. So some students get counts at "
            "which a mistake gives the right answer. Use more rows, or another threshold."
        )
    data = MemoryData(
        classes=state.data.classes, name=state.data.name, rows=rows.select(np.sort(chosen))
    )
    return Evaluation._from_data(data, state.threshold)
