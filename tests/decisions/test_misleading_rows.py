"""Rows and settings that would make a check or a search confidently wrong."""

import numpy as np
import pandas as pd
import pytest

import prwidgets as prw


def table(seed=0, separation=2.5, rows=4000):
    random = np.random.default_rng(seed)
    y = random.random(rows) < 0.2
    return pd.DataFrame(
        {
            "y": y,
            "s": 1 / (1 + np.exp(1.5 - separation * y - random.normal(size=rows))),
            "amount": random.uniform(10, 90, rows),
            "date": pd.date_range("2026-01-01", periods=rows, freq="40min"),
        }
    )


def evaluation(rows, **options):
    return prw.Evaluation("y", "s", data=rows, **options)


def test_periods_are_checked_at_the_base_rate_of_the_whole():
    old, new = evaluation(table()), evaluation(table(1, separation=1.2))
    old.prevalence = new.prevalence = 0.02
    months = prw.Comparison.from_periods(new, "date", freq="Q")
    assert [month.prevalence for month in months.values()] == [0.02, 0.02]
    rule = old.decide("recall", at_least={"precision": 0.5})
    assert rule.check(months).status == rule.check(new).status == "fails"


def test_rows_that_could_show_no_mistake_do_not_hold():
    old, new = evaluation(table()), table(1, separation=1.5)
    rule = old.decide("precision", at_least={"recall": 0.9})
    check = rule.check(evaluation(new[new["s"] >= old.threshold]))
    assert check.status == "undecided"
    assert "only flagged rows get a label" in str(check)
    frauds = evaluation(new[new["y"]])
    assert rule.check(frauds).status == "fails"
    assert old.decide("recall", at_least={"precision": 0.8}).check(frauds).status == "undecided"


def test_a_verdict_counts_the_rows_that_had_no_score():
    rule, new = evaluation(table()).decide("precision", at_least={"recall": 0.9}), table(1)
    new.loc[:99, "s"] = np.nan
    assert "nothing of the 100 rows" in str(rule.check(evaluation(new, missing="drop")))


@pytest.mark.parametrize("option", ["cluster", "sample_weight"])
def test_a_check_notices_that_the_design_was_forgotten(option):
    old = evaluation(table(), **{option: np.arange(4000) // 4 + 1})
    with pytest.warns(UserWarning, match=option):
        old.decide("recall", at_least={"precision": 0.8}).check(evaluation(table(1)))


def test_a_check_prices_rows_as_the_goal_did():
    old, rows = evaluation(table()), table(1)
    old.costs = prw.Costs(fp=5, fn="amount")
    rule = old.decide("recall", at_most={"total_cost": 8000})
    expected = rule.check(evaluation(rows)).table["estimate"].item()
    new = prw.Evaluation(rows["y"], rows["s"])
    new.costs = prw.Costs(fp=500, fn=rows["amount"])
    with pytest.warns(UserWarning, match="the goal's costs"):
        assert rule.check(new).table["estimate"].item() == expected


def test_float32_scores_keep_their_flags_as_float64():
    scores = np.float32([0.1, 0.69, 0.7, 0.9])
    rule = prw.Evaluation([0, 0, 1, 1], scores).decide("f1")
    assert rule.predict(scores).tolist() == rule.predict(scores.tolist()).tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize("ratio", ["lr+", "diagnostic_odds_ratio"])
def test_an_infinite_ratio_meets_any_floor(ratio):
    ev = prw.Evaluation([1] * 20 + [0] * 8, range(28), direction="<=")
    ev.decide("youden_j", at_least={ratio: 10})
    assert ev.counts == prw.Counts(tp=20, fp=0, fn=0, tn=8)


def test_costs_that_make_the_search_pointless():
    ev = evaluation(table().eval("amount = -amount"))
    ev.costs = prw.Costs(fp=5, fn="amount")
    with pytest.raises(ValueError, match="turn their signs"):
        ev.decide("total_cost")
    ev.costs = prw.Costs(fp=5, fn=50)
    with pytest.warns(UserWarning, match="Reviews cost nothing"):
        prw.ReviewBand(ev, low=0, high=1).decide("total_cost")
    ev.costs = prw.Costs(fp=1e9, fn=1e-9, tp=1)
    with pytest.warns(UserWarning, match="quantiles"):
        ev.threshold_stability("total_cost", n_resamples=3)
