"""Tables show the user's values, and words stay true after every move."""

import re

import numpy as np
import pandas as pd
import pytest

import prwidgets as prw
from prwidgets._core.metrics.table import find_threshold_metric
from prwidgets._stats.gaps import largest_gaps
from tests.support.models import classes, models
from tests.support.widgets import find, open_tab, panels, press, tables, words

VALUES = {"amount": [9482363.65, 1700002827.5], "id": [9007199254743819, None]}


@pytest.mark.parametrize("library", ["pandas", "polars", "polars lazy", "duckdb"])
def test_rows_hold_the_users_own_values(library):
    columns = {"y": [0, 0, 1], "s": [0.9, 0.8, 0.7]} | {k: [*v, v[0]] for k, v in VALUES.items()}
    data = pd.DataFrame(columns | {"id": pd.array(columns["id"], dtype="Int64")})
    if library == "duckdb":
        data = pytest.importorskip("duckdb").from_df(data)
    elif library != "pandas":
        data = pytest.importorskip("polars").DataFrame(columns)
        data = data.lazy() if "lazy" in library else data
    ev = prw.Evaluation("y", "s", data=data)
    text = words(prw.RowTable(ev, render_row=lambda row: f"#{row['id']}#"))
    assert "#9007199254743819# 0 0.9 9482363.65 9007199254743819" in text
    assert "1700002827.5" in text


def test_columns_that_are_not_shown_can_be_asked_for():
    table = pd.DataFrame(np.eye(44)[:2], columns=[f"c{index}" for index in range(44)])
    rows = open_tab(prw.Explorer(prw.Evaluation([0, 1], "c0", data=table.assign(c0=1.0))), "Rows")
    assert "Not shown: 14 more columns." in words(rows)
    press(find(rows, "all_columns"), "all_columns", "")
    assert ("c43" in words(rows), "Not shown" in words(rows)) == (True, False)


def test_no_column_comes_and_goes_between_pages():
    y = np.arange(40) < 25
    both = prw.Comparison(
        {"a": prw.Evaluation(y, y * 1.0), "b": prw.Evaluation(y, 0.1 + 0.6 * ~y + y / 9)}
    )
    rows, headings = open_tab(prw.Explorer(both), "Disagreements"), set()
    for _ in range(4):
        headings.add(tuple(re.findall('"sort" value="([^"]*)', rows._frame["slots"]["table"])))
        press(rows, "page", "1")
    (only,) = headings
    assert {"flagged by", "who is right"} <= set(only)


def test_letting_a_cell_go_keeps_its_rows(spam):
    view = prw.Explorer(spam)
    for _ in range(2):
        press(find(view, "select"), "select", "fn")
    assert spam.selection is None
    assert "of 152 false negatives" in words(view)


def weighted():
    mail = prw.datasets.spam().iloc[::8]
    weights = np.full(len(mail), 0.001)
    return prw.Evaluation("label", "score", data=mail, pos_label="spam", sample_weight=weights)


def test_weights_are_not_called_rows():
    ev = weighted()
    text = words(prw.Explorer(ev))
    assert f"By weight, {ev.precision:.1%} of the flagged rows really are spam" in text
    low, high = ev.intervals("precision").iloc[0][["low", "high"]]
    assert f"{low:.3f} to {high:.3f}" in text


def test_the_difference_of_weighted_models_can_be_had_on_the_screen():
    both = prw.Comparison({"a": weighted(), "b": weighted()})
    both["b"].threshold = 0.9
    view = open_tab(prw.Explorer(both), "Difference")
    assert f"{both.difference('a', 'b', 'recall').low:+.3f} to" in words(view)
    both["b"].threshold = 0.8
    assert f"{both.difference('a', 'b', 'recall').low:+.3f} to" in words(view)


@pytest.mark.parametrize(
    ("prevalence", "fields", "advice"),
    [
        (0.02, {}, "Press “Use the data's own” under Base rate"),
        (None, {"limit1": "flagged", "bound1": "0.5"}, "as a number of rows"),
        (None, {"confidence": "0.95"}, "write 0.95 as 95"),
        (None, {"bound0": "1,250"}, "no commas"),
        (None, {"limit1": "flagged", "bound1": "nan"}, "Type a number"),
    ],
)
def test_decide_gives_advice_that_works_in_its_tab(spam, prevalence, fields, advice):
    spam.prevalence = prevalence
    form = find(open_tab(prw.Explorer(spam), "Decide"), "apply")
    press(form, "form", fields)
    slots = form._frame["slots"]
    assert slots["guaranteed_headline"] == "No threshold"
    assert advice in slots["outcome"]
    assert not re.search(r"prevalence|confidence_level|flag_rate|at_most", slots["outcome"])


def test_decide_says_expected_at_another_base_rate(spam):
    spam.prevalence = 0.02
    text = words(open_tab(prw.Explorer(spam), "Decide"))
    assert "Best expected at a base rate of 2%" in text
    assert "on this data" not in text.replace("On new data", "")


def test_lined_up_goes_once_it_is_no_longer_so():
    both = models()
    view = prw.Explorer(both)
    press(find(view, "line_up"), "line_up", "recall")
    assert "Lined up at" in words(view)
    both["old"].threshold += 0.1
    assert "Lined up at" not in words(view)


def test_a_tiny_group_does_not_set_the_largest_gap():
    hits = {"a": (90, 100), "b": (60, 80), "c": (0, 1), **{f"d{i}": (24, 30) for i in range(12)}}
    flags = np.concatenate([np.arange(rows) < hit for hit, rows in hits.values()])
    names = np.repeat(list(hits), [rows for _, rows in hits.values()])
    ev = prw.Evaluation.from_labels(np.ones(len(flags), dtype=bool), flags)
    slots = find(prw.Explorer(prw.Comparison.from_groups(ev, names)), "open")._frame["slots"]
    assert slots["gap1"] == "0.150"
    assert slots["between1"] == "b (n = 80) to a (n = 100). Too small: 1 group"
    assert slots["gap_range1"].startswith("−")
    assert (slots["gap2"], slots["gap_range2"]) == ("cannot say", "")


def test_the_gap_of_two_groups_has_newcombes_interval():
    # Newcombe (1998), Statistics in Medicine 17, example (a): 56/70 against 48/80.
    two = [prw.Evaluation.from_counts(tp=tp, fn=fn, fp=0, tn=0) for tp, fn in ((56, 14), (48, 32))]
    (gaps,) = largest_gaps([find_threshold_metric("recall")], [ev._state for ev in two], None)
    assert np.ravel(gaps.interval) == pytest.approx([0.0524, 0.3339], abs=5e-5)


def test_chance_alone_seldom_gives_a_gap_whose_range_leaves_out_0():
    random, recall, wrong = np.random.default_rng(0), find_threshold_metric("recall"), 0
    for _ in range(300):
        sizes = random.integers(20, 200, 12)
        groups = [
            prw.Evaluation.from_counts(tp=tp, fn=size - tp, fp=0, tn=0)._state
            for size, tp in zip(sizes, random.binomial(sizes, 0.7), strict=True)
        ]
        wrong += largest_gaps([recall], groups, None)[0].interval[0].item() > 0
    assert wrong / 300 <= 0.07


@pytest.mark.parametrize("threshold", [0.05, 0.1, 0.25])
def test_many_classes_are_in_order_at_each_threshold(threshold):
    ev = classes(count=100)
    view = prw.Explorer(ev)
    confusions, report = (
        next(panel for panel in panels(view) if slot in panel._frame["slots"])
        for slot in ("cell0", "class0")
    )
    stop = ev._state.stops().values.tolist().index(threshold)
    played = {
        slot: texts[stop] for p in (confusions, report) for slot, texts in tables(p)[0].items()
    }
    ev.threshold = threshold
    by_class = ev.report().iloc[:100]
    mistakes = ev.matrix.iloc[:, :100].mask(np.eye(100, dtype=bool), 0)
    for slots in (played, confusions._frame["slots"] | report._frame["slots"]):
        names = [slots[f"class{line}"] for line in range(12)]
        assert by_class.loc[names, "f1"].tolist() == sorted(by_class["f1"].dropna())[:12]
        largest = sorted(mistakes.to_numpy().ravel())[::-1][:10]
        assert [int(slots[f"count{line}"]) for line in range(10)] == largest
        for line in np.flatnonzero(largest):
            assert mistakes.loc[slots[f"actual{line}"], slots[f"predicted{line}"]] == largest[line]
        undefined = by_class["precision"].isna().sum()
        assert (f"{undefined} for Precision" in slots["left_out"]) == (undefined > 0)
