"""The views of a band, of costs by row and of periods."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import bqplot
import numpy as np
import pytest

import prwidgets as prw
from prwidgets._render.sums import WRITERS, added_up
from tests.support import bands, models
from tests.support.records import record_of
from tests.support.widgets import drag, every_tab, find, open_tab, panels, press, tables, words
from tests.views.test_played_frames import number

NUMERALS = Path(prw.__file__).parent / "_render" / "player" / "numerals.js"


@pytest.mark.parametrize(("direction", "is_weighted"), [(">=", False), ("<=", True)])
def test_the_tables_are_true_wherever_both_handles_are(direction, is_weighted):
    table = bands.small_table(1, rows=60)
    band = prw.ReviewBand(bands.evaluate(table, direction, is_weighted), low=0, high=1)
    names = ["precision", "recall", "reviewed", "review_rate", "total_cost"]
    readout, zones = prw.MetricReadout(band, names), prw.ConfusionMatrix(band)
    stops = tables(prw.ThresholdSlider(band))[0]["position"]
    for pair in np.sort(np.random.default_rng(0).integers(len(stops), size=(12, 2))):

        def played(view, pair=pair):
            moved = zip(tables(view), pair, strict=True)
            slots = {name: texts[stop] for each, stop in moved for name, texts in each.items()}
            return slots | added_up(view._wiring["sums"], slots)

        truth = bands.band_metrics(
            table, *(float(stops[at]) for at in pair), direction, is_weighted
        )
        shown = [number(played(readout)[f"value{index}"].replace("−", "-")) for index in range(5)]
        assert shown == pytest.approx([truth[name] for name in names], abs=0.006, nan_ok=True)
        slots = played(zones)
        assert [number(slots["review2"]), number(slots["flag2"])] == [
            truth["reviewed"],
            truth["flagged"],
        ]


def test_a_move_sends_no_new_tables():
    band = models.band()
    view = prw.Explorer(band)
    before, slider = [panel._tables for panel in panels(view)], panels(view)[3]
    drag(slider, "0.35", control=0)
    drag(slider, "0.6", control=1)
    assert (band.low, band.high, [panel._tables for panel in panels(view)]) == (0.35, 0.6, before)


def test_the_browser_writes_sums_as_python_does():
    if shutil.which("node") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Node.js is not on PATH")
    sizes = [
        0.0,
        1.0,
        1234.0,
        0.99996,
        *(10 ** np.random.default_rng(0).uniform(-3.9, 8, 300)).tolist(),
    ]
    values = {
        "count": sizes,
        "amount": [*sizes, *(-size for size in sizes)],
        "value": sizes,
        "percent": sizes,
    }
    code = f"""import {{ WRITERS }} from "{NUMERALS.as_uri()}";
    const entries = Object.entries({json.dumps(values)});
    console.log(JSON.stringify(entries.map(([how, each]) => each.map((v) => WRITERS[how](v)))));"""
    run = subprocess.run(
        ["node", "--input-type=module"], input=code.encode(), capture_output=True, check=True
    )
    assert json.loads(run.stdout) == [list(map(WRITERS[how], each)) for how, each in values.items()]


def test_a_bands_decide_tab_calls_decide():
    band, fresh = models.band(), models.band()
    goal = find(open_tab(prw.Explorer(band), "Decide"), "apply")
    press(goal, "apply", "plain")
    assert band.decision == fresh.decide("reviewed", at_least={"precision": 0.95, "recall": 0.95})
    assert goal._frame["slots"]["plain_button"] == "Applied"
    exec(goal._frame["slots"]["plain_code"], made := {"prw": prw, "ev": fresh._evaluation})
    assert made["decision"] == band.decision


def test_a_bands_rows_are_listed_by_zone():
    band = models.band()
    view = prw.RowTable(band)
    assert f"of {len(band.rows('review'))} reviewed rows" in words(view)
    press(view, "select", "flag")
    assert f"of {len(band.rows('flag'))} flagged rows" in words(view)


def test_a_column_is_chosen_as_a_cost_and_the_totals_follow():
    table = bands.small_table(1).assign(gaps=np.nan)
    ev = prw.Evaluation("y", "s", data=table)
    explorer = prw.Explorer(ev)
    setting = find(open_tab(explorer, "Decide"), "own_rate")
    press(setting, "form", {"fn_source": ":amount", "fp": "2"})
    press(setting, "form", {"tp_source": ":gaps"})
    assert ev.costs == prw.Costs(fp=2, fn="amount")
    assert "The cost tp is missing" in setting._frame["slots"]["problem"]
    stops = tables(prw.ThresholdSlider(ev))[0]["position"]
    totals = tables(next(p for p in panels(explorer) if p._panel.template == "matrix"))[0][
        "total_cost"
    ]
    for stop, total in zip(map(float, stops), totals, strict=True):
        truth = bands.band_metrics(table, stop, stop, costs={"fp": 2, "fn": "amount"})
        assert number(total) == truth["total_cost"]
    press(setting, "form", {"fn_source": ""})
    assert ev.costs == prw.Costs(fp=2)


def test_the_timeline_draws_each_period_against_the_goal():
    weeks = models.periods()
    explorer = prw.Explorer(weeks)
    precision = explorer.children[2].children[0].children[0].children[0].figure
    *boxes, goal, line = (mark for mark in precision.marks if isinstance(mark, bqplot.Lines))
    table, check = weeks.intervals("precision"), next(iter(weeks.values())).decision.check(weeks)
    assert (line.y, goal.y.tolist()) == (
        pytest.approx(table["estimate"].to_numpy(), nan_ok=True),
        [0.9, 0.9],
    )
    ends = np.concatenate([box.y for box in boxes])
    assert set(ends[~np.isnan(ends)]) == set(table[["low", "high"]].dropna().to_numpy().ravel())
    assert (
        precision.marks[-1].x.tolist()
        == np.flatnonzero(check.table["status"] == "fails").tolist()
        != []
    )
    assert str(check) in words(explorer)
    assert str(check) in record_of(weeks)
    models.move(weeks)
    assert "is not checked. Press Reset" in words(explorer)


@pytest.mark.parametrize(
    "ev",
    [
        prw.Evaluation([1, 1], [0.3, 0.3]),
        prw.Evaluation([0, 0], [5, 7], direction="<=", threshold=np.inf),
        prw.Evaluation([0, 1], [0.1, 0.9], sample_weight=[1e-9, 3e9]),
        prw.Evaluation.from_labels([0, 1], [0, 0]),
    ],
    ids=repr,
)
def test_odd_data_is_shown(ev, tmp_path):
    dates = (["2026-01-01", "2026-01-01"], ["2026-01-01", "2026-07-01"])
    shown = [prw.Comparison.from_periods(ev, each, freq="D") for each in dates]
    if ev.threshold is not None:
        shown.append(prw.ReviewBand(ev, low=-np.inf, high=0.5))
    for model in shown:
        every_tab(explorer := prw.Explorer(model))
        prw.to_html(model, tmp_path / "page.html", rows=True)
        prw.to_svg(model, tmp_path / "sheet.svg")
        assert " nan" not in words(explorer) + record_of(model)
