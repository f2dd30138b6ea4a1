"""Shared data and a stopwatch."""

import time
from collections.abc import Callable

import numpy as np


def simulated(rows: int, share: float = 0.1, gap: float = 2.5) -> tuple[np.ndarray, np.ndarray]:
    """Draw int64 labels, and float64 scores from N(0, 1) or N(gap, 1)."""
    random = np.random.default_rng(0)
    labels = (random.random(rows) < share).astype(np.int64)
    return labels, random.normal(size=rows) + gap * labels


def best_time(job: Callable[[], object], repeats: int = 7) -> float:
    """Give the least of several times, in seconds, which a busy machine disturbs least."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)
