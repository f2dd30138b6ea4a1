"""Labels that cannot match, and the fixes that their messages offer."""

import io

import numpy as np
import pandas as pd
import pytest

import prwidgets as prw
from tests.inputs.examples import COUNTS, P3, Y3, S, Y, accuracy
from tests.support.oracle import cells

MODELS = [prw.Evaluation, prw.MulticlassEvaluation]


def csv(text, **options):
    return pd.read_csv(io.StringIO(text), **options)


def test_one_odd_word_does_not_part_digits_from_numbers():
    data = csv("y,guess\n0,0\n1,1\n2,2\n1,unsure")
    ev = prw.MulticlassEvaluation.from_labels("y", "guess", data=data)
    assert (accuracy(ev), ev.matrix.index.tolist()) == (0.75, [0, 1, 2, "unsure"])


@pytest.mark.parametrize("guess", [["1", "0", "0"], ["1.0", " 0", "0"], ["TRUE", "false", "False"]])
def test_numbers_and_truth_values_as_text_meet_the_real_ones(guess):
    assert cells(prw.Evaluation.from_labels([1, 0, 1], guess)) == (1, 0, 1, 1)


@pytest.mark.parametrize("model", MODELS)
def test_names_against_class_numbers(model):
    names, options = ["ham", "spam"], {"pos_label": "spam"} if model is prw.Evaluation else {}
    y_true, y_pred = [names[label] for label in Y], (S > 0.5).astype(int)
    with pytest.raises(ValueError, match=r"y_pred holds 0 and 1.*\[names\[guess\] for guess in"):
        model.from_labels(y_true, y_pred, **options)
    assert accuracy(model.from_labels(y_true, [names[guess] for guess in y_pred], **options)) == 0.6


def test_class_numbers_against_labels():
    labels = ["a", "b", "c"]
    with pytest.raises(ValueError, match=r"\[labels\[number\] for number in y_true\]"):
        prw.MulticlassEvaluation(Y3, P3, labels=labels)
    assert accuracy(prw.MulticlassEvaluation([labels[n] for n in Y3], P3, labels=labels)) == 0.8


@pytest.mark.parametrize(
    ("y", "guess"),
    [(Y3, Y3 + 1), (["cat", "dog"], ["LABEL_0", "LABEL_1"]), ([0, 1] * 4, range(0, 80, 10))],
)
def test_other_signs_of_different_terms_are_refused_until_labels_lists_them(y, guess):
    with pytest.raises(ValueError, match=r"same terms.*labels="):
        prw.MulticlassEvaluation.from_labels(y, guess)
    prw.MulticlassEvaluation.from_labels(y, guess, labels=sorted({*y, *guess}))


def test_an_outlier_detectors_labels_against_zero_and_one():
    with pytest.raises(ValueError, match="y_true holds 0 and 1, but y_pred holds -1 and 1"):
        prw.Evaluation.from_labels(Y, 1 - 2 * Y)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("scores", [S, P3, np.full(5, 0.7)])
def test_scores_passed_as_predictions(model, scores):
    with pytest.raises(ValueError, match=r"y_pred .* look like scores") as caught:
        model.from_labels(Y, scores)
    assert "come first" not in str(caught.value)


def test_half_stars_are_classes():
    assert accuracy(prw.MulticlassEvaluation.from_labels([0.5, 1, 1.5], [0.5, 1.5, 1.5])) == 2 / 3


def test_a_label_of_a_half_has_its_own_cause():
    y = pd.Series([*Y, 0.5])
    with pytest.raises(ValueError, match=r"0.5 is neither class.*replace it with None"):
        prw.Evaluation(y, [*S, 0.9])
    assert cells(prw.Evaluation(y.replace(0.5, None), [*S, 0.9], missing="drop")) == COUNTS


@pytest.mark.parametrize("marker", [-100, -1, 255, -999])
def test_a_marker_among_two_classes_is_to_be_left_out(marker):
    y = pd.Series([*Y, marker])
    with pytest.raises(ValueError, match=f"replace {marker} with None") as caught:
        prw.Evaluation(y, [*S, 0.9])
    assert "==" not in str(caught.value)
    assert cells(prw.Evaluation(y.replace(marker, None), [*S, 0.9], missing="drop")) == COUNTS


@pytest.mark.parametrize(
    "make",
    [
        lambda y, **options: prw.MulticlassEvaluation(y, P3, **options),
        lambda y, **options: prw.MulticlassEvaluation(y, P3, labels=[0, 1, 2], **options),
        lambda y, **options: prw.MulticlassEvaluation.from_labels(y, P3.argmax(1), **options),
    ],
)
def test_ignored_rows_take_no_column(make):
    y = pd.Series([0, 1, 2, -100, 1])
    with pytest.raises(ValueError, match="rows to ignore"):
        make(y)
    assert accuracy(make(y.replace(-100, None), missing="drop")) == 1


def test_ignored_rows_do_not_fill_in_for_an_absent_class():
    with pytest.raises(ValueError, match="rows to ignore"):
        prw.MulticlassEvaluation([0, 1, 1, -100, 1], P3)
    with pytest.raises(ValueError, match="If it is the negative class"):
        prw.Evaluation([1, -100], [0.9, 0.1], pos_label=1)
    with pytest.raises(ValueError, match="rows to ignore"):
        prw.RankingEvaluation([1, -100], [0.9, 0.1])


@pytest.mark.parametrize("marker", [255, -1, "nan"])
def test_a_likely_marker_among_many_classes_is_refused(marker):
    with pytest.raises(ValueError, match=r"rows to ignore.*labels="):
        prw.MulticlassEvaluation.from_labels([0, 1, 2, marker], [0, 1, 2, 0])
    # A model that predicts it knows it as a class.
    assert accuracy(prw.MulticlassEvaluation.from_labels(*[[0, 1, 2, marker]] * 2)) == 1


@pytest.mark.parametrize("classes", [[-1, 0, 1], [-100, 0, 100], list(range(256))], ids=len)
def test_a_number_that_belongs_with_the_rest_is_a_class(classes):
    assert accuracy(prw.MulticlassEvaluation.from_labels(classes, classes)) == 1


def test_two_spellings_alone_stay_apart_with_a_warning():
    with pytest.warns(UserWarning, match="'Spam' and 'spam'.*different classes"):
        prw.Evaluation(["Spam", "spam"], [0.1, 0.9], pos_label="spam")
    with pytest.warns(UserWarning, match="different classes"):
        prw.MulticlassEvaluation(["Spam", "spam"], [[1, 0], [0, 1]])


@pytest.mark.parametrize(
    "truth",
    [
        np.eye(3)[Y3],
        np.eye(3, dtype=int)[Y3].tolist(),
        pd.Series(list(np.eye(3)[Y3])),
        pd.Series(map(tuple, np.eye(3)[Y3])),
        pd.get_dummies(Y3, prefix="class"),
        pd.get_dummies(Y3, sparse=True),
    ],
)
def test_one_hot_truth(truth):
    assert accuracy(prw.MulticlassEvaluation(truth, P3)) == 0.8
    assert accuracy(prw.MulticlassEvaluation.from_labels(truth, P3.argmax(1))) == 0.8


def test_named_one_hot_columns_meet_named_scores():
    pets = np.array(["owl", "cat", "dog"])
    data = pd.get_dummies(pd.DataFrame({"is": pets[Y3]})).join(
        pd.DataFrame(P3, columns="p_" + pets)
    )
    ev = prw.MulticlassEvaluation(["is_cat", "is_dog", "is_owl"], "p_" + pets, data=data)
    assert (accuracy(ev), ev.matrix.index.tolist()) == (0.8, ["owl", "cat", "dog"])
    named = prw.MulticlassEvaluation(np.eye(3)[Y3], P3, labels=pets)
    assert named.matrix.equals(ev.matrix)


def test_one_hot_truth_of_two_classes():
    assert cells(prw.Evaluation(np.eye(2)[Y], np.column_stack([1 - S, S]))) == COUNTS
    dummies = pd.get_dummies(np.array(["ok", "fraud"])[Y], prefix="y")
    assert cells(prw.Evaluation(dummies, S, pos_label="fraud")) == COUNTS


@pytest.mark.parametrize(
    ("truth", "message"),
    [
        (np.ones((5, 3)), "marks several in 5 rows"),
        (pd.get_dummies(Y3, drop_first=True), r"marks none in 1 row \(row 0\).*drop_first"),
        (0.9 * np.eye(3)[Y3] + 0.03, r"soft labels, pass y_true.argmax\(axis=1\)"),
        (pd.DataFrame({"a": list("abcde"), "b": 1}), "Pass one column"),
    ],
)
def test_columns_that_are_not_one_hot(truth, message):
    with pytest.raises(ValueError, match=message):
        prw.MulticlassEvaluation(truth, P3)


@pytest.mark.parametrize("model", MODELS)
def test_a_long_wrong_column_is_refused_from_a_part_of_it(model):
    class Unhashable:
        __hash__ = None

    labels = np.random.default_rng(0).random(50_000).astype(object)
    labels[1] = Unhashable()
    with pytest.raises(ValueError, match="look like scores"):
        model(labels, np.zeros((50_000, 2)))
    with pytest.raises(ValueError, match="at least 10,000 rows"):
        model([0, 1] * 25_000, ["ham"] * 50_000)
