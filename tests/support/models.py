"""One small model of each kind beyond `Evaluation`, and a change that its views must follow."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

import prwidgets as prw
from tests.support import boxes


def models(name="spam"):
    mail = prw.datasets.spam().iloc[::8].replace({"spam": name})
    members = {
        key: prw.Evaluation("label", column, data=mail, pos_label=name)
        for key, column in ((f"{name} new", "score"), ("old", "baseline_score"))
    }
    return prw.Comparison(members)


def groups(name="A", count=3):
    mail = prw.datasets.spam().iloc[::8]
    ev = prw.Evaluation("label", "score", data=mail, pos_label="spam")
    return prw.Comparison.from_groups(ev, [f"{name}{row % count}" for row in range(len(mail))])


def classes(name="c", count=4):
    random = np.random.default_rng(0)
    actual = random.integers(count, size=600)
    odds = np.exp(random.normal(size=(600, count)) + 2 * np.eye(count)[actual])
    labels = np.array([f"{name}{code}" for code in range(count)])
    scores = odds / odds.sum(axis=1, keepdims=True)
    return prw.MulticlassEvaluation(labels[actual], scores, labels=labels)


def ranking(name="q"):
    random = np.random.default_rng(0)
    relevant = random.random(600) < 0.2
    data = pd.DataFrame({"y": relevant, "s": 1.5 * relevant + random.normal(size=600)})
    data["query"] = [f"{name}{row // 40}" for row in range(600)]
    return prw.RankingEvaluation("y", "s", query="query", data=data, n_relevant=16)


def band(name="spam"):
    mail = prw.datasets.spam().iloc[::8].replace({"spam": name})
    ev = prw.Evaluation("label", "score", data=mail, pos_label=name)
    ev.costs = prw.Costs(fp=9, fn="longest_capitals", review=1)
    return prw.ReviewBand(ev, low=0.2, high=0.9)


def lemons():
    return prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lemon")


def periods(name="fraud"):
    """Weeks under an earlier decision. One has no rows, and the goal fails in the last ones."""
    table = prw.datasets.payments().replace({"fraud": name}).set_index("date")
    old = prw.Evaluation("label", "score", data=table[:"2026-02"], pos_label=name)
    decision = old.decide("recall", at_least={"precision": 0.9})
    later = pd.concat([table["2026-04-06":"2026-04-19"], table["2026-04-27":"2026-05-17"]])
    new = prw.Evaluation("label", "score", data=later, pos_label=name)
    new.apply(decision)
    return prw.Comparison.from_periods(new, "date", freq="W")


def labels(name="tag", count=3):
    random = np.random.default_rng(0)
    y = random.random((150, count)) < np.linspace(0.5, 0.05, count)
    scores = np.round(1 / (1 + np.exp(1 - 2 * y - random.normal(size=y.shape))), 2)
    return prw.MultilabelEvaluation(y, scores, labels=[f"{name}{at}" for at in range(count)])


def own_groups(name="A"):
    mail = prw.datasets.spam().iloc[::20]
    ev = prw.Evaluation("label", "score", data=mail, pos_label="spam")
    by = [f"{name}{row % 3}" for row in range(len(mail))]
    return prw.Comparison.from_groups(ev, by, shared_threshold=False)


def detection(name="thing"):
    truth, found = boxes.tables(12, 60, 120, 10, hits=0.4)
    named = [
        table.assign(
            label=table["label"].map(lambda at: f"{name}{at:g}", na_action="ignore"),
            image=table["image"].map(lambda at: f"{name}{at}.jpg"),
        )
        for table in (truth, found)
    ]
    return prw.DetectionEvaluation(*named)


KINDS = {
    "detection": detection,
    "labels": labels,
    "many labels": lambda name="tag": labels(name, 30),
    "own groups": own_groups,
    "band": band,
    "periods": periods,
    "models": models,
    "groups": groups,
    "many groups": lambda name="A": groups(name, 30),
    "classes": classes,
    "many classes": lambda name="c": classes(name, 30),
    "ranking": ranking,
}


def move(model):
    if isinstance(model, prw.RankingEvaluation):
        model.k = 17
    elif isinstance(model, prw.ReviewBand):
        model.low = 0.3
    elif isinstance(model, Mapping):
        model.thresholds = 0.3
    else:
        model.threshold = 0.3
