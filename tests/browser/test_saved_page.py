"""What a saved page works out for itself, held against Python at the same stops."""

import itertools

import numpy as np
import pytest
from playwright.sync_api import expect

import prwidgets as prw
from prwidgets._core.messages import count_text
from prwidgets._render.text.numerals import amount_text, value_text
from tests.browser.page import counts, field, slider, tab, type_threshold, violations
from tests.support import models

AIMS = ["recall", "precision", "f1", "f2", "f0.5", "balanced_accuracy", "mcc", "youden_j", "cost"]


@pytest.fixture
def saved(offline, tmp_path):
    pages = []

    def saved(model, **options):
        prw.to_html(model, path := tmp_path / f"{len(pages)}.html", **options)
        pages.append(page := offline(path))
        expect(slider(page).first).to_be_enabled()
        return page

    yield saved
    assert [problem for page in pages for problem in page.problems] == []


def type_into(page, name, text):
    page.get_by_role("spinbutton", name=name).fill(text)
    page.keyboard.press("Enter")


def set_goal(page, aim, *limits):
    page.get_by_label("Find the").select_option(aim)
    for ordinal, limit in itertools.zip_longest(("First", "Second"), limits):
        page.get_by_label(f"{ordinal} limit").select_option(limit[0] if limit else "")
        if limit:
            type_into(page, f"{ordinal} bound", str(limit[1]))


def apply(page):
    page.locator("button[data-action=apply][value=plain]:visible").first.click()


def best_stop(ev, aim, least_precision):
    """Try every stop through the public interface. Among equals, flag least."""
    sign = -1 if ev._state.data.direction.is_down else 1
    stops = np.sort(ev._state.stops().values * sign) * sign
    table = ev.metrics_at_thresholds(sorted({aim, "precision"}), thresholds=stops)
    merits = table[aim].where(table["precision"] >= least_precision) * (-1 if aim == "cost" else 1)
    return stops[np.flatnonzero(np.isclose(merits, merits.max(), rtol=1e-13))[-1]]


def expect_pythons_numbers(page, ev):
    matrix = page.locator(".prw-matrix").first
    for cell, count in vars(ev.counts).items():
        expect(matrix.locator(f"[data-text={cell}]")).to_have_text(count_text(count))
    expect(matrix.locator(".prw-sum b")).to_have_text(amount_text(ev.metrics("total_cost").item()))
    in_python = prw.MetricReadout(ev)._frame["slots"]
    for slot in ("value0", "value1", "value2", "sentence0", "sentence1", "sentence2", "range1"):
        expect(page.locator(f".prw-readouts [data-text={slot}]")).to_have_text(in_python[slot])


@pytest.mark.parametrize("kind", ["spam", "weighted, flagging low scores", "costs by row"])
def test_a_goal_costs_and_a_base_rate(saved, kind):
    mail = prw.datasets.spam().iloc[:: 1 if kind == "spam" else 60]
    options = {"data": mail, "pos_label": "spam"}
    if kind.startswith("weighted"):
        options |= {"pos_label": "ham", "direction": "<=", "sample_weight": mail["free_pct"] + 0.3}
    ev, miss = prw.Evaluation("label", "score", **options), 2.5
    if kind == "costs by row":
        ev.costs = prw.Costs(fn=(miss := "longest_capitals"))
    page = saved(ev)
    tab(page, "Decide").click()
    expect(page.get_by_text("searches only its stops")).to_be_visible()
    type_into(page, "A false positive costs", "9")
    if miss == 2.5:
        type_into(page, "A false negative costs", "2,5")
    ev.costs = prw.Costs(fp=9, fn=miss)
    for rate in (None, 0.123):
        if rate:
            type_into(page, "Base rate, in percent", "12.3")
        ev.prevalence = rate
        for aim in ("recall", "cost") if kind == "spam" or not rate else AIMS:
            set_goal(page, aim, ("precision", 0.7))
            apply(page)
            ev.threshold = best_stop(ev, aim, 0.7)
            assert float(field(page).input_value()) == ev.threshold, (aim, rate)
            expect(page.locator(".prw-card").first).to_contain_text(value_text(ev.precision))
        expect_pythons_numbers(page, ev)
        slider(page).press("PageDown")
        ev.threshold = float(field(page).input_value())
        expect_pythons_numbers(page, ev)
    # What cannot follow the base rate says so, and no old interval stays beside a number.
    expect(page.get_by_role("group", name="Precision", exact=True)).to_contain_text("no interval")
    tag = "chart => getComputedStyle(chart.querySelector('.prw'), '::before').content"
    assert page.locator(".prw-chart").first.evaluate(tag) == '"At the data\'s own base rate"'
    assert violations(page, "html") == []
    page.get_by_role("button", name="Use the data's own").click()
    ev.prevalence = None
    expect_pythons_numbers(page, ev)
    assert page.locator(".prw-chart").first.evaluate(tag) == "none"


def test_mistakes_in_the_form_are_named(saved, spam):
    page = saved(spam)
    tab(page, "Decide").click()
    card = page.locator(".prw-card").first
    for goal, words in [
        (["cost"], "Enter the costs"),
        (["recall", ("precision", 95)], "write 95% as 0.95"),
        (["recall", ("precision", 0.99), ("recall", 0.99)], "No stop of this file gives"),
    ]:
        set_goal(page, *goal)
        expect(card).to_contain_text(words)
        expect(card.get_by_role("button")).to_have_count(0)
    type_into(page, "Base rate, in percent", "100")
    expect(page.get_by_role("alert").filter(has_text="below 100")).to_be_visible()
    assert counts(page) == (1661, 100, 152, 2688)


def test_only_the_saved_guarantee_is_shown(saved, spam):
    page = saved(spam)
    tab(page, "Decide").click()
    expect(page.locator(".prw-guaranteed")).to_contain_text("cannot make one")
    spam.decide("recall", at_least={"precision": 0.95}, confidence_level=0.9)
    page = saved(spam)
    tab(page, "Decide").click()
    card = page.locator(".prw-guaranteed")
    expect(card).to_contain_text("With 90% confidence, the rule gives precision at least 0.95")
    expect(page.get_by_role("spinbutton", name="First bound")).to_have_value("0.95")
    before = card.inner_text()
    set_goal(page, "f1")
    apply(page)
    type_into(page, "Base rate, in percent", "5")
    card.get_by_role("button").click()
    assert (float(field(page).input_value()), card.inner_text()) == (spam.threshold, before)


@pytest.mark.parametrize("aim", ["reviewed", "total_cost"])
def test_a_bands_goal(saved, lemons, aim):
    lemons.costs = prw.Costs(fp=5, fn=3, review=1)
    page = saved(band := prw.ReviewBand(lemons, low=0.3, high=0.7))
    set_goal(page, aim, ("precision", 0.8), ("recall", 0.9))
    apply(page)
    band.decide(aim, at_least={"precision": 0.8, "recall": 0.9})
    best = band.metrics([aim, "reviewed"]).tolist()
    # There is a stop between every two of so few scores, so the page can do as well as Python.
    low, high = (float(each.input_value()) for each in field(page).all())
    assert prw.ReviewBand(lemons, low=low, high=high).metrics([aim, "reviewed"]).tolist() == best


def test_a_goal_for_each_label(saved):
    page = saved(ev := models.KINDS["labels"]())
    tab(page, "Decide").click()
    apply(page)
    fields = page.get_by_role("spinbutton", name="Typed threshold").all()
    expected = [best_stop(member, "f1", 0) for member in ev.values()]
    assert [float(each.input_value()) for each in fields] == expected


def test_tabs_pages_and_the_step_into_a_group(saved):
    groups = models.KINDS["many groups"]()
    page = saved(groups)
    names = page.locator(".prw-dots .prw-link:visible")
    expect(names).to_have_count(12)
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_text("13 to 24 of 30 groups")).to_be_visible()
    name = names.first.inner_text().removeprefix("Open").strip()
    type_threshold(page, "0.8")
    names.first.click()
    expect(tab(page, "One group")).to_have_attribute("aria-selected", "true")
    groups[name].threshold = 0.8
    assert counts(page) == tuple(vars(groups[name].counts).values())
    assert violations(page, "html") == []
    # The file holds the first 20, and must not show one of them under another's name.
    names.last.click()
    expect(page.locator(".prw-matrix:visible")).to_have_count(0)
    expect(page.get_by_text("holds only those in the menu")).to_be_visible()
    page.get_by_role("searchbox").fill("a29")
    expect(names).to_have_count(1)
    page.emulate_media(media="print")
    expect(names).to_have_count(30)
    expect(page.get_by_role("img", name="ROC").first).to_be_visible()


def test_the_step_into_a_class_and_a_cells_rows(saved):
    page = saved(ev := models.KINDS["classes"](), rows=True)
    label = ev.matrix.index[1]
    page.get_by_role("button", name=f"Open {label}", exact=True).click()
    assert counts(page) == tuple(vars(ev.one_vs_rest(label).counts).values())
    actual, predicted = ev._state.commonest_confusions(2)[1]
    page.locator(f'.prw-grid button[value="{actual},{predicted}"]').click()
    rows = page.locator(".prw-rows tbody tr:visible")
    expect(rows).to_have_count(min(ev.matrix.iloc[actual, predicted], 10))


def test_lining_up(saved):
    page = saved(both := models.KINDS["models"]())
    page.get_by_role("button", name="Match in recall").click()
    first, second = both.values()
    second.threshold = float(field(page).nth(1).input_value())
    assert second.recall >= first.recall
    second.threshold = next(s for s in second._state.stops().values if s > second.threshold)
    assert second.recall < first.recall


def test_a_band_follows_the_costs_and_the_base_rate(saved, spam):
    page = saved(band := prw.ReviewBand(spam, low=0.2123456, high=0.9))
    as_saved = page.locator(".prw-zones").inner_text()
    for name, text in (
        ("A review costs", "2"),
        ("A false positive costs", "9"),
        ("in percent", "7"),
    ):
        type_into(page, name, text)
    slider(page).last.press("PageDown")
    spam.costs, spam.prevalence, band.high = prw.Costs(fp=9, review=2), 0.07, 0.8
    zones, readouts = (
        view(band)._frame["slots"] for view in (prw.ConfusionMatrix, prw.MetricReadout)
    )
    for slot in (
        f"{zone}{line}" for zone in ("pass", "review", "flag", "total") for line in range(3)
    ):
        expect(page.locator(f".prw-zones [data-text={slot}]")).to_have_text(zones[slot])
    expect(page.locator(".prw-sum b")).to_have_text(zones["total_cost"])
    for slot in (f"{name}{line}" for name in ("value", "sentence") for line in range(4)):
        expect(page.locator(f".prw-readouts [data-text={slot}]")).to_have_text(readouts[slot])
    page.get_by_role("button", name="Put everything back").click()
    assert page.locator(".prw-zones").inner_text() == as_saved


def test_the_form_starts_at_a_goal_that_its_menus_lack(saved, lemons):
    lemons.decide("specificity", at_least={"sensitivity": 0.85}, at_most={"fnr": 0.1})
    page, best = saved(lemons), lemons.counts
    expect(page.get_by_role("rowheader", name="Specificity")).to_be_visible()
    tab(page, "Decide").click()
    slider(page).press("Home")
    apply(page)
    assert counts(page) == tuple(vars(best).values())


def test_groups_share_their_costs(saved):
    page = saved(groups := models.KINDS["groups"]())
    first, second, *_ = groups
    page.get_by_role("button", name=f"Open {first}").click()
    tab(page, "Decide").click()
    expect(page.get_by_text("Apply moves all the groups")).to_be_visible()
    type_into(page, "A false positive costs", "7")
    page.get_by_role("button", name=f"Open {second}").click()
    expect(page.locator(".prw-sum:visible b")).to_have_text(str(7 * groups[second].counts.fp))


def test_a_detector_goes_back_to_its_own_thresholds(saved):
    ev = models.KINDS["detection"]()
    ev.thresholds = dict(zip(ev, (0.3, 0.6), strict=False))
    page = saved(ev)
    fields = page.get_by_role("spinbutton", name="Typed threshold").all()
    before = [each.input_value() for each in fields]
    slider(page).first.press("End")
    assert len({each.input_value() for each in fields}) == 1
    page.get_by_role("button", name="Reset all").click()
    assert [each.input_value() for each in fields] == before
    headings = [
        each.bounding_box()["y"] for each in page.locator(".prw-members [role=columnheader]").all()
    ]
    assert max(headings) - min(headings) < 10


def test_the_goal_goes_back_with_everything_else(saved, spam):
    page = saved(spam)
    tab(page, "Decide").click()
    as_saved = page.locator(".prw-cards").inner_text()
    set_goal(page, "f2", ("recall", 0.5), ("flagged", 1500))
    apply(page)
    assert page.locator(".prw-cards").inner_text() != as_saved
    page.get_by_role("button", name="Put everything back").click()
    expect(page.get_by_label("Find the")).to_have_value("recall")
    expect(page.get_by_label("Second limit")).to_have_value("")
    assert (page.locator(".prw-cards").inner_text(), field(page).input_value()) == (
        as_saved,
        "0.50",
    )


def test_models_that_cannot_be_lined_up(saved, spam):
    mail = prw.datasets.spam()
    levels = np.digitize(mail["score"], [0, 0.2, 0.9])
    coarse = prw.Evaluation(mail["label"], levels, pos_label="spam", threshold=2)
    spam.threshold = 0.05
    page = saved(prw.Comparison({"fine": spam, "coarse": coarse}))
    page.get_by_role("button", name="Match in precision").click()
    words = f"coarse is at {coarse.precision:.3f}. It cannot be matched"
    expect(page.get_by_role("group", name="Line up")).to_contain_text(words)


def test_the_bar_of_a_signed_metric_starts_at_zero(offline, tmp_path, lemons):
    prw.to_html(prw.MetricReadout(lemons, ["precision", "mcc"]), path := tmp_path / "page.html")
    page = offline(path)
    readout = page.get_by_role("group", name="Matthews correlation")
    track, bar, zero = (
        readout.locator(part).first.bounding_box()
        for part in (".prw-bar", ".prw-bar i", ".prw-bar span")
    )
    middle = track["x"] + track["width"] / 2
    assert [bar["x"], zero["x"] + zero["width"] / 2] == pytest.approx([middle] * 2, abs=1)
    assert 2 * bar["width"] / track["width"] == pytest.approx(
        lemons.metrics("mcc").item(), abs=0.01
    )
