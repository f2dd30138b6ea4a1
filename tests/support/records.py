"""Read the record at the head of a saved page."""

import base64
import gzip
import json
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


def saved_data(path):
    """Unpack what the scripts of a saved page read."""
    (packed,) = re.findall(r'id="prw-frames" type="text/plain">([^<]*)', path.read_text("utf-8"))
    return json.loads(gzip.decompress(base64.b64decode(packed)))
