"""Missing labels and scores belong to their own rows."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

import prwidgets as prw
from prwidgets._core.metrics.table import find_threshold_metric
from prwidgets._render.periods.timeline import MetricTimelinePanel
from tests.support.oracle import cells
from tests.support.records import record_of
from tests.support.widgets import every_tab, words

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
IN_MEMORY_OR_NOT = pytest.mark.parametrize(
    "place", [lambda rows: rows, lambda rows: pl.from_pandas(rows).lazy()], ids=["memory", "engine"]
)
LIMITS = {"at_least": {"precision": 0.8, "recall": 0.6}, "at_most": {"flag_rate": 0.5}}


def simulated(seed, rows=900):
    random = np.random.default_rng(seed)
    y = random.random(rows) < 0.3
    stratum = random.integers(3, size=rows)
    return pd.DataFrame(
        {
            "y": y.astype(float),
            "s": 1 / (1 + np.exp(1.5 - 3 * y - random.normal(size=rows))),
            "month": pd.to_datetime([f"2026-0{1 + row % 3}-15" for row in range(rows)]),
            "customer": random.integers(300, size=rows),
            "layer": stratum,
            "w": 1.0 + stratum,
        }
    )


def evaluate(rows, **options):
    return prw.Evaluation("y", "s", data=rows, **{"missing": "drop"} | options)


DECISION = evaluate(simulated(99)).decide("f1", **LIMITS)


@settings(max_examples=30)
@given(
    st.integers(0, 1000),
    st.sampled_from(["y", "s"]),
    st.sampled_from(["all", "at random", "low scores", "positives"]),
    st.integers(0, 2),
    st.sampled_from([{}, {"cluster": "customer"}, {"sample_weight": "w", "strata": "layer"}]),
    st.sampled_from([None, "M", "30D"]),
    st.booleans(),
)
def test_one_parts_gaps_change_no_other_part(seed, column, which, part, options, freq, is_lazy):
    whole = simulated(seed)
    is_blank = (whole.index % 3 == part) & {
        "all": True,
        "at random": whole["customer"] < 150,
        "low scores": whole["s"] < 0.4,
        "positives": (whole["y"] == 1) & (whole["customer"] < 200),
    }[which]
    gappy = whole.assign(**{column: whole[column].mask(is_blank)})
    # An engine refuses a stratified sample with gaps, and its bins depend on all the rows.
    is_lazy &= not options

    found = []
    for rows in (whole, gappy):
        ev = evaluate(pl.from_pandas(rows).lazy() if is_lazy else rows, **options)
        if freq is None:
            parts = prw.Comparison.from_groups(ev, "month")
        else:
            parts = prw.Comparison.from_periods(ev, "month", freq=freq)
        blanked = whole["month"][part]
        others = [
            key
            for key in parts
            if not (key.start_time <= blanked <= key.end_time if freq else key == blanked)
        ]
        if len(others) < len(parts) - 1 or (freq == "30D" and len(parts) < 3):
            return
        names = ["precision", "recall", "flagged"]
        tables = parts.metrics(names), parts.intervals(names), DECISION.check(parts).table
        found.append([table.loc[others] for table in tables])
    for complete, with_gaps in zip(*found, strict=True):
        pd.testing.assert_frame_equal(complete, with_gaps)


def three_months():
    """Precision is 0.95 in January and 0.5 in February. March has no labels yet."""
    months = []
    for month, hits in (("01", 190), ("02", 100), ("03", None)):
        scores = np.append(np.linspace(0.6, 0.99, 200), np.linspace(0.01, 0.4, 800))
        y = np.zeros(1000)
        y[: hits or 0] = y[200:220] = 1
        if hits is None:
            # The model flags more in March, so that its scores are unlike the rest.
            y, scores = np.nan, np.append(scores[:200], np.linspace(0.3, 0.7, 800))
        months.append(pd.DataFrame({"y": y, "s": scores, "day": pd.Timestamp(f"2026-{month}-10")}))
    return pd.concat(months, ignore_index=True)


def decision_at_a_half(**limits):
    return prw.Evaluation([1, 0, 0, 0], [0.6, 0.4, 0.3, 0.1]).decide("recall", **limits)


@IN_MEMORY_OR_NOT
def test_late_labels_hide_no_failure(place):
    decision = decision_at_a_half(at_least={"precision": 0.8})
    ev = evaluate(place(three_months()))
    made = prw.Comparison.from_periods(ev, "day", freq="M")
    for months in (made, pickle.loads(pickle.dumps(made))):
        check = decision.check(months)
        assert check.table["status"].tolist() == ["holds", "fails", "undecided"]
        assert check.table["note"].tolist() == ["", "", "None of the 1,000 rows has a label yet."]
        with pytest.raises(AssertionError, match="fails in 2026-02"):
            check.raise_if_failed()
        assert months.metrics("flagged")["flagged"].tolist() == [200, 200, 600]
        assert months["2026-03"].metrics("flagged").item() == 600
    made.apply(decision)
    assert "2026-03 undecided 0 1,000 600" in words(prw.Explorer(made))


def test_no_bound_lies_outside_its_range():
    rows = three_months()
    rows.loc[rows["day"] == "2026-01-10", "y"] = rows["y"].where(rows["s"] > 0.9)
    limits = {"precision": 0.8, "recall": 0.5, "mcc": 0.1, "f1": 0.2}
    table = decision_at_a_half(at_least=limits).check(evaluate(rows)).table
    assert table["low"].between([0, 0, -1, 0], 1).all()
    assert table["high"].between(table["low"], 1).all()


@IN_MEMORY_OR_NOT
@pytest.mark.parametrize("is_shared", [True, False])
def test_a_group_with_no_labels_is_listed_and_shown(place, is_shared, tmp_path):
    ev = evaluate(place(three_months().assign(site=np.repeat(list("abc"), 1000))))
    groups = prw.Comparison.from_groups(ev, "site", shared_threshold=is_shared)
    assert groups.metrics("precision")["precision"].tolist() == pytest.approx(
        [0.95, 0.5, np.nan], nan_ok=True
    )
    assert cells(groups.pooled) == cells(ev)
    every_tab(explorer := prw.Explorer(groups))
    assert "undefined" in words(explorer)
    for name in ("RocCurve", "PrecisionRecallCurve"):
        assert "a" in words(getattr(prw, name)(groups))
    prw.to_html(groups, page := tmp_path / "groups.html")
    assert "1,000 rows left out" in page.read_text(encoding="utf-8")
    prw.to_svg(groups, tmp_path / "groups.svg")


@IN_MEMORY_OR_NOT
def test_a_row_that_is_left_out_needs_no_date(place):
    rows = three_months()
    rows.loc[2999, "day"] = pd.NaT
    months = prw.Comparison.from_periods(evaluate(place(rows)), "day", freq="M")
    assert months.metrics("flagged")["flagged"].tolist() == [200, 200, 599]


def scorer_fails_on_positives():
    """60 of 200 positives have no score. The rest are told apart perfectly."""
    y = np.arange(1000) < 200
    scores = np.where(y, np.linspace(0.6, 4, 1000) / 1.5, np.linspace(0, 0.3, 1000))
    scores[:60] = np.nan
    return pd.DataFrame({"y": y, "s": scores})


@IN_MEMORY_OR_NOT
def test_missing_scores_that_follow_the_label(place):
    rows = scorer_fails_on_positives()
    with pytest.warns(UserWarning, match="60 are of the class True"):
        ev = evaluate(place(rows))
    with pytest.raises(prw.UnreachableTarget, match="60 rows with no score could break it"):
        ev.decide("precision", at_least={"recall": 0.8}, confidence_level=0.95)
    decision = ev.decide("precision", at_least={"recall": 0.6}, confidence_level=0.95)
    assert ev.counts.tp / 200 > 0.6
    assert "no score to be a mistake" in decision.to_dict()["guarantee"]["conditions"]
    assert ev.decide("precision", at_least={"recall": 0.9}).check(ev).status == "undecided"

    rows["s"] = rows["s"].fillna(0.9).mask(rows.index % 10 == 0)
    at_random = evaluate(place(rows))
    assert at_random.best_threshold("precision", at_least={"recall": 0.9}, confidence_level=0.95)


def test_missing_scores_count_for_each_of_many_classes_and_labels():
    rows = scorer_fails_on_positives()
    both = np.column_stack([1 - rows["s"], rows["s"]])
    for ev in (
        prw.MulticlassEvaluation(rows["y"] * 1, both, missing="drop").one_vs_rest(1),
        prw.MultilabelEvaluation(np.column_stack([~rows["y"], rows["y"]]), both, missing="drop")[1],
    ):
        with pytest.raises(prw.UnreachableTarget, match="no score could break it"):
            ev.decide("precision", at_least={"recall": 0.8}, confidence_level=0.95)


@settings(max_examples=25)
@given(
    st.integers(0, 1000),
    st.sampled_from([{}, {"sample_weight": "w"}, {"cluster": "customer"}, {"direction": "<="}]),
    st.sampled_from(["f8", "f4"]),
)
def test_unflagged_rows_count_as_if_they_scored_below_every_threshold(seed, options, dtype):
    rows = simulated(seed, 200).astype({"s": dtype})
    sign = -1 if "direction" in options else 1
    rows["s"] = sign * rows["s"].mask(rows["customer"] < 60)
    kept = evaluate(rows, missing="unflagged", **options)
    filled = evaluate(rows.fillna({"s": -9 * sign}), **options)
    names = ["precision", "recall", "npv", "mcc", "total_cost", "roc_auc"]
    for ev in (kept, filled):
        ev.costs = prw.Costs(fp="w", fn="customer", tn="layer")
    for ours, theirs in ((0.5, 0.5), (-np.inf, -1), (-1e300, -1), (np.inf, np.inf)):
        kept.threshold, filled.threshold = sign * ours, sign * theirs
        assert kept.metrics(names).tolist() == pytest.approx(
            filled.metrics(names).tolist(), nan_ok=True
        )
        for outcome in ("tp", "fp", "fn", "tn"):
            assert kept.rows(outcome).index.equals(filled.rows(outcome).index)
    kept.threshold = filled.threshold = 0.5 * sign
    pd.testing.assert_frame_equal(kept.intervals(names[:3]), filled.intervals(names[:3]))
    assert kept.intervals("roc_auc").to_numpy() == pytest.approx(
        filled.intervals("roc_auc").to_numpy(), abs=0.03
    )
    weights = rows["w"] if "sample_weight" in options else None
    area = roc_auc_score(rows["y"], (sign * rows["s"]).fillna(-9), sample_weight=weights)
    assert pickle.loads(pickle.dumps(kept)).metrics("roc_auc").item() == pytest.approx(area)
    for ev in (kept, filled):
        ev.decide("f1", at_least={"specificity": 0.5})
    assert cells(kept) == pytest.approx(cells(filled))


def test_unflagged_rows_in_views_bands_groups_and_decisions(tmp_path):
    rows = scorer_fails_on_positives().assign(site=["a", "b"] * 500)
    rows.loc[990:, "s"] = np.nan
    ev = evaluate(rows, missing="unflagged")
    decision = ev.decide("recall", at_least={"precision": 0.9})
    assert cells(ev) == (140, 0, 60, 800)
    with pytest.raises(
        prw.UnreachableTarget, match=r"60 have no score, so recall cannot pass 0\.7"
    ):
        ev.decide("precision", at_least={"recall": 0.8})
    with pytest.raises(ValueError, match="a probability for every row"):
        ev.metrics("brier")
    assert ev.metrics("average_precision").item() == pytest.approx(0.7)
    assert ev.threshold_stability("f1", n_resamples=3)["apparent"].between(0.7, 0.9).all()
    decision.save(tmp_path / "rule.json")
    assert prw.Decision.load(tmp_path / "rule.json").predict([np.nan, 0.9]).tolist() == [
        False,
        True,
    ]

    band = prw.ReviewBand(ev, low=-np.inf, high=0.5)
    assert (band.table.loc["pass"].tolist(), len(band.rows("pass"))) == ([60, 10], 70)
    groups = prw.Comparison.from_groups(ev, "site")
    assert groups.metrics("recall")["recall"].tolist() == [0.7, 0.7]
    for model in (ev, band, groups, prw.Comparison({"a": ev, "b": evaluate(rows.fillna(0))})):
        every_tab(explorer := prw.Explorer(model))
        assert "-inf" not in words(explorer).replace("−", "-") or model is band
        assert "70 rows with no score counted as not flagged" in record_of(model)
        prw.to_svg(model, tmp_path / "figure.svg")
    assert "70 rows with no score counted as not flagged" in words(prw.Explorer(ev))

    with pytest.raises(ValueError, match="y_true is missing"):
        prw.Evaluation([1, None, 0], [np.nan, 0.5, 0.1], missing="unflagged")
    with pytest.raises(ValueError, match="needs the rows in memory"):
        evaluate(pl.from_pandas(rows).lazy(), missing="unflagged")
    labels = prw.MultilabelEvaluation(
        [[1, 1], [0, 0]], [[np.nan, 0.9], [0.1, 0.1]], missing="unflagged"
    )
    assert [cells(each) for each in labels.values()] == [(0, 0, 1, 1), (1, 0, 0, 1)]


def test_scores_alone_settle_limits_on_volume():
    decision = decision_at_a_half(at_most={"flag_rate": 0.3})
    few, many = np.repeat([0.9, 0.1], [100, 900]), np.repeat([0.9, 0.1], [500, 500])
    assert (decision.check(few).status, decision.check(pd.Series(many)).status) == (
        "holds",
        "fails",
    )
    labelled = decision.check(prw.Evaluation(many > 0.5, many)).table
    pd.testing.assert_frame_equal(decision.check(many.tolist()).table, labelled)
    only_flags_are_labelled = prw.Evaluation(np.where(few > 0.5, 1, np.nan), few, missing="drop")
    assert decision.check(only_flags_are_labelled).table["estimate"].item() == 0.1

    both = decision_at_a_half(at_least={"precision": 0.8}, at_most={"flagged": 1})
    assert both.check(many).table["status"].tolist() == ["undecided", "fails"]
    with pytest.raises(ValueError, match="Scores alone cannot show"):
        decision_at_a_half(at_least={"precision": 0.8}).check(many)
    with pytest.raises(ValueError, match=r"pass the scores to decision\.check"):
        prw.Evaluation([None, None], [0.1, 0.9], missing="drop")

    band = prw.ReviewBand(evaluate(simulated(0)), low=0, high=0)
    reviews = band.decide("recall", at_least={"precision": 0.95}, at_most={"review_rate": 0.2})
    assert reviews.check(np.full(100, band.low)).table.loc["review_rate", "status"] == "fails"
    labels = prw.MultilabelEvaluation([[1, 1], *[[0, 0]] * 3], [[0.6, 0.6], *[[0.4, 0.4]] * 3])
    table = (
        labels.decide("recall", at_most={"flag_rate": 0.3})
        .check(np.column_stack([few, many]))
        .table
    )
    assert table["status"].tolist() == ["holds", "fails"]


def test_a_decision_keeps_its_rule_for_missing_scores():
    decision = evaluate(simulated(0), missing="unflagged").decide(
        "precision", at_least={"recall": 0.7}
    )
    assert decision.predict([np.nan]).tolist() == [0]
    later = simulated(1, 3000)
    later["s"] = later["s"].mask(later["customer"] < 100)
    later.loc[later.index % 3 == 2, "y"] = np.nan
    with pytest.raises(ValueError, match="still counts them as not flagged"):
        evaluate(later, missing="unflagged")
    table = decision.check(prw.Comparison.from_periods(evaluate(later), "month", freq="M")).table
    january = later[later.index % 3 == 0]
    caught = decision.predict(january["s"])[january["y"] == 1].mean()
    assert (table["estimate"].iloc[0], table["status"].iloc[0]) == (pytest.approx(caught), "fails")
    with pytest.raises(ValueError, match="give them a score"):
        decision.check(evaluate(pl.from_pandas(later).lazy()))
    with pytest.raises(ValueError, match="missing in every row"):
        evaluate(january.assign(s=np.nan), missing="unflagged")


def test_a_month_with_labels_for_its_flags_alone():
    rows = three_months()
    rows.loc[(rows["day"] == "2026-02-10") & (rows["s"] < 0.5), "y"] = np.nan
    months = prw.Comparison.from_periods(evaluate(rows), "day", freq="M")
    rates = months.intervals("flag_rate")
    assert (
        rates["estimate"].tolist()
        == months.metrics("flag_rate")["flag_rate"].tolist()
        == [0.2, 0.2, 0.6]
    )
    assert (rates["high"] - rates["low"]).between(0.04, 0.07).all()

    chart = MetricTimelinePanel(find_threshold_metric("recall")).draw(months._state)
    assert "In 2026-02 the rows that were left out are unlike the rest" in chart.remark
    assert chart.boxes[0].bottom[1] < 100 / 900 < chart.boxes[0].top[1]
    assert "It is not known in 2026-02" in words(prw.Explorer(months))
