"""Evaluation.update keeps what it is not given, and changes nothing if it is refused."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.linear_model import LogisticRegression

import prwidgets as prw

RANDOM = np.random.default_rng(2)
IS_ILL = RANDOM.random(400) < 0.4
CASES = pd.DataFrame(
    {
        "label": np.where(IS_ILL, "ill", "well"),
        "score": 1 / (1 + np.exp(1.5 - 3 * IS_ILL - RANDOM.normal(size=400))),
        "rival": 1 / (1 + np.exp(1 - 2 * IS_ILL - RANDOM.normal(size=400))),
        "ward": RANDOM.choice(["a", "b", "c"], 400),
        "age": RANDOM.integers(20, 90, 400),
        "day": pd.date_range("2026-01-01", periods=400, freq="8h"),
    }
)
WARD_A, WARD_B = (CASES[CASES.ward == ward] for ward in "ab")


def by_name(data=CASES, score="score", **options):
    return prw.Evaluation("label", score, data=data, pos_label="ill", **options)


def by_value(data=CASES, **options):
    labels, scores = data["label"].to_numpy(), data["score"].to_numpy()
    return prw.Evaluation(labels, scores, data=data, pos_label="ill", **options)


def assert_same(ev, other):
    names = ["precision", "recall", "f1", "roc_auc"]
    pd.testing.assert_frame_equal(ev.intervals(names), other.intervals(names))
    assert ev.rows("fn").index.equals(other.rows("fn").index)
    assert ev.decision.to_dict()["data"] == other.decision.to_dict()["data"]


@pytest.mark.parametrize("make", [by_name, by_value])
def test_a_filter_can_follow_a_filter(make):
    ev = make(threshold=0.4)
    for rows in (WARD_A, WARD_B, CASES.sample(frac=1, random_state=0), CASES):
        ev.update(data=rows)
        assert_same(ev, by_name(rows, threshold=0.4))


def test_arrays_of_weights_clusters_and_costs_follow_their_rows():
    ev = by_value(sample_weight=CASES.age.to_numpy(), cluster=CASES.index // 2)
    ev.costs = prw.Costs(fp=1, fn=CASES.age.to_numpy())
    for rows in (WARD_A, WARD_B[::-1]):
        ev.update(data=rows)
        new = by_name(rows, sample_weight="age", cluster=rows.index // 2)
        new.costs = prw.Costs(fp=1, fn="age")
        assert_same(ev, new)
        assert ev.metrics("total_cost").item() == new.metrics("total_cost").item()


def test_the_settings_stay_and_none_takes_an_argument_away():
    ev = by_name(sample_weight="age", name="first", threshold=0.3)
    ev.costs, ev.prevalence, ev.selection = prw.Costs(fp=1, fn="age"), 0.1, "fn"
    ev.update(y_score="rival", sample_weight=None, name=None)
    assert (ev.threshold, ev.prevalence, ev.selection) == (0.3, 0.1, "fn")
    assert ev.costs == prw.Costs(fp=1, fn="age")
    ev.prevalence = None
    assert repr(ev) == repr(by_name(score="rival", threshold=0.3))


def test_a_column_passed_as_a_series_is_looked_up_again():
    ev = prw.Evaluation(CASES.label, CASES.score, data=CASES, pos_label="ill")
    corrected = CASES.assign(label=CASES.label.mask(CASES.index < 40, "well"))
    ev.update(data=corrected)
    assert_same(ev, by_name(corrected))


def test_a_training_loop_needs_only_the_scores():
    X, y = CASES[["score", "age"]], IS_ILL
    ev = prw.Evaluation.from_estimator(LogisticRegression(C=1e-3).fit(X, y), X, y)
    better = LogisticRegression().fit(X, y)
    ev.update(y_score=better.predict_proba(X))
    assert_same(ev, prw.Evaluation.from_estimator(better, X, y))
    ev.update(data=X[X.age > 50])
    assert_same(ev, prw.Evaluation.from_estimator(better, X[X.age > 50], y[X.age > 50]))


def test_rows_that_were_left_out_come_back_when_they_are_complete():
    scores = CASES.score.mask(CASES.index % 10 == 0).to_numpy(dtype="float32")
    labels = CASES.label.mask(CASES.index % 10 == 1).to_numpy()
    ev = prw.Evaluation(labels, scores, pos_label="ill", missing="drop")
    ev.update(y_true=CASES.label.to_numpy())
    assert_same(ev, prw.Evaluation(CASES.label, scores, pos_label="ill", missing="drop"))
    ev.update(y_score=CASES.score)
    assert_same(ev, by_name())


def test_low_scores_unscored_rows_and_predicted_labels_are_kept_as_they_were():
    scores = (1 - CASES.score).mask(CASES.index % 50 == 0)
    options = {"pos_label": "ill", "direction": "<=", "missing": "unflagged"}
    corrected = CASES.label.mask(CASES.index < 9, "ill")
    ev = prw.Evaluation(CASES.label, scores, **options)
    ev.update(y_true=corrected)
    assert_same(ev, prw.Evaluation(corrected, scores, **options))

    guesses = np.where(CASES.score > 0.5, "ill", "well")
    ev = prw.Evaluation.from_labels(CASES.label, guesses, pos_label="ill")
    ev.update(y_true=corrected)
    assert ev.counts == prw.Evaluation.from_labels(corrected, guesses, pos_label="ill").counts
    ev.update(y_pred=corrected)
    assert ev.f1 == 1


def test_a_filter_that_leaves_one_class_keeps_the_names_of_both():
    ev = by_name()
    for label in ("ill", "well"):
        ev.update(data=CASES[CASES.label == label])
        assert list(ev.report().index[:2]) == ["ill", "well"]


def test_a_pickle_can_be_updated():
    ev = pickle.loads(pickle.dumps(by_name(missing="drop")))
    rows = WARD_A.assign(score=WARD_A.score.mask(WARD_A.age > 88))
    ev.update(data=rows)
    assert_same(ev, by_name(rows, missing="drop"))


def test_polars_rows_are_looked_up_by_name():
    ev = by_name(pl.from_pandas(CASES))
    ev.update(data=pl.from_pandas(WARD_A), y_score="rival")
    assert ev.counts == by_name(WARD_A, "rival").counts
    assert isinstance(ev.rows(), pl.DataFrame)


@pytest.mark.parametrize(
    ("make", "arguments", "message"),
    [
        (by_name, {"y_score": "scroe"}, "Did you mean 'score'"),
        (by_name, {"y_score": [0.1, 0.2]}, "numbers of rows differ"),
        (by_name, {"y_score": CASES.score.mask(CASES.age > 88)}, "missing="),
        (by_name, {"data": CASES[:0]}, "no rows"),
        (by_name, {"data": CASES.drop(columns="age")}, "no such column"),
        (by_name, {"data": CASES.drop(columns="ward")}, "A Comparison splits this evaluation"),
        (by_name, {"data": CASES[CASES.label == "ill"]}, "Set prevalence to None"),
        (by_name, {"y_pred": "label"}, "cannot take y_pred"),
        (by_value, {"data": WARD_A.reset_index(drop=True)}, "seem to be other rows"),
        (by_value, {"data": CASES[::-1].reset_index(drop=True)}, "seem to be other rows"),
        (by_value, {"data": CASES.set_axis(CASES.index + 1)}, r"none for 1 row \(row 400\)"),
    ],
)
def test_a_refused_update_changes_nothing(make, arguments, message):
    ev = make()
    ev.costs = prw.Costs(fp=1, fn="age")
    ev.decide("f1")
    groups = prw.Comparison.from_groups(ev, "ward")
    ev.prevalence, heard = 0.2, []
    ev.observe(heard.append)
    before = ev._state, [group._state for group in groups.values()]
    with pytest.raises(ValueError, match=message):
        ev.update(**arguments)
    assert (ev._state, [group._state for group in groups.values()], heard) == (*before, [])


def test_groups_that_nobody_holds_do_not_refuse_an_update():
    ev = by_name()
    prw.Comparison.from_groups(ev, "ward").metrics()
    ev.update(data=CASES.drop(columns="ward"))
    assert "ward" not in ev.rows()


def test_what_cannot_be_updated_says_what_to_do():
    group = prw.Comparison.from_groups(by_name(), "ward")["a"]
    matches = prw.Evaluation.from_matches([True], [0.9], n_relevant=2)
    counts = prw.Evaluation.from_counts(tp=1, fp=1, fn=1, tn=1)
    for ev, fix in ((group, "it came from"), (matches, "from_matches"), (counts, "ev.counts =")):
        with pytest.raises(ValueError, match=fix):
            ev.update(y_score=[0.5])


def test_observers_hear_once_even_if_the_counts_are_the_same():
    ev, heard = by_name(), []
    groups = prw.Comparison.from_groups(ev, "ward")
    ev.observe(lambda change: heard.append((change.name, list(groups))))
    groups.observe(lambda change: heard.append(change.new), "thresholds")
    ev.update(y_score=CASES.score + 1e-12)
    assert heard == [("counts", ["a", "b", "c"])]
    heard.clear()
    ev.update(data=WARD_A)
    assert sorted(heard, key=str) == [("counts", ["a"]), {"a": 0.5}]


@pytest.mark.parametrize("by", ["ward", CASES.ward, CASES.ward.to_numpy(), ["ward"]])
def test_groups_follow_and_keep_their_own_thresholds(by):
    ev = by_name()
    groups = prw.Comparison.from_groups(ev, by, shared_threshold=False)
    group_b = groups["b"]
    group_b.threshold = 0.8
    ev.update(data=WARD_A)
    assert (list(groups), group_b.counts) == (["a"], prw.Counts(tp=0, fp=0, fn=0, tn=0))
    ev.update(data=CASES[CASES.age > 50], y_score="rival")
    assert groups["b"] is group_b
    assert group_b.counts == by_name(WARD_B[WARD_B.age > 50], "rival", threshold=0.8).counts


def test_a_group_follows_without_its_comparison_and_so_do_its_own_groups():
    ev = by_name()
    group = prw.Comparison.from_groups(ev, "ward")["a"]
    by_age = prw.Comparison.from_groups(group, CASES.age > 50)
    ev.update(data=WARD_B)
    ev.update(data=CASES, y_score="rival")
    assert by_age[True].counts == by_name(WARD_A[WARD_A.age > 50], "rival").counts


@pytest.mark.parametrize("by", ["day", CASES.day.to_numpy()])
def test_periods_follow(by):
    ev = by_name()
    periods = prw.Comparison.from_periods(ev, by, freq="M")
    for rows in (CASES[CASES.day.dt.month.isin([2, 4])], CASES):
        ev.update(data=rows)
        expected = prw.Comparison.from_periods(by_name(rows), "day", freq="M").metrics()
        pd.testing.assert_frame_equal(periods.metrics(), expected, check_names=False)


def test_no_goal_from_the_old_data_is_left_anywhere():
    ev = by_name()
    groups = prw.Comparison.from_groups(ev, "ward", shared_threshold=False)
    band = prw.ReviewBand(ev, low=0.2, high=0.8)
    models = prw.Comparison({"live": ev, "fixed": by_name(score="rival")})
    groups.apply(groups.decide("f1"))
    band.decide("reviewed", at_least={"precision": 0.9, "recall": 0.9})
    answer = ev.best_threshold("recall", at_least={"precision": 0.8}, confidence_level=0.9)
    models.decide("f1")
    ev.update(data=CASES[20:])
    ev.threshold = answer
    for model in (ev, groups, band, models, *groups.values()):
        assert repr(model.decision).endswith("set by hand)")


def test_a_decision_from_elsewhere_stays_unless_the_classifier_changes():
    decision = by_name(WARD_A).decide("recall", at_least={"precision": 0.8})
    ev = by_name(WARD_B)
    ev.apply(decision)
    ev.update(data=CASES[CASES.ward == "c"])
    assert ev.decision == decision
    ev.update(y_score="rival")
    assert repr(ev.decision).endswith("set by hand)")

    ev = by_name(WARD_A)
    ev.apply(decision)
    ev.update(data=WARD_B)
    assert repr(ev.decision).endswith("set by hand)")


def test_the_counts_of_from_counts_can_be_set():
    ev, heard = prw.Evaluation.from_counts(tp=16, fp=8, fn=4, tn=12, pos_label="lemon"), []
    ev.observe(heard.append, "counts")
    ev.counts = prw.Counts(tp=1, fp=3, fn=0, tn=9)
    assert (ev.precision, [change.new.fp for change in heard]) == (0.25, [3])
    for counts in (prw.Counts(tp=-1, fp=3, fn=0, tn=9), prw.Counts(tp=0, fp=0, fn=0, tn=0)):
        with pytest.raises(ValueError, match="tp"):
            ev.counts = counts
    assert ev.precision == 0.25


def test_rows_without_an_outcome_gives_all_and_keeps_the_users_own_column():
    ev = by_name(CASES.assign(outcome=CASES.label))
    rows = ev.rows()
    assert rows.drop(columns="outcome_").equals(CASES.assign(outcome=CASES.label))
    for cell in ("tp", "fp", "fn", "tn"):
        assert rows.index[rows["outcome_"] == cell].equals(ev.rows(cell).index)
    mistakes = by_name().rows(["fp", "fn"])
    assert mistakes.index.equals(CASES.index[(CASES.score >= 0.5) != IS_ILL])
    assert set(mistakes["outcome"]) == {"fp", "fn"}


FEATURES = CASES[["age", "rival"]]
FITTED = LogisticRegression().fit(FEATURES, CASES["label"])


@pytest.mark.parametrize(
    "make",
    [
        by_value,
        lambda: prw.Evaluation(CASES["label"], CASES["score"], pos_label="ill"),
        lambda: prw.Evaluation.from_estimator(FITTED, FEATURES, CASES["label"], pos_label="ill"),
    ],
)
def test_a_correction_of_a_column_that_was_passed_by_value_is_not_ignored(make):
    ev = make()
    before = ev.counts
    corrected = CASES.copy()
    corrected.loc[ev.rows("fp").index, "label"] = "ill"
    with pytest.raises(ValueError, match="Pass y_true='label' to use the column"):
        ev.update(data=corrected)
    assert ev.counts == before
    ev.update(data=corrected, y_true="label")
    assert (ev.counts.fp, ev.counts.tp) == (0, before.tp + before.fp)


def test_values_that_were_worked_out_from_a_column_do_not_follow_it():
    ev = prw.Evaluation(CASES["label"] == "well", 1 - CASES["score"])
    ev.update(data=WARD_A)
    assert ev.counts == prw.Evaluation(WARD_A["label"] == "well", 1 - WARD_A["score"]).counts


def test_a_table_as_the_first_argument_is_told_its_keyword():
    with pytest.raises(ValueError, match=r"update\(data=frame\)"):
        by_name().update(WARD_A)
