"""One student's data, and the questions that can be asked about it."""

import inspect
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from .._core.messages import checks_keywords
from .._core.metrics.definitions import ThresholdMetric
from .._core.metrics.table import find_threshold_metric
from .._core.selection import UnreachableTarget
from .._decisions.goals import Goal
from .._inputs.arguments import read_whole_number
from .._models.evaluation import Evaluation
from .._models.model import checked_model
from .._models.traits import StrictAttributes
from . import _counting, _deciding, _student_data, _thresholds, _writing
from ._assignment import SCRIPT
from ._dice import Dice
from ._identity import StudentId, canonical, checked_student
from ._question import Question, Task


def _is_made_by_an_assignment() -> bool:
    # An assignment may give everybody the same quiz, with no id, and it is graded all the same.
    callers = (
        frame.f_code.co_filename for frame, _ in traceback.walk_stack(inspect.currentframe())
    )
    return any(Path(caller).name == SCRIPT for caller in callers)


class Quiz(StrictAttributes):
    """Makes questions about one set of scored rows.

    The same id, seed and arguments give the same question on every machine and in every release.
    The questions keep the threshold that the evaluation had at the start, wherever it is dragged.

    A quiz with no `student_id`, outside an assignment's ``questions.py``, is for practice. After
    two wrong answers, each of its questions offers a worked solution.

    Parameters
    ----------
    evaluation : Evaluation, optional
        Your own data, without weights. By default about 40 simulated parts, faulty or sound.
    student_id : str or int, optional
        Gives this student their own data. With `evaluation`, that is about 40 of its rows, drawn
        from each of the four outcomes, so their rates are not those of the whole. In an
        assignment, pass the typed id through `student_id`.
    seed : str or int, default 0
        Names the course or the assignment.

    Examples
    --------
    >>> import prwidgets as prw
    >>> quiz = prw.exercises.Quiz(student_id="s1024", seed="week 1")
    >>> quiz.compute_metric("recall").check(quiz.evaluation.recall)
    """

    @checks_keywords
    def __init__(
        self,
        evaluation: Evaluation | None = None,
        *,
        student_id: str | int | None = None,
        seed: str | int = 0,
    ) -> None:
        student = "" if student_id is None else checked_student(student_id)
        self._key = canonical("seed", seed), student
        self._remark = student_id.remark if isinstance(student_id, StudentId) else ""
        self._is_practice = student_id is None and not _is_made_by_an_assignment()
        self._asked: dict[str, Question] = {}
        self._is_sampled = bool(student) and evaluation is not None
        if evaluation is None:
            evaluation = _student_data.simulated(self._dice("data"))
        else:
            state = checked_model(self, evaluation, Evaluation)._state
            state.data.require_true_negatives("A quiz")
            if state.data.is_weighted or state.prevalence is not None:
                raise ValueError(
                    "A quiz counts whole rows. Leave out sample_weight, and set prevalence to None."
                )
            if state.data.direction.is_down or state.has_costs_by_row:
                raise ValueError(
                    "A quiz flags high scores, and has one cost for each outcome. Leave out "
                    "direction, and give the costs as numbers."
                )
            if student:
                evaluation = _student_data.sampled(state, self._dice("data"))
                evaluation.costs = state.costs
        self._evaluation, self._state = evaluation, evaluation._state

    @property
    def evaluation(self) -> Evaluation:
        """The data that the questions are about, to explore in views."""
        return self._evaluation

    def _dice(self, *purpose: str) -> Dice:
        return Dice(*self._key, *purpose)

    def _ask(self, task: Task) -> Question:
        """Give the same question when it is asked again, so that its box hears of every check."""
        key = repr((task.wording, task.solution))
        question = Question(task, self._evaluation, self._remark, is_practice=self._is_practice)
        return self._asked.setdefault(key, question)

    @contextmanager
    def _explaining_the_sample(self) -> Iterator[None]:
        try:
            yield
        except UnreachableTarget as error:
            if not self._is_sampled:
                raise
            raise UnreachableTarget(
                f"{error} That is on this student's sample of {self._state.data.size} rows, "
                "whose rates are not those of the whole. Leave out the goal, and each student "
                "gets one that can be met."
            ) from None

    def _metric(self, name: str) -> ThresholdMetric:
        self._state.check_available(metric := find_threshold_metric(name))
        return metric

    def fill_matrix(self) -> Question:
        """Ask for the four counts. The answer is a dict of ``tp``, ``fp``, ``fn`` and ``tn``.

        Returns
        -------
        Question

        Examples
        --------
        >>> import prwidgets as prw
        >>> quiz = prw.exercises.Quiz(prw.Evaluation([1, 1, 0], [0.9, 0.2, 0.1]))
        >>> quiz.fill_matrix().check({"tp": 1, "fp": 0, "fn": 1, "tn": 1})
        """
        return self._ask(_counting.fill_matrix(self._state))

    @checks_keywords
    def compute_metric(self, metric: str) -> Question:
        """Ask for a metric's value, to two decimals or more, as a fraction or as a percentage.

        F1 and its like may be worked out from parts that were rounded to two decimals.

        Parameters
        ----------
        metric : str

        Returns
        -------
        Question

        Examples
        --------
        >>> import prwidgets as prw
        >>> quiz = prw.exercises.Quiz(prw.Evaluation.from_counts(tp=16, fp=8, fn=4, tn=12))
        >>> quiz.compute_metric("f1").check("73%")
        """
        return self._ask(_counting.compute_metric(self._state, self._metric(metric)))

    @checks_keywords
    def find_threshold(
        self,
        *,
        at_least: Mapping[str, float] | None = None,
        at_most: Mapping[str, float] | None = None,
    ) -> Question:
        """Ask for any threshold that meets a goal.

        Parameters
        ----------
        at_least, at_most : dict of str to float, optional
            By default the student gets floors on precision and recall that can always be met.
            A goal of your own that cannot be met raises `UnreachableTarget`.

        Returns
        -------
        Question

        Examples
        --------
        >>> import prwidgets as prw
        >>> quiz = prw.exercises.Quiz(prw.Evaluation([1, 1, 0], [0.9, 0.2, 0.1]))
        >>> quiz.find_threshold(at_least={"recall": 1}).check(0.15)
        """
        if at_least is None and at_most is None:
            at_least = _thresholds.draw_goal(self._state, self._dice("goal"))
        with self._explaining_the_sample():
            return self._ask(_thresholds.find_threshold(self._state, at_least, at_most))

    @checks_keywords
    def find_best_threshold(
        self,
        metric: str | None = None,
        *,
        at_least: Mapping[str, float] | None = None,
        at_most: Mapping[str, float] | None = None,
        variant: int = 0,
    ) -> Question:
        """Ask for the threshold at which a metric is best. Any that ties with it is right.

        Parameters
        ----------
        metric : str, optional
            By default the student gets a goal of their own, which the starting threshold misses.
        at_least, at_most : dict of str to float, optional
            What the threshold must give besides, as in `Evaluation.best_threshold`.
        variant : int, default 0
            For a goal of the student's own: 0 asks for the best recall with a floor on precision,
            and 1 for the best precision with a floor on recall.

        Returns
        -------
        Question

        Examples
        --------
        >>> import prwidgets as prw
        >>> quiz = prw.exercises.Quiz(prw.Evaluation([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1]))
        >>> quiz.find_best_threshold("f1").check(0.4)
        >>> quiz.find_best_threshold("f1").check(0.9)
        Traceback (most recent call last):
        AssertionError: At 0.9, the F1 is 0.667. Another threshold does better.
        """
        if metric is not None:
            goal = Goal.read(metric, at_least, at_most, None)
        elif at_least is None and at_most is None:
            variant = read_whole_number("variant", variant, at_least=0)
            goal = _thresholds.draw_best_goal(
                self._state, self._dice("best", str(variant)), variant
            )
        else:
            raise TypeError(
                "Name the metric to make best, as in find_best_threshold('recall', ...)."
            )
        with self._explaining_the_sample():
            return self._ask(_thresholds.find_best_threshold(self._state, goal))

    @checks_keywords
    def choose_metric(
        self, situation: str | None = None, *, best: str | None = None, variant: int = 0
    ) -> Question:
        """Ask which metric suits a situation. The answer is a metric's name.

        Parameters
        ----------
        situation, best : str, optional
            Your own situation and its metric. By default the student gets one of eight.
        variant : int, default 0
            Count up to get that student's other situations.

        Returns
        -------
        Question

        Examples
        --------
        >>> import prwidgets as prw
        >>> prw.exercises.Quiz().choose_metric("Miss no fire.", best="recall").check("recall")
        """
        if situation is None and best is None:
            bank = _deciding.SITUATIONS
            drawn = self._dice("situation").sample(bank, len(bank))
            situation, best = drawn[read_whole_number("variant", variant, at_least=0) % len(bank)]
        if situation is None or best is None:
            raise TypeError("Pass both a situation and best=, its metric, or neither.")
        return self._ask(_deciding.choose_metric(situation, find_threshold_metric(best)))

    @checks_keywords
    def predict_effect(
        self, metric: str, *, threshold: float | None = None, prevalence: float | None = None
    ) -> Question:
        """Ask what a change does to a metric. The answer is "up", "down" or "same".

        Parameters
        ----------
        metric : str
        threshold, prevalence : float, optional
            The new threshold or the new base rate. By default the student gets their own move.

        Returns
        -------
        Question

        Examples
        --------
        >>> import prwidgets as prw
        >>> prw.exercises.Quiz().predict_effect("recall", prevalence=0.01).check("same")
        """
        found = self._metric(metric)
        if threshold is not None and prevalence is not None:
            raise ValueError("Change one thing: pass threshold or prevalence, not both.")
        changed = Evaluation._from_data(self._state.data, self._state.threshold)
        if prevalence is not None:
            changed.prevalence = prevalence
        elif threshold is not None:
            changed.threshold = threshold
        else:
            changed.threshold = _deciding.draw_move(
                self._state, found, self._dice("move", found.name)
            )
        after = replace(changed._state, costs=self._state.costs)
        return self._ask(_deciding.predict_effect(self._state, found, after))

    @checks_keywords
    def write_metric(self, metric: str) -> Question:
        """Ask for a function, which is tried on hidden cases with ties and empty denominators.

        Parameters
        ----------
        metric : str

        Returns
        -------
        Question

        Examples
        --------
        >>> import prwidgets as prw
        >>> def flag_rate(y_true, y_score, threshold):
        ...     return (y_score >= threshold).mean()
        >>> prw.exercises.Quiz().write_metric("flag_rate").check(flag_rate)
        """
        return self._ask(_writing.write_metric(find_threshold_metric(metric), self._dice("cases")))
