"""Costs by row."""

import copy
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest

import prwidgets as prw
from tests.support import monitoring
from tests.support.records import record_of

TABLE = pd.DataFrame(
    {"y": [0, 0, 1, 1, 1], "s": [0.1, 0.7, 0.2, 0.4, 0.9], "amount": [np.nan, np.nan, 100, 20, 3]},
    index=list("abcde"),
)


@pytest.fixture
def ev():
    return prw.Evaluation("y", "s", data=TABLE)


@pytest.mark.parametrize(
    "amounts",
    ["amount", TABLE["amount"], TABLE["amount"].tolist(), pl.Series(TABLE["amount"].tolist())],
    ids=type,
)
def test_a_miss_costs_its_amount_and_counts_stay_counts(ev, amounts):
    before = ev.counts
    ev.costs = prw.Costs(fp=5, fn=amounts)
    for model in (ev, pickle.loads(pickle.dumps(ev)), copy.deepcopy(ev)):
        assert (model.metrics(["total_cost", "cost"]).tolist(), model.counts) == ([125, 25], before)
        assert model.costs == ev.costs != prw.Costs(fp=5)
    assert "for a false negative" in record_of(ev)


def test_an_array_is_copied(ev):
    ev.costs = prw.Costs(fn=(amounts := np.ones(5)))
    amounts[:] = 50
    assert pickle.loads(pickle.dumps(ev)).metrics("total_cost").item() == 2


def test_groups_dropped_rows_labels_and_base_rates():
    table = TABLE.assign(s=[np.nan, 0.7, 0.2, 0.4, 0.9])
    ev = prw.Evaluation("y", "s", data=table, missing="drop")
    groups = prw.Comparison.from_groups(ev, list("AABAB"))
    ev.costs = prw.Costs(fp=5, fn=table["amount"].to_numpy())
    assert groups.metrics("total_cost")["total_cost"].to_dict() == {"A": 25, "B": 100}
    ev.prevalence = 0.5
    assert ev.metrics("cost").item() == pytest.approx(0.5 * 5 + 0.5 * 120 / 3)
    labels = prw.Evaluation.from_labels("y", [0, 1, 0, 0, 1], data=TABLE)
    labels.costs = prw.Costs(fn="amount")
    assert labels.intervals("total_cost")["estimate"].item() == 120


@pytest.mark.parametrize(
    ("costs", "message"),
    [
        ({"fn": "amuont"}, "Did you mean 'amount'"),
        ({"fp": "amount"}, r"fp is missing in 2 rows \(rows 'a' and 'b'\)"),
        ({"review": "amount"}, "review is missing"),
        ({"fn": [1, 2]}, "fn has 2 values"),
        ({"fn": TABLE["amount"][::-1]}, "different orders"),
        ({"fn": ["1", "2", "$3", "4", "5"]}, "not a number"),
        ({"fn": [1, 1, np.inf, 1, 1]}, "infinite"),
    ],
)
def test_bad_costs_leave_the_model_as_it_was(ev, costs, message):
    ev.costs = prw.Costs(fn=1)
    with pytest.raises(ValueError, match=message):
        ev.costs = prw.Costs(**costs)
    assert ev.costs == prw.Costs(fn=1)


def test_costs_that_fit_one_group_only_are_refused():
    ev = prw.Evaluation("y", "s", data=TABLE)
    with pytest.raises(ValueError, match="fp is missing"):
        prw.Comparison.from_groups(ev, "y")[1].costs = prw.Costs(fp="amount")
    assert ev.costs is None


def test_a_name_needs_a_table():
    with pytest.raises(ValueError, match="made without data"):
        prw.Evaluation([0, 1], [0, 1]).costs = prw.Costs(fn="amount")
    with pytest.raises(ValueError, match="A cost by row needs rows"):
        prw.Evaluation.from_counts(tp=1, fp=1, fn=1, tn=1).costs = prw.Costs(fn="amount")


@pytest.mark.parametrize(
    "options", [{}, {"cluster": np.arange(4601) // 3}], ids=["rows", "clusters"]
)
def test_the_same_cost_in_every_row_gives_about_the_usual_interval(options):
    ev = prw.Evaluation("label", "score", data=prw.datasets.spam(), pos_label="spam", **options)
    found = []
    for ev.costs in (prw.Costs(fp=2, fn=9), prw.Costs(fp=2, fn=np.full(4601, 9))):
        found.append(ev.intervals(["cost", "total_cost"]).to_numpy())
    assert found[1] == pytest.approx(found[0], rel=0.02)
    assert found[1][1] == pytest.approx(found[1][0] * 4601)


def test_a_difference_in_costs_by_row_has_a_range_but_no_test(ev):
    ev.costs = prw.Costs(fn="amount")
    found = prw.Comparison.from_groups(ev, list("ABABA")).difference("A", "B", "total_cost")
    assert (found.estimate, np.isnan(found.p_value), found.low < 0 < found.high) == (80, True, True)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["rows", "clusters"])
def test_the_interval_covers_skewed_costs(kind):
    assert monitoring.cost_coverage(300, 1500, 1, kind) >= 0.92


@pytest.mark.parametrize("cluster", [None, np.arange(4601) // 3])
def test_costs_by_row_leave_other_intervals_at_a_base_rate_alone(cluster):
    mail = prw.datasets.spam()
    plain, priced = (
        prw.Evaluation("label", "score", data=mail, pos_label="spam", cluster=cluster)
        for _ in range(2)
    )
    priced.costs = prw.Costs(fp=9, fn="longest_capitals")
    plain.prevalence = priced.prevalence = 0.1
    names = ["precision", "f1", "mcc", "accuracy"]
    assert priced.intervals(names).equals(plain.intervals(names))
    (cost,) = priced.intervals("cost").itertuples()
    assert cost.low < cost.estimate < cost.high
    assert prw.Comparison({"a": plain, "b": priced}).difference("a", "b", "f1").estimate == 0
    prw.Explorer(priced).close()
