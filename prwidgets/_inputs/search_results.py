"""Judgements and results by query and document, from files, nested dicts or tables."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from .._core.messages import listed
from .._data.columns.containers import as_pandas, is_frame
from .._data.columns.table import Table, is_lazy
from .._data.labels import plain_label
from .._data.notices import note_input
from .._data.ranking import RankingData
from .._data.source_rows import SourceRows
from .search_files import file_name, read_search_file

_KEYS = ["query", "document"]
# What ir_datasets, PyTerrier, ranx, trectools and BEIR call the columns, the likeliest first. In
# PyTerrier "query" is the text and "docid" a position, so those come after the real ids.
_COLUMN_NAMES = {
    "query": ("query_id", "qid", "q_id", "query-id", "queryid", "topic", "query"),
    "document": ("doc_id", "docno", "corpus-id", "corpus_id", "document", "docid", "doc", "pid"),
    "relevance": ("relevance", "rel", "label", "grade", "score"),
    "score": ("score",),
}
_LOWER_IS_BETTER = " If it holds ranks or distances, also give it a minus sign."


def read_search_results(qrels: Any, run: Any, name: str | None) -> RankingData:
    judged, results = _read("qrels", qrels, "relevance"), _read("run", run, "score")
    judged["relevance"] = judged["relevance"].clip(lower=0)
    queries = pd.Index(judged["query"].unique())
    is_judged = results["query"].isin(queries)
    if not is_judged.any():
        raise ValueError(
            f"No query of run is in qrels: run has {listed(results['query'].unique().tolist())} "
            f"and qrels has {listed(queries.tolist())}. Check that the files belong together."
        )
    if dropped := int((~is_judged).sum()):
        unjudged = results.loc[~is_judged, "query"].unique().tolist()
        unanswered = {query.casefold(): query for query in queries.difference(results["query"])}
        if twin := next((query for query in unjudged if query.casefold() in unanswered), None):
            raise ValueError(
                f"run has the query {twin!r} where qrels has {unanswered[twin.casefold()]!r}. Ids "
                "must match exactly, so write them in the same case."
            )
        note_input(
            f"qrels judges nothing for {listed(unjudged)}, so {dropped:,} of the results are "
            "left out."
        )
    rows = results[is_judged].merge(judged, how="left", on=_KEYS)
    marked = judged[judged["relevance"] > 0].merge(rows[_KEYS], how="left", indicator=True)
    absent = marked[marked["_merge"] == "left_only"]
    _check_document_ids(rows, absent, judged)
    # trec_eval ignores the rank column, and breaks ties by document id, descending.
    rows = rows.fillna({"relevance": 0}).sort_values("document", ascending=False, ignore_index=True)
    return RankingData(
        name=name,
        dropped=dropped,
        queries=queries.tolist(),
        codes=queries.get_indexer(pd.Index(rows["query"])),
        gains=rows["relevance"].to_numpy(),
        scores=rows["score"].to_numpy(),
        unretrieved=(
            queries.get_indexer(pd.Index(absent["query"])),
            absent["relevance"].to_numpy(),
            np.ones(len(absent), dtype=int),
        ),
        source_rows=SourceRows(rows.index, Table(rows)),
    )


def _check_document_ids(rows: pd.DataFrame, absent: pd.DataFrame, judged: pd.DataFrame) -> None:
    unjudged = rows.loc[rows["relevance"].isna(), _KEYS]
    sides = [side[_KEYS].assign(lower=side["document"].str.lower()) for side in (unjudged, absent)]
    twins = sides[0].merge(sides[1], on=["query", "lower"], suffixes=("_run", "_qrels"))
    if len(twins):
        raise ValueError(
            f"run has the document {twins['document_run'][0]!r} where qrels has "
            f"{twins['document_qrels'][0]!r}. Ids must match exactly, so write them in the same "
            "case. If these really are two documents, judge both of them in qrels."
        )
    if len(unjudged) < len(rows):
        return
    finding = (
        f"No result of run is judged in qrels. run has documents such as "
        f"{rows['document'].iloc[0]!r}, and qrels such as {judged['document'].iloc[0]!r}."
    )
    if not _forms_of(rows["document"]) & _forms_of(judged["document"]):
        raise ValueError(
            f"{finding} Write the ids of both in the same way. If the run really finds nothing, "
            "judge one of its documents as 0 in qrels."
        )
    note_input(f"{finding} So every metric is 0. Check that the two belong together.")


def _forms_of(ids: "pd.Series[str]") -> set[str]:
    """Reduce ids to their patterns, so that "doc12" and "doc7" have one and "12" has another."""
    without_digits = ids.drop_duplicates().str.replace(r"\d+", "0", regex=True)
    return set(without_digits.str.replace(r"[^\W\d]+", "a", regex=True))


def _read(argument: str, given: Any, number: str) -> pd.DataFrame:
    """Give a query, a document and a number for each line or row."""
    if isinstance(given, str | os.PathLike) or hasattr(given, "read"):
        name = file_name(argument, given)
        unit = "line"
        table = read_search_file(argument, given)
    else:
        name = argument
        unit = "row"
        table = _from_memory(argument, given, number)
    values = pd.to_numeric(table[number], errors="coerce").astype(np.float64)
    if (is_unreadable := ~np.isfinite(values.to_numpy())).any():
        (index, query, document, cell), *_ = table.loc[is_unreadable, [*_KEYS, number]].itertuples()
        raise ValueError(
            f"The {number} of {document!r} for the query {query!r}, in {unit} {index} of {name}, "
            f"is {cell!r:.80}. Write a finite number such as 1.5 there, or remove that {unit}."
        )
    if (is_repeat := table.duplicated(_KEYS)).any():
        query, document = table.loc[is_repeat, _KEYS].iloc[0]
        raise ValueError(
            f"{name} lists {document!r} twice for the query {query!r}, the second time in {unit} "
            f"{is_repeat.idxmax()}. Keep one."
        )
    # NumPy reads text to the nearest float, and pandas may miss it by a hair, which makes ties.
    return table[_KEYS].assign(**{number: table[number].to_numpy(dtype=object).astype(np.float64)})


def _from_memory(argument: str, given: Any, number: str) -> pd.DataFrame:
    table = _as_table(argument, given, number)
    columns = {}
    for role in (*_KEYS, number):
        by_name = {str(name).casefold(): name for name in table.columns}
        found = [by_name[name] for name in _COLUMN_NAMES[role] if name in by_name]
        if not found:
            raise ValueError(
                f"{argument} has no column for the {role}. It has {listed(list(table.columns))}. "
                f"Rename the right one to {role!r}." + (_LOWER_IS_BETTER if role == "score" else "")
            )
        columns[role] = table[found[0]].reset_index(drop=True)
    for key in _KEYS:
        if columns[key].isna().any():
            raise ValueError(
                f"The {key} is missing in row {columns[key].isna().idxmax()} of {argument}. "
                "Fill the gaps, or leave those rows out."
            )
        # Ids are text, as in the files, so that 7 in one table meets "7" in the other.
        codes, ids = pd.factorize(columns[key])
        columns[key] = (
            pd.Series([str(plain_label(each)) for each in ids]).take(codes).reset_index(drop=True)
        )
    return pd.DataFrame(columns)


def _as_table(argument: str, given: Any, number: str) -> pd.DataFrame:
    table: Any = None
    if is_lazy(given):
        raise TypeError(
            f"{argument} is a query, and not a table in memory. Collect its rows, and pass those."
        )
    if isinstance(given, Mapping) and all(isinstance(row, Mapping) for row in given.values()):
        rows = [(query, *pair) for query, row in given.items() for pair in row.items()]
        table = pd.DataFrame(rows, columns=[*_KEYS, number], dtype=object)
    elif is_frame(given):
        table = as_pandas(argument, given)
        is_indexed = isinstance(given, pd.DataFrame) and any(given.index.names)
        table = given.reset_index(allow_duplicates=True) if is_indexed else table
    elif isinstance(given, Iterable) and not isinstance(given, Mapping):
        table = pd.DataFrame(list(given))
    if not isinstance(table, pd.DataFrame) or table.empty:
        raise TypeError(
            f"{argument} is a {type(given).__name__} that holds no documents by query. Pass a "
            f"file, a table, or nested dicts such as {{query: {{document: {number}}}}}."
        )
    return table
