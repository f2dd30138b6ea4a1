"""The lines of TREC's and BEIR's files, as tables."""

import csv
import os
from io import StringIO
from typing import Any

import pandas as pd

from .._core.notes import Note
from .._data.notices import note_input

_TREC_FIELDS = {
    "qrels": ["query", "iteration", "document", "relevance"],
    "run": ["query", "Q0", "document", "rank", "score", "tag"],
}
_BEIR_HEADER = ["query-id", "corpus-id", "score"]
_BEIR_FIELDS = ["query", "document", "relevance"]
# Bytes that are not UTF-8 become these characters, which no real text holds.
_UNDECODED = "[\udc80-\udcff]"


def file_name(argument: str, file: Any) -> str:
    name = file if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
    return f"{argument} ({os.fspath(name)})" if isinstance(name, str | os.PathLike) else argument


def read_search_file(argument: str, file: Any) -> pd.DataFrame:
    """Give each line's fields as text, by the number of the line."""
    name = file_name(argument, file)
    fields = _TREC_FIELDS[argument]
    lines = _without_comments(name, _read_lines(name, file), len(fields))
    if argument == "qrels" and len(lines) and lines.iloc[0].split() == _BEIR_HEADER:
        lines = lines.iloc[1:]
        fields = _BEIR_FIELDS
    needs = f"Each line needs {len(fields)} fields, split by spaces or tabs: {', '.join(fields)}."
    if lines.empty:
        raise ValueError(f"{name} has no lines to read. {needs}")
    table = _split(lines, [*fields, "surplus"])
    # trec_eval ignores what follows the sixth field of a run.
    is_wrong = (table[fields[-1]] == "") | ((table["surplus"] != "") & (argument == "qrels"))
    if is_wrong.any():
        number, line = next(iter(lines[is_wrong].items()))
        raise ValueError(
            f"Line {number} of {name} is {line!r:.80}. {needs} Check that qrels comes first, "
            "and that no line is cut short. For another layout, pass a DataFrame."
        )
    return table


def _read_lines(name: str, file: Any) -> "pd.Series[str]":
    fix = "Save the file as UTF-8, or pass it open, as in open(path, encoding='utf-16')."
    try:
        # No text holds this separator, so each line stays whole.
        lines = pd.read_csv(
            file,
            sep="\x01",
            names=["line"],
            dtype=object,
            na_filter=False,
            quoting=csv.QUOTE_NONE,
            skip_blank_lines=False,
            encoding_errors="surrogateescape",
        )["line"]
    except (UnicodeError, pd.errors.ParserError) as error:
        raise ValueError(f"{name} cannot be read as text: {error}. {fix}") from None
    lines.index = pd.RangeIndex(1, len(lines) + 1)
    if (is_undecoded := lines.str.contains(_UNDECODED)).any():
        raise ValueError(f"Line {is_undecoded.idxmax()} of {name} is not UTF-8 text. {fix}")
    return lines


def _without_comments(name: str, lines: "pd.Series[str]", field_count: int) -> "pd.Series[str]":
    starts = lines.str.lstrip().str[:1]
    for number, line in lines[starts == "#"].items():
        if len(words := line.split()) == field_count and words[0].strip("#"):
            note_input(
                Note(
                    f"Line {number} of {name}, {line!r:.80}, was skipped as a comment, as "
                    "trec_eval skips every line that starts with '#'.",
                    python="If such ids are real, pass a DataFrame.",
                )
            )
            break
    return lines[~starts.isin(["", "#"])]


def _split(lines: "pd.Series[str]", columns: list[str]) -> pd.DataFrame:
    """Fill the fields that a line lacks with "", and ignore those beyond the columns."""
    text = StringIO("\n".join([" ".join(columns), *lines]))
    table = pd.read_csv(
        text,
        sep=r"\s+",
        usecols=columns,
        index_col=False,
        dtype=str,
        na_filter=False,
        quoting=csv.QUOTE_NONE,
    )
    return table.set_axis(lines.index)
