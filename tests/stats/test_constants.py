"""Each constant that simulation set is needed: with it a promise is kept, and without it broken.

docs/methods.md says what each one corrects. The draws are seeded, and so are few.
"""

from functools import partial

import numpy as np
import pytest
from scipy.stats import binom

import prwidgets as prw
from benchmarks.hard_populations import PASS_OR_FAIL
from tests.support import errors, promises
from tests.support.populations import Population
from tests.support.samples import (
    ByClass,
    Clusters,
    Labelled,
    Lumpy,
    Rows,
    Weighted,
    a_few_heavy,
    draws,
    gap_for,
    geometric_sizes,
    mild,
)
from tests.support.shapes import bells

pytestmark = pytest.mark.slow

NOISY = Rows(bells(0.1, 4, wrong_positives=0.05), 1000)
RARE_LARGE = Lumpy(bells(0.3, 3), 1000, 0.9, geometric_sizes, odd_share=0.005, odd_growth=10)
NEVER = 1e9


def rare(positives, auc):
    return Rows(Population(0.1, gap_for(auc)), 10 * positives)


def covers(design, metric, count):
    return lambda: errors.is_rare(errors.interval_misses(design, metric), count, most=0.08)


def keeps_its_level(rejections, design, metric, count, most=0.06):
    return lambda: errors.is_rare(rejections(design, metric), count, most)


def holds(design, at_least, count):
    return lambda: errors.is_rare(errors.guarantee_misses(design, at_least), count, most=0.05)


paired = partial(keeps_its_level, errors.paired_rejections)
unpaired = partial(keeps_its_level, errors.unpaired_rejections)


def one_hit_is_not_overrated():
    """Under the lower end's precision, a sample should seldom hold even this one hit."""
    ev = prw.Evaluation(np.arange(20) == 0, np.ones(20), sample_weight=np.full(20, 7))
    return binom.sf(0, 20, ev.intervals("precision")["low"].item()) < 0.07


def a_better_model_of_clusters_is_found():
    design, found = Clusters(Population(0.4, 1.5), 60, 0.7, 10), []
    for drawn in draws(design, 40):
        better = drawn.other_scores + drawn.labels
        members = {
            name: prw.Evaluation(drawn.labels, scores, threshold=0.9, **drawn.options)
            for name, scores in {"better": better, "worse": drawn.scores}.items()
        }
        found.append(prw.Comparison(members).difference("better", "worse", "recall").p_value < 0.05)
    return np.mean(found) > 0.5


def a_sample_for_recall_weighs_its_misses_less_than_a_uniform_one():
    """A guarantee of recall is as sharp as the rows among which misses hide are light."""
    picked = prw.sample_to_label(np.arange(20_000), n=300, metric="recall")
    return picked.loc[picked["y_score"] < 15_000, "weight"].max() < 0.97 * 20_000 / 300


def a_few_clusters_give_no_test(design):
    def check():
        sides = [promises.evaluate(design.population, drawn) for drawn in draws(design, 2)]
        return np.isnan(prw.Comparison(dict(enumerate(sides))).difference(0, 1, "recall").p_value)

    return check


# For each constant: the value that switches it off, and a check that it is there to pass.
CONSTANTS = {
    "_stats.scores.roc_auc._FEWEST_MISPLACED_ROWS": (0, covers(rare(4, 0.8), "roc_auc", 300)),
    "_stats.scores.roc_auc._FEWEST_ROWS": (NEVER, covers(NOISY, "roc_auc", 600)),
    "_stats.scores.roc_auc._CAUTION": (1, unpaired(NOISY, "roc_auc", 400)),
    "_stats.scores.replicates._MISPLACED_ROWS": (
        0,
        covers(rare(10, 0.99), "average_precision", 100),
    ),
    "_stats.scores.replicates._ROWS_AT_AN_END": (
        0,
        covers(Rows(Population(0.01, 1), 400), "average_precision", 200),
    ),
    "_stats.scores.replicates._BINS_AT_AN_END": (
        1,
        covers(Weighted(Population(0.2, 2), 100, a_few_heavy), "average_precision", 600),
    ),
    "_stats.scores.replicates._HALF_OF_OWN_ROW": (
        0,
        covers(rare(5, 0.75), "average_precision", 200),
    ),
    "_stats.scores.replicates.RARE_SHARE": (0, covers(RARE_LARGE, "average_precision", 100)),
    "_stats.spread.fractions._TOWARDS_MID_P": (0, one_hit_is_not_overrated),
    "_stats.spread.clusters._CLUSTERS_TO_JUDGE": (0.01, holds(RARE_LARGE, {"precision": 0.9}, 100)),
    "_stats.spread.clusters._FULL_LIKENESS": (
        1,
        covers(Clusters(Population(0.2, 2), 100, 0.3, 12, size_matters=True), "recall", 300),
    ),
    "_stats.spread.spread._LEAST_FREEDOM": (
        NEVER,
        paired(Clusters(Population(0.5, 1), 60, 0.9, 5), "brier", 250),
    ),
    "_stats.spread.unseen._UNLIKELY": (
        1,
        covers(Weighted(Population(0.5, 1), 40, a_few_heavy), "recall", 150),
    ),
    "_stats.spread.unseen._CLEAR_DIFFERENCE": (
        np.nan,  # No difference is ever larger than this.
        covers(ByClass(2000, 200, 1000, 4), "precision", 150),
    ),
    "_stats.guarantee.evidence._SKEW_ALLOWANCE": (
        0,
        holds(Clusters(Population(0.5, 1), 600, 0.9, 5, size_matters=True), {"recall": 0.9}, 300),
    ),
    "_stats.differences.contrast._FEWEST_ROWS": (0, paired(rare(3, 0.6), "roc_auc", 300)),
    "_stats.differences.contrast._LEAST_FREEDOM": (
        NEVER,
        paired(Labelled(PASS_OR_FAIL, 200, 2000), "roc_auc", 250),
    ),
    "_stats.differences.paired._PSEUDO_ROWS": (
        np.full((2, 2), 1e-9),
        paired(rare(10, 0.92), "f1", 300),
    ),
    "_stats.spread.clusters._SHARE_THAT_DISAGREES": (1, a_better_model_of_clusters_is_found),
    "_stats.differences.unpaired._WIDENING": (
        1,
        unpaired(Weighted(Population(0.3, 1), 150, mild), "f1", 400, most=0.055),
    ),
    "_data.sampling._FEWEST_CLUSTERS": (
        0,
        a_few_clusters_give_no_test(Clusters(Population(0.5, 1), 20, 0.5, 9, shares_labels=False)),
    ),
    "_data.sampling._FEWEST_IN_A_CLASS": (
        0,
        a_few_clusters_give_no_test(Clusters(Population(0.03, 2.5), 100, 0.6, 30)),
    ),
    "_data.label_plan._TOP_RATE": (
        1,
        a_sample_for_recall_weighs_its_misses_less_than_a_uniform_one,
    ),
}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", CONSTANTS)
def test_a_constant_is_needed(name, monkeypatch):
    switched_off, check = CONSTANTS[name]
    assert check()
    monkeypatch.setattr(f"prwidgets.{name}", switched_off)
    assert not check()
