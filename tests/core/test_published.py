"""Other people's predictions give the results that they published."""

import pandas as pd
import pytest

import prwidgets as prw
from tests.support.oracle import cells


def assert_digits(values, published):
    for name, text in published.items():
        assert f"{values[name]:.{len(text) - 2}f}" == text, name


@pytest.fixture
def two_class(reference):
    data = pd.read_csv(reference / "two_class_example.csv")
    return prw.Evaluation("truth", "Class1", data=data, pos_label="Class1")


def test_yardstick_two_classes(two_class):
    published = {
        "precision": "0.8194946",
        "recall": "0.879845",
        "f1": "0.8485981",
        "accuracy": "0.838",
        "kappa": "0.675",
        "specificity": "0.793",
        "npv": "0.861",
        "mcc": "0.677",
        "youden_j": "0.673",
        "balanced_accuracy": "0.837",
        "roc_auc": "0.939313857389967",
        "average_precision": "0.947",
        "brier": "0.10561859",
    }
    assert_digits(two_class.metrics(published), published)


def test_yardstick_at_another_prevalence(two_class):
    two_class.prevalence = 0.7
    assert_digits(two_class.metrics(["precision", "npv"]), {"precision": "0.909", "npv": "0.739"})


def test_liver_scans(reference):
    data = pd.read_csv(reference / "pathology.csv")
    ev = prw.Evaluation.from_labels("pathology", "scan", data=data, pos_label="abnorm")
    assert cells(ev) == (231, 32, 27, 54)


def test_mljar(reference):
    data = pd.read_csv(reference / "mljar_automl.csv")
    ev = prw.Evaluation("target", "prediction", data=data, threshold=0.382176)
    assert cells(ev) == (1184, 453, 384, 4491)
    assert_digits(ev.metrics("roc_auc"), {"roc_auc": "0.931203"})


def test_margins_with_question_marks(reference):
    path = reference / "mlnet_margin_tab.txt"
    with pytest.raises(ValueError, match=r"holds '\?'.*16 rows.*na_values='\?'"):
        prw.Evaluation("Label", "Score", data=pd.read_csv(path, sep="\t"))
    data = pd.read_csv(path, sep="\t", na_values="?")
    ev = prw.Evaluation("Label", "Score", data=data, threshold=0, missing="drop")
    assert cells(ev) == (232, 12, 7, 432)
    assert_digits(ev.metrics("roc_auc"), {"roc_auc": "0.995995"})


def test_decimal_commas(reference):
    path, names = reference / "decimal_comma.csv", ("hospital_death", "y_allvar_prob")
    with pytest.raises(ValueError, match="decimal comma"):
        prw.Evaluation(*names, data=pd.read_csv(path))
    assert cells(prw.Evaluation(*names, data=pd.read_csv(path, decimal=","))) == (9, 3, 60, 1049)
