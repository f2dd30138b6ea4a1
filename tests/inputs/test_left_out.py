"""Rows that would vanish, or pair with the wrong ones."""

import io

import numpy as np
import pandas as pd
import polars as pl
import pytest

import prwidgets as prw
from tests.inputs.examples import COUNTS, S, Y, accuracy
from tests.support.oracle import cells
from tests.support.widgets import words

GRADES = "id,y,guess\n1,None,None\n2,None,None\n3,Mild,Mild\n4,Severe,Mild"


@pytest.mark.parametrize("index_col", [None, "id"])
def test_a_class_called_none_is_reported_and_the_fix_brings_it_back(index_col):
    data = pd.read_csv(io.StringIO(GRADES), index_col=index_col)
    with pytest.warns(UserWarning, match="Left out 2 rows.*keep_default_na=False"):
        ev = prw.MulticlassEvaluation.from_labels("y", "guess", data=data)
    assert "2 rows with missing values left out" in words(prw.ClassificationReport(ev))
    data = pd.read_csv(io.StringIO(GRADES), keep_default_na=False)
    assert accuracy(prw.MulticlassEvaluation.from_labels("y", "guess", data=data)) == 0.75


@pytest.mark.parametrize("model", [prw.Evaluation, prw.RankingEvaluation])
@pytest.mark.parametrize("table", [pd.DataFrame, pl.DataFrame])
def test_only_a_row_that_is_empty_everywhere_goes_unsaid(model, table):
    data = table({"y": [1, 0, None, None], "s": [0.9, 0.1, None, None], "note": [*"abc", " "]})
    with pytest.warns(UserWarning, match=r"Left out 1 row \(row 2\).*missing='drop'"):
        model("y", "s", data=data)
    assert model("y", "s", data=data, missing="drop")._state.data.dropped == 1


def test_without_the_table_no_row_is_known_to_be_blank():
    with pytest.warns(UserWarning, match="Left out 1 row"):
        assert cells(prw.Evaluation([*Y, None], [*S, None])) == COUNTS


def test_indexes_that_differ_are_refused_and_both_fixes_work():
    y, scores = pd.Series([1, 1, 0, 0], list("abcd")), pd.Series([0.8, 0.1, 0.7, 0.9], list("ecba"))
    with pytest.raises(ValueError, match=r"y_score.reindex\(y_true.index\).*y_score.set_axis"):
        prw.Evaluation(y, scores, threshold=0.5, pos_label=0)
    assert cells(prw.Evaluation(y, scores.reindex(y.index), missing="drop")) == (2, 0, 0, 1)
    assert cells(prw.Evaluation(y, scores.set_axis(y.index), pos_label=0)) == (2, 1, 0, 1)


def test_weights_and_groups_are_checked_for_their_index_too():
    y, shifted = pd.Series(Y, range(2, 7)), pd.Series(np.ones(5), range(1, 6))
    with pytest.raises(ValueError, match="y_true and sample_weight have different indexes"):
        prw.Evaluation(y, S, sample_weight=shifted)
    with pytest.raises(ValueError, match="y_true and by have different indexes"):
        prw.Comparison.from_groups(prw.Evaluation(y, S), shifted)


def test_scores_wrapped_in_a_new_series_pair_with_a_test_split_quietly():
    assert cells(prw.Evaluation(pd.Series(Y, [9, 2, 40, 7, 11]), pd.Series(S))) == COUNTS


def test_indexes_of_different_depths_are_no_bare_error():
    deep = pd.MultiIndex.from_arrays([list("aabbb"), range(5)])
    with pytest.raises(ValueError, match="different indexes"):
        prw.Evaluation(pd.Series(Y, deep), pd.Series(S, list("vwxyz")))
