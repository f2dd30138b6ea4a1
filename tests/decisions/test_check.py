"""Whether a goal still holds."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom, binomtest

import prwidgets as prw
from tests.support import monitoring
from tests.support.monitoring import rule_with_goal, weeks_of_flags

PRECISE = rule_with_goal(at_least={"precision": 0.9})


def flags(right, wrong, unflagged=0, **options):
    labels, scores = (
        [1] * right + [0] * (wrong + unflagged),
        [1] * (right + wrong) + [0] * unflagged,
    )
    return prw.Evaluation(labels, scores, threshold=7, **options)


@pytest.mark.parametrize("wrong", range(0, 40, 2))
def test_the_verdict_is_the_exact_binomial_tests(wrong):
    ev = flags(200 - wrong, wrong, unflagged=1)
    worse, better = (binomtest(200 - wrong, 200, 0.9, side).pvalue for side in ("less", "greater"))
    check = PRECISE.check(ev)
    assert check.status == ("fails" if worse < 0.05 else "holds" if better < 0.05 else "undecided")
    assert ev.threshold == 7


def test_only_a_failure_stops_a_gate():
    PRECISE.check(flags(9, 1)).raise_if_failed()
    with pytest.raises(AssertionError, match=r"precision at least 0\.9 fails: it is 0\.5"):
        PRECISE.check(flags(50, 50)).raise_if_failed()
    with pytest.raises(TypeError, match="three outcomes"):
        bool(PRECISE.check(flags(50, 50)))


@pytest.mark.parametrize(("right", "wrong"), [(47, 3), (85, 15), (184, 16)])
def test_the_rows_that_it_asks_for_mostly_settle_it(right, wrong):
    more, truth = (
        PRECISE.check(flags(right, wrong)).table["more_rows"].item(),
        right / (right + wrong),
    )
    rows = right + wrong + int(more)
    hits = np.arange(rows + 1)
    p_values = binom.sf(hits - 1, rows, 0.9) if truth > 0.9 else binom.cdf(hits, rows, 0.9)
    assert 0.7 < binom.pmf(hits, rows, truth)[p_values < 0.05].sum() < 0.99


def test_a_year_of_false_alarms_and_a_first_week_worked_out_exactly():
    """Find the fewest hits of 500 that do not fail, and take the chances from the binomial."""

    def week_with(hits):
        return prw.Comparison.from_periods(flags(hits, 500 - hits), ["2026-01-05"] * 500, freq="W")

    decision = rule_with_goal(at_least={"precision": 0.95})
    worst = max(n for n in range(450, 470) if decision.check(week_with(n)).status == "fails")
    assert 1 - binom.sf(worst, 500, 0.95) ** 52 <= 0.05
    assert binom.cdf(worst, 500, 0.85) >= 0.9


@pytest.mark.slow
def test_a_year_of_weekly_checks_in_simulation():
    # Three standard errors are allowed. The test above gives the rate exactly.
    assert monitoring.false_alarm_rate(300) <= 0.05 + 3 * (0.05 * 0.95 / 300) ** 0.5
    assert monitoring.caught_at_once(100) >= 0.9


def test_it_names_the_periods_that_fail():
    weeks = weeks_of_flags(np.random.default_rng(0), [0.99, 0.5, 0.5, 0.9, 0.5])
    check = PRECISE.check(weeks)
    assert check.table["status"].tolist() == ["holds", "fails", "fails", "undecided", "fails"]
    assert str(check).endswith("fails in 2026-01-12 to 2026-01-25, 2026-02-02 to 2026-02-08.")
    assert check.table.index.names == ["period", "metric"]


def test_a_period_with_no_rows_is_undecided():
    months = prw.Comparison.from_periods(
        flags(600, 0), ["2026-01-05", "2026-03-01"] * 300, freq="M"
    )
    check = PRECISE.check(months)
    assert (check.status, check.table["status"].tolist()) == (
        "undecided",
        ["holds", "undecided", "holds"],
    )


def test_a_band_is_checked_at_each_of_its_cuts(spam):
    band = prw.ReviewBand(spam, low=0, high=1)
    decision = band.decide(
        "reviewed", at_least={"precision": 0.97, "recall": 0.97}, at_most={"review_rate": 0.5}
    )
    half = prw.Evaluation("label", "score", data=prw.datasets.spam()[::2], pos_label="spam")
    table = decision.check(half).table
    expected = prw.ReviewBand(half, low=band.low, high=band.high).metrics(table.index)
    assert table["estimate"].tolist() == expected.tolist()
    assert table.loc["review_rate", "status"] == "holds"


@pytest.mark.parametrize(
    ("flagged", "rows", "status"),
    [(10, 100, "holds"), (90, 100, "fails"), (200, 2000, "undecided")],
)
def test_a_limit_on_a_total_is_scaled_to_the_rows(flagged, rows, status):
    decision = flags(50, 0, 150).decide("recall", at_most={"flagged": 100})
    row = decision.check(flags(flagged, 0, rows - flagged)).table.iloc[0]
    assert (row["limit"], row["status"], "scaled" in row["note"]) == (rows / 2, status, True)


def test_a_limit_on_cost_uses_the_decisions_own_costs():
    def month(amount):
        table = pd.DataFrame({"y": [0, 1, 1] * 100, "s": [0.1, 0.2, 0.9] * 100, "amount": amount})
        return prw.Evaluation("y", "s", data=table.sample(frac=amount / 30, random_state=0))

    old = month(10)
    old.costs = prw.Costs(fp=50, fn="amount")
    decision = old.decide("precision", at_most={"cost": 5})
    assert decision.check(month(30)).table.loc["cost", ["estimate", "status"]].tolist() == [
        10,
        "fails",
    ]


def test_labels_for_flagged_rows_alone_settle_precision_but_not_recall():
    labels, scores = [1] * 300 + [0] * 3 + [None] * 900, [1] * 302 + [0] * 901
    with pytest.warns(UserWarning, match="no label"):
        ev = prw.Evaluation(labels, scores, missing="drop")
    table = rule_with_goal(at_least={"precision": 0.9, "recall": 0.9}).check(ev).table
    assert table["status"].tolist() == ["holds", "undecided"]
    assert "Only labels for them" in table.loc["recall", "note"]


def test_a_few_clusters_settle_nothing():
    with pytest.warns(UserWarning, match="cluster"):
        ev = flags(100, 100, cluster=np.arange(200) % 4)
    assert (PRECISE.check(ev).status, "More clusters" in str(PRECISE.check(ev))) == (
        "undecided",
        True,
    )


def test_what_a_check_refuses_or_doubts(spam):
    for decision, model, message in (
        (spam.decide("f1"), spam, "promises nothing"),
        (PRECISE, spam, "looks for 1, but this evaluation looks for 'spam'"),
        (PRECISE, flags(1, 1, direction="<="), "direction='>='"),
        (PRECISE, prw.Evaluation.from_labels([0, 1], [0, 1]), "needs scores"),
    ):
        with pytest.raises(ValueError, match=message):
            decision.check(model)
    with pytest.raises(TypeError, match=r"prw\.Evaluation"):
        PRECISE.check(0.5)
    with pytest.warns(UserWarning, match="the very rows"):
        spam.decide("recall", at_least={"precision": 0.9}).check(spam)
