"""The plain code blocks of the manual. doctest runs those with prompts."""

import re
from pathlib import Path

import jinja2
import numpy as np

import prwidgets as prw
from prwidgets._core import metrics
from prwidgets._render import panel
from tests.widgets import words


def blocks(page, language="python"):
    text = (Path(__file__).parents[1] / "docs" / page).read_text(encoding="utf-8")
    return re.findall(f"```{language}\n(.*?)```", text, flags=re.S)


def test_the_analysts_eight_lines(tmp_path, monkeypatch):
    random = np.random.default_rng(0)
    cases = prw.datasets.checkpoint(size=20_000, threat_rate=0.08).replace({"threat": "fraud"})
    cases["old_score"] = cases["score"] + random.normal(0, 0.2, len(cases))
    cases["note"], cases["region"] = "seen online", random.choice(["north", "south"], len(cases))
    (code,) = blocks("tour.md")
    monkeypatch.chdir(tmp_path)
    exec(code, made := {"prw": prw, "cases": cases})
    assert len(code.splitlines()) == 8
    assert set(made["false_alarms"]["note"]) == {"seen online"}
    assert "Largest gap" in words(made["regions"])
    assert made["gain"].low > 0
    record = (tmp_path / "review.html").read_text(encoding="utf-8")
    assert all(text in record for text in ("With 95% confidence", "2% of rows", "9 for a false"))


def test_adding_a_metric_takes_one_record(lemons, monkeypatch):
    record = eval(blocks("contributing.md")[0], vars(metrics))
    monkeypatch.setitem(metrics._BY_NAME, record.name, record)
    assert "0.333 0.180 to 0.533 8 of 24 flagged rows" in words(prw.MetricReadout(lemons, "fdr"))
    assert lemons.best_threshold("recall", at_most={"fdr": 0}) == 0.85


def test_adding_a_view_takes_a_module_and_a_template(lemons, monkeypatch):
    added = jinja2.DictLoader({"alert_count.html": blocks("contributing.md", "html")[0]})
    monkeypatch.setattr(panel._environment, "loader", added)
    exec(blocks("contributing.md")[1], module := {})
    view = module["AlertCount"](lemons)
    lemons.threshold = 0.85
    assert (words(view), view._frame["slots"]) == ("6 alerts", {"alerts": "6"})
    view.close()
