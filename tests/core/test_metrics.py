"""Numbers against brute force, scikit-learn and hand-checked cases."""

import math
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from sklearn import metrics as sk

import prwidgets as prw
from prwidgets._core.metrics.definitions import ThresholdMetric
from prwidgets._core.metrics.table import METRICS
from tests.support import oracle
from tests.support.oracle import cells, problems


def close_to(expected):
    return pytest.approx(expected, nan_ok=True, abs=1e-12)


@given(problems())
def test_counts_and_metrics_equal_brute_force(problem):
    y, scores, weights, threshold = problem
    ev = prw.Evaluation(y, scores, sample_weight=weights, threshold=threshold)
    counts = oracle.count(y, scores, threshold, weights)
    expected = oracle.textbook(*counts) | oracle.areas(y, scores, weights)
    assert cells(ev) == counts
    assert {type(cell) for cell in cells(ev)} == {int if weights is None else float}
    assert ev.metrics(expected).to_dict() == close_to(expected)
    assert [ev.precision, ev.recall, ev.f1] == close_to(ev.metrics().tolist())


@given(problems())
def test_metrics_equal_scikit_learn(problem):
    y, scores, weights, threshold = problem
    ev = prw.Evaluation(y, scores, sample_weight=weights, threshold=threshold)
    flagged, wide = (scores >= threshold).astype(int), scores.astype(float)
    labelled = {
        "precision": sk.precision_score,
        "recall": sk.recall_score,
        "f1": sk.f1_score,
        "f2": lambda *args, **options: sk.fbeta_score(*args, beta=2, **options),
        "accuracy": sk.accuracy_score,
        "balanced_accuracy": sk.balanced_accuracy_score,
        "mcc": sk.matthews_corrcoef,
        "kappa": sk.cohen_kappa_score,
    }
    scored = {
        "roc_auc": sk.roc_auc_score,
        "average_precision": sk.average_precision_score,
        "brier": sk.brier_score_loss,
    }
    for functions, output in ((labelled, flagged), (scored, wide)):
        for name, ours in ev.metrics(functions).dropna().items():
            with warnings.catch_warnings(action="ignore"):
                assert ours == close_to(functions[name](y, output, sample_weight=weights)), name


@pytest.mark.parametrize("zero_division", [math.nan, 0, 1])
@given(problems())
def test_report_equals_scikit_learn(zero_division, problem):
    y, scores, weights, threshold = problem
    ev = prw.Evaluation(y, scores, sample_weight=weights, threshold=threshold)
    report = ev.report(zero_division=zero_division)
    flagged = (scores >= threshold).astype(int)
    options = {"labels": [1, 0], "sample_weight": weights, "zero_division": zero_division}
    by_class = sk.precision_recall_fscore_support(y, flagged, **options)
    assert close_to(np.array(by_class)) == report.loc[[1, 0]].to_numpy().T
    for average in ("macro", "weighted"):
        expected = sk.precision_recall_fscore_support(y, flagged, average=average, **options)
        assert report.loc[f"{average} avg"].tolist()[:3] == close_to(expected[:3])
    accuracy = sk.accuracy_score(y, flagged, sample_weight=weights)
    assert report.loc["accuracy", "f1"] == close_to(accuracy)


@given(problems())
def test_each_table_row_is_reproduced_by_its_own_threshold(problem):
    y, scores, weights, _ = problem
    ev = prw.Evaluation(y, scores, sample_weight=weights)
    for row in ev.metrics_at_thresholds(["precision", "mcc"]).itertuples():
        ev.threshold = row.threshold
        assert cells(ev) == (row.tp, row.fp, row.fn, row.tn)
        assert cells(ev) == oracle.count(y, scores, row.threshold, weights)
        assert ev.metrics(["precision", "mcc"]).tolist() == close_to([row.precision, row.mcc])


@given(problems(weighted=False))
def test_rows_are_what_the_counts_count(problem):
    y, scores, _, threshold = problem
    ev = prw.Evaluation(y, scores, threshold=threshold)
    found = [ev.rows(outcome).index.tolist() for outcome in ("tp", "fp", "fn", "tn")]
    assert tuple(map(len, found)) == cells(ev)
    assert found[1] == [i for i, flag in enumerate(scores >= threshold) if flag and not y[i]]


@pytest.mark.parametrize(
    "metric",
    [
        m
        for m in METRICS
        if isinstance(m, ThresholdMetric) and m.name in oracle.textbook(1, 1, 1, 1)
    ],
    ids=lambda metric: metric.name,
)
def test_the_formula_on_show_gives_the_value(metric):
    counts = {"tp": 17, "fp": 5, "fn": 3, "tn": 41}
    python = metric.formula.format_map(counts).replace("×", "*").replace("−", "-")
    worked = eval(python.replace("√", "sqrt"), {"sqrt": math.sqrt})
    assert worked == close_to(prw.Evaluation.from_counts(**counts).metrics(metric.name).item())


@pytest.mark.parametrize(
    ("y", "scores", "threshold", "expected"),
    [
        pytest.param([0, 1, 1, 1], [0.2, 0.5, 0.5, 0.9], 0.5, (3, 0, 0, 1), id="ties are flagged"),
        pytest.param([0, 0], [0.1, 0.2], 0.5, (0, 0, 0, 2), id="one class"),
        pytest.param([1] * 2049, np.full(2049, 0.9, "f2"), 0.5, (2049, 0, 0, 0), id="float16"),
        pytest.param([1], np.float32([0.7]), 0.7, (1, 0, 0, 0), id="float32"),
        pytest.param([1], np.float16([0.7]), 1e9, (0, 0, 1, 0), id="beyond float16"),
        pytest.param([0, 1], [100, 200], 150, (1, 0, 0, 1), id="any scale"),
        pytest.param([0, 0, 1, 1], [0.1, 0.45, 0.8, 0.9], 0.5, (2, 0, 0, 2), id="no snapping"),
        pytest.param([0, 1], [0.1, 0.9], -math.inf, (1, 1, 0, 0), id="infinite threshold"),
    ],
)
def test_counts_in_awkward_cases(y, scores, threshold, expected):
    ev = prw.Evaluation(y, scores, threshold=threshold)
    assert (cells(ev), ev.threshold) == (expected, threshold)


def test_the_curve_has_no_invented_end():
    table = prw.Evaluation([1, 0, 0, 1], [0.9, 0.9, 0.9, 0.8]).metrics_at_thresholds()
    assert table[["threshold", "precision"]].to_numpy().tolist() == [[0.8, 0.5], [0.9, 1 / 3]]


def test_empty_denominators():
    ev = prw.Evaluation([0, 1], [0.3, 0.8], threshold=0.9)
    assert ev.metrics().tolist() == close_to([math.nan, 0, 0])
    assert ev.metrics(zero_division=1).tolist() == [1, 0, 0]
    assert ev.metrics_at_thresholds(thresholds=0.9, zero_division=0)["precision"].tolist() == [0]
    assert prw.Evaluation([1, 0], [0.1, 0.9]).f1 == 0


def test_a_row_of_no_weight_changes_nothing():
    y, scores, weights = [0, 0, 1, 1, 1], [0, 1, 0, 1, 2], [1, 1, 1, 2, 0]
    ev = prw.Evaluation(y, scores, sample_weight=weights, threshold=1)
    without = prw.Evaluation(y[:-1], scores[:-1], sample_weight=weights[:-1])
    assert cells(ev) == (2, 1, 1, 1)
    pd.testing.assert_frame_equal(ev.metrics_at_thresholds(), without.metrics_at_thresholds())


def test_huge_counts_do_not_overflow():
    counts = {"tp": 4 * 10**9, "fp": 10**9, "fn": 2 * 10**9, "tn": 9 * 10**10}
    expected = oracle.textbook(*counts.values())
    assert prw.Evaluation.from_counts(**counts).metrics(expected).to_dict() == close_to(expected)


def test_areas_across_many_blocks():
    random = np.random.default_rng(0)
    y = random.random(300_000) < 0.6
    scores = (random.normal(size=len(y)) + y).round(5)
    assert prw.Evaluation(y, scores).metrics(["ap", "auc"]).tolist() == close_to(
        [sk.average_precision_score(y, scores), sk.roc_auc_score(y, scores)]
    )


def test_results_keep_the_names_that_were_asked_for(lemons):
    values = lemons.metrics(["Sensitivity", "tpr", "ppv", "tnr"])
    assert values.to_dict() == {"Sensitivity": 0.8, "tpr": 0.8, "ppv": 16 / 24, "tnr": 0.6}
