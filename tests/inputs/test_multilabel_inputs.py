"""The ways in which people hold several labels, and their mistakes."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

import prwidgets as prw

Y = np.array([[1, 0, 0], [1, 1, 0], [0, 0, 0], [0, 1, 1]])
S = np.array([[0.9, 0.6, 0.1], [0.2, 0.7, 0.2], [0.8, 0.1, 0.3], [0.1, 0.9, 0.4]])
NAMES = ["cat", "dog", "eel"]
LISTS = [["cat"], ["dog", "cat"], [], ["dog", "eel"]]
TRUTH, SCORES = (pd.DataFrame(each, columns=NAMES) for each in (Y, S))
BACKWARDS = SCORES.iloc[:, ::-1]
WIDE = TRUTH.add_prefix("is_").join(BACKWARDS.add_suffix("_score"))
WAYS = {
    "arrays": (Y, S, {"labels": NAMES}),
    "lists of 0 and 1": (Y.tolist(), S.tolist(), {"labels": NAMES}),
    "sparse": (sparse.csr_matrix(Y), sparse.csr_array(S), {"labels": NAMES}),
    "named truth": (TRUTH.astype(bool), S, {}),
    "named scores": (Y, SCORES, {}),
    "another order": (TRUTH, BACKWARDS, {}),
    "text": (TRUTH.astype(bool).astype(str), SCORES.astype(str), {}),
    "column names": (list(WIDE)[:3], list(WIDE)[3:], {"data": WIDE}),
    "polars": (pl.DataFrame(TRUTH.to_dict("list")), pl.DataFrame(BACKWARDS.to_dict("list")), {}),
    "lists of labels": (LISTS, S, {}),
    "sets": (pd.Series(map(set, LISTS)), BACKWARDS, {}),
    "a column of lists": (
        "tags",
        NAMES,
        {"data": pl.DataFrame({"tags": LISTS} | SCORES.to_dict("list"))},
    ),
    "a multi-output classifier": (TRUTH, [np.column_stack((1 - s, s)) for s in S.T], {}),
    "a pipeline": (
        LISTS,
        [[{"label": n, "score": s} for n, s in row.items()] for _, row in BACKWARDS.iterrows()],
        {},
    ),
}


@pytest.mark.parametrize(("y_true", "y_score", "options"), WAYS.values(), ids=WAYS)
def test_every_way_gives_the_same_counts(y_true, y_score, options):
    ev = prw.MultilabelEvaluation(y_true, y_score, **options)
    assert {label: tuple(vars(each.counts).values()) for label, each in ev.items()} == {
        "cat": (1, 1, 1, 1),
        "dog": (2, 1, 0, 1),
        "eel": (0, 0, 1, 3),
    }


@pytest.mark.parametrize("y_true", [TRUTH, LISTS])
def test_labels_picks_among_named_columns(y_true):
    ev = prw.MultilabelEvaluation(y_true, SCORES, labels=["eel", "cat"])
    assert ev.report(zero_division=0)["support"].iloc[:2].to_dict() == {"eel": 1, "cat": 2}


@pytest.mark.parametrize(
    ("y_true", "y_score", "message"),
    [
        (S, Y, "true labels come first"),
        (2 * Y - 1, S, "such as -1.*replace it with NaN"),
        (["cat|dog"] * 4, S, "get_dummies"),
        (["['cat']"] * 4, S, "literal_eval"),
        ([0, 1, 2, 1], S, "MulticlassEvaluation"),
        ([["cat"], ["dgo"], [], []], SCORES, "Did you mean 'dog'"),
        ([["cat"], ["dog"], [], []], S, "3 columns, but there are 2 labels"),
        (Y[:, :2], S, "y_true has 2 columns"),
        (Y[:3], S, "numbers of rows differ"),
        (Y, S[:, 0], "one column"),
        (TRUTH.replace({0: "no", 1: "yes"}), S, "== 'yes'"),
        (TRUTH, SCORES[::-1], "same index in different orders"),
        (Y, S * [1, np.inf, 1], "infinite"),
        (sparse.csr_matrix((10**6, 10**6)), sparse.csr_matrix((10**6, 10**6)), "the most is 2,000"),
    ],
)
def test_mistakes_name_their_cause(y_true, y_score, message):
    with pytest.raises(ValueError, match=message):
        prw.MultilabelEvaluation(y_true, y_score)


@pytest.mark.parametrize("model", [prw.Evaluation, prw.MulticlassEvaluation])
@pytest.mark.parametrize("y_true", [Y, TRUTH, LISTS, pd.Series(LISTS), pd.Series(map(set, LISTS))])
def test_other_models_point_here(model, y_true):
    with pytest.raises((ValueError, TypeError), match="MultilabelEvaluation"):
        model(y_true, S)


def test_labels_as_a_csv_holds_them():
    column = pd.Series([", ".join(row) or None for row in LISTS])
    with pytest.raises(ValueError, match="If a blank means no labels"):
        prw.MultilabelEvaluation(column.str.split(","), SCORES)
    for y_true in (column.str.get_dummies(sep=","), column.fillna("").str.split(",")):
        with pytest.warns(UserWarning, match="outer spaces"):
            ev = prw.MultilabelEvaluation(y_true, SCORES)
        assert [ev[name].counts.tp + ev[name].counts.fn for name in NAMES] == [2, 2, 1]
    with pytest.raises(ValueError, match=r"no column for 'eel'.*fill_value=0"):
        prw.MultilabelEvaluation(TRUTH[["cat", "dog"]], SCORES, labels=NAMES)


def test_an_order_that_is_only_assumed_is_not_passed_over():
    with pytest.raises(ValueError, match="order means nothing"):
        prw.MultilabelEvaluation(Y, WAYS["a pipeline"][1])
    comments = prw.datasets.comments(size=500)
    with pytest.raises(ValueError, match="follow 'spam' far better"):
        prw.MultilabelEvaluation(comments.pop("labels"), comments.to_numpy())
    with pytest.warns(UserWarning, match="taken to be 'cat', 'dog' and 'eel'"):
        prw.MultilabelEvaluation(TRUTH, SCORES).decision.predict(S)
