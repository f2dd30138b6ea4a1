"""Pickles that releases have written must open for ever."""

import io
import pickle
import pickletools
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

import prwidgets as prw
from tests.support.records import record_of

STORED = Path(__file__).parents[1] / "stored"
TABLE = {
    "y": [1, 1, 0, 1, 0, 0, 1, 0],
    "s": [0.95, 0.85, 0.8, 0.7, 0.55, 0.4, 0.3, 0.1],
    "old": [0.9, 0.2, 0.8, 0.6, 0.1, 0.7, 0.5, 0.3],
    "w": [1.0, 2.0, 1.0, 0.5, 3.0, 1.0, 1.0, 2.0],
    "g": list("aabbabab"),
}


class WithOwnTables(pickle.Unpickler):
    """The files hold a name in place of each table, so that they outlive pandas' own format."""

    def persistent_load(self, name):
        return pd.DataFrame(TABLE) if name == "pandas" else pl.LazyFrame(TABLE)


def opened(name):
    return WithOwnTables(io.BytesIO((STORED / f"{name}.pickle").read_bytes())).load()


def every_class(stored_format):
    return opened(f"format_{stored_format}_every_class")


@pytest.mark.parametrize("is_saved_again", [False, True])
@pytest.mark.parametrize("stored_format", [1, 2])
def test_every_class_opens_whole(stored_format, is_saved_again):
    kept = every_class(stored_format)
    if is_saved_again:
        kept = pickle.loads(pickle.dumps(kept))
    for name in ("weighted", "engine"):
        assert (kept[name].threshold, kept[name].counts) == (
            0.85,
            prw.Counts(tp=3, fp=0, fn=1.5, tn=7),
        )
    assert kept["weighted"].costs == prw.Costs(fp=2, fn=3)
    assert "with recall at least 0.5" in record_of(kept["weighted"])
    assert "The highest F1" in record_of(kept["engine"])
    assert "With 60% confidence" in record_of(kept["parent"])
    assert kept["groups"].metrics("flagged")["flagged"].to_dict() == {"a": 2, "b": 0}
    kept["parent"].threshold = 0.6
    assert kept["groups"].metrics("flagged")["flagged"].to_dict() == {"a": 2, "b": 2}
    assert kept["engine_groups"].metrics("recall")["recall"].to_dict() == {"a": 0.75, "b": 0}
    assert kept["models"]["old"].threshold == 0.55
    assert (kept["classes"].threshold, kept["classes"].metrics("accuracy").item()) == (5, 2 / 3)
    assert kept["ranking"].metrics(["precision", "recall"]).tolist() == [0.75, 0.375]
    assert (type(kept["counts"]), type(kept["costs"])) == (prw.Counts, prw.Costs)
    assert (kept["difference"].estimate, kept["difference"].method) == (0.25, "paired McNemar")


def test_format_2_keeps_a_groups_base_rate_and_the_group_of_a_goal():
    groups = every_class(2)["groups_with_settings"]
    assert (groups["a"].prevalence, groups["b"].prevalence) == (0.01, None)
    assert "The highest F1, in the group b" in record_of(groups)


def test_new_pickles_name_only_the_public_package():
    content = pickle.dumps([every_class(1), prw.UnreachableTarget("no")])
    texts = {value for _, value, _ in pickletools.genops(content) if isinstance(value, str)}
    assert {text for text in texts if "prwidgets" in text} == {"prwidgets"}


def test_an_error_of_format_1_opens():
    error = pickle.loads(b"cprwidgets._core.selection\nUnreachableTarget\n(Vno\ntR.")
    assert (type(error), str(error)) == (prw.UnreachableTarget, "no")


def test_a_pickle_from_a_later_release_says_so():
    with pytest.raises(ValueError, match="newer prwidgets"):
        prw.Evaluation.__new__(prw.Evaluation).__setstate__({"format": 99})


def test_the_settings_of_format_1_are_kept(tmp_path):
    ev, groups, both, classes, ranking = pickle.loads((STORED / "format_1.pickle").read_bytes())
    assert (
        repr(ev)
        == "Evaluation('Kept', threshold=0.7, prevalence=0.25, tp=1.5, fp=2.25, fn=0, tn=2.25)"
    )
    assert (ev.costs, ev.selection, ev.rows("fp").index.tolist()) == (prw.Costs(fn=9), "fp", [1])
    prw.to_html(ev, tmp_path / "kept.html")
    assert "The highest recall, with precision at least 0.6" in (tmp_path / "kept.html").read_text(
        "utf-8"
    )
    ev.threshold = 0.85
    assert groups.metrics("flagged")["flagged"].to_dict() == {"a": 1, "b": 0}
    assert both.metrics("recall")["recall"].to_dict() == {"labels": 0.5, "counts": 0.8}
    assert (classes.threshold, classes.selection, classes.matrix.loc["b", "a"]) == (
        2.5,
        ("b", "a"),
        1,
    )
    assert (ranking.k, ranking.selection, ranking.metrics("recall").item()) == (1, "q", 0.25)


def test_a_stored_check_opens():
    check = pickle.loads((STORED / "format_2_check.pickle").read_bytes())
    assert check.status == "fails"
    assert str(check).startswith("The goal of precision at least 0.9 fails: it is 0.5")
    assert check.table.loc["precision", ["side", "limit"]].tolist() == ["at least", 0.9]
    assert b"prwidgets._" not in pickle.dumps(check)


def test_format_3_keeps_the_notes_on_the_input_and_on_the_search():
    kept = opened("format_3_notes")
    assert "Left out 1 row (row 2) with neither a true label" in record_of(kept["doubtful"])
    assert "Reviews cost nothing" in record_of(kept["band"])


def test_format_2_keeps_a_goal_that_was_taken_from_a_decision():
    kept = opened("format_2_goal_from_decision")
    for models in (kept, pickle.loads(pickle.dumps(kept))):
        ev, band, weeks = models["evaluation"], models["band"], models["periods"]
        assert [ev.decision.to_dict(), band.decision.to_dict()] == kept["decisions"]
        assert "chosen on 8 other rows" in record_of(band)
        assert str(ev.decision.check(weeks)) in record_of(weeks)
        ev.threshold = 0.1
        ev.threshold = 0.6
        assert weeks.decision.to_dict() == kept["decisions"][0]
