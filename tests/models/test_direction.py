"""Flagging low scores is flagging high ones with the opposite sign, shown on the user's scale."""

import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given

import prwidgets as prw
from tests.support import drawn, oracle
from tests.support.records import record_of
from tests.support.widgets import every_tab, tables, words

NAMES = ["precision", "recall", "mcc", "lr+", "roc_auc", "average_precision"]


@given(oracle.problems())
def test_it_mirrors_the_usual_direction(problem):
    y, scores, weights, threshold = problem
    low = prw.Evaluation(y, scores, sample_weight=weights, threshold=threshold, direction="<=")
    high = prw.Evaluation(y, -scores, sample_weight=weights, threshold=-threshold)
    assert oracle.cells(low) == pytest.approx(oracle.count(y, -scores, -threshold, weights))
    pd.testing.assert_series_equal(low.metrics(NAMES), high.metrics(NAMES))
    pd.testing.assert_frame_equal(low.intervals("recall"), high.intervals("recall"))
    assert low.best_threshold("accuracy") == -high.best_threshold("accuracy")
    assert (low.rows("fp")["y_score"].to_numpy() == scores[low.rows("fp").index]).all()
    for row in low.metrics_at_thresholds().itertuples():
        low.threshold = row.threshold
        assert (row.tp, row.fp) == oracle.cells(low)[:2]
    assert pickle.loads(pickle.dumps(low)).counts == low.counts


@pytest.fixture
def ferritin():
    random = np.random.default_rng(0)
    is_ill = random.random(300) < 0.3
    levels = np.round(random.lognormal(4.2 - 1.2 * is_ill, 0.5))
    return prw.Evaluation(is_ill, levels, direction="<=", threshold=30, cluster=np.arange(300) // 2)


def test_views_and_records_show_the_users_scale(ferritin):
    explorer = prw.Explorer(ferritin)
    decide = every_tab(explorer)[3]
    ferritin.decide("recall", at_least={"precision": 0.9})
    assert ferritin.threshold > 0
    for text in (record_of(ferritin), words(prw.ThresholdSlider(ferritin)).replace("\xa0", " ")):
        assert f"when score ≤ {ferritin.threshold:g}" in text
    explorer.children[-1]._node.choice.choose("Decide")
    assert f"score ≤ {ferritin.threshold!r}" in words(decide)
    positions = list(map(float, tables(prw.ThresholdSlider(ferritin))[0]["position"]))
    played = tables(prw.ConfusionMatrix(ferritin))[0]["tp"]
    assert positions == sorted(positions)
    assert (
        list(map(int, played))
        == ferritin.metrics_at_thresholds(thresholds=positions)["tp"].tolist()
    )


def test_the_flagged_bars_are_on_the_left(ferritin):
    for picture in drawn.everywhere(prw.ScoreHistogram(ferritin)):
        for flagged, passed in (("tp", "fn"), ("fp", "tn")):
            assert picture.bars[flagged][:, 1].max() <= picture.bars[passed][:, 0].min() + 1e-3
        assert picture.bars["tp"][:, 1].max() == pytest.approx(picture.cursors[0], abs=0.04)


def test_what_needs_high_scores_says_so(ferritin):
    probabilities = prw.Evaluation([1, 0], [-0.9, -0.1], direction="<=")
    for attempt, message in (
        (lambda: probabilities.metrics("brier"), "low scores are flagged"),
        (lambda: prw.CalibrationCurve(ferritin), "low scores are flagged"),
        (lambda: prw.exercises.Quiz(ferritin), "Leave out direction"),
        (lambda: prw.Evaluation([0, 1], [[0.9, 0.1], [0.2, 0.8]], direction="<="), "one column"),
        (lambda: prw.Evaluation([0, 1], [1, 2], direction="<"), "Use '>=' or '<='"),
    ):
        with pytest.raises(ValueError, match=message):
            attempt()
    with pytest.warns(UserWarning, match="If low scores mean “positive”, pass direction='<='"):
        prw.Evaluation([1, 0], [1, 2])
