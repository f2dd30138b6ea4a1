"""The designs of `sample_to_label`, and what is said when a sample cannot show a goal."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import prwidgets as prw

SURE = {"confidence_level": 0.95}


def evaluate(picked):
    return prw.Evaluation(
        "label", "score", data=picked, pos_label="high", sample_weight="weight", strata="stratum"
    )


@given(
    rows=st.integers(1, 3000),
    n=st.integers(6, 600),
    values=st.sampled_from([1, 2, 5, 40, 10**6]),
    metric=st.sampled_from(["precision", "recall"]),
    has_judge=st.booleans(),
)
def test_every_design_stands_for_all_rows_and_keeps_ties_whole(rows, n, values, metric, has_judge):
    random = np.random.default_rng(rows)
    table = pd.DataFrame({"score": (random.random(rows) ** 4 * values).astype(int)})
    table["judge"] = random.choice(["pass", "fail", None], rows, p=[0.9, 0.09, 0.01])
    if not has_judge:
        table["judge"] = "pass"
    by = "judge" if has_judge else None
    picked = prw.sample_to_label("score", n=n, data=table, metric=metric, by=by)
    assert len(picked) == picked.index.nunique() == min(n, rows)
    assert (picked["weight"] >= 1).all()
    assert (picked.groupby(["score", "judge"], dropna=False)["stratum"].nunique() == 1).all()
    weighted = picked.groupby(picked["judge"].fillna("none"))["weight"].sum()
    assert weighted.to_dict() == pytest.approx(
        table["judge"].fillna("none").value_counts().to_dict()
    )


@pytest.mark.parametrize("metric", ["precision", "recall"])
def test_a_pass_or_fail_score_has_a_stratum_for_each_verdict(metric):
    picked = prw.sample_to_label(np.arange(10_000) < 2200, n=200, metric=metric)
    totals = picked.groupby(["stratum", "y_score"])["weight"].sum()
    assert totals.to_dict() == pytest.approx({(1, 1): 2200, (2, 0): 7800})


def test_scores_without_ties_give_the_rows_that_they_always_gave():
    """Someone who has labelled a sample may draw it again from its seed."""
    picked = prw.sample_to_label(np.random.default_rng(0).random(5000), n=203)
    assert (picked.index[:4].tolist(), int(picked.index.to_numpy().sum())) == (
        [3390, 812, 2431, 1482],
        489297,
    )


def test_one_sample_gives_a_judges_quality_and_the_true_rate():
    mail = prw.datasets.spam()
    mail["judge"] = np.where(mail["baseline_score"] >= 0.5, "spam", "ham")
    names = ["precision", "recall", "base_rate"]
    truth = prw.Evaluation.from_labels("label", "judge", data=mail, pos_label="spam").metrics(names)
    assert truth["base_rate"] == 1813 / 4601
    picked = prw.sample_to_label("score", n=400, data=pl.from_pandas(mail), by="judge")
    found = prw.Evaluation.from_labels(
        "label", "judge", data=picked, pos_label="spam", sample_weight="weight", strata="stratum"
    ).intervals(names, confidence_level=0.99)
    assert truth.between(found["low"], found["high"]).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"metric": "f1"}, "Use 'precision' or 'recall'"),
        ({"by": "score"}, "different values.*Pass a verdict"),
        ({"by": "race", "n": 9}, "too few to draw two rows for each of the 5 values"),
        ({"by": "jugde"}, "jugde"),
        ({"by": [True, False]}, "by"),
    ],
)
def test_a_design_that_cannot_be_drawn_is_refused(options, message):
    with pytest.raises((ValueError, KeyError), match=message):
        prw.sample_to_label("score", data=prw.datasets.adult(), **{"n": 300} | options)


@pytest.mark.parametrize(
    ("drawn_for", "limit", "advised"),
    [
        ("precision", {"recall": 0.97}, "recall"),
        ("recall", {"precision": 0.92}, "precision"),
        ("recall", {"recall": 0.99}, None),
    ],
)
def test_the_advice_names_a_better_design_first(drawn_for, limit, advised):
    ev = evaluate(prw.sample_to_label("score", n=200, data=prw.datasets.adult(), metric=drawn_for))
    with pytest.raises(prw.UnreachableTarget) as caught:
        ev.best_threshold("f1", at_least=limit, **SURE)
    before, asks_for_more, _ = str(caught.value).partition("labelled rows would do")
    assert asks_for_more
    assert f"metric={advised!r}" in before if advised else "sample_to_label" not in before
