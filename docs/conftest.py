"""Runs the manual's examples in an empty folder, so that they can save files by plain names."""

import pytest


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
