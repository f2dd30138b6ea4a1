"""A row that is passed several times counts once in intervals, tests and guarantees."""

import warnings

import numpy as np
import pandas as pd
import pytest

import prwidgets as prw
from tests.support.records import record_of


def simulated(seed=0, rows=208):
    random = np.random.default_rng(seed)
    y = random.random(rows) < 0.45
    signal = 2 * y + random.normal(size=rows)
    return pd.DataFrame({"y": y, "s": signal, "other": signal + random.normal(size=rows)})


ONCE = simulated()
NOISE = np.random.default_rng(1).normal(scale=0.3, size=5 * len(ONCE))
REPEATED = {
    "copies": pd.concat([ONCE] * 5),
    "copies with a new index": pd.concat([ONCE] * 5, ignore_index=True),
    "copies in any order": pd.concat([ONCE] * 5).sample(frac=1, random_state=0),
    "copies under a key for each round": pd.concat([ONCE] * 5, keys=range(5)).assign(
        s=lambda rows: rows["s"] + NOISE
    ),
    "rounds of cross-validation": pd.concat([ONCE] * 5).assign(s=lambda rows: rows["s"] + NOISE),
}


def width(ev):
    table = ev.intervals(["precision", "recall", "roc_auc"])
    return (table["high"] - table["low"]).to_numpy()


@pytest.mark.parametrize("rows", REPEATED.values(), ids=REPEATED)
def test_repeats_narrow_nothing(rows):
    with pytest.warns(UserWarning, match="1,040 rows are repeats of 208"):
        ev, other = (prw.Evaluation("y", column, data=rows) for column in ("s", "other"))
    once, other_once = (prw.Evaluation("y", column, data=ONCE) for column in ("s", "other"))
    # Intervals for clusters are more cautious than those for independent rows.
    assert width(ev) / width(once) == pytest.approx([1.1] * 3, abs=0.3)
    assert "repeats of 208" in record_of(ev)

    goal = {"at_least": {"precision": 0.65}, "confidence_level": 0.95}
    assert ev.best_threshold("recall", **goal) >= once.best_threshold("recall", **goal) - 0.1
    found, truth = (
        prw.Comparison({"a": a, "b": b}).difference("a", "b", "roc_auc")
        for a, b in ((ev, other), (once, other_once))
    )
    assert found.high - found.low == pytest.approx(truth.high - truth.low, rel=0.25)


def test_oversampled_rows_and_other_kinds_of_model():
    oversampled = pd.concat([ONCE, *[ONCE[ONCE["y"]]] * 3])
    rows = REPEATED["copies"]
    labels = rows[["y"]].assign(z=~rows["y"]), pd.DataFrame({"y": rows["s"], "z": -rows["s"]})
    for make in (
        lambda: prw.Evaluation("y", "s", data=oversampled),
        lambda: prw.Evaluation.from_labels(rows["y"], rows["s"] > 1),
        lambda: prw.MultilabelEvaluation(*labels)["y"],
        lambda: prw.MulticlassEvaluation(rows["y"], labels[1].to_numpy()[:, ::-1]).one_vs_rest(
            True
        ),
    ):
        with pytest.warns(UserWarning, match="repeats of 208"):
            assert make()._state.data.units.size == 208


def two_months(order):
    months = [simulated(seed).assign(y=ONCE["y"]) if order else simulated(seed) for seed in (1, 2)]
    months = [each.assign(s=each["s"] + 3 * each["y"]) for each in months]
    return pd.concat(
        [each.sort_values("y").reset_index(drop=True) if order else each for each in months]
    )


INNOCENT = {
    "two months that count from 0": two_months(order=False),
    "the same, each sorted by label": two_months(order=True),
    "the same, with no positives": two_months(order=False).assign(y=False),
    "an index of dates": ONCE.set_axis(pd.date_range("2026-01-01", periods=8).repeat(26)),
    "an index of labels": ONCE.set_axis(ONCE["y"].to_numpy()),
    "coarse scores": simulated(rows=5000).round(1),
    "a table of round counts": ONCE[:40]
    .loc[np.repeat(range(40), np.arange(40) * 10 + 10)]
    .reset_index(),
    "a few scores, many times": pd.concat([ONCE[:8]] * 50, ignore_index=True),
}


@pytest.mark.parametrize("rows", INNOCENT.values(), ids=INNOCENT)
def test_rows_that_are_no_repeats(rows):
    with warnings.catch_warnings(action="error"):
        ev = prw.Evaluation("y", "s", data=rows)
    assert ev.intervals("specificity", method="exact")["low"].item() > 0


def test_the_advice_turns_it_off():
    rows = REPEATED["copies"]
    with warnings.catch_warnings(action="error"):
        ev = prw.Evaluation("y", "s", data=rows, cluster=range(len(rows)))
    assert (width(ev) < 0.6 * width(prw.Evaluation("y", "s", data=ONCE))).all()
