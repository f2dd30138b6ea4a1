"""Periods of a table that stays in its engine.

Engines share no way to cut dates into pandas' periods. So each date becomes a number that reads
like 2026013100, the engine counts by those, and they are gathered into periods here.
"""

import narwhals.stable.v2 as nw
import pandas as pd

from ..periods import missing_dates_error, unit_of
from .frames import Frame, count_of_rows
from .query import fetch


def date_stamps(frame: Frame, by: object, freq: str) -> nw.Expr:
    """Give each row's number, no finer than the periods need."""
    if not isinstance(by, str):
        raise TypeError("data stays in its engine, so by must name one of its columns.")
    column, dtype = frame.find("by", by)
    if dtype not in (nw.Date, nw.Datetime):
        raise TypeError(f"by holds values of type {dtype}. In the engine, cast it to a date first.")
    lacking = frame.query.select(lacks=column.is_null().cast(nw.Int64)).select(nw.all().sum())
    if count := int(fetch(lacking, "Checking the dates").iloc[0].sum()):
        raise missing_dates_error(count_of_rows(count))
    unit = pd.Period("2000", unit_of(freq))
    length = (unit + 1).start_time - unit.start_time
    if length < pd.Timedelta(hours=1):
        raise ValueError("In an engine, the shortest period is an hour. Use freq='h' or longer.")
    stamps = column.dt.year().cast(nw.Int64) * 10**6 + column.dt.month().cast(nw.Int64) * 10**4
    if length > pd.Timedelta(days=7):
        return stamps + 100
    stamps += column.dt.day().cast(nw.Int64) * 100
    if length < pd.Timedelta(days=1) and dtype == nw.Datetime:
        stamps += column.dt.hour().cast(nw.Int64)
    return stamps


def dates_of(stamps: "pd.Series[int]") -> "pd.DatetimeIndex":
    codes, distinct = pd.factorize(stamps)
    return pd.to_datetime(distinct.astype("int64").astype(str), format="%Y%m%d%H")[codes]
