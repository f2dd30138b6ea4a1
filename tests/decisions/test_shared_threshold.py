"""One threshold for all the labels, groups or classes, and members that are switched off."""

import json
import pickle
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import prwidgets as prw
from tests.models.test_stored import STORED
from tests.support import boxes
from tests.support.monitoring import shared_threshold_misses

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

GOALS = st.sampled_from([("f1", 0), ("f2", 0), ("recall", 0.3), ("recall", 0.6), ("f1", 0.5)])


def merit(metric, least_precision, tp, fp, fn):
    """Give the metric of some counts, or None if they break the limit."""
    if least_precision and (not tp or tp / (tp + fp) < least_precision - 1e-12):
        return None
    beta = {"f1": 1, "f2": 4}.get(metric)
    return tp / (tp + fn) if beta is None else (1 + beta) * tp / ((1 + beta) * tp + fp + beta * fn)


def expect_the_best(model, metric, least_precision, counts_at, thresholds):
    merits = [merit(metric, least_precision, *counts_at(each)) for each in thresholds]
    limits = {"precision": least_precision} if least_precision else None
    if not any(each is not None for each in merits):
        with pytest.raises(prw.UnreachableTarget):
            model.decide(metric, at_least=limits, shared_threshold=True)
        return
    decision = model.decide(metric, at_least=limits, shared_threshold=True)
    (threshold,) = set(decision.thresholds.values())
    best = max(each for each in merits if each is not None)
    assert merit(metric, least_precision, *counts_at(threshold)) == pytest.approx(best)
    assert model.metrics(metric, average="micro").item() == pytest.approx(best)


def counts_by_pycocotools(truth, found, iou):
    """Give a function that counts its matches at a threshold. The crowds' are left out."""
    settings = {"iouThrs": np.array([iou]), "areaRng": [[0, 1e10]], "maxDets": [10_000]}
    images = [each for each in boxes.by_pycocotools(truth, found, **settings).evalImgs if each]
    scores, is_match, is_ignored = (
        np.concatenate([np.ravel(each[key]) for each in images])
        for key in ("dtScores", "dtMatches", "dtIgnore")
    )
    true_boxes = sum(not each["iscrowd"] for each in truth["annotations"])

    def counts_at(threshold):
        is_counted = (scores >= threshold) & (is_ignored == 0)
        tp = np.sum(is_counted & (is_match > 0))
        return tp, is_counted.sum() - tp, true_boxes - tp

    return counts_at, np.unique(scores)


@given(st.integers(0, 10_000), GOALS, st.sampled_from([0.1, 0.3, 0.5]))
def test_a_detector_equals_brute_force_with_ties_and_crowds(seed, goal, iou):
    truth, found = boxes.awkward(seed, images=5)
    found = found[: len(found) // 4]
    ev = prw.DetectionEvaluation.from_coco(truth, found, iou=iou)
    if any(member.data.has_scored_positives for member in ev._state.members.values()):
        expect_the_best(ev, *goal, *counts_by_pycocotools(truth, found, iou))


def weighted_counts(y, flags, weights):
    return tuple(np.sum(weights * cell) for cell in (y & flags, ~y & flags, y & ~flags))


@given(st.integers(0, 10_000), GOALS)
def test_labels_equal_brute_force_with_ties_weights_and_mixed_types(seed, goal):
    random = np.random.default_rng(seed)
    y = random.random((12, 3)) < 0.4
    y[0] = True
    scores = pd.DataFrame((random.integers(0, 7, y.shape) + 2 * y) / 10, columns=list("abc"))
    # As a float32, 0.7 is a little less, and yet reaches a threshold of 0.7.
    scores = scores.astype({"b": "float32"})
    weights = random.integers(1, 4, 12)
    truth = pd.DataFrame(y, columns=list("abc"))
    ev = prw.MultilabelEvaluation(truth, scores, sample_weight=weights)

    def counts_at(threshold):
        flags = np.column_stack([scores[label].to_numpy() >= float(threshold) for label in "abc"])
        return weighted_counts(y, flags, weights[:, None])

    # The two types also differ by a hair at each score, where a threshold could part them.
    every = np.unique(scores.to_numpy(dtype=float))
    expect_the_best(ev, *goal, counts_at, [*every, *np.arange(9) / 10])


@given(st.integers(0, 10_000), GOALS, st.booleans(), st.booleans())
def test_groups_equal_brute_force(seed, goal, is_down, were_sharing):
    random = np.random.default_rng(seed)
    y = random.random(18) < 0.4
    y[0] = True
    scores, weights = random.integers(0, 5, 18) + y, random.integers(1, 4, 18)
    sign, direction = (-1, "<=") if is_down else (1, ">=")
    ev = prw.Evaluation(y, sign * scores, sample_weight=weights, direction=direction)
    groups = prw.Comparison.from_groups(ev, np.arange(18) % 3, shared_threshold=were_sharing)
    if were_sharing:
        with suppress(prw.UnreachableTarget):
            limits = {"precision": goal[1]} if goal[1] else None
            groups.decide(goal[0], at_least=limits, shared_threshold=True)
            assert ev.threshold == ev.best_threshold(goal[0], at_least=limits)
        return

    def counts_at(threshold):
        return weighted_counts(y, scores >= sign * threshold, weights)

    expect_the_best(groups, *goal, counts_at, sign * np.unique(scores))


@given(st.integers(0, 10_000))
def test_labels_with_costs_of_their_own_equal_brute_force(seed):
    random = np.random.default_rng(seed)
    y = random.random((15, 2)) < 0.4
    y[0], y[1] = True, False
    scores = random.integers(0, 5, y.shape) + y
    ev = prw.MultilabelEvaluation(y, scores, labels=["a", "b"])
    prices = random.integers(1, 9, (2, 2))
    for label, (fp, fn) in zip("ab", prices.tolist(), strict=True):
        ev[label].costs = prw.Costs(fp=fp, fn=fn)

    def cost(threshold):
        flags = scores >= threshold
        return np.sum(prices[:, 0] * (flags & ~y) + prices[:, 1] * (~flags & y))

    chosen = ev.decide("total_cost", shared_threshold=True).thresholds
    assert cost(chosen["a"]) == cost(chosen["b"]) == min(map(cost, range(7)))


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["boxes", "labels"])
def test_the_guarantee_misses_at_most_one_time_in_twenty(kind):
    misses, chosen = shared_threshold_misses(kind, draws=150)
    assert chosen > 100
    assert misses / 150 <= 0.05


def topics():
    truth = [["cat"], ["dog"], ["cat", "dog"], [], ["eel"], []]
    scores = {
        "cat": [0.9, 0.2, 0.8, 0.1, 0.3, 0.2],
        "dog": [0.4, 0.7, 0.6, 0.1, 0.2, 0.3],
        "eel": [0.5, 0.4, 0.1, 0.1, 0.2, 0.1],
    }
    return prw.MultilabelEvaluation(truth, scores)


def test_a_saved_threshold_applies_to_a_label_that_it_has_not_seen(tmp_path):
    ev = topics()
    ev.decide("recall", at_least={"precision": 1}, shared_threshold=True).save(tmp_path / "d.json")
    decision = prw.Decision.load(tmp_path / "d.json")
    assert decision == ev.decision == pickle.loads(pickle.dumps(ev)).decision
    assert decision == prw.Decision.load(STORED / "decision_2_shared.json")
    flags = decision.predict(pd.DataFrame({"fox": [0.6, 0.5], "cat": [0, 1]}))
    assert flags.to_dict("list") == {"fox": [True, False], "cat": [False, True]}
    scores = {"fox": [0.9, 0.7] * 40, "cat": [0.1, 0.9] * 40}
    later = prw.MultilabelEvaluation([["fox"], ["cat"]] * 40, scores)
    later.apply(decision)
    assert later.thresholds == {"fox": 0.6, "cat": 0.6}
    assert decision.check(later).status == "fails"
    assert later.decision == decision


def test_members_that_cannot_meet_the_goal_are_switched_off_only_when_asked(tmp_path):
    ev = topics()
    with pytest.raises(prw.UnreachableTarget, match=r"(?s)1 of 3 labels.*eel.*'switch_off'"):
        ev.decide("recall", at_least={"precision": 0.9})
    assert set(ev.thresholds.values()) == {0.5}
    decision = ev.decide("recall", at_least={"precision": 0.9}, unreachable="switch_off")
    assert ev["eel"].threshold == np.inf
    assert ev["cat"].recall == ev["dog"].recall == ev["dog"].precision == 1
    assert decision.to_dict()["rule"]["switched_off"] == ["eel"]
    assert decision == prw.Decision.load(STORED / "decision_2_switched_off.json")
    prw.to_html(ev, page := tmp_path / "page.html")
    assert "These cannot meet the goal, so they are never flagged: eel." in page.read_text("utf-8")


@pytest.mark.parametrize("name", ["shared", "switched_off"])
def test_a_stored_file_opens_whole(name):
    path = STORED / f"decision_2_{name}.json"
    assert prw.Decision.load(path).to_dict() == json.loads(path.read_bytes())


def test_a_plain_decision_still_opens_in_the_last_release():
    assert topics().decide("f1").to_dict()["format"] == 1


def test_the_refusal_stays_short_when_78_labels_fail():
    random = np.random.default_rng(0)
    y = random.random((200, 80)) < 0.2
    scores = np.where(np.arange(80) < 2, y, random.random(y.shape).round(1))
    ev = prw.MultilabelEvaluation(y, scores, labels=[f"label {at}" for at in range(80)])
    with pytest.raises(prw.UnreachableTarget, match="78 of 80 labels") as refusal:
        ev.decide("recall", at_least={"precision": 0.9})
    assert len(str(refusal.value)) < 900


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"shared_threshold": True, "unreachable": "switch_off"}, "Leave unreachable out"),
        ({"shared_threshold": True, "average": "macro"}, "pooled counts"),
        ({"unreachable": "skip"}, "switch_off"),
    ],
)
def test_options_that_do_not_go_together_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        topics().decide("f1", **options)


def test_separate_models_cannot_share_one():
    y = [0, 1, 0, 1]
    models = {"a": prw.Evaluation(y, [1, 5, 2, 6]), "b": prw.Evaluation(y, [0.1, 0.9, 0.2, 0.7])}
    with pytest.raises(ValueError, match="scale of their own"):
        prw.Comparison(models).decide("f1", shared_threshold=True)
