"""The plain code blocks of the manual. doctest runs those with prompts."""

import subprocess
import sys
import textwrap

from scripts import metrics_page
from tests.support.docs import PROJECT, package_with, page

PRELUDE = f"""
import sys
sys.path.append({str(PROJECT)!r})
import pathlib, pickle, prwidgets as prw
from tests.support.widgets import drag, panels, tables, words
lemons = prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lemon")
"""


def run_in(folder, code):
    command = [sys.executable, "-c", PRELUDE + textwrap.dedent(code)]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_adding_a_metric(tmp_path):
    run_in(
        package_with("Add a metric", tmp_path),
        """
        assert "0.333 0.180 to 0.533 8 of 24 flagged" in words(prw.MetricReadout(lemons, "fdr"))
        assert lemons.best_threshold("recall", at_most={"fdr": 0}) == 0.85
        """,
    )


def test_adding_a_view(tmp_path):
    run_in(
        package_with("Add a view", tmp_path),
        """
        view = prw.AlertCount(lemons)
        lemons.threshold = 0.85
        assert (words(view), view._frame["slots"]) == ("6 alerts", {"alerts": "6"})
        prw.to_html(view, "page.html")
        assert ">6</span> alerts" in pathlib.Path("page.html").read_text("utf-8")
        """,
    )


def test_adding_a_kind_of_model(tmp_path):
    run_in(
        package_with("Add a kind of model", tmp_path),
        """
        from prwidgets._models.window.model import Window
        window = Window([0.1, 0.3, 0.5, 0.7, 0.9])
        explorer = prw.Explorer(window)
        *_, low, high, inside = panels(explorer)
        assert [table["inside"][0] for table in tables(inside)] == ["4", "0"]
        drag(high, "0.6")
        assert (window.high, repr(explorer)) == (0.6, "Explorer(2 inside)")
        assert tables(inside)[0]["inside"][0] == "3"
        prw.to_html(pickle.loads(pickle.dumps(window)), "page.html")
        assert "from 0.2 up to 0.6" in pathlib.Path("page.html").read_text("utf-8")
        prw.to_svg(window, "figure.svg")
        assert ">2<" in pathlib.Path("figure.svg").read_text("utf-8")
        """,
    )


def test_the_page_of_metrics_is_current():
    assert page("metrics.md") == metrics_page.text(), "Run python -m scripts.metrics_page"
