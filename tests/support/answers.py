"""Answers to questions, as the fields of a form."""


def feedback_in_python(question, fields):
    try:
        question.check(fields if len(fields) > 1 else fields.get("answer"))
    except AssertionError as error:
        return str(error)
    return ""


def right_and_wrong(question):
    task = question._task
    if choices := task.wording.choices:
        answers = [{"answer": choice} for choice in choices]
        right, wrong, *_ = sorted(
            answers, key=lambda each: bool(feedback_in_python(question, each))
        )
        return right, wrong
    if isinstance(task.solution, dict):
        right = {cell: str(count) for cell, count in task.solution.items()}
        return right, right | {"tp": right["tp"] + "1"}
    return {"answer": repr(task.solution)}, {"answer": "0.999"}
