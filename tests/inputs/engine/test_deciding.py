"""Directions, costs by row, bands and periods give in an engine what they give in memory."""

import numpy as np
import pandas as pd
import pytest

import prwidgets as prw
from tests.inputs.engine.tables import both, scored

COSTS = prw.Costs(fp="swing", fn="amount", tp=1, review="effort")


def priced():
    table, random = scored(), np.random.default_rng(1)
    return table.assign(
        amount=np.where(table["y"] == "fraud", random.integers(1, 200, len(table)), np.nan),
        swing=random.integers(-20, 60, len(table)),
        effort=random.integers(1, 4, len(table)),
        customer=random.integers(900, size=len(table)),
        day=pd.Timestamp("2026-01-30")
        + pd.to_timedelta(random.choice([0, 20, 50, 1700], len(table)), "h"),
    )


@pytest.mark.parametrize(
    "options",
    [{}, {"direction": "<=", "sample_weight": "w", "cluster": "customer"}],
    ids=["plain", "low scores, weights and clusters"],
)
def test_costs_by_row_and_bands(engine, options):
    table = priced()
    table["s"] *= -1 if options else 1
    found = []
    for ev in both(engine, table, **options):
        ev.costs = COSTS
        ev.decide("total_cost", at_least={"recall": 0.5})
        at_best, ev.threshold = (
            [ev.threshold, *ev.metrics(["total_cost", "flagged"])],
            table["s"][1],
        )
        band = prw.ReviewBand(ev, low=0, high=0)
        band.decide("total_cost", at_most={"reviewed": 100})
        exact = [
            *at_best,
            ev.metrics("cost").item(),
            band.low,
            band.high,
            *band.metrics(["total_cost", "reviewed"]),
        ]
        ranges = pd.concat([ev.intervals("cost"), band.intervals(["cost", "review_rate"])])
        found.append((exact, ranges.to_numpy(), sorted(band.rows("review")["s"])))
    (exact, ranges, reviewed), in_memory = found
    assert exact == pytest.approx(in_memory[0], rel=1e-12)
    assert ranges == pytest.approx(in_memory[1], rel=0.03)
    assert reviewed == in_memory[2]


def test_bad_costs(engine):
    ev, _ = both(engine, priced())
    with pytest.raises(ValueError, match=r"The cost fp is missing in [\d,]+ rows"):
        ev.costs = prw.Costs(fp="amount")
    with pytest.raises(TypeError, match="name a column"):
        ev.costs = prw.Costs(fp=np.ones(6000))
    assert ev.costs is None


@pytest.mark.parametrize("freq", ["M", "12h"])
def test_periods(engine, freq):
    tables = []
    for ev in both(engine, priced()):
        periods = prw.Comparison.from_periods(ev, "day", freq=freq)
        ev.threshold, ev.costs = 0.123456, prw.Costs(fn="amount")
        tables.append(periods.metrics(["flagged", "recall", "total_cost"]))
    pd.testing.assert_frame_equal(*tables)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_each_period_has_its_own_gaps(engine):
    table = priced()[["y", "s", "day"]].astype({"y": "string"})
    is_april, is_february = (table["day"].dt.month == month for month in (4, 2))
    table.loc[is_april | (is_february & (table["s"] < 0.1)), "y"] = None
    table.loc[(table["day"].dt.month == 1) & (table["y"] == "fraud") & (table.index < 500), "s"] = (
        np.nan
    )
    table.loc[table.index[is_april][0], "day"] = pd.NaT
    limits = {"at_least": {"recall": 0.8}, "at_most": {"flag_rate": 0.5}}
    decision = prw.Evaluation("y", "s", data=scored(), pos_label="fraud").decide("f1", **limits)
    tables = [
        decision.check(prw.Comparison.from_periods(ev, "day", freq="M")).table
        for ev in both(engine, table, missing="drop")
    ]
    pd.testing.assert_frame_equal(*tables, atol=0.01)
    notes = " ".join(tables[0]["note"])
    assert all(words in notes for words in ("any scores", "any labels", "has a label yet"))


def test_an_update_and_the_newer_metrics(engine):
    table = scored().assign(other=lambda rows: 1 - (1 - rows["s"]) ** 2)
    lazy, eager = both(engine, table)
    groups = [prw.Comparison.from_groups(ev, "town") for ev in (lazy, eager)]
    rows = table[table["town"] != "B"]
    lazy.update(y_score="other", data=engine(rows))
    eager.update(y_score="other", data=rows)
    pd.testing.assert_frame_equal(*(each.metrics(["tp", "lift"]) for each in groups))

    names = ["log_loss", "ks", "eer"]
    with pytest.warns(UserWarning, match="approximate"):
        found = lazy.metrics(names)
    errors = pd.Series(found.attrs["max_error"]).reindex(names, fill_value=0)
    assert ((found - eager.metrics(names)).abs() <= errors + 1e-9).all()
    # Its best lies between the corners of a bin, where no built-in metric's can.
    near_half = prw.Metric("near", lambda c: -abs(c.tp - 777))
    assert lazy.best_threshold(near_half) == eager.best_threshold(near_half)
