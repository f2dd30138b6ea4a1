"""Clusters, strata, weights and rows with no label in an engine, against the same in memory."""

import numpy as np
import pandas as pd
import pytest

import prwidgets as prw
from tests.inputs.engine.tables import both
from tests.support.populations import Population
from tests.support.samples import Clusters

NAMES = ["precision", "recall", "f1", "mcc", "roc_auc", "average_precision", "brier"]
PRECISE = {"at_least": {"precision": 0.8}, "confidence_level": 0.95}


@pytest.fixture(scope="module")
def customers():
    design = Clusters(Population(0.3, 2), 1000, 0.7, 6)
    drawn = design.draw(np.random.default_rng(0))
    ids = drawn.options["cluster"]
    return pd.DataFrame(
        {
            "y": np.where(drawn.labels, "fraud", "ok"),
            "s": design.population.probability(drawn.scores),
            "id": [f"c{number}" for number in ids],
            "town": ids % 2,
        }
    )


def assert_alike(lazy, eager, tolerance=0.05):
    """Each end must be as it is in memory, to within a share of the interval's width."""
    found, expected = (ev.intervals(NAMES)[["low", "high"]].to_numpy() for ev in (lazy, eager))
    assert (np.abs(found - expected) / np.diff(expected)).max() < tolerance


def test_clusters_and_their_groups(engine, customers):
    lazy, eager = both(engine, customers, cluster="id")
    assert_alike(lazy, eager, 0.1)
    assert_alike(*(prw.Comparison.from_groups(ev, "town")[1] for ev in (lazy, eager)), 0.1)
    for ev in (lazy, eager):
        ev.threshold = ev.best_threshold("recall", **PRECISE)
    assert lazy.recall == pytest.approx(eager.recall, abs=0.005)


def test_many_clusters_are_dealt_into_blocks(engine, customers, monkeypatch):
    monkeypatch.setattr("prwidgets._data.engine.units._SMALL_TABLE", 1000)
    lazy, eager = both(engine, customers, cluster="id")
    assert_alike(lazy, eager, 0.15)
    assert lazy._state.data.sample().blocks == 200


def test_strata_and_weights(engine, customers):
    picked = prw.sample_to_label("s", n=800, data=customers)
    assert_alike(*both(engine, picked, sample_weight="weight", strata="stratum"), 0.1)
    assert_alike(*both(engine, picked, sample_weight="weight"), 0.1)
    with pytest.raises(ValueError, match="differs within the stratum"):
        next(both(engine, picked, sample_weight="weight", strata="town"))


def test_a_blank_cluster_is_missing(engine, customers):
    holed = customers.assign(id=[None, " ", *customers["id"][2:]])
    with pytest.raises(ValueError, match="cluster is missing in 2 rows"):
        next(both(engine, holed, cluster="id"))
    lazy, eager = both(engine, holed, cluster="id", missing="drop")
    assert lazy.counts == eager.counts


def test_rows_with_no_label(engine, customers):
    at_random = customers.assign(y=customers["y"].where(customers.index % 3 > 0))
    lazy = next(both(engine, at_random, missing="drop"))
    assert lazy.best_threshold("precision", at_least={"recall": 0.95}, confidence_level=0.95) > 0
    flagged_only = customers.assign(y=customers["y"].where(customers["s"] > 0.2))
    with pytest.warns(UserWarning, match="no label score differently"):
        lazy = next(both(engine, flagged_only, missing="drop"))
    with pytest.raises(prw.UnreachableTarget, match="no label could break it"):
        lazy.best_threshold("precision", at_least={"recall": 0.95}, confidence_level=0.95)


def test_a_giant_cluster_is_noticed(engine, customers):
    lopsided = customers.assign(id=customers["id"].where(customers.index < 500, "giant"))
    with pytest.warns(UserWarning, match="come from just a few of the"):
        next(both(engine, lopsided, cluster="id"))
