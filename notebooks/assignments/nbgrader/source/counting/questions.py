"""Assignment: counting

The rows are simulated parts, each faulty or sound, with a score from an inspection machine.
"""

from prwidgets.exercises import Quiz

POINTS = {"cells": 4, "f1": 3}


def questions(student):
    quiz = Quiz(student_id=student, seed="counting, first term")
    return {
        "cells": quiz.fill_matrix(),
        "precision": quiz.compute_metric("precision"),
        "recall": quiz.compute_metric("recall"),
        "f1": quiz.compute_metric("f1"),
        "metric": quiz.choose_metric(),
    }
