"""Which column scores which class."""

import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import LabelBinarizer

import prwidgets as prw
from tests.inputs.examples import COUNTS, P3, Y3, S, Y, accuracy
from tests.support.oracle import cells

TUMOURS = ["normal", "benign", "malignant"]
FRAUD = np.array(["ok", "fraud"])[Y]


def two_columns(negative, positive):
    return pd.DataFrame({negative: 1 - S, positive: S})


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("labels", "names"),
    [
        (["ok", "fraud"], ["p_ok", "p_fraud"]),
        (["ok", "fraud"], ["OK score", "Fraud score"]),
        (["ok", "fraud"], ["probOk", "fraudProbability"]),
        (["ok", "fraud"], ["p_legit", "p_fraud"]),
        (["ok", "fraud"], ["p_ok", "p_other"]),
        (["ok", "fraud"], ["P(not fraud)", "fraud_prob"]),
        (["ok", "fraud"], [("proba", "ok"), ("proba", "fraud")]),
        (["not spam", "spam"], ["p_not_spam", "p_spam"]),
        (["non-toxic", "toxic"], ["probNonToxic", "toxic_score"]),
        (["abnormal", "normal"], ["pabnormal", "pnormal"]),
        ([0, 1], ["0", "1"]),
        ([0, 1], ["p0", "p1"]),
        ([0, 1], ["neg", "pos"]),
        ([-1, 1], ["p_-1", "p_1"]),
        ([False, True], ["prob_False", "prob_True"]),
        ([False, True], [".pred_0", ".pred_1"]),
    ],
    ids=str,
)
def test_names_pick_the_positive_column(labels, names, order):
    data = two_columns(*names)
    data[("y", "") if data.columns.nlevels > 1 else "y"] = [labels[label] for label in Y]
    assert cells(prw.Evaluation("y", names[::order], data=data, pos_label=labels[1])) == COUNTS


@pytest.mark.parametrize("order", [[0, 1, 2], [2, 0, 1]], ids=str)
@pytest.mark.parametrize(
    ("labels", "names"),
    [
        (TUMOURS, ["probNormal", "probBenign", "probMalignant"]),
        (TUMOURS, ["NORMAL_P", "BENIGN_P", "MALIGNANT_P"]),
        (TUMOURS, ["normal_score", "P(benign)", "isMalignant"]),
        (["cat", "wild cat", "bobcat"], ["p_cat", "p_wild_cat", "p_bobcat"]),
        (["b", "a", "A"], ["p_b", "p_a", "p_A"]),
        (["C", "C++", "C#"], ["score C", "score C++", "score C#"]),
        ([10, 2, 1], ["class10", "class2", "class1"]),
        (["10", "2", "1"], [10, 2, 1]),
        ([3.0, 2.0, 1.0], ["p_3.0", "p_2.0", "p_1.0"]),
        ([0, 1, 2], ["model7_p0", "model7_p1", "model7_p2"]),
        (["猫", "犬", "鳥"], ["確率猫", "確率犬", "確率鳥"]),
    ],
    ids=str,
)
def test_names_win_over_order(labels, names, order):
    scores = pd.DataFrame(P3, columns=names).iloc[:, order]
    assert accuracy(prw.MulticlassEvaluation([labels[code] for code in Y3], scores)) == 0.8


def test_a_named_class_may_have_no_rows():
    scores = pd.DataFrame(P3[:2], columns=["p_owl", "p_dog", "p_cat"])
    ev = prw.MulticlassEvaluation(["owl", "dog"], scores)
    assert (accuracy(ev), ev.matrix.index.tolist()) == (1, ["owl", "dog", "cat"])


@pytest.mark.parametrize("classes", [np.array(TUMOURS), np.array([7, 5, 6])])
@pytest.mark.parametrize("header", [lambda name: name, str])
def test_columns_can_be_named_by_an_estimators_classes(classes, header):
    data = pd.DataFrame(P3, columns=list(map(header, classes.tolist()))).assign(y=classes[Y3])
    assert accuracy(prw.MulticlassEvaluation("y", classes, data=data)) == 0.8


def test_two_level_columns_are_found_by_their_top_level_or_in_full():
    parts = {"p": pd.DataFrame(P3, columns=TUMOURS), "truth": pd.Series(TUMOURS)[Y3].to_frame("y")}
    data = pd.concat({top: part.reset_index(drop=True) for top, part in parts.items()}, axis=1)
    assert accuracy(prw.MulticlassEvaluation(("truth", "y"), "p", data=data)) == 0.8


def test_names_that_tell_nothing_are_refused_until_labels_settles_it():
    y, scores = np.array(TUMOURS)[Y3], pd.DataFrame(P3, columns=["nrm", "bgn", "mal"])
    with pytest.raises(ValueError, match=r"do not tell which.*labels="):
        prw.MulticlassEvaluation(y, scores)
    assert accuracy(prw.MulticlassEvaluation(y, scores, labels=TUMOURS)) == 0.8


def test_one_odd_name_takes_the_class_that_is_left():
    scores = pd.DataFrame(P3, columns=["healthy", "p_benign", "p_malignant"])
    assert accuracy(prw.MulticlassEvaluation(np.array(TUMOURS)[Y3], scores)) == 0.8


def test_names_that_contradict_the_order_and_settle_nothing_are_refused():
    y, scores = np.array(TUMOURS)[Y3], pd.DataFrame(P3, columns=["p_normal", "other", "rest"])
    with pytest.raises(ValueError, match=r"do not tell which.*labels="):
        prw.MulticlassEvaluation(y, scores)
    assert accuracy(prw.MulticlassEvaluation(y, scores, labels=TUMOURS)) == 0.8


def test_labels_that_contradict_the_names_are_refused_and_both_fixes_work():
    y, scores = np.array(TUMOURS)[Y3], pd.DataFrame(P3, columns=[f"p_{t}" for t in TUMOURS])
    with pytest.raises(ValueError, match=r"leave labels out.*numpy.asarray\(y_score\)"):
        prw.MulticlassEvaluation(y, scores, labels=sorted(TUMOURS))
    assert accuracy(prw.MulticlassEvaluation(y, scores)) == 0.8
    assert accuracy(prw.MulticlassEvaluation(y, np.asarray(scores), labels=TUMOURS)) == 0.8


def test_numbered_columns_go_in_order_and_warn_if_the_numbers_are_other_classes():
    scores = pd.DataFrame(P3, columns=["p0", "p1", "p2"])
    assert accuracy(prw.MulticlassEvaluation(np.array(list("abc"))[Y3], scores)) == 0.8
    with pytest.warns(UserWarning, match="'p0' as 1"):
        assert accuracy(prw.MulticlassEvaluation(Y3 + 1, scores)) == 0.8
    assert accuracy(prw.MulticlassEvaluation(Y3 + 1, scores, labels=[1, 2, 3])) == 0.8
    with pytest.raises(ValueError, match="3 columns, but there are 2 classes"):
        prw.MulticlassEvaluation([1, 2], scores[:2])


def test_digits_as_text_that_sort_unlike_numbers_warn():
    y = np.array(["1", "2", "10"])[Y3]
    with pytest.warns(UserWarning, match="order of text: '1', '10' and '2'"):
        prw.MulticlassEvaluation(y, P3)
    assert accuracy(prw.MulticlassEvaluation(y, P3, labels=["1", "2", "10"])) == 0.8


@pytest.mark.parametrize(
    "scores",
    [
        pd.DataFrame({"score": S, "row_id": range(5)}),
        pd.DataFrame({"toxic": S / 2, "rude": S}),
        np.column_stack([S / 2, S]),
    ],
)
def test_two_columns_that_are_not_one_prediction_are_refused(scores):
    with pytest.raises(ValueError, match=r"do not add up to 1.*softmax"):
        prw.Evaluation(Y, scores)
    assert cells(prw.Evaluation(Y, S)) == COUNTS


@pytest.mark.parametrize(
    ("scale", "threshold"),
    [(lambda p: 100 * p, 50), (np.log, np.log(0.5)), (lambda p: np.log(p / (1 - p)), 0)],
)
def test_two_sides_of_one_prediction_are_quiet_on_any_usual_scale(scale, threshold):
    scores = scale(np.column_stack([1 - S, S]))
    assert cells(prw.Evaluation(Y, scores, threshold=threshold)) == COUNTS


def test_one_class_alone_finds_its_named_column():
    scores = two_columns("p_ok", "p_fraud")[1:2]
    assert cells(prw.Evaluation(["fraud"], scores.to_dict("list"), pos_label="fraud"))[0] == 1


LEVELS = ["low", "medium", "high"]


def test_unnamed_one_hot_labels_beside_unsorted_names_warn_and_the_fix_works():
    encoder = LabelBinarizer().fit(LEVELS)
    one_hot, scores = encoder.transform(np.array(LEVELS)[Y3]), pd.DataFrame(P3, columns=LEVELS)
    with pytest.warns(UserWarning, match=r"columns=encoder.classes_"):
        prw.MulticlassEvaluation(one_hot, scores)
    named = pd.DataFrame(one_hot, columns=encoder.classes_)
    assert accuracy(prw.MulticlassEvaluation(named, scores)) == 0.8


def test_categories_with_an_order_of_their_own_warn_and_the_fix_works():
    y = pd.Categorical.from_codes(Y3, LEVELS, ordered=True)
    with pytest.warns(UserWarning, match=r"categories are in the order 'low'.*labels="):
        prw.MulticlassEvaluation(y, P3)
    assert accuracy(prw.MulticlassEvaluation(y, P3, labels=y.categories)) == 0.8


def test_names_may_leave_out_what_the_classes_share():
    names = ["virginica", "setosa", "versicolor"]
    y = np.array([f"Iris-{name}" for name in names])[Y3]
    assert accuracy(prw.MulticlassEvaluation(y, pd.DataFrame(P3, columns=names))) == 0.8


def test_labels_settle_columns_that_are_counted_from_one():
    scores = pd.DataFrame(P3, columns=["V1", "V2", "V3"])
    assert accuracy(prw.MulticlassEvaluation(Y3, scores, labels=[0, 1, 2])) == 0.8


def test_columns_counted_backwards_are_refused():
    y, scores = np.array(["legit", "fraud"])[Y], pd.DataFrame({"p1": S, "p0": 1 - S})
    with pytest.raises(ValueError, match="pass the positive class's column alone"):
        prw.Evaluation(y, scores, pos_label="fraud")
    assert cells(prw.Evaluation(y, scores["p1"], pos_label="fraud")) == COUNTS


def test_a_pipelines_own_names_get_advice_that_works():
    top = [{"label": "BAD" if s > 0.5 else "SAFE", "score": max(s, 1 - s)} for s in S]
    with pytest.raises(ValueError, match="with the model's names"):
        prw.Evaluation(Y, top)
    assert cells(prw.Evaluation(np.array(["SAFE", "BAD"])[Y], top, pos_label="BAD")) == COUNTS
