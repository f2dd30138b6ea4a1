"""Slow and plain versions of the arithmetic, which share no code with the package."""

import math
from dataclasses import astuple
from fractions import Fraction

import numpy as np
from hypothesis import strategies as st


def cells(evaluation):
    """TP, FP, FN and TN."""
    return astuple(evaluation.counts)


def count(y, scores, threshold, weights=None):
    with np.errstate(over="ignore"):
        flagged = np.asarray(scores) >= threshold
    weights = [1] * len(y) if weights is None else weights
    rows = list(zip(map(bool, y), flagged, weights, strict=True))
    return tuple(
        sum(weight for *outcome, weight in rows if outcome == wanted)
        for wanted in ([True, True], [False, True], [True, False], [False, False])
    )


def divide(top, bottom):
    return top / bottom if bottom else math.nan


def textbook(*counts):
    tp, fp, fn, tn = map(Fraction, counts)
    n = tp + fp + fn + tn
    recall, specificity = divide(tp, tp + fn), divide(tn, tn + fp)
    chance = ((tp + fp) * (tp + fn) + (tn + fn) * (tn + fp)) / n**2
    values = {
        "precision": divide(tp, tp + fp),
        "recall": recall,
        "f1": divide(2 * tp, 2 * tp + fp + fn),
        "f2": divide(5 * tp, 5 * tp + fp + 4 * fn),
        "f0.5": divide(5 * tp, 5 * tp + 4 * fp + fn),
        "specificity": specificity,
        "npv": divide(tn, tn + fn),
        "fpr": 1 - specificity,
        "fnr": 1 - recall,
        "accuracy": (tp + tn) / n,
        "balanced_accuracy": (recall + specificity) / 2,
        "mcc": divide(tp * tn - fp * fn, math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))),
        "kappa": divide((tp + tn) / n - chance, 1 - chance),
        "youden_j": recall + specificity - 1,
        "flagged": tp + fp,
        "flag_rate": (tp + fp) / n,
    }
    return {name: float(value) for name, value in values.items()}


def areas(y, scores, weights=None):
    weights = [1] * len(y) if weights is None else weights
    rows = list(zip(y, scores.tolist(), weights, strict=True))
    positives = [(s, w) for label, s, w in rows if label and w]
    negatives = [(s, w) for label, s, w in rows if not label and w]
    wins = sum(v * w * ((p > n) + (p == n) / 2) for p, v in positives for n, w in negatives)
    precisions = sum(w * textbook(*count(y, scores, s, weights))["precision"] for s, w in positives)
    mass = sum(w for _, w in positives)
    return {
        "roc_auc": divide(wins, mass * sum(w for _, w in negatives)),
        "average_precision": divide(precisions, mass),
        "brier": sum(w * (s - label) ** 2 for label, s, w in rows) / sum(weights),
    }


@st.composite
def problems(draw, weighted=None):
    """Labels, scores, weights and a threshold, rich in ties, narrow floats and single classes."""
    size = draw(st.integers(1, 30))

    def column(values):
        return draw(st.lists(values, min_size=size, max_size=size))

    score = st.one_of(st.sampled_from([0, 0.1, 0.3, 0.7, 1]), st.floats(0, 1))
    scores = np.array(column(score), dtype=draw(st.sampled_from(["f8", "f4", "f2"])))
    weights = None
    if draw(st.booleans()) if weighted is None else weighted:
        weights = [1.0, *column(st.sampled_from([0, 0.25, 1, 2.5, 7]))[1:]]
    return column(st.integers(0, 1)), scores, weights, draw(score)
