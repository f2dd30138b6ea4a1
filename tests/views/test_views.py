"""What each view says."""

import re

import numpy as np
import pandas as pd
import polars as pl
import pytest
from IPython.display import HTML, SVG, Image

import prwidgets as prw
from prwidgets._render.assets import style_sheet
from prwidgets._render.palette import GUIDE, OUTCOME_COLOURS, SERIES_COLOURS
from prwidgets._render.text.numerals import value_text
from tests.support.widgets import bytes_of, drag, open_tab, panels, press, preview, registry, words


def test_matrix_orders_and_margins(lemons):
    assert words(prw.ConfusionMatrix(lemons)) == (
        "flagged lemon not flagged total really lemon 16 true positives 4 false negatives 20 "
        "really lime 8 false positives 12 true negatives 20 total 24 16 40"
    )
    numbers = re.findall(r"\d+", words(prw.ConfusionMatrix(lemons, positive_first=False)))
    assert numbers == ["12", "8", "20", "4", "16", "20", "16", "24", "40"]


@pytest.mark.parametrize(
    ("normalize", "shares"),
    [
        ("true", "80.0 20.0 40.0 60.0"),
        ("pred", "66.7 25.0 33.3 75.0"),
        ("all", "40.0 10.0 20.0 30.0"),
    ],
)
def test_matrix_shares(lemons, normalize, shares):
    text = words(prw.ConfusionMatrix(lemons, normalize=normalize))
    assert re.findall(r"([\d.]+)%", text) == shares.split()


def test_one_class_still_has_four_cells():
    assert words(prw.ConfusionMatrix(prw.Evaluation([0, 0], [0.1, 0.2]))).count("tives") == 4


def test_readouts_explain_themselves(lemons):
    view = prw.MetricReadout(lemons, ["precision", "sensitivity"], formula=True)
    assert "Precision 0.667 0.467 to 0.820 16 of 24 flagged rows really are lemon" in words(view)
    assert "TP / (TP + FP) = 16 / (16 + 8) = 0.667 Sensitivity" in words(view)
    lemons.threshold = 1
    assert "Undefined, because nothing is flagged" in words(view)


def test_nothing_rounds_to_perfection():
    texts = [value_text(value) for value in (0, 0.0001, 0.9999, 1, -0.00001)]
    assert texts == ["0.000", "0.00010", "0.99990", "1.000", "−0.000010"]


def test_a_model_without_scores_shows_no_slider():
    ev = prw.Evaluation.from_counts(tp=16, fp=8, fn=4, tn=12)
    for view in (prw.Explorer(ev), prw.ThresholdSlider(ev)):
        assert not any("<input" in panel._markup for panel in panels(view))
    assert "16 true positives" in words(prw.Explorer(ev))


@pytest.mark.parametrize(
    "view_class", [prw.Explorer, prw.ConfusionMatrix, prw.MetricReadout, prw.ClassificationReport]
)
def test_dropped_rows_are_owned_up_to(view_class):
    ev = prw.Evaluation([0, 1, 1], [0.1, 0.9, None], missing="drop")
    assert "1 row with missing values left out" in words(view_class(ev))


def test_backward_scores_get_a_hint(lemons):
    backwards = prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lime")
    assert "far below chance" in words(prw.Explorer(backwards))
    assert "far below chance" not in words(prw.Explorer(lemons))


def test_the_curve_is_steps_with_a_point_and_a_no_skill_line():
    ev = prw.Evaluation([1, 0, 0, 1], [0.9, 0.9, 0.9, 0.8], threshold=0.85)
    no_skill, curve, point = prw.PrecisionRecallCurve(ev, iso_f1=False).figure.marks
    assert no_skill.y.tolist() == [0.5, 0.5]
    assert (curve.x.tolist(), curve.y.tolist()) == ([0, 0.5, 0.5, 1], [1 / 3, 1 / 3, 0.5, 0.5])
    assert (point.x.tolist(), point.y.tolist()) == ([0.5], [1 / 3])
    ev.threshold = 1
    assert len(point.x) == 0


def test_iso_lines_have_one_f1(lemons):
    lines = prw.PrecisionRecallCurve(lemons).figure.marks[0]
    f1 = (2 * lines.x * lines.y / (lines.x + lines.y)).reshape(4, -1)[:, :-1]
    assert f1 == pytest.approx(np.broadcast_to([[0.2], [0.4], [0.6], [0.8]], f1.shape))


def test_a_rare_class_is_visible_in_the_histogram():
    bags = prw.datasets.checkpoint(size=100_000, threat_rate=0.001)
    view = prw.ScoreHistogram(prw.Evaluation("label", "score", data=bags, pos_label="threat"))
    bars = view.figure.marks[0]
    assert bars.y[:2].max() > 0.25 * bars.scales["y"].max
    assert "log scale" in words(view)


def test_the_boundary_holds_exactly_the_flagged_pips(lemons):
    view = prw.PipDiagram(lemons)
    for threshold in np.linspace(0, 1, 41):
        lemons.threshold = threshold
        corners = np.array(re.findall(r"(-?\d+),(-?\d+)", view._frame["slots"]["boundary"]), int)
        for outcome, centres in pips(view).items():
            assert len(centres) == getattr(lemons.counts, outcome)
            assert all(is_inside(x, y, corners) == (outcome in ("tp", "fp")) for x, y in centres)


def pips(view):
    markup = view._panel.markup(view._node.state, "live", view._frame["slots"])
    paths = re.findall(r'<path data-outcome="(..)"[^>]* d="(.*?)"', markup)
    assert len(paths) == 4
    return {outcome: np.array(re.findall(r"M(\S+) (\d+)", d), int) for outcome, d in paths}


def is_inside(x, y, corners):
    edges = zip(corners, np.roll(corners, 1, axis=0), strict=True)
    return sum(x0 > x and min(y0, y1) < y < max(y0, y1) for (x0, y0), (_, y1) in edges) % 2


def test_pips_say_how_many_rows_they_stand_for(spam, lemons):
    assert "One pip stands for about 20 rows" in words(prw.PipDiagram(spam))
    assert list(map(len, pips(prw.PipDiagram(spam)).values())) == [83, 8, 5, 134]
    assert "stands for" not in words(prw.PipDiagram(lemons))


def listed_rows(table):
    return [int(row) for row in re.findall(r'scope="row">(\d+)<', table._frame["slots"]["table"])]


@pytest.mark.parametrize("order", ["confident", "nearest"])
@pytest.mark.parametrize("outcome", ["tp", "fp", "fn", "tn"])
def test_pages_hold_every_row_once_in_order(outcome, order):
    random = np.random.default_rng(0)
    ev = prw.Evaluation(random.integers(2, size=200), random.random(200).round(1))
    table, seen = prw.RowTable(ev, order=order, page_size=7), []
    press(table, "select", outcome)
    while table._frame["slots"]["is_last"] == "false":
        seen += listed_rows(table)
        press(table, "page", "1")
    gaps = (ev.rows(outcome)["y_score"] - 0.5).abs() * (1 if order == "nearest" else -1)
    assert seen + listed_rows(table) == gaps.sort_values(kind="stable").index.tolist()


def test_rows_show_the_users_columns_and_the_score():
    data = pl.DataFrame({"y": [0, 1], "note": ["a & b", None], "tags": [["x"], []]})
    ev = prw.Evaluation("y", [0.75, 0.25], data=data)
    assert words(prw.RowTable(ev)).endswith("row y score note tags 0 0 0.75 a & b ['x']")
    assert words(prw.RowTable(ev, columns="note")).endswith("row y score note 0 0 0.75 a & b")
    with pytest.raises(ValueError, match="Did you mean 'note'"):
        prw.RowTable(ev, columns=["notes"])


def test_rows_of_every_column_type_are_shown():
    data = pd.DataFrame({"day": pd.to_datetime(["2024-03-01"]), "n": pd.array([None], "Int64")})
    data["big"], data["kind"] = np.inf, pd.Categorical(["x"])
    assert words(prw.RowTable(prw.Evaluation([0], [0.9], data=data))).endswith("2024-03-01 inf x")


@pytest.mark.parametrize(
    ("hook", "expected"),
    [
        (lambda row: f"<b>{row['looks']}", "&lt;b&gt;bright yellow"),
        (lambda row: HTML("<u>mine</u>"), "<u>mine</u>"),
        (lambda row: Image(b"\x89PNG\r\n\x1a\n"), 'src="data:image/png;base64,iVBORw0KGgo='),
        (lambda row: SVG("<svg/>"), 'src="data:image/svg+xml;base64,PHN2Zy8+"'),
        (lambda row: row["nothing"], "render_row raised KeyError"),
    ],
)
def test_the_row_hook(lemons, hook, expected):
    assert expected in preview(prw.RowTable(lemons, render_row=hook))


def test_tabs_are_built_when_opened_and_closed_with_the_explorer(lemons):
    before = registry()
    explorer = prw.Explorer(lemons)
    assert not any(isinstance(panel, prw.RowTable) for panel in panels(explorer))
    lemons.selection = "fn"
    assert "1 to 4 of 4 false negatives" in words(explorer)
    open_tab(explorer, "Report")
    assert "macro avg" in words(explorer)
    assert "1 to 4" not in words(explorer)
    explorer.close()
    assert registry() == before


def test_python_wins_over_a_move_that_had_not_heard_of_it(lemons):
    slider = prw.ThresholdSlider(lemons)
    drag(slider, "0.6", revision=0)
    assert lemons.threshold == 0.6
    lemons.threshold = 0.6
    drag(slider, "0.7", revision=0)
    assert lemons.threshold == 0.6
    drag(slider, "0.7")
    assert lemons.threshold == 0.7


def test_an_observer_that_raises_leaves_no_view_behind(lemons):
    lemons.observe(lambda change: 1 / 0, "threshold")
    matrix = prw.ConfusionMatrix(lemons)
    with pytest.raises(ZeroDivisionError):
        lemons.threshold = 0.9
    assert matrix._frame["slots"]["tp"] == "3"


@pytest.mark.parametrize("size", [1_000, 1_000_000])
def test_an_explorer_sends_under_500_kb(size):
    random = np.random.default_rng(0)
    y = random.random(size) < 0.3
    before = registry()
    explorer = prw.Explorer(prw.Evaluation(y, random.normal(size=size) + y))
    assert 100_000 < bytes_of(registry() - before) + len(preview(explorer)) < 500_000


def luminance(colour):
    channels = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


def test_colours_stand_out_from_light_and_dark_paper():
    for colour in (*OUTCOME_COLOURS.values(), *SERIES_COLOURS, GUIDE):
        assert 1.05 / (luminance(colour) + 0.05) >= 3, colour
        assert (luminance(colour) + 0.05) / (luminance("#212121") + 0.05) >= 3, colour


def test_an_outcome_has_one_colour_everywhere():
    for outcome, colour in OUTCOME_COLOURS.items():
        assert f'"{outcome}"] {{ --prw-colour: {colour}' in style_sheet("base")


def test_right_to_left_names_do_not_reorder_the_numbers_beside_them():
    fraud, north = "احتيال", "צפון"
    ev = prw.Evaluation([fraud, fraud], [0.2, 0.9], pos_label=fraud)
    groups = prw.Comparison.from_groups(ev, [north, "south"])
    assert f"2 \u2068{fraud}\u2069 (100.0%)" in words(prw.Explorer(ev))
    assert f"\u2068{north}\u2069 (1 row" in words(prw.Explorer(groups))
    assert ev.report().index[:2].tolist() == [fraud, f"not {fraud}"]
    assert repr(groups[north]).startswith(f"Evaluation({north!r}")
