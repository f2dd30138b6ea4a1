import os
import shutil
import sys

import dask.dataframe as dd
import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from prwidgets._data.engine import query


@pytest.fixture(scope="session", params=["duckdb", "polars", "dask", "spark"])
def engine(request):
    if request.param == "spark":
        if shutil.which("java") is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("Spark needs Java on PATH")
        return request.getfixturevalue("spark")
    return {
        "duckdb": lambda data: duckdb.from_arrow(pa.table(data)),
        "polars": lambda data: pl.from_pandas(data).lazy(),
        "dask": lambda data: dd.from_pandas(data, npartitions=2),
    }[request.param]


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    from pyspark.sql import SparkSession

    options = {"driver.host": "127.0.0.1", "driver.bindAddress": "127.0.0.1", "ui.enabled": "false"}
    options |= {"sql.shuffle.partitions": "1", "ui.showConsoleProgress": "false"}
    # On tables this small, Java would spend longer compiling than counting.
    options["driver.extraJavaOptions"] = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
    options |= {"sql.codegen.wholeStage": "false", "sql.codegen.factoryMode": "NO_CODEGEN"}
    options |= {"sql.adaptive.enabled": "false", "sql.artifact.isolation.enabled": "false"}
    # These only describe each query, for Spark's own pages and error messages.
    options |= {"python.sql.dataFrameDebugging.enabled": "false", "sql.ui.explainMode": "simple"}
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        builder = SparkSession.builder.master("local[1]")
        with builder.config(
            map={f"spark.{k}": v for k, v in options.items()}
        ).getOrCreate() as session:

            def in_spark(data):
                if len(data) < 1000:
                    return session.createDataFrame(pa.table(data))
                # Spark copies a table that is in memory into the plan of every query.
                path = tmp_path_factory.mktemp("spark") / "rows.parquet"
                pq.write_table(pa.table(data), path, coerce_timestamps="us")
                return session.read.parquet(str(path))

            yield in_spark


@pytest.fixture
def queries(monkeypatch):
    """The purpose of each query, as it is run."""
    asked, progress = [], query._progress
    monkeypatch.setattr(
        query, "_progress", lambda purpose: asked.append(purpose) or progress(purpose)
    )
    return asked
