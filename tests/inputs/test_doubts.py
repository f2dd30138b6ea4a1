"""What a view hints at, Python warns of. And numbers at the ends of what a float can hold."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import prwidgets as prw
from tests.inputs.examples import COUNTS, P3, Y3, S, Y, accuracy
from tests.support.oracle import cells
from tests.support.widgets import every_tab, words

MANY_Y3, MANY_P3 = np.tile(Y3, 8), np.tile(P3, (8, 1))


def assert_warned_and_shown(make, message):
    with pytest.warns(UserWarning, match=message) as caught:
        ev = make()
    (warning,) = caught
    view = prw.Explorer(ev)
    assert warning.filename == __file__
    assert str(warning.message).split(":")[0].split(". ")[0].split("'")[0] in words(view)
    view.close()


def test_scores_that_run_backwards():
    assert_warned_and_shown(lambda: prw.Evaluation(Y, -S), r"ROC AUC is 0.167.*pos_label")


@pytest.mark.parametrize("weights", [None, "rising", "tiny"])
@pytest.mark.parametrize("shift", [-0.57, -0.52])
def test_the_quick_look_agrees_with_the_full_area(shift, weights, recwarn):
    random = np.random.default_rng(1)
    y = random.random(50_000) < 0.4
    scores = random.normal(shift * y)
    weights = {None: None, "rising": np.linspace(0, 1, len(y)), "tiny": np.full(len(y), 1e-9)}[
        weights
    ]
    prw.Evaluation(y, scores, sample_weight=weights)
    assert len(recwarn) == (metrics.roc_auc_score(y, scores, sample_weight=weights) < 0.35)


def test_columns_in_another_order():
    shuffled = MANY_P3[:, [1, 2, 0]]
    with pytest.raises(ValueError, match=r"another order.*labels="):
        prw.MulticlassEvaluation(MANY_Y3, shuffled)
    as_listed = partial(prw.MulticlassEvaluation, MANY_Y3, shuffled, labels=[0, 1, 2])
    assert_warned_and_shown(as_listed, "another order")
    assert accuracy(prw.MulticlassEvaluation(MANY_Y3, shuffled, labels=[1, 2, 0])) == 0.8


def test_distances_in_place_of_scores():
    distances = 1 - MANY_P3
    with pytest.raises(ValueError, match="pass -y_score"):
        prw.MulticlassEvaluation(MANY_Y3, distances)
    assert accuracy(prw.MulticlassEvaluation(MANY_Y3, -distances)) == 0.8


def test_a_column_that_is_no_class():
    scores = pd.DataFrame(MANY_P3, columns=list("abc")).assign(row_id=range(40))
    y = np.array(list("abc"))[MANY_Y3]
    with pytest.raises(ValueError, match="row_id has the top score"):
        prw.MulticlassEvaluation(y, scores)


def test_a_ranking_decided_by_ties():
    y = [1, 1, 0, 0, 0, 0]
    assert_warned_and_shown(
        lambda: prw.RankingEvaluation(y, [0] * 6, k=2), "nDCG at 2 is anywhere from 0.000 to 1.000"
    )


def test_ties_that_decide_nothing_are_quiet():
    prw.RankingEvaluation([1, 1, 0, 0], [2, 2, 1, 1])
    ev = prw.RankingEvaluation([0, 1, 0, 1], [1, 2, 0, 1], query=list("aabb"))
    assert ev.metrics("ndcg").item() == 1


def test_ranks_in_place_of_scores():
    y, ranks = [1] * 4 + [0] * 8, np.arange(1, 13)
    assert_warned_and_shown(lambda: prw.RankingEvaluation(y, ranks), "100% of pairs.*minus sign")
    assert prw.RankingEvaluation(y, -ranks).metrics("ndcg").item() == 1


def test_the_best_net_benefit_is_refused_and_the_fix_works():
    ev = prw.Evaluation(Y, S)
    with pytest.raises(ValueError, match=r"no meaning.*best_threshold\('cost'\)"):
        ev.best_threshold("net_benefit")
    ev.costs = prw.Costs(fp=9, fn=1)
    assert ev.best_threshold("cost") == 0.8


def test_infinite_scores_can_be_clipped_as_advised():
    scores = np.where(S < 0.2, -np.inf, S)
    with pytest.raises(ValueError, match=r"numpy.clip\(y_score, lowest, highest\)"):
        prw.Evaluation(Y, scores)
    assert cells(prw.Evaluation(Y, np.clip(scores, 0, 1))) == COUNTS


@pytest.mark.parametrize("dtype", ["f8", "f4", "f2"])
@pytest.mark.parametrize(
    "scores", [[-np.inf, -2, -0.1], [-np.inf, 0, np.inf], [np.inf] * 3], ids=str
)
def test_the_largest_floats_can_be_explored_and_saved(scores, dtype, tmp_path):
    ev = prw.Evaluation([0, 1, 1], np.nan_to_num(np.array(scores, dtype=dtype)))
    view = prw.Explorer(ev)
    every_tab(view)
    prw.to_html(ev, tmp_path / "page.html")
    prw.to_svg(ev, tmp_path / "figure.svg")
    assert "Histogram of scores" in (tmp_path / "page.html").read_text(encoding="utf-8")
    view.close()


@pytest.mark.parametrize("weight", [1e200, 1e-200])
def test_extreme_weights_change_no_rate(weight):
    names = ["roc_auc", "ap", "mcc", "kappa", "youden_j", "balanced_accuracy", "f1", "brier"]
    for model, y, scores in ((prw.Evaluation, Y, S), (prw.MulticlassEvaluation, Y3, P3)):
        with pytest.warns(UserWarning, match="Divide the weights by the largest"):
            ev = model(y, scores, sample_weight=np.full(5, weight))
        np.testing.assert_allclose(ev.metrics(names), model(y, scores).metrics(names))
    with pytest.raises(ValueError, match="more than a float can hold"):
        prw.Evaluation(Y, S, sample_weight=np.full(5, 1e308))


@pytest.mark.parametrize("save", [prw.to_html, prw.to_svg])
@pytest.mark.parametrize("name", ["analysis.ipynb", "scores.parquet", "model.joblib"])
def test_other_work_is_not_overwritten(tmp_path, save, name):
    (path := tmp_path / name).write_text("{}")
    with pytest.raises(ValueError, match="names another kind of file"):
        save(prw.Evaluation(Y, S), path)
    assert path.read_text() == "{}"


def test_a_page_under_an_unusual_name_can_be_saved_again(tmp_path):
    for threshold in (0.25, 0.75):
        prw.to_html(prw.Evaluation(Y, S, threshold=threshold), tmp_path / "review.v2")
    assert "score ≥ 0.75" in (tmp_path / "review.v2").read_text(encoding="utf-8")
