"""The model of a classifier with many classes."""

import math
from collections.abc import Iterable
from typing import Any, Literal, Self

import numpy as np
import pandas as pd

from ..._core.messages import checks_keywords, one_of
from ..._core.metrics.definitions import ScoreMetric, ThresholdMetric
from ..._core.metrics.table import find_metric, metric_names
from ..._core.report import (
    MANY_CLASS_SUMMARIES,
    Average,
    classes_left_out,
    fill_undefined,
    over_classes,
    report_columns,
)
from ..._core.report import average as mean_of_defined
from ..._core.sweep import Sweep
from ..._data.many_classes import MulticlassData
from ..._data.notices import gathering_notes
from ..._decisions.rules import threshold_rule
from ..._inputs.arguments import read_number, read_zero_division
from ..._inputs.estimators import class_scores, features_as_table, known_classes
from ..._inputs.many_classes import read_multiclass_data
from ..._inputs.predictions import check_top_scores
from ..._inputs.repeats import with_repeats_as_clusters
from ..evaluation import Evaluation
from ..members.averages import with_left_out
from ..model import Model, keeps_input_notes
from ..storage import Stored
from ..traits import ControlTrait, StateTrait
from .state import MulticlassState


def _require_scores(data: MulticlassData, purpose: str) -> None:
    if data.scores is None:
        raise ValueError(
            f"{purpose} needs scores, but this evaluation was made from predicted labels. "
            "Make one with MulticlassEvaluation(y_true, y_score)."
        )


def _check_threshold(state: MulticlassState, value: object) -> float:
    _require_scores(state.data, "Setting a threshold")
    return read_number("threshold", value, example=0.5)


def _check_selection(state: MulticlassState, value: object) -> tuple[Any, Any] | None:
    if value is None:
        return None
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise TypeError(f"selection is {value!r}. Pass (actual, predicted), or None.")
    state.cell(*value)
    return value[0], value[1]


class MulticlassEvaluation(Model[MulticlassState]):
    """True classes, a score for each class, and a threshold below which the model abstains.

    The prediction is the class with the top score, the first among equals. It is given when that
    score is at least the threshold. A row with no answer counts against recall and accuracy, and
    not against precision.

    Parameters
    ----------
    y_true : array-like or column name
        The class of each row, or a column per class with a 1 in one of them.
    y_score : two-dimensional array-like, or list of column names
        A column per class.
    data : pandas, Polars or PyArrow table, optional
    labels : list, optional
        The class of each column. By default the classes that the columns' names tell, as in
        ``p_cat``, or else the sorted labels.
    threshold : float, optional
        By default low enough to answer every row.
    sample_weight, missing, name
        As for `Evaluation`.

    Attributes
    ----------
    threshold : float or None
        Writable and observable. None without scores.
    selection : tuple or None
        The selected cell, as (actual, predicted). Writable and observable.

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.MulticlassEvaluation(["a", "b", "c"], [[8, 1, 1], [4, 3, 3], [1, 2, 7]])
    >>> ev.threshold = 5
    >>> ev.metrics(["precision", "recall"], average="micro").round(2).to_dict()
    {'precision': 1.0, 'recall': 0.67}
    """

    _how_to_make = "prw.MulticlassEvaluation(y_true, y_score)"

    threshold = ControlTrait(
        _check_threshold, doc="The model abstains on a row whose highest score is below this."
    )
    selection = StateTrait(_check_selection, doc="The selected (actual, predicted) cell, or None.")

    @checks_keywords
    @keeps_input_notes
    def __init__(
        self,
        y_true: Any,
        y_score: Any,
        *,
        data: Any = None,
        labels: Iterable[Any] | None = None,
        sample_weight: Any = None,
        threshold: float | None = None,
        missing: Literal["raise", "drop"] = "raise",
        name: str | None = None,
    ) -> None:
        if threshold is not None:
            threshold = read_number("threshold", threshold, example=0.5)
        read = read_multiclass_data(
            y_true,
            y_score,
            output_argument="y_score",
            data=data,
            labels=labels,
            sample_weight=sample_weight,
            missing=missing,
            name=name,
        )
        if threshold is None:
            threshold = float(min(np.floor(read.tally.top.min()), 0))
        self._start(MulticlassState.starting_at(read, threshold))

    @classmethod
    @checks_keywords
    @keeps_input_notes
    def from_estimator(
        cls,
        estimator: Any,
        X: Any,
        y: Any,
        *,
        sample_weight: Any = None,
        threshold: float | None = None,
        missing: Literal["raise", "drop"] = "raise",
        name: str | None = None,
    ) -> Self:
        """Score rows with a fitted classifier or pipeline.

        Parameters
        ----------
        estimator, X, y
            As for `Evaluation.from_estimator`.
        sample_weight, threshold, missing, name
            As for `MulticlassEvaluation`.

        Returns
        -------
        MulticlassEvaluation

        Examples
        --------
        >>> import prwidgets as prw
        >>> from sklearn.neighbors import KNeighborsClassifier
        >>> model = KNeighborsClassifier(1).fit([[0], [5], [9]], ["a", "b", "c"])
        >>> prw.MulticlassEvaluation.from_estimator(model, [[1], [8]], ["a", "b"])
        MulticlassEvaluation(3 classes, threshold=0.0, accuracy=0.5)
        """
        evaluation = cls(
            y,
            class_scores(estimator, X),
            data=features_as_table(X, y),
            labels=known_classes(estimator),
            sample_weight=sample_weight,
            threshold=threshold,
            missing=missing,
            name=name,
        )
        check_top_scores(estimator, X, evaluation._state.data)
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
        labels: Iterable[Any] | None = None,
        sample_weight: Any = None,
        missing: Literal["raise", "drop"] = "raise",
        name: str | None = None,
    ) -> Self:
        """Evaluate predicted labels. There are no scores, and so no threshold.

        Parameters
        ----------
        y_true, y_pred : array-like or column name
        labels : list, optional
            Every class, in the order to show them. By default those that occur, sorted.
        data, sample_weight, missing, name
            As for `Evaluation`.

        Returns
        -------
        MulticlassEvaluation

        Examples
        --------
        >>> import prwidgets as prw
        >>> prw.MulticlassEvaluation.from_labels(["a", "b", "c"], ["a", "c", "c"]).matrix
        predicted  a  b  c
        actual
        a          1  0  0
        b          0  0  1
        c          0  0  1
        """
        read = read_multiclass_data(
            y_true,
            y_pred,
            output_argument="y_pred",
            data=data,
            labels=labels,
            sample_weight=sample_weight,
            missing=missing,
            name=name,
        )
        evaluation: Self = cls.__new__(cls)
        evaluation._start(MulticlassState.starting_at(read, None))
        return evaluation

    @property
    def matrix(self) -> pd.DataFrame:
        """The answered rows, counted by actual class (down) and predicted class (across)."""
        data = self._state.data
        return pd.DataFrame(
            data.tally.matrix(self._state.least_top_score),
            index=pd.Index(data.labels, name="actual"),
            columns=pd.Index(data.labels, name="predicted"),
        )

    @checks_keywords
    def metrics(
        self,
        names: str | Iterable[str] | None = None,
        *,
        average: Average = "macro",
        zero_division: float = math.nan,
    ) -> "pd.Series[float]":
        """Compute metrics for each class against the rest, and average them.

        ``accuracy``, ``balanced_accuracy``, ``mcc`` and ``kappa`` are those of the whole matrix.
        ``flag_rate`` (or ``coverage``) is the share of rows that get an answer.

        Parameters
        ----------
        names : str or list of str, optional
            By default precision, recall and F1.
        average : {"macro", "micro", "weighted"}, default "macro"
            As in scikit-learn. "macro" is the mean over the classes, "micro" adds up their counts
            first, and "weighted" weights the mean by each class's number of rows.
        zero_division : {nan, 0, 1}, default nan
            The value of a metric whose denominator is empty. Averages leave NaN out.

        Returns
        -------
        pandas.Series

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.MulticlassEvaluation.from_labels(["a", "a", "a", "b"], ["a", "a", "a", "a"])
        >>> ev.metrics("recall").item(), ev.metrics("recall", average="micro").item()
        (0.5, 0.75)
        """
        one_of("average", average, ("macro", "micro", "weighted"))
        asked, fill = metric_names(names), read_zero_division(zero_division)
        classes = self._state.points()
        found = {}
        for name in asked:
            metric = find_metric(name)
            if isinstance(metric, ThresholdMetric) and metric.needs is None:
                value = float(over_classes(metric, classes, average, fill)[0])
                found[name] = value, int(classes_left_out(metric, classes, average, fill)[0])
            elif isinstance(metric, ScoreMetric):
                found[name] = self._over_scores(metric, average, fill)
            else:
                raise ValueError(
                    f"{metric.name} is for two classes. Take one against the rest, as in "
                    f"one_vs_rest({self._state.data.labels[0]!r})."
                )
        return with_left_out(found, len(self._state.data.labels), "class")

    def _over_scores(self, metric: ScoreMetric, how: Average, fill: float) -> tuple[float, int]:
        """Give an average, and how many classes it leaves out for being undefined."""
        data = self._state.data
        _require_scores(data, metric.name)
        assert data.scores is not None
        size = len(data.labels)
        each = (Evaluation._from_data(data.against_the_rest(code), 0) for code in range(size))
        values = np.array([evaluation.metrics(metric.name) for evaluation in each])
        if how != "micro":
            support = data.tally.support[:, None] if how == "weighted" else 1
            values = fill_undefined(values, fill)
            left_out = np.count_nonzero(np.isnan(values) & (np.asarray(support) > 0))
            return float(mean_of_defined(values, support)[0]), int(left_out)
        is_positive = (data.actual[:, None] == np.arange(size)).ravel()
        weights = None if data.weights is None else data.weights.repeat(size)
        return metric.function(Sweep.of(is_positive, data.scores.ravel(), weights), None), 0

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
            A row per class, then ``accuracy``, ``micro avg``, ``macro avg`` and ``weighted avg``.

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.MulticlassEvaluation.from_labels(["a", "b", "c"], ["a", "c", "c"])
        >>> ev.report().round(2).head(3)
           precision  recall    f1  support
        a        1.0     1.0  1.00        1
        b        NaN     0.0  0.00        1
        c        0.5     1.0  0.67        1
        """
        state = self._state
        fill = read_zero_division(zero_division)
        columns = report_columns(state.points(), MANY_CLASS_SUMMARIES, fill)
        # This warns if the macro averages leave any class out.
        self.metrics(zero_division=zero_division)
        return pd.DataFrame(
            {name: values[:, 0] for name, values in columns.items()},
            index=[*state.data.labels, *MANY_CLASS_SUMMARIES],
        )

    @checks_keywords
    def rows(self, actual: Any, predicted: Any) -> Any:
        """Give the rows in a cell of the matrix.

        Parameters
        ----------
        actual, predicted : class labels
            With None as `predicted`, the rows of that class that get no answer.

        Returns
        -------
        table
            As `Evaluation.rows` gives them.

        Examples
        --------
        >>> import prwidgets as prw
        >>> prw.MulticlassEvaluation.from_labels(["a", "b", "c"], ["a", "c", "c"]).rows("b", "c")
          y_true y_pred
        1      b      c
        """
        state = self._state
        return state.data.take(
            state.data.tally.find(*state.cell(actual, predicted), state.least_top_score)
        )

    @checks_keywords
    def one_vs_rest(self, label: Any) -> Evaluation:
        """Make a new evaluation of one class's own score, with a threshold of its own.

        It starts at 0.5 for probabilities, and else at 0. Its counts need not be those of the
        report, where a class must beat every other.

        Parameters
        ----------
        label : class label

        Returns
        -------
        Evaluation

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.MulticlassEvaluation.from_labels(["a", "b", "c"], ["a", "c", "c"])
        >>> ev.one_vs_rest("c").counts
        Counts(tp=1, fp=1, fn=0, tn=1)
        """
        data = self._state.data
        with gathering_notes() as notes:
            binary = with_repeats_as_clusters(data.against_the_rest(data.code("label", label)))
        if binary.sweep is None:
            threshold = None
        else:
            threshold = 0.5 if binary.sweep.holds_probabilities else 0.0
        evaluation = Evaluation._from_data(binary, threshold)
        evaluation._input_notes = (*self._input_notes, *notes)
        return evaluation

    def __repr__(self) -> str:
        state = self._state
        parts = [] if state.data.name is None else [repr(state.data.name)]
        parts.append(f"{len(state.data.labels):,} classes")
        if state.threshold is not None:
            parts.append(f"threshold={state.threshold!r}")
        parts.append(f"accuracy={self.metrics('accuracy').item():.4g}")
        return f"MulticlassEvaluation({', '.join(parts)})"

    def _to_stored(self) -> Stored:
        state = self._state
        settings = {
            "threshold": state.threshold,
            "start": state.start.positions.get("threshold"),
            "selection": state.selection,
        }
        return {"sample": state.data.to_stored(), "settings": settings}

    def _from_stored(self, stored: Stored) -> None:
        settings = stored["settings"]
        state = MulticlassState(
            data=MulticlassData.from_stored(stored["sample"]),
            rule=threshold_rule(settings["threshold"]),
            start=threshold_rule(settings["start"]),
            selection=settings["selection"],
        )
        self._start(state)
