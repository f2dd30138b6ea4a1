"""Sound working is right, and a hint names only the mistake that was made."""

import itertools
import pickle

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell

import prwidgets as prw
from prwidgets.exercises import Quiz
from tests.exercises.test_exercises import feedback
from tests.support import oracle
from tests.support.widgets import press


def asking(metric, tp, fp, fn, tn):
    return Quiz(prw.Evaluation.from_counts(tp=tp, fp=fp, fn=fn, tn=tn)).compute_metric(metric)


@pytest.mark.parametrize("student", ["s2048", *range(40)])
def test_metrics_worked_from_rounded_parts(student):
    quiz = Quiz(student_id=student, seed="counting")
    exact = oracle.textbook(*vars(quiz.evaluation.counts).values())
    for decimals, final in itertools.product((2, 3), (2, 3, 9)):
        p, r, s = (round(exact[name], decimals) for name in ("precision", "recall", "specificity"))
        worked = {
            "f1": 2 * p * r / (p + r),
            "f2": 5 * p * r / (4 * p + r),
            "balanced_accuracy": (r + s) / 2,
            "youden_j": r + s - 1,
        }
        for name, value in worked.items():
            quiz.compute_metric(name).check(f"{value:.{final}f}")
    for off in (-0.02, 0.02):
        assert feedback(quiz.compute_metric("f1"), round(exact["f1"] + off, 2))


INBOX, GATE, WOMEN = (99, 1, 21, 19), (9, 100, 1, 9890), (655, 149, 524, 9443)


@pytest.mark.parametrize(
    ("metric", "counts", "answer", "hint"),
    [
        ("fpr", INBOX, "1/100", "false positives by the flagged rows"),
        ("fpr", INBOX, "1/140", "false positives by all the rows"),
        ("fpr", INBOX, "0.01", "More than one mistake"),
        ("fpr", INBOX, "1/19", "false positives by the true negatives"),
        ("precision", GATE, "9/100", "true positives by the false positives"),
        ("precision", GATE, "0.1", "not right to two decimals"),
        ("precision", GATE, "1/10", "false-negative rate"),
        ("fpr", WOMEN, "149/804", "by the flagged rows"),
        ("fpr", WOMEN, 0.185, "by the flagged rows"),
        ("fpr", WOMEN, "149/9,443", "by the true negatives"),
        ("fpr", WOMEN, 149 / 9443, "by the true negatives"),
        ("f1", (20, 5, 30, 45), "0.27", "factor of 2"),
        ("precision", GATE, "9/9+100", "brackets"),
        ("precision", GATE, "9 out of 10", "That is the recall"),
        ("precision", GATE, "9 x 1 / 10 = 0.9", "That is the recall"),
        ("recall", (80, 9, 21, 175), "0.80", "near"),
        ("f1", (18, 2, 42, 38), "0.6", "plain mean"),
        ("f1", (20, 5, 30, 45), "0.50", "That is not it"),
    ],
)
def test_the_hint_for_an_answer(metric, counts, answer, hint):
    assert hint in feedback(asking(metric, *counts), answer)


def test_every_wrong_denominator_is_known():
    # No two sums of these are equal.
    counts = {
        "true positives": 101,
        "false positives": 23,
        "false negatives": 47,
        "true negatives": 809,
    }
    question, hints = asking("recall", *counts.values()), set()
    for size in range(1, 5):
        for names in itertools.combinations(counts, size):
            if names not in [("true positives",), ("true positives", "false negatives")]:
                hints.add(feedback(question, f"101/{sum(counts[name] for name in names)}"))
    assert len(hints) == 13
    assert all("ou divided the true positives by" in hint for hint in hints)


def test_a_matrix_that_two_mistakes_explain_gets_neither():
    rows = prw.Evaluation([1, 0, 1, 0, 0], [0.9, 0.8, 0.1, 0.2, 0.3])
    hint = feedback(Quiz(rows).fill_matrix(), {"tp": 2, "fp": 1, "fn": 1, "tn": 1})
    assert hint == "Count the true positives and the true negatives again."


@pytest.mark.parametrize(
    "answer", ["2**3", "__import__('os')", "1e999", "(" * 500, "9" * 5000, "1,2,3"]
)
def test_an_answer_is_never_run_as_code(answer):
    assert "is not a number" in feedback(asking("precision", *GATE), answer)


@pytest.mark.parametrize(
    "goal",
    [
        {"metric": "f1"},
        {"metric": "recall", "at_least": {"precision": 0.7}},
        {"metric": "fpr", "at_least": {"recall": 0.8}},
    ],
)
def test_only_the_best_thresholds_are_right(lemons, goal):
    question, rows = Quiz(lemons).find_best_threshold(**goal), lemons._state.data.rows
    values = {}
    for threshold in np.arange(0, 101) / 100:
        there = oracle.textbook(*oracle.count(rows.is_positive, rows.scores, threshold, None))
        if all(there[name] >= floor for name, floor in goal.get("at_least", {}).items()):
            values[threshold] = there[goal["metric"]]
    best = (min if goal["metric"] == "fpr" else max)(values.values())
    for threshold in np.arange(0, 101) / 100:
        if values.get(threshold) == best:
            question.check(threshold)
        else:
            assert ("does better" in feedback(question, threshold)) == (threshold in values)


def test_an_instructor_hears_of_an_outcome_with_too_few_rows(lemons):
    with pytest.warns(UserWarning, match="4 fn rows, where a student may need 11"):
        Quiz(lemons, student_id="ada")


def test_a_blank_in_a_cell_is_no_attempt():
    question = asking("recall", *GATE)
    assert feedback(question, ...) == "There is no answer yet."
    assert not question._attempts._state.has_verdict


def test_a_box_hears_of_every_check_and_forgets_a_changed_answer():
    quiz = Quiz(student_id="ada")
    box = quiz.write_metric("precision").widget()
    feedback(quiz.write_metric("precision"), lambda y, s, t: y[s > t].mean())
    assert "compare with >=" in box._frame["slots"]["feedback"]
    press(box, "edit", None)
    assert box._frame["slots"].items() >= {"verdict": "", "feedback": "", "result": "none"}.items()


def test_a_notebook_shows_the_hint_with_no_traceback(capsys):
    shell = InteractiveShell(user_ns={"question": asking("precision", *GATE)})
    error = shell.run_cell("question.check('109/9')").error_in_exec
    assert capsys.readouterr().out.strip() == "Your fraction is upside down."
    assert type(pickle.loads(pickle.dumps(error))) is AssertionError
