"""Simulated models with long names and nine-digit counts, which are hard to lay out."""

import numpy as np
import pandas as pd

import prwidgets as prw
from tests.support import boxes

POSITIVE, NEGATIVE = "suspected account takeover", "legitimate customer activity"
CLASSES = [
    f"{kind} {part}"
    for kind in ("Gastroenterology", "Neurosurgery")
    for part in ("referral", "outpatient", "emergency", "discharge", "follow-up")
]
ROWS = 3000


def _table():
    random = np.random.default_rng(0)
    is_positive = random.random(ROWS) < 0.3
    return pd.DataFrame(
        {
            "label": np.where(is_positive, POSITIVE, NEGATIVE),
            "score": 1 / (1 + np.exp(1 - 2 * is_positive - random.normal(size=ROWS))),
            "old score": 1 / (1 + np.exp(1 - is_positive - random.normal(size=ROWS))),
            "customers": random.integers(200_000, 400_000, ROWS),
            "region of residence": random.choice(
                [f"Northern district {c}" for c in "ABCDEFG"], ROWS
            ),
            "age band": random.choice(["eighteen to forty", "forty-one and over"], ROWS),
        }
    )


def evaluation(score="score", **options):
    options |= {"data": _table(), "pos_label": POSITIVE, "threshold": 0.41234567890123456}
    return prw.Evaluation("label", score, name="Card fraud, second quarter, all regions", **options)


def weighted():
    ev = evaluation(sample_weight="customers")
    ev.costs = prw.Costs(fp=1234567.89, fn=98765432.1)
    return ev


def counts():
    return prw.Evaluation.from_counts(tp=123456789, fp=234567891, fn=345678912, tn=256789123)


def models():
    names = {"score": "Gradient boosting with device features", "old score": "Logistic regression"}
    members = {name: evaluation(score, sample_weight="customers") for score, name in names.items()}
    return prw.Comparison(members)


def groups():
    return prw.Comparison.from_groups(evaluation(), ["region of residence", "age band"])


def band():
    return prw.ReviewBand(weighted(), low=0.21234567890123456, high=0.8)


def short_band():
    """Names that are too short for the layout that long ones get."""
    table = _table().replace({POSITIVE: "scam", NEGATIVE: "honest"})
    ev = prw.Evaluation("label", "score", data=table, pos_label="scam")
    return prw.ReviewBand(ev, low=0.2, high=0.8)


def six_digits():
    return prw.Evaluation.from_counts(tp=123456, fp=234567, fn=145678, tn=456789, pos_label="fraud")


def periods():
    ev = evaluation()
    ev.decide("recall", at_least={"precision": 0.8})
    days = pd.date_range("2025-11-01", periods=ROWS, freq="3h")
    return prw.Comparison.from_periods(ev, days, freq="W")


def labels():
    random = np.random.default_rng(0)
    y = random.random((ROWS, len(CLASSES))) < 0.3
    scores, weights = y + random.normal(size=y.shape), np.full(ROWS, 300_001)
    options = {"labels": CLASSES, "sample_weight": weights, "threshold": 0.41234567890123456}
    return prw.MultilabelEvaluation(y, scores, **options)


def detection():
    names = dict(enumerate(CLASSES))
    tables = (
        table.assign(label=table["label"].map(names)) for table in boxes.tables(40, 900, 9000, 10)
    )
    return prw.DetectionEvaluation(*tables, threshold=0.41234567890123456)


def classes(labels=CLASSES, weight=300_001):
    random = np.random.default_rng(0)
    actual = random.integers(len(labels), size=ROWS)
    odds = np.exp(random.normal(size=(ROWS, len(labels))) + 3 * np.eye(len(labels))[actual])
    return prw.MulticlassEvaluation(
        np.array(labels)[actual],
        odds / odds.sum(axis=1, keepdims=True),
        labels=labels,
        sample_weight=np.full(ROWS, weight),
    )


def many_classes():
    return classes([f"{name}, ward {ward}" for name in CLASSES for ward in "AB"])


def ranking():
    table = _table()
    query = "how to appeal a decision in " + table["region of residence"]
    is_relevant = table["label"] == POSITIVE
    ev = prw.RankingEvaluation(is_relevant, table["score"], query=query, n_relevant=123456789)
    ev.selection = query[0]
    return ev


KINDS = (
    "evaluation",
    "weighted",
    "counts",
    "models",
    "groups",
    "band",
    "short_band",
    "six_digits",
    "labels",
    "detection",
    "periods",
    "classes",
    "many_classes",
    "ranking",
)
