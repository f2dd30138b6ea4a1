"""An evaluation over time."""

import datetime
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest

import prwidgets as prw

DAYS = ["2026-03-02", "2025-12-30", "2026-01-20", "2026-01-05"]


@pytest.fixture
def ev():
    return prw.Evaluation([1, 0, 1, 0], [0.9, 0.8, 0.7, 0.1])


@pytest.mark.parametrize(
    "dates",
    [
        DAYS,
        pd.to_datetime(DAYS),
        np.array(DAYS, dtype="datetime64[D]"),
        [datetime.date.fromisoformat(day) for day in DAYS],
        pd.Series(DAYS, dtype="category"),
        pd.PeriodIndex(DAYS, freq="D"),
        pd.to_datetime(DAYS).tz_localize("Asia/Tokyo"),
        pl.Series(DAYS).str.to_date(),
        [f"{day}T23:59:00" for day in DAYS],
    ],
    ids=type,
)
@pytest.mark.parametrize("freq", ["M", "ME", "MS"])
def test_periods_are_in_time_order_with_the_empty_ones(ev, dates, freq):
    months = prw.Comparison.from_periods(ev, dates, freq=freq)
    flagged = months.metrics("flagged")["flagged"]
    assert flagged.rename(str).to_dict() == {"2025-12": 1, "2026-01": 1, "2026-02": 0, "2026-03": 1}


@pytest.mark.parametrize("freq", ["D", "W", "W-WED", "2W", "Q", "3D", "12h"])
def test_each_row_is_in_the_period_that_holds_its_date(ev, freq):
    periods = prw.Comparison.from_periods(ev, DAYS, freq=freq)
    for model in (periods, pickle.loads(pickle.dumps(periods))):
        for period, member in model.items():
            dates = pd.to_datetime(DAYS)
            inside = (period.start_time <= dates) & (dates < (period + 1).start_time)
            assert sum(vars(member.counts).values()) == inside.sum()


def test_an_empty_period_has_no_numbers_and_follows_the_rest(ev):
    months = prw.Comparison.from_periods(ev, DAYS, freq="M")
    ev.threshold, ev.costs = 0.75, prw.Costs(fn=[1, 2, 3, 4])
    empty = pickle.loads(pickle.dumps(months["2026-02-14"]))
    assert (empty.threshold, empty.metrics("total_cost").item()) == (0.75, 0)
    assert (
        empty.intervals(["precision", "f1", "mcc", "roc_auc", "brier", "cost"])
        .isna()
        .all(axis=None)
    )
    for attempt in (prw.Explorer, prw.ScoreHistogram, lambda model: model.decide("f1")):
        with pytest.raises(ValueError, match="this period or group has none"):
            attempt(empty)
    with pytest.raises(KeyError):
        months["2026"]


def test_intervals_are_each_members_own(spam):
    groups = prw.Comparison.from_groups(spam, [np.arange(4601) % 2, np.arange(4601) % 3])
    table = groups.intervals(["recall", "lr+"], confidence_level=0.8)
    own = groups[1, 2].intervals(["recall", "lr+"], confidence_level=0.8)
    assert (table.shape, table.loc[1, 2].to_dict()) == ((12, 3), own.to_dict())


@pytest.mark.parametrize(
    ("dates", "freq", "message"),
    [
        (["03/02/2026"] * 4, "M", "format='%d/%m/%Y'"),
        ([1, 2, 3, 4], "M", "not a date"),
        ([*DAYS[:3], None], "M", r"no date in 1 row \(row 3\)"),
        ([*DAYS[:3], "1970-01-01"], "W", "stray dates"),
        (DAYS, "monthly", "names no period"),
        (DAYS[:3], "M", "has 3 values"),
    ],
)
def test_dates_that_cannot_be_read(ev, dates, freq, message):
    with pytest.raises((ValueError, TypeError), match=message):
        prw.Comparison.from_periods(ev, dates, freq=freq)
