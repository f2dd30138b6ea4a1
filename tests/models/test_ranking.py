"""Ranked lists, against the definitions and trec_eval's own output."""

import math
import pickle
from io import StringIO

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import prwidgets as prw

NAMES = ["precision", "recall", "f1", "average_precision", "r_precision", "reciprocal_rank", "ndcg"]


def by_definition(grades, unretrieved, k):
    hits = [grade > 0 for grade in grades]
    relevant, found = sum(hits) + unretrieved, sum(hits[:k])
    if not relevant:
        return [0, math.nan, 0, *[math.nan] * 4]
    ranks = [rank for rank, hit in enumerate(hits, 1) if hit]

    def gain(ordered):
        return sum(grade / math.log2(rank + 1) for rank, grade in enumerate(ordered[:k], 1))

    return [
        found / k,
        found / relevant,
        2 * found / (k + relevant),
        sum(sum(hits[:rank]) / rank for rank in ranks) / relevant,
        sum(hits[:relevant]) / relevant,
        1 / ranks[0] if ranks else 0,
        gain(grades) / gain(sorted(grades + [1] * unretrieved, reverse=True)),
    ]


@given(
    st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 3), st.integers(0, 4)), min_size=1),
    st.integers(0, 2),
    st.integers(1, 12),
)
def test_every_metric_equals_its_definition(rows, unretrieved, k):
    ordered = sorted(rows, key=lambda row: -row[2])
    lists = {q: [grade for query, grade, _ in ordered if query == q] for q in "abc"}
    totals = {q: np.count_nonzero(grades) + unretrieved for q, grades in lists.items()}
    query, grades, scores = zip(*rows, strict=True)
    ev = prw.RankingEvaluation(grades, scores, query=query, n_relevant=totals, k=k)
    expected = pd.DataFrame([by_definition(lists[q], unretrieved, k) for q in "abc"])
    np.testing.assert_allclose(ev.metrics_by_query(NAMES).sort_index(), expected)
    np.testing.assert_allclose(ev.metrics(NAMES), expected.mean())


def test_all_of_trec_evals_published_output(reference):
    ev = prw.RankingEvaluation.from_trec(
        reference / "trec/qrels.test", reference / "trec/results.test"
    )
    published = pd.read_csv(reference / "trec/out.test.aq", sep=r"\s+", header=None, dtype=str)
    ours = {"map": "average_precision", "Rprec": "r_precision", "recip_rank": "reciprocal_rank"}
    at_k = {"P": "precision", "recall": "recall", "ndcg_cut": "ndcg"}
    checked = 0
    for measure, query, value in published.to_numpy():
        stem, _, k = measure.rpartition("_")
        if name := ours.get(measure) or at_k.get(stem):
            ev.k = int(k) if stem in at_k else 10
            found = ev.metrics(name) if query == "all" else ev.metrics_by_query(name).loc[query]
            assert f"{found.item():.4f}" == value, (measure, query)
            checked += 1
    assert checked == 4 * 30


def test_trec_ties_ids_and_queries_on_one_side_only():
    qrels = StringIO("01 0 NA 2\r\n01 0 b 0\r\n\r\n02 0 c 1\r\n")
    run = StringIO("01\tQ0\tNA\t1\t5\tx\n01 Q0 b 2 5 x\n03 Q0 d 1 1 x\n")
    with pytest.warns(UserWarning, match="'03'"):
        ev = prw.RankingEvaluation.from_trec(qrels, run)
    assert ev.metrics_by_query("mrr")["mrr"].to_dict() == {"01": 0.5, "02": 0}


@pytest.mark.parametrize(
    ("qrels", "run", "message"),
    [
        ("1 Q0 a 1 2 x", "1 0 a 1", "qrels comes first"),
        ("1 0 a 1", "", "needs 6 fields"),
        ("1 0 a 1", "1 Q0 a 1 2 x\n1 Q0 b 2", "cut short"),
        ("1 0 a 1", "1 Q0 a 1 2 x\n1 Q0 a 2 1 x", "'a' twice"),
        ("1 0 a 1", "1 Q0 a 1 high x", "'high'"),
        ("1 0 a 1", "2 Q0 a 1 2 x", "belong together"),
    ],
)
def test_bad_trec_files(qrels, run, message):
    with pytest.raises(ValueError, match=message):
        prw.RankingEvaluation.from_trec(StringIO(qrels), StringIO(run))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n_relevant": 1}, "2 of its rows are relevant"),
        ({"n_relevant": {"a": 2}, "query": "q"}, "lacks 'b'"),
        ({"n_relevant": "s"}, "varies within"),
        ({"k": 0}, "1 or more"),
        ({"k": 2.5}, "whole number"),
        ({"query": ["a", None, "a"]}, "query is missing"),
    ],
)
def test_bad_input(options, message):
    data = pd.DataFrame({"y": [1, 0, 1], "s": [3, 2, 1], "q": list("aab")})
    with pytest.raises(ValueError, match=message):
        prw.RankingEvaluation("y", "s", data=data, **options)


def test_k_is_observable_and_survives_pickling():
    ev, seen = prw.RankingEvaluation([1, 0, 1], [3, 2, 1], n_relevant=4), []
    ev.observe(lambda change: seen.append(change.new), "k")
    ev.k = 3
    assert (seen, pickle.loads(pickle.dumps(ev)).metrics("recall").item()) == ([3], 0.5)
    with pytest.raises(ValueError, match="no metric 'accuracy'"):
        ev.metrics("accuracy")
