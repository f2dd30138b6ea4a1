"""A burst of changes reaches the page in rounds, and its last change always does."""

import threading

import numpy as np
import pytest

import prwidgets as prw
from prwidgets._views.base import pacing, panel_view
from tests.support.widgets import open_tab, panels, press


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    """Make views as in a notebook, with a clock that moves only when a test says so."""
    monkeypatch.setattr(panel_view, "start_pacing", lambda: True)
    monkeypatch.setattr(panel_view, "pacer", pacing._Pacer())
    monkeypatch.setattr(pacing, "time", clock := Clock())
    return clock


def end_the_cell():
    panel_view.pacer.end_burst()


def frames_sent(view):
    sent = []
    for panel in panels(view):
        panel.observe(lambda change: sent.append(change.new), "_frame")
    return sent


def positions(view):
    return {position for panel in panels(view) for position in panel._frame["positions"]}


def are_provisional(view):
    return {"isProvisional" in panel._frame for panel in panels(view)}


def test_observers_hear_every_change_and_views_the_last(clock, lemons):
    explorer, heard = prw.Explorer(lemons), []
    sent = frames_sent(explorer)
    lemons.observe(lambda change: heard.append(change.new), "threshold")
    thresholds = np.linspace(0, 0.95, 1000).tolist()
    for threshold in thresholds:
        lemons.threshold = threshold
        clock.now += 0.0005
        assert len(positions(explorer)) == 1
    assert are_provisional(explorer) == {True}
    end_the_cell()
    assert (heard, positions(explorer), are_provisional(explorer)) == (
        thresholds,
        {"0.95"},
        {False},
    )
    assert len(sent) < 150


@pytest.mark.parametrize(("changes", "seconds"), [(7, 0), (30, 0.15), (30, 2)])
def test_a_few_changes_or_slow_ones_are_each_sent(clock, lemons, changes, seconds):
    slider = prw.ThresholdSlider(lemons)
    for step in range(changes):
        lemons.threshold = step / 100
        assert positions(slider) == {f"{step / 100:.2f}"}
        clock.now += seconds
    assert are_provisional(slider) == {0 < seconds < 1}


def test_a_page_gets_the_last_change_of_a_thread_by_asking(clock, lemons):
    slider = prw.ThresholdSlider(lemons)
    worker = threading.Thread(target=lambda: [setattr(lemons, "threshold", t) for t in range(50)])
    worker.start()
    worker.join()
    assert are_provisional(slider) == {True}
    press(slider, "resend", slider._build)
    assert (positions(slider), are_provisional(slider)) == ({"49.00"}, {False})


def test_a_tab_that_is_hidden_during_a_burst_stops_waiting(clock, lemons):
    explorer = prw.Explorer(lemons)
    open_tab(explorer, "Report")
    for step in range(20):
        lemons.threshold = step / 100
    lemons.selection = "fn"
    end_the_cell()
    assert are_provisional(explorer) == {False}


def test_a_view_that_is_closed_during_a_burst_stays_closed(clock, lemons):
    curve = prw.RocCurve(lemons)
    for step in range(20):
        lemons.prevalence = 0.1 + step / 100
    marks = curve.figure.marks
    curve.close()
    end_the_cell()
    assert curve.figure.marks == marks


def test_a_script_is_not_paced(lemons):
    slider = prw.ThresholdSlider(lemons)
    for step in range(50):
        lemons.threshold = step / 100
    assert (positions(slider), are_provisional(slider)) == ({"0.49"}, {False})
