"""Threads, where they can be had. Python in a browser, as in JupyterLite, cannot start one."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def can_start_a_thread() -> bool:
    try:
        threading.Thread().start()
    except RuntimeError:
        return False
    return True


def two_at_a_time(job: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Give a job's result for each item, in order. Two threads can be inside NumPy at once."""
    if not can_start_a_thread():
        return [job(item) for item in items]
    with ThreadPoolExecutor(2) as threads:
        return list(threads.map(job, items))
