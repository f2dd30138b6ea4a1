"""A search for slices finds what is there, stays silent otherwise, and says which rows it means."""

import pickle
import re
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest, fisher_exact
from sklearn.linear_model import LogisticRegression

import prwidgets as prw
from prwidgets._stats.slices.chance import PlainChance
from tests.support import slices
from tests.support.slices import evaluation_of, reports_any

ROWS = 400
IS_IN = np.arange(ROWS) % 4 == 0
LABELS = np.arange(ROWS) % 5 != 0
_RANDOM = np.random.default_rng(0)
# The slice's positives are mostly missed, and the others are mostly found.
SCORES = (_RANDOM.random(ROWS) + (LABELS & (_RANDOM.random(ROWS) > np.where(IS_IN, 0.9, 0.1)))) / 2


def found_in(table, **options):
    ev = evaluation_of(table, LABELS, SCORES, **options)
    return ev, ev.slices()


def assert_is_the_slice(ev, found):
    """The first slice is the planted one, and each query gives its own slice's rows."""
    rows = ev.rows()
    rows = rows.to_pandas() if isinstance(rows, pl.DataFrame) else rows.sort_index()
    assert len(rows.query(found["query"].iloc[0])) == IS_IN.sum()
    assert found["rows"].iloc[0] == (IS_IN & LABELS).sum()
    for each in found.itertuples():
        outcomes = rows.query(each.query).filter(regex="^outcome_?$").iloc[:, -1]
        assert (outcomes == each.outcome).sum() == each.mistakes


def test_the_figures_are_those_of_the_rows():
    ev, found = found_in(pd.DataFrame({"area": np.where(IS_IN, "rural", "town")}))
    (first,) = found.itertuples()
    is_missed = SCORES < 0.5
    assert (first.query, first.outcome) == ("area == 'rural'", "fn")
    assert first.rate == pytest.approx(is_missed[LABELS & IS_IN].mean())
    assert first.rate_elsewhere == pytest.approx(is_missed[LABELS & ~IS_IN].mean())
    # Two values were tried, with a fifth of the risk.
    exact = binomtest(first.mistakes, first.rows).proportion_ci(1 - 2 * 0.05 / 5 / 2)
    assert (first.low, first.high) == pytest.approx(tuple(exact))
    assert ev.slices(confidence_level=0.999)["low"].iloc[0] < first.low


def test_independent_rows_get_fishers_exact_test():
    is_mistake = SCORES < 0.3
    table = pd.crosstab(~IS_IN, ~is_mistake)
    expected = fisher_exact(table, alternative="greater").pvalue
    assert PlainChance(is_mistake).against(IS_IN, 0.05).p_value == pytest.approx(expected)


_DAYS = pd.Timestamp("2025-01-01") + pd.to_timedelta(np.where(IS_IN, 400, 0), "D")
_SPREAD = np.random.default_rng(1).random(ROWS)
COLUMNS = {
    "booleans": IS_IN,
    "nullable booleans": pd.array(np.where(IS_IN, None, _SPREAD > 0.5), dtype="boolean"),
    "missing numbers": np.where(IS_IN, np.nan, _SPREAD),
    "missing text": np.where(IS_IN, None, "known"),
    "float32 levels": np.where(IS_IN, 0.1, 0.3).astype(np.float32),
    "mostly zero": np.where(IS_IN, 0, 1 + 1000 * _SPREAD),
    "huge integers": np.where(IS_IN, 2**40 + 1, 2**40),
    "dates": _DAYS,
    "dates in a zone": _DAYS.tz_localize("Asia/Tokyo"),
    "dates as text": _DAYS.strftime("%Y-%m-%d"),
    "Python dates": _DAYS.date,
    "categories of numbers": pd.Categorical(np.where(IS_IN, 7, 8)),
    "intervals": pd.cut(np.where(IS_IN, 1, 5), [0, 2, 9]),
    "mixed types": np.where(IS_IN, np.array([1], dtype=object), np.array(["one"], dtype=object)),
}


@pytest.mark.parametrize("kind", COLUMNS)
def test_a_column_of_any_type_gives_its_slice(kind):
    assert_is_the_slice(*found_in(pd.DataFrame({"x": COLUMNS[kind]})))


def test_a_polars_table_and_an_estimators_features_are_searched():
    assert_is_the_slice(*found_in(pl.DataFrame({"area": np.where(IS_IN, "rural", "town")})))
    features = pd.DataFrame({"signal": SCORES, "is_rural": IS_IN})
    model = LogisticRegression().fit(features[["signal"]].assign(is_rural=False), LABELS)
    ev = prw.Evaluation.from_estimator(model, features, LABELS, threshold=0.85)
    assert ev.slices()["query"].iloc[0] == "is_rural == True"


TEXTS = st.one_of(
    st.text(st.characters(codec="utf-8"), max_size=8),
    st.sampled_from(
        ["a b", "it's", '"', "a`b", "@x", "#1", "and", "index", "inf", "a\\", "é", "1"]
    ),
)


@given(name=TEXTS, value=TEXTS)
def test_a_query_selects_exactly_its_rows_or_the_column_is_said_to_be_left_out(name, value):
    ev, found = found_in(pd.DataFrame({name: [value if x else "all the rest" for x in IS_IN]}))
    if name in found.attrs["left_out"]:
        assert "rename it" in found.attrs["left_out"][name]
        assert not re.fullmatch("[a-zA-Z0-9]+( [a-zA-Z0-9]+)*", name) or name in ("inf", "Inf")
    else:
        assert_is_the_slice(ev, found)


def test_columns_that_would_mislead_are_left_out_and_named():
    is_flagged = SCORES >= 0.5
    table = pd.DataFrame(
        {
            "customer_id": np.random.default_rng(0).permutation(ROWS),
            "note": [f"seen on day {row} by the nurse" for row in range(ROWS)],
            "truth": np.where(LABELS, "yes", "no"),
            "percent": 100 * SCORES,
            "verdict": is_flagged,
            "is_wrong": is_flagged != LABELS,
            "old_score": (SCORES + 0.5 * _SPREAD) / 1.5,
            "area": IS_IN,
        }
    )
    ev, found = found_in(table)
    assert list(found.attrs["left_out"]) == list(table.columns[:-1])
    assert found["query"].tolist() == ["area == True"]
    assert "note (it is free text)" in repr(found)
    assert ev.slices("verdict")["query"].iloc[0] == "verdict == False"


def test_copies_of_a_column_give_one_slice_and_a_needless_condition_is_not_added():
    table = pd.DataFrame({"area": IS_IN, "region": IS_IN.astype(int), "noise": _SPREAD})
    assert [" and " in query for query in found_in(table)[1]["query"]] == [False]


def test_a_small_and_terrible_slice_comes_before_a_large_and_dull_one():
    random = np.random.default_rng(0)
    kinds = random.choice(["large", "small", "other"], 50_000, p=[0.6, 0.004, 0.396])
    chances = pd.Series(kinds).map({"large": 0.3, "small": 0.9, "other": 0.2})
    ev = evaluation_of({"kind": kinds}, np.ones(50_000), 1.0 * (random.random(50_000) > chances))
    assert ev.slices()["query"].tolist() == ["kind == 'small'", "kind == 'large'"]


def test_finding_nothing_says_what_could_have_been_found():
    found = slices.no_slice(np.random.default_rng(1)).slices()
    assert found.empty
    assert "Nothing stands out" in repr(found)
    assert "would probably have been found if" in found._repr_html_()
    assert type(pickle.loads(pickle.dumps(found))) is pd.DataFrame


@pytest.mark.parametrize(
    ("search", "message"),
    [
        (lambda: prw.Evaluation(LABELS, SCORES).slices(), "data=frame"),
        (lambda: found_in(pd.DataFrame(np.zeros((ROWS, 201))).add_prefix("x")), "columns="),
        (lambda: found_in({"area": IS_IN})[0].slices(["aera"]), "area"),
        (lambda: found_in({"area": IS_IN}, cluster=IS_IN), "more clusters"),
        (
            lambda: prw.Evaluation(
                "y", "s", data=pl.LazyFrame({"y": LABELS, "s": SCORES})
            ).slices(),
            "Collect a sample",
        ),
    ],
)
def test_a_search_that_cannot_be_made_says_what_to_do(search, message):
    with pytest.raises(ValueError, match=message):
        search()


# The benchmark uses the first thousand seeds.
SEEDS = range(2000, 2030)


@pytest.mark.parametrize(
    ("happens", "least", "most"),
    [
        (partial(reports_any, slices.no_slice), 0, 3),
        (partial(reports_any, slices.no_slice, spread=1.5), 0, 3),
        (partial(reports_any, slices.no_slice_in_clusters), 0, 3),
        # The same rows fool a search that is not told of their clusters.
        (partial(reports_any, slices.no_slice_in_clusters, is_declared=False), 25, 30),
        (slices.comes_first, 24, 30),
        (slices.blames_the_scores, 0, 3),
        (slices.names_the_underrated, 27, 30),
    ],
)
def test_how_often_it_speaks_up(happens, least, most):
    assert least <= sum(map(happens, SEEDS)) <= most


@pytest.mark.parametrize("design", ["sample_weight", "cluster"])
def test_a_real_slice_is_found_with_weights_or_clusters(design):
    values = 0.5 + _SPREAD if design == "sample_weight" else np.arange(ROWS) % 200
    assert_is_the_slice(*found_in(pd.DataFrame({"area": IS_IN}), **{design: values}))


def test_the_verdict_is_about_the_scores_as_given_when_low_ones_are_flagged():
    ev, _ = slices.hard_or_underrated(np.random.default_rng(0), underrated_by=1.5)
    rows = ev._state.data.rows
    table = rows.source_rows.table.native
    turned = evaluation_of(table, rows.is_positive, 1 - rows.scores, direction="<=")
    assert ev.slices("area")["scores"].iloc[0] == "too low"
    assert turned.slices("area")["scores"].iloc[0] == "too high"


def test_wrong_scores_are_named_even_where_mistakes_are_no_more_common():
    """A risk factor that the model lacks adds positives at every score, and so hides."""
    random = np.random.default_rng(0)
    table = slices.independent(random, 6000, 8).assign(smokes=random.random(6000) < 0.2)
    table["copy"] = table["smokes"]
    scores = random.choice([0.1, 0.2, 0.3], 6000)
    labels = random.random(6000) < scores * np.where(table["smokes"], 2, 1)
    found = evaluation_of(table, labels, scores, threshold=0.15).slices()
    (said,) = [note for note in found.attrs["notes"] if "The scores are" in note]
    share = labels[table["smokes"]].mean()
    assert said.startswith(
        f"The scores are too low where smokes is True: {share:.0%} of those rows"
    )
    elsewhere = int(re.search(r"against (\d+)% of other rows", said)[1])
    assert elsewhere == pytest.approx(100 * labels[~table["smokes"]].mean(), abs=1)
    assert "Nothing stands out" not in repr(found)
