"""A screen says what is so, and in one way."""

import re
import warnings
from html import unescape

import numpy as np
import pandas as pd
import pytest

import prwidgets as prw
from tests.support import models
from tests.support.records import record_of
from tests.support.widgets import decide_tab, find, open_tab, panels, press, preview, words


def card(form):
    return form._frame["slots"]


def saved_text(model, tmp_path, **options):
    prw.to_html(model, path := tmp_path / "page.html", **options)
    return unescape(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("change", [{"fn": "9.001"}, {"rate": "39.4"}])
def test_apply_returns_when_the_setting_of_the_goal_changes(spam, change):
    explorer = prw.Explorer(spam)
    goal, setting = decide_tab(explorer), decide_tab(explorer, "setting")
    press(setting, "form", {"fp": "1", "fn": "9"})
    press(goal, "form", {"aim": "cost", "limit0": ""})
    press(goal, "apply", "plain")
    applied = card(goal)["plain_headline"]
    assert card(goal)["plain_button"] == "Applied"
    press(setting, "form", change)
    assert (card(goal)["plain_headline"], card(goal)["plain_button"]) == (applied, "Apply")
    press(goal, "apply", "plain")
    stored = spam.decision.to_dict()["goal"]
    assert (stored["costs"]["fn"], stored["prevalence"]) == (spam.costs.fn, spam.prevalence)


def test_apply_returns_when_the_costs_of_groups_change():
    groups = models.own_groups()
    (first := next(iter(groups.values()))).costs = prw.Costs(fp=1, fn=9)
    press(goal := decide_tab(prw.Explorer(groups)), "form", {"aim": "cost"})
    press(goal, "apply", "plain")
    assert card(goal)["plain_button"] == "Applied"
    first.costs = prw.Costs(fp=1, fn=9.001)
    assert card(goal)["plain_button"] == "Apply"


@pytest.mark.parametrize(
    ("is_band", "aim", "fields", "sentence"),
    [
        (False, "cost", {"bound0": "0.95"}, "adds {:.3f} to the cost per row"),
        (False, "f1", {"bound0": "0.96"}, "costs {:.3f} of F1"),
        (True, "recall", {"limit1": "reviewed", "bound1": "20"}, "costs {:.3f} of recall"),
        (True, "reviewed", {}, "costs {:.0f} more reviews"),
    ],
)
def test_a_guarantee_is_priced_in_the_metric_that_was_aimed_at(
    spam, is_band, aim, fields, sentence
):
    spam.costs = prw.Costs(fp=1, fn=9)
    model = prw.ReviewBand(spam, low=0.2, high=0.9) if is_band else spam
    press(goal := decide_tab(prw.Explorer(model)), "form", {"aim": aim, **fields})
    values = []
    for which in ("plain", "guaranteed"):
        press(goal, "apply", which)
        values.append(model.metrics(aim).item())
    price = abs(values[1] - values[0])
    assert price > 0
    expected = (
        sentence.format(price) if price >= 0.01 else sentence.replace("3f", "4f").format(price)
    )
    assert card(goal)["guaranteed_remark"].startswith(f"The guarantee {expected}.")


def test_a_limit_on_a_total_is_shown_and_drawn_as_it_is_scaled():
    table = prw.datasets.payments().set_index("date")
    old = prw.Evaluation("label", "score", data=table[:"2026-02"], pos_label="fraud")
    decision = old.decide("recall", at_most={"flagged": 1000})
    rows = table["2026-03-02":]
    later = prw.Evaluation("label", "score", data=rows, pos_label="fraud")
    later.apply(decision)
    weeks = prw.Comparison.from_periods(later, "date", freq="W")
    limits = rows.resample("W").size().to_numpy() * 1000 / len(table[:"2026-02"])
    explorer = prw.Explorer(weeks)
    assert f"which makes it between {limits.min():.4g} and {limits.max():.4g}" in words(explorer)
    assert "scaled limit on flagged" in words(explorer)
    assert f"{limits[0]:,.1f}" in words(explorer.children[-1])
    (flagged,) = (p for p in panels(explorer) if "Rows flagged" in p._markup)
    (line,) = flagged._drawing.chart.lines
    assert line.y[::2] == pytest.approx(limits)


def test_members_with_their_own_thresholds_share_one_scale():
    scores = np.concatenate([np.linspace(0.01, 0.12, 30), np.linspace(0.01, 0.99, 30)])
    ev = prw.Evaluation(np.tile(np.arange(30) > 19, 2), scores)
    groups = prw.Comparison.from_groups(ev, ["low"] * 30 + ["wide"] * 30, shared_threshold=False)
    groups.thresholds = {"low": 0.3, "wide": 0.1}
    view = prw.ThresholdSlider(groups)
    assert re.findall(r'min="(\S+)" max="(\S+)"', view._markup) == [("0.0", "1.0")] * 2
    assert [float(card(view)[f"handle{row}"]) for row in range(2)] == [0.3, 0.1]
    assert float(card(view)["plot0_cut0"]) < 15
    assert "on one scale, from 0 to 1" in view._markup


def test_a_curve_of_a_tiny_group_is_marked():
    people = prw.datasets.adult().query("age_band == '60+'")
    ev = prw.Evaluation("label", "score", data=people, pos_label="high")
    curves = words(open_tab(prw.Explorer(prw.Comparison.from_groups(ev, "race")), "Curves"))
    assert "Other 1.000 (too small: 1 positive" in curves
    assert re.search(r"White 0\.\d+ (?!\(too)", curves)


def test_models_that_cannot_be_lined_up_say_what_was_reached(spam):
    mail = prw.datasets.spam()
    coarse = prw.Evaluation(
        mail["label"], np.digitize(mail["score"], [0, 0.2, 0.9]), pos_label="spam"
    )
    spam.threshold = 0.05
    form = find(prw.Explorer(prw.Comparison({"fine": spam, "coarse": coarse})), "line_up")
    press(form, "line_up", "precision")
    assert card(form)["outcome"].startswith(
        f"coarse is at {coarse.precision:.3f}. "
        f"It cannot be matched at precision {spam.precision:.3f}"
    )
    press(form, "form", {"leader": "1"})
    press(form, "line_up", "recall")
    assert card(form)["outcome"] == (
        f"Lined up at recall {coarse.recall:.3f}: fine is at {spam.recall:.3f}."
    )


def test_an_order_by_a_metric_says_when_it_is_out_of_date():
    explorer = prw.Explorer(labels := models.labels(count=30))
    finder, rows = find(explorer, "sort"), find(explorer, "open")
    press(finder, "form", {"order": "recall"})
    assert card(finder)["stale"] == "hidden"
    press(decide_tab(explorer), "apply", "plain")
    assert card(finder)["stale"] == "visible"
    press(finder, "sort", "")
    lowest = labels.metrics("recall", average=None)["recall"].sort_values(kind="stable").index[:8]
    assert (card(finder)["stale"], rows._panel.followed()) == ("hidden", list(lowest))


def test_one_image_gives_no_interval():
    scene = prw.DetectionEvaluation(**prw.datasets.lemon_scene())
    assert scene["lemon"].intervals()[["low", "high"]].isna().all(axis=None)
    for text in (words(prw.Explorer(scene)), words(prw.Explorer(scene["lemon"])), record_of(scene)):
        assert "No interval: there is only one image" in text
        assert not re.search(r"0\.\d+ to [01]\.\d+", text)


@pytest.mark.parametrize("kind", ["labels", "groups"])
def test_a_page_with_rows_has_those_of_members_with_their_own_thresholds(kind, tmp_path):
    table = pd.DataFrame({"a": [1, 0, 1, 0], "b": [0, 1, 0, 1], "shop": list("xxyy")})
    table = table.assign(sa=[0.9, 0.6, 0.2, 0.1], sb=[0.1, 0.9, 0.1, 0.9])
    table["note"] = ["found", "a false alarm", "a miss", "passed"]
    if kind == "labels":
        model = prw.MultilabelEvaluation(["a", "b"], ["sa", "sb"], data=table, labels=["a", "b"])
    else:
        ev = prw.Evaluation("a", "sa", data=table)
        model = prw.Comparison.from_groups(ev, "shop", shared_threshold=False)
    page = saved_text(model, tmp_path, rows=True)
    assert [note for note in table["note"] if f">{note}</td>" in page] == [
        "a false alarm",
        "a miss",
    ]
    assert "a false alarm" not in saved_text(model, tmp_path)
    model.thresholds = {next(iter(model)): 0.7}
    assert "a false alarm" not in saved_text(model, tmp_path, rows=True)


def test_a_saved_page_has_the_columns_that_the_live_table_starts_with(tmp_path):
    table = pd.DataFrame(np.random.default_rng(0).random((400, 5000))).add_prefix("c")
    ev = prw.Evaluation(table["c0"] + table["c1"] > 1, "c1", data=table)
    page = saved_text(ev, tmp_path, rows=True)
    assert (">c29<" in page, ">c30<" in page, len(page) < 1_000_000) == (True, False, True)
    assert "Not shown: 4,970 more columns" in page


def test_names_with_commas_are_kept_apart(spam):
    index = prw.datasets.spam().index
    by = pd.DataFrame({"town": index % 5, "age": np.where(index % 2, "old", "young")})
    shown = words(prw.PrecisionRecallCurve(prw.Comparison.from_groups(spam, by)))
    assert re.search(r"Left out: \d, \w+; \d, \w+[.;]", shown)


@pytest.mark.parametrize("positives", [129, 21])
def test_the_base_rate_is_rounded_in_one_way(positives):
    explorer = prw.Explorer(prw.Evaluation(np.arange(400) < positives, -np.arange(400)))
    setting = decide_tab(explorer, "setting")
    (in_heading,) = re.findall(r"\((\S+)%\)", words(explorer.children[0]))
    assert card(setting)["rate"] == in_heading
    assert f"own {in_heading}%" in setting._markup


def test_whole_days_have_no_time_of_day():
    table = pd.DataFrame({"day": pd.to_datetime(["2026-01-05", "2026-01-06"])})
    table["moment"] = table["day"] + pd.to_timedelta([0, 9], "h")
    ev = prw.Evaluation([0, 0], [0.8, 0.9], data=table.set_index("day", drop=False))
    assert "2026-01-05 0 0.8 2026-01-05 2026-01-05 00:00:00" in words(prw.RowTable(ev))
    assert "00:00:00" not in words(
        prw.Explorer(prw.Comparison.from_groups(ev, table["day"].values))
    )


@pytest.mark.parametrize(
    ("direction", "ends"), [(">=", ["0", "above 1"]), ("<=", ["below 0", "1"])]
)
def test_a_slider_of_probabilities_has_no_end_that_is_not_one(direction, ends):
    with warnings.catch_warnings(action="ignore"):
        ev = prw.Evaluation([0, 1] * 50, np.linspace(0, 1, 100), direction=direction)
    assert re.findall(r'class="prw-end"[^>]*>([^<]*)', prw.ThresholdSlider(ev)._markup) == ends


def test_an_explorer_has_one_word_for_flagged_rows(spam, tmp_path):
    explorer = prw.Explorer(spam)
    prw.to_svg(spam, figure := tmp_path / "figure.svg")
    markups = [panel._markup for panel in panels(explorer)]
    for text in (*markups, preview(explorer), figure.read_text(encoding="utf-8")):
        assert not re.search(r"(?<!prw-)retrieved|relevant", text)
    assert "retrieved" in words(prw.PipDiagram(spam))
