"""Run the unit tests of the player's modules."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from prwidgets._render.assets import player

FILES = sorted(Path(__file__).with_name("player").glob("*.test.mjs"))


def node(*arguments):
    if shutil.which("node") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Node.js is not on PATH")
    result = subprocess.run(["node", *arguments], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_under_node(path):
    node("--test", path)


@pytest.mark.parametrize("entry", ["widget", "saved/file", "saved/lesson"])
def test_no_two_modules_of_a_bundle_declare_one_name(entry, tmp_path):
    (path := tmp_path / "bundle.mjs").write_text(player(entry), encoding="utf-8")
    node("--check", path)
