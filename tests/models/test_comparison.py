"""Comparisons and groups: their bookkeeping. test_differences.py has the statistics."""

import copy
import gc
import pickle
import warnings
import weakref

import numpy as np
import pandas as pd
import polars as pl
import pytest

import prwidgets as prw


@pytest.fixture
def people():
    return pd.DataFrame(
        {
            "y": [1, 0, 0, 1, 1, 0],
            "s": [0.9, 0.8, 0.1, 0.4, 0.7, 0.6],
            "town": ["A", "A", "B", None, " ", "B"],
            "fold": [0, 1, 0, 1, 0, 1],
        },
        index=list("uvwxyz"),
    )


def total(groups):
    return pd.DataFrame([vars(member.counts) for member in groups.values()]).sum().to_dict()


def test_it_is_a_read_only_mapping(lemons, spam):
    both = prw.Comparison({"fruit": lemons, "mail": spam})
    assert dict(both) == {"fruit": lemons, "mail": spam}
    assert both.metrics("recall")["recall"].to_dict() == {"fruit": 0.8, "mail": spam.recall}
    with pytest.raises(TypeError):
        both["more"] = lemons
    with pytest.raises(KeyError, match="Did you mean 'fruit'"):
        both["friut"]
    for wrong in ([lemons, spam], {}, {"a": 3}):
        with pytest.raises(TypeError, match=r"prw\."):
            prw.Comparison(wrong)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.from_pandas])
def test_groups_add_up_with_missing_values_and_several_columns(people, frame):
    ev = prw.Evaluation("y", "s", data=frame(people))
    towns = prw.Comparison.from_groups(ev, "town")
    assert list(towns) == ["A", "B", "(missing)"]
    crossed = prw.Comparison.from_groups(ev, ["town", "fold"])
    assert crossed.metrics().index.names == ["town", "fold"]
    assert crossed["A", 1].counts == prw.Counts(tp=0, fp=1, fn=0, tn=0)
    for threshold in (0.2, 0.75):
        ev.threshold = threshold
        assert total(towns) == total(crossed) == vars(ev.counts)


def test_groups_line_up_with_rows_that_were_dropped(people):
    people.loc["u", "s"] = np.nan
    ev = prw.Evaluation("y", "s", data=people, missing="drop")
    for by in ("fold", people["fold"], people["fold"].tolist()):
        assert prw.Comparison.from_groups(ev, by)[1].rows("fp").index.tolist() == ["v", "z"]


def test_a_family_shares_its_threshold_and_costs_before_observers_hear(people):
    ev = prw.Evaluation("y", "s", data=people)
    folds, seen = prw.Comparison.from_groups(ev, "fold"), []
    towns = prw.Comparison.from_groups(folds[0], "town")
    ev.observe(lambda _: seen.append(total(folds) == vars(ev.counts)), "threshold")
    ev.threshold = 0.85
    towns["B"].threshold = 0.05
    ev.costs = prw.Costs(fp=3)
    assert (seen, ev.threshold, folds[1].threshold) == ([True, True], 0.05, 0.05)
    assert folds.metrics("cost")["cost"].tolist() == [1, 2]


def test_a_parent_does_not_keep_its_groups_alive(people):
    ev = prw.Evaluation("y", "s", data=people)
    groups = prw.Comparison.from_groups(ev, "town")
    prw.Explorer(groups).close()
    member = weakref.ref(groups["A"])
    del groups
    gc.collect()
    assert member() is None


@pytest.mark.parametrize(
    ("by", "message"),
    [
        ("twon", "Did you mean 'town'"),
        (["town", "flod"], "Did you mean 'fold'"),
        ([1, 2], "by has 2 values"),
        (pd.Series(range(6), index=list("zyxwvu")), "different orders"),
    ],
)
def test_bad_groups(people, by, message):
    with pytest.raises(ValueError, match=message):
        prw.Comparison.from_groups(prw.Evaluation("y", "s", data=people), by)


def test_an_id_is_refused_as_a_group(spam):
    for by in ("score", ["free_pct", "dollar_pct", "longest_capitals"]):
        with pytest.raises(ValueError, match="the most is 1,000"):
            prw.Comparison.from_groups(spam, by)


def test_disagreements_pair_rows_by_index(people):
    first = prw.Evaluation("y", "s", data=people)
    second = prw.Evaluation("y", "s", data=people[::-1], threshold=0.75)
    both = prw.Comparison({"a": first, "b": second, "c": prw.Evaluation("y", "s", data=people[1:])})
    pd.testing.assert_frame_equal(both.disagreements("a", "b"), people.loc[["y", "z"]])
    assert both.difference("a", "b", "recall").method == "paired McNemar"
    assert both.difference("a", "c", "recall").method == "unpaired Fisher"
    with pytest.raises(ValueError, match="not of the same rows"):
        both.disagreements("a", "c")


def test_pickled_groups_still_move_together(people):
    ev = prw.Evaluation("y", "s", data=people, threshold=0.3)
    twin, groups = pickle.loads(pickle.dumps((ev, prw.Comparison.from_groups(ev, "town"))))
    assert total(groups) == vars(ev.counts)
    twin.threshold = 0.85
    assert total(groups) == vars(twin.counts) != vars(ev.counts)


@pytest.mark.parametrize(
    ("setting", "value", "metric"),
    [("prevalence", 0.02, "precision"), ("costs", prw.Costs(fp=1, fn=9), "cost")],
)
def test_a_difference_on_unequal_terms_warns(setting, value, metric):
    a, b = (prw.Evaluation.from_counts(tp=16, fp=8, fn=4, tn=12) for _ in "ab")
    a.costs = b.costs = prw.Costs(fp=1, fn=1)
    both = prw.Comparison({"a": a, "b": b})
    setattr(a, setting, value)
    with pytest.warns(UserWarning, match=f"not on equal terms: {setting} is"):
        both.difference("a", "b", metric)
    setattr(b, setting, value)
    with warnings.catch_warnings(action="error"):
        assert both.difference("a", "b", metric).estimate == 0


def test_the_explorer_says_when_terms_become_unequal(lemons):
    explorer = prw.Explorer(prw.Comparison({"a": lemons, "b": copy.copy(lemons)}))
    assert "equal terms" not in explorer._repr_mimebundle_()[0]["text/html"]
    lemons.prevalence = 0.02
    assert "equal terms" in explorer._repr_mimebundle_()[0]["text/html"]
