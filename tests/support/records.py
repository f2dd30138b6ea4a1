"""Read the record at the head of a saved page."""

import re
import tempfile
from html import unescape
from pathlib import Path

import prwidgets as prw


def record(page):
    text = page.partition("<h1>")[2].partition("<h2>Explore")[0]
    return " ".join(unescape(re.sub("<[^>]*>", " ", text)).split())


def record_of(model_or_view):
    with tempfile.TemporaryDirectory() as folder:
        prw.to_html(model_or_view, path := Path(folder, "page.html"))
        return record(path.read_text(encoding="utf-8"))
