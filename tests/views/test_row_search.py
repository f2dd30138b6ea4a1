"""The table's search, filters, order, columns and download, against pandas."""

import csv
import io
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

import prwidgets as prw
from tests.support import models
from tests.support.widgets import open_tab, panels, press, preview

SIZE = 120
RANDOM = np.random.default_rng(3)
WORDS = ["Prize", "it's", 'say "hi"', "a.c", "back`tick", "50% (off)", "Ünï", "@home", "x\\y", "17"]
CASES = pd.DataFrame(
    {
        "free text": [" ".join(RANDOM.choice(WORDS, 3)) for _ in range(SIZE - 1)] + [None],
        "region": pd.Categorical(RANDOM.choice(["north", "south", None], SIZE)),
        "class": RANDOM.random(SIZE) < 0.5,
        "age": RANDOM.integers(0, 90, SIZE),
        "amount": np.where(RANDOM.random(SIZE) < 0.1, np.nan, RANDOM.integers(900, size=SIZE) / 8),
        "when": pd.date_range("2026-01-01", periods=SIZE, freq="7h", tz="Asia/Tokyo"),
        "day": pd.date_range("2026-01-01", periods=SIZE).date,
        "truth": RANDOM.random(SIZE) < 0.1,
        "p": RANDOM.random(SIZE) ** 0.2,
    },
    index=RANDOM.permutation(SIZE) + 10,
)


def table_of(data=CASES, **options):
    ev = prw.Evaluation("truth", "p", data=data)
    return ev, prw.RowTable(ev, page_size=SIZE, **options)


def cells(view, tag="th"):
    soup = BeautifulSoup(view._frame["slots"]["table"], "html.parser")
    return [[cell.get_text() for cell in row.select(tag)] for row in soup.select("tr")]


def listed(view):
    return [int(label) for (label,) in cells(view)[1:]]


def add_filter(view, column, **fields):
    at = len(view._panel.search.filters)
    press(view, "form", {"add_filter": column})
    press(view, "form", {f"{part}_{at}": text for part, text in fields.items()})
    return at


def downloaded(view):
    sent = []
    view.send = sent.append
    press(view, "download", "")
    return list(csv.reader(io.StringIO(sent[0]["text"].removeprefix("\ufeff"), newline="")))


def by_hand(rows, text):
    has_text = [
        any(
            text.lower() in str(row[name]).lower()
            for name in ("free text", "region")
            if pd.notna(row[name])
        )
        or text in (str(row["age"]), str(label))
        for label, row in rows.iterrows()
    ]
    return rows[np.array(has_text, dtype=bool)]


@given(
    st.sampled_from(["", "nor", "üNÏ", "abc", *WORDS]),
    st.sets(st.sampled_from(["region", "class", "amount", "when", "day", "free text"])),
)
def test_the_rows_and_the_query_are_those_of_pandas(text, filters):
    ev, view = table_of()
    press(view, "form", {"search": text})
    rows = by_hand(ev.rows("fp"), text)
    for column in sorted(filters):
        if column == "region":
            at = add_filter(view, column)
            press(view, "pick", f"{at} 1")
            press(view, "pick", f"{at} 2")
            rows = rows[rows.region != "north"]
        elif column == "class":
            press(view, "pick", f"{add_filter(view, column)} 1")
            rows = rows[rows["class"]]
        elif column == "amount":
            add_filter(view, column, low="12.5", high="100")
            rows = rows[rows.amount.between(12.5, 100)]
        elif column == "free text":
            add_filter(view, column, text="I")
            rows = rows[
                np.array(["i" in str(each).lower() for each in rows[column].fillna("")], bool)
            ]
        else:
            add_filter(view, column, low="2026-01-03", high="2026-01-30")
            rows = rows[rows[column].astype(str).str[:10].between("2026-01-03", "2026-01-30")]
    assert listed(view) == rows.sort_values("p", ascending=False).index.tolist()
    if text or filters:
        slots = view._frame["slots"]
        assert eval(slots["code"], {"ev": ev}).index.equals(rows.index)
        assert f"among {ev.counts.fp} false positives" in slots["extent"]
        assert f"of {len(rows)} that match" in slots["extent"] or "No match" in slots["extent"]
    view.close()


@pytest.mark.parametrize("column", ["amount", "when", "free text", "region", "p"])
def test_any_column_sorts_both_ways_with_gaps_last(column):
    ev, view = table_of()
    usual = listed(view)
    for is_ascending in (True, False):
        press(view, "sort", column)
        expected = ev.rows("fp")[column].sort_values(ascending=is_ascending)
        assert (
            CASES[column][listed(view)]
            .reset_index(drop=True)
            .equals(expected.reset_index(drop=True))
        )
    press(view, "sort", column)
    assert listed(view) == usual


def test_the_label_and_the_score_come_first_whatever_is_chosen():
    _, view = table_of(columns=["age", "region"])
    assert cells(view)[0] == ["row", "truth", "p", "age", "region"]
    press(view, "no_columns", "")
    press(view, "column", "region")
    assert cells(view)[0] == downloaded(view)[0] == ["row", "truth", "p", "region"]
    assert "free text" not in view._markup
    own = prw.RowTable(prw.Evaluation(CASES.truth.values, CASES.p.values, data=CASES[["age"]]))
    assert cells(own)[0] == ["row", "label", "score", "age"]


def test_a_rounded_score_stays_on_its_side_of_the_threshold():
    ev = prw.Evaluation([1, 1, 1, 0], [0.4999987654, 0.123456789, 1.23456789e-9, 0.9999999])
    ev.selection = "fn"
    view = prw.RowTable(ev)
    assert [row[1] for row in cells(view, "td")[1:]] == ["1.235e-09", "0.1235", "0.499999"]
    assert downloaded(view)[2][2] == "0.123456789"


def test_a_download_has_every_match_and_no_formula():
    texts = ["=1+1", " @SUM(A1)", "-2+3", "a,b\r\nc", "plain é", "\tx"]
    data = pd.DataFrame({"truth": 0, "p": 0.9, "=text": texts, "change": -1.5}, index=texts)
    view = prw.RowTable(prw.Evaluation("truth", "p", data=data), page_size=2)
    header, *rows = downloaded(view)
    assert header == ["row", "truth", "p", "'=text", "change"]
    safe = ["'=1+1", "' @SUM(A1)", "'-2+3", "a,b\r\nc", "plain é", "'\tx"]
    assert rows == [[text, "0", "0.9", text, "-1.5"] for text in safe]


def test_too_many_rows_to_download_and_a_bad_bound_are_explained():
    view = prw.RowTable(prw.Evaluation(np.zeros(200_001), np.linspace(0.6, 1, 200_001)))
    press(view, "download", "")
    assert "a download holds 200,000" in view._frame["slots"]["problem"]
    add_filter(view, "y_score", low="lots")
    assert "“lots” is not a number" in view._frame["slots"]["problem"]
    assert cells(view) == []


def test_long_text_opens_on_screen_and_is_cut_short_in_a_preview():
    _, view = table_of(CASES.assign(note="word " * 100 + "<the end>"))
    assert "&lt;the end&gt;</details>" in view._frame["slots"]["table"]
    assert "the end" not in preview(view)


def test_a_polars_table_is_searched_alike():
    data = CASES.drop(columns="when").reset_index(drop=True)
    views = [table_of(each)[1] for each in (data, pl.from_pandas(data))]
    for view in views:
        press(view, "form", {"search": "prize"})
        add_filter(view, "day", high="2026-03-01")
        add_filter(view, "amount", low="10")
        press(view, "sort", "p")
    assert listed(views[0]) == listed(views[1]) != []


@pytest.mark.parametrize("kind", ["band", "classes", "ranking", "detection"])
def test_the_tables_of_other_models_are_searched_and_sorted(kind):
    view = prw.RowTable(models.KINDS[kind](), page_size=1000)
    titles, *before = cells(view, "th, td")
    add_filter(view, titles[-1])
    press(view, "sort", titles[-1])
    assert sorted(cells(view, "th, td")[1:]) == sorted(before)
    press(view, "form", {"search": "no such text"})
    assert view._frame["slots"]["extent"].startswith(f"No match, among {len(before)}")
    assert downloaded(view)[1:] == []


def many_classes():
    names = [f"class {n}" for n in range(30)]
    return prw.ClassificationReport(prw.MulticlassEvaluation.from_labels(names, names[::-1]))


def many_queries():
    queries = np.repeat([f"class {n}" for n in range(30)], 2)
    ranking = prw.RankingEvaluation([1, 0] * 30, [0.9, 0.1] * 30, query=queries)
    return open_tab(prw.Explorer(ranking), "Queries")


def many_groups():
    ev = prw.Evaluation([1, 0] * 30, [0.9, 0.1] * 30)
    return prw.Explorer(
        prw.Comparison.from_groups(ev, np.repeat([f"class {n}" for n in range(30)], 2))
    )


@pytest.mark.parametrize("make", [many_classes, many_queries, many_groups])
def test_long_lists_of_names_are_searched(make):
    panel = next(each for each in panels(make()) if 'name="search"' in each._markup)
    search = partial(press, panel, "form")
    search({"search": "SS 2"})
    assert "of 11 that match, among 30" in panel._frame["slots"]["extent"]
    assert "class 21" in preview(panel)
    assert "class 11" not in preview(panel)
    search({"search": "nothing"})
    assert panel._frame["slots"]["extent"].startswith("No match")
