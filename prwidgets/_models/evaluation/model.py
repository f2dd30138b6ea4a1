"""The model of a classifier with two classes."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from importlib.util import find_spec
from typing import Any, Literal, Self
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from ..._core.counts import OUTCOMES, Counts, Outcome
from ..._core.direction import Direction
from ..._core.messages import bound_text, checks_keywords, member_name, one_of
from ..._core.metrics.table import find_metric, find_threshold_metric, metric_names
from ..._core.notes import Note
from ..._core.report import TWO_CLASS_SUMMARIES, fill_undefined, report_columns
from ..._data.base import check_name
from ..._data.counts import CountsData
from ..._data.labels import Classes
from ..._data.notices import gathering_notes, warn
from ..._data.rows import RowRange
from ..._data.two_classes import TwoClassData
from ..._decisions.decision.model import Decision, record_in
from ..._decisions.decision.record import DecisionRecord
from ..._decisions.goals import Goal
from ..._decisions.reasons import Reason
from ..._decisions.rules import Control, Threshold
from ..._decisions.search import Found, Search
from ..._decisions.stability import stability_table
from ..._inputs.arguments import (
    read_number,
    read_numbers,
    read_share,
    read_whole_number,
    read_zero_division,
)
from ..._inputs.doubts import warn_of_doubts
from ..._inputs.estimators import ask_estimator, features_as_table
from ..._inputs.evaluation import (
    KeptArguments,
    carry_costs,
    is_of_another_classifier,
    names_of_series,
    read_counts,
    read_evaluation_data,
    read_update,
)
from ..._inputs.matches import read_match_data
from ..._inputs.predictions import check_estimator_labels, threshold_of_predict
from ..model import Model, keeps_input_notes, publish_together
from ..storage import Stored
from ..traits import ControlTrait, CountsTrait, StateTrait
from .family import Family, with_pooled_goals_dropped
from .state import EvaluationState, check_costs, check_prevalence, check_selection, check_threshold
from .stored import evaluation_from_stored, evaluation_to_stored
from .update import Follower, Update, planned_update


class Evaluation(Model[EvaluationState]):
    """True labels, a model's scores and a threshold: the object that every view follows.

    A row is flagged when ``y_score >= threshold``, unless `direction` says otherwise. The inputs
    are copied and paired by position.

    Parameters
    ----------
    y_true : array-like or column name
        The true class of each row, or a column per class with a 1 in one of them.
    y_score : array-like or column name
        The score of the positive class, on any scale, or a column for each class.
    data : pandas, Polars or PyArrow table, optional
        The table in which column names are looked up. `rows` returns rows of this table. A DuckDB
        relation, a
        Polars LazyFrame, a Dask frame or a Spark DataFrame is not loaded into memory: the counting
        is done by queries on it.
    pos_label : optional
        The positive class. Needed unless the labels are 0/1, -1/1 or booleans.
    sample_weight : array-like or column name, optional
        How much each row counts.
    threshold : float, default 0.5
        The threshold to start at.
    missing : {"raise", "drop", "unflagged"}, default "raise"
        What to do with a row that lacks its label, score, weight, cluster or stratum. "drop"
        leaves it out. "unflagged" keeps a row that lacks only its score, and never flags it.
    name : str, optional
        A title for the views.
    cluster : array-like or column name, optional
        Pass this if rows are not independent, as when there are several for each customer. Rows
        with the same value are then treated as one observation in confidence intervals, tests and
        guarantees. The metrics themselves do not change.
    strata : array-like or column name, optional
        Pass this if the rows are a stratified sample, that is, a random sample from each of several
        parts of the data (the strata). You must then also pass `sample_weight`, with the inverse of
        each stratum's sampling rate. `sample_to_label` draws such a sample.
    direction : {">=", "<="}, default ">="
        With "<=", a row is flagged when ``y_score <= threshold``, as for a blood level that is
        low in illness.

    Attributes
    ----------
    threshold : float or None
        Writable and observable. None in an evaluation without scores.
    prevalence : float or None
        The share of positives that you expect in real use. If it is set, every count, metric and
        curve is rescaled to that base rate. Writable and observable.
    costs : Costs or None
        What each outcome costs, for the metrics ``cost`` and ``total_cost``. Writable and
        observable.
    selection : {"tp", "fp", "fn", "tn"} or None
        The selected cell of the matrix. Writable and observable.
    counts : Counts
        The four outcomes at the threshold. Observers of it also hear of every `update`. It is
        writable in an evaluation that was made by `from_counts`.

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation([0, 0, 1, 1], [0.1, 0.6, 0.55, 0.9])
    >>> ev.counts
    Counts(tp=2, fp=1, fn=0, tn=1)
    >>> ev.threshold = 0.8
    >>> ev.precision, ev.recall
    (1.0, 0.5)
    """

    _how_to_make = "prw.Evaluation(y_true, y_score)"

    threshold = ControlTrait(check_threshold, doc="Rows that score this or more are flagged.")
    prevalence = StateTrait(
        check_prevalence, doc="The base rate to expect; None for the data's own."
    )
    costs = StateTrait(check_costs, doc="What each outcome costs, or None.")
    selection = StateTrait(check_selection, doc="The selected cell of the matrix, or None.")
    # None for a part of another model, which cannot be updated by itself.
    _kept: KeptArguments | None = None
    # The groups that this is one of. They must live as long as it does, to pass on updates.
    _among: Follower | None = None

    @checks_keywords
    @keeps_input_notes
    def __init__(
        self,
        y_true: Any,
        y_score: Any,
        *,
        data: Any = None,
        pos_label: Any = None,
        sample_weight: Any = None,
        threshold: float = 0.5,
        missing: Literal["raise", "drop", "unflagged"] = "raise",
        name: str | None = None,
        cluster: Any = None,
        strata: Any = None,
        direction: Literal[">=", "<="] = ">=",
    ) -> None:
        way = Direction.read(direction)
        threshold = read_number("threshold", threshold, example=0.5)
        optional = {"sample_weight": sample_weight, "cluster": cluster, "strata": strata}
        by_row = {"y_true": y_true, "y_score": y_score, **optional}
        read = read_evaluation_data(
            by_row,
            data=data,
            pos_label=pos_label,
            missing=missing,
            name=name,
            direction=way,
        )
        read.prepare(threshold)
        self._start(EvaluationState.starting_at(read, threshold))
        self._kept = KeptArguments(missing, names_of_series(by_row))

    @classmethod
    def _from_data(cls, data: TwoClassData, threshold: float | None = None) -> Self:
        return cls._from_state(EvaluationState.starting_at(data, threshold))

    @classmethod
    def _from_state(cls, state: EvaluationState) -> Self:
        evaluation: Self = cls.__new__(cls)
        evaluation._start(state)
        return evaluation

    @classmethod
    @checks_keywords
    @keeps_input_notes
    def from_estimator(
        cls,
        estimator: Any,
        X: Any,
        y: Any,
        *,
        pos_label: Any = None,
        sample_weight: Any = None,
        threshold: float | None = None,
        missing: Literal["raise", "drop", "unflagged"] = "raise",
        name: str | None = None,
        cluster: Any = None,
        strata: Any = None,
    ) -> Self:
        """Score rows with a fitted classifier or pipeline.

        Parameters
        ----------
        estimator : fitted classifier or outlier detector
            Its ``predict_proba`` is used, or else its ``decision_function``. For an outlier
            detector, label the outliers -1 and the rest 1, and pass ``pos_label=-1``.
        X, y : array-like
            Features and true labels that the estimator was not fitted on. `rows` returns rows of
            `X`, unless it is sparse.
        threshold : float, optional
            By default, a threshold that gives the same predictions as ``predict``. You get a
            warning if there is no such threshold.
        pos_label, sample_weight, missing, name, cluster, strata
            As for `Evaluation`.

        Returns
        -------
        Evaluation

        Examples
        --------
        >>> import prwidgets as prw
        >>> from sklearn.svm import LinearSVC
        >>> svm = LinearSVC().fit([[0], [1], [4], [5]], [0, 0, 1, 1])
        >>> ev = prw.Evaluation.from_estimator(svm, [[1], [2], [6]], [0, 1, 1])
        >>> ev.threshold, ev.counts
        (0.0, Counts(tp=1, fp=0, fn=1, tn=1))
        """
        response = ask_estimator(estimator, X, pos_label)
        evaluation = cls(
            y,
            response.scores,
            data=features_as_table(X, y),
            pos_label=response.pos_label,
            sample_weight=sample_weight,
            cluster=cluster,
            strata=strata,
            threshold=response.threshold if threshold is None else threshold,
            missing=missing,
            name=name,
        )
        state = evaluation._state
        check_estimator_labels(estimator, state.data)
        if threshold is None:
            start = threshold_of_predict(estimator, X, state.data, response.threshold)
            evaluation._publish(EvaluationState.starting_at(state.data, start))
        return evaluation

    @classmethod
    @checks_keywords
    @keeps_input_notes
    def from_cv(
        cls,
        estimator: Any,
        X: Any,
        y: Any,
        *,
        cv: Any = 5,
        cluster: Any = None,
        pos_label: Any = None,
        sample_weight: Any = None,
        threshold: float | None = None,
        n_jobs: int | None = None,
        name: str | None = None,
    ) -> Self:
        """Cross-validate a classifier, and evaluate the scores that each row got when held out.

        The scores are those of scikit-learn's ``cross_val_predict``. `rows` gives the rows of `X`
        with a column "fold". `decide` gives a guarantee only if the classifier is stable enough for
        it to hold after a refit on all the rows.

        Parameters
        ----------
        estimator : scikit-learn classifier, pipeline or search
            It is cloned for each split, and is not fitted itself.
        X, y : array-like
        cv : int, splitter or list of splits, default 5
            A number gives stratified folds, without shuffling. If a row is tested several times,
            it has a score for each, and still counts as one observation.
        cluster : array-like or column of X, optional
            Rows of one cluster, such as one patient, stay in one fold. A splitter gets it as
            ``groups``.
        pos_label, name
            As for `Evaluation`.
        sample_weight : array-like or column of X, optional
            It weights the evaluation, and is not passed to ``fit``.
        threshold : float, optional
            By default the one that the estimator's own ``predict`` uses. That is usually 0.5 for
            probabilities and 0 for a decision function, or just above if ties count as negative.
        n_jobs : int, optional
            How many splits to fit at once, as in scikit-learn.

        Returns
        -------
        Evaluation

        Examples
        --------
        >>> import prwidgets as prw
        >>> from sklearn.linear_model import LogisticRegression
        >>> X, y = [[value % 10] for value in range(40)], [value % 10 > 5 for value in range(40)]
        >>> prw.Evaluation.from_cv(LogisticRegression(), X, y, cv=4).recall
        1.0
        """
        if find_spec("sklearn") is None:
            raise ImportError(
                "from_cv needs scikit-learn. Install it with: pip install scikit-learn"
            )
        # Imported here, because scikit-learn is optional.
        from ..._inputs.cross_validation import read_before_fitting, score_out_of_fold

        name = check_name(name)
        if threshold is not None:
            threshold = read_number("threshold", threshold, example=0.5)
        given = read_before_fitting(X, y, pos_label, sample_weight, cluster)
        found = score_out_of_fold(estimator, X, y, given, cv, n_jobs)
        data = found.as_data(given, name)
        warn_of_doubts(data)
        evaluation = cls._from_data(data, found.threshold if threshold is None else threshold)
        evaluation._kept = KeptArguments("raise", names_of_series({"y_true": y}))
        return evaluation

    @classmethod
    @checks_keywords
    @keeps_input_notes
    def from_labels(
        cls,
        y_true: Any,
        y_pred: Any,
        *,
        data: Any = None,
        pos_label: Any = None,
        sample_weight: Any = None,
        missing: Literal["raise", "drop"] = "raise",
        name: str | None = None,
        cluster: Any = None,
        strata: Any = None,
    ) -> Self:
        """Evaluate predicted labels. There are no scores, and so no threshold.

        Parameters
        ----------
        y_true, y_pred : array-like or column name
            The true and the predicted class of each row.
        data, pos_label, sample_weight, missing, name, cluster, strata
            As for `Evaluation`.

        Returns
        -------
        Evaluation

        Examples
        --------
        >>> import prwidgets as prw
        >>> truth, guess = ["ham", "spam", "spam"], ["ham", "spam", "ham"]
        >>> prw.Evaluation.from_labels(truth, guess, pos_label="spam").recall
        0.5
        """
        optional = {"sample_weight": sample_weight, "cluster": cluster, "strata": strata}
        by_row = {"y_true": y_true, "y_pred": y_pred, **optional}
        read = read_evaluation_data(
            by_row,
            data=data,
            pos_label=pos_label,
            missing=missing,
            name=name,
            direction=Direction.UP,
        )
        evaluation = cls._from_data(read)
        evaluation._kept = KeptArguments(missing, names_of_series(by_row))
        return evaluation

    @classmethod
    @checks_keywords
    def from_counts(
        cls,
        *,
        tp: int,
        fp: int,
        fn: int,
        tn: int,
        pos_label: Any = 1,
        neg_label: Any = None,
        name: str | None = None,
    ) -> Self:
        """Evaluate a confusion matrix. There are no rows and no threshold.

        Parameters
        ----------
        tp, fp, fn, tn : int
            True positives, false positives, false negatives and true negatives.
        pos_label, neg_label : optional
            What the views call the two classes.
        name : str, optional
            A title for the views.

        Returns
        -------
        Evaluation

        Examples
        --------
        >>> import prwidgets as prw
        >>> prw.Evaluation.from_counts(tp=16, fp=8, fn=4, tn=12).recall
        0.8
        """
        given = read_counts(Counts(tp=tp, fp=fp, fn=fn, tn=tn))
        classes = Classes.named(pos_label, neg_label)
        evaluation = cls._from_data(CountsData(classes=classes, name=name, given=given))
        evaluation._kept = KeptArguments()
        return evaluation

    @classmethod
    @checks_keywords
    @keeps_input_notes
    def from_matches(
        cls,
        is_match: Any,
        y_score: Any,
        *,
        n_relevant: "int | Mapping[Any, int] | pd.Series[int]",
        data: Any = None,
        cluster: Any = None,
        threshold: float = 0.5,
        name: str | None = None,
    ) -> Self:
        """Evaluate a model that must find its items, such as entity spans or duplicate records.

        Items that were never predicted are misses at every threshold. There are no true negatives:
        ``counts.tn`` is NaN, and a metric that needs it raises an error.

        Parameters
        ----------
        is_match : array-like or column name
            For each prediction, whether it matches a relevant item. An item has one match at most.
        y_score : array-like or column name
            The score of each prediction.
        n_relevant : int, or dict or Series by cluster
            How many relevant items there are, found or not. With `cluster`, how many each has.
        data, cluster, threshold, name
            As for `Evaluation`.

        Returns
        -------
        Evaluation

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.Evaluation.from_matches([True, False, True], [0.9, 0.8, 0.3], n_relevant=10)
        >>> ev.counts
        Counts(tp=1, fp=1, fn=9, tn=nan)
        """
        threshold = read_number("threshold", threshold, example=0.5)
        read = read_match_data(
            is_match, y_score, n_relevant=n_relevant, data=data, cluster=cluster, name=name
        )
        warn_of_doubts(read)
        evaluation = cls._from_data(read, threshold)
        evaluation._kept = KeptArguments()
        return evaluation

    @checks_keywords
    def update(
        self,
        y_true: Any = ...,
        y_score: Any = ...,
        *,
        data: Any = ...,
        sample_weight: Any = ...,
        cluster: Any = ...,
        strata: Any = ...,
        name: Any = ...,
        y_pred: Any = ...,
        pos_label: Any = ...,
        missing: Any = ...,
    ) -> None:
        """Replace the labels, the scores or the rows. Every open view follows.

        So do the groups, periods, bands and comparisons that were made from this evaluation, and
        observers of `counts` hear of it. The threshold, the costs and the base rate stay as they
        are. A goal or a guarantee that was chosen on the old data is dropped.

        Parameters
        ----------
        y_true, y_score, data, sample_weight, cluster, strata, name, pos_label, missing
            As for `Evaluation`. An argument that is left out is kept, and None takes an optional
            one away. A column name is looked up again in the new `data`. Values that were given
            as an array follow their rows by the index of `data`.
        y_pred : array-like or column name
            In place of `y_score`, for an evaluation that was made by `from_labels`.

        Raises
        ------
        ValueError
            If the new data cannot be read, or if something that is kept does not fit it. Nothing
            has changed then.

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.Evaluation([0, 1, 1], [0.1, 0.4, 0.9])
        >>> ev.update(y_score=[0.1, 0.7, 0.9])
        >>> ev.recall
        1.0
        """
        arguments = {
            "y_true": y_true,
            "y_score": y_score,
            "y_pred": y_pred,
            "data": data,
            "sample_weight": sample_weight,
            "cluster": cluster,
            "strata": strata,
            "name": name,
            "pos_label": pos_label,
            "missing": missing,
        }
        given = {argument: value for argument, value in arguments.items() if value is not ...}
        if self._kept is None:
            raise ValueError(
                "This evaluation is a group, a period or another part of a larger one, so it "
                "cannot be updated by itself. Update the evaluation that it came from, or make a "
                "new one."
            )
        state = self._state
        if given.keys() <= {"name"}:
            renamed = state.data.named(check_name(given.get("name", state.data.name)))
            self._publish(replace(state, data=renamed, edition=state.edition + 1))
            return

        with gathering_notes() as notes:
            new, kept = read_update(state.data, self._kept, given)
        costs, kept = carry_costs(state.costs, state.data, new, kept)
        is_another = is_of_another_classifier(state.data, given)
        update = planned_update(self, new, is_of_another_classifier=is_another, costs=costs)
        self._kept = kept
        self._carry_out(update, notes)

    def _carry_out(self, update: Update, notes: Iterable[str]) -> None:
        input_notes = tuple(dict.fromkeys(notes))
        for model in update.states:
            if isinstance(model, Evaluation):
                model._input_notes = input_notes
        self._family.forget_answers()
        update.carry_out()

    @property
    def _has_own_counts(self) -> bool:
        return self._kept is not None and isinstance(self._state.data, CountsData)

    def _set_counts(self, counts: Any) -> None:
        data = self._state.data
        assert isinstance(data, CountsData)
        data = replace(data, given=read_counts(counts))
        self._carry_out(planned_update(self, data, is_of_another_classifier=False), notes=())

    counts = CountsTrait(_set_counts, doc="The four outcomes at the threshold.")

    @property
    def precision(self) -> float:
        """The share of flagged rows that really are positive; NaN if nothing is flagged."""
        return self._state.value(find_metric("precision"))

    @property
    def recall(self) -> float:
        """The share of positive rows that are flagged; NaN if there are none."""
        return self._state.value(find_metric("recall"))

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall, 2TP / (2TP + FP + FN)."""
        return self._state.value(find_metric("f1"))

    @checks_keywords
    def metrics(
        self, names: str | Iterable[str] | None = None, *, zero_division: float = math.nan
    ) -> "pd.Series[float]":
        """Compute metrics at the current threshold.

        Parameters
        ----------
        names : str or list of str, optional
            Metric names or their synonyms. By default precision, recall and F1.
        zero_division : {nan, 0, 1}, default nan
            The value of a metric whose denominator is empty.

        Returns
        -------
        pandas.Series
            Labelled with the names as they were given. For data that stays in DuckDB, Polars, Dask
            or Spark, ROC AUC and average precision are approximate: they
            come with a warning, and ``attrs["max_error"]`` bounds the error of each.

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.Evaluation.from_counts(tp=16, fp=8, fn=4, tn=12)
        >>> ev.metrics(["sensitivity", "f2"]).round(3).to_dict()
        {'sensitivity': 0.8, 'f2': 0.769}
        """
        asked, fill = metric_names(names), read_zero_division(zero_division)
        state = self._state
        metrics = {name: state.available(name) for name in asked}
        values = np.array([state.value(metric) for metric in metrics.values()])
        result = pd.Series(fill_undefined(values, fill), index=asked, dtype=float)
        errors = {name: state.max_error(metric) for name, metric in metrics.items()}
        errors = {name: error for name, error in errors.items() if error}
        if errors:
            result.attrs["max_error"] = errors
            bounds = " and ".join(f"{name} to within {bound_text(e)}" for name, e in errors.items())
            warn(f"The rows are not in memory, so these metrics are approximate: {bounds}.")
        return result

    @checks_keywords
    def metrics_at_thresholds(
        self,
        names: str | Iterable[str] | None = None,
        *,
        thresholds: float | Iterable[float] | None = None,
        zero_division: float = math.nan,
    ) -> pd.DataFrame:
        """Tabulate counts and metrics against the threshold, without moving it.

        Parameters
        ----------
        names : str or list of str, optional
            Metrics that depend on the threshold. By default precision, recall and F1.
        thresholds : float or list of float, optional
            By default every distinct score, ascending.
        zero_division : {nan, 0, 1}, default nan
            The value of a metric whose denominator is empty.

        Returns
        -------
        pandas.DataFrame
            The columns ``threshold``, ``tp``, ``fp``, ``fn`` and ``tn``, then the names.

        Examples
        --------
        >>> import prwidgets as prw
        >>> prw.Evaluation([0, 1, 1], [0.2, 0.4, 0.9]).metrics_at_thresholds("recall")
           threshold  tp  fp  fn  tn  recall
        0        0.2   2   1   0   0     1.0
        1        0.4   2   0   0   1     1.0
        2        0.9   1   0   1   1     0.5
        """
        sweep = self._state.data.require_sweep("metrics_at_thresholds")
        metrics = {name: find_threshold_metric(name) for name in metric_names(names)}
        for metric in metrics.values():
            self._state.check_available(metric)
        fill = read_zero_division(zero_division)
        if thresholds is None:
            at = np.sort(self._state.thresholds(sweep.distinct_scores()), kind="stable")
        else:
            at = read_numbers("thresholds", thresholds, example=0.5)
        points = self._state.points(at)
        columns = {"threshold": at} | {str(cell): points[cell] for cell in OUTCOMES}
        if not self._state.data.has_true_negatives:
            columns["tn"] = np.full(len(at), np.nan)
        columns |= {name: fill_undefined(metric(points), fill) for name, metric in metrics.items()}
        return pd.DataFrame(columns)

    @checks_keywords
    def report(self, *, zero_division: float = math.nan) -> pd.DataFrame:
        """Give precision, recall, F1 and support for each class, with their averages.

        Parameters
        ----------
        zero_division : {nan, 0, 1}, default nan
            The value of a metric whose denominator is empty. Averages leave NaN out.

        Returns
        -------
        pandas.DataFrame
            A row for the positive class and one for the negative, then ``accuracy``,
            ``macro avg`` and ``weighted avg``. An evaluation from `from_matches` has only the first
            row.

        Examples
        --------
        >>> import prwidgets as prw
        >>> fruit = prw.datasets.lemons()
        >>> prw.Evaluation("label", "score", data=fruit, pos_label="lemon").report().round(2)
                      precision  recall    f1  support
        lemon              0.67     0.8  0.73       20
        lime               0.75     0.6  0.67       20
        accuracy           0.70     0.7  0.70       40
        macro avg          0.71     0.7  0.70       40
        weighted avg       0.71     0.7  0.70       40
        """
        points = self._state.points()
        classes = self._state.data.classes
        columns = report_columns(
            points.by_class(), TWO_CLASS_SUMMARIES, read_zero_division(zero_division)
        )
        table = pd.DataFrame(
            {name: values[:, 0] for name, values in columns.items()},
            index=[*classes.labels, *TWO_CLASS_SUMMARIES],
        )
        return table if self._state.data.has_true_negatives else table.iloc[:1]

    @checks_keywords
    def rows(self, outcome: Outcome | Iterable[Outcome] | None = None) -> Any:
        """Give the rows that have an outcome at the current threshold.

        Parameters
        ----------
        outcome : {"tp", "fp", "fn", "tn"} or a list of them, optional
            By default all four. Unless it is a single one, the table gets a last column
            ``outcome``. If `data` has such a column already, the new one is ``outcome_``.

        Returns
        -------
        table
            Rows of `data`, in their order, with their index and in the same kind of table.
            Without `data`, a pandas frame of the labels and scores. For data that stays in DuckDB,
            Polars, Dask or Spark, it is a pandas frame of at most 1,000 rows of each outcome, the
            most confident first.

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.Evaluation([0, 1, 0], [0.1, 0.8, 0.9])
        >>> ev.rows("fp")
           y_true  y_score
        2       0      0.9
        >>> ev.rows()["outcome"].tolist()
        ['tn', 'tp', 'fp']
        """
        data = self._state.data

        def range_of(cell: object) -> RowRange:
            return data.outcome_range(one_of("outcome", cell, OUTCOMES), self.threshold)

        if outcome is None:
            outcome = data.outcomes
        elif isinstance(outcome, str) or not isinstance(outcome, Iterable):
            return data.take_rows(range_of(outcome))
        ranges = {str(cell): range_of(cell) for cell in outcome}
        if not ranges:
            raise ValueError("outcome is empty. Name at least one, as in ['fp', 'fn'].")
        return data.take_rows_with_outcomes(ranges)

    @checks_keywords
    def slices(self, columns: Any = None, *, confidence_level: float = 0.95) -> pd.DataFrame:
        """Find where the mistakes are: conditions on `data` under which they are unusually common.

        A slice is one or two conditions, such as ``area == 'rural' and age > 50``. Misses are
        sought among the positive rows, and false alarms among the negative ones, at the current
        threshold.

        Parameters
        ----------
        columns : list of column names, optional
            By default all, up to 200, apart from ids, free text, the label, the score and columns
            that only repeat those two.
        confidence_level : float, default 0.95
            If no slice is really worse than the rest, the table is empty with at least this
            probability. It covers all the slices that were tried, together.

        Returns
        -------
        pandas.DataFrame
            A row for each slice, worst first. ``query`` selects its rows with ``DataFrame.query``,
            and ``outcome`` is "fn" or "fp". ``rows`` is its number of positives, or of negatives,
            and ``mistakes`` how many of those have that outcome. ``rate`` is their share, by
            weight if there are weights, with the confidence interval from ``low`` to ``high``.
            ``rate_elsewhere`` is the same share outside the slice. ``scores`` is "too low" or
            "too high" if rows with the same scores elsewhere have other labels, and otherwise "as
            elsewhere". ``attrs["left_out"]`` says why each other column was not searched, and
            ``attrs["notes"]`` says how large a problem could have been found.

        Examples
        --------
        >>> import prwidgets as prw
        >>> cases = {"area": ["rural"] * 20 + ["urban"] * 80}
        >>> ev = prw.Evaluation([1] * 100, [0.2] * 18 + [0.9] * 74 + [0.2] * 8, data=cases)
        >>> ev.slices()[["query", "outcome", "rate", "rate_elsewhere"]]
                     query outcome  rate  rate_elsewhere
        0  area == 'rural'      fn   0.9             0.1
        """
        # Imported here, because SciPy is slow to load.
        from .slices import SliceSearch

        level = read_share("confidence_level", confidence_level, example=0.95)
        return SliceSearch.of(self._state, columns, level).table()

    @checks_keywords
    def intervals(
        self,
        names: str | Iterable[str] | None = None,
        *,
        confidence_level: float = 0.95,
        method: Literal["wilson", "exact"] = "wilson",
        random_state: int = 0,
    ) -> pd.DataFrame:
        """Give confidence intervals for metrics at the current threshold.

        They allow for weights, strata and clusters, and their width depends on the rows that were
        observed, even if `prevalence` is set. They do not allow for the threshold having been
        chosen on these same rows. For that, pass ``confidence_level`` to `decide`.

        Parameters
        ----------
        names : str or list of str, optional
            By default precision, recall and F1.
        confidence_level : float, default 0.95
        method : {"wilson", "exact"}, default "wilson"
            For proportions of independent, unweighted rows. "exact" is Clopper and Pearson's
            wider interval.
        random_state : int, default 0
            The bootstrap's seed.

        Returns
        -------
        pandas.DataFrame
            ``estimate``, ``low`` and ``high``, by name.

        Examples
        --------
        >>> import prwidgets as prw
        >>> prw.Evaluation.from_counts(tp=3, fp=0, fn=9, tn=50).intervals("precision").round(3)
                   estimate    low  high
        precision       1.0  0.439   1.0
        """
        # Imported here, because SciPy is slow to load.
        from ..._stats.uncertainty import interval_table, read_confidence

        confidence = read_confidence(confidence_level, method, random_state)
        asked = metric_names(names)
        metrics = [self._state.available(name) for name in asked]
        table = interval_table(self._state, metrics, confidence)
        return pd.DataFrame(table, index=asked, columns=["estimate", "low", "high"])

    @checks_keywords
    def best_threshold(
        self,
        metric: str,
        *,
        at_least: Mapping[str, float] | None = None,
        at_most: Mapping[str, float] | None = None,
        confidence_level: float | None = None,
    ) -> float:
        """Find the threshold at which a metric is best, without moving to it.

        Every distinct score is tried, and infinity, which flags nothing. If several are equally
        good, it takes the one that flags the fewest rows.

        Parameters
        ----------
        metric : str
            The metric to maximise, or to minimise if lower is better, as for ``cost``.
        at_least, at_most : dict of str to float, optional
            Limits on other metrics, such as ``at_least={"precision": 0.9}``.
        confidence_level : float, optional
            Make the limits hold for new data from the same source with at least this
            probability, in place of only for these rows. It covers ``at_least`` on precision,
            recall, specificity and npv, and ``at_most`` on fpr and fnr. A limit on ``flagged``
            stays a limit on these rows.

        Returns
        -------
        float
            If you later set this evaluation's `threshold` to an equal number, the goal goes into
            its `decision`.

        Raises
        ------
        UnreachableTarget
            If no threshold meets the limits. The message gives the best that can be reached, or
            about how many rows a guarantee would need.

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.Evaluation([1, 0, 1, 1, 0], [0.9, 0.8, 0.7, 0.6, 0.5])
        >>> ev.best_threshold("recall", at_least={"precision": 0.75})
        0.6
        """
        goal = Goal.read(metric, at_least, at_most, confidence_level)
        search = Search(self._state, goal)
        threshold = search.best_score()
        warn(*search.notes)
        reason = Reason.of(goal, self._state, self._state.group, search.notes)
        self._family.remember_answer(self, threshold, reason)
        return threshold

    @checks_keywords
    def decide(
        self,
        metric: str,
        *,
        at_least: Mapping[str, float] | None = None,
        at_most: Mapping[str, float] | None = None,
        confidence_level: float | None = None,
    ) -> Decision:
        """Choose the threshold at which a metric is best, move to it, and record why.

        The threshold is that of `best_threshold`, rounded to the fewest digits that still flag the
        same rows.

        Parameters
        ----------
        metric, at_least, at_most, confidence_level
            As for `best_threshold`.

        Returns
        -------
        Decision

        Raises
        ------
        UnreachableTarget
            As `best_threshold` does. The threshold then stays where it was.

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.Evaluation([0, 0, 1, 1], [0.12, 0.6481, 0.7313, 0.95])
        >>> ev.decide("f1")
        Decision(flag 1 when score >= 0.7, for the best f1)
        >>> ev.threshold
        0.7
        """
        goal = Goal.read(metric, at_least, at_most, confidence_level)
        found = self._search(goal)
        warn(*found.notes)
        return self._move_to(found, goal)

    def _search(self, goal: Goal) -> Found:
        """Find what `decide` would move to. The Decide tab shows the same answer and notes."""
        found = Search(self._state, goal).found()
        if self._shared_rule_uid:
            return found._replace(notes=(*found.notes, _note_on_sharing(self._state)))
        return found

    def _move_to(self, found: Found, goal: Goal) -> Decision:
        state = self._state
        reason = Reason.of(goal, state, state.group, found.notes)
        # It is made first, because an observer may move the threshold again.
        decision = Decision(replace(state, rule=found.rule, own_reason=reason).decided())
        self._family.forget_answer(self, found.rule.threshold)
        self._set_rule(found.rule, reason)
        return decision

    @checks_keywords
    def apply(self, decision: Decision) -> None:
        """Move to the threshold of a decision that was made elsewhere, and keep the decision.

        Views and saved pages then show its goal, and whether that holds on these rows. They do so
        only while the threshold is that of the decision. A slider's Reset button goes back to it.

        Parameters
        ----------
        decision : Decision

        Raises
        ------
        ValueError
            If the decision is for another kind of rule, positive class or direction.

        Examples
        --------
        >>> import prwidgets as prw
        >>> decision = prw.Evaluation([0, 1], [0.2, 0.4]).decide("f1")
        >>> later = prw.Evaluation([0, 1, 1], [0.1, 0.35, 0.8])
        >>> later.apply(decision)
        >>> later.threshold, later.decision == decision
        (0.3, True)
        """
        record = record_in(decision).as_one_rule(
            "Apply it to an evaluation with the same labels, groups or classes. For groups, that "
            "is prw.Comparison.from_groups(ev, by, shared_threshold=False)."
        )
        if record.rule.has_reviews:
            raise ValueError(
                "This decision is for a band, and an Evaluation has one threshold. Apply it to "
                "prw.ReviewBand(ev, **decision.thresholds), or to the evaluation's periods."
            )
        state = self._state_applying(record)
        if self._shared_rule_uid and state.threshold != self.threshold:
            warn(_note_on_sharing(state))
        self._family.forget_answer(self, record.rule.flag_at(record.direction))
        self._publish(state)

    def _state_applying(self, record: DecisionRecord) -> EvaluationState:
        """Check that a decision for one threshold suits these rows, and change nothing yet."""
        state = self._state
        record.require_same_meaning(state.data, "apply")
        check_threshold(state, record.rule.flag_at(record.direction))
        warn(record.check_scale_of(state.data))
        return state.applying(record)

    @property
    def decision(self) -> Decision | None:
        """The rule in force, and why it was chosen. None in an evaluation without scores.

        After `apply`, this is the decision that was applied, with the counts of its own rows. Its
        ``check`` says whether it holds on these.
        """
        return None if self.threshold is None else Decision(self._state.decided())

    @checks_keywords
    def threshold_stability(
        self,
        metric: str,
        *,
        at_least: Mapping[str, float] | None = None,
        at_most: Mapping[str, float] | None = None,
        n_resamples: int = 200,
        random_state: int = 0,
    ) -> pd.DataFrame:
        """Choose the threshold again in bootstrap resamples, and try each on the rows left out.

        Clusters are drawn whole, and strata keep their sizes. The rows must be in memory.

        Parameters
        ----------
        metric, at_least, at_most
            As for `best_threshold`.
        n_resamples : int, default 200
        random_state : int, default 0

        Returns
        -------
        pandas.DataFrame
            A row for each resample: its ``threshold``, the metric's ``apparent`` value on the rows
            that chose it, and its value ``out_of_bag``, on the others. Each limit adds two such
            columns, as in ``out_of_bag_precision``. A total is scaled to all the rows.

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.Evaluation("label", "score", data=prw.datasets.sonar(), pos_label="mine")
        >>> found = ev.threshold_stability("youden_j")
        >>> bool(found["apparent"].mean() > found["out_of_bag"].mean())
        True
        """
        return stability_table(
            self._state,
            Goal.read(metric, at_least, at_most, None),
            read_whole_number("n_resamples", n_resamples, at_least=1),
            read_whole_number("random_state", random_state, at_least=0),
        )

    def _start(
        self, state: EvaluationState, family: Family | None = None, rule_uid: str | None = None
    ) -> None:
        super()._start(state)
        self._family = family or Family()
        self._shared_rule_uid = rule_uid
        self._family.add(self)
        # A weak set that keeps its order.
        self._followers: WeakKeyDictionary[Follower, None] = WeakKeyDictionary()

    @property
    def _rule_uid(self) -> str:
        return self._shared_rule_uid or self._uid

    def _publish(self, state: EvaluationState) -> None:
        publish_together(with_pooled_goals_dropped(self._family.changes(self, state)))

    def _set_control(self, control: Control, position: Any) -> None:
        if self._is_following_page:
            # This is an observer, which may only be writing back where a drag has come to.
            return super()._set_control(control, position)
        if self._shared_rule_uid and position != self.threshold:
            warn(_note_on_sharing(self._state))
        return self._set_rule(Threshold(position), self._family.reason_for(self, position))

    def _new_group(self, state: EvaluationState, *, shares_rule: bool) -> "Evaluation":
        """Make an evaluation of some of these rows, which shares this one's costs."""
        group: Evaluation = Evaluation.__new__(Evaluation)
        group._start(state, self._family, self._rule_uid if shares_rule else None)
        group._input_notes = self._input_notes
        return group

    def __repr__(self) -> str:
        state = self._state
        parts = [] if state.data.name is None else [repr(state.data.name)]
        if state.threshold is not None:
            parts.append(f"threshold={state.threshold!r}")
        if state.data.direction.is_down:
            parts.append("direction='<='")
        if state.prevalence is not None:
            parts.append(f"prevalence={state.prevalence!r}")
        parts += [f"{cell}={getattr(state.counts, cell):.12g}" for cell in state.data.outcomes]
        return f"Evaluation({', '.join(parts)})"

    def _to_stored(self) -> Stored:
        return evaluation_to_stored(self._state) | {"missing": self._kept and self._kept.missing}

    def _from_stored(self, stored: Stored) -> None:
        state = evaluation_from_stored(stored)
        self._start(state)
        # Formats 1 and 2 do not say what was to be done with gaps, but show if there were any.
        missing = stored.get("missing", "drop" if state.data.dropped else "raise")
        if missing is not None and state.group is None:
            self._kept = KeptArguments(missing)


def _note_on_sharing(group: EvaluationState) -> Note:
    return Note(
        "",
        python="This group shares its threshold with the full evaluation and the other groups, "
        "which move too. If that is meant, set it on that evaluation. To give each group its own, "
        "pass shared_threshold=False to from_groups.",
        view=f"This threshold is chosen for the group {member_name(group.data.name)}. That shares "
        "its threshold with the whole and the other groups, which move too.",
    )
