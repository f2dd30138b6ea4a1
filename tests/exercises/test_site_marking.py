"""The site marks in JavaScript, and must say to every answer what Python says."""

import itertools
import json
import os
import random
import shutil
import subprocess

import pytest

import prwidgets as prw
from prwidgets._render.assets import player
from prwidgets.exercises._keys import key_of
from tests.support.answers import feedback_in_python
from tests.support.records import saved_data

ODD = [
    *("", " ", "abc", "it's", "undefined", "NaN", "1/0", "2**3", "2//3", "(1/2", "1/2)", "1.2.3"),
    *("1,234", "1,234.5", "0,67", "1,2,3", ".5", "5.", "1e-1", "1e999", "-0.5", "−1/2", "--1", "%"),
    *(
        "67%",
        "67 %",
        "67",
        "9 / 12 = 0.75",
        "3 out of 4",
        "3 of 4",
        "3 in 4",
        "2x3/8",
        "2×3÷8",
        "(1/2)",
        "+.7",
    ),
]


def typed_answers(question, dice):
    task, counts = question._task, list(vars(question.evaluation.counts).values())
    if task.wording.choices:
        return [{}, *({"answer": choice} for choice in task.wording.choices)]
    if len(task.wording.fields) > 1:
        rows = [*itertools.permutations(counts), *([each, *counts[1:]] for each in ODD)]
        rows += [[count + dice.choice([-1, 0, 1]) for count in counts] for _ in range(30)]
        return [dict(zip(task.wording.fields, map(str, row), strict=True)) for row in rows]
    texts = [*ODD, repr(task.solution), *(f"{dice.random():.{d}f}" for d in (1, 2, 3, 6) * 10)]
    texts += [f"{task.solution:.{decimals}f}" for decimals in range(1, 8)]
    for top, other, third in itertools.permutations(counts, 3):
        texts += [f"{top}/({top}+{other})", f"{top}/{top}+{other}", f"{top}/{other + third}"]
        texts += [f"{top / (top + other or 1):.{decimals}f}" for decimals in (2, 6)]
    return [{"answer": text} for text in dict.fromkeys(texts)]


@pytest.mark.parametrize("student", ["a", "b", "nothing flagged"])
def test_the_same_feedback(student, tmp_path):
    if shutil.which("node") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Node.js is not on PATH")
    quiz, dice = prw.exercises.Quiz(student_id=student), random.Random(student)
    if student == "nothing flagged":
        quiz.evaluation.threshold = 2
        quiz = prw.exercises.Quiz(quiz.evaluation)
    questions = [quiz.fill_matrix(), quiz.choose_metric(), quiz.predict_effect("recall")]
    questions += map(quiz.compute_metric, ["precision", "recall", "f1", "fpr", "mcc", "flagged"])
    questions += [quiz.find_threshold(), quiz.find_best_threshold(), quiz.find_best_threshold("f1")]
    answers = [typed_answers(question, dice) for question in questions]
    cases = [[key_of(q._task), each] for q, each in zip(questions, answers, strict=True)]
    (script := tmp_path / "mark.mjs").write_text(
        f"{player('saved/marking')}\nconst cases = {json.dumps(cases)};\n"
        "console.log(JSON.stringify(cases.map(([key, a]) => a.map((x) => feedbackOn(key, x)))))",
        encoding="utf-8",
    )
    marked = json.loads(subprocess.run(["node", script], capture_output=True, check=True).stdout)
    for question, typed, in_page in zip(questions, answers, marked, strict=True):
        in_python = [feedback_in_python(question, fields) for fields in typed]
        assert "" in in_python
        assert list(zip(typed, in_page, strict=True)) == list(zip(typed, in_python, strict=True))


def test_a_question_is_not_saved_as_a_page_that_could_not_mark_it(tmp_path):
    question = prw.exercises.Quiz().compute_metric("recall")
    for subject in (question, question.widget()):
        with pytest.raises(ValueError, match=r"to_html\(question.evaluation, path\)"):
            prw.to_html(subject, tmp_path / "question.html")
    assert not list(tmp_path.iterdir())
    prw.to_html(question.evaluation, tmp_path / "data.html")
    assert saved_data(tmp_path / "data.html")["parts"]
