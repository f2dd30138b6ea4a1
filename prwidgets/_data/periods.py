"""Dates as periods of time, with none left out between the first and the last."""

import datetime
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.tseries import offsets
from pandas.tseries.frequencies import to_offset

from .._core.counts import Numbers
from .columns.containers import Column
from .columns.pairing import name_rows
from .groups import MOST_GROUPS
from .labels import Coded

_EXAMPLES = "Use 'D', 'W', 'M', 'Q' or 'Y', or a multiple such as '2W'."


# For each offset of pandas that marks the start of a period, the offset that marks its end.
_END_OF: dict[type, Callable[[Any], Any]] = {
    offsets.MonthBegin: lambda start: offsets.MonthEnd(start.n),
    offsets.QuarterBegin: lambda start: offsets.QuarterEnd(
        start.n, startingMonth=_month_before(start.startingMonth)
    ),
    offsets.YearBegin: lambda start: offsets.YearEnd(start.n, month=_month_before(start.month)),
}
_ENDS = (offsets.Week, offsets.MonthEnd, offsets.QuarterEnd, offsets.YearEnd)


class Frequency(NamedTuple):
    """How long the periods are, and where the first one starts."""

    # As pandas.Period writes it, such as "2W-SUN".
    name: str
    # This matters for a multiple. pandas' resample ends the first "2W" or "2ME" with the first
    # date's own week or month, whereas it starts the first "2MS" or "2D" there.
    ends_with_the_first_date: bool = False
    # A start that is known already, from a pickle.
    start: pd.Timestamp | None = None


def read_frequency(freq: Any) -> Frequency:
    """Accept what pandas' resample does, and the names that pandas has for periods."""
    if not isinstance(freq, str | offsets.BaseOffset | datetime.timedelta):
        raise TypeError(f"freq is {freq!r}. {_EXAMPLES}")
    error = ValueError(f"freq is {freq!r}, which names no period. {_EXAMPLES}")
    try:
        if isinstance(freq, str) and re.fullmatch(r"\d*[MQY](-[A-Z]{3})?", freq):
            return Frequency(pd.Period("2000", freq).freqstr)
        offset: Any = to_offset(freq)
        is_end = isinstance(offset, _ENDS)
        if type(offset) in _END_OF:
            offset = _END_OF[type(offset)](offset)
        is_a_period = isinstance(offset, (*_ENDS, offsets.Day, offsets.Tick))
        if offset.n < 1 or not is_a_period:
            raise error
        return Frequency(pd.Period("2000", offset).freqstr, ends_with_the_first_date=is_end)
    except ValueError:
        raise error from None


def _month_before(month: int) -> int:
    return month - 1 or 12


def unit_of(freq: str) -> str:
    """Take the multiple off a frequency: that of "2W" is "W"."""
    return freq.lstrip("0123456789")


def missing_dates_error(rows: str) -> ValueError:
    return ValueError(f"by has no date in {rows}. Fill those in, or leave the rows out.")


def read_dates(column: Column, required: int) -> "pd.DatetimeIndex":
    """Give the time on the local clock, which is how people divide days and weeks.

    Only the first `required` rows must have a date. The others do not count anyway.
    """
    if isinstance(column.dtype, pd.PeriodDtype):
        column = column.dt.start_time
    elif isinstance(column.dtype, pd.CategoricalDtype | pd.ArrowDtype):
        column = column.astype(object)
    if column.dtype.kind != "M":
        column = _parsed(column)
    if (is_missing := column.isna().to_numpy()[:required]).any():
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


def code_periods(dates: "pd.DatetimeIndex", freq: Frequency) -> Coded:
    """Give each date's period, or -1 where there is no date."""
    unit = unit_of(freq.name)
    first = pd.Period(freq.start or _first_start(dates.min(), freq), freq.name)
    # An engine's table can have gained earlier rows since its periods were pickled.
    while first.start_time > dates.min():
        first -= 1
    filled = pd.DatetimeIndex(dates.fillna(dates.min()))
    ordinals: Numbers = filled.to_period(unit).astype("int64").to_numpy()
    codes = (ordinals - pd.Period(first.start_time, unit).ordinal) // first.freq.n
    if (count := int(codes.max()) + 1) > MOST_GROUPS:
        raise ValueError(
            f"by runs from {dates.min()} to {dates.max()}, which makes {count:,} periods, and the "
            f"most is {MOST_GROUPS:,}. Use a longer freq, or leave out any stray dates."
        )
    return Coded(np.where(dates.isna(), -1, codes), [first + index for index in range(count)])


def _first_start(earliest: pd.Timestamp, freq: Frequency) -> pd.Timestamp:
    """Give the start of the first period, where pandas' resample would put it."""
    own = pd.Period(earliest, unit_of(freq.name))
    multiple = pd.Period(earliest, freq.name).freq.n
    if freq.ends_with_the_first_date:
        return (own - (multiple - 1)).start_time
    # Hours and minutes are counted from midnight. For longer units this changes nothing.
    since_midnight = own.ordinal - pd.Period(earliest.normalize(), unit_of(freq.name)).ordinal
    return (own - since_midnight % multiple).start_time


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
