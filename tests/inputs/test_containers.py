"""What frameworks hand over: the same rows in any wrapping give the same counts."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

import prwidgets as prw
from tests.inputs.examples import COUNTS, P3, Y3, S, Tensor, Y, accuracy
from tests.support.oracle import cells, count


def batches(values, wrap=np.array):
    return [wrap(values[start : start + 3]) for start in range(0, len(values), 3)]


COLUMNS = {
    "list": list,
    "array": np.array,
    "series": pd.Series,
    "objects": lambda values: pd.Series(values, dtype=object),
    "categorical": pd.Categorical,
    "sparse": lambda values: pd.Series(pd.arrays.SparseArray(values)),
    "polars": pl.Series,
    "arrow": pa.array,
    "arrow scalars": lambda values: list(pa.array(values)),
    "dictionary": lambda values: pa.array(values).dictionary_encode(),
    "tensor": Tensor,
    "0-d tensors": lambda values: [Tensor(value) for value in values],
    "a series of 0-d tensors": lambda values: pd.Series(values).map(Tensor),
    "column vector": lambda values: [[value] for value in values],
    "batches": batches,
    "batches of tensors": lambda values: batches(values, Tensor),
    "batches of column vectors": lambda values: batches([[value] for value in values]),
}
TABLES = {
    "array": lambda rows, names: np.array(rows),
    "lists": lambda rows, names: rows,
    "tensors": lambda rows, names: [Tensor(row) for row in rows],
    "batches": lambda rows, names: batches(rows, Tensor),
    "scipy": lambda rows, names: sparse.csr_array(rows),
    "a series of lists": lambda rows, names: pd.Series(rows),
    "polars lists": lambda rows, names: pl.Series(rows),
    "arrow lists": lambda rows, names: pa.array(rows),
    "pandas": lambda rows, names: pd.DataFrame(rows, columns=names).iloc[:, ::-1],
    "polars": lambda rows, names: pl.DataFrame(rows, schema=names, orient="row")[:, ::-1],
    "struct": lambda rows, names: pl.DataFrame(rows, schema=names, orient="row").to_struct(),
    "dict of columns": lambda rows, names: dict(zip(names, np.array(rows).T, strict=True)),
    "dicts": lambda rows, names: [dict(zip(names, row, strict=True)) for row in rows],
    "zero-shot": lambda rows, names: [{"labels": names[::-1], "scores": r[::-1]} for r in rows],
    "pipeline": lambda rows, names: [
        [{"label": name, "score": score} for score, name in sorted(zip(row, names, strict=True))]
        for row in rows
    ],
}
NAMES = [str, "p_{}".format, lambda c: f"prob{str(c).title()}", lambda c: f"{c} (%)".upper()]
CLASSES = [[0, 1, 2], [1, 5, 10], ["cat", "cat food", "wildcat"], ["1", "2", "3"]]
columns, tables = (st.sampled_from(sorted(kinds)) for kinds in (COLUMNS, TABLES))
class_names, spellings = st.sampled_from(CLASSES), st.sampled_from(NAMES)
# Drawn scores may run backwards, and equal batches of 0 and 1 could be several labels a row.
expected_warnings = pytest.mark.filterwarnings(
    "ignore:ROC AUC", "ignore:Ties decide", "ignore:Relevant rows", "ignore:.*joined"
)


@st.composite
def rows_of(draw, size):
    """Each row's class, with every class present, and probabilities that do not tie."""
    actual = [*range(size), *draw(st.lists(st.integers(0, size - 1), min_size=2, max_size=8))]
    shares = [0.25, 0.75] if size == 2 else [0.125, 0.25, 0.625]
    return actual, [list(draw(st.permutations(shares))) for _ in actual]


@expected_warnings
@settings(max_examples=300)
@given(rows_of(2), columns, st.none() | columns, tables, class_names, spellings)
def test_two_classes_in_any_wrapping(rows, label_kind, column_kind, table_kind, classes, spell):
    actual, table = rows
    y, scores = COLUMNS[label_kind]([classes[c] for c in actual]), [row[1] for row in table]
    if column_kind:
        given_scores = COLUMNS[column_kind](scores)
    else:
        given_scores = TABLES[table_kind](table, [spell(label) for label in classes[:2]])
    ev = prw.Evaluation(y, given_scores, pos_label=classes[1])
    assert cells(ev) == count(actual, scores, 0.5)


@expected_warnings
@settings(max_examples=300)
@given(rows_of(3), columns, tables, columns, class_names, spellings)
def test_many_classes_in_any_wrapping(rows, label_kind, score_kind, guess_kind, classes, spell):
    actual, table = rows
    predicted, expected = np.argmax(table, axis=1), np.zeros((3, 3))
    np.add.at(expected, (actual, predicted), 1)
    y = COLUMNS[label_kind]([classes[code] for code in actual])
    for ev in (
        prw.MulticlassEvaluation(y, TABLES[score_kind](table, list(map(spell, classes)))),
        prw.MulticlassEvaluation.from_labels(
            y, COLUMNS[guess_kind]([classes[c] for c in predicted])
        ),
    ):
        np.testing.assert_array_equal(ev.matrix.loc[classes, classes], expected)


@expected_warnings
@settings(max_examples=200)
@given(rows_of(3), columns, columns, columns, class_names)
def test_rankings_in_any_wrapping(rows, grade_kind, score_kind, query_kind, queries):
    grades, table = rows
    scores, query = [row[0] for row in table], [queries[int(np.argmax(row))] for row in table]
    plain = prw.RankingEvaluation(grades, scores, query=query, k=2)
    wrapped = prw.RankingEvaluation(
        COLUMNS[grade_kind](grades),
        COLUMNS[score_kind](scores),
        query=COLUMNS[query_kind](query),
        k=2,
    )
    found, expected = (ev.metrics_by_query("ndcg").sort_index() for ev in (wrapped, plain))
    pd.testing.assert_frame_equal(found, expected)


@pytest.mark.parametrize("kind", COLUMNS)
def test_weights_and_groups_in_any_wrapping(kind):
    ev = prw.Evaluation(Y, S, sample_weight=COLUMNS[kind]([1, 2, 3, 4, 5]))
    groups = prw.Comparison.from_groups(ev, COLUMNS[kind](list("aabbb")))
    assert (cells(ev), cells(groups["b"])) == ((7, 4, 3, 1), (5, 4, 3, 0))


@pytest.mark.parametrize("table", [dict, pd.DataFrame, pl.DataFrame, pa.table])
def test_a_column_of_probability_lists(table):
    data = table({"y": [*Y3.tolist(), 0], "p": [*P3.tolist(), None]})
    assert accuracy(prw.MulticlassEvaluation("y", "p", data=data, missing="drop")) == 0.8


def test_a_threshold_and_a_label_may_be_tensors():
    assert cells(prw.Evaluation(Y, S, pos_label=Tensor(1), threshold=Tensor(0.5))) == COUNTS


def test_a_last_batch_may_be_squeezed_to_one_number():
    assert (
        cells(prw.Evaluation([Tensor(Y[:4]), Tensor(Y[4])], [Tensor(S[:4]), Tensor(S[4])]))
        == COUNTS
    )


def test_lists_that_could_be_several_labels_a_row_are_never_joined_silently():
    with pytest.raises(ValueError, match=r"marks several.*numpy.concatenate"):
        prw.MulticlassEvaluation.from_labels([[1, 1], [0, 1]], [[1, 0], [0, 1]])
    with pytest.raises(ValueError, match="MultilabelEvaluation"):
        prw.MulticlassEvaluation.from_labels([["a"], ["a", "b"]], [["a", "b"], ["b"]])
    tags = [["a"], ["a", "b"]]
    with pytest.warns(UserWarning, match="read as batches.*numpy.concatenate"):
        prw.MulticlassEvaluation.from_labels(tags, tags)
    assert accuracy(prw.MulticlassEvaluation.from_labels(*map(np.concatenate, (tags, tags)))) == 1


def test_a_pipelines_top_labels_give_the_score_of_either_class():
    records = [{"label": "yes" if s > 0.5 else "no", "score": max(s, 1 - s)} for s in S]
    y = np.array(["no", "yes"])[Y]
    assert cells(prw.Evaluation(y, records, pos_label="yes")) == COUNTS
    assert cells(prw.Evaluation(y, records, pos_label="no")) == COUNTS[::-1]
    assert cells(prw.Evaluation.from_labels(y, records, pos_label="yes")) == COUNTS
    one_label = [{"label": "yes", "score": s} for s in S]
    assert cells(prw.Evaluation(y, one_label, pos_label="no")) == COUNTS[::-1]


def test_a_pipelines_numbered_labels_need_labels_to_name_them():
    records = TABLES["pipeline"](P3, ["LABEL_0", "LABEL_1", "LABEL_2"])
    assert accuracy(prw.MulticlassEvaluation(Y3, records)) == 0.8
    names = np.array(["owl", "cat", "dog"])
    with pytest.raises(ValueError, match=r"do not tell which.*labels="):
        prw.MulticlassEvaluation(names[Y3], records)
    assert accuracy(prw.MulticlassEvaluation(names[Y3], records, labels=names)) == 0.8


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        ([{"label": label, "score": 0.9} for label in "abcab"], "top_k=None.*from_labels"),
        ([row[: 2 + at % 2] for at, row in enumerate(TABLES["pipeline"](P3, "abc"))], "top_k=None"),
        ([{"text": "hello"}] * 5, r"\[row\[key\] for row in y_score\]"),
        (pd.Series([[0.5, 0.5], [1.0], *P3[2:]]), "different numbers of values"),
        ([P3[:4], P3[4]], "do not squeeze"),
        (dict(enumerate(S)), "by position and not by key"),
        (np.ones((5, 3, 2)), r"shape \(5, 3, 2\)"),
        ({"a": [1], "b": [1, 2]}, "have 1 and 2 rows"),
    ],
)
def test_wrappings_that_cannot_be_read(scores, message):
    with pytest.raises((ValueError, TypeError), match=message):
        prw.MulticlassEvaluation(list("abcab"), scores)


def test_index_levels_are_columns():
    data = pd.DataFrame({"y": Y, "town": list("aabbb"), "s": S}).set_index(["town", "y"])
    ev = prw.Evaluation("y", "s", data=data)
    assert (cells(ev), list(prw.Comparison.from_groups(ev, "town"))) == (COUNTS, ["a", "b"])
    assert len(prw.RankingEvaluation("y", "s", query="town", data=data).metrics_by_query()) == 2


@pytest.mark.parametrize("null_encoding", ["mask", "encode"])
def test_nulls_of_a_dictionary_column_are_missing(null_encoding):
    labels = pa.array(["ham", "spam", None, None, None, "ham"]).dictionary_encode(null_encoding)
    with pytest.raises(ValueError, match="y_true is missing in 3 rows"):
        prw.Evaluation("y", "s", data=pa.table({"y": labels, "s": [0.5] * 6}), pos_label="spam")


@pytest.mark.parametrize("table", [dict, pl.DataFrame, pa.table])
def test_long_ids_beside_a_null_stay_apart(table):
    ids = [2**60, 2**60 + 1, None]
    data = table({"y": [1, 1, 0], "s": [0.9, 0.2, 0.1], "id": ids})
    groups = prw.Comparison.from_groups(prw.Evaluation("y", "s", data=data), "id")
    ranking = prw.RankingEvaluation("y", "s", query="id", data=data, missing="drop")
    assert list(groups)[:2] == ranking.metrics_by_query().index.tolist() == ids[:2]


def test_long_numbers_that_merge_are_reported():
    with pytest.raises(ValueError, match="dtype='Int64'"):
        prw.RankingEvaluation([1, 1], [1, 2], query=np.array([2**60, 2**60 + 1], dtype=float))
    scores = np.array([2**60, 2**60 + 1])
    with pytest.warns(UserWarning, match="subtract the smallest"):
        prw.Evaluation([0, 1], scores)
    assert prw.Evaluation([0, 1], scores - scores.min()).metrics("roc_auc").item() == 1
