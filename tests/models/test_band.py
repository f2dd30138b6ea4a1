"""A review band as a model."""

import copy
import pickle

import numpy as np
import pytest
from scipy.stats import binomtest

import prwidgets as prw
from tests.support.records import record_of


@pytest.fixture
def band(spam):
    return prw.ReviewBand(spam, low=0.2, high=0.9)


def test_the_ends_never_cross(band, spam):
    seen = []
    band.observe(lambda change: seen.append((change.name, change.new)), ["low", "high"])
    band.low = 0.9
    for name, value in (("low", 0.95), ("high", 0.1)):
        with pytest.raises(ValueError, match="is above high"):
            setattr(band, name, value)
    with pytest.raises(ValueError, match="Swap them"):
        prw.ReviewBand(spam, low=0.9, high=0.2)
    assert (seen, band.metrics("reviewed").item(), spam.threshold) == ([("low", 0.9)], 0, 0.5)


def test_it_follows_its_evaluations_settings(band, spam):
    counted = band.table
    spam.prevalence, spam.costs = 0.05, prw.Costs(review=2)
    expected = counted / counted.sum() * [0.05 * 4601, 0.95 * 4601]
    assert band.table.to_numpy() == pytest.approx(expected.to_numpy())
    assert band.metrics("total_cost").item() == pytest.approx(2 * expected.loc["review"].sum())
    with pytest.raises(AttributeError, match=r"Use ev\.costs"):
        band.costs = None
    with pytest.raises(ValueError, match="ReviewBand"):
        spam.metrics("review_rate")


def test_intervals_are_wilsons_of_each_zone(band):
    (missed, cleared), reviewed, (caught, alarms) = table = band.table.to_numpy()
    shares = {
        "precision": (caught, caught + alarms),
        "recall": (reviewed[0] + caught, table[:, 0].sum()),
        "npv": (cleared, missed + cleared),
        "review_rate": (reviewed.sum(), 4601),
    }
    for name, (_, *ends) in band.intervals().iterrows():
        assert ends == pytest.approx(binomtest(*shares[name]).proportion_ci(method="wilson"))


def test_copies_of_each_row_narrow_no_interval_if_they_are_clusters(band):
    mail = prw.datasets.spam()
    copies = mail.loc[mail.index.repeat(4)].reset_index(names="mail")
    ev = prw.Evaluation("label", "score", data=copies, pos_label="spam", cluster="mail")
    ev.costs = band._evaluation.costs = prw.Costs(fp=9, fn=2, review=1)
    names = ["review_rate", "npv", "cost"]
    found = prw.ReviewBand(ev, low=0.2, high=0.9).intervals(names)
    assert np.diff(found, axis=1) == pytest.approx(np.diff(band.intervals(names), axis=1), rel=0.15)


def test_its_goal_is_kept_until_it_moves(band):
    decision = band.decide(
        "reviewed", at_least={"precision": 0.97, "recall": 0.97}, confidence_level=0.9
    )
    for model in (band, copy.deepcopy(band), pickle.loads(pickle.dumps(band))):
        assert model.decision == decision
        assert "The fewest rows reviewed, with precision at least 0.97" in record_of(model)
        assert f"pass when score < {band.low!r}" in record_of(model)
    assert decision.thresholds == {"low": band.low, "high": band.high}
    band.high = 0.99
    assert "Goal" not in record_of(band)
