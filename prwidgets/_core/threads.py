"""Python in a browser, as in JupyterLite, cannot start a thread."""

import threading


def can_start_a_thread() -> bool:
    try:
        threading.Thread().start()
    except RuntimeError:
        return False
    return True
