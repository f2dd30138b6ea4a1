"""Saved pages and figures. tests/browser/test_export.py plays them."""

import base64
import gzip
import pickle
import re
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import ipywidgets
import numpy as np
import pandas as pd
import pytest

import prwidgets as prw
from tests.support.every_view import of_an_evaluation as make
from tests.support.models import KINDS
from tests.support.records import record
from tests.views.test_view_contract import VIEWS

HOSTILE = "</script><img src=x onerror=alert(1)>"


@pytest.fixture
def saved(tmp_path):
    def saved(subject, save=prw.to_html, **options):
        save(subject, tmp_path / "out", **options)
        return (tmp_path / "out").read_text(encoding="utf-8")

    return saved


def everything_in(page):
    frames = re.search(r'id="prw-frames"[^>]*>([^<]*)', page)[1]
    return page + gzip.decompress(base64.b64decode(frames)).decode()


@pytest.mark.parametrize("rows", [1_000, 10_000_000])
def test_a_page_is_small_at_any_size(saved, rows):
    random = np.random.default_rng(0)
    y = random.random(rows) < 0.3
    ev = prw.Evaluation(y, 1 / (1 + np.exp(1 - 2 * y - random.normal(size=rows))))
    ev.costs = prw.Costs(fp=1, fn=3)
    assert len(saved(ev).encode()) < 400_000


@pytest.mark.parametrize(
    "make_model",
    [
        pytest.param(make, id=kind, marks=[pytest.mark.bulk] if "many" in kind else [])
        for kind, make in KINDS.items()
    ],
)
def test_every_kind_gives_the_same_bytes_and_keeps_text_as_text(saved, make_model):
    page = saved(make_model(HOSTILE), rows=True)
    assert page == saved(make_model(HOSTILE), rows=True)
    assert "<img" not in page
    assert HOSTILE in unescape(page)
    drawing = ElementTree.fromstring(saved(make_model(HOSTILE), prw.to_svg))
    assert {element.tag.partition("}")[2] for element in drawing.iter()} <= {
        "svg",
        "g",
        "rect",
        "path",
        "line",
        "circle",
        "text",
    }


def test_the_record_says_how_the_threshold_was_chosen_only_while_that_is_so(saved, spam):
    spam.threshold = spam.best_threshold(
        "recall", at_least={"precision": 0.95}, confidence_level=0.9
    )
    low, high = spam.intervals("recall").iloc[0, 1:]
    text = record(saved(pickle.loads(pickle.dumps(spam))))
    for fact in (
        f"Flag as spam when score ≥ {spam.threshold!r}",
        "4,601 rows",
        f"{spam.counts.fp} false positives",
        "The highest recall, with precision at least 0.95",
        "With 90% confidence",
        f"Recall {spam.recall:.3f} {low:.3f} to {high:.3f}",
        f"prwidgets {prw.__version__}",
    ):
        assert fact in text
    spam.threshold, spam.prevalence, spam.costs = 0.8, 0.02, prw.Costs(fp=9, fn=1)
    text = record(saved(spam))
    assert "Guarantee None. The rule was not chosen for a goal" in text
    assert "counting 9 for a false positive and 1 for a false negative" in text
    assert "Base rate 2% of rows" in text


def test_the_record_opens_with_what_the_rule_does_and_ends_with_the_methods(saved):
    cards = prw.datasets.payments().rename(columns={"score": "risk"})
    ev = prw.Evaluation("label", "risk", data=cards, pos_label="fraud")
    ev.costs = prw.Costs(fp=5, fn="amount")
    ev.decide("recall", at_most={"flag_rate": 0.05})
    is_fraud, is_flagged = cards["label"] == "fraud", cards["risk"] >= ev.threshold
    false_alarms = (is_flagged & ~is_fraud).sum()
    cost = 5 * false_alarms + cards["amount"][is_fraud & ~is_flagged].sum()
    text = record(saved(ev))
    in_order = (
        f"Rule Flag as fraud when “risk” ≥ {ev.threshold!r}",
        f"catches {(is_flagged & is_fraud).sum():,} of the {is_fraud.sum():,} fraud rows",
        f"and misses {(is_fraud & ~is_flagged).sum():,}.",
        f"wrongly flags {false_alarms:,} of the {(~is_fraud).sum():,} honest rows",
        f"the rule costs {cost:,.0f}",
        "at most 5% of rows flagged",
        "Guarantee None",
        "Methods",
        ev.decision.to_dict()["checksum"],
    )
    places = [text.index(words) for words in in_order]
    assert places == sorted(places)
    assert "flag_rate" not in text


def test_the_record_says_what_a_new_base_rate_does_to_the_promise(spam, saved):
    spam.threshold = spam.best_threshold(
        "recall", at_least={"precision": 0.95}, confidence_level=0.9
    )
    counts, counted = spam.counts, spam.precision
    assert "not met" not in record(saved(spam))
    spam.prevalence = 0.02
    text = record(saved(spam))
    for fact in (
        f"Counts {counts.tp:,} true positives",
        f"At that base rate, {spam.counts.tp:.1f} true positives",
        f"Precision goes from {counted:.3f} in this data to {spam.precision:.3f}",
        f"not met as things are now set: precision is {spam.precision:.3f}",
        "does not cover a base rate of 2%",
    ):
        assert fact in text


def test_the_record_warns_of_backward_scores_and_unequal_terms(saved):
    a, b = (prw.Evaluation([0, 1], [0.2, 0.9], pos_label=label) for label in (1, 0))
    text = record(saved(prw.Comparison({"a": a, "b": b})))
    assert "far below chance" in text
    assert "the positive class is 1 for one and 0 for the other" in text


@pytest.mark.parametrize(("save", "name"), [(prw.to_html, "a.pdf"), (prw.to_svg, "a.PNG")])
def test_the_name_of_another_kind_of_file_is_refused(lemons, tmp_path, save, name):
    with pytest.raises(ValueError, match="names another kind of file"):
        save(lemons, tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_rows_are_left_out_unless_asked_for(saved):
    data = pd.DataFrame({"y": [0, 1], "s": [0.9, 0.1], "note": ["secret fp", "secret fn"]})
    ev = prw.Evaluation("y", "s", data=data.set_axis(["secret a", "secret b"]))
    ranking = prw.RankingEvaluation("y", "s", query="note", data=data)
    for subject in (ev, prw.Explorer(ev), prw.Comparison({"a": ev, "b": ev}), ranking):
        assert "secret" not in everything_in(saved(subject))
    assert all(text in saved(ev, rows=True) for text in ("secret fp", "secret fn", "secret a"))
    with pytest.raises(ValueError, match="rows=True"):
        saved(prw.RowTable(ev))


@pytest.mark.parametrize("view_class", VIEWS)
def test_every_view_can_be_saved(saved, view_class):
    ev = prw.Evaluation(
        [HOSTILE, "b\x00", "b\x00"], [0.9, 0.6, 0.1], pos_label=HOSTILE, name=HOSTILE
    )
    ev.selection = "tp"
    view = make(view_class, ev)
    assert f"Flag as {HOSTILE} when" in record(saved(view, rows=True))
    if view_class in (prw.ThresholdSlider, prw.PrevalenceSlider):
        with pytest.raises(ValueError, match="not a picture"):
            saved(view, prw.to_svg)
        return
    svg = saved(view, prw.to_svg)
    text = "".join(ElementTree.fromstring(svg).itertext()).replace(" ", "")
    assert (HOSTILE.replace(" ", "") in text) == (not re.search("Curve|Slice", view_class.__name__))
    assert not re.search(r"\bnan\b|<img", svg)


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, lemons, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("half")
        raise OSError("No space left on device")

    (path := tmp_path / "review.html").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        prw.to_html(lemons, path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
    with pytest.raises(FileNotFoundError, match="no folder"):
        prw.to_html(lemons, tmp_path / "absent" / "review.html")
    with pytest.raises(TypeError, match="or a view, and then a path"):
        prw.to_html(path, lemons)


def test_things_that_have_no_record_still_make_a_page(saved):
    assert "F1 for every precision and recall" in saved(prw.FScoreMap())


def test_a_cost_curve_that_has_lost_its_costs_names_the_cause(saved, lemons):
    lemons.costs = prw.Costs(fp=1, fn=9)
    curve = prw.ThresholdCurve(lemons, "cost")
    lemons.costs = None
    with pytest.raises(ValueError, match="no costs are set") as caught:
        saved(curve)
    exec(str(caught.value).partition("as in ")[2].removesuffix("."), {"ev": lemons, "prw": prw})
    assert "by threshold" in saved(curve)


def test_a_box_of_views_is_saved_without_its_menus(saved, spam, lemons):
    views = [prw.ThresholdSlider(spam), prw.PrevalenceSlider(spam), prw.MetricReadout(spam, "ks")]
    menu = ipywidgets.Dropdown(options=["a choice of my own"])
    page = saved(ipywidgets.VBox([menu, views[0], ipywidgets.HBox(views[1:])]))
    assert record(page) == record(saved(spam))
    assert f">{spam.metrics('ks').item():.3f}<" in page
    assert "a choice of my own" not in page
    with pytest.raises(ValueError, match="different evaluations"):
        saved(ipywidgets.VBox([*views, prw.RocCurve(lemons)]))
    with pytest.raises(TypeError, match="Got a VBox"):
        saved(ipywidgets.VBox([menu]))


def test_the_record_says_what_yes_is_the_answer_to(saved):
    loans = {"default": ["Yes", "No", "No"], "points": [500, 540, 600]}
    ev = prw.Evaluation(
        "default",
        "points",
        data=pd.DataFrame(loans),
        pos_label="Yes",
        direction="<=",
        threshold=550,
    )
    assert "wrongly flags 1 of the 2 rows where “default” is No" in record(saved(ev))


def test_a_table_of_models_takes_metrics_that_need_no_threshold(spam):
    old = prw.Evaluation("label", "baseline_score", data=prw.datasets.spam(), pos_label="spam")
    ax = prw.MetricReadout(prw.Comparison({"new": spam, "old": old}), ["roc_auc", "f1"]).plot()
    for each in (spam, old):
        estimate, low, high = each.intervals("roc_auc").iloc[0]
        assert f"{estimate:.3f} ({low:.3f} to {high:.3f})" in [t.get_text() for t in ax.texts]
