"""Open 200,000,000 simulated rows of Parquet in an Explorer, through DuckDB. Needs 2 GB of disk."""

import multiprocessing
import resource
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import duckdb

ROWS = 200_000_000


def write(path):
    duckdb.sql(
        f"""COPY (
          SELECT label, (1 / (1 + exp(4 - 5 * label) * (1 / random() - 1)))::FLOAT AS score
          FROM (SELECT (hash(range) % 100 = 0)::TINYINT AS label FROM range({ROWS}))
        ) TO '{path}'"""
    )


def main():
    import prwidgets as prw
    from prwidgets._data.engine import query

    with TemporaryDirectory() as folder:
        path = Path(folder) / "scores.parquet"
        # In a process of its own, so that its memory is not counted.
        writer = multiprocessing.get_context("spawn").Process(target=write, args=(path,))
        writer.start()
        writer.join()
        table, start = duckdb.read_parquet(str(path)), time.perf_counter()
        with mock.patch.object(query, "_progress", wraps=query._progress) as queries:
            ev = prw.Evaluation("label", "score", data=table)
            prw.Explorer(ev)._repr_mimebundle_()
        seconds = time.perf_counter() - start
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        for ev.threshold in (0.5, 0.07, 0.123456):
            flagged = table.filter(f"score >= {ev.threshold}::FLOAT")
            assert flagged.aggregate("sum(label), count(*)").fetchall() == [
                (ev.counts.tp, ev.counts.tp + ev.counts.fp)
            ]
        print(f"{ROWS:,} rows: {seconds:.0f} s, {queries.call_count} passes, {megabytes:.0f} MB")
        print(ev.metrics(["average_precision", "roc_auc"]).attrs)


if __name__ == "__main__":
    main()
