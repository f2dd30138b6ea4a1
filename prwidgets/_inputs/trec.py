"""The judgement and run files of TREC."""

from typing import Any

import numpy as np
import pandas as pd

from .._core.spelling import listed
from .notices import warn
from .numbers import read_floats
from .samples.origin import Origin
from .samples.ranked_sample import RankedSample
from .table import Table

_FIELDS = {
    "qrels": ["query", "iteration", "document", "relevance"],
    "run": ["query", "Q0", "document", "rank", "score", "tag"],
}
_KEYS = ["query", "document"]


def read_trec(qrels: Any, run: Any, name: str | None) -> RankedSample:
    judged, results = _read("qrels", qrels, "relevance"), _read("run", run, "score")
    judged["relevance"] = judged["relevance"].clip(lower=0)
    queries = pd.Index(judged["query"].unique())
    is_judged = results["query"].isin(queries)
    if not is_judged.any():
        raise ValueError(
            f"No query of run is in qrels: run has {listed(results['query'].unique().tolist())} "
            f"and qrels has {listed(queries.tolist())}. Check that the files belong together."
        )
    if not is_judged.all():
        unjudged = results.loc[~is_judged, "query"].unique().tolist()
        warn(f"qrels judges nothing for {listed(unjudged)}, so their results are left out.")
    # trec_eval ignores the rank column, and breaks ties by document id, descending.
    rows = results[is_judged].merge(judged, how="left", on=_KEYS).fillna({"relevance": 0})
    rows = rows.sort_values("document", ascending=False, ignore_index=True)
    marked = judged[judged["relevance"] > 0].merge(rows[_KEYS], how="left", indicator=True)
    absent = marked[marked["_merge"] == "left_only"]
    return RankedSample(
        name=name,
        queries=queries.tolist(),
        codes=queries.get_indexer(pd.Index(rows["query"])),
        gains=rows["relevance"].to_numpy(),
        scores=rows["score"].to_numpy(),
        unretrieved=(
            queries.get_indexer(pd.Index(absent["query"])),
            absent["relevance"].to_numpy(),
            np.ones(len(absent), dtype=int),
        ),
        origin=Origin(rows.index, Table(rows)),
    )


def _read(argument: str, file: Any, number: str) -> pd.DataFrame:
    fields = _FIELDS[argument]
    shape = f"Each line of {argument} needs {len(fields)} fields: {', '.join(fields)}."
    try:
        table = pd.read_csv(file, sep=r"\s+", header=None, dtype=str, na_filter=False, quoting=3)
    except (pd.errors.ParserError, pd.errors.EmptyDataError) as error:
        raise ValueError(f"{shape} {error}") from None
    if table.shape[1] != len(fields) or (table.iloc[:, -1] == "").any():
        raise ValueError(f"{shape} Check that qrels comes first, and that no line is cut short.")
    table.columns = pd.Index(fields)
    table[number] = read_floats(f"The {number} in {argument}", table[number])
    if table[number].isna().any():
        raise ValueError(f"A {number} in {argument} is NaN. Give each line a number.")
    for query, document in table.loc[table.duplicated(_KEYS), _KEYS].head(1).to_numpy():
        raise ValueError(f"{argument} lists {document!r} twice for the query {query!r}. Keep one.")
    return table[[*_KEYS, number]]
