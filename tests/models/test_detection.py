"""A detector's numbers, against pycocotools."""

import copy
import json
import pickle

import numpy as np
import pandas as pd
import pytest

import prwidgets as prw
from prwidgets._core.boxes import sets
from tests.support import boxes


def expect_cocos_figures(truth, found):
    wanted = boxes.by_pycocotools(truth, found).stats
    figures = prw.DetectionEvaluation.from_coco(truth, found).coco_metrics()
    np.testing.assert_allclose(figures.fillna(-1), wanted, rtol=0, atol=1e-9)


@pytest.mark.parametrize("seed", range(12))
def test_the_twelve_figures_on_awkward_boxes(seed, monkeypatch):
    monkeypatch.setattr(sets, "_PAIRS_AT_A_TIME", 10 ** (1 + seed % 4))
    expect_cocos_figures(*boxes.awkward(seed))


def test_the_rooms(reference):
    paths = [reference / "rooms" / f"{name}.json" for name in ("truth", "detections")]
    expect_cocos_figures(*(json.loads(path.read_bytes()) for path in paths))
    ev = prw.DetectionEvaluation.from_coco(*paths)
    for threshold, wanted in {0.25: (266, 228, 420), 0.5: (133, 52, 553)}.items():
        ev.thresholds = threshold
        assert (ev.counts.tp, ev.counts.fp, ev.counts.fn) == wanted
        assert tuple(len(ev.rows(outcome)) for outcome in ("tp", "fp", "fn")) == wanted
    assert (len(ev), (ev.report()["support"] == 0).sum()) == (38, 8)


@pytest.mark.parametrize("iou", [0.1, 0.5, 0.75, 1])
def test_each_class_counts_as_coco_does(iou):
    truth, found = boxes.awkward(20)
    ev = prw.DetectionEvaluation.from_coco(truth, found, threshold={"class 1": 0.3})
    member, ev.iou = ev["class 1"], iou
    run = boxes.by_pycocotools(truth, found, iouThrs=[iou], maxDets=[10**6], areaRng=[[0, 1e10]])
    wanted = {name: np.zeros(3, dtype=int) for name in ev}
    for image in filter(None, run.evalImgs):
        name = f"class {image['category_id']}"
        kept = (np.array(image["dtScores"]) >= ev[name].threshold) & ~image["dtIgnore"][0]
        tp = np.count_nonzero(kept & (image["dtMatches"][0] > 0))
        wanted[name] += tp, kept.sum() - tp, np.count_nonzero(image["gtIgnore"] == 0) - tp
    for name, each in ev.items():
        assert [each.counts.tp, each.counts.fp, each.counts.fn] == wanted[name].tolist()
    assert ev["class 1"] is member


def test_each_mistake_has_its_cause():
    truth = [{"boxes": [[x, 0, x + 10, 10] for x in (0, 20, 40, 60)], "labels": list("aaba")}]
    places = {0: 0.9, 1: 0.8, 40: 0.8, 26: 0.8, 90: 0.8, 60: 0.1}
    found = {"boxes": [[x, 0, x + 10, 10] for x in places], "scores": list(places.values())}
    ev = prw.DetectionEvaluation(truth, [found | {"labels": ["a"] * 6}])
    causes = {cell: ev.rows(cell).set_index("x1")["cause"].to_dict() for cell in ("fp", "fn")}
    assert causes == {
        "fp": {1: "duplicate", 40: "wrong class", 26: "loose box", 90: "background"},
        "fn": {20: "missed", 40: "missed", 60: "scored too low"},
    }


def test_a_decision_takes_images_as_clusters_and_remembers_the_overlap(tmp_path):
    old, new = (prw.DetectionEvaluation(*boxes.tables(300, 1500, 3000, 2, seed)) for seed in (0, 1))
    decision = old.decide("recall", at_least={"precision": 0.5}, confidence_level=0.95)
    assert decision.to_dict()["members"][0]["data"]["clusters"] in range(290, 301)
    decision.save(tmp_path / "rule.json")
    loaded = prw.Decision.load(tmp_path / "rule.json")
    assert loaded.check(new).status != "fails"
    kept = old.rows("tp")
    assert loaded.predict(kept["score"], by=kept["label"]).all()
    old.iou = 0.7
    assert "set by hand" in repr(old.decision)
    with pytest.raises(ValueError, match=r"iou=0\.5"):
        loaded.check(old)


def test_copies_and_pickles_are_whole_and_apart():
    scene = prw.datasets.lemon_scene()
    ev = prw.DetectionEvaluation(**scene | {"images": lambda key: scene["images"][key]}, iou=0.7)
    ev["lemon"].costs = prw.Costs(fp=1, fn=3)
    ev.decide("total_cost")
    with pytest.warns(UserWarning, match="a pickle leaves out"):
        others = [copy.copy(ev), copy.deepcopy(ev), pickle.loads(pickle.dumps(ev))]
    for other in others:
        assert (other.decision, other.iou) == (ev.decision, 0.7)
        pd.testing.assert_frame_equal(other.rows("fp"), ev.rows("fp"))
        other.iou, other.thresholds = 0.2, 0.9
    assert (ev.iou, ev.thresholds["lemon"] < 0.9) == (0.7, True)
