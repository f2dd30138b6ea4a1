"""Start kernels by forking a process that has already imported NumPy, pandas and SciPy.

The browser tests start a hundred kernels, and those imports are most of what each one costs. Every
kernel is still a process of its own, and imports prwidgets and the widget libraries by itself.

`warm_kernel.py ADDRESS` is the process that forks. `warm_kernel.py ADDRESS CONNECTION_FILE` is
what Jupyter runs in a kernel's place. It asks for a fork, and each ends when the other does.
"""

import json
import os
import signal
import socket
import sys
import threading
from pathlib import Path


def serve(address):
    import gc

    import ipykernel.kernelapp
    import narwhals  # noqa: F401
    import pandas  # noqa: F401
    import scipy.stats  # noqa: F401

    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address)
        listener.listen()
        while True:
            connection, _ = listener.accept()
            if os.fork() == 0:
                break
            connection.close()

    os.setsid()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    request = json.loads(connection.makefile().readline())
    os.chdir(request["folder"])
    os.environ.update(request["environment"])

    def end_with_the_stand_in():
        connection.recv(1)
        os._exit(0)

    threading.Thread(target=end_with_the_stand_in, daemon=True).start()
    # A notebook can import the modules beside it.
    sys.path.insert(0, "")
    sys.argv = ["ipykernel_launcher", "-f", request["file"]]
    ipykernel.kernelapp.launch_new_instance()


def stand_in(address, connection_file):
    request = {"file": connection_file, "folder": str(Path.cwd()), "environment": dict(os.environ)}
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(address)
        connection.sendall(f"{json.dumps(request)}\n".encode())
        connection.recv(1)


if __name__ == "__main__":
    (serve if len(sys.argv) == 2 else stand_in)(*sys.argv[1:])
