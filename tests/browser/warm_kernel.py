"""Start kernels by forking a process that has already imported all but the widget libraries.

The browser tests start a hundred kernels, and those imports are most of what each one costs. Every
kernel is still a process of its own. The tests of other hosts start theirs from nothing.

`warm_kernel.py ADDRESS` is the process that forks. `warm_kernel.py ADDRESS CONNECTION_FILE` is
what Jupyter runs in a kernel's place. It asks for a fork, and each ends when the other does.
"""

import json
import os
import signal
import socket
import sys
import tempfile
import threading
from pathlib import Path


def serve(address):
    import gc

    import ipykernel.kernelapp
    import scipy.stats  # noqa: F401
    import sklearn.linear_model  # noqa: F401

    import prwidgets as prw

    # Saving a page compiles most of the templates.
    with tempfile.TemporaryDirectory() as folder:
        prw.to_html(prw.Evaluation([0, 1], [0.2, 0.9]), Path(folder, "page.html"), rows=True)
    # These register with the kernel as they are imported, so there must be one by then.
    assert "ipywidgets" not in sys.modules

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
