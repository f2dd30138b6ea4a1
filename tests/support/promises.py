"""Hold intervals, tests and guarantees against the truth, on simulated samples."""

import warnings
from itertools import cycle

import numpy as np

import prwidgets as prw
from tests.support.samples import COSTS, Rows, draws, true_metrics

METRICS = (
    *("precision", "recall", "fpr", "npv", "accuracy", "f1", "mcc", "cost"),
    *("average_precision", "roc_auc", "brier"),
)
RIVALS = ("the same rows", "a like sample", "a large sample")


def evaluate(population, drawn, *, is_other=False):
    scores = population.probability(drawn.other_scores if is_other else drawn.scores)
    threshold = float(population.probability(population.threshold))
    with warnings.catch_warnings(action="ignore"):
        ev = prw.Evaluation(drawn.labels, scores, threshold=threshold, **drawn.options)
    ev.costs = prw.Costs(**COSTS)
    return ev


def interval_ends(design, count, names=METRICS):
    """Give the low and the high end, by draw and by metric."""
    tables = (evaluate(design.population, drawn).intervals(names) for drawn in draws(design, count))
    return np.array([table[["low", "high"]].to_numpy() for table in tables])


def coverage(design, ends, names=METRICS):
    """Give the share of each metric's intervals that hold the truth, of those that are defined."""
    truths = true_metrics(design.population)
    truth, (low, high) = np.array([truths[name] for name in names]), ends.transpose(2, 0, 1)
    return np.sum((low <= truth) & (truth <= high), axis=0) / np.sum(~np.isnan(low), axis=0)


def p_values_of_equals(design, count, names=METRICS):
    """Test a model against three equally good ones. Give p-values by draw, rival and metric."""
    population = design.population
    rows = int(min(1000 / min(population.share, 1 - population.share), 20_000))
    # A large sample adds little noise, so each can serve several draws.
    larges = cycle(
        evaluate(population, d) for d in draws(Rows(population, rows), min(count, 250), seed=2)
    )
    found = []
    for drawn, another in zip(draws(design, count), draws(design, count, seed=1), strict=True):
        rivals = evaluate(population, drawn, is_other=True), evaluate(population, another)
        members = dict(zip(RIVALS, (*rivals, next(larges)), strict=True))
        models = prw.Comparison({"own": evaluate(population, drawn), **members})
        found.append([[models.difference("own", r, n).p_value for n in names] for r in RIVALS])
    return np.array(found)


def guarantee_trial(design, count, metric="recall", **goal):
    """Give the share of draws whose threshold truly misses a bound, and the mean true recall.

    A draw that guarantees nothing counts as no recall.
    """
    misses, recall = 0, 0.0
    for drawn in draws(design, count):
        with warnings.catch_warnings(action="ignore"):
            ev = prw.Evaluation(drawn.labels, drawn.scores, **drawn.options)
        try:
            threshold = ev.best_threshold(metric, confidence_level=0.95, **goal)
        except prw.UnreachableTarget:
            continue
        except ValueError as refusal:
            if "needs more clusters" in str(refusal):
                continue
            raise
        truth = design.population.truth(threshold)
        is_low = [truth[name] < bound for name, bound in goal.get("at_least", {}).items()]
        is_high = [truth[name] > bound for name, bound in goal.get("at_most", {}).items()]
        misses, recall = misses + any(is_low + is_high), recall + truth["recall"]
    return misses / count, recall / count
