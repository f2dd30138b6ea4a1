"""Odd types, names and gaps, which every engine must read as memory does."""

import copy
import pickle

import dask.dataframe as dd
import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import prwidgets as prw
from tests.inputs.engine.tables import assert_same_counts, both, scored
from tests.inputs.examples import COUNTS, S, Y
from tests.support.oracle import cells
from tests.support.widgets import words


def small(**more):
    return pd.DataFrame({"y": Y, "s": S} | more)


def test_a_nan_and_a_null_are_one_group_that_has_its_rows(engine):
    towns = pd.arrays.ArrowExtensionArray(pa.array([1.0, np.nan, None, 1.0, np.nan]))
    lazy = prw.Evaluation("y", "s", data=engine(small(town=towns)))
    missing = prw.Comparison.from_groups(lazy, "town")["(missing)"]
    assert cells(missing) == (2, 0, 1, 0)
    assert (missing.rows("tp")["s"].tolist(), len(missing.rows("fn"))) == ([0.9, 0.8], 1)


def test_long_group_ids_beside_a_null_stay_apart(engine):
    ids = pd.array([2**60, 2**60 + 1, None, 2**60, 2**60 + 1], dtype="Int64")
    groups = prw.Comparison.from_groups(prw.Evaluation("y", "s", data=engine(small(id=ids))), "id")
    assert list(groups) == [2**60, 2**60 + 1, "(missing)"]
    assert groups[2**60 + 1].rows("tp")["id"].tolist() == [2**60 + 1] * 2


def test_a_group_without_weight_is_refused(engine):
    data = small(town=list("aabbb"), w=[0, 0, 1, 1, 1])
    for ev in both(engine, data, pos_label=1, sample_weight="w"):
        with pytest.raises(ValueError, match="0 in every row of the group 'a'"):
            prw.Comparison.from_groups(ev, "town")


@pytest.mark.parametrize("lazy", [lambda data: pl.from_pandas(data).lazy(), dd.from_pandas])
def test_half_floats_compare_as_half_floats(lazy):
    assert_same_counts(*both(lazy, scored("f2")), np.arange(101) / 100)


@pytest.mark.parametrize("text", ["NaN", " nan", ""])
def test_the_text_nan_is_a_missing_score(engine, text):
    data = small(s=[text, *map(str, S[1:])])
    for table in (engine(data), data):
        with pytest.raises(ValueError, match="y_score is missing in 1 row"):
            prw.Evaluation("y", "s", data=table)
        assert cells(prw.Evaluation("y", "s", data=table, missing="drop")) == (2, 1, 1, 0)


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize("backend", ["pyarrow", "numpy_nullable"])
def test_dask_reads_the_types_that_allow_gaps(backend, dtype):
    data = scored(dtype)
    data.loc[:5, "s"] = np.nan
    data = data.convert_dtypes(dtype_backend=backend)
    lazy, eager = both(dd.from_pandas, data, sample_weight="w", missing="drop")
    assert_same_counts(lazy, eager, np.arange(101) / 100)
    assert lazy.best_threshold("f1") == eager.best_threshold("f1")


@pytest.mark.parametrize("name", ["a.b", "a`b", "*", "^s.*$", 'a"b', "bin", "score"])
def test_any_column_name_is_taken_literally(engine, name):
    data = pd.DataFrame({"y.y": Y, "something": 1 - S, name: S, "t*": list("aabbb")})
    ev = prw.Evaluation("y.y", name, data=engine(data))
    assert cells(ev) == cells(copy.copy(ev)) == COUNTS
    rows = prw.Comparison.from_groups(ev, "t*")["b"].rows("fp")
    assert rows.to_dict("records") == [{"y.y": 0, "something": 0.4, name: 0.6, "t*": "b"}]


def test_a_row_with_other_values_is_counted_and_a_blank_one_is_not(engine):
    gaps = pd.DataFrame({"y": np.nan, "s": np.nan, "note": ["unlabelled", None]})
    for ev in both(
        engine,
        pd.concat([small(), gaps], ignore_index=True).astype({"note": "string"}),
        pos_label=1,
        missing="drop",
    ):
        assert cells(ev) == COUNTS
        assert "1 row with missing values left out" in words(prw.ConfusionMatrix(ev))


def test_a_sample_without_a_seed_is_refused_and_both_fixes_work():
    with duckdb.connect() as database:
        database.sql(
            "create table t as select i % 3 = 0 as y, i % 3e3 as s from range(3e5::int) r(i)"
        )
        drawn = "select * from t using sample 10% (bernoulli{})"
        with pytest.raises(ValueError, match=r"The table changed.*give that a seed"):
            prw.Evaluation("y", "s", data=database.sql(drawn.format("")))
        database.sql("create table kept as " + drawn.format(""))
        for table in (database.table("kept"), database.sql(drawn.format(", 7"))):
            assert sum(cells(prw.Evaluation("y", "s", data=table))) == len(table)


def test_rows_that_arrive_later_are_noticed():
    with duckdb.connect() as database:
        database.from_df(scored()).create("t")
        ev = prw.Evaluation("y", "s", data=database.table("t"), pos_label="fraud")
        database.sql("insert into t select * from t")
        for ask in (
            lambda: ev.best_threshold("f1"),
            lambda: prw.Comparison.from_groups(ev, "town"),
        ):
            with pytest.raises(ValueError, match="make the evaluation again"):
                ask()


def test_a_pickle_keeps_the_query_or_says_why_it_cannot(engine, request):
    ev = prw.Evaluation("y", "*", data=engine(small().rename(columns={"s": "*"})))
    assert cells(copy.deepcopy(ev)) == COUNTS
    if request.node.callspec.params["engine"] in ("duckdb", "spark"):
        with pytest.raises(TypeError, match=r"cannot be pickled.*to_html"):
            pickle.dumps(ev)
    else:
        assert list(pickle.loads(pickle.dumps(ev)).rows("fp")) == ["y", "*"]


def test_dask_groups_by_intervals():
    data = small(band=pd.cut(S, [0, 0.5, 1]))
    evaluations = both(dd.from_pandas, data, pos_label=1)
    lazy, eager = (prw.Comparison.from_groups(ev, "band") for ev in evaluations)
    assert [cells(group) for group in lazy.values()] == [cells(g) for g in eager.values()]
    assert lazy[pd.Interval(0.5, 1)].rows("fp")["s"].tolist() == [0.6]
