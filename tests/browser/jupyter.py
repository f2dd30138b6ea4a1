"""Real Jupyter servers and a real browser, for tests, benchmarks and screenshots."""

import ast
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import nbformat
from jupyter_client import BlockingKernelClient
from playwright.sync_api import sync_playwright

TIMEOUT_S = 60
IS_IDLE = """() => {
  const context = window.jupyterapp?.shell.currentWidget?.sessionContext;
  const kernel = context?.session?.kernel;
  return context?.isReady && kernel.connectionStatus === "connected" && kernel.status === "idle";
}"""
_BROWSER_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
_CAN_CHANGE = {"viewport", "color_scheme"}
# The graders bring the first three with them.
_NOT_UNDER_TEST = (
    "@jupyter/nbgrader",
    "ipylab",
    "jupyterlab-jupytext",
    "@jupyterlab/debugger-extension",
)
# Importing these takes half of the time that a server needs to start.
_UNUSED_IN_SERVER = (
    "jupyterlab_jupytext",
    "nbgrader.server_extensions.assignment_list",
    "nbgrader.server_extensions.course_list",
    "nbgrader.server_extensions.formgrader",
    "nbgrader.server_extensions.validate_assignment",
    "voila.server_extension",
)
_SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/apputils-extension/themes": {"adaptive-theme": True},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
}


def find_chromium():
    # The headless shell comes first: it draws no tabs or toolbars, which halves the time taken.
    first = os.environ.get("CHROMIUM", "chromium-headless-shell")
    names = (first, "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_BROWSER_FLAGS)
        yield browser
        browser.close()


def wait_until(condition, what, pause=time.sleep):
    deadline = time.monotonic() + TIMEOUT_S
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}")
        pause(0.05)
    return result


class Server:
    """JupyterLab ("lab"), Notebook 7 ("notebook") or Voilà ("voila"), on loopback."""

    def __init__(self, host="lab", post_build=None, options=(), has_warm_kernels=False):
        """A `post_build` script is run in the project's folder, as Binder does before it starts."""
        self.host, self._post_build, self._options = host, post_build, options
        self._has_warm_kernels, self._forker = has_warm_kernels, None
        self.token = secrets.token_hex()
        self._shared_page = None
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def __enter__(self):
        self.home = Path(tempfile.mkdtemp(prefix="prwidgets-"))
        self.root = self.home / "notebooks"
        self.root.mkdir()
        for name, values in _SETTINGS.items():
            path = self.home / "settings" / f"{name}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        (page_config := self.home / "config" / "labconfig").mkdir(parents=True)
        disabled = {"disabledExtensions": dict.fromkeys(_NOT_UNDER_TEST, True)}
        (page_config / "page_config.json").write_text(json.dumps(disabled))
        unused = {"ServerApp": {"jpserver_extensions": dict.fromkeys(_UNUSED_IN_SERVER, False)}}
        (self.home / "config" / "jupyter_server_config.json").write_text(json.dumps(unused))
        folders = {
            "JUPYTER_CONFIG_DIR": "config",
            "JUPYTER_DATA_DIR": "data",
            "JUPYTER_RUNTIME_DIR": "runtime",
            "JUPYTERLAB_SETTINGS_DIR": "settings",
            "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
            "IPYTHONDIR": "ipython",
        }
        environment = os.environ | {name: str(self.home / path) for name, path in folders.items()}
        # The kernels of this server come before that of the environment.
        environment["JUPYTER_PREFER_ENV_PATH"] = "0"
        if self._post_build:
            path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
            options = {"cwd": self._post_build.parents[1], "env": environment | {"PATH": path}}
            subprocess.run([self._post_build], check=True, capture_output=True, **options)
        if self._has_warm_kernels:
            self._start_warm_kernels(environment)
        with (self.home / "log").open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", *self._arguments(), "--no-browser", f"--port={self.port}"],
                cwd=self.root,
                env=environment,
                stdout=log,
                stderr=log,
            )
        wait_until(self._is_listening, f"{self.host} to start")
        return self

    def _start_warm_kernels(self, environment):
        address = self.home / "forker"
        command = [
            sys.executable,
            "-P",
            str(Path(__file__).with_name("warm_kernel.py")),
            str(address),
        ]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self._forker = subprocess.Popen(command, env=environment, **quiet)
        spec = {"display_name": "Python 3", "language": "python", "interrupt_mode": "message"}
        (folder := self.home / "data" / "kernels" / "python3").mkdir(parents=True)
        (folder / "kernel.json").write_text(
            json.dumps(spec | {"argv": [*command, "{connection_file}"]})
        )
        wait_until(address.exists, "the warm kernel to start")

    def __exit__(self, *_):
        for process in filter(None, (self.process, self._forker)):
            process.terminate()
            process.wait(TIMEOUT_S)
        shutil.rmtree(self.home, ignore_errors=True)

    def _arguments(self):
        if self.host == "voila":
            return [
                "voila",
                "--Voila.ip=127.0.0.1",
                f"--token={self.token}",
                f"--Voila.connection_dir_root={self.home}",
                *(f"--VoilaConfiguration.extension_denylist={name}" for name in _NOT_UNDER_TEST),
                *self._options,
            ]
        app = {"lab": "LabApp", "notebook": "JupyterNotebookApp"}[self.host]
        return [
            {"lab": "jupyterlab", "notebook": "notebook"}[self.host],
            "--ip=127.0.0.1",
            "--allow-root",
            f"--IdentityProvider.token={self.token}",
            f"--{app}.expose_app_in_browser=True",
            "--LabApp.extension_manager=readonly",
            "--LanguageServerManager.autodetect=False",
            *self._options,
        ]

    def _is_listening(self):
        if self.process.poll() is not None:
            raise RuntimeError((self.home / "log").read_text())
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def close_shared_page(self):
        """Have the next notebook open in a page as a new user finds it."""
        if self._shared_page is not None:
            self._shared_page.context.close()
            self._shared_page = None

    def connection_files(self):
        return set(self.home.rglob("kernel-*.json"))

    def stop_kernel(self, kernel_id):
        request = urllib.request.Request(
            f"http://127.0.0.1:{self.port}/api/kernels/{kernel_id}?token={self.token}",
            method="DELETE",
        )
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).close()

    def write_notebook(self, cells):
        name = f"{secrets.token_hex(4)}.ipynb"
        if isinstance(cells, Path):
            shutil.copy(cells, self.root / name)
        else:
            kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
            document = nbformat.v4.new_notebook(metadata={"kernelspec": kernelspec})
            document.cells = [nbformat.v4.new_code_cell(source) for source in cells]
            nbformat.write(document, self.root / name)
        return name

    def address_of(self, name, port=None):
        route = {
            "lab": f"lab/workspaces/{name[:8]}/tree",
            "notebook": "notebooks",
            "voila": "voila/render",
        }[self.host]
        return f"http://127.0.0.1:{port or self.port}/{route}/{name}?token={self.token}"

    @contextmanager
    def notebook(
        self,
        browser,
        cells,
        *,
        port=None,
        prepare=None,
        is_alone=False,
        before_running=None,
        **page_options,
    ):
        """Open and run a notebook, given as the sources of its cells or as a path.

        JupyterLab is slow to load, so notebooks take turns in one page unless they need their own.
        """
        name = self.write_notebook(cells)
        url = self.address_of(name, port)
        page_options.setdefault("viewport", {"width": 1280, "height": 1400})
        is_alone |= bool(self.host != "lab" or port or prepare or page_options.keys() - _CAN_CHANGE)
        with ExitStack() as stack:
            page = None if is_alone else self._shared_page
            if page is None:
                page = browser.new_context(**page_options).new_page()
                page.set_default_timeout(TIMEOUT_S * 1000)
                if is_alone:
                    stack.callback(page.context.close)
                else:
                    self._shared_page = page
            if prepare:
                prepare(page)
            page.set_viewport_size(page_options["viewport"])
            page.emulate_media(color_scheme=page_options.get("color_scheme", "light"))
            try:
                notebook = Notebook(self, page, url, name, before_running)
            except Exception:
                # The notebook is still open there, and would fail the tests that follow.
                self.close_shared_page()
                raise
            yield stack.enter_context(closing(notebook))


class Notebook:
    """A running notebook: its page, and a second connection to its kernel."""

    def __init__(self, server, page, url, name, before_running):
        self.server, self.page, self.name = server, page, name
        self.errors = []
        self._handlers = {
            "pageerror": lambda error: self.errors.append(str(error)),
            "console": lambda log: log.type == "error" and self.errors.append(log.text),
        }
        for event, handler in self._handlers.items():
            page.on(event, handler)
        known = server.connection_files()
        if page.url == "about:blank":
            page.goto(url)
        else:
            self.command("docmanager:open", path=name)
        if server.host == "voila":
            page.wait_for_selector(".prw")
        else:
            self.wait_for_kernel()
            if before_running:
                before_running(page)
            self.command("notebook:run-all-cells")
        (self.connection_file,) = server.connection_files() - known
        self.client = BlockingKernelClient(connection_file=str(self.connection_file))
        self.client.load_connection_file()
        self.client.start_channels(iopub=False, stdin=False, hb=False, control=False)

    def wait_for_kernel(self):
        self.page.wait_for_function(IS_IDLE)

    def command(self, name, **arguments):
        script = "async (call) => { await jupyterapp.commands.execute(...call) }"
        self.page.evaluate(script, [name, arguments])

    def hide_chrome(self):
        """Give the notebook the whole window, as on a phone or a projector."""
        self.page.evaluate("() => jupyterapp.shell.collapseLeft()")

    def start(self, code, **expressions):
        self.client.execute(code, silent=True, user_expressions=expressions)

    def finish(self):
        content = self.client.get_shell_msg(timeout=TIMEOUT_S)["content"]
        assert content["status"] == "ok", content
        return content["user_expressions"]

    def run(self, code):
        self.start(code)
        self.finish()

    def value(self, expression):
        """Evaluate an expression whose repr is a Python literal."""
        self.start("", result=expression)
        result = self.finish()["result"]
        assert result["status"] == "ok", result
        return ast.literal_eval(result["data"]["text/plain"])

    def until(self, condition, what="the page"):
        return wait_until(condition, what, lambda s: self.page.wait_for_timeout(s * 1000))

    def wait_for(self, expression):
        self.until(lambda: self.value(f"bool({expression})"), expression)

    def output(self, place=0):
        return self.page.locator(".jp-OutputArea-output:has(.prw)").nth(place)

    def wait_for_charts(self, *, are_all_in_window=False):
        self.page.wait_for_function(
            """(areAllInWindow) => {
              // bqplot lays a figure out only once it has come into the window.
              const isInWindow = (chart) => {
                const { top, bottom } = chart.querySelector(".prw-plot").getBoundingClientRect();
                const room = chart.closest(".jp-WindowedPanel-outer")?.getBoundingClientRect();
                return top < (room?.bottom ?? innerHeight) && bottom > (room?.top ?? 0);
              };
              const charts = [...document.querySelectorAll(".prw-chart:has(.prw-surface)")]
                .filter((chart) => chart.offsetWidth && (areAllInWindow || isInWindow(chart)));
              const views = [...document.querySelectorAll(".prw-view")];
              // In a stored preview, a drawing is an image.
              const isDrawn = views.length && views.every((v) => v.querySelector(".prw, img"));
              return isDrawn && charts.every((chart) => {
                const area = chart.querySelector(".plotarea_background")?.getBoundingClientRect();
                const plot = chart.querySelector(".prw-plot")?.getBoundingClientRect();
                return area && plot && Math.abs(area.width - plot.width) < 2
                  && chart.querySelector(".bqplot path.line");
              });
            }""",
            arg=are_all_in_window,
        )

    def close(self):
        self.client.stop_channels()
        for event, handler in self._handlers.items():
            self.page.remove_listener(event, handler)
        if self.server.host == "lab":
            self.page.mouse.up()
            self.page.evaluate("() => jupyterapp.shell.currentWidget.dispose()")
        if self.server.host != "voila" and self.connection_file.exists():
            self.server.stop_kernel(self.connection_file.stem.removeprefix("kernel-"))
