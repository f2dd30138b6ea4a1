"""The list of slices on screen and in a saved page."""

import numpy as np
import pandas as pd
import pytest

import prwidgets as prw
from prwidgets._models.evaluation import slices
from tests.export.test_export import everything_in
from tests.support.widgets import find, open_tab, panels, press, preview, words

HOSTILE = "<img src=x onerror=alert(1)>"
# Of 40 rural positives, 30 score 0.2 and 6 score 0.4. Of 160 others, 16 score 0.2.
SCORES = np.repeat([0.2, 0.4, 0.9, 0.2, 0.9, 0.1], [30, 6, 4, 16, 144, 50])


def evaluation(area="rural"):
    areas = np.repeat([area, "town", area, "town"], [40, 160, 10, 40])
    cases = pd.DataFrame({"label": np.arange(250) < 200, "score": SCORES, "area": areas})
    return prw.Evaluation("label", "score", data=cases)


@pytest.fixture
def searches(monkeypatch):
    made, real = [], slices.find_slices
    monkeypatch.setattr(slices, "find_slices", lambda *given: made.append(1) or real(*given))
    return made


def test_the_figures_follow_the_threshold_and_the_list_waits_to_be_searched_again(searches):
    ev = evaluation()
    view = prw.SliceTable(ev)
    assert (
        "Misses 90 of every 100 positive rows where area is rural, "
        "against 10 of every 100 elsewhere" in words(view)
    )
    ev.threshold = 0.3
    assert "Misses 75 of every 100 positive rows where area is rural" in words(view)
    assert "found at a threshold of 0.5" in words(view)
    ev.threshold = 0.15
    assert len(searches) == 1
    press(find(view, "search"), "search", "")
    assert "Nothing stands out" in words(view)
    assert "at a threshold of 0.15" in words(view)


def test_a_hidden_tab_makes_no_search(searches):
    ev = evaluation()
    explorer = prw.Explorer(ev)
    assert not searches
    open_tab(explorer, "Slices")
    open_tab(explorer, "Curves")
    ev.threshold = 0.3
    ev.update(y_score=np.where(SCORES == 0.4, 0.9, SCORES))
    assert len(searches) == 1
    assert "Misses 75 of every 100" in words(open_tab(explorer, "Slices"))
    assert len(searches) == 2


def test_a_slice_opens_its_rows_and_its_curves():
    view = prw.SliceTable(evaluation())
    press(find(view, "search"), "rows", "0")
    assert "of 36 that match, among 52 false negatives" in words(view)
    press(find(view, "search"), "curves", "0")
    assert "The slice is where area is rural" in words(view)
    assert "that match" not in words(view)


def test_in_an_explorer_the_rows_open_in_their_own_tab():
    explorer = prw.Explorer(evaluation())
    press(panels(open_tab(explorer, "Slices"))[0], "rows", "0")
    assert explorer.children[-1]._node.choice.chosen == "Rows"
    assert "of 36 that match" in words(open_tab(explorer, "Rows"))


def test_an_update_closes_the_curves_of_a_slice_that_is_gone():
    ev = evaluation()
    view = prw.SliceTable(ev)
    press(find(view, "search"), "curves", "0")
    ev.update(y_score=np.repeat([0.9, 0.1], [200, 50]))
    assert "rural" not in words(view)


def test_without_a_table_the_tab_says_what_it_needs():
    explorer = prw.Explorer(prw.Evaluation(np.arange(250) < 200, SCORES))
    assert "data=frame" in words(open_tab(explorer, "Slices"))


def test_one_class_of_many_has_the_tab():
    scores = np.column_stack([SCORES, (1 - SCORES) * 0.7, (1 - SCORES) * 0.3])
    table = evaluation().rows().sort_index()[["area"]]
    labels = np.repeat(["a", "b", "c"], [200, 30, 20])
    model = prw.MulticlassEvaluation(labels, scores, labels=list("abc"), data=table)
    assert "where area is rural" in words(open_tab(prw.Explorer(model.one_vs_rest("a")), "Slices"))


def test_a_value_stays_text():
    view = prw.SliceTable(evaluation(HOSTILE))
    assert HOSTILE in words(view)
    assert HOSTILE not in preview(view) + panels(view)[0]._markup


@pytest.mark.parametrize("view_class", [prw.SliceTable, prw.Explorer])
def test_a_saved_page_holds_slices_only_with_the_rows(view_class, tmp_path):
    def saved(**options):
        prw.to_html(view_class(evaluation("Ultima Thule")), tmp_path / "page.html", **options)
        return everything_in((tmp_path / "page.html").read_text(encoding="utf-8"))

    assert "area is Ultima Thule" in saved(rows=True)
    if view_class is prw.Explorer:
        assert "Ultima Thule" not in saved()
    else:
        with pytest.raises(ValueError, match="rows=True"):
            saved()
