"""The same tests on every engine, against the same rows in memory."""

import copy

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prwidgets as prw
from prwidgets._data.engine import query, source
from tests.inputs.engine.tables import assert_same_counts, both, scored
from tests.support.widgets import every_tab, open_tab, words

AREAS = ["roc_auc", "average_precision"]


def assert_areas_within_bounds(lazy, eager):
    for name in AREAS:
        metric = lazy._state.available(name)
        error = lazy._state.max_error(metric) + 1e-12
        assert lazy._state.value(metric) == pytest.approx(
            eager.metrics(name).item(), abs=error, nan_ok=True
        )


@pytest.mark.parametrize(("dtype", "weights"), [("f4", None), ("f8", "w")])
def test_counts_are_exact_at_every_stop_and_one_query_away_elsewhere(
    engine, queries, dtype, weights
):
    lazy, eager = both(engine, scored(dtype), sample_weight=weights)
    prw.Explorer(lazy).close()
    assert_same_counts(lazy, eager, lazy._state.stops().values)
    assert_same_counts(lazy, eager, np.arange(102) / 100)
    assert len(queries) == 2
    sweep = lazy._state.data.sweep
    lazy.threshold = eager.threshold = np.median(sweep.highs[sweep.highs > sweep.lows][:101])
    assert (lazy.counts, len(queries)) == (eager.counts, 3)

    with pytest.warns(UserWarning, match="approximate: roc_auc to within 0.000"):
        assert max(lazy.metrics(AREAS).attrs["max_error"].values()) < 0.003
    for lazy.prevalence in (None, 0.01):
        eager.prevalence = lazy.prevalence
        assert_areas_within_bounds(lazy, eager)
    names = ["precision", "f1", "brier", *AREAS]
    np.testing.assert_allclose(lazy.intervals(names), eager.intervals(names), atol=0.015)
    assert lazy.metrics("brier").item() == pytest.approx(eager.metrics("brier").item())
    assert "≈" in words(prw.RocCurve(lazy))


def test_choosing_groups_rows_and_export(engine, queries, tmp_path):
    lazy, eager = both(engine, scored())
    goal = {"at_least": {"precision": 0.8}, "confidence_level": 0.95}
    eager.threshold = eager.best_threshold("recall", **goal)
    lazy.threshold = lazy.best_threshold("recall", **goal)
    assert lazy.recall == pytest.approx(eager.recall, abs=0.01)
    prw.to_html(lazy, tmp_path / "review.html")
    assert len(queries) == 2

    towns = [prw.Comparison.from_groups(ev, "town") for ev in (lazy, eager)]
    lazy.threshold = eager.threshold = 0.99123456
    prw.Explorer(towns[0]).close()
    pd.testing.assert_frame_equal(*(groups.metrics(["precision", "flagged"]) for groups in towns))
    assert len(queries) <= 6
    found, expected = (groups["(missing)"].rows("fp")["s"] for groups in towns)
    assert found.tolist() == sorted(expected, reverse=True)
    with pytest.warns(UserWarning, match="only the 1,000"):
        assert lazy.rows("tn")["s"].tolist() == sorted(eager.rows("tn")["s"])[:1000]
    view = prw.Explorer(lazy)
    every_tab(view)
    assert f"of {lazy.counts.fp} false positives" in words(open_tab(view, "Rows"))
    view.close()


@pytest.mark.parametrize(
    "change",
    [
        {"s": [0.9, np.nan, np.nan, 0.1]},
        {"s": [0.9, np.inf, 0.2, 0.1]},
        {"s": ["0.9", "0,8", "0.2", "0.1"]},
        {"y": ["fraud", "ok", None, " "]},
        {"y": ["fraud", "ok", "unsure", "ok"]},
        {"w": [1, -1, 1, 1]},
    ],
    ids=str,
)
def test_errors_are_those_of_memory_without_the_row_names(engine, change):
    data = pd.DataFrame({"y": ["fraud", "ok"] * 2, "s": [0.9, 0.8, 0.2, 0.1], "w": 1} | change)
    messages = []
    for table in (engine(data), data):
        with pytest.raises(ValueError, match=r"y_|sample_") as caught:
            prw.Evaluation("y", "s", data=table, pos_label="fraud", sample_weight="w")
        messages.append(
            pd.Series(str(caught.value)).replace(r" \(rows? .*?\)", "", regex=True).item()
        )
    # Only rows in memory can be kept without a score.
    assert messages[0] == messages[1].partition(" If a row with no score")[0]


def test_messy_rows_are_read_as_in_memory(engine):
    data = pd.DataFrame(
        {
            "y": ["fraud", "Fraud ", "ok", None, "ok", "ok"],
            "s": ["0.9", " 0.2", "7e-1", None, "", "0"],
        }
    )
    with pytest.warns(UserWarning, match="differ only in case"):
        lazy, eager = both(engine, data, missing="drop")
    assert lazy.counts == eager.counts == prw.Counts(tp=1, fp=1, fn=1, tn=1)
    assert "1 row with missing values left out" in words(prw.ConfusionMatrix(lazy))


@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError])
def test_a_failed_query_leaves_the_model_as_it_was(monkeypatch, failure):
    def fail(*_):
        raise failure

    data = pd.DataFrame({"y": [1, 0, 1, 0], "s": [0.5551, 0.5553, 1, 0]})
    ev = prw.Evaluation("y", "s", data=pl.from_pandas(data).lazy())
    with monkeypatch.context() as patch:
        patch.setattr(source, "fetch", fail)
        with pytest.raises(failure):
            ev.threshold = 0.5552
        assert (ev.threshold, ev.counts.tp) == (0.5, 2)
    ev.threshold = 0.5552
    assert copy.copy(ev).counts == prw.Counts(tp=1, fp=1, fn=1, tn=1)


def test_long_work_shows_progress(capsys, monkeypatch):
    monkeypatch.setattr(query, "PATIENCE_S", 0)
    prw.Evaluation("y", "s", data=pl.LazyFrame({"y": [0, 1], "s": [1, 2]}))
    assert "Counting the scores" in capsys.readouterr().err


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.booleans(), st.integers(-3000, 3000)), min_size=1, max_size=60),
    st.sampled_from([1e-9, 1e-4, 1, 1e7]),
    st.sampled_from([0, 1, 1e6]),
    st.sampled_from(["f4", "f8"]),
)
def test_any_scale_counts_exactly_and_keeps_its_bounds(rows, scale, outlier, dtype):
    data = pd.DataFrame([*rows, (False, outlier / scale)], columns=["y", "s"])
    data["s"] = (data["s"] * scale).astype(dtype)
    lazy, eager = both(lambda table: pl.from_pandas(table).lazy(), data, pos_label=True)
    stops = lazy._state.stops().values
    assert_same_counts(lazy, eager, [*stops, *data["s"][:5].astype(float)])
    assert_areas_within_bounds(lazy, eager)


def test_a_hidden_list_of_rows_runs_no_query(engine, queries):
    lazy, _ = both(engine, scored("f8"))
    explorer = prw.Explorer(lazy)
    open_tab(explorer, "Rows")
    open_tab(explorer, "Curves")
    queries.clear()
    for lazy.threshold in (0.1, 0.2, 0.3, 0.4, 0.6):
        assert queries == []
    open_tab(explorer, "Rows")
    assert len(queries) == 1
    explorer.close()
