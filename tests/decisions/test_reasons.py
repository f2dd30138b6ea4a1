"""The record holds the goal of the threshold in force, and no other."""

import pickle

import numpy as np
import pandas as pd
import pytest

import prwidgets as prw
from tests.support.models import classes
from tests.support.records import record_of
from tests.support.widgets import drag, find, open_tab, panels, press

GUARANTEED = {"at_least": {"precision": 0.95}, "confidence_level": 0.95}


@pytest.mark.parametrize(
    "query",
    [
        lambda ev: ev.best_threshold("precision", at_least={"recall": ev.recall}),
        lambda ev: ev.best_threshold("f1"),
        lambda ev: prw.Comparison.from_groups(ev, np.arange(4601) % 2)[0].best_threshold("f1"),
        lambda ev: open_tab(prw.Explorer(ev), "Decide"),
    ],
)
def test_a_query_changes_nothing(spam, query):
    spam.threshold = spam.best_threshold("recall", **GUARANTEED)
    before = record_of(spam), pickle.dumps(spam)
    query(spam)
    assert "With 95% confidence" in before[0]
    assert (record_of(spam), pickle.dumps(spam)) == before


def test_an_earlier_answer_still_brings_its_own_goal(spam):
    first = spam.best_threshold("recall", **GUARANTEED)
    spam.threshold = spam.best_threshold("f1")
    assert "The highest F1" in record_of(spam)
    spam.threshold = first
    assert "With 95% confidence" in record_of(spam)


def test_a_goal_is_not_carried_to_other_data_or_through_arithmetic(spam, lemons):
    chosen = spam.best_threshold("f1")
    lemons.threshold, spam.threshold = chosen, chosen + 0.001
    assert "Goal" not in record_of(lemons) + record_of(spam)


def test_a_drag_ends_the_goal(spam):
    spam.threshold = spam.best_threshold("f1")
    drag(prw.ThresholdSlider(spam), "0.9")
    assert "Goal" not in record_of(spam)


def test_the_answer_is_a_plain_float(lemons):
    assert type(lemons.best_threshold("f1")) is float


def test_a_threshold_that_is_put_back_brings_its_goal_but_a_drag_to_it_does_not(lemons):
    lemons.threshold = saved = lemons.best_threshold("f1")
    lemons.threshold = 0.9
    lemons.threshold = saved
    assert "The highest F1" in record_of(lemons)
    for position in (0.9, saved):
        lemons._follow_page("threshold", position)
    assert "Goal" not in record_of(lemons)


def test_a_guarantee_is_not_credited_to_a_like_group_of_another_split():
    y, quarter = np.tile([1, 0], 200), np.arange(400) // 100
    ev = prw.Evaluation(y, np.random.default_rng(1).normal(size=400) + 4 * y)
    halves, others = (prw.Comparison.from_groups(ev, by) for by in (quarter // 2, quarter % 2))
    ev.threshold = halves[0].best_threshold("f1", at_least={"recall": 0.9}, confidence_level=0.95)
    assert "does not cover" not in record_of(halves[0])
    assert "does not cover this group" in record_of(others[0])


def test_the_line_of_python_keeps_an_outer_group():
    mail = prw.datasets.spam().assign(half=np.arange(4601) % 2, third=np.arange(4601) % 3)
    ev = prw.Evaluation("label", "score", data=mail, pos_label="spam")
    groups = prw.Comparison.from_groups(prw.Comparison.from_groups(ev, "half")[0], "third")
    code = apply_inside(prw.Explorer(groups), 1, "One group")
    applied, ev.threshold = ev.threshold, 0.5
    exec(code, {"ev": ev, "groups": groups, "prw": prw})
    assert ev.threshold == applied


def apply_inside(explorer, index, tab):
    """Open a group or a class, apply the plain answer there, and give its line of Python."""
    press(find(explorer, "open"), "open", str(index))
    inner = open_tab(explorer, tab).children[0]
    (goal, *_) = panels(open_tab(inner, "Decide"))
    press(goal, "apply", "plain")
    return goal._frame["slots"]["plain_code"]


@pytest.mark.parametrize("by", ["half", ["half", "third"], "day", np.arange(4601) % 2])
def test_apply_inside_a_group(by):
    mail = prw.datasets.spam().assign(half=np.arange(4601) % 2, third=np.arange(4601) % 3)
    mail["day"] = pd.to_datetime(mail["half"], unit="D")
    ev, fresh = (prw.Evaluation("label", "score", data=mail, pos_label="spam") for _ in range(2))
    groups = prw.Comparison.from_groups(ev, by)
    code = apply_inside(prw.Explorer(groups), 1, "One group")
    group = list(groups.values())[1]
    best = group.best_threshold("recall", at_least={"precision": 0.9})
    assert group.recall == group.metrics_at_thresholds("recall", thresholds=best)["recall"].item()
    exec(code, {"ev": fresh, "groups": prw.Comparison.from_groups(fresh, by), "prw": prw})
    assert fresh.threshold == ev.threshold
    for model in (groups, ev, fresh):
        assert "The highest recall, with precision at least 0.9, in the group" in record_of(model)


def test_apply_inside_a_class():
    ev = classes()
    explorer = prw.Explorer(ev)
    exec(apply_inside(explorer, 2, "One class"), made := {"ev": ev, "prw": prw})
    decision = ev.one_vs_rest("c2").decide("recall", at_least={"precision": 0.9})
    expected = decision.thresholds["threshold"]
    assert made["one"].threshold == expected
    text = record_of(explorer)
    assert f"Flag as c2 when score ≥ {expected!r}" in text
    assert "The highest recall, with precision at least 0.9" in text
