"""An uploaded file as a table. Each error names the field of the form that would mend it."""

import io
import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import PurePath
from typing import Any, Literal

import pandas as pd

from .._core.messages import listed
from .upload_size import (
    FormError,
    check_parquet_size,
    check_sheet_size,
    check_table_size,
    check_workbook_size,
)

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_PARQUET = (".parquet", ".pq")
# pandas' own list also has "None", which can well be the name of a class.
_BLANKS = ["", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "#N/A"]
_MOST_TITLE_ROWS = 20
_CHECK_LAYOUT = "Change Separator, or set Header row to the row that names the columns."


@dataclass(frozen=True, eq=False)
class Upload:
    """A file's name and its bytes, which never go to disk."""

    name: str
    content: bytes

    @property
    def kind(self) -> Literal["text", "workbook", "parquet"]:
        suffix = PurePath(self.name).suffix.lower()
        return "workbook" if suffix in _WORKBOOKS else "parquet" if suffix in _PARQUET else "text"

    @cached_property
    def workbook(self) -> pd.ExcelFile:
        check_workbook_size(self.content)
        return pd.ExcelFile(io.BytesIO(self.content), engine="calamine")

    @property
    def sheets(self) -> list[str]:
        return list(map(str, self.workbook.sheet_names))


def read_table(upload: Upload, fields: Mapping[str, str]) -> pd.DataFrame:
    """Read the file as the fields say. The rows are numbered from 1, under the header."""
    try:
        table = _read(upload, fields)
    except FormError:
        raise
    except UnicodeError:
        raise FormError("The file is not text in this encoding. Change Encoding.") from None
    except (pd.errors.ParserError, pd.errors.ParserWarning):
        raise FormError(
            "The rows do not all have the same columns as the first one that was read, which is "
            f"{_first_line(upload.content, fields).strip()!r:.60}. {_CHECK_LAYOUT}"
        ) from None
    except pd.errors.EmptyDataError:
        table = pd.DataFrame()
    except ImportError:
        raise FormError(
            'To read this, the server needs: pip install "prwidgets[notebooks]"'
        ) from None
    # The readers of workbooks and of Parquet each raise errors of their own.
    except Exception as error:
        raise FormError(
            f"This is not the kind of file that its name says, or it is damaged ({error}). Save "
            "it again as CSV, Excel or Parquet."
        ) from None
    _check_layout(table, upload, fields)
    # Text that differs only in outer spaces, or in how an accent is stored, looks the same.
    table = table.apply(_tidied)
    names = [str(name).strip() for name in table.columns]
    return table.set_axis(names, axis=1).set_axis(pd.RangeIndex(1, len(table) + 1))


def _tidied(column: "pd.Series[Any]") -> "pd.Series[Any]":
    if pd.api.types.infer_dtype(column) != "string":
        return column
    return column.str.strip().str.normalize("NFC")


def _read(upload: Upload, fields: Mapping[str, str]) -> pd.DataFrame:
    if upload.kind == "parquet":
        check_parquet_size(upload.content)
        table = pd.read_parquet(io.BytesIO(upload.content))
        return table.reset_index(drop=table.index.names == [None])
    if not fields["header"].strip().isdecimal():
        raise FormError("Set Header row to a whole number: 1 for the first row, or 0 for none.")
    if fields["decimal"] == fields["thousands"]:
        raise FormError("Decimal mark and Thousands mark are the same. Change one of them.")
    row = int(fields["header"])
    options: dict[str, Any] = {
        "skiprows": max(row - 1, 0),
        "header": 0 if row else None,
        "decimal": fields["decimal"],
        "thousands": fields["thousands"] or None,
        "keep_default_na": False,
        "na_values": _BLANKS,
    }
    if upload.kind == "workbook":
        book = upload.workbook
        sheet = int(fields["sheet"])
        check_sheet_size(upload.content, sheet)
        # pandas passes over empty lines above the header of a text file, but not of a sheet.
        top = pd.read_excel(book, sheet, header=None, skiprows=options["skiprows"], nrows=100)
        is_used = top.notna().any(axis=1)
        options["skiprows"] += int(is_used.argmax()) if len(is_used) else 0
        # Without these types, one blank cell would turn TRUE and FALSE into 1.0 and 0.0.
        table = pd.read_excel(book, sheet, dtype_backend="numpy_nullable", **options)
    else:
        _check_text(upload.content, fields)
        options |= {"sep": fields["separator"], "encoding": fields["encoding"]}
        # pandas' quick parser knows only marks of one byte.
        options |= {"low_memory": False} if fields["thousands"].isascii() else {"engine": "python"}
        # Of a row that is longer than the header, pandas would drop the end with only a warning.
        with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
            table = pd.read_csv(
                io.BytesIO(upload.content),
                index_col=False,
                skipinitialspace=True,
                **options,
            )
    # Spreadsheets save rows and columns that were once used and now hold nothing.
    table = table.dropna(how="all").dropna(how="all", axis=1)
    return table if row else table.rename(columns=lambda place: f"column {place + 1}")


def _first_line(content: bytes, fields: Mapping[str, str]) -> str:
    lines = io.TextIOWrapper(io.BytesIO(content), fields["encoding"])
    skipped = max(int(fields["header"]) - 1, 0)
    return next((line for line in islice(lines, skipped, None) if line.strip()), "")


def _check_text(content: bytes, fields: Mapping[str, str]) -> None:
    # pandas would silently cut a cell short at a NUL character.
    if fields["encoding"] != "utf-16" and (at := content.find(b"\0")) >= 0:
        line = content.count(b"\n", 0, at) + 1
        raise FormError(
            f"Line {line:,} holds a NUL character, which text does not. If the file was saved as "
            "Unicode text, change Encoding to UTF-16. Otherwise remove that character."
        )
    # pandas fills short rows up to the width of the first.
    first, separator = _first_line(content, fields), fields["separator"]
    marks = len(first.split(maxsplit=10**6)) - 1 if separator == r"\s+" else first.count(separator)
    check_table_size(max(content.count(b"\n"), content.count(b"\r")), marks + 1)


def _check_layout(table: pd.DataFrame, upload: Upload, fields: Mapping[str, str]) -> None:
    has_header = fields["header"].strip() != "0"
    names = [str(name) for name in table.columns]
    fix = {
        "text": _CHECK_LAYOUT,
        "workbook": "Choose another Sheet, or set Header row to the row that names the columns.",
        "parquet": "Choose another file.",
    }[upload.kind]
    if not len(table) or len(names) < 2:
        raise FormError(f"A label and a score need two columns, with rows under them. {fix}")
    if upload.kind == "parquet" or not has_header:
        return
    if sum(not name.startswith("Unnamed: ") for name in names) < 2:
        raise FormError(f"That row does not name the columns. {fix}")
    decimals = pd.Series(names).str.fullmatch(r"\s*-?\d*[.,]\d+(e-?\d+)?\s*", case=False)
    if decimals.any():
        raise FormError(
            f"The header holds {listed(names, limit=4)}, which looks like data. Change Header "
            "row, to 0 if the columns have no names."
        )
    if (place := _place_of_names(table)) is not None:
        raise FormError(
            f"The header holds {listed(names, limit=4)}, but the names of the columns seem to be "
            f"further down: {listed(table.iloc[place].dropna().tolist(), limit=4)}. Set Header row "
            "to the row that holds those."
        )


def _place_of_names(table: pd.DataFrame) -> int | None:
    """Find the row that names the columns, in a table that has none of numbers under its header."""
    if any(pd.api.types.is_numeric_dtype(dtype) for dtype in table.dtypes):
        return None
    top = table.head(_MOST_TITLE_ROWS).map(lambda cell: "" if pd.isna(cell) else str(cell).strip())
    is_number = top.map(looks_like_a_number)
    for place in range(len(top) - 1):
        is_words = (top.iloc[place] != "").sum() >= 2 and not is_number.iloc[place].any()
        below = top.iloc[place + 1 :]
        # A row of data with one odd score has a label that the rows below it have too.
        is_new = not (below == top.iloc[place]).to_numpy()[:, top.iloc[place] != ""].any()
        if is_words and is_new and is_number.iloc[place + 1 :].all().any():
            return place
    return None


def looks_like_a_number(text: str) -> bool:
    """Whether some choice of marks would read a text. This only chooses the words of a message."""
    return re.fullmatch(r"[+-]?[\d.,' \xa0\u202f]*\d[.,]?([eE][+-]?\d+)?", text) is not None
