"""Banks for Moodle and Canvas mark every answer as `check` does."""

import itertools
import random
import runpy
import sys
from unittest import mock

import pytest

from prwidgets.exercises.__main__ import main
from tests.support.answers import feedback_in_python
from tests.support.platforms import READERS

SCRIPT = """"Week 1"
import numpy as np
import prwidgets as prw

rows = prw.datasets.checkpoint(size=600, threat_rate=0.4, quality=0.9).round(2)
labels = np.where(rows["label"] == "threat", {positive!r}, {negative!r})
model = prw.Evaluation(labels, rows["score"].astype({dtype!r}), pos_label={positive!r})
POINTS = {{"cells": 4}}

def questions(student):
    quiz = prw.exercises.Quiz(model, student_id=student)
    return {{
        "cells": quiz.fill_matrix(),
        "recall": quiz.compute_metric("recall"),
        "f1": quiz.compute_metric("f1"),
        "goal": quiz.find_threshold(),
        "best": quiz.find_best_threshold("f1"),
        "effect": quiz.predict_effect("precision"),
        "metric": quiz.choose_metric(f"{{student}}: {positive}", best="recall"),
        "code": quiz.write_metric("recall"),
        "too_many": prw.exercises.Quiz(model).find_best_threshold("f1"),
    }}
"""
HOSTILE = "<b>a&amp;b</b> {1:NM:=1#x~2} [count_of_tp] $$x$$ ]]>"


def folder_with(tmp_path, positive="ill", negative="well", dtype="float64"):
    (folder := tmp_path / "week1").mkdir()
    script = SCRIPT.replace(": {positive}", ': " + {positive!r} + "')
    (folder / "questions.py").write_text(
        script.format(positive=positive, negative=negative, dtype=dtype), encoding="utf-8"
    )
    return folder


def export(folder, platform, *options):
    with mock.patch.object(sys, "argv", ["exercises", platform, str(folder), *options]):
        main()
    suffix, read = READERS[platform]
    return read((folder / f"{folder.name}{suffix}").read_bytes())


def tries(question, dice):
    """Give right answers, the mistakes that people make, and numbers at the edges of both."""
    task, counts = question._task, list(vars(question.evaluation.counts).values())
    if task.wording.choices:
        return [(choice,) for choice in task.wording.choices]
    if len(task.wording.fields) > 1:
        return [tuple(map(str, each)) for each in list(itertools.permutations(counts))[::2]]
    if task.metrics:
        scores = dice.sample(question._task.key()["scores"], 2)
        near = itertools.product([task.solution, *scores], (-0.01, -0.0001, 0, 0.0001))
        return [("-1",), ("2",), *((f"{score + step:.4f}",) for score, step in near)]
    slips = [a / (a + b) for a, b in dice.sample(list(itertools.permutations(counts, 2)), 3)]
    near = [task.solution + step for step in (-0.006, -0.0011, -0.0009, 0, 0.0009, 0.0011, 0.006)]
    return [(f"{value:.{places}f}",) for value in [*near, *slips] for places in (2, 3, 5)]


@pytest.mark.parametrize(
    ("variants", "dtype"), [pytest.param(200, "float64", marks=pytest.mark.slow), (5, "float32")]
)
def test_both_platforms_mark_as_check_does(tmp_path, capsys, variants, dtype):
    folder, dice = folder_with(tmp_path, dtype=dtype), random.Random(0)
    banks = {name: export(folder, name, "--variants", str(variants)) for name in READERS}
    said = capsys.readouterr().out
    assert "code is left out, because it is answered with code" in said
    assert "too_many is left out, because its rows are too many" in said
    questions = runpy.run_path(folder / "questions.py")["questions"]
    verdicts, hints = set(), set()
    for at in range(variants):
        paper = questions(f"variant {at + 1}")
        for name in list(paper)[:-2]:
            question, items = paper[name], {key: bank[name][at] for key, bank in banks.items()}
            wording = question._task.wording
            for item in items.values():
                cells = [cell.text for cell in item.page.select("th[scope=row], td")]
                assert cells == list(itertools.chain(*wording.exhibits.items()))
                assert item.points == (4 if name == "cells" else 1)
            for typed in tries(question, dice):
                fields = dict(zip(wording.fields or ["answer"], typed, strict=True))
                hint = feedback_in_python(question, fields)
                marks = {key: item.mark(*typed) for key, item in items.items()}
                assert {share == 1 for share, _ in marks.values()} == {not hint}, (name, typed)
                verdicts.add((name, not hint))
                if hint.startswith(("That is the", "You", "At ")) or wording.choices:
                    assert hint.partition(", ")[2 if hint[:3] == "At " else 0] in marks["moodle"][1]
                    hints.add(name)
    assert len(verdicts) == 2 * len(hints) == 14


@pytest.mark.parametrize("platform", READERS)
def test_names_of_classes_stay_text(tmp_path, platform):
    bank = export(folder_with(tmp_path, HOSTILE, "=~#}"), platform, "--variants", "1")
    for (item,) in bank.values():
        assert HOSTILE in item.page.text
        assert not item.page.select("b")
    # It has its four boxes, and no more.
    assert bank["cells"][0].mark("0", "0", "0", "0")[0] == 0


def test_the_same_bank_can_be_written_again_but_another_needs_force(tmp_path):
    folder = folder_with(tmp_path)
    for _ in range(2):
        export(folder, "canvas", "--variants", "1")
    with pytest.raises(SystemExit, match="--force"):
        export(folder, "canvas", "--variants", "2")
    assert len(export(folder, "canvas", "--variants", "2", "--force")["f1"]) == 2
    with pytest.raises(SystemExit):
        export(folder, "canvas", "--variants", "0")


def test_a_bank_is_never_among_the_files_that_otter_hands_out(tmp_path):
    folder = folder_with(tmp_path)
    export(folder, "moodle", "--variants", "1")
    with mock.patch.object(sys, "argv", ["exercises", "otter", str(folder)]):
        main()
    assert "week1.xml" not in (folder / "week1.ipynb").read_text(encoding="utf-8")
