"""A threshold for each label or group: the searches, the guarantee and the decision."""

import json
import pickle
import warnings
from itertools import product

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import prwidgets as prw
from tests.models.test_stored import STORED
from tests.support import monitoring
from tests.support.records import record_of


def own_groups(evaluation, by):
    return prw.Comparison.from_groups(evaluation, by, shared_threshold=False)


def by_sex(rows=slice(None)):
    people = prw.datasets.adult()[rows]
    return own_groups(prw.Evaluation("label", "score", data=people, pos_label="high"), "sex")


@given(st.integers(0, 10_000), st.sampled_from(["f1", "f0.5", "f3", "total_cost"]), st.booleans())
def test_the_pooled_search_equals_brute_force(seed, metric, is_down):
    random = np.random.default_rng(seed)
    y, group = random.random(18) < 0.4, np.arange(18) % 3
    y[0] = True
    scores, weights = random.integers(0, 5, 18) + y, random.integers(1, 4, 18)
    amounts = random.integers(1, 9, 18)
    sign = -1 if is_down else 1
    ev = prw.Evaluation(
        y, sign * scores, sample_weight=weights, direction="<=" if is_down else ">="
    )
    ev.costs = prw.Costs(fp=3, fn=amounts)
    groups = own_groups(ev, group)
    decision = groups.decide(metric, average="micro")

    def merit(flags):
        tp, fp, fn = (weights @ cell for cell in (y & flags, ~y & flags, y & ~flags))
        if metric == "total_cost":
            value = -3 * fp - (weights * amounts) @ (y & ~flags)
        else:
            beta = float(metric[1:]) ** 2
            value = (1 + beta) * tp / ((1 + beta) * tp + fp + beta * fn)
        return round(value, 10), -flags.sum()

    best = max(merit(scores >= np.array(cuts)[group]) for cuts in product(range(7), repeat=3))
    assert merit(decision.predict(sign * scores, by=group)) == best
    for found in (groups.pooled.metrics(metric), groups.metrics(metric, average="micro")):
        assert abs(found.item()) == pytest.approx(abs(best[0]))


def test_limits_hold_in_each_member_and_an_engine_agrees():
    groups = by_sex()
    decision = groups.decide("f1", at_least={"precision": 0.8}, average="micro")
    assert groups.metrics("precision")["precision"].min() >= 0.8
    lazy = pl.from_pandas(prw.datasets.adult()).lazy()
    in_engine = own_groups(prw.Evaluation("label", "score", data=lazy, pos_label="high"), "sex")
    found = in_engine.decide("f1", at_least={"precision": 0.8}, average="micro")
    assert (found.thresholds, in_engine.pooled.counts) == (
        decision.thresholds,
        groups.pooled.counts,
    )


def test_every_member_that_falls_short_is_named_and_nothing_moves():
    comments = prw.datasets.comments()
    ev = prw.MultilabelEvaluation(comments.pop("labels"), comments)
    with pytest.raises(prw.UnreachableTarget, match="3 of 5 labels") as error:
        ev.decide("f1", at_least={"precision": 0.7, "recall": 0.7})
    lines = str(error.value).splitlines()[1:]
    assert [line.split(":")[0] for line in lines[:-1]] == ["- off_topic", "- threat", "- self_harm"]
    assert all("the highest recall is" in line for line in lines[:-1])
    assert set(ev.thresholds.values()) == {0.5}


@pytest.mark.slow
def test_one_confidence_covers_twenty_labels():
    assert monitoring.label_misses(200, 0.95) <= 0.05
    assert monitoring.label_misses(20, None) > 0.9


def test_a_decision_for_groups_saves_predicts_and_checks(tmp_path):
    old, new = by_sex(slice(0, None, 2)), by_sex(slice(1, None, 2))
    old.decide("precision", at_least={"recall": 0.8}, confidence_level=0.95).save(
        tmp_path / "r.json"
    )
    decision, rows = prw.Decision.load(tmp_path / "r.json"), prw.datasets.adult()[1::2]
    assert decision == old.decision == pickle.loads(pickle.dumps(old)).decision
    assert "in all 2 groups at once" in record_of(old)
    new.thresholds = decision.thresholds
    labels = decision.predict(rows["score"], by=rows["sex"])
    assert (
        prw.Evaluation.from_labels(rows["label"], labels, pos_label="high").counts
        == new.pooled.counts
    )
    table = decision.check(new).table
    assert table["estimate"].tolist() == new.metrics("recall")["recall"].tolist()
    women = prw.Evaluation("label", "score", data=rows[rows["sex"] == "Female"], pos_label="high")
    assert (
        decision.check(prw.Comparison.from_groups(women, "sex")).table["note"].iloc[-1]
        == "There are no rows."
    )
    with pytest.raises(ValueError, match=r"no threshold for the group 'female'.*Did you mean"):
        decision.predict([0.5], by=["female"])
    with pytest.raises(TypeError, match="Say which each score is of"):
        decision.predict([0.5])
    with pytest.raises(TypeError, match="same members"):
        decision.check(women)


def test_keys_of_several_columns_and_dates_survive_the_file():
    table = pd.DataFrame({"day": pd.to_datetime(["2026-01-01", "2026-01-02"] * 2), "shop": 7})
    groups = own_groups(prw.Evaluation([0, 0, 1, 1], [1, 5, 3, 9], data=table), ["day", "shop"])
    decision = pickle.loads(pickle.dumps(groups.decide("f1")))
    assert decision.predict([4, 4, 1, 8], by=table).tolist() == [1, 0, 0, 1]
    groups.thresholds = 0
    groups.thresholds = decision.thresholds
    assert groups.pooled.f1 == 1


def test_a_stored_file_of_labels_opens():
    decision = prw.Decision.load(STORED / "decision_1_labels.json")
    assert decision.thresholds == {"cat": 0.7, "dog": 0.1}
    flags = decision.predict(pd.DataFrame({"p_dog": [0.1, 0], "p_cat": [0.6, 0.7]}))
    assert flags.to_dict("list") == {"cat": [False, True], "dog": [True, False]}


def test_groups_keep_their_own_thresholds_and_share_costs():
    groups = by_sex()
    groups["Male"].threshold = 0.7
    groups["Male"].costs = prw.Costs(fp=2)
    assert groups.metrics(["threshold"])["threshold"].to_dict() == {"Female": 0.5, "Male": 0.7}
    assert groups.pooled.metrics("total_cost").item() == 2 * sum(
        g.counts.fp for g in groups.values()
    )


def test_a_shared_threshold_says_that_the_others_move():
    ev = prw.Evaluation([0, 1, 0, 1], [0.1, 0.9, 0.6, 0.7])
    groups = prw.Comparison.from_groups(ev, list("aabb"))
    with pytest.warns(UserWarning, match="shared_threshold=False"):
        groups["a"].threshold = 0.8
    groups.thresholds = 0.65
    assert (ev.threshold, groups.pooled.counts, groups.decision) == (0.65, ev.counts, ev.decision)
    with pytest.raises(ValueError, match="shared_threshold=False"):
        groups.thresholds = {"a": 0.2}
    with pytest.raises(ValueError, match="shared_threshold=False"):
        groups.decide("f1")


@pytest.mark.parametrize(
    ("metric", "options", "message"),
    [
        ("mcc", {}, "neither"),
        ("f1", {"at_most": {"flagged": 9}}, "pooled total"),
        ("cost", {}, "needs costs"),
    ],
)
def test_a_pooled_goal_that_would_mislead_is_refused(metric, options, message):
    with pytest.raises(ValueError, match=message):
        by_sex(slice(200)).decide(metric, average="micro", **options)


def test_a_member_that_is_switched_off_is_named():
    ev = prw.MultilabelEvaluation([["a"], []], {"a": [0.9, 0.1], "b": [0.6, 0.7]})
    with pytest.warns(UserWarning, match="never flagged.*'b'"):
        assert ev.decide("f1", average="micro").thresholds["b"] == np.inf


def test_one_labels_rule_checks_a_column_of_0_and_1():
    ev = prw.MultilabelEvaluation([["a"], []], {"a": [0.9, 0.1], "b": [0.6, 0.7]})
    decision = ev["a"].decide("recall", at_least={"precision": 0.5})
    assert decision.check(prw.Evaluation([1, 0] * 30, [0.8, 0.2] * 30)).status == "holds"


def test_a_stored_file_of_groups_knows_its_column():
    decision = prw.Decision.load(path := STORED / "decision_1_groups.json")
    assert decision.to_dict() == json.loads(path.read_bytes())
    assert decision.to_dict()["rule"]["by"] == ["new"]
    rows = pd.DataFrame({"y": [0, 1, 0, 1], "s": 4, "new": [True, True, False, False]})
    rows["mobile"] = ~rows["new"]
    ev = prw.Evaluation("y", "s", data=rows)
    with warnings.catch_warnings(action="error"):
        for by in (rows["new"], rows["new"].to_numpy()):
            assert decision.predict(rows["s"], by=by).tolist() == [1, 1, 0, 0]
            decision.check(own_groups(ev, by))
    with pytest.raises(ValueError, match="by 'new', but these groups are by 'mobile'"):
        decision.predict(rows["s"], by=rows["mobile"])
    with pytest.raises(ValueError, match="by 'new', but these groups are by 'mobile'"):
        decision.check(own_groups(ev, "mobile"))
    with pytest.raises(TypeError, match=r"by=data\['new'\]"):
        decision.predict(rows["s"])


def test_one_rule_is_checked_on_one_label():
    labels = prw.MultilabelEvaluation([["a"], ["b"]], {"a": [0.8, 0.1], "b": [0.3, 0.9]})
    decision = prw.Evaluation(["a", "z"], [0.9, 0.2], pos_label="a").decide(
        "f1", at_least={"recall": 1}
    )
    with pytest.raises(TypeError, match=r"check\(model\['a'\]\)"):
        decision.check(labels)
    assert decision.check(labels["a"]).table["estimate"].tolist() == [1]


def test_a_mean_of_totals_is_not_taken_for_their_sum():
    labels = prw.MultilabelEvaluation([[0, 1], [1, 0]], [[0.9, 0.9], [0.9, 0.1]])
    with pytest.warns(UserWarning, match="mean for one label.*average='micro'"):
        assert labels.metrics("flagged").item() == 1.5
    with warnings.catch_warnings(action="error"):
        assert labels.metrics("flagged", average="micro").item() == 3


def test_pooling_says_when_rows_repeat_or_base_rates_are_set_aside():
    rivals = prw.Comparison({name: prw.Evaluation([0, 1], [0.2, 0.9]) for name in "ab"})
    with pytest.warns(UserWarning, match="counts twice"):
        rivals.metrics("flagged", average="micro")
    with pytest.warns(UserWarning, match="counts twice"):
        rivals.decide("f1", average="micro")
    groups = by_sex(slice(200))
    real = groups.pooled.counts
    groups["Male"].prevalence = 0.01
    with pytest.warns(UserWarning, match="real counts"):
        assert groups.pooled.counts == real
