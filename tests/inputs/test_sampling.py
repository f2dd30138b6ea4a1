"""Clusters, strata, rows with no label, and picking rows to label."""

import copy
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import prwidgets as prw
from tests.support.populations import Population
from tests.support.records import record_of
from tests.support.widgets import every_tab, open_tab, words

SURE = {"confidence_level": 0.95}


@pytest.fixture
def mail():
    return prw.datasets.spam().assign(sender=np.arange(4601) // 10, half=np.arange(4601) % 2)


def evaluate(data, **options):
    return prw.Evaluation("label", "score", data=data, pos_label="spam", **options)


def of_picked(picked):
    return evaluate(picked, sample_weight="weight", strata="stratum")


def test_clusters_change_no_estimate_and_survive_storing(mail, spam):
    ev = evaluate(mail, cluster="sender")
    assert ev.metrics().equals(spam.metrics())
    for twin in (pickle.loads(pickle.dumps(ev)), copy.deepcopy(ev)):
        assert twin.intervals().equals(ev.intervals())
    assert not ev.intervals().equals(spam.intervals())


def test_neither_the_order_nor_the_type_of_the_ids_matters(mail):
    renamed = mail.sample(frac=1, random_state=0).assign(sender=mail["sender"].map("s{:04}".format))
    tables = [evaluate(data, cluster="sender").intervals() for data in (mail, renamed)]
    pd.testing.assert_frame_equal(*tables)


def test_a_group_counts_its_own_clusters(mail):
    group = prw.Comparison.from_groups(evaluate(mail, cluster="sender"), "half")[1]
    alone = evaluate(mail[mail["half"] == 1], cluster="sender")
    pd.testing.assert_frame_equal(group.intervals(), alone.intervals())


@pytest.mark.parametrize("gap", [None, " "])
def test_a_missing_cluster_is_not_a_cluster(mail, gap):
    mail["sender"] = mail["sender"].astype(str).where(mail.index > 2, gap)
    with pytest.raises(ValueError, match="cluster is missing in 3 rows"):
        evaluate(mail, cluster="sender")
    assert "4,598 rows in 461 clusters" in record_of(
        evaluate(mail, cluster="sender", missing="drop")
    )


def test_a_few_clusters_get_no_test_and_no_guarantee(mail):
    with pytest.warns(UserWarning, match="in only 2"):
        ev = evaluate(mail, cluster="half")
    with pytest.raises(ValueError, match="in only 2, where 30 are needed"):
        ev.best_threshold("recall", at_least={"precision": 0.9}, **SURE)
    found = prw.Comparison({"a": ev, "b": copy.copy(ev)}).difference("a", "b", "recall")
    assert np.isnan(found.p_value)
    assert "No interval: there are only two clusters" in words(prw.MetricReadout(ev))
    assert ev.intervals()[["low", "high"]].isna().all(axis=None)
    with pytest.warns(UserWarning, match="in only 3"):
        three = evaluate(mail, cluster=mail.index % 3)
    assert "rests on too few clusters" in words(prw.MetricReadout(three))
    assert three.intervals().notna().all(axis=None)


def test_strata_need_one_weight_each(mail):
    with pytest.raises(ValueError, match="differs within the stratum 0"):
        evaluate(mail, strata="half", sample_weight=mail["sender"] + 1)
    with pytest.raises(ValueError, match="strata needs sample_weight"):
        evaluate(mail, strata="half")


@given(st.integers(1, 5000), st.integers(1, 1500))
def test_the_picked_rows_stand_for_all_the_rows(rows, n):
    scores = np.random.default_rng(rows).random(rows)
    picked = prw.sample_to_label(scores, n=n)
    assert len(picked) == picked.index.nunique() == min(n, rows)
    assert picked["y_score"].tolist() == scores[picked.index].tolist()
    assert picked["weight"].sum() == pytest.approx(rows)
    by_stratum = picked.groupby("stratum")["y_score"]
    assert (by_stratum.min().to_numpy()[:-1] >= by_stratum.max().to_numpy()[1:]).all()


def test_weighted_counts_of_picked_rows_are_unbiased(mail, spam):
    samples = (prw.sample_to_label("score", n=200, data=mail, random_state=k) for k in range(150))
    misses = [of_picked(picked).counts.fn for picked in samples]
    assert np.mean(misses) == pytest.approx(spam.counts.fn, abs=3 * np.std(misses) / 150**0.5)


def test_the_table_goes_to_a_spreadsheet_and_comes_back(mail, tmp_path):
    picked = prw.sample_to_label("score", n=600, data=mail)
    picked.round({"weight": 2}).sort_values("sender").to_csv(tmp_path / "rows.csv")
    ev = of_picked(pd.read_csv(tmp_path / "rows.csv"))
    assert ev.intervals().to_numpy() == pytest.approx(of_picked(picked).intervals(), abs=0.001)
    ev.threshold = ev.best_threshold("recall", at_least={"precision": 0.9}, **SURE)
    assert evaluate(mail, threshold=ev.threshold).precision >= 0.9
    record = record_of(ev)
    assert "a random sample within" in record
    assert "the guarantee, which is not exact" in record


def test_a_polars_table_stays_one_and_low_scores_can_come_first(mail):
    picked = prw.sample_to_label("score", n=200, data=pl.from_pandas(mail), direction="<=")
    assert picked.filter(pl.col("stratum") == 1)["score"].max() < mail["score"].quantile(0.05)


@pytest.fixture
def flagged_only():
    """Labels for the rows above 0.5, which hold 88% of the positives."""
    labels, scores = Population(0.2, 1.675).draw(np.random.default_rng(0), 20_000)
    with pytest.warns(UserWarning, match="rows with no label score differently"):
        return prw.Evaluation(np.where(scores > 0.5, labels, np.nan), scores, missing="drop")


def test_labels_for_flagged_rows_alone_guarantee_no_recall(flagged_only):
    for ev in (flagged_only, pickle.loads(pickle.dumps(flagged_only))):
        with pytest.raises(prw.UnreachableTarget, match="rows with no label could break it"):
            ev.best_threshold("precision", at_least={"recall": 0.95}, **SURE)
    threshold = flagged_only.best_threshold("recall", at_least={"precision": 0.7}, **SURE)
    assert 0.7 < Population(0.2, 1.675).truth(threshold)["precision"] < 0.76


def test_views_and_the_record_say_that_the_unlabelled_rows_differ(flagged_only):
    texts = map(words, (prw.Explorer(flagged_only), prw.MetricReadout(flagged_only)))
    assert all("rows with no label" in text for text in (*texts, record_of(flagged_only)))


def test_labels_that_are_missing_at_random_change_nothing(mail):
    mail["label"] = mail["label"].where(np.random.default_rng(0).random(4601) < 0.5)
    goal = {"at_least": {"recall": 0.9}, **SURE}
    dropped, clean = evaluate(mail, missing="drop"), evaluate(mail.dropna())
    assert dropped.best_threshold("precision", **goal) == clean.best_threshold("precision", **goal)


def test_a_small_sample_does_not_say_that_more_rows_will_not_help(mail, spam):
    goal = {"at_least": {"precision": 0.95, "recall": 0.85}, **SURE}
    with pytest.raises(prw.UnreachableTarget, match="more rows may reach it"):
        evaluate(mail.sample(300, random_state=4)).best_threshold("f1", **goal)
    assert 0 < spam.best_threshold("f1", **goal) < 1


def test_the_record_says_how_the_rows_were_drawn_and_what_is_exact(mail, spam):
    clustered = evaluate(mail, cluster="sender")
    for ev in (spam, clustered):
        ev.threshold = ev.best_threshold("recall", at_least={"precision": 0.9}, **SURE)
    assert "assumed to be independent" in record_of(spam)
    assert "binomial tests, and is exact" in record_of(spam)
    assert "come in 461 clusters" in record_of(clustered)
    assert "only if the clusters are independent" in record_of(clustered)


def test_every_tab_works_on_a_sample_of_strata(mail):
    ev = of_picked(prw.sample_to_label("score", n=600, data=mail))
    assert all(words(tab) for tab in every_tab(prw.Explorer(ev)))
    assert "at random within each stratum" in words(open_tab(prw.Explorer(ev), "Decide"))


@pytest.mark.parametrize("kind", ["two ill patients", "one giant", "no weight"])
def test_many_clusters_are_too_few_if_a_class_comes_from_a_handful(kind):
    random, cluster = np.random.default_rng(1), np.arange(100).repeat(50)
    labels = cluster < 2 if kind == "two ill patients" else random.random(5000) < 0.3
    if kind == "one giant":
        cluster = np.maximum(np.arange(5000) - 4800, 0) // 2
    weights = 1.0 * (cluster < 3) if kind == "no weight" else None
    scores = labels * (2.5 + random.normal(0, 0.8, 100)[cluster]) + random.normal(0, 0.6, 5000)
    with pytest.warns(UserWarning, match="intervals are rough"):
        ev = prw.Evaluation(labels, scores, cluster=cluster, sample_weight=weights, threshold=2)
    _, low, high = ev.intervals("recall").iloc[0]
    assert high - low > 0.5
    with pytest.raises(ValueError, match=r"A guarantee (needs more clusters|must know)"):
        ev.best_threshold("precision", at_least={"recall": 0.8}, **SURE)


def test_an_id_is_the_same_as_a_number_and_as_text(mail):
    mixed = [str(sender) if row % 2 else sender for row, sender in mail["sender"].items()]
    assert "in 461 clusters" in record_of(evaluate(mail, cluster=mixed))


def test_predictions_with_labels_for_the_flagged_alone_are_doubted(mail):
    is_flagged = mail["score"] >= 0.5
    labels = (mail["label"] == "spam").astype(float).where(is_flagged)
    with pytest.warns(UserWarning, match=r"flagged differently from the rest \(0% of them"):
        prw.Evaluation.from_labels(labels, is_flagged, missing="drop")


def test_a_sample_that_is_half_labelled_still_stands_for_all_the_rows(mail, spam):
    picked = prw.sample_to_label("score", n=800, data=mail)
    is_skipped = (np.arange(800) >= 400) & (picked["stratum"] > 1)
    options = {"sample_weight": "weight", "strata": "stratum", "missing": "drop"}
    with pytest.warns(UserWarning, match="weight is shared among the rest of their strata"):
        ev = evaluate(picked.assign(label=picked["label"].mask(is_skipped)), **options)
    assert ev.metrics("flagged").item() == pytest.approx(spam.metrics("flagged").item(), rel=0.1)
    assert 0 < ev.best_threshold("recall", at_least={"precision": 0.9}, **SURE) < 1
    with pytest.warns(UserWarning, match="label every row of the sample"):
        evaluate(picked.assign(label=picked["label"].where(picked["score"] > 0.2)), **options)


def test_a_sample_without_its_weights_is_refused(mail):
    with pytest.raises(ValueError, match="that sample_to_label adds"):
        evaluate(prw.sample_to_label("score", n=200, data=mail))
