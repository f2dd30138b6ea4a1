"""`best_threshold` flags the same rows in an engine as in memory, whatever the scores' shape."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prwidgets as prw
from prwidgets._decisions import refinement
from tests.inputs.engine.tables import assert_same_counts, both, scored
from tests.support.widgets import open_tab, panels, press, words


def credit_scores(outlier):
    random = np.random.default_rng(0)
    y = random.random(200_000) < 0.02
    scores = 700 + 5 * random.normal(3.5 * y)
    scores[np.argmin(y)] = outlier
    return pd.DataFrame({"y": y, "s": scores})


@pytest.mark.parametrize("outlier", [-999999, 1e300])
def test_one_outlier_changes_neither_the_answer_nor_the_stops(engine, queries, outlier):
    data = credit_scores(outlier)
    lazy, eager = both(engine, data, pos_label=True)
    opening = len(queries)
    for ev in (lazy, eager):
        ev.threshold = ev.best_threshold("recall", at_least={"precision": 0.9})
    assert lazy.counts == eager.counts
    assert lazy.recall == pytest.approx(0.695, abs=0.01)
    assert len(queries) <= opening + 2
    # No key press jumps over more than a small share of either class.
    stops = lazy._state.stops().values
    rates = eager.metrics_at_thresholds(["recall", "fpr"], thresholds=stops)[["recall", "fpr"]]
    assert rates.diff().abs().max().max() < 0.03


SHAPES = {
    "normal": lambda z: z,
    "lognormal": lambda z: np.exp(6 * z),
    "both tails": lambda z: np.sinh(9 * z),
    "saturated": lambda z: 1 / (1 + np.exp(-12 * z)),
    "timestamps": lambda z: 1.7e9 + z,
    "whole numbers": lambda z: np.round(300 * z),
    "tiny": lambda z: 1e-30 * z,
}
GOALS = [
    ("f1", {}),
    ("mcc", {}),
    ("cost", {}),
    ("youden_j", {}),
    ("recall", {"at_least": {"precision": 0.9}}),
    ("precision", {"at_least": {"recall": 0.8}}),
    ("recall", {"at_most": {"flagged": 77}}),
    ("f1", {"at_least": {"precision": 0.99, "recall": 0.99}}),
]


@st.composite
def awkward_tables(draw):
    random = np.random.default_rng(draw(st.integers(0, 1000)))
    y = random.random(3000) < draw(st.sampled_from([0.02, 0.5]))
    scores = SHAPES[draw(st.sampled_from(sorted(SHAPES)))](random.normal(2 * y))
    for place, odd in enumerate(draw(st.lists(st.sampled_from([-3e38, -999999, 1e12, np.nan])))):
        scores[place] = odd
    labels = np.where(np.arange(len(y)) // 3 == draw(st.sampled_from([-1, 40])), np.nan, y)
    # An engine tells a null from a NaN, and so do Arrow's types.
    gaps_are_nulls = draw(st.booleans())
    columns = {"y": labels, "s": scores, "w": random.integers(0, 4, len(y)) / 2}
    arrays = {
        name: pa.array(values, from_pandas=gaps_are_nulls) for name, values in columns.items()
    }
    return pa.table(arrays).to_pandas(types_mapper=pd.ArrowDtype)


def answer(ev, metric, limits):
    """Give the counts at the best threshold, or the words with which it is refused."""
    try:
        ev.threshold = ev.best_threshold(metric, **limits)
    except prw.UnreachableTarget as error:
        return str(error)
    return ev.counts


def test_every_engine_agrees_with_memory(engine, queries, request):
    # The search is the same code for every engine, and a query takes far longer in these two.
    is_slow = request.node.callspec.params["engine"] in ("dask", "spark")

    @settings(max_examples=6 if is_slow else 15)
    @given(
        awkward_tables(),
        st.lists(st.sampled_from(GOALS), min_size=2, max_size=2),
        st.sampled_from([None, "w"]),
        st.sampled_from([None, 0.001]),
        st.booleans(),
    )
    def agrees(data, goals, weights, base_rate, is_huge):
        lazy, eager = both(engine, data, pos_label=1, sample_weight=weights, missing="drop")
        assert_same_counts(lazy, eager, lazy._state.stops().values)
        for ev in (lazy, eager):
            ev.prevalence, ev.costs = base_rate, prw.Costs(fp=1, fn=7)
        with pytest.MonkeyPatch.context() as patch:
            if is_huge:
                # A huge table has too many rows in doubt to fetch their scores in the first pass.
                patch.setattr(refinement, "_FEW_ROWS", 0)
            for goal in goals:
                queries.clear()
                assert answer(lazy, *goal) == answer(eager, *goal)
                assert len(queries) <= 2

    agrees()


def test_an_answer_that_is_not_exact_says_so(engine, monkeypatch):
    monkeypatch.setattr(refinement, "_FEW_ROWS", 0)
    monkeypatch.setattr(refinement, "MOST_ROWS", 0)
    monkeypatch.setattr("prwidgets._data.engine.bins._SEARCH_BINS", 1)
    # Every score is shared by a positive and a negative, so all thresholds are equally good.
    data = pd.DataFrame({"y": [0, 1] * 100_000, "s": np.linspace(2, 3, 100_000).repeat(2)})
    with pytest.warns(UserWarning, match="another may be slightly better"):
        prw.Evaluation("y", "s", data=engine(data)).best_threshold("youden_j")


def test_the_decide_tab_applies_the_exact_answer(engine):
    lazy, eager = both(engine, scored())
    views = [prw.Explorer(ev) for ev in (lazy, eager)]
    for view in views:
        press(panels(open_tab(view, "Decide"))[0], "apply", "plain")
    assert lazy.threshold != 0.5
    assert lazy.counts == eager.counts
    assert f"{eager.recall:.3f}" in words(views[0])
