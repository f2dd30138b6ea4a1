"""Simulated studies that are cross-validated, and whose refitted model meets many fresh rows."""

from functools import cache

import numpy as np
from scipy.special import expit
from sklearn.base import clone
from sklearn.model_selection import RepeatedStratifiedKFold

import prwidgets as prw

FEATURES = 8


def draw(random, rows):
    """About a third are positive. The first four features and the last four are equally useful."""
    features = random.normal(size=(rows, FEATURES))
    halves = features.reshape(rows, 2, 4)
    log_odds = (halves @ [1.4, 0.8, 0.4, 0] + 0.5 * halves[..., 1] * halves[..., 2]).sum(axis=1)
    return features, random.random(rows) < expit(log_odds - 1.3)


@cache
def fresh_rows():
    return draw(np.random.default_rng(2**31), 50_000)


def guarantees(estimator, rows, seed):
    """For a floor on recall and one on precision, say if it was missed. None is no guarantee."""
    features, labels = draw(np.random.default_rng(seed), rows)
    ev = prw.Evaluation.from_cv(estimator, features, labels)
    fresh_features, is_positive = fresh_rows()
    scores, misses = None, []
    for aim, floor in (("precision", "recall"), ("recall", "precision")):
        try:
            threshold = ev.best_threshold(aim, at_least={floor: 0.8}, confidence_level=0.95)
        except ValueError:
            misses.append(None)
            continue
        if scores is None:
            scores = clone(estimator).fit(features, labels).predict_proba(fresh_features)[:, 1]
        is_flagged = scores >= threshold
        among = is_positive if floor == "recall" else is_flagged
        misses.append(bool((is_flagged & is_positive).sum() < 0.8 * among.sum()))
    return misses


def p_values_of_equals(estimator, rows, repeats, seed, metrics=("roc_auc", "accuracy", "f1")):
    """Fit the same estimator to each half of the features, on the same folds."""
    features, labels = draw(np.random.default_rng(seed), rows)
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=repeats, random_state=seed)
    halves = {"first": features[:, :4], "last": features[:, 4:]}
    both = prw.Comparison(
        {
            key: prw.Evaluation.from_cv(estimator, half, labels, cv=folds)
            for key, half in halves.items()
        }
    )
    return [both.difference("first", "last", metric).p_value for metric in metrics]
