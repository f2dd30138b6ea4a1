"""Files hold every model, group and class by name, or say what they leave out."""

import re

import numpy as np
import pytest
from bs4 import BeautifulSoup

import prwidgets as prw
from tests.support.models import KINDS, classes, groups, models, ranking
from tests.support.records import record_of, saved_data
from tests.support.widgets import open_tab, words


@pytest.fixture
def saved(tmp_path):
    def saved(model_or_view, suffix, **options):
        save = prw.to_html if suffix == "html" else prw.to_svg
        save(model_or_view, path := tmp_path / f"file.{suffix}", **options)
        soup = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
        return " ".join(soup.get_text(" ").split())

    return saved


@pytest.mark.parametrize("suffix", ["html", "svg"])
@pytest.mark.bulk
def test_every_group_and_class_is_named(saved, suffix):
    mail = prw.datasets.spam()
    mail = mail.assign(site=[f"site{row % 10}" for row in mail.index], shift=mail.index // 10 % 2)
    ev = prw.Evaluation("label", "score", data=mail, pos_label="spam")
    text = saved(prw.Comparison.from_groups(ev, ["site", "shift"]), suffix)
    assert "20 groups by site and shift" in text
    assert len(set(re.findall(r"site\d, \d", text))) == 20
    assert "Largest gap" in text
    assert len(set(re.findall(r"\bc\d+\b", saved(classes(count=100), suffix)))) == 100


@pytest.mark.bulk
@pytest.mark.parametrize("suffix", ["html", "svg"])
def test_what_does_not_fit_is_said(saved, suffix):
    assert "1 to 100 of 120 groups" in saved(groups(count=120), suffix)
    assert "1 to 200 of 250 classes" in saved(classes(count=250), suffix)
    nine = prw.Comparison({f"m{index}": prw.Evaluation([0, 1], [0.2, 0.9]) for index in range(9)})
    for whole_or_part in (nine, prw.RocCurve(nine), prw.FScoreMap(nine)):
        assert "8 of 9 are drawn. Left out: m8." in saved(whole_or_part, suffix)


def test_a_page_names_the_tabs_that_it_lacks(saved, lemons):
    assert "this file leaves out: Rows, Slices." in saved(lemons, "html")


def test_a_comparison_lists_both_mistakes_of_each_model(saved):
    both = models()
    text = saved(both, "html", rows=True)
    for name, ev in both.items():
        listed = text.partition(f"Mistakes of {name}")[2]
        assert f"of {ev.counts.fp} false positives" in listed
        assert f"of {ev.counts.fn} false negatives" in listed
    assert f"of {groups()._groups.whole.counts.fn} false negatives" in saved(
        groups(), "html", rows=True
    )


def test_many_classes_list_every_kind_of_mistake(saved):
    ev = classes()
    ev.threshold = 0.4
    listed = re.findall(r"of (\d+) rows: really", saved(ev, "html", rows=True))
    right = np.trace(ev.matrix.to_numpy())
    assert sum(map(int, listed)) == 600 - right


def test_a_search_lists_the_mistakes_of_all_its_queries(saved):
    ev = ranking()
    hits = round(ev.metrics_by_query()["precision"].sum() * 10)
    text = saved(ev, "html", rows=True)
    assert f"of {150 - hits} results in the top k that are not relevant" in text
    assert f"of {int(ev._state.data.gains.sum()) - hits} relevant results below" in text


def test_a_page_says_that_it_lists_rows_only_if_it_does(saved, lemons):
    assert "lists no rows" in saved(prw.ConfusionMatrix(lemons), "html", rows=True)
    assert "file lists rows" in saved(lemons, "html", rows=True)


def test_one_query_stands_beside_the_whole_each_named(saved):
    ev = ranking()
    of_all = ev.metrics("recall").item()
    ev.selection = "q4"
    whole, _, query = record_of(ev).partition("The query q4")
    assert f"Recall at k {of_all:.3f}" in whole.partition("The mean of all 15 queries")[2]
    assert "40 results, 16 relevant" in query
    assert f"Recall at k {ev.metrics_by_query().loc['q4', 'recall']:.3f}" in query
    assert "Showing the query q4" in saved(ev, "svg")


def test_a_figure_names_each_models_matrix_and_threshold(saved):
    both = models()
    both["old"].threshold = 0.25
    text = saved(both, "svg")
    assert "spam new Flag as spam when score ≥ 0.50 flagged spam" in text
    assert "old Flag as spam when score ≥ 0.25 flagged spam" in text


@pytest.mark.parametrize("suffix", ["html", "svg"])
def test_the_users_title_and_labels_are_kept(saved, lemons, suffix):
    view = prw.PrecisionRecallCurve(lemons)
    view.figure.title = "Figure <2>"
    view.figure.axes[0].label, view.figure.axes[1].label = "Found", "Right"
    lemons.prevalence = 0.1
    assert [axis.label for axis in view.figure.axes] == ["Found", "Right"]
    assert re.search("Figure <2>.* Found Right", saved(view, suffix))


def test_a_guarantee_comes_with_its_conditions_and_explains_a_wider_range(spam):
    goal = {"at_least": {"recall": 0.9}, "confidence_level": 0.95}
    spam.threshold = spam.best_threshold("precision", **goal)
    low = spam.intervals("recall")["low"].item()
    assert low < 0.9
    text = record_of(spam)
    assert f"recall reaches {low:.3f}, past the guaranteed 0.9. That is no conflict" in text
    decide = words(open_tab(prw.Explorer(spam), "Decide"))
    for condition in ("independent", "same source at the same base rate", "not fitted"):
        assert condition in text
        assert condition in decide


def test_the_spam_page_is_small(spam, tmp_path):
    prw.to_html(spam, tmp_path / "page.html")
    assert (tmp_path / "page.html").stat().st_size <= 250_000


# A table of periods has the same markup as one of rows.
@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "periods"])
def test_what_a_page_packs_holds_no_rows_unless_asked(kind, tmp_path):
    prw.to_html(KINDS[kind](), path := tmp_path / "page.html")
    assert "Table of rows" not in str(saved_data(path)) + path.read_text("utf-8")
