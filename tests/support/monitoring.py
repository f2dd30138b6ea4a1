"""Simulations of checks, of a band's guarantee and of cost intervals, against known truth."""

from contextlib import suppress

import numpy as np
import pandas as pd
from scipy.stats import norm

import prwidgets as prw
from tests.support import boxes
from tests.support.populations import Population

WEEKS = pd.date_range("2026-01-05", periods=52, freq="7D")


def rule_with_goal(**limits):
    """Give a decision that flags scores of 1 and not of 0."""
    return prw.Evaluation([0, 1], [0.0, 1.0]).decide("f1", **limits)


def weeks_of_flags(random, precisions, flagged=500, rows_per_customer=1):
    """Draw some weeks in which every row is flagged. A customer's rows share their label."""
    customers = flagged // rows_per_customer
    labels = random.random((len(precisions), customers)) < np.array(precisions)[:, None]
    options = {}
    if rows_per_customer > 1:
        options["cluster"] = np.arange(labels.size).repeat(rows_per_customer)
    labels = labels.ravel().repeat(rows_per_customer)
    ev = prw.Evaluation(labels, np.ones(len(labels)), **options)
    return prw.Comparison.from_periods(ev, WEEKS[: len(precisions)].repeat(flagged), freq="W")


def false_alarm_rate(years, goal=0.95, **options):
    """Give the share of years in which a rule that just meets its goal is said to fail."""
    decision, random = rule_with_goal(at_least={"precision": goal}), np.random.default_rng(0)
    checks = (decision.check(weeks_of_flags(random, [goal] * 52, **options)) for _ in range(years))
    return np.mean([check.status == "fails" for check in checks])


def caught_at_once(years, **options):
    """Give the share of falls from 0.95 to 0.85 that fail in their first week."""
    decision, random = rule_with_goal(at_least={"precision": 0.95}), np.random.default_rng(1)
    weeks = (weeks_of_flags(random, [0.95] * 3 + [0.85], **options) for _ in range(years))
    return np.mean([decision.check(each).table["status"].iloc[-1] == "fails" for each in weeks])


def band_misses(draws, confidence_level, rows=3000):
    """Give the share of bands whose true precision or recall is under 0.9."""
    population, random, misses = Population(0.2, 2), np.random.default_rng(2), 0
    for _ in range(draws):
        band = prw.ReviewBand(prw.Evaluation(*population.draw(random, rows)), low=0, high=0)
        goal = {"at_least": {"precision": 0.9, "recall": 0.9}, "confidence_level": confidence_level}
        try:
            band.decide("reviewed", **goal)
        except prw.UnreachableTarget:
            continue
        at_low, at_high = population.truth(band.low), population.truth(band.high)
        misses += min(at_low["recall"], at_high["precision"]) < 0.9
    return misses / draws


def cost_coverage(draws, rows, skew, kind="rows"):
    """Give how often the interval holds the true mean cost, where a miss costs its amount."""
    share, gap, threshold, random, hits = 0.1, 2.5, 1.5, np.random.default_rng(3), 0
    truth = 5 * (1 - share) * norm.sf(threshold)
    truth += share * norm.cdf(threshold - gap) * np.exp(4 + skew**2 / 2)
    for _ in range(draws):
        repeats = 5 if kind == "clusters" else 1
        labels = (random.random(rows // repeats) < share).repeat(repeats)

        def noise(repeats=repeats):
            shared = random.normal(size=rows // repeats).repeat(repeats)
            return 0.8 * shared + 0.6 * random.normal(size=rows)

        table = pd.DataFrame({"y": labels, "s": noise() + gap * labels})
        table["amount"], options = np.exp(4 + skew * noise()), {}
        if kind == "clusters":
            options["cluster"] = np.arange(rows) // repeats
        if kind == "strata":
            table = prw.sample_to_label(
                "s", n=rows // 10, data=table, random_state=random.integers(1e9)
            )
            options = {"sample_weight": "weight", "strata": "stratum"}
        ev = prw.Evaluation("y", "s", data=table, threshold=threshold, **options)
        ev.costs = prw.Costs(fp=5, fn="amount")
        _, low, high = ev.intervals("cost").loc["cost"]
        hits += low <= truth <= high
    return hits / draws


def ratio_coverage(draws, positives, negatives, recall, fpr):
    """Give how often each ratio's interval holds the truth, where the ratio is defined."""
    random, odds = np.random.default_rng(4), recall / (1 - recall) * (1 - fpr) / fpr
    truth = pd.Series(
        {"lr+": recall / fpr, "lr-": (1 - recall) / (1 - fpr), "diagnostic_odds_ratio": odds}
    )
    hits = []
    for tp, fp in random.binomial([positives, negatives], [recall, fpr], (draws, 2)):
        ev = prw.Evaluation.from_counts(tp=tp, fp=fp, fn=positives - tp, tn=negatives - fp)
        ends = ev.intervals(truth.index).dropna()
        hits.append(truth[ends.index].between(ends["low"], ends["high"]).astype(float))
    return pd.DataFrame(hits).mean()


def label_misses(draws, confidence_level, labels=20, rows=4000):
    """Give the share of the answers in which any label's true precision is under 0.8."""
    populations = [Population(share, 2.5) for share in np.geomspace(0.1, 0.5, labels)]
    random, misses = np.random.default_rng(5), 0
    for _ in range(draws):
        y, scores = zip(*(each.draw(random, rows) for each in populations), strict=True)
        ev = prw.MultilabelEvaluation(np.column_stack(y), np.column_stack(scores))
        try:
            ev.decide("recall", at_least={"precision": 0.8}, confidence_level=confidence_level)
        except prw.UnreachableTarget:
            draws -= 1
            continue
        chosen = zip(populations, ev.thresholds.values(), strict=True)
        misses += any(each.truth(threshold)["precision"] < 0.8 for each, threshold in chosen)
    return misses / draws


def _matches(random, documents, is_clustered):
    """Simulate a tagger that never sees some items. Documents may differ in how hard they are."""
    relevant = random.poisson(4, documents)
    ease = random.normal(size=documents) * is_clustered
    right = np.repeat(np.arange(documents), random.binomial(relevant, 1 / (1 + np.exp(-1 - ease))))
    wrong = np.repeat(np.arange(documents), random.poisson(4, documents))
    is_match = np.arange(len(right) + len(wrong)) < len(right)
    scores = random.normal(size=len(is_match)) + np.append(2 + ease[right] / 2, 0 * wrong)
    if not is_clustered:
        return prw.Evaluation.from_matches(is_match, scores, n_relevant=relevant.sum(), threshold=1)
    options = {"n_relevant": dict(enumerate(relevant)), "cluster": np.append(right, wrong)}
    return prw.Evaluation.from_matches(is_match, scores, threshold=1, **options)


def match_coverage(draws, is_clustered, documents=60):
    """Give how often each interval holds the truth, and how often a guaranteed recall is missed."""
    random, names = np.random.default_rng(6), ["precision", "recall", "f1", "average_precision"]
    population = _matches(random, 100_000, is_clustered)
    truth, hits, chosen = population.metrics(names), [], []
    for _ in range(draws):
        ends = (ev := _matches(random, documents, is_clustered)).intervals(names)
        hits.append(truth.between(ends["low"], ends["high"]))
        with suppress(prw.UnreachableTarget):
            chosen.append(
                ev.best_threshold("flagged", at_least={"recall": 0.5}, confidence_level=0.95)
            )
    recalls = population.metrics_at_thresholds("recall", thresholds=chosen)["recall"]
    return pd.DataFrame(hits).mean(), (recalls < 0.5).sum() / draws


def _tagged(random, rows):
    """Give three labels of unequal rarity and quality. A hard row is hard for them all."""
    y = random.random((rows, 3)) < [0.3, 0.15, 0.05]
    scores = y * [2.5, 2, 1] + 0.8 * random.normal(size=(rows, 1)) + random.normal(0, 0.6, y.shape)
    return prw.MultilabelEvaluation(y, scores, labels=list("abc"), threshold=1)


def _detected(random, images):
    seed = int(random.integers(2**31))
    return prw.DetectionEvaluation(*boxes.tables(images, 5 * images, 12 * images, 3, seed, 0.4))


def shared_threshold_misses(kind, draws):
    """Count the guarantees of one threshold for all that fail, and those that are given at all."""
    random = np.random.default_rng(11)
    make, size = {"labels": (_tagged, 600), "boxes": (_detected, 120)}[kind]
    population, misses, chosen = make(random, 300 * size), 0, 0
    goals = [("recall", "precision", 0.6), ("precision", "recall", 0.3)]
    for draw in range(draws):
        aim, promised, floor = goals[draw % 2]
        with suppress(prw.UnreachableTarget):
            decision = make(random, size).decide(
                aim, at_least={promised: floor}, confidence_level=0.95, shared_threshold=True
            )
            population.thresholds = decision.thresholds
            misses += population.metrics(promised, average="micro").item() < floor
            chosen += 1
    return misses, chosen
