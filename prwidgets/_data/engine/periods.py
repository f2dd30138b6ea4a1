"""Periods of a table that stays in its engine.

Engines share no way to cut dates into pandas' periods. So each date becomes a number that reads
like 2026013100, the engine counts by those, and they are gathered into periods here.
"""

import narwhals.stable.v2 as nw
import pandas as pd

from ..._core.notes import Note
from ..notices import note_input
from ..periods import Frequency, missing_dates_error, unit_of
from .frames import Frame, count_of_rows
from .query import fetch


def date_stamps(frame: Frame, by: object, freq: Frequency) -> nw.Expr:
    """Give each row's number, no finer than the periods need."""
    if not isinstance(by, str):
        raise TypeError("data is not in memory, so by must name one of its columns.")
    column, dtype = frame.find("by", by)
    if dtype not in (nw.Date, nw.Datetime):
        raise TypeError(f"by holds values of type {dtype}. In your query, cast it to a date first.")
    lacking = frame.query.select(lacks=column.is_null().cast(nw.Int64)).select(nw.all().sum())
    if count := int(fetch(lacking, "Checking the dates").iloc[0].sum()):
        raise missing_dates_error(count_of_rows(count))
    note_input(_note_on_time_zone(frame, by, dtype))

    unit = pd.Period("2000", unit_of(freq.name))
    length = (unit + 1).start_time - unit.start_time
    if length < pd.Timedelta(hours=1):
        raise ValueError(
            "For rows that are not in memory, the shortest period is an hour. Use freq='h' or "
            "longer."
        )

    def part(field: nw.Expr) -> nw.Expr:
        # A row that is left out may have no date. It then gets the year 0.
        return field.fill_null(0).cast(nw.Int64)

    stamps = part(column.dt.year()) * 10**6 + part(column.dt.month()) * 10**4
    if length > pd.Timedelta(days=7):
        return stamps + 100
    stamps += part(column.dt.day()) * 100
    if length < pd.Timedelta(days=1) and dtype == nw.Datetime:
        stamps += part(column.dt.hour())
    return stamps


def _note_on_time_zone(frame: Frame, by: str, dtype: object) -> str:
    """DuckDB and Spark keep no time zone with a column, but show it in that of the connection."""
    engine = frame.query.implementation
    zone = getattr(dtype, "time_zone", None)
    if zone is None or not (engine.is_duckdb() or engine.is_spark_like()):
        return ""
    if engine.is_duckdb():
        example = "SET TimeZone = 'America/New_York'"
    else:
        example = "spark.conf.set('spark.sql.session.timeZone', 'America/New_York')"
    return Note(
        f"The periods are those of the time zone {zone}, which is the connection's, as the column "
        f"{by!r} keeps no zone of its own.",
        python=f"For another zone, set it before you make the evaluation, as in {example}.",
    )


def dates_of(stamps: "pd.Series[int]") -> "pd.DatetimeIndex":
    codes, distinct = pd.factorize(stamps)
    texts = distinct.astype("int64").astype(str)
    return pd.to_datetime(texts, format="%Y%m%d%H", errors="coerce")[codes]
