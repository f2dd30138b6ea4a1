"""Every student's questions can be solved, never change, and tell right from wrong."""

import hashlib
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

import prwidgets as prw
from prwidgets.exercises import Quiz, answer_key, student_id
from tests.support import oracle
from tests.support.widgets import press


def feedback(question, answer):
    with pytest.raises(AssertionError) as caught:
        question.check(answer)
    return str(caught.value)


def questions(student, evaluation=None):
    quiz = Quiz(evaluation, student_id=student, seed="pinned")
    return {
        "matrix": quiz.fill_matrix(),
        "f1": quiz.compute_metric("f1"),
        "goal": quiz.find_threshold(),
        "situation": quiz.choose_metric(),
        "move": quiz.predict_effect("precision"),
    }


@pytest.mark.bulk
def test_three_hundred_students():
    seen, unnamed = set(), 0
    for student in range(300):
        quiz = Quiz(student_id=student, seed="any")
        ev = quiz.evaluation
        rows = ev._state.data.rows
        tp, fp, fn, tn = cells = oracle.count(rows.is_positive, rows.scores, ev.threshold, None)
        seen.add(tuple(cells))
        matrix = quiz.fill_matrix()
        matrix.check({"tp": tp, "fp": fp, "fn": fn, "tn": tn})
        assert "swapped" in feedback(matrix, {"tp": tp, "fp": fn, "fn": fp, "tn": tn})
        assert "wrong class" in feedback(matrix, {"tp": tn, "fp": fn, "fn": fp, "tn": tp})

        values = oracle.textbook(*cells)
        fractions = {
            "precision": f"{tp}/{tp + fp}",
            "recall": f"{tp}/{tp + fn}",
            "f1": f"{2 * tp}/{2 * tp + fp + fn}",
            "specificity": f"{tn}/{tn + fp}",
            "accuracy": f"{tp + tn}/{sum(cells)}",
        }
        for name in ("precision", "recall", "f1"):
            question = quiz.compute_metric(name)
            question.check(round(values[name], 2))
            for other in fractions.keys() - {name}:
                said = feedback(question, fractions[other])
                # By chance, a second mistake can give the very same fraction.
                unnamed += said.startswith("That is not it")
                assert other in said.lower() or said.startswith("That is not it")
        assert "mean" in feedback(question, f"({values['precision']} + {values['recall']}) / 2")

        for variant in (0, 1):
            best = quiz.find_best_threshold(variant=variant)
            best.check(best._task.solution)
            assert feedback(best, ev.threshold)
        goal = quiz.find_threshold()
        goal.check(goal._task.solution)
        assert "too low" in feedback(goal, ev.threshold)
        for question, options in (
            (quiz.choose_metric(), ("precision", "recall", "f1", "accuracy")),
            (quiz.predict_effect("precision"), ("up", "down", "same")),
        ):
            question.check(question._task.solution)
            assert all(feedback(question, o) for o in options if o != question._task.solution)
    assert len(seen) > 250
    assert unnamed < 0.01 * 300 * 12


@pytest.mark.parametrize(
    ("student", "uses_spam", "counts", "digest"),
    [
        ("ada", False, (16, 11, 4, 10), "e88e3ddc4a4ef52c"),
        (20260001, False, (15, 5, 11, 13), "e5dc8aa8125bd8d0"),
        ("Zoë", False, (11, 4, 9, 20), "f266b12bfa148443"),
        ("ada", True, (16, 11, 4, 10), "358375bdd35cfe56"),
    ],
)
def test_variants_never_change(spam, student, uses_spam, counts, digest):
    asked = questions(student, spam if uses_spam else None)
    everything = repr([(question.prompt, question._task.solution) for question in asked.values()])
    assert tuple(asked["matrix"]._task.solution.values()) == counts
    assert hashlib.sha256(everything.encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize(
    ("seed", "digest"), [("counting", "8444b375143313b5"), ("choosing", "7969d5374f49370c")]
)
def test_the_seeds_of_released_assignments_keep_their_questions(seed, digest):
    prompts = []
    for number in range(20):
        quiz = Quiz(student_id=f"s{number}", seed=seed)
        asked = (
            quiz.fill_matrix(),
            quiz.compute_metric("f1"),
            quiz.choose_metric(),
            quiz.find_threshold(),
            quiz.predict_effect("precision"),
            quiz.predict_effect("precision", prevalence=0.01),
            quiz.write_metric("precision"),
        )
        prompts += [question.prompt for question in asked]
    assert hashlib.sha256(repr(prompts).encode()).hexdigest()[:16] == digest


def test_ids_as_typed_are_one_student(monkeypatch):
    assert (
        len({questions(typed)["matrix"].prompt for typed in (12, "12 ", 12.0, np.int64(12))}) == 1
    )
    for blank in ("", " ", float("nan")):
        with pytest.raises(ValueError, match="student_id is"):
            Quiz(student_id=blank)
    with pytest.raises(ValueError, match="'ada' twice"):
        answer_key(["Ada", "ada "], questions)
    monkeypatch.setenv("PRWIDGETS_STUDENT_ID", "Bo")
    assert student_id("ada") == "bo"


def test_a_grader_refuses_a_quiz_for_someone_else(monkeypatch):
    own = Quiz(student_id="bo").fill_matrix().prompt
    monkeypatch.setenv("PRWIDGETS_STUDENT_ID", "Bo")
    assert Quiz(student_id=student_id("ada")).fill_matrix().prompt == own
    with pytest.raises(ValueError, match="for 'ada', but 'bo' is being marked"):
        Quiz(student_id="ada")


def test_a_goal_beyond_a_students_sample_says_so(spam):
    goal = {"precision": 0.9, "recall": 0.85}
    Quiz(spam).find_threshold(at_least=goal)
    with pytest.raises(prw.UnreachableTarget, match=r"this student's sample of \d+ rows"):
        Quiz(spam, student_id="ada").find_threshold(at_least=goal)


def test_rounding_and_fractions(lemons):
    question = Quiz(lemons).compute_metric("precision")
    for answer in (
        0.67,
        0.667,
        0.666,
        2 / 3,
        Fraction(2, 3),
        "16 / 24",
        "67%",
        "0,67",
        "16/(16+8)",
        "1,600 / 2,400",
        "67/100",
        "66.7 %",
        np.float32(0.67),
    ):
        question.check(answer)
    hints = {"0.70": "accuracy", 67: "percent sign", "1,667": "either", "24/16": "upside down"}
    hints |= {
        "8/20": "false-positive rate",
        0.672: "near",
        None: "no answer",
        "1/0": "not a number",
    }
    for answer, hint in hints.items():
        assert hint in (text := feedback(question, answer))
        assert "0.66" not in text


def test_an_undefined_metric_is_a_fair_question():
    question = Quiz(prw.Evaluation([0, 1], [0.1, 0.2])).compute_metric("precision")
    question.check("undefined")
    assert feedback(question, 0)


def test_every_threshold_that_meets_the_goal_is_right_wherever_the_slider_is(lemons):
    quiz = Quiz(lemons)
    lemons.threshold = 0.9
    quiz.compute_metric("recall").check(0.8)
    question = quiz.find_threshold(at_least={"precision": 0.7}, at_most={"fnr": 0.5})
    table = lemons.metrics_at_thresholds(thresholds=np.arange(0, 1, 0.005))
    meets = table.eval("precision >= 0.7 and recall >= 0.5")
    assert meets.sum() > 3
    for threshold, is_right in zip(table["threshold"], meets, strict=True):
        question.check(threshold) if is_right else feedback(question, threshold)
    with pytest.raises(prw.UnreachableTarget):
        quiz.find_threshold(at_least={"precision": 1, "recall": 1})


def test_written_functions():
    question = Quiz(student_id="ada").write_metric("precision")
    question.check(lambda y, scores, threshold: y[scores >= threshold].mean())
    mistakes = {
        "compare with >=": lambda y, s, t: y[s > t].mean(),
        "That is the recall": lambda y, s, t: (s[y == 1] >= t).mean(),
        "divides by zero": lambda y, s, t: int(y[s >= t].sum()) / int((s >= t).sum()),
        "denominator is empty": lambda y, s, t: y[s >= t].sum() / max((s >= t).sum(), 1),
        "returns nothing": lambda y, s, t: None,
        "raises TypeError": lambda y, s: 1,
        "function itself": 0.5,
    }
    for hint, function in mistakes.items():
        assert hint in feedback(question, function)


def test_the_widget_gives_feedback_and_holds_no_solution(lemons):
    question = Quiz(lemons).compute_metric("f1")
    widget = question.widget()
    assert "0.727" not in str(widget.get_state())
    press(widget, "submit", {"answer": "0.8"})
    assert widget._frame["slots"]["feedback"].startswith("That is the recall")
    question.check(0.73)
    assert widget._frame["slots"]["result"] == "right"


def test_a_check_needs_no_widgets_and_no_assert_statement():
    code = (
        "import sys, prwidgets as prw\n"
        "try: prw.exercises.Quiz().compute_metric('f1').check(0)\n"
        "except AssertionError: print('ipywidgets' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-O", "-c", code], text=True) == "False\n"
