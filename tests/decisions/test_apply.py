"""A decision goes with a model only through `apply`, and a goal by the value of its answer."""

import pickle
import subprocess
import sys
from functools import partial

import numpy as np
import pandas as pd
import pytest
import traitlets

import prwidgets as prw
from tests.support import models
from tests.support.docs import PROJECT
from tests.support.handed_over import KINDS, LIMITS, payments, weeks
from tests.support.records import record_of
from tests.support.widgets import drag, open_tab, panels, press, words


def goal_of(model):
    return model.decision.to_dict()["goal"]


def test_each_kind_is_applied_in_a_new_process_and_its_verdicts_are_on_screen(tmp_path):
    for name, (decide, _) in KINDS.items():
        decide().save(tmp_path / f"{name}.json")
    script = f"""
import prwidgets as prw
from tests.support.handed_over import KINDS
from tests.support.records import record_of
from tests.support.widgets import words

for name, (_, make) in KINDS.items():
    model, decision = make(), prw.Decision.load({str(tmp_path)!r} + f"/{{name}}.json")
    explorer = prw.Explorer(model)
    verdict = str(decision.check(model))
    assert verdict not in words(explorer), name
    assert model.apply(decision) is None
    assert model.decision == decision, name
    assert verdict in words(explorer), name
    assert verdict in record_of(model), name
    print(name)
"""
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=PROJECT, capture_output=True, text=True
    )
    assert run.stdout.splitlines() == list(KINDS), run.stderr


@pytest.mark.parametrize("kind", KINDS)
def test_it_goes_with_a_move_and_comes_back_with_its_rule_even_after_pickling(kind):
    decide, make = KINDS[kind]
    decision, model = decide(), make()
    model.apply(decision)
    assert pickle.loads(pickle.dumps(model)).decision == decision
    handle = model._handles[0]
    there = getattr(handle.model, handle.control)
    handle.model.set_trait(handle.control, there - 0.01)
    if kind != "a band in periods":
        assert "set by hand" in repr(model.decision)
    model = pickle.loads(pickle.dumps(model))
    assert model.decision != decision
    handle = model._handles[0]
    handle.model.set_trait(handle.control, np.float64(there))
    assert model.decision == decision


@pytest.mark.parametrize("kind", ["periods", "a band in periods"])
def test_reset_brings_the_verdicts_of_periods_back(kind):
    decision, model = KINDS[kind][0](), weeks()
    explorer = prw.Explorer(model)
    assert "apply(decision)" in words(explorer)
    model.apply(decision)
    (slider,) = (panel for panel in panels(explorer) if "slider" in panel._panel.template)
    there = repr(next(iter(decision.thresholds.values())))
    assert f'data-go="{there}' in slider._markup
    drag(slider, "0.01")
    assert "Press Reset" in words(explorer)
    drag(slider, there)
    assert str(decision.check(model)) in words(explorer)


@pytest.mark.parametrize("kind", ["groups", "labels"])
def test_members_have_a_button_that_goes_back(kind):
    decision, model = (make() for make in KINDS[kind])
    model.apply(decision)
    (listed,) = panels(prw.ThresholdSlider(model))
    assert listed._frame["slots"]["reset_display"] == "none"
    drag(listed, "0.2")
    assert "Press Reset" in words(listed)
    assert listed._frame["slots"]["reset_display"] == "block"
    press(listed, "go back", None)
    assert model.decision == decision


def test_scores_on_another_scale_are_refused():
    with pytest.raises(ValueError, match="chosen on scores from 0 to 1"):
        prw.Evaluation(["ok", "fraud"], [3, 80], pos_label="fraud").apply(KINDS["threshold"][0]())


def test_periods_under_a_band_give_the_bands_numbers_until_the_threshold_is_set():
    decision, model = KINDS["band"][0](), weeks()
    model.apply(decision)
    rows = prw.datasets.payments().set_index("date").loc["2026-05-04":"2026-05-10"]
    is_fraud, low = rows["label"] == "fraud", decision.thresholds["low"]
    recall = (rows["score"][is_fraud] >= low).mean()
    assert model.metrics("recall")["recall"].iloc[4] == pytest.approx(recall)
    assert model.intervals("recall")["estimate"].tolist() == model.metrics()["recall"].tolist()
    assert f"{recall:.3f}" in words(prw.Explorer(model))
    with pytest.raises(ValueError, match="a band has been applied"):
        model.metrics(average="micro")
    assert model.thresholds == {}
    model.thresholds = 0.5
    assert model.decision.thresholds == {"threshold": 0.5}


def test_thresholds_are_only_numbers():
    decision = payments(stop="2026-02").decide("recall", **LIMITS)
    later = payments("2026-03", **decision.thresholds)
    assert (later.threshold, goal_of(later)) == (decision.thresholds["threshold"], None)


def test_a_search_of_its_own_takes_the_place_of_an_applied_decision():
    decision = payments(stop="2026-02").decide("recall", **LIMITS)
    ev = payments(stop="2026-02", name="again")
    ev.apply(decision)
    assert ev.decide("recall", **LIMITS).thresholds == decision.thresholds
    assert ev.decision.to_dict()["name"] == "again"


def other_groups():
    ev = payments()
    return prw.Comparison.from_groups(
        ev, np.arange(ev._state.data.size) % 3, shared_threshold=False
    )


def at_another_overlap():
    model = KINDS["boxes"][1]()
    model.iou = 0.7
    return model


@pytest.mark.parametrize(
    ("kind", "make", "cause"),
    [
        ("threshold", lambda: payments(pos_label="honest"), "looks for 'fraud'"),
        ("threshold", lambda: payments(direction="<="), "direction='>='"),
        ("threshold", KINDS["band"][1], "a ReviewBand has two"),
        ("threshold", KINDS["labels"][1], "one for each label"),
        ("band", payments, "an Evaluation has one threshold"),
        ("labels", payments, "a threshold for each label"),
        ("labels", KINDS["groups"][1], "this evaluation has one for each group"),
        ("groups", weeks, "These groups share one"),
        ("groups", other_groups, "no threshold for the group 2"),
        ("boxes", at_another_overlap, "iou=0.5"),
    ],
)
def test_a_decision_that_does_not_suit_is_refused_and_moves_nothing(kind, make, cause):
    model = make()
    before = model.decision
    with pytest.raises(ValueError, match=cause):
        model.apply(KINDS[kind][0]())
    assert model.decision == before


@pytest.mark.parametrize("copied", [float, np.float64, lambda t: float(repr(t))])
def test_an_equal_number_records_the_goal_of_best_threshold(copied):
    ev, other = payments(), payments()
    answer = ev.best_threshold("recall", **LIMITS)
    assert goal_of(ev) is None
    ev.threshold, other.threshold = copied(answer), answer
    assert (goal_of(ev)["at_least"], goal_of(other)) == (LIMITS["at_least"], None)


def test_groups_with_the_same_answer_keep_their_own_goals():
    ev = prw.Evaluation([0, 1, 0, 1], [0.2, 0.8, 0.3, 0.8])
    groups = prw.Comparison.from_groups(ev, list("aabb"), shared_threshold=False)
    answers = groups["a"].best_threshold("f1"), groups["b"].best_threshold("mcc")
    assert answers == (0.8, 0.8)
    groups["a"].threshold, groups["b"].threshold = answers
    assert [goal_of(group)["metric"] for group in groups.values()] == ["f1", "mcc"]
    assert "in the group" not in record_of(groups["a"])


def test_thresholds_are_observed_once_for_each_change():
    labels, heard = models.labels(), []
    first = next(iter(labels))
    labels.observe(heard.append, "thresholds")
    labels.thresholds = 0.3
    labels[first].threshold = 0.4
    labels.thresholds = {first: 0.4}
    decision = labels.decide("f1")
    assert [change.new for change in heard[1:]] == [
        heard[0].new | {first: 0.4},
        decision.thresholds,
    ]
    assert (set(heard[0].old.values()), heard[0].owner) == ({0.5}, labels)


def test_the_overlap_can_be_observed_and_linked():
    one, other, heard = models.detection(), models.detection(), []
    one.observe(lambda change: heard.append((change.name, change.new)))
    traitlets.link((one, "iou"), (other, "iou"))
    one.iou = 0.7
    assert (heard, other.iou) == ([("iou", 0.7)], 0.7)
    pd.testing.assert_frame_equal(one.report(), other.report())


def test_the_decide_tab_starts_at_the_goal_that_was_applied(spam):
    goal = {"at_least": {"recall": 0.8}, "at_most": {"fpr": 0.05}, "confidence_level": 0.9}
    decision = spam.decide("precision", **goal)
    other = prw.Evaluation("label", "score", data=prw.datasets.spam()[::2], pos_label="spam")
    other.apply(decision)
    (form, *_) = panels(open_tab(prw.Explorer(other), "Decide"))
    fields = ("aim", "limit0", "bound0", "limit1", "bound1", "confidence")
    shown = [form._frame["slots"][field] for field in fields]
    assert shown == ["precision", "recall", "0.8", "fpr", "0.05", "90"]


@pytest.mark.breaks_a_view
@pytest.mark.parametrize(
    "name", ["RocCurve", "PrecisionRecallCurve", "ThresholdCurve", "FScoreMap"]
)
def test_periods_under_a_band_have_no_curves(name):
    decide, make = KINDS["a band in periods"]
    periods, view_class = make(), getattr(prw, name)
    if name == "ThresholdCurve":
        view_class = partial(view_class, metrics="recall")
    earlier = view_class(periods)
    periods.apply(decide())
    with pytest.raises(ValueError, match="a band has been applied"):
        view_class(periods)
    with pytest.raises(ValueError, match="a band has been applied"):
        periods.disagreements(*list(periods)[:2])
    assert any("a band has been applied" in panel._fault for panel in panels(earlier))
