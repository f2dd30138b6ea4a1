"""Things that are found and not classified."""

import math
import pickle
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score

import prwidgets as prw
from prwidgets._core.metrics.table import METRICS
from tests.support import monitoring
from tests.support.widgets import every_tab, panels, words


def tagger(**options):
    return prw.Evaluation.from_matches([1, 0, 1, 0], [0.9, 0.8, 0.4, 0.2], n_relevant=10, **options)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 5)), max_size=12), st.integers(1, 5))
def test_counts_area_and_search_equal_brute_force(predictions, unscored):
    is_match, scores = np.reshape(predictions, (-1, 2)).T
    relevant = int(is_match.sum()) + unscored
    ev, f1s = prw.Evaluation.from_matches(is_match, scores, n_relevant=relevant), []
    for threshold in (-np.inf, *range(7)):
        ev.threshold, kept = threshold, scores >= threshold
        tp, fp = int(is_match[kept].sum()), int((1 - is_match[kept]).sum())
        assert (ev.counts.tp, ev.counts.fp, ev.counts.fn) == (tp, fp, relevant - tp)
        f1s.append(2 * tp / (tp + fp + relevant))
    area = average_precision_score(is_match, scores) if is_match.any() else 0
    assert ev.metrics("ap").item() == pytest.approx(area * is_match.sum() / relevant)
    if is_match.any():
        ev.decide("f1")
        assert ev.f1 == pytest.approx(max(f1s))


def test_whatever_needs_true_negatives_says_so():
    ev = tagger()
    ev.costs = prw.Costs(fp=1, fn=2)
    assert math.isnan(ev.counts.tn)
    assert ev.metrics_at_thresholds()["tn"].isna().all()
    assert ev.metrics("total_cost").item() == 1 + 2 * 9
    assert ev.report().index.tolist() == ["relevant"]
    needy = [m.name for m in METRICS if "{tn}" in m.formula and m.name != "total_cost"]
    for attempt in (
        *(lambda name=name: ev.metrics(name) for name in (*needy, "roc_auc", "brier")),
        lambda: ev.decide("f1", at_most={"fpr": 0.1}),
        lambda: ev.rows("tn"),
        lambda: setattr(ev, "prevalence", 0.1),
        lambda: setattr(ev, "costs", prw.Costs(tn=1)),
        lambda: prw.ReviewBand(ev, low=0.1, high=0.9),
        lambda: prw.exercises.Quiz(ev),
        lambda: prw.ConfusionMatrix(ev, normalize="all"),
        *(
            lambda v=v: v(ev)
            for v in (prw.RocCurve, prw.CalibrationCurve, prw.ClassificationReport)
        ),
    ):
        with pytest.raises(ValueError, match="needs true negatives"):
            attempt()


def test_the_ceiling_is_in_errors_views_and_rows():
    ev = tagger()
    with pytest.raises(prw.UnreachableTarget, match=r"8 were never found.*cannot pass 0\.2"):
        ev.decide("precision", at_least={"recall": 0.5})
    with pytest.warns(UserWarning, match="never found have no row here, and number 8"):
        assert ev.rows("fn")["y_score"].tolist() == [0.4]
    shown = words(prw.Explorer(ev))
    assert "recall cannot pass 0.200" in shown
    assert "highest recall 0.200" in shown


@pytest.mark.parametrize("is_comparison", [False, True])
def test_no_view_counts_true_negatives(tmp_path, is_comparison):
    other = prw.Evaluation.from_matches([], [], n_relevant=10)
    model = prw.Comparison({"a": tagger(), "b": other}) if is_comparison else tagger()
    view = prw.Explorer(model)
    shown = " ".join(map(words, [view, *every_tab(view)]))
    prw.to_html(model, tmp_path / "page.html", rows=True)
    prw.to_svg(model, tmp_path / "page.svg")
    page = re.sub(
        "<(script|style).*?</\\1>|<[^>]*>", " ", (tmp_path / "page.html").read_text(), flags=re.S
    )
    assert not re.search(r"\d\s+true negative|\bnan\b", shown + page)
    assert not any(panel._fault for panel in panels(view))


def test_it_pickles_and_its_decision_is_checked():
    options = {"cluster": list("abab"), "n_relevant": pd.Series({"a": 2, "c": 3})}
    ev = prw.Evaluation.from_matches([1, 0, 1, 0], [0.9, 0.8, 0.4, 0.2], **options)
    pd.testing.assert_frame_equal(pickle.loads(pickle.dumps(ev)).intervals(), ev.intervals())
    decision = tagger().decide("f1", at_least={"recall": 0.2})
    assert decision.to_dict()["counts"] == {"tp": 2, "fp": 1, "fn": 8}
    later = prw.Evaluation.from_matches([True] * 20, [0.9] * 20, n_relevant=500)
    assert decision.check(later).status == "fails"


@pytest.mark.parametrize(
    ("is_match", "scores", "options", "message"),
    [
        ([1, 1], [0.1, 0.2], {"n_relevant": 1}, "matched once"),
        ([0.1, 0.2], [1, 1], {"n_relevant": 2}, "is_match holds 0.1"),
        ([1, 1], [0.1, None], {"n_relevant": 2}, "leave their rows out"),
        ([1, 1], [0.1, -np.inf], {"n_relevant": 2}, "leave their rows out"),
        ([1, 1], [0.1, 0.2], {"n_relevant": 2, "cluster": [1, 2]}, "each cluster has"),
        ([1, 1], [0.1, 0.2], {"n_relevant": {"1": 2}, "cluster": [1, 1]}, "Write them alike"),
    ],
)
def test_mistakes_name_their_cause(is_match, scores, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        prw.Evaluation.from_matches(is_match, scores, **options)


@pytest.mark.slow
@pytest.mark.parametrize("is_clustered", [False, True])
def test_intervals_and_guarantees_allow_for_the_unscored(is_clustered):
    coverage, misses = monitoring.match_coverage(150, is_clustered)
    assert coverage.min() >= 0.9
    assert misses <= 0.08
