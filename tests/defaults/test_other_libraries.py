"""Frequencies as pandas means them, and weights as scikit-learn routes them."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
import sklearn
from sklearn.datasets import make_classification
from sklearn.exceptions import UnsetMetadataPassedError
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import get_scorer
from sklearn.model_selection import GridSearchCV, cross_validate

import prwidgets as prw
from prwidgets._models.evaluation.family import Family

FREQUENCIES = [
    *("h", "6h", "7h", "D", "3D", "W", "W-WED", "2W", "MS", "ME", "2MS", "2ME"),
    *("QS", "QS-APR", "QS-FEB", "QE-NOV", "2QS", "YS-JUL", "YE", "YE-MAR"),
    pd.offsets.YearBegin(),
    pd.offsets.QuarterBegin(),
    pd.Timedelta(hours=12),
]


@pytest.mark.parametrize("freq", FREQUENCIES, ids=str)
def test_periods_are_those_of_resample(freq):
    random = np.random.default_rng(0)
    hours = 900 if "h" in str(freq) or isinstance(freq, pd.Timedelta) else 9000
    times = pd.Timestamp("2026-02-11 09:30") + pd.to_timedelta(
        random.integers(hours, size=300), "h"
    )
    rows = pd.DataFrame({"y": [0, 1] * 150, "s": 1.0, "at": times.sort_values()})
    wanted = rows.set_index("at").resample(freq).size().tolist()
    for table in (rows, pl.from_pandas(rows).lazy()):
        periods = prw.Comparison.from_periods(prw.Evaluation("y", "s", data=table), "at", freq=freq)
        assert [each.counts.tp + each.counts.fp for each in periods.values()] == wanted
        if len(periods) < 200:
            assert list(pickle.loads(pickle.dumps(periods))) == list(periods)


def test_a_column_with_a_zone_of_its_own_keeps_it():
    night = pd.Timestamp("2026-01-31 22:00", tz="America/New_York")
    rows = pd.DataFrame({"y": [0, 1], "s": [0.1, 0.9], "at": night})
    for table in (rows, pl.from_pandas(rows).lazy()):
        months = prw.Comparison.from_periods(prw.Evaluation("y", "s", data=table), "at", freq="M")
        assert list(map(str, months)) == ["2026-01"]


def test_making_periods_visits_each_only_once(monkeypatch):
    visits, sharing = [], Family.sharing_the_rule_of
    monkeypatch.setattr(Family, "sharing_the_rule_of", lambda *a: visits.append(1) or sharing(*a))
    ev = prw.Evaluation([0, 1] * 50, [0.1, 0.9] * 50)
    ev.prevalence = 0.1
    days = prw.Comparison.from_periods(ev, pd.date_range("2026", periods=50).repeat(2), freq="D")
    assert {day.prevalence for day in pickle.loads(pickle.dumps(days)).values()} == {0.1}
    assert visits == []


X, Y = make_classification(200, random_state=0, flip_y=0.3)
WEIGHTS = np.random.default_rng(0).exponential(size=200) ** 2


def test_a_scorer_under_metadata_routing():
    with sklearn.config_context(enable_metadata_routing=True):
        model = LogisticRegression().set_fit_request(sample_weight=False)

        def scores(scoring):
            found = cross_validate(model, X, Y, scoring=scoring, params={"sample_weight": WEIGHTS})
            return next(
                values for name, values in found.items() if name.startswith("test")
            ).tolist()

        found = []
        for is_wanted in (True, False):
            ours = prw.make_scorer("roc_auc").set_score_request(sample_weight=is_wanted)
            theirs = get_scorer("roc_auc").set_score_request(sample_weight=is_wanted)
            model.set_fit_request(sample_weight=True)
            for scoring in (ours, {"area": ours}, pickle.loads(pickle.dumps(ours))):
                assert scores(scoring) == pytest.approx(scores(theirs))
            found.append(scores(ours))
        assert found[0] != pytest.approx(found[1])

        # Releases of scikit-learn differ in what they do with weights that nobody asked for.
        try:
            unasked = scores(get_scorer("roc_auc"))
        except UnsetMetadataPassedError:
            with pytest.raises(UnsetMetadataPassedError):
                scores(prw.make_scorer("roc_auc"))
        else:
            assert scores(prw.make_scorer("roc_auc")) == pytest.approx(unasked)
    with pytest.raises(RuntimeError, match="metadata routing is enabled"):
        prw.make_scorer("roc_auc").set_score_request(sample_weight=True)


def test_a_scorer_in_a_dict_without_routing():
    scoring = {"ours": prw.make_scorer("roc_auc"), "theirs": "roc_auc"}
    search = GridSearchCV(LogisticRegression(), {"C": [1]}, scoring=scoring, refit=False)
    results = search.fit(X, Y, sample_weight=WEIGHTS).cv_results_
    assert results["mean_test_ours"] == pytest.approx(results["mean_test_theirs"])
