"""An uploaded file as a table. Each error names the field of the form that would mend it."""

import io
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from typing import Any, Literal

import pandas as pd

from .._core.messages import listed

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_PARQUET = (".parquet", ".pq")
# pandas' own list also has "None", which can well be the name of a class.
_BLANKS = ["", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "#N/A"]
_CHECK_LAYOUT = "Change Separator, or set Header row to the row that names the columns."


class FormError(ValueError):
    """Something that the user can mend in the form."""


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
        raise FormError(f"The rows do not all have the same columns. {_CHECK_LAYOUT}") from None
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
        table = pd.read_parquet(io.BytesIO(upload.content))
        return table.reset_index(drop=table.index.names == [None])
    if not fields["header"].strip().isdecimal():
        raise FormError("Set Header row to a whole number: 1 for the first row, or 0 for none.")
    row = int(fields["header"])
    options: dict[str, Any] = {
        "skiprows": max(row - 1, 0),
        "header": 0 if row else None,
        "decimal": fields["decimal"],
        "keep_default_na": False,
        "na_values": _BLANKS,
    }
    if upload.kind == "workbook":
        book = upload.workbook
        sheet = int(fields["sheet"])
        # pandas passes over empty lines above the header of a text file, but not of a sheet.
        top = pd.read_excel(book, sheet, header=None, skiprows=options["skiprows"], nrows=100)
        is_used = top.notna().any(axis=1)
        options["skiprows"] += int(is_used.argmax()) if len(is_used) else 0
        table = pd.read_excel(book, sheet, **options)
    else:
        options |= {"sep": fields["separator"], "encoding": fields["encoding"]}
        # Of a row that is longer than the header, pandas would drop the end with only a warning.
        with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
            table = pd.read_csv(
                io.BytesIO(upload.content),
                index_col=False,
                low_memory=False,
                skipinitialspace=True,
                **options,
            )
    # Spreadsheets save rows and columns that were once used and now hold nothing.
    table = table.dropna(how="all").dropna(how="all", axis=1)
    return table if row else table.rename(columns=lambda place: f"column {place + 1}")


def _check_layout(table: pd.DataFrame, upload: Upload, fields: Mapping[str, str]) -> None:
    is_wide_text = fields["encoding"] == "utf-16"
    has_header = fields["header"].strip() != "0"
    names = [str(name) for name in table.columns]
    if upload.kind == "text" and b"\0" in upload.content[:100] and not is_wide_text:
        raise FormError("The file does not read as text. Change Encoding, perhaps to UTF-16.")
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
