"""After an update, every open view reads as a new view of a new evaluation does."""

import gc
import weakref

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

import prwidgets as prw
from prwidgets._render.evaluation.decide.goal import GoalPanel
from prwidgets._views.base.chart_view import ChartView
from prwidgets._views.base.panel_view import PanelView
from tests.support.widgets import open_tab, panels, press, registry, tables, words

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def make_cases():
    random = np.random.default_rng(5)
    is_spam = random.random(150) < 0.4
    margin = random.normal(size=150) + 2.5 * is_spam - 1
    return pd.DataFrame(
        {
            "label": np.where(is_spam, "spam", "ham"),
            "score": np.round(1 / (1 + np.exp(-margin)), 1),
            "other": np.round(1 / (1 + np.exp(-margin - random.normal(size=150))), 1),
            "margin": np.round(margin),
            "region": random.choice(["east", "north", "south"], 150),
            "shop": random.integers(14, size=150),
            "day": pd.Timestamp("2026-01-01")
            + pd.to_timedelta(random.integers(120, size=150), "D"),
            "amount": random.integers(1, 9, size=150),
        }
    )


CASES = make_cases()
TABLES = {
    "all": CASES,
    "north": CASES[CASES.region == "north"],
    "few shops": CASES[CASES.shop < 5],
    "spring": CASES[CASES.day >= "2026-03-01"],
    "corrected": CASES.assign(label=CASES.label.mask(CASES.index < 20, "ham")),
}
STEPS = st.one_of(
    st.tuples(st.just("data"), st.sampled_from(list(TABLES))),
    st.tuples(st.just("y_score"), st.sampled_from(["score", "other", "margin"])),
    st.tuples(st.just("sample_weight"), st.sampled_from([None, "amount"])),
    st.tuples(st.just("threshold"), st.sampled_from([0.3, 0.55, 0.8])),
    st.tuples(st.just("costs"), st.sampled_from([None, prw.Costs(fp=1, fn="amount")])),
    st.tuples(st.just("decide"), st.none()),
    st.tuples(st.just("model"), st.sampled_from(["groups", "shops", "own", "periods", "band"])),
)
DERIVED = {
    "itself": lambda ev: ev,
    "groups": lambda ev: prw.Comparison.from_groups(ev, "region"),
    "shops": lambda ev: prw.Comparison.from_groups(ev, "shop"),
    "own": lambda ev: prw.Comparison.from_groups(ev, "shop", shared_threshold=False),
    "periods": lambda ev: prw.Comparison.from_periods(ev, "day", freq="M"),
    "band": lambda ev: prw.ReviewBand(ev, low=0.2, high=0.7),
    "models": lambda ev: prw.Comparison({"live": ev, "fixed": evaluation()}),
}


def evaluation(y_score="score", data="all", **options):
    return prw.Evaluation("label", y_score, data=TABLES[data], pos_label="spam", **options)


def reading(view):
    """All that a page gets of the panels on show: their words, frames, tables and marks."""
    if isinstance(view, PanelView):
        assert not view._fault
        slots = view._frame["slots"]
        soup = BeautifulSoup(view._markup, "html.parser")
        for slot in soup.select("[data-text], [data-html]"):
            slot.clear()
        return [(soup.get_text(" ").split(), slots, tables(view))]
    found = []
    if isinstance(view, ChartView):
        found = [[(type(m), str(m.x.tolist()), str(m.y.tolist())) for m in view.figure.marks]]
    for child in getattr(view, "children", ()):
        if child.layout.display != "none":
            found += reading(child)
    return found


def explorer(model, tab):
    view = prw.Explorer(model)
    # The list of slices stays as it was found when the threshold moves, so it is left aside.
    titles = [each for each in getattr(view.children[-1]._node, "titles", ()) if each != "Slices"]
    if titles:
        open_tab(view, titles[tab % len(titles)])
    return view


def goal_forms(view):
    return [each._panel.form for each in panels(view) if isinstance(each._panel, GoalPanel)]


def assert_reads_as_new(view, new_model, tab):
    new = explorer(new_model, tab)
    # A form opens at the goal that is then in force, and from there on it is the user's own.
    for mine, theirs in zip(goal_forms(view), goal_forms(new), strict=True):
        theirs.fill_in(mine.fields)
    for mine, theirs in zip(reading(view), reading(new), strict=True):
        assert mine == theirs
    assert words(view) == words(new)
    new.close()


@pytest.mark.slow
@settings(max_examples=12)
@given(st.lists(STEPS, min_size=4, max_size=6), st.integers(0, 3))
def test_any_sequence_of_changes_leaves_every_view_as_a_new_one(steps, tab):
    ev, arguments = evaluation(), {}
    open_models = {"itself": ev}
    views = {"itself": explorer(ev, tab)}
    has_goal = False
    for kind, value in steps:
        if kind == "model" and value not in views:
            open_models[value] = DERIVED[value](ev)
            if value == "own":
                open_models[value].thresholds = ev.threshold
            views[value] = explorer(open_models[value], tab)
        elif kind == "decide":
            ev.decide("f1")
            has_goal = True
        elif kind in ("threshold", "costs"):
            has_goal &= kind == "costs" or value == ev.threshold
            setattr(ev, kind, value)
        elif kind != "model":
            ev.update(**{kind: TABLES[value] if kind == "data" else value})
            arguments[kind], has_goal = value, False

        new = evaluation(**arguments)
        new.costs = ev.costs
        if has_goal:
            new.decide("f1")
        else:
            new.threshold = ev.threshold
        assert ev.decision == new.decision
        assert (ev.decision.to_dict()["goal"] is not None) == has_goal
        for name, view in views.items():
            if name == "own":
                # Its groups keep their own thresholds and Reset buttons, so only numbers compare.
                twin = DERIVED[name](new)
                twin.thresholds = open_models[name].thresholds
                pd.testing.assert_frame_equal(open_models[name].metrics(), twin.metrics())
                assert reading(view)
            elif name == "itself" or tab % 3 != 2:
                assert_reads_as_new(view, DERIVED[name](new), tab)
    for view in views.values():
        view.close()


@pytest.mark.parametrize("tab", range(4))
@pytest.mark.parametrize("name", DERIVED)
def test_each_tab_of_each_explorer_follows_rows_that_go_and_come_back(name, tab):
    ev = evaluation(data="few shops")
    view = explorer(DERIVED[name](ev), tab)
    for data, y_score in (("spring", "margin"), ("north", "other")):
        ev.update(data=TABLES[data], y_score=y_score)
        # A list of groups opens the one that came first when it was made, and then keeps to it.
        if (name, tab) not in (("own", 3), ("shops", 2), ("groups", 2)):
            assert_reads_as_new(view, DERIVED[name](evaluation(y_score, data)), tab)
        assert reading(view)
    view.close()


def test_a_groups_own_explorer_gives_way_when_it_has_no_rows_and_returns_with_them():
    ev = evaluation()
    view = prw.Explorer(prw.Comparison.from_groups(ev, "region"))
    tab = open_tab(view, "One group")
    assert words(tab).startswith("east")
    ev.update(data=TABLES["north"])
    assert words(tab).startswith("north")
    ev.update(data=CASES)
    assert words(tab).startswith("east")


def test_a_group_that_an_update_brings_is_followed_too():
    ev = evaluation(data="north")
    groups = prw.Comparison.from_groups(ev, "region", shared_threshold=False)
    view = prw.Explorer(groups)
    ev.update(data=CASES)
    before = reading(view)
    groups["south"].threshold = 0.95
    assert reading(view) != before


def test_an_update_keeps_the_widgets_the_tab_and_the_search():
    ev = evaluation()
    view = prw.Explorer(ev)
    open_tab(view, "Curves")
    (rows,) = panels(open_tab(view, "Rows"))
    press(rows, "form", {"search": "north"})
    before = registry()
    ev.update(y_score="other")
    assert registry() == before
    assert view.children[-1]._node.choice.chosen == "Rows"
    matching = len(ev.rows("fp").query("region == 'north'"))
    assert f"of {matching} that match" in rows._frame["slots"]["extent"]


def test_the_notes_on_the_input_are_those_of_the_new_rows():
    ev = evaluation()
    view = prw.Explorer(ev)
    ev.update(data=pd.concat([CASES, CASES]))
    assert words(view) == words(
        prw.Explorer(
            prw.Evaluation("label", "score", data=pd.concat([CASES, CASES]), pos_label="spam")
        )
    )
    assert ev._input_notes
    ev.update(data=CASES)
    assert words(view) == words(prw.Explorer(evaluation()))


@pytest.mark.breaks_a_view
def test_a_view_that_cannot_show_the_new_data_says_why_and_recovers():
    ev = evaluation()
    (panel,) = panels(prw.CalibrationCurve(ev))
    ev.update(y_score="margin")
    assert "needs probabilities" in panel._fault
    ev.update(y_score="other")
    assert not panel._fault


def test_old_rows_are_freed():
    ev = evaluation()
    models = prw.Comparison({"fixed": evaluation("other"), "live": ev})
    views = [explorer(ev, 1), explorer(models, 1), explorer(DERIVED["groups"](ev), 0)]
    # A hidden tab keeps the rows that it last showed, but none that came and went since.
    ev.update(y_score="margin")
    old = weakref.ref(ev._state.data.rows)
    ev.update(y_score="other")
    gc.collect()
    assert [panel._fault for view in views for panel in panels(view) if panel._fault] == []
    assert old() is None
