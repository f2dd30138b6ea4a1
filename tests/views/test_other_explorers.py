"""The Explorers of comparisons, groups, many classes and rankings."""

import gzip
import re
from html import unescape

import numpy as np
import pytest

import prwidgets as prw
from tests.support.models import KINDS, classes, models, move, ranking
from tests.support.widgets import (
    bytes_of,
    every_tab,
    find,
    open_tab,
    panels,
    press,
    preview,
    registry,
    words,
)
from tests.views.test_view_contract import HOSTILE

each_kind = pytest.mark.parametrize("make", KINDS.values(), ids=KINDS)


@each_kind
def test_it_follows_the_model_and_frees_everything(make):
    model, before = make(), registry()
    view = prw.Explorer(model)
    assert bytes_of(registry() - before) + len(preview(view)) < 500_000
    every_tab(view)
    old = repr(view)
    move(model)
    fresh = prw.Explorer(model)
    every_tab(fresh)
    # A tab catches up when it is opened again.
    every_tab(view)
    for panel in panels(view):
        # A detector's pictures keep their order until the user asks.
        if panel._panel.template == "images":
            press(panel, "sort", None)
    assert old != repr(view) == repr(fresh)
    counters = {"build": 0, "stills": 0}
    frames, fresh_frames = ([p._frame | counters for p in panels(v)] for v in (view, fresh))
    assert frames == fresh_frames
    view.close()
    fresh.close()
    assert registry() == before
    assert not any(signal.listeners for signal in model._signals)


@each_kind
def test_text_stays_text(make):
    view = prw.Explorer(make(HOSTILE))
    every_tab(view)
    markups = [preview(view), *(panel._markup for panel in panels(view))]
    assert any(HOSTILE in unescape(markup) for markup in markups)
    assert not any("<img" in markup for markup in markups)
    view.close()


@pytest.mark.parametrize(
    "model",
    [
        prw.Comparison({"only": prw.Evaluation([1], [0.3])}),
        prw.Comparison(
            {1: prw.Evaluation.from_counts(tp=0, fp=0, fn=0, tn=1), 2: prw.Evaluation([0], [1])}
        ),
        prw.Comparison(
            {n: prw.Evaluation([0, 1], [0, n], sample_weight=[1, 2]) for n in range(10)}
        ),
        prw.Comparison.from_groups(prw.Evaluation.from_labels([0, 1], [0, 0]), [1, 2]),
        prw.MultilabelEvaluation([[0, 1]], [[7, 7]]),
        prw.MultilabelEvaluation([[0, 1], [0, 0]], [[0, 1e30], [0, -1e30]], sample_weight=[0.1, 2]),
        prw.MulticlassEvaluation.from_labels(["a"], ["a"]),
        prw.MulticlassEvaluation.from_labels(range(20), range(20)),
        prw.MulticlassEvaluation([0, 1], [[-5, -5], [-5, -5]], sample_weight=[0.5, 0]),
        prw.RankingEvaluation([0], [1]),
        prw.Evaluation.from_matches([], [], n_relevant=3),
        prw.Evaluation.from_matches([0], [7], n_relevant=0),
        prw.DetectionEvaluation([{"boxes": [[0, 0, 0, 0]], "labels": [1]}], []),
        prw.DetectionEvaluation([{"boxes": [[0, 0, 9, 9]], "labels": [1], "iscrowd": [1]}], []),
        prw.RankingEvaluation([0, 1], [1, 1], query=[1, 2], n_relevant={1: 0, 2: 1, 3: 4}),
    ],
    ids=repr,
)
def test_odd_data_is_shown(model):
    view = prw.Explorer(model)
    every_tab(view)
    shown = [gzip.decompress(p._tables).decode() + str(p._frame) for p in panels(view)]
    assert not re.search(r"\bnan\b", preview(view) + "".join(shown))
    view.close()


@pytest.mark.parametrize("measure", ["recall", "precision", "flagged"])
def test_lining_up(measure):
    both = models()
    both["spam new"].threshold = 0.8
    press(find(prw.Explorer(both), "line_up"), "line_up", measure)
    new, old = both.metrics(measure)[measure]
    assert both["spam new"].threshold == 0.8
    options = both["old"].metrics_at_thresholds(measure)[measure]
    assert old == (options[options >= new].min() if measure == "precision" else new)


def test_from_a_confusion_to_its_rows_and_into_a_class():
    ev = classes(count=30)
    view = prw.Explorer(ev)
    matrix = find(view, "select")
    press(matrix, "select", matrix._frame["slots"]["cell0"])
    mistakes = ev.matrix.mask(np.eye(30, dtype=bool))
    assert ev.matrix.loc[ev.selection] == mistakes.max(axis=None)
    assert f"of {len(ev.rows(*ev.selection))} rows: really {ev.selection[0]}," in words(view)
    for index in (7, 9):
        press(find(open_tab(view, "Report"), "open"), "open", str(index))
        assert f"c{index} against the rest" in words(view)


def test_one_query_or_the_mean():
    ev = ranking()
    view = prw.Explorer(ev)
    assert f"Recall at k {ev.metrics('recall').item():.3f}" in words(view)
    press(find(open_tab(view, "Queries"), "open"), "open", "4")
    hits = round(10 * ev.metrics_by_query().loc["q4", "precision"])
    assert ev.selection == "q4"
    assert f"{hits} of 16 relevant items are in the top 10" in words(view)
