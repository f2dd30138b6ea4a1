"""What is said of costs by row whose largest values are far apart."""

import numpy as np
import pandas as pd
import pytest

import prwidgets as prw
from tests.support.verdicts import COSTS, decision_at


def missing(amounts):
    """Evaluate rows in which every other positive is missed."""
    rows = pd.DataFrame({"amount": np.resize(amounts, 1000), "label": np.arange(1000) < 200})
    rows["score"] = np.where(rows["label"] & (rows.index % 2 == 1), 0.9, 0.1)
    ev = prw.Evaluation("label", "score", data=rows)
    ev.costs = COSTS
    return ev


def verdict(ev, times):
    limit = times * ev.metrics("cost").item()
    return decision_at(0.5, at_most={"cost": limit}).check(ev).table.iloc[0]


def test_costs_that_may_have_no_mean_never_hold_but_can_fail():
    ev = missing(np.arange(1, 201) ** -1.5)
    generous = verdict(ev, 1000)
    assert generous["status"] == "undecided"
    assert "A few rows make much of the cost" in generous["note"]
    assert np.isnan(generous["more_rows"])
    assert verdict(missing(1 + 99 * np.arange(1, 201) ** -1.5), 0.1)["status"] == "fails"


@pytest.mark.parametrize("amounts", [[1] * 30 + [10] * 8 + [100] * 2, np.linspace(1, 100, 200)])
def test_fixed_prices_and_even_amounts_have_no_heavy_tail(amounts):
    assert verdict(missing(amounts), 3)["status"] == "holds"


def test_heavy_gains_mirror_heavy_costs():
    amounts = np.random.default_rng(0).lognormal(0, 1.5, 200)
    paying, gaining = missing(amounts), missing(-amounts)
    gaining.costs = prw.Costs(fp=-0.1, fn="amount")
    highest = paying.intervals("cost")["high"].item()
    assert gaining.intervals("cost")["low"].item() == pytest.approx(-highest)
