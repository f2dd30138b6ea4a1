"""A decision's file, and applying it."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.ensemble import IsolationForest, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

import prwidgets as prw
from tests.support.records import record_of

STORED = Path(__file__).parents[1] / "stored"
MAIL = prw.datasets.spam()
GOAL = {"at_least": {"precision": 0.9}, "confidence_level": 0.95}


def evaluate(rows, **options):
    return prw.Evaluation("label", "score", data=rows, pos_label="spam", **options)


def test_made_in_one_process_and_used_in_another(tmp_path):
    decision = evaluate(MAIL[::2]).decide("recall", **GOAL)
    decision.save(tmp_path / "rule.json")
    code = """
import json, prwidgets as prw
rule, rows = prw.Decision.load("rule.json"), prw.datasets.spam()[1::2]
check = rule.check(prw.Evaluation("label", "score", data=rows, pos_label="spam"))
labels = rule.predict(rows["score"]).tolist()
print(json.dumps([labels, check.status, check.table["estimate"].item()]))
"""
    run = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, check=True
    )
    predicted, status, precision = json.loads(run.stdout)
    flagged = MAIL["score"][1::2] >= decision.thresholds["threshold"]
    assert predicted == np.where(flagged, "spam", "ham").tolist()
    assert precision == pytest.approx((MAIL["label"][1::2][flagged] == "spam").mean())
    assert status == decision.check(evaluate(MAIL[1::2])).status


@pytest.mark.parametrize(
    ("name", "thresholds", "predicted"),
    [
        ("threshold", {"threshold": 0.324}, ["ham", "spam", "spam"]),
        ("low_scores", {"threshold": 0.5}, [True, True, False]),
        ("band", {"low": 0.1, "high": 0.9}, ["pass", "review", "flag"]),
    ],
)
def test_files_of_format_1_open_whole(name, thresholds, predicted):
    path = STORED / f"decision_1_{name}.json"
    decision = prw.Decision.load(path)
    assert decision.thresholds == thresholds
    assert decision.predict([0.01, 0.5, 0.99]).tolist() == predicted
    assert decision.to_dict() == json.loads(path.read_bytes())


def test_the_file_holds_the_reasons_and_no_rows(tmp_path):
    ev = evaluate(MAIL, name="Фильтр </script>")
    ev.costs = prw.Costs(fp=np.arange(4601) + 0.12345, fn="longest_capitals", tp=2)
    ev.decide("total_cost", **GOAL).save(path := tmp_path / "rule.json")
    stored = json.loads(text := path.read_text(encoding="utf-8"))
    assert (len(text) < 1500, "Фильтр" in text, "12345" in text) == (True, True, False)
    assert stored["goal"]["costs"] == {"fp": None, "fn": "longest_capitals", "tp": 2}
    assert stored["counts"] == vars(ev.counts)
    assert "same base rate" in stored["guarantee"]["conditions"]
    assert prw.Decision.load(path) == ev.decision == pickle.loads(pickle.dumps(ev.decision))
    assert stored["checksum"] in record_of(ev)


def test_the_digest_tells_other_rows_but_not_another_order():
    def digest(rows, **options):
        return evaluate(rows, **options).decision.to_dict()["data"]["digest"]

    relabelled = MAIL.assign(label=np.roll(MAIL["label"], 1))
    others = [digest(MAIL[1:]), digest(relabelled), digest(MAIL, sample_weight="longest_capitals")]
    assert digest(MAIL) == digest(MAIL[::-1])
    assert len({digest(MAIL), *others}) == 4


def test_flagging_nothing_is_valid_json(tmp_path):
    prw.Evaluation([0, 1], [0.2, 0.9]).decide("flagged").save(path := tmp_path / "rule.json")
    assert json.loads(path.read_bytes(), parse_constant=pytest.fail)["rule"]["threshold"] == "inf"
    assert prw.Decision.load(path).predict([1]).tolist() == [0]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:200], "is damaged, or is not JSON"),
        (lambda text: "", "is damaged"),
        (lambda text: "[1]", "is not a decision"),
        (lambda text: text.replace("0.324", "0.124"), "damaged or edited"),
        (lambda text: text.replace('"counts"', '"count"'), "damaged or edited"),
        (lambda text: text.replace('"format": 1', '"format": 3'), "newer prwidgets"),
    ],
)
def test_a_damaged_or_newer_file(tmp_path, change, message):
    text = (STORED / "decision_1_threshold.json").read_text(encoding="utf-8")
    (path := tmp_path / "rule.json").write_text(change(text), encoding="utf-8")
    with pytest.raises(ValueError, match=rf"rule\.json.*{message}"):
        prw.Decision.load(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_was_only_formatted_again_opens(tmp_path, encoding):
    original = STORED / "decision_1_band.json"
    text = json.dumps(json.loads(original.read_bytes()), sort_keys=True).replace(".0,", ",")
    (path := tmp_path / "rule.json").write_text(text, encoding=encoding)
    assert prw.Decision.load(path) == prw.Decision.load(original)


def test_a_failed_save_leaves_the_old_file(tmp_path, spam, monkeypatch):
    spam.decision.save(path := tmp_path / "rule.json")
    before, write = path.read_bytes(), Path.write_bytes

    def fill_the_disk(file, content):
        write(file, content[:10])
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        spam.decide("f1").save(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_a_decision_never_changes(spam):
    decision = spam.decide("f1")
    before = decision.to_dict()
    spam.threshold = 0.9
    decision.thresholds["threshold"] = decision.to_dict()["counts"]["tp"] = 0
    with pytest.raises(AttributeError):
        decision.thresholds = {}
    with pytest.raises(AttributeError, match="Did you mean 'thresholds'"):
        _ = decision.threshold
    assert (decision.to_dict(), spam.decision.to_dict()["goal"]) == (before, None)


def test_predict_takes_what_people_have(spam):
    decision = spam.decision
    assert (decision.predict(0.5), decision.predict(np.float32(0.1))) == ("spam", "ham")
    assert decision.predict(pd.Series(["0.2", "0.7"])).tolist() == ["ham", "spam"]
    assert decision.predict([]).tolist() == []
    for scores, message in (([0.1, None], "missing in 1 row"), ([[0.1, 0.9]] * 2, "one column")):
        with pytest.raises(ValueError, match=message):
            decision.predict(scores)
    with pytest.raises(ValueError, match="chosen on scores from 0 to 1"):
        decision.predict([12, 80])


FEATURES, CODES = make_classification(400, flip_y=0.2, random_state=0)


@pytest.mark.parametrize("pos_label", ["a", "b"])
@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize(
    "estimator",
    [
        make_pipeline(StandardScaler(), LogisticRegression()),
        LinearSVC(),
        # Its few distinct scores put many rows exactly on the threshold.
        RandomForestClassifier(4, random_state=0),
    ],
    ids=type,
)
def test_to_estimator_flags_the_same_rows(estimator, dtype, pos_label):
    features, y = FEATURES.astype(dtype), np.array(["a", "b"])[CODES]
    fitted = clone(estimator).fit(features[:200], y[:200])
    other = {"a": "b", "b": "a"}[pos_label]
    for scored, direction in ((pos_label, ">="), (other, "<=")):
        scores = prw.Evaluation.from_estimator(fitted, features, y, pos_label=scored, threshold=0)
        ev = prw.Evaluation(
            y, scores._state.data.rows.scores, pos_label=pos_label, direction=direction
        )
        for threshold in (ev.best_threshold("f1"), ev.best_threshold("flagged")):
            ev.threshold = threshold
            wrapped = pickle.loads(pickle.dumps(ev.decision.to_estimator(fitted)))
            flagged = pd.concat([ev.rows("tp"), ev.rows("fp")]).index.sort_values()
            assert (
                np.flatnonzero(wrapped.predict(features) == pos_label).tolist() == flagged.tolist()
            )
            assert b"prwidgets" not in pickle.dumps(wrapped)


def test_to_estimator_uses_the_margin_if_the_rule_was_chosen_on_it():
    fitted = LogisticRegression().fit(FEATURES, CODES)
    decision = prw.Evaluation(CODES, margins := fitted.decision_function(FEATURES)).decide("f2")
    assert (decision.to_estimator(fitted).predict(FEATURES) == decision.predict(margins)).all()


def test_what_to_estimator_refuses(spam):
    fitted = LogisticRegression().fit(FEATURES, CODES)
    points = 520 - 29 * fitted.decision_function(FEATURES)
    in_points = prw.Evaluation(CODES, points, direction="<=", threshold=556)
    for decision, estimator, message in (
        (spam.decision, fitted, "looks for 'spam', but the estimator knows 0 and 1"),
        (spam.decision, LogisticRegression(), "not a fitted classifier"),
        (spam.decision, IsolationForest(n_estimators=2).fit(FEATURES), "decision.predict"),
        (prw.ReviewBand(spam, low=0, high=1).decision, fitted, "three outcomes"),
        (in_points.decision, fitted, "probably rescaled"),
    ):
        with pytest.raises(ValueError, match=message):
            decision.to_estimator(estimator)
