"""The covariance of the counts, against sums over the clusters and the survey formula."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import prwidgets as prw
from prwidgets._stats.spread.spread import CountCovariance

ROWS = st.tuples(st.booleans(), st.integers(0, 5), st.integers(0, 4), st.sampled_from([0.5, 1, 30]))


def by_cell(labels, scores, weights, threshold):
    flagged = scores >= threshold
    cells = [labels & flagged, ~labels & flagged, labels & ~flagged, ~labels & ~flagged]
    return np.array(cells) * weights


def covariance(ev):
    return CountCovariance.of(ev._state.data).at(ev._state.observed()).covariance[:, :, 0]


@pytest.mark.filterwarnings("ignore")
@given(st.lists(ROWS, min_size=1, max_size=30), st.integers(0, 6))
def test_clusters_vary_as_their_totals_do(rows, threshold):
    labels, scores, clusters, weights = map(np.array, zip(*rows, strict=True))
    ev = prw.Evaluation(
        labels, scores, cluster=clusters, sample_weight=weights, threshold=threshold
    )
    totals = by_cell(labels, scores, weights, threshold) @ (clusters[:, None] == np.arange(5))
    assert covariance(ev) == pytest.approx(totals @ totals.T, abs=1e-5)


def test_strata_vary_as_a_second_phase_of_sampling_does():
    random = np.random.default_rng(0)
    strata = np.repeat([0, 1, 2], [40, 25, 60])
    weights, labels = np.array([1, 8, 50])[strata], random.random(125) < 0.4
    scores = labels + random.normal(size=125)
    ev = prw.Evaluation(labels, scores, sample_weight=weights, strata=strata)
    cells = by_cell(labels, scores, weights, 0.5)
    # The full table varies as Poisson counts do, and drawing from it adds the textbook's term.
    expected = np.diag(cells.sum(axis=1))
    for stratum, weight in enumerate([1, 8, 50]):
        own = cells[:, strata == stratum]
        expected = expected + (1 - 1 / weight) * own.shape[1] * np.cov(own)
    assert covariance(ev) == pytest.approx(expected)


@pytest.mark.parametrize(
    "options", [{"sample_weight": np.full(4601, 7)}, {"cluster": np.arange(4601)}]
)
def test_a_design_that_changes_nothing_gives_the_plain_intervals(spam, options):
    twin = prw.Evaluation("label", "score", data=prw.datasets.spam(), pos_label="spam", **options)
    names = ["precision", "recall", "f1", "mcc", "roc_auc", "average_precision", "brier"]
    assert twin.intervals(names).to_numpy() == pytest.approx(spam.intervals(names), abs=0.003)
    assert twin.intervals(names[:2]).to_numpy() == pytest.approx(
        spam.intervals(names[:2]), abs=1e-4
    )


def test_copies_of_rows_add_no_certainty(spam):
    copies = prw.datasets.spam().rename_axis("mail").reset_index().loc[np.arange(4601).repeat(6)]
    ev = prw.Evaluation("label", "score", data=copies, pos_label="spam", cluster="mail")
    names = ["precision", "recall", "f1", "roc_auc"]
    assert ev.intervals(names).to_numpy() == pytest.approx(spam.intervals(names), abs=0.003)


def test_heavy_rows_that_are_not_flagged_have_no_bearing_on_precision():
    labels = np.concatenate([np.arange(100) < 90, np.arange(900) < 20])
    scores = np.concatenate([np.linspace(1, 0.5, 100), np.linspace(0.49, 0, 900)])
    ev = prw.Evaluation(labels, scores, sample_weight=np.where(scores < 0.5, 1000, 1))
    wilson = prw.Evaluation(labels, scores).intervals("precision")
    assert ev.intervals("precision").to_numpy() == pytest.approx(wilson, abs=0.005)
