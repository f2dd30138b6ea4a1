"""A detector's confusion matrix, its chosen classes and COCO's cap, and the same on real rooms."""

import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import prwidgets as prw
from tests.support import boxes

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def overlap(first, second):
    width = min(first.x2, second.x2) - max(first.x1, second.x1)
    height = min(first.y2, second.y2) - max(first.y1, second.y1)
    shared = max(width, 0) * max(height, 0)
    areas = [(box.x2 - box.x1) * (box.y2 - box.y1) for box in (first, second)]
    return shared / (sum(areas) - shared)


def matrix_by_hand(ev):
    """Pair the mistakes as the manual says, one detection at a time."""
    matrix = ev.matrix * 0
    for label in ev.rows("tp")["label"]:
        matrix.loc[label, label] += 1
    missed = list(ev.rows("fn").itertuples())
    for box in ev.rows("fp").sort_values("score", ascending=False, kind="stable").itertuples():
        near = [each for each in missed if each.image == box.image and overlap(box, each) >= ev.iou]
        # Of equal overlaps, COCO takes the last.
        partner = max(reversed(near), key=lambda each: overlap(box, each), default=None)
        matrix.loc["background" if partner is None else partner.label, box.label] += 1
        if partner is not None:
            missed.remove(partner)
    for each in missed:
        matrix.loc[each.label, "background"] += 1
    return matrix


@given(st.integers(0, 10_000), st.sampled_from([0.2, 0.5]))
def test_the_matrix_adds_up_and_pairs_as_the_manual_says(seed, iou):
    ev = prw.DetectionEvaluation.from_coco(*boxes.awkward(seed, images=5), iou=iou)
    ev.thresholds = {"class 1": 0.9, "class 2": 0.7, "class 3": 1.0}
    matrix = ev.matrix
    assert list(matrix.index) == list(matrix.columns) == [*ev, "background"]
    for label, member in ev.items():
        counts = member.counts
        assert matrix.loc[label, label] == counts.tp
        assert matrix.loc[label].sum() == counts.tp + counts.fn
        assert matrix[label].sum() == counts.tp + counts.fp
    pd.testing.assert_frame_equal(matrix, matrix_by_hand(ev))


def table(labels, places, **more):
    corners = {"x1": places, "y1": 0, "x2": np.add(places, 9), "y2": 9}
    return pd.DataFrame({"image": 0, "label": labels, **corners, **more})


def test_a_wrong_class_names_the_true_one_and_a_class_may_be_called_background():
    ev = prw.DetectionEvaluation(
        table(["cat", "background", "dog"], [0, 50, 200]),
        table(["dog", "dog"], [0, 100], score=0.9),
    )
    assert ev.rows("fp")["true_label"].fillna("").tolist() == ["cat", ""]
    assert ev.matrix.columns[-1] == "(background)"
    assert ev.matrix.loc["cat", "dog"] == ev.matrix.loc["background", "(background)"] == 1
    ev.selection = ("cat", "dog")
    assert pickle.loads(pickle.dumps(ev)).selection == ("cat", "dog")
    with pytest.raises(ValueError, match="neither a class nor"):
        ev.selection = ("cow", "dog")
    assert ev.selection == ("cat", "dog")


def test_labels_picks_the_classes_as_pycocotools_does():
    truth, found = boxes.awkward(3)
    ev = prw.DetectionEvaluation.from_coco(truth, found, labels=["class 3", "class 1"])
    assert list(ev) == ["class 3", "class 1"]
    run = boxes.by_pycocotools(truth, found, catIds=[1, 3])
    run.accumulate()
    run.summarize()
    np.testing.assert_allclose(ev.coco_metrics().fillna(-1), run.stats, atol=1e-9)
    assert set(ev.rows("fp")["label"]) == set(ev)
    with pytest.raises(ValueError, match=r"class3.*Did you mean"):
        prw.DetectionEvaluation.from_coco(truth, found, labels=["class3"])


def test_the_cap_on_detections_is_named_and_can_be_raised(recwarn):
    truth = table("nut", np.arange(150) * 10)
    ev = prw.DetectionEvaluation(truth, truth.assign(score=np.linspace(0.5, 1, 150)))
    with pytest.warns(UserWarning, match=r"AP is 0.6634 with it, and 1 .*max_detections=150"):
        assert ev.coco_metrics()["AP"] == pytest.approx(0.663, abs=1e-3)
    assert ev.coco_metrics(max_detections=150)[["AP", "AR150"]].tolist() == pytest.approx([1, 1])
    assert not recwarn


def test_a_cap_that_changes_nothing_is_not_mentioned(recwarn):
    found = table("nut", np.arange(150) * 10, score=np.linspace(1, 0.5, 150))
    ev = prw.DetectionEvaluation(found[:5].drop(columns="score"), found)
    recwarn.clear()
    assert ev.coco_metrics()["AP"] == pytest.approx(1)
    assert not recwarn


@pytest.fixture
def rooms(reference):
    folder = reference / "rooms"
    return prw.DetectionEvaluation.from_coco(folder / "truth.json", folder / "detections.json")


def test_one_threshold_for_the_rooms(rooms):
    assert set(rooms.decide("f1", shared_threshold=True).thresholds.values()) == {0.2527}
    assert round(rooms.metrics("f1").item(), 3) == 0.452


def test_a_precision_of_nine_in_ten_for_the_rooms_that_can_have_it(rooms):
    with pytest.raises(prw.UnreachableTarget) as refusal:
        rooms.decide("recall", at_least={"precision": 0.9})
    assert len(str(refusal.value)) < 900
    rooms.decide("recall", at_least={"precision": 0.9}, unreachable="switch_off")
    assert rooms.metrics("precision", average=None)["precision"].min() >= 0.9
    assert rooms.counts.tp > 100


def test_a_goal_has_one_result_whatever_came_before(rooms):
    first = rooms.decide("f1").thresholds
    rooms.decide("f1", average="micro")
    assert rooms.decide("f1").thresholds == first
    rooms.thresholds = 0.9
    assert rooms.decide("f1").thresholds == first


def test_a_threshold_near_the_lowest_exported_score_is_pointed_out(rooms):
    with pytest.warns(UserWarning, match="keeps 490 of the 494 detections"):
        rooms.decide("f1", shared_threshold=True)
    with pytest.raises(prw.UnreachableTarget, match=r"These 85 images .* labelled images"):
        rooms.decide(
            "recall", at_least={"precision": 0.9}, confidence_level=0.95, shared_threshold=True
        )


def test_one_threshold_set_by_hand_serves_any_class():
    ev = prw.DetectionEvaluation.from_coco(*boxes.awkward(0), threshold=0.6)
    for by in (None, ["class 1", "a new class"]):
        assert ev.decision.predict([0.5, 0.6], by=by).tolist() == [False, True]
    ev["class 2"].threshold = 0.7
    with pytest.raises(ValueError, match="no threshold for the class 'a new class'"):
        ev.decision.predict([0.5], by=["a new class"])
