"""Run a query, and show that it is running."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import narwhals.stable.v2 as nw
import pandas as pd

from ..._core.threads import can_start_a_thread
from ..columns.containers import series_of

Lazy: TypeAlias = nw.LazyFrame[Any]

PATIENCE_S = 1.5


@contextmanager
def _progress(purpose: str) -> Iterator[None]:
    """Show the step and its time so far, as engines share no way to report more."""
    if not can_start_a_thread():
        yield
        return
    from tqdm import tqdm  # Slow to load, and of no use to data in memory.

    is_done = threading.Event()
    with tqdm(desc=purpose, bar_format="{desc}: {elapsed}", delay=PATIENCE_S, leave=False) as bar:

        def tick() -> None:
            while not is_done.wait(0.5):
                bar.update()

        ticker = threading.Thread(target=tick, daemon=True)
        ticker.start()
        try:
            yield
        finally:
            is_done.set()
            ticker.join()


def fetch(frame: Lazy, purpose: str) -> pd.DataFrame:
    with _progress(purpose):
        # On their own way to pandas, these two would round long ids that stand beside a null.
        if frame.implementation.is_polars():
            return _table_of(frame.collect(engine="streaming").to_dict(as_series=False))
        if frame.implementation.is_spark_like():
            rows, names = frame.to_native().collect(), frame.collect_schema().names()
            return _table_of({name: [row[at] for row in rows] for at, name in enumerate(names)})
        table: pd.DataFrame = frame.collect(backend="pandas").to_native()
        return table.reset_index(drop=True)


def _table_of(columns: dict[str, list[Any]]) -> pd.DataFrame:
    return pd.DataFrame({name: series_of(cells) for name, cells in columns.items()})
