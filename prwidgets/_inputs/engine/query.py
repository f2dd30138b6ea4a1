"""Run a query, and show that it is running."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import narwhals.stable.v2 as nw
import pandas as pd

Lazy: TypeAlias = nw.LazyFrame[Any]

_PATIENCE_S = 1.5


@contextmanager
def _progress(purpose: str) -> Iterator[None]:
    """Show the step and its time so far, as engines share no way to report more."""
    from tqdm import tqdm  # Slow to load, and of no use to data in memory.

    is_done = threading.Event()
    with tqdm(desc=purpose, bar_format="{desc}: {elapsed}", delay=_PATIENCE_S, leave=False) as bar:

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
        if frame.implementation.is_polars():
            return pd.DataFrame(frame.collect(engine="streaming").to_dict(as_series=False))
        table: pd.DataFrame = frame.collect(backend="pandas").to_native()
        return table.reset_index(drop=True)
