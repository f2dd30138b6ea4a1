"""The views that help to choose a threshold."""

import numpy as np
import pytest
from sklearn.calibration import calibration_curve

import prwidgets as prw
from tests.support.widgets import decide_tab, open_tab, press, registry, words


@pytest.mark.parametrize(
    ("fields", "setting"),
    [
        ({}, {}),
        ({"aim": "f2", "limit1": "flagged", "bound1": "1500", "confidence": "99.9"}, {}),
        ({"aim": "cost", "limit0": "fpr", "bound0": "0.02"}, {"fn": "9", "fp": "1", "rate": "2"}),
    ],
)
@pytest.mark.parametrize("card", ["plain", "guaranteed"])
def test_the_line_of_python_reproduces_the_choice(spam, fields, setting, card):
    explorer = prw.Explorer(spam)
    goal = decide_tab(explorer, "goal")
    press(goal, "form", fields)
    press(decide_tab(explorer, "setting"), "form", setting)
    press(goal, "apply", card)
    fresh = prw.Evaluation("label", "score", data=prw.datasets.spam(), pos_label="spam")
    exec(goal._frame["slots"][f"{card}_code"], {"ev": fresh, "prw": prw})
    assert fresh.threshold == spam.threshold != 0.5
    assert goal._frame["slots"][f"{card}_button"] == "Applied"
    explorer.close()


@pytest.mark.parametrize(
    ("template", "fields", "message"),
    [
        ("goal", {}, "labelled rows would do"),
        ("goal", {"bound0": "95"}, "write 95% as 0.95"),
        ("goal", {"bound0": ""}, "Type a number for “precision at least”"),
        ("goal", {"confidence": "100"}, "below 100"),
        ("goal", {"aim": "cost"}, "Enter the costs"),
        ("goal", {"limit0": ""}, "Set a limit"),
        ("setting", {"rate": "0", "fp": "3"}, "above 0"),
        ("setting", {"fn": "?"}, "Type a number for the cost"),
    ],
)
def test_the_form_explains_what_is_wrong(lemons, template, fields, message):
    before = registry()
    explorer = prw.Explorer(lemons)
    press(decide_tab(explorer, template), "form", fields)
    assert message in words(explorer)
    assert (lemons.threshold, lemons.costs, lemons.prevalence) == (0.5, None, None)
    explorer.close()
    assert registry() == before


def test_the_shading_is_where_the_goal_is_met(lemons):
    explorer = prw.Explorer(lemons)
    press(decide_tab(explorer, "goal"), "form", {"bound0": "0.88"})
    shade = open_tab(explorer, "Decide").children[1].children[0].figure.marks[0]
    # Each box is five corners, and a NaN that lifts the pen.
    spans = shade.x.reshape(-1, 6)[:, [0, 2]]
    table = lemons.metrics_at_thresholds(thresholds=np.arange(101) / 100)
    for row in table.itertuples():
        assert any(low <= row.threshold <= high for low, high in spans) == (row.precision >= 0.88)


def test_the_price_of_the_guarantee(spam):
    goal = {"at_least": {"precision": 0.9}}
    thresholds = [spam.best_threshold("recall", **goal, confidence_level=c) for c in (None, 0.95)]
    price = -spam.metrics_at_thresholds(thresholds=thresholds)["recall"].diff().iloc[1]
    assert f"The guarantee costs {price:.2g} of recall" in words(
        decide_tab(prw.Explorer(spam), "goal")
    )


def test_readouts_and_bands_show_the_models_intervals(lemons):
    table = lemons.intervals(["precision", "f1", "roc_auc"], confidence_level=0.9)
    text = words(prw.MetricReadout(lemons, table.index, confidence_level=0.9))
    for estimate, low, high in table.to_numpy():
        assert f"{estimate:.3f} {low:.3f} to {high:.3f}" in text
    assert " to " not in words(prw.MetricReadout(lemons, confidence_level=None))
    band = prw.ThresholdCurve(lemons, "f1", confidence_level=0.9).figure.marks[0]
    assert set(table.loc["f1", ["low", "high"]]) <= set(band.y[band.x == 0.5])


def test_views_of_cost_follow_the_costs(lemons):
    with pytest.raises(ValueError, match="needs costs"):
        prw.MetricReadout(lemons, "cost")
    lemons.costs = prw.Costs(fp=1, fn=9)
    readout, curve = (
        prw.MetricReadout(lemons, "cost", formula=True),
        prw.ThresholdCurve(lemons, "cost"),
    )
    assert "(0 × 16 + 1 × 8 + 9 × 4 + 0 × 12) / (16 + 8 + 4 + 12) = 1.100" in words(readout)
    assert curve.figure.marks[0].y.max() == 9 / 2
    lemons.costs = None
    assert "no costs are set" in words(readout)
    assert "No costs are set" in words(curve)


@pytest.mark.parametrize("strategy", ["uniform", "quantile"])
def test_calibration_equals_scikit_learn(spam, strategy):
    mail = prw.datasets.spam()
    observed, predicted = calibration_curve(
        mail["label"], mail["score"], pos_label="spam", n_bins=8, strategy=strategy
    )
    line = prw.CalibrationCurve(spam, n_bins=8, strategy=strategy).figure.marks[2]
    assert (line.x, line.y) == (pytest.approx(predicted), pytest.approx(observed))
