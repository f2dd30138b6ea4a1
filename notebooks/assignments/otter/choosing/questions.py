"""Assignment: choosing a threshold

The rows are simulated parts, each faulty or sound, with a score from an inspection machine.
"""

from prwidgets.exercises import Quiz

POINTS = {"best_recall": 3, "best_precision": 2, "my_precision": 3}


def questions(student):
    quiz = Quiz(student_id=student, seed="choosing, first term")
    return {
        "after_move": quiz.predict_effect("precision"),
        "threshold": quiz.find_threshold(),
        "best_recall": quiz.find_best_threshold(),
        "best_precision": quiz.find_best_threshold(variant=1),
        "my_precision": quiz.write_metric("precision"),
    }
