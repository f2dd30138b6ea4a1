"""Merge a burst of changes from Python, so that a loop does not flood the browser.

Jupyter drops a kernel's messages past 3,000 in 3 seconds, and each change of a model costs about
one for each view. So the first few changes of a burst are sent as they come, and the rest in
rounds.

A view holds a change back only after it has sent a frame that is marked as provisional. The last
change is sent when the cell ends. Where no cell ends, as in a thread of the user's, the page asks
for it, because it never settles for a provisional frame. Nothing here needs a timer or a thread.
"""

import math
import sys
import threading
import time
from collections import Counter
from functools import cache
from typing import Any, Protocol

from IPython.core.getipython import get_ipython

_CHANGES_SENT_AS_THEY_COME = 8
# A burst is over after this many seconds with no change. The page waits a little longer.
_END_OF_A_BURST = 0.5
# The pause after a round is the longest of these three: a least number of seconds, some seconds for
# each view, and a multiple of the time that the round took.
_LEAST_PAUSE, _PAUSE_FOR_A_VIEW, _PAUSE_FOR_WORK = 0.1, 0.005, 4


class PacedView(Protocol):
    """What the pacer needs of a view."""

    _is_provisional: bool

    def _refresh(self) -> None: ...

    def _send_last_change(self) -> None: ...


class _Pacer(threading.local):
    """The burst under way. Each thread has its own, as marimo gives each visitor a thread."""

    def __init__(self) -> None:
        self._changes: Counter[PacedView] = Counter()
        self._last_change = self._next_round = -math.inf

    def hear(self, view: PacedView) -> None:
        """Refresh a view whose model has changed, now or in a later round."""
        now = time.monotonic()
        if now - self._last_change > _END_OF_A_BURST:
            self.end_burst()
        self._changes[view] += 1
        if not view._is_provisional:
            view._is_provisional = self._changes[view] >= _CHANGES_SENT_AS_THEY_COME
            view._refresh()
            if view._is_provisional:
                self._next_round = max(self._next_round, time.monotonic() + _LEAST_PAUSE)
        elif now >= self._next_round:
            self._send_round()
        self._last_change = time.monotonic()

    def _send_round(self) -> None:
        """Refresh the views together, so that they all show the same change."""
        start = time.monotonic()
        views = [view for view in self._changes if view._is_provisional]
        for view in views:
            view._refresh()
        end = time.monotonic()
        pauses = _LEAST_PAUSE, _PAUSE_FOR_A_VIEW * len(views), _PAUSE_FOR_WORK * (end - start)
        self._next_round = end + max(pauses)

    def end_burst(self) -> None:
        views = self._changes
        self._changes = Counter()
        for view in views:
            view._send_last_change()


pacer = _Pacer()


def start_pacing() -> bool:
    """Say whether this is a notebook. A script has no browser to flood, and no end of a cell."""
    shell = get_ipython()
    if hasattr(shell, "kernel"):
        _end_bursts_with_cells(shell)
        return True
    marimo = sys.modules.get("marimo")
    return marimo is not None and bool(marimo.running_in_notebook())


@cache
def _end_bursts_with_cells(shell: Any) -> None:
    # Unlike post_run_cell, this also follows the callbacks of other widgets.
    shell.events.register("post_execute", pacer.end_burst)
