"""Data in every form that people have, and errors for what cannot be read."""

import io
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import prwidgets as prw
from tests.support.oracle import cells

Y, SCORES, COUNTS = [1, 0, 1, 0, 0], [0.9, 0.7, 0.2, 0.1, 0.3], (1, 1, 1, 2)
WORDS = ["spam" if label else "ham" for label in Y]
CONTAINERS = [list, tuple, np.array, pd.Series, pd.Index, pd.array, pd.Categorical, pl.Series]
CONTAINERS += [pa.array, lambda values: pa.chunked_array([values]), pd.DataFrame]
CONTAINERS += [lambda values: pd.Series(pd.arrays.ArrowExtensionArray(pa.array(values)))]
CONTAINERS += [lambda values: np.array(values)[:, None]]


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize(
    ("labels", "pos_label"),
    [
        (Y, None),
        ([bool(label) for label in Y], None),
        ([2.0 * label - 1 for label in Y], None),
        ([label + 1 for label in Y], 2),
        (WORDS, "spam"),
    ],
)
def test_containers_and_label_types(container, labels, pos_label):
    ev = prw.Evaluation(container(labels), container(SCORES), pos_label=pos_label)
    assert cells(ev) == COUNTS


@pytest.mark.parametrize("container", [list, pd.array, pd.Categorical, pl.Series, pa.array])
def test_every_kind_of_null_is_missing(container):
    y, scores = container([*WORDS, None, "ham"]), container([*SCORES, 0.5, None])
    with pytest.raises(ValueError, match=r"y_true is missing in 1 row \(row 5\)"):
        prw.Evaluation(y, scores, pos_label="spam")
    assert cells(prw.Evaluation(y, scores, pos_label="spam", missing="drop")) == COUNTS


@pytest.mark.parametrize(
    "scores",
    [
        pd.array([0.7], dtype="Float32"),
        pd.array([0.7], dtype="float32[pyarrow]"),
        pl.Series([0.7], dtype=pl.Float32),
        pa.array([0.7], pa.float32()),
    ],
)
def test_float32_compares_as_float32_in_every_library(scores):
    assert prw.Evaluation([1], scores, threshold=0.7).recall == 1


@pytest.mark.parametrize("table", [pd.DataFrame, pl.DataFrame, pa.table])
def test_rows_come_back_in_the_users_kind_of_table(table):
    data = table({"y": [None, *Y], "s": [0.8, *SCORES], "id": list("abcdef")})
    ev = prw.Evaluation("y", "s", data=data, missing="drop")
    assert type(ev.rows("fp")) is type(data)
    assert np.asarray(ev.rows("tn")["id"]).tolist() == ["e", "f"]
    ev.threshold = 2
    assert len(ev.rows("fp")) == 0


def test_the_index_survives():
    data = pd.DataFrame({"y": [0, 1, 0], "s": [0.9, 0.8, 0.1]}, index=list("cab"))
    assert prw.Evaluation("y", "s", data=data).rows("fp").index.tolist() == ["c"]
    assert prw.Evaluation(data["y"], data["s"].to_numpy()).rows("fp").index.tolist() == ["c"]


def test_inputs_are_copied_and_never_changed():
    y, scores = np.array(Y), np.array(SCORES)
    data = pd.DataFrame({"note": list("abcde")}, index=list("vwxyz"))
    weights = pd.Series(np.ones(5))
    ev = prw.Evaluation(y, scores, data=data, sample_weight=weights)
    assert (scores.tolist(), weights.index.tolist()) == (SCORES, [0, 1, 2, 3, 4])
    y[:], scores[:], weights[:], data.loc["w", "note"] = 0, 0, 9, "changed"
    ev.threshold = 0.6
    assert (cells(ev), ev.rows("fp")["note"].tolist()) == (COUNTS, ["b"])


@pytest.mark.parametrize(
    "scores",
    [
        np.array([[0.8, 0.2], [0.3, 0.7], [0.1, 0.9]]),
        pd.DataFrame({"ok": [0.2, 0.7, 0.9], "fraud": [0.8, 0.3, 0.1]}),
    ],
)
def test_the_positive_column_of_two_is_taken(scores):
    assert cells(prw.Evaluation(["fraud", "ok", "ok"], scores, pos_label="fraud")) == (1, 0, 0, 2)


@pytest.mark.parametrize("kind", [str, lambda s: f" {s} ", lambda s: Decimal(str(s))])
def test_scores_as_text(kind):
    assert cells(prw.Evaluation(Y, [kind(score) for score in SCORES])) == COUNTS


def test_spellings_are_merged_with_one_warning_at_the_callers_line():
    with pytest.warns(UserWarning, match="case or outer spaces") as caught:
        ev = prw.Evaluation(["Spam", "ham", "spam ", "HAM", "ham"], SCORES, pos_label="spam")
    assert (cells(ev), [warning.filename for warning in caught]) == (COUNTS, [__file__])


def test_blank_lines_are_skipped_and_not_counted_as_dropped():
    data = pd.read_csv(io.StringIO("y,s\n1,0.9\n,\n0,0.2\n , \n"), skipinitialspace=True)
    ev = prw.Evaluation("y", "s", data=data)
    assert (cells(ev), ev._state.data.dropped) == ((1, 0, 0, 1), 0)


def test_one_class_alone_is_fine():
    assert cells(prw.Evaluation(["ham"], [0.9], pos_label="spam")) == (0, 1, 0, 0)


def test_predicted_labels():
    ev = prw.Evaluation.from_labels(WORDS, ["spam", "spam", "ham", "ham", "ham"], pos_label="spam")
    assert (cells(ev), ev.threshold) == (COUNTS, None)
    assert ev.rows("fn").to_dict("index") == {2: {"y_true": "spam", "y_pred": "ham"}}


FRAME = pd.DataFrame({"label": Y, "score": SCORES})
BACKWARDS = pd.Series([0.1, 0.1, 0.9, 0.9], index=[3, 2, 1, 0])


@pytest.mark.parametrize(
    ("y", "scores", "options", "message"),
    [
        (["donated", "not donated"], [1, 0], {}, "'donated' and 'not donated'.*pos_label="),
        ([1, 2], [1, 0], {}, "holds 1 and 2.*pos_label=2"),
        (WORDS, SCORES, {"pos_label": "spma"}, "Did you mean 'spam'"),
        ([1, 1], [1, 0], {"pos_label": "1"}, "pos_label is '1', but y_true holds 1"),
        (["a", "b", "c"], [1, 2, 3], {"pos_label": "a"}, "3 labels.*'a', 'b' and 'c'"),
        (SCORES, Y, {}, "look like scores"),
        (Y, WORDS, {}, "right column.*from_labels"),
        (pd.Series([1, 1, 0, 0]), BACKWARDS, {}, r"different orders.*\.loc\[.*set_axis"),
        ([0, 1], [0.2, np.nan], {}, r"y_score is missing in 1 row \(row 1\).*missing='drop'"),
        ([0, 1], np.ma.array([0.2, 0.3], mask=[0, 1]), {}, "y_score is missing"),
        ([0, 1], [np.nan] * 2, {"missing": "drop"}, "y_score is missing in every row"),
        ([0, None], [np.nan, 1], {"missing": "drop"}, "No row has all"),
        ([0, 1], [0.2, np.inf], {"missing": "drop"}, "infinite in 1 row"),
        ([0, 1], ["0,93", "0,1"], {}, "'0,93'.*decimal=','"),
        ([0, 1], ["93%", "1%"], {}, "'93%'.*percent sign"),
        ([0, 1], ["0.9", "?"], {}, r"'\?'.*na_values"),
        ([0, 1], pd.to_datetime(["2020", "2021"]), {}, "datetime.*real numbers"),
        ([0, 1], [0.1], {}, "y_true has 2, y_score has 1"),
        ([], [], {}, "no rows"),
        ([0, 1], np.ones((2, 3)), {}, "3 columns"),
        (np.ones((2, 2)), [0, 1], {}, "y_true has 2 columns, and marks several"),
        ({0, 1}, [0, 1], {}, "y_true is a set"),
        ([0, 1], None, {}, "y_score is None"),
        ([0, 1], [0, 1], {"sample_weight": [1, -1]}, "negative in 1 row"),
        ([0, 1], [0, 1], {"sample_weight": [0, 0]}, "0 in every row"),
        ([0, 1], [0, 1], {"missing": "dorp"}, "Did you mean 'drop'"),
        ([0, 1], [0, 1], {"treshold": 1}, "Did you mean 'threshold'"),
        ([0, 1], [0, 1], {"name": 3}, "name is 3"),
        ("label", "score", {}, "pass data="),
        ("label", "score", {"data": "scores.csv"}, "read_csv"),
        ("label", "Score ", {"data": FRAME}, "Did you mean 'score'"),
        ("label", "score", {"data": FRAME[["label", "score", "score"]]}, "2 columns of that name"),
        ("label", "score", {"data": pd.DataFrame({"label;score": ["1;0"]})}, "sep=';'"),
    ],
)
def test_errors_name_the_cause_and_the_fix(y, scores, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        prw.Evaluation(y, scores, **options)


@pytest.mark.parametrize("tp", [-1, 1.5, "3", float("nan"), float("inf"), True])
def test_counts_must_be_whole(tp):
    with pytest.raises((ValueError, TypeError), match="tp is"):
        prw.Evaluation.from_counts(tp=tp, fp=1, fn=1, tn=1)
