"""A record claims only what is true of the rule in force, and a model keeps what it has read."""

import copy
import datetime
import enum
import json
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import prwidgets as prw
from tests.support import models

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
Y, S = np.array([1, 1, 0, 0]), np.array([0.9, 0.4, 0.6, 0.1])


def has_goal(model):
    return not repr(model.decision).endswith("set by hand)")


def test_no_threshold_lies_below_the_lowest_score():
    is_right, scores = [1, 1, 0, 1, 1], np.array([0.9, 0.8, 0.7, 0.5, 0.35])
    box = {"label": "a", "x1": 0, "y1": 0, "x2": 9, "y2": 9}
    truth = pd.DataFrame([{"image": image, **box} for image in range(5)])
    for model in (
        prw.Evaluation(is_right, scores),
        prw.Evaluation(is_right, scores.astype("f4")),
        prw.Evaluation("y", "s", data=pl.LazyFrame({"y": is_right, "s": scores})),
        prw.Evaluation.from_matches(is_right, scores, n_relevant=6),
        prw.ReviewBand(prw.Evaluation(is_right, scores), low=0, high=1),
        prw.MultilabelEvaluation({"a": is_right, "b": is_right}, {"a": scores, "b": scores}),
        prw.DetectionEvaluation(truth, truth.assign(score=scores)),
    ):
        assert min(model.decide("recall").thresholds.values()) == 0.35
    low_is_bad = prw.Evaluation(is_right, 100 - 100 * scores, direction="<=")
    assert low_is_bad.decide("recall").thresholds == {"threshold": 65}


def test_members_of_two_pooled_searches_have_no_goal_together():
    each = dict(zip("abcd", models.labels(count=4).values(), strict=True))
    for keys in ("ab", "cd"):
        pair = prw.Comparison({key: each[key] for key in keys})
        pair.decide("f1", average="micro")
        assert has_goal(pair)
    assert not has_goal(prw.Comparison({key: each[key] for key in "bd"}))
    assert has_goal(prw.Comparison({key: each[key] for key in "ab"}))


@pytest.mark.parametrize("kind", ["labels", "own groups", "detection"])
@pytest.mark.parametrize("reopen", [lambda model: model, lambda m: pickle.loads(pickle.dumps(m))])
def test_a_pooled_goal_goes_when_any_member_leaves_it(kind, reopen):
    make = {"labels": models.labels, "own groups": models.own_groups, "detection": models.detection}
    for leave in (lambda member: setattr(member, "threshold", 0.123), lambda m: m.decide("recall")):
        model = make[kind]()
        model.decide("f1", average="micro")
        model = reopen(model)
        first, sibling, *_ = (
            each for each in model.values() if each._state.data.sweep.positives.rows
        )
        assert has_goal(sibling)
        leave(first)
        assert (has_goal(sibling), has_goal(model)) == (False, False)

    # A goal of its own is still true of the sibling.
    model.decide("f1")
    first.threshold = 0.123
    assert has_goal(sibling)


def test_a_member_that_the_search_left_alone_claims_no_goal():
    model = prw.MultilabelEvaluation({"none": 0 * Y, "some": Y}, {"none": S, "some": S})
    decision = model.decide("f1")
    assert (has_goal(model), has_goal(model["some"]), has_goal(model["none"])) == (
        True,
        True,
        False,
    )
    assert [member["goal"] is None for member in decision.to_dict()["members"]] == [True, False]


@pytest.mark.parametrize(
    "wrap",
    [
        pl.DataFrame,
        pa.table,
        lambda columns: pa.table(columns).to_pandas(types_mapper=pd.ArrowDtype),
        lambda columns: pd.DataFrame(columns, copy=False),
    ],
)
def test_arrays_that_are_edited_later(wrap):
    columns = {"y": Y.copy(), "s": S.copy(), "amount": np.array([1.0, 20, 3, 4])}
    table = wrap(columns)
    ev, by_values = prw.Evaluation("y", "s", data=table), prw.Evaluation(Y, S)
    costs = prw.Costs(fn=table["amount"])
    columns["amount"][:] = columns["s"][:] = 0
    ev.costs, by_values.costs = prw.Costs(fn="amount"), costs
    assert ev.metrics("total_cost").item() == by_values.metrics("total_cost").item() == 20
    assert np.asarray(ev.rows("fn")["s"]).tolist() == [0.4]


@pytest.mark.parametrize("make", [models.groups, models.own_groups, models.models, models.periods])
def test_moving_a_copy_leaves_the_original(make):
    original = make()
    before = dict(original.thresholds)
    copied = copy.copy(original)
    assert copied.thresholds == before
    copied.thresholds = 0.123
    assert (original.thresholds, set(copied.thresholds.values())) == (before, {0.123})


class Kind(enum.Enum):
    SICK = 1
    WELL = 2


@pytest.mark.parametrize(
    "labels",
    [
        (b"sick", b"well"),
        (Kind.SICK, Kind.WELL),
        (datetime.date(2026, 1, 2), datetime.date(2026, 1, 1)),
        (("sick", 1), ("well", 0)),
    ],
    ids=str,
)
def test_predictions_are_the_labels_themselves(labels, tmp_path):
    y = pd.Series([labels[1 - each] for each in Y], dtype=object)
    ev = prw.Evaluation(y, S, pos_label=labels[0])
    assert ev.decision.predict([0.9, 0.1]).tolist() == list(labels)
    assert ev.decision.predict(0.9) == labels[0]
    groups = prw.Comparison.from_groups(ev, list("abab"), shared_threshold=False)
    assert groups.decision.predict([0.9, 0.1], by=["a", "b"]).tolist() == list(labels)
    ev.decision.save(tmp_path / "rule.json")
    assert prw.Decision.load(tmp_path / "rule.json") == ev.decision


def test_an_infinite_key_is_valid_json(tmp_path):
    by = [np.inf, 1.5, np.inf, 1.5]
    groups = prw.Comparison.from_groups(prw.Evaluation(Y, S), by, shared_threshold=False)
    groups.thresholds = {np.inf: 0.95}
    groups.decision.save(path := tmp_path / "rule.json")
    json.loads(path.read_text(encoding="utf-8"), parse_constant=pytest.fail)
    assert prw.Decision.load(path).predict(S, by=by).tolist() == [0, 0, 0, 0]
    groups.thresholds = prw.Decision.load(path).thresholds
