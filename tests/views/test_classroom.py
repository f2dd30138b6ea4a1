"""The editable matrix, the slider of the base rate, and the whole crowd of pips."""

import base64
import gzip
import json

import pytest
from bs4 import BeautifulSoup

import prwidgets as prw
from tests.support import drawn
from tests.support.widgets import drag, panels, press, tables, words


@pytest.fixture
def test():
    return prw.Evaluation.from_counts(tp=90, fp=10, fn=10, tn=90, pos_label="ill")


def test_typed_and_stepped_counts_reach_the_other_views(test):
    matrix, readout = prw.ConfusionMatrix(test, editable=True), prw.MetricReadout(test)
    markup = matrix._markup
    press(matrix, "form", {"fp": "29", "fn": "0"})
    press(matrix, "step", "fp 1")
    press(matrix, "step", "fn -1")
    assert test.counts == prw.Counts(tp=90, fp=30, fn=0, tn=90)
    assert "90 of 120 flagged rows" in words(readout)
    assert matrix._markup == markup


@pytest.mark.parametrize("typed", ["-1", "2.5", "", "many", "9" * 13])
def test_what_is_no_count_is_refused_on_screen(test, typed):
    matrix = prw.ConfusionMatrix(test, editable=True)
    press(matrix, "form", {"tp": typed})
    assert "Type a whole number" in matrix._frame["slots"]["problem"]
    assert (test.counts.tp, matrix._frame["slots"]["tp_typed"]) == (90, "90")


def test_under_a_base_rate_it_shows_the_typed_counts_and_keeps_both_classes(test):
    matrix = prw.ConfusionMatrix(test, editable=True)
    test.prevalence = 0.01
    press(matrix, "form", {"tp": "0", "fn": "0"})
    assert "needs rows of both classes" in matrix._frame["slots"]["problem"]
    press(matrix, "step", "tp 1")
    assert matrix._frame["slots"]["tp_typed"] == "91"
    assert "as typed" in words(matrix)


def test_only_counts_can_be_edited(lemons):
    with pytest.raises(ValueError, match="from_counts"):
        prw.ConfusionMatrix(lemons, editable=True)


def test_the_slider_sets_the_base_rate_exactly_and_lets_it_go(test):
    slider = prw.PrevalenceSlider(test)
    drag(slider, "0.07")
    assert test.prevalence == 0.0007
    assert slider._frame["slots"]["words"] == "about 1 in 1,400"
    press(slider, "own_rate", "")
    assert (test.prevalence, slider._frame["slots"]["position"]) == (None, "50")


def test_equal_ratios_lie_equally_far_apart_on_the_track(test):
    (table,) = tables(prw.PrevalenceSlider(test))
    places = [float(table["handle"][table["position"].index(at)]) for at in ("0.01", "0.1", "1")]
    assert places[1] - places[0] == pytest.approx(places[2] - places[1], abs=0.02)


@pytest.mark.parametrize(
    "view_class", [prw.ConfusionMatrix, prw.MetricReadout, prw.PipDiagram, prw.PrecisionRecallCurve]
)
def test_each_still_reads_as_the_view_does_at_that_base_rate(lemons, view_class):
    slider, (panel,), sent = prw.PrevalenceSlider(lemons), panels(view_class(lemons)), []
    assert panel._wiring["baseRate"] == slider._wiring["controls"][0]["channel"]
    panel.send = sent.append
    press(panel, "stills", None)
    stills = json.loads(gzip.decompress(base64.b64decode(sent[0]["stills"]["packed"])))
    positions = tables(slider)[0]["position"]
    for stop in (0, 20, len(positions) - 1):
        drag(slider, positions[stop])
        still, live = (BeautifulSoup(each, "html.parser") for each in (stills[stop], panel._markup))
        for axes in (*still.select(".prw-plot"), *live.select(".prw-plot")):
            axes.decompose()
        assert still.get_text().split() == live.get_text().split()
        assert panel._frame["stills"] == sent[0]["stills"]["number"]
    lemons.threshold = 0.7
    assert panel._frame["stills"] != sent[0]["stills"]["number"]


def test_the_whole_crowd_is_to_one_scale(test):
    test.counts = prw.Counts(tp=9000, fp=1000, fn=1000, tn=9000)
    test.prevalence = 0.01
    pips = prw.PipDiagram(test)
    assert "true negatives are left out" in words(pips)
    press(pips, "crowd", "")
    for view in (pips, prw.PipDiagram(test, whole_crowd=True)):
        assert drawn.live(view).pips == {"tp": 9, "fn": 1, "fp": 99, "tn": 891}
        assert "left out" not in words(view)
