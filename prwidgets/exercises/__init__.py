"""Questions that mark themselves, in a notebook or under an autograder.

docs/teaching.md is the instructor's guide.
"""

from ._identity import student_id
from ._practice import practice
from ._question import Question
from ._quiz import Quiz
from ._roster import answer_key

__all__ = ["Question", "Quiz", "answer_key", "practice", "student_id"]
