"""How much memory an uploaded file would take once it is decoded, found without decoding it.

A small file can stand for a huge table. A workbook is read as a rectangle that reaches its last
cell, and both workbooks and Parquet store a repeated text only once.
"""

import io
import posixpath
import re
import zipfile
from collections import Counter
from typing import Any
from xml.etree import ElementTree

MOST_DECODED_MEGABYTES = 400
_MOST_BYTES = MOST_DECODED_MEGABYTES * 10**6
MOST_COLUMNS = 20_000
# A number takes 8 bytes in a table. On its way from a workbook, a cell takes about 40.
_CELL_BYTES, _WORKBOOK_CELL_BYTES = 8, 40
_LIMIT = f"more than the limit of {MOST_DECODED_MEGABYTES} MB"
_KEEP_LESS = "Keep only the label and the score, or fewer rows."


class FormError(ValueError):
    """Something that the user can mend in the form, or in the file."""


def check_table_size(rows: int, columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise FormError(
            f"The file has about {columns:,} columns, and the limit is {MOST_COLUMNS:,}. Check "
            "Separator, or keep only the label and the score."
        )
    if rows * columns * _CELL_BYTES > _MOST_BYTES:
        raise FormError(
            f"The file has about {rows:,} rows of {columns:,} columns, which once read would take "
            f"{_LIMIT}. {_KEEP_LESS}"
        )


def check_parquet_size(content: bytes) -> None:
    from pyarrow.parquet import ParquetFile

    about = ParquetFile(io.BytesIO(content)).metadata
    check_table_size(about.num_rows, about.num_columns)
    size = 0
    for column in range(about.num_columns):
        field = about.schema.column(column)
        chunks = [about.row_group(group).column(column) for group in range(about.num_row_groups)]
        # A cell can hold a list, so there may be more values than rows.
        values = sum(chunk.num_values for chunk in chunks)
        size += values * max(_CELL_BYTES, field.length)
        _check_size(size + sum(chunk.total_uncompressed_size for chunk in chunks))
        if field.physical_type != "BYTE_ARRAY":
            continue
        # Arrow cannot keep texts that are stored by their differences as a dictionary.
        is_delta = any("DELTA" in encoding for chunk in chunks for encoding in chunk.encodings)
        file = ParquetFile(io.BytesIO(content), read_dictionary=None if is_delta else [field.path])
        for batch in file.iter_batches(64 if is_delta else 10**6, columns=[field.path]):
            size += _length_of_texts(batch.column(0))
            _check_size(size)


def _length_of_texts(array: Any) -> int:
    """Add up the bytes of an Arrow array's texts, without writing out those that repeat."""
    import pyarrow as pa
    import pyarrow.compute

    if pa.types.is_dictionary(array.type):
        lengths = pyarrow.compute.binary_length(array.dictionary).cast("int64").take(array.indices)
        return int(pyarrow.compute.sum(lengths).as_py() or 0)
    if pa.types.is_struct(array.type):
        return sum(map(_length_of_texts, array.flatten()))
    return _length_of_texts(array.values) if pa.types.is_nested(array.type) else int(array.nbytes)


def check_workbook_size(content: bytes) -> None:
    """Check the parts of an .xlsx file as a whole. An older .xls file has no such parts."""
    if not zipfile.is_zipfile(stream := io.BytesIO(content)):
        return
    with zipfile.ZipFile(stream) as book:
        if "xl/workbook.xml" not in book.namelist():
            raise FormError("This kind of workbook is not read. Save it again as .xlsx or as CSV.")
        _check_size(sum(part.file_size for part in book.infolist()))


def check_sheet_size(content: bytes, sheet: int) -> None:
    """Check one sheet of an .xlsx file, by its last cell and by the texts that it repeats."""
    if not zipfile.is_zipfile(stream := io.BytesIO(content)):
        return
    with zipfile.ZipFile(stream) as book:
        cells = book.read(_sheet_paths(book)[sheet])
        has_texts = "xl/sharedStrings.xml" in book.namelist()
        texts = book.read("xl/sharedStrings.xml") if has_texts else b""

    # Cells that only have a colour or a border are written as <c .../>, and take no room.
    filled = re.findall(rb'<(?:\w+:)?c r="([A-Z]+)(\d+)"[^>/]*>', cells)
    rows = max((int(row) for _, row in filled), default=0)
    letters = max((letters for letters, _ in filled), key=lambda it: (len(it), it), default=b"")
    size = rows * _column_number(letters) * _WORKBOOK_CELL_BYTES
    if size > _MOST_BYTES:
        raise FormError(
            f"This sheet reaches column {letters.decode()} and row {rows:,}, so once read it would "
            f"take {_LIMIT}. If a stray cell lies far from the table, delete it. Otherwise save "
            "the sheet as CSV."
        )
    lengths = [len(text) for text in re.split(rb"<(?:\w+:)?si[ >/]", texts)[1:]]
    uses = Counter(re.findall(rb't="s"[^>]*><(?:\w+:)?v>(\d+)', cells))
    _check_size(size + sum(lengths[int(text)] * times for text, times in uses.items()))


def _sheet_paths(book: zipfile.ZipFile) -> list[str]:
    """Give the part that holds each worksheet, in the order of their tabs."""
    links = ElementTree.fromstring(book.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    sheets = ElementTree.fromstring(book.read("xl/workbook.xml")).findall(".//{*}sheet")
    ids = [value for sheet in sheets for key, value in sheet.items() if key.endswith("}id")]
    paths = [posixpath.join("/xl", targets[each]).removeprefix("/") for each in ids]
    return [path for path in paths if "chartsheets/" not in path]


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number


def _check_size(size: int) -> None:
    if size > _MOST_BYTES:
        raise FormError(f"Once it is decoded, this file would take {_LIMIT}. {_KEEP_LESS}")
