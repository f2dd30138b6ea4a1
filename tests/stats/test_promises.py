"""Seeded versions of the benchmarks that test_constants.py does not already hold."""

import numpy as np
import pytest
from scipy.stats import norm

import prwidgets as prw
from benchmarks.grid import FEW_ILL, GRID
from benchmarks.hard_populations import DEVELOPMENT, DEVELOPMENT_COSTS, PASS_OR_FAIL
from prwidgets._stats.cost_tails import Tail
from tests.support import errors, promises
from tests.support.labelling import recall_trial
from tests.support.populations import Population
from tests.support.samples import Clusters, Labelled
from tests.support.shapes import bells
from tests.support.verdicts import cost_verdicts

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("design", "least_recall"),
    [
        pytest.param(Clusters(Population(0.3, 2.5), 1000, 0.5, 10), 0.65, id="clusters"),
        pytest.param(Labelled(Population(0.05, 2.5), 1000, 20_000), 0.15, id="labelling"),
    ],
)
def test_guarantees_hold_and_are_of_use(design, least_recall):
    misses, recall = promises.guarantee_trial(design, 60, at_least={"precision": 0.9})
    assert misses <= 0.05
    assert recall > least_recall


def test_a_guarantee_allows_for_clusters_of_any_size():
    design, precision = DEVELOPMENT["Customers of Pareto size, some all false positives"]
    assert errors.is_rare(errors.guarantee_misses(design, {"precision": precision}), 100, most=0.02)


def test_a_limit_on_heavy_costs_is_seldom_wrongly_met(monkeypatch):
    def wrongly_met():
        found = cost_verdicts(*DEVELOPMENT_COSTS["Pareto amounts, α = 1.5"], 200, limits=[0.99])
        return (found[0.99] == "holds").mean()

    assert wrongly_met() <= 0.05
    monkeypatch.setattr(Tail, "beyond_largest", 0)
    assert wrongly_met() > 0.1


def test_a_limit_with_room_is_met_under_moderate_costs():
    found = cost_verdicts(*DEVELOPMENT_COSTS["Log-normal amounts, σ = 1"], 40, limits=[0.4, 2.5])
    assert (found[2.5] == "holds").mean() > 0.9
    assert (found[0.4] == "fails").mean() > 0.9


def test_a_pass_or_fail_score_gives_a_narrow_interval_of_recall():
    assert recall_trial(Labelled(PASS_OR_FAIL, 200, 10_000), 100).width <= 0.21


def test_a_sample_for_recall_guarantees_it_and_a_judge_sharpens_it():
    alone, judged = (
        recall_trial(Labelled(bells(0.06, 2.5), 300, 10_000, metric="recall", judge=judge), 100)
        for judge in (None, (0.9, 0.05))
    )
    # A uniform sample guarantees it in 86% of draws.
    assert alone.given >= 0.86
    assert judged.error <= 0.75 * alone.error


def test_a_bad_cluster_does_not_drag_the_better_end_down():
    design = GRID["Clusters"]["300 clusters, AUC 0.99"]
    assert errors.is_rare(errors.interval_misses(design, "roc_auc"), 100, most=0.08)


def test_a_class_of_few_clusters_may_have_larger_ones():
    assert errors.is_rare(errors.interval_misses(FEW_ILL, "mcc"), 200, most=0.06)


def test_the_ks_statistic_is_covered_although_a_sample_overstates_it():
    population, random = Population(0.15, 1.5), np.random.default_rng(0)
    truth = 2 * norm.cdf(population.gap / 2) - 1
    tables = (prw.Evaluation(*population.draw(random, 200)).intervals("ks") for _ in range(100))
    misses = (not each["low"].item() <= truth <= each["high"].item() for each in tables)
    assert errors.is_rare(misses, 100, most=0.05)
