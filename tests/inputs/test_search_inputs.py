"""Rankings as search libraries and their files hand them over."""

import collections
import gzip
import io
import math
import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pytest

import prwidgets as prw
from tests.support.widgets import words

QRELS = {"q1": {"a#1": 2, "b": 0, "c": 1}, "7": {"d": 1}}
RUN = {"q1": {"b": 3.0, "a#1": 2.0}, "7": {"d": 1.0, "e": 0.5}}
EXPECTED = {"q1": 0.25, "7": 1}


def triples(nested):
    return [(query, *pair) for query, row in nested.items() for pair in row.items()]


def lines(nested, form, header=""):
    return io.StringIO(header + "".join(form.format(*triple) for triple in triples(nested)))


def precisions(qrels, run):
    return prw.RankingEvaluation.from_trec(qrels, run).metrics_by_query("ap")["ap"].to_dict()


Judgement = collections.namedtuple("Judgement", ["query_id", "doc_id", "relevance"])


@pytest.mark.parametrize(
    "qrels",
    [
        lambda: QRELS,
        lambda: {"q1": QRELS["q1"], 7: QRELS["7"]},
        lambda: lines(
            QRELS, "{} 0 {} {}\n", "# qrels version 2\n\n  # more words than four here\n"
        ),
        lambda: lines(QRELS, "{}\t{}\t{}\r\n", "query-id\tcorpus-id\tscore\r\n"),
        lambda: pd.DataFrame(triples(QRELS), columns=["qid", "docno", "label"]),
        lambda: pd.DataFrame(map(Judgement._make, triples(QRELS))).set_index("query_id"),
        lambda: pl.DataFrame(triples(QRELS), ["query-id", "corpus-id", "score"], orient="row"),
        lambda: map(Judgement._make, triples(QRELS)),
    ],
)
@pytest.mark.parametrize(
    "run",
    [
        lambda: RUN,
        lambda: lines(RUN, "{} Q0 {} 0 {} my run of today\n"),
        lambda: pd.DataFrame(triples(RUN), columns=["qid", "docno", "score"]).assign(query="text"),
    ],
)
def test_every_form_gives_the_same_numbers(qrels, run):
    assert precisions(qrels(), run()) == EXPECTED


def test_files_may_be_compressed_or_start_with_a_byte_order_mark(tmp_path):
    text = lines(QRELS, "{} 0 {} {}\n").read()
    (tmp_path / "qrels.gz").write_bytes(gzip.compress(text.encode("utf-8-sig")))
    assert precisions(tmp_path / "qrels.gz", RUN) == EXPECTED


def test_a_file_in_another_encoding_is_named_and_the_fix_works(tmp_path):
    path = tmp_path / "judged.txt"
    path.write_text(lines(QRELS, "{} 0 {} {}\n").read(), encoding="utf-16")
    with pytest.raises(ValueError, match=r"Line 1 of qrels \(.*judged.txt\).*encoding='utf-16'"):
        precisions(path, RUN)
    with path.open(encoding="utf-16") as file:
        assert precisions(file, RUN) == EXPECTED
    path.write_bytes("q1 0 a 1\nq1 0 café 1".encode("latin-1"))
    with pytest.raises(ValueError, match=r"Line 2 of qrels .* not UTF-8"):
        precisions(path, RUN)


@pytest.mark.parametrize(
    ("qrels", "message"),
    [
        ("# note\nq1 0 a 1\n\nq1 0 b ?", r"line 4 of qrels \(.*bad.txt\), is '\?'"),
        ("q1 0 a 1\nq1 0 b nan", r"line 2 of qrels \(.*bad.txt\)"),
        ("q1 0 a 1\nq1 0 b", r"Line 2 of qrels \(.*bad.txt\) is 'q1 0 b'"),
        ("q1,0,a,1", "spaces or tabs.*pass a DataFrame"),
        ("q1 0 a 1\nq1 0 a 0", "the second time in line 2"),
        ("", "no lines"),
    ],
)
def test_a_bad_line_is_named_with_a_fix_that_applies(tmp_path, qrels, message):
    (tmp_path / "bad.txt").write_text(qrels)
    with pytest.raises(ValueError, match=message) as caught:
        precisions(tmp_path / "bad.txt", RUN)
    assert "na_values" not in str(caught.value)
    assert "missing=" not in str(caught.value)


@pytest.mark.parametrize(
    ("qrels", "message"),
    [
        ({"q1": ["a"]}, "nested dicts"),
        (5, "nested dicts"),
        ({"q1": {"a": None}}, "The relevance of 'a' for the query 'q1'"),
        (
            pd.DataFrame({"qid": ["q1"], "page": "a", "rel": 1}),
            "Rename the right one to 'document'",
        ),
        (pd.DataFrame({"qid": [None], "docno": "a", "rel": 1}), "query is missing in row 0"),
    ],
)
def test_what_is_not_judgements(qrels, message):
    with pytest.raises((ValueError, TypeError), match=message):
        precisions(qrels, RUN)


@pytest.mark.parametrize(
    ("run", "message"),
    [
        ({"q": {"doc1": 2, "DOC2": 1}}, "'doc1' where qrels has 'DOC1'"),
        ({"q": {"1": 2, "2": 1}}, "No result of run is judged"),
    ],
)
def test_document_ids_that_do_not_meet_are_refused(run, message):
    with pytest.raises(ValueError, match=message):
        precisions({"q": {"DOC1": 1, "DOC2": 1}}, run)


def test_a_comment_that_could_be_data_warns():
    with pytest.warns(UserWarning, match="Line 1 of qrels, '#tag 0 a 1', was skipped"):
        precisions(lines(QRELS, "{} 0 {} {}\n", "#tag 0 a 1\n"), RUN)


def test_results_of_unjudged_queries_are_counted_as_left_out():
    with pytest.warns(UserWarning, match="so 2 of the results are left out"):
        ev = prw.RankingEvaluation.from_trec(QRELS, RUN | {"new": {"x": 1, "y": 2}})
    assert "2 rows with missing values left out" in words(prw.Explorer(ev))


ROWS = pd.DataFrame({"y": [1, 0, 1, 0], "s": [2, 1, 2, 1], "q": [0, 0, 1, 1], "n": [1, 1, 4, 4]})


@pytest.mark.parametrize("rows", [ROWS, ROWS.set_axis([8, 3, 5, 9])])
@pytest.mark.parametrize(
    "totals",
    [
        lambda rows: rows.n,
        lambda rows: rows.n.to_numpy(),
        lambda rows: pl.Series(rows.n.tolist()),
        lambda rows: rows.groupby("q").n.first(),
        lambda rows: pd.Series([1, 4]),
    ],
)
def test_totals_by_row_or_by_query(rows, totals):
    ev = prw.RankingEvaluation(rows.y, rows.s, query=rows.q, n_relevant=totals(rows), k=1)
    assert (len(ev.metrics_by_query()), ev.metrics("recall").item()) == (2, 0.625)


def test_totals_by_query_that_are_as_many_as_the_rows_warn():
    totals, options = pd.Series([1, 4, 2, 2]), {"query": ROWS.q, "k": 1}
    with pytest.warns(UserWarning, match=r"n_relevant.to_dict\(\)"):
        prw.RankingEvaluation(ROWS.y, ROWS.s, n_relevant=totals, **options)
    ev = prw.RankingEvaluation(ROWS.y, ROWS.s, n_relevant=totals.to_dict(), **options)
    assert ev.metrics("recall").item() == 1.25 / 4


@pytest.mark.parametrize("y_true", [[[1, 0], [0, 1, 0]], np.array([[1, 0], [0, 1]])])
def test_a_list_per_query_is_not_joined_into_one_ranking(y_true):
    y_score = [[3, 2, 1][: len(row)] for row in y_true]
    with pytest.raises(ValueError, match=r"query=\[n for n, row in enumerate\(y_true\) for _ in"):
        prw.RankingEvaluation(y_true, y_score)
    query = [n for n, row in enumerate(y_true) for _ in row]
    ev = prw.RankingEvaluation(np.concatenate(y_true), np.concatenate(y_score), query=query)
    assert ev.metrics("mrr").item() == 0.75


def test_hit_rate_is_the_share_of_queries_with_a_hit():
    assert prw.RankingEvaluation([1, 0, 1, 1], [4, 3, 2, 1], k=2).metrics("hit_rate").item() == 1
    ev = prw.RankingEvaluation([1, 1, 0, 1], [2, 1, 2, 1], query=list("aabb"), k=1)
    assert ev.metrics("hit_rate").item() == 0.5


def test_memory_follows_the_rows_and_not_the_totals():
    rows = np.arange(10_000)
    tracemalloc.start()
    ev = prw.RankingEvaluation(rows % 10 == 0, -rows, query=rows // 10, n_relevant=100_000, k=1)
    ndcg = ev.metrics("ndcg").item()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert ndcg == 1
    assert peak < 20e6


@pytest.mark.parametrize("k", [5, 100_001, 400_000])
def test_the_best_order_of_very_many_items_equals_its_sum(k):
    ev = prw.RankingEvaluation([3, 0.5], [2, 1], n_relevant=300_000, k=k)
    gains = [3, *[1] * 299_998, 0.5][:k]
    best = math.fsum(gain / math.log2(rank + 2) for rank, gain in enumerate(gains))
    assert ev.metrics("ndcg").item() == pytest.approx((3 + 0.5 / math.log2(3)) / best, rel=1e-12)


def test_a_run_of_ranks_gets_advice_that_works():
    qrels, run = {"q": {"a": 1}}, pd.DataFrame({"qid": "q", "doc": list("abc"), "rank": [1, 2, 3]})
    with pytest.raises(ValueError, match="ranks or distances, also give it a minus sign"):
        prw.RankingEvaluation.from_trec(qrels, run)
    ev = prw.RankingEvaluation.from_trec(qrels, run.assign(score=-run["rank"]), k=1)
    assert ev.metrics("precision").item() == 1
    with pytest.raises(TypeError, match="Collect its rows"):
        prw.RankingEvaluation.from_trec(qrels, pl.from_pandas(run).lazy())


def test_unjudged_results_get_advice_that_keeps_their_ranks():
    grades = pd.Series([None, None, 1])
    with pytest.raises(ValueError, match=r"never judged, fill in 0.*moves the others up"):
        prw.RankingEvaluation(grades, [3, 2, 1], k=1)
    assert prw.RankingEvaluation(grades.fillna(0), [3, 2, 1], k=1).metrics("precision").item() == 0
