"""An evaluation as an observable, storable object."""

import copy
import pickle
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
import traitlets

import prwidgets as prw
from tests.support.oracle import cells


def test_observers_see_a_consistent_model(lemons):
    seen = []
    lemons.observe(lambda c: seen.append((c.name, lemons.threshold, lemons.counts.tp)))
    lemons.threshold = 0.9
    lemons.threshold = 0.9
    lemons.threshold = 0.91
    assert sorted(seen) == [("counts", 0.9, 3), ("threshold", 0.9, 3), ("threshold", 0.91, 3)]


def test_holding_notifications_gives_one_for_each_trait(lemons):
    seen = []
    lemons.observe(lambda change: seen.append((change.old, change.new)), "threshold")
    with lemons.hold_trait_notifications():
        lemons.threshold = 0.6
        lemons.threshold = 0.9
        assert (lemons.counts.tp, seen) == (3, [])
    assert seen == [(0.5, 0.9)]


def test_an_error_while_notifications_are_held_rolls_back(lemons):
    with suppress(traitlets.TraitError), lemons.hold_trait_notifications():
        lemons.threshold = 0.7
        raise traitlets.TraitError
    assert lemons.threshold == 0.5


def test_models_can_be_linked(lemons, spam):
    traitlets.link((lemons, "threshold"), (spam, "threshold"))
    spam.threshold = np.float32(0.25)
    assert (lemons.threshold, type(lemons.threshold)) == (0.25, float)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("threshold", float("nan"), "threshold is NaN"),
        ("threshold", "0.3", "threshold is '0.3'"),
        ("threshold", None, "threshold is None"),
        ("treshold", 0.3, "Did you mean 'threshold'"),
        ("selection", "FP", "Did you mean 'fp'"),
        ("prevalence", 2, "0.02 for 2%"),
        ("costs", {"fp": 1}, r"prw.Costs\(fp=1"),
        ("counts", None, "read-only"),
        ("precision", 1, "no setter"),
    ],
)
def test_a_bad_setting_leaves_the_model_as_it_was(lemons, name, value, message):
    with pytest.raises(Exception, match=message):
        setattr(lemons, name, value)
    assert (lemons.threshold, lemons.selection, cells(lemons)) == (0.5, None, (16, 8, 4, 12))


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda ev: ev.recal, "Did you mean 'recall'"),
        (lambda ev: prw.Exploer, "Did you mean 'Explorer'"),
        (lambda ev: ev.metrics("precison"), "Did you mean 'precision'"),
        (lambda ev: ev.metrics("f0"), "no metric 'f0'"),
        (lambda ev: ev.metrics(zero_division="warn"), "Use 0, 1"),
        (lambda ev: ev.metrics_at_thresholds("auc"), "does not depend on the threshold"),
        (lambda ev: ev.metrics_at_thresholds(thresholds=[np.nan]), "NaN"),
        (lambda ev: ev.rows("false"), "'tp', 'fp', 'fn' or 'tn'"),
        (lambda ev: prw.Evaluation([0, 1], [-2, 3]).metrics("brier"), "needs probabilities"),
    ],
)
def test_mistakes_are_explained(lemons, use, message):
    with pytest.raises((AttributeError, ValueError), match=message):
        use(lemons)


@pytest.mark.parametrize(
    "use",
    [
        lambda ev: setattr(ev, "threshold", 0.3),
        lambda ev: ev.metrics("roc_auc"),
        lambda ev: ev.metrics_at_thresholds(),
        lambda ev: ev.rows("fp"),
        prw.RocCurve,
    ],
)
def test_counts_alone_say_what_they_lack(use):
    with pytest.raises(ValueError, match="made from counts"):
        use(prw.Evaluation.from_counts(tp=1, fp=2, fn=3, tn=4))


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda ev: pickle.loads(pickle.dumps(ev))]
)
def test_a_copy_leaves_views_and_observers_behind(lemons, duplicate):
    seen, view = [], prw.ConfusionMatrix(lemons)
    lemons.threshold, lemons.selection, lemons.costs = 0.6, "fn", prw.Costs(fp=2)
    lemons.observe(lambda change: seen.append(change))
    twin = duplicate(lemons)
    assert (twin.threshold, twin.selection, twin.costs) == (0.6, "fn", prw.Costs(fp=2))
    pd.testing.assert_frame_equal(twin.rows("fn"), lemons.rows("fn"))
    twin.threshold = 0.1
    assert (seen, lemons.threshold, view._frame["slots"]["tp"]) == ([], 0.6, "14")
    view.close()


def test_models_without_scores_can_be_pickled():
    for ev in (
        prw.Evaluation.from_counts(tp=1, fp=2, fn=3, tn=4, pos_label="a", neg_label="b", name="x"),
        prw.Evaluation.from_labels([1, 0, 1], [1, 1, 0], sample_weight=[1, 2, 3]),
    ):
        twin = pickle.loads(pickle.dumps(ev))
        assert repr(twin) == repr(ev)
        pd.testing.assert_frame_equal(twin.report(), ev.report())


def test_a_model_loads_no_widget_library():
    code = (
        "import sys, prwidgets as prw; prw.Evaluation([0, 1], [0.2, 0.8]).report(); "
        "print(sorted({'ipywidgets', 'anywidget', 'bqplot', 'sklearn'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_plain_explorer_loads_none_of_scipys_slow_parts():
    code = (
        "import sys, prwidgets as prw; "
        "ev = prw.Evaluation('label', 'score', data=prw.datasets.spam(), pos_label='spam'); "
        "prw.Explorer(ev); "
        "print(sorted({'scipy.special', 'scipy.stats', 'scipy.sparse'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_metric_taken_for_an_attribute_or_a_trait_shows_the_way(lemons):
    with pytest.raises(AttributeError, match=r"metrics\('roc_auc'\)"):
        _ = lemons.roc_auc
    with pytest.raises(ValueError, match=r"'precision' cannot be observed.*counts"):
        lemons.observe(print, ["threshold", "precision"])
