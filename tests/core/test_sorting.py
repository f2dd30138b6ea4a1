"""The quick sorts, against NumPy's own."""

import threading

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import prwidgets as prw
from prwidgets._core.grouping import in_score_order, sort_with_order


def assert_sorts(scores):
    ordered, order = sort_with_order(scores)
    assert ordered.dtype == scores.dtype
    assert ordered.tolist() == scores[order].tolist() == np.sort(scores).tolist()
    assert sorted(order) == list(range(len(scores)))
    some = np.arange(0, len(scores), 2)
    assert scores[in_score_order(scores, some)].tolist() == np.sort(scores[some]).tolist()


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), max_size=40))
def test_any_finite_scores(scores):
    assert_sorts(np.array(scores))


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8"])
def test_scores_that_differ_only_in_their_last_bits(dtype):
    random = np.random.default_rng(0)
    centres = random.choice(np.array([-3, -1, -0.0, 0, 0.5, 1], dtype=dtype), 5000)
    steps = random.integers(-1000, 1000, len(centres)).astype(dtype)
    assert_sorts(centres + steps * np.spacing(centres))


def test_where_no_thread_can_start(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    random = np.random.default_rng(0)
    y, scores = random.random(200_000) < 0.1, random.random(200_000)
    expected = prw.Evaluation(y, scores).metrics(["roc_auc", "precision"])
    monkeypatch.setattr(threading.Thread, "start", refuse)
    ev = prw.Evaluation(y, scores)
    assert ev.metrics(["roc_auc", "precision"]).equals(expected)
    prw.Explorer(ev).close()
    lazy = pl.LazyFrame({"y": y[:99], "score": scores[:99]})
    assert (
        prw.Evaluation("y", "score", data=lazy).counts == prw.Evaluation(y[:99], scores[:99]).counts
    )
