"""marimo's server and Firefox, which the Jupyter server and Playwright do not cover."""

import os
import shutil
import socket
import subprocess
import sys
import textwrap
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.browser.jupyter import TIMEOUT_S, wait_until


@contextmanager
def marimo_app(folder, cells):
    """Serve cells, each given as its parameters, its source and what it returns."""
    source = "import marimo\napp = marimo.App(width='full')\n" + "".join(
        f"@app.cell\ndef _({takes}):\n{textwrap.indent(code, '    ')}\n    return {gives}\n"
        for takes, code, gives in cells
    )
    (folder / "app.py").write_text(source, encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--headless", "--host=127.0.0.1", f"--port={port}"]
    homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"), str(folder))
    process = subprocess.Popen(
        [sys.executable, "-m", "marimo", "run", "app.py", *options],
        cwd=folder,
        env=os.environ | homes | {"MARIMO_SERVER_SKIP_UPDATE_CHECK": "1"},
    )

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_until(is_listening, "marimo to start")
        yield f"http://127.0.0.1:{port}"
    finally:
        process.terminate()
        process.wait(TIMEOUT_S)


@contextmanager
def firefox():
    browser, driver = shutil.which("firefox"), shutil.which("geckodriver")
    if not (browser and driver):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "firefox or geckodriver is not on PATH"
        )
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    # conda-forge puts a script on PATH, and the program itself beside it.
    options.binary_location = (
        shutil.which("firefox", path=Path(browser).with_name("FirefoxApp")) or browser
    )
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as running:
        running.set_window_size(1280, 1600)
        yield running
