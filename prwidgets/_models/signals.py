"""How a view hears that something which it shows has changed."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

Listener: TypeAlias = Callable[[], None]


class Signal:
    """A list of functions to call after a change. Whoever connects one disconnects it."""

    def __init__(self) -> None:
        self.listeners: list[Listener] = []

    def connect(self, listener: Listener) -> None:
        self.listeners.append(listener)

    def put_first(self, listener: Listener) -> None:
        self.listeners.remove(listener)
        self.listeners.insert(0, listener)

    def disconnect(self, listener: Listener) -> None:
        self.listeners.remove(listener)

    def send(self) -> None:
        send_together([self])


def send_together(signals: Iterable[Signal]) -> None:
    """Send several signals as one change, so that a listener to many of them is called once."""
    signal_of = {listener: signal for signal in signals for listener in signal.listeners}
    for listener, signal in signal_of.items():
        # An earlier listener may have closed this one's view.
        if listener in signal.listeners:
            listener()
