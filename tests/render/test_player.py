"""Run the unit tests of the player's modules."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

FILES = sorted(Path(__file__).with_name("player").glob("*.test.mjs"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_under_node(path):
    if shutil.which("node") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Node.js is not on PATH")
    result = subprocess.run(["node", "--test", path], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
