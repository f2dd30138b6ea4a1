"""Dates as periods of time, with none left out between the first and the last."""

import datetime
import re

import pandas as pd

from .._core.counts import Numbers
from .columns.containers import Column
from .columns.pairing import name_rows
from .groups import MOST_GROUPS
from .labels import Coded

_EXAMPLES = "Use 'D', 'W', 'M', 'Q' or 'Y', or a multiple such as '2W'."


def read_frequency(freq: object) -> str:
    """Accept the names that pandas has for periods, and those that it has for resampling."""
    name = getattr(freq, "freqstr", freq)
    if not isinstance(name, str):
        raise TypeError(f"freq is {freq!r}. {_EXAMPLES}")
    try:
        return pd.Period("2000", re.sub(r"^(\d*[MQY])(E|S$)", r"\1", name)).freqstr
    except ValueError:
        raise ValueError(f"freq is {freq!r}, which names no period. {_EXAMPLES}") from None


def unit_of(freq: str) -> str:
    """Take the multiple off a frequency: that of "2W" is "W"."""
    return freq.lstrip("0123456789")


def missing_dates_error(rows: str) -> ValueError:
    return ValueError(f"by has no date in {rows}. Fill those in, or leave the rows out.")


def read_dates(column: Column) -> "pd.DatetimeIndex":
    """Give the time on the local clock, which is how people divide days and weeks."""
    if isinstance(column.dtype, pd.PeriodDtype):
        column = column.dt.start_time
    elif isinstance(column.dtype, pd.CategoricalDtype | pd.ArrowDtype):
        column = column.astype(object)
    if column.dtype.kind != "M":
        column = _parsed(column)
    if (is_missing := column.isna().to_numpy()).any():
        raise missing_dates_error(name_rows(column.index, is_missing))
    return pd.DatetimeIndex(column).tz_localize(None)


def _parsed(column: Column) -> Column:
    first = next(iter(column.dropna()), "")
    if not isinstance(first, str | datetime.date):
        raise TypeError(
            f"by holds {first!r}, which is not a date. Convert it first, as in "
            "pandas.to_datetime(column, format='%Y%m%d') for 20260131, or with unit='s' for "
            "seconds since 1970. For numbered weeks, use from_groups."
        )
    try:
        return pd.to_datetime(column, format="ISO8601")
    except ValueError:
        raise ValueError(
            f"by holds values such as {first!r}, which are not all dates like '2026-01-31' in one "
            "time zone. Convert them first, as in pandas.to_datetime(column, format='%d/%m/%Y'), "
            "or with utc=True."
        ) from None


def code_periods(dates: "pd.DatetimeIndex", freq: str) -> Coded:
    """Give each date's period. A multiple, such as two weeks, counts from the first date's."""
    first = pd.Period(dates.min(), freq)
    ordinals: Numbers = dates.to_period(unit_of(freq)).astype("int64").to_numpy()
    codes = (ordinals - ordinals.min()) // first.freq.n
    if (count := int(codes.max()) + 1) > MOST_GROUPS:
        raise ValueError(
            f"by runs from {dates.min()} to {dates.max()}, which makes {count:,} periods, and the "
            f"most is {MOST_GROUPS:,}. Use a longer freq, or leave out any stray dates."
        )
    return Coded(codes, [first + index for index in range(count)])


def span_text(first: pd.Period, last: pd.Period | None = None) -> str:
    """Name a period, or a run of them. pandas names two weeks by the first of them alone."""
    last = last or first
    if first.freq.n == 1 and "/" not in str(first):
        return str(first) if first == last else f"{first} to {last}"
    start = first.start_time
    end = (last + 1).start_time
    if start == start.normalize() and end == end.normalize():
        return f"{start.date()} to {last.end_time.date()}"
    return f"{start} to {end}"


def periods_in_a_year(period: pd.Period) -> int:
    # Twelve periods even out the lengths of the months.
    length = ((period + 12).start_time - period.start_time) / 12
    return max(round(pd.Timedelta(days=365) / length), 1)
