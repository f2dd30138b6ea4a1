"""The course's own questions, and the worked solutions that practice offers."""

import runpy

import pytest

import prwidgets as prw
from prwidgets.exercises import Quiz, practice, student_id
from prwidgets.exercises._course import COURSE, NumberQuestion
from tests.support.answers import feedback_in_python
from tests.support.prose import numbers_in, rounds_to, sums_in
from tests.support.widgets import press

NUMBERS = [topic for topic, each in COURSE.items() if isinstance(each, NumberQuestion)]


def hint(question, answer):
    return feedback_in_python(question, {"answer": answer})


@pytest.mark.parametrize("topic", NUMBERS)
def test_each_known_mistake_gets_its_own_hint_and_the_solution_adds_up(topic):
    written = COURSE[topic]
    assert hint(practice(topic), f"{written.answer:.3f}") == ""
    for mistake, wanted in written.mistakes.items():
        assert hint(practice(topic), f"{mistake:.3f}") == wanted
    assert all(rounds_to(value, claimed) for claimed, value in sums_in(written.solution))
    assert any(rounds_to(written.answer, number) for number in numbers_in(written.solution))


def test_the_answers_are_those_that_the_package_gives():
    weighted = prw.Evaluation([1] * 32 + [0], [1] * 30 + [0] * 3, sample_weight=[1] * 30 + [45] * 3)
    spam = prw.Evaluation([1] * 100 + [0], [0.9] * 60 + [0.5] * 35 + [0.1] * 6)
    third = prw.RankingEvaluation([0, 0, 1], [3, 2, 1], k=3)
    practice("weighted recall").check(weighted.recall)
    practice("recall of a band").check(prw.ReviewBand(spam, low=0.3, high=0.7).metrics("recall"))
    practice("nDCG").check(third.metrics("ndcg"))


def test_the_mistake_that_a_lesson_is_about_is_named():
    assert "stands for 45" in hint(practice("weighted recall"), "30/32")
    assert "junk folder" in hint(practice("recall of a band"), "60/100")
    inbox = prw.Evaluation.from_counts(tp=99, fp=1, fn=101, tn=19)
    assert hint(Quiz(inbox).compute_metric("fpr"), "1 in 20") == ""
    with pytest.raises(ValueError, match="Did you mean 'overlap'"):
        practice("overlaps")


def offers(question, wrong):
    """Give the solution that is on offer after a blank answer, and after each of two wrong ones."""
    box, solutions = question.widget(), []
    for answer in ("", wrong, wrong):
        press(box, "submit", {"answer": answer})
        solutions.append(box._frame["slots"]["solution"])
    return solutions


def test_practice_offers_a_solution_after_two_wrong_tries():
    quiz = Quiz(prw.Evaluation.from_counts(tp=16, fp=8, fn=4, tn=12))
    first, second, solution = offers(quiz.compute_metric("precision"), "0.8")
    assert (first, second) == ("", "")
    assert solution.endswith("The precision is TP / (TP + FP) = 16 / (16 + 8) = 0.667.")
    assert offers(quiz.predict_effect("recall", prevalence=0.1), "up")[2].endswith(
        "stays the same."
    )
    assert "At a threshold of" in offers(Quiz().find_threshold(), "0.999")[2]


def test_a_graded_question_never_does(tmp_path):
    (script := tmp_path / "questions.py").write_text(
        "from prwidgets.exercises import Quiz\nsame_for_all = Quiz()"
    )
    for quiz in (Quiz(student_id="ada"), runpy.run_path(script)["same_for_all"]):
        assert offers(quiz.compute_metric("recall"), "0.999") == ["", "", ""]


def test_a_student_who_leaves_the_example_id_is_told_at_once():
    with pytest.warns(UserWarning, match="Your id is still 'example'"):
        student = student_id(" Example")
    assert "Type your own id" in Quiz(student_id=student).fill_matrix().widget()._markup
