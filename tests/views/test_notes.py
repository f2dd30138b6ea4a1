"""Whatever Python warns of is on the screen that makes the same call, in that screen's terms."""

import ast
import itertools
import pickle
import re
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

import prwidgets as prw
from prwidgets._core.notes import Note, on_screen
from prwidgets._data import notices
from prwidgets._decisions import candidates, search
from tests.support import models
from tests.support.records import record_of
from tests.support.widgets import decide_tab, open_tab, panels, press, words
from tests.views.test_uploader import Form

PACKAGE = Path(prw.__file__).parent
# An argument with its value, a name with an underscore, a call, or a number of 12 digits or more.
PYTHONS_TERMS = re.compile(r"\w=|\b[a-z]+_[a-z]+\b|\w\(|\bprw\.|\bev\.|\baverage out|\.\d{12}")


@pytest.fixture
def warned(monkeypatch):
    """Give a function that runs a call, and lists the notes that Python warned of."""

    def warned(call):
        given = []
        with monkeypatch.context() as patch, warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            patch.setattr(notices, "str", lambda note: given.append(note) or note, raising=False)
            result = call()
        assert [str(warning.message) for warning in caught] == given
        return result, given

    return warned


def scored(rows=400, seed=0, **options):
    random = np.random.default_rng(seed)
    y = random.random(rows) < 0.4
    table = pd.DataFrame({"y": y, "s": 1 / (1 + np.exp(1 - 3 * y - random.normal(size=rows)))})
    table = table.assign(customer=table.index // 2, shop=table.index % 3)
    table = table.assign(day=pd.date_range("2026-01-01", periods=rows, freq="4h"), w=1.0)
    table["s"] *= options.pop("scale", 1)
    return prw.Evaluation("y", "s", data=table, **options)


def priced(model, **costs):
    model.costs = prw.Costs(**costs)
    return model


def two_labels():
    scores = {"cat": [0.9, 0.8, 0.3, 0.2], "dog": [0.9, 0.8, 0.7, 0.1]}
    return prw.MultilabelEvaluation([["cat"], ["cat"], [], []], scores)


def switched_off():
    model = two_labels()
    model.thresholds = {"dog": np.inf}
    return model


def in_an_engine():
    random = np.random.default_rng(0)
    table = pl.LazyFrame({"y": random.random(30_000) < 0.5, "s": random.random(30_000)})
    return prw.Evaluation("y", "s", data=table)


NO_LIMITS = {"limit0": "", "limit1": ""}
# A model, and the fields of its Decide tab. The tab's own line of Python makes the call.
SEARCHES = {
    "one class": (
        lambda: prw.Evaluation([0] * 10, range(10)),
        {"aim": "recall", "limit0": "fpr", "bound0": "0.2"},
    ),
    "nothing to count": (
        lambda: prw.Comparison.from_groups(
            prw.Evaluation([0, 1, None], [0.1, 0.9, 0.5], missing="drop"),
            list("aab"),
            shared_threshold=False,
        ),
        {"aim": "f1"},
    ),
    "free reviews": (
        lambda: prw.ReviewBand(priced(scored(), fp=1, fn=9), low=0.2, high=0.8),
        {"aim": "total_cost", **NO_LIMITS},
    ),
    "no positives": (two_labels, {"aim": "f1"}),
    "switched off": (two_labels, {"aim": "f1", "scope": "micro"}),
    "left switched off": (switched_off, {"aim": "f1"}),
    "a shared threshold": (lambda: prw.Comparison.from_groups(scored(), "shop")[1], {"aim": "f1"}),
    "a band in bins": (
        lambda: prw.ReviewBand(in_an_engine(), low=0.2, high=0.8),
        {"bound0": "0.4", "bound1": "0.4"},
    ),
    "a threshold in bins": (in_an_engine, {"aim": "f1", **NO_LIMITS}),
}
LIMIT = {"at_least": {"precision": 0.8}}
# The rows on which a rule is chosen, its limits, and the options of the rows that it is checked on.
CHECKS = {
    "clusters": (lambda: scored(cluster="customer"), LIMIT, {}),
    "another scale": (lambda: scored(scale=100), LIMIT, {}),
    "the same rows": (scored, LIMIT, {"seed": 0}),
    "weights": (lambda: scored(sample_weight="w"), LIMIT, {}),
    "a base rate": (lambda: at_rate(scored(), 0.3), LIMIT, {}),
    "other costs": (lambda: priced(scored(), fp=1, fn=2), {"at_most": {"cost": 0.5}}, {}),
}


def at_rate(model, rate):
    model.prevalence = rate
    return model


def notes_of_a_search(name, warned, monkeypatch):
    make, fields = SEARCHES[name]
    with monkeypatch.context() as patch:
        # An engine searches among bins only when it holds millions of rows.
        patch.setattr(candidates, "MOST_ROWS", 10)
        patch.setattr(search, "refine", lambda sweep, *_: (sweep, False))
        model = make()
        explorer = prw.Explorer(model)
        press(form := decide_tab(explorer), "form", fields)
        card = form._frame["slots"]
        call = card["plain_code"].rpartition(".decide")[2]
        _, notes = warned(lambda: eval(f"model.decide{call}", {"model": model}))
    for note in notes:
        assert on_screen(note, "decide") in card["plain_notes"]
        assert on_screen(note) in words(explorer)
        assert on_screen(note) in record_of(pickle.loads(pickle.dumps(model)))
    explorer.close()
    return notes


def notes_of_a_check(name, warned):
    make, limits, options = CHECKS[name]
    decision = make().decide("recall", **limits)
    later = scored(**{"seed": 1} | options)
    warned(lambda: later.apply(decision))
    if name == "other costs":
        priced(later, fp=7)
    weeks = prw.Comparison.from_periods(later, "day", freq="W")
    _, notes = warned(lambda: decision.check(weeks))
    for note in notes:
        assert on_screen(note) in words(prw.Explorer(weeks))
        assert on_screen(note) in record_of(weeks)
    return notes


def is_an_error(node):
    is_made = isinstance(node, ast.Call) and ast.unparse(node.func) == "UnreachableTarget"
    return is_made or isinstance(node, ast.Raise)


def places_of_notes_in(*paths):
    """Find each call that makes a note in the functions that give caveats."""
    for path in paths:
        tree = ast.parse((PACKAGE / path).read_text(encoding="utf-8"))
        raised = {id(n) for error in filter(is_an_error, ast.walk(tree)) for n in ast.walk(error)}
        for call in ast.walk(tree):
            is_note = isinstance(call, ast.Call) and ast.unparse(call.func).startswith("Note")
            texts = (n.value for n in ast.walk(call) if isinstance(n, ast.Constant))
            if is_note and id(call) not in raised:
                longest = max((t for t in texts if isinstance(t, str)), key=len, default="")
                yield max(longest.split("{}"), key=len)


def test_every_caveat_of_decide_and_check_is_on_screen(warned, monkeypatch):
    cases = {name: notes_of_a_search(name, warned, monkeypatch) for name in SEARCHES}
    cases |= {name: notes_of_a_check(name, warned) for name in CHECKS}
    assert [name for name, notes in cases.items() if not notes] == []
    notes = list(itertools.chain(*cases.values()))
    for note, screen in itertools.product(notes, ("view", "decide")):
        assert not PYTHONS_TERMS.search(on_screen(note, screen))
    # A caveat that is added to a search or a check must get a case above.
    seen = " ".join(f"{note} {on_screen(note)} {on_screen(note, 'decide')}" for note in notes)
    files = ("search.py", "candidates.py", "by_key.py", "band_search.py", "decision/doubts.py")
    written = list(places_of_notes_in(*(f"_decisions/{name}" for name in files)))
    assert len(written) > 12
    # On screen, a button takes the place of this advice in an error.
    written = [text for text in written if not text.startswith("Pass unreachable=")]
    assert [text for text in written if len(text) > 60 and text not in seen] == []


def test_searches_and_checks_leave_the_warning_to_their_callers():
    """What they warned of by themselves would be on no screen."""
    folder = PACKAGE / "_decisions"
    warning = {path.name for path in folder.rglob("*.py") if "warn(" in path.read_text("utf-8")}
    assert warning == {"keyed_record.py", "model.py", "record.py", "stability.py"}


def test_a_guarantee_with_no_limit_is_not_blamed_on_the_members():
    card = decide_tab(prw.Explorer(two_labels()))
    press(card, "form", {"aim": "f1", **NO_LIMITS})
    assert "Set a limit on a rate" in words(card)
    assert "cannot meet the goal" not in words(card)


INPUTS = {
    "spellings": lambda: prw.Evaluation(["a", "A", "b"], [0.9, 0.8, 0.1], pos_label="a"),
    "repeats": lambda: prw.Evaluation(
        [0, 1] * 90, np.tile(np.arange(60) % 2 + np.arange(60) / 40, 3)
    ),
    "backwards": lambda: prw.Evaluation([1, 0], [0.1, 0.9]),
    "a band": lambda: prw.ReviewBand(INPUTS["repeats"](), low=0, high=1),
    "groups": lambda: prw.Comparison.from_groups(INPUTS["spellings"](), ["x", "y", "y"]),
    "models": lambda: prw.Comparison({"one": INPUTS["repeats"]()}),
    "classes": lambda: prw.MulticlassEvaluation.from_labels(list("abcA"), list("abca")),
    "search": lambda: prw.RankingEvaluation.from_trec(
        {"q": {"a": 1}}, {"q": {"a": 2}, "r": {"b": 1}}
    ),
}


@pytest.mark.parametrize("make", INPUTS.values(), ids=INPUTS)
def test_a_model_keeps_the_notes_on_its_input(make, warned):
    model, notes = warned(make)
    assert notes
    for kept in (model, pickle.loads(pickle.dumps(model))):
        for note in map(on_screen, notes):
            assert not PYTHONS_TERMS.search(note)
            assert words(prw.Explorer(kept)).count(note) == 1
            assert note in record_of(kept)


def test_the_app_names_its_own_fields():
    table = pd.DataFrame(
        {"label": [0, 1] * 20, "score": np.tile([7.0, 1.0], 20) + np.arange(40) / 70}
    )
    form = Form("a.csv", table.to_csv(index=False).encode())
    form.choose()
    shown = words(form.app.children[1].children[0])
    assert "set Flag to “low scores”" in shown
    assert not PYTHONS_TERMS.search(shown)
    assert form.app.evaluation.threshold == 4


@pytest.mark.parametrize("kind", ["plain", "weighted", "band", "labels", "own groups", "detection"])
def test_no_problem_in_the_decide_tab_is_in_pythons_terms(kind):
    makers = {"plain": scored, "weighted": lambda: scored(sample_weight="w"), **models.KINDS}
    form = decide_tab(prw.Explorer(makers[kind]()))
    goals, problems = form._panel.form, set()
    limits = [(name, "1" if name in ("flagged", "reviewed") else "0.001") for name in goals.limits]
    limits += [("precision", "0.97"), ("npv", "1")]
    aims = ("recall", "f1", next(aim for aim in goals.aims if "cost" in aim))
    for aim, (limit, bound), scope in itertools.product(aims, limits, ("", "micro")):
        if aim in goals.aims and limit in goals.limits and (not scope or "scope" in goals.fields):
            second = {"limit1": "recall", "bound1": "0.99"}
            goals.fields |= {"aim": aim, "limit0": limit, "bound0": bound, **second}
            goals.fields |= {"scope": scope} if scope or "scope" in goals.fields else {}
            problems |= {
                each.problem for each in goals.answers(form._panel.evaluation(form._node.state))
            }
    assert len(problems) > 3
    assert [problem for problem in problems if PYTHONS_TERMS.search(problem)] == []


def test_the_switched_off_groups_of_adult_are_named(warned):
    people = prw.datasets.adult()
    ev = prw.Evaluation("label", "score", data=people, pos_label="high")
    groups = prw.Comparison.from_groups(ev, ["race", "sex", "age_band"], shared_threshold=False)
    explorer = prw.Explorer(groups)
    press(form := decide_tab(explorer), "form", {"scope": "micro"})
    press(form, "apply", "plain")
    off = [key for key, threshold in groups.thresholds.items() if threshold == np.inf]
    card = form._frame["slots"]
    assert len(off) > 1
    assert card["plain_headline"].endswith(f"and {len(off)} groups never flagged")
    assert "inf" not in card["plain_headline"]
    names = "; ".join(", ".join(key) for key in off)
    open_tab(explorer, "Curves")
    assert all(names in text for text in (card["plain_notes"], words(explorer), record_of(groups)))
    _, (note, on_empty) = warned(lambda: groups.decide("f1", average="micro"))
    assert on_empty.count("('") == sum(groups[key].counts.fn == 0 for key in off) == 3
    assert all(repr(key) in note for key in off)


def test_notes_go_with_the_rule_that_they_are_about(warned):
    slider = prw.ThresholdSlider(ev := prw.Evaluation([0] * 10, range(10)))
    warned(lambda: ev.decide("recall", at_most={"fpr": 0.2}))
    assert "is not known" in panels(slider)[0]._frame["slots"]["rule_notes"]
    ev.threshold = 0.5
    assert "is not known" not in words(slider) + record_of(ev)


def test_an_error_with_a_note_is_stored_as_plain_text():
    error = prw.UnreachableTarget(Note("No.", python="Pass more.", view="Type more."))
    assert b"prwidgets._" not in pickle.dumps(error)
    assert str(pickle.loads(pickle.dumps(error))) == "No. Pass more."
