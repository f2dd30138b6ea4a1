"""The model of a classifier that can give each row several labels."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, Literal

import pandas as pd

from ..._core.messages import checks_keywords, counted, listed, one_of
from ..._core.metrics.table import DEFAULT_NAMES, metric_names
from ..._data.base import check_name
from ..._data.notices import warn
from ..._inputs.arguments import read_zero_division
from ..._inputs.doubts import doubts_of_members
from ..._inputs.multilabel.reading import read_multilabel_data
from ..evaluation import Evaluation
from ..evaluation.state import EvaluationState
from ..evaluation.stored import evaluation_from_stored, evaluation_to_stored
from ..members.averages import AVERAGES, averages, by_member, report_table, with_left_out
from ..members.model import Members
from ..model import keeps_input_notes
from ..storage import Stored
from .state import LabelsState


class MultilabelEvaluation(Members[LabelsState]):
    """Rows that can each have several labels, with a threshold for each label.

    It is a read-only mapping from each label to its `Evaluation`.

    Parameters
    ----------
    y_true : table, sparse matrix, list of lists or column names
        A column of 0 and 1 for each label, or a list of labels for each row.
    y_score : table or column names
        A column for each label. If the columns are named after the labels, they are matched by
        name, in any order.
    data : pandas, Polars or PyArrow table, optional
    labels : list, optional
        The label of each unnamed column, or those to pick among named ones. At most 2,000.
    threshold : float or dict, default 0.5
        The starting threshold of every label, or a dict with those of some labels.
    sample_weight, cluster, name
        As for `Evaluation`.
    missing : {"raise", "drop", "unflagged"}, default "raise"
        With "drop", a row that lacks one label's truth or score is left out of that label only.
        With "unflagged", a row that lacks a label's score is never flagged for it.

    Examples
    --------
    >>> import prwidgets as prw
    >>> tags = [["cat"], ["cat", "dog"], []]
    >>> ev = prw.MultilabelEvaluation(tags, {"cat": [0.9, 0.8, 0.6], "dog": [0.1, 0.3, 0.2]})
    >>> ev.thresholds = {"dog": 0.25}
    >>> ev.metrics(["threshold", "precision"], average=None).round(2)
         threshold  precision
    cat       0.50       0.67
    dog       0.25       1.00
    """

    _how_to_make = "prw.MultilabelEvaluation(y_true, y_score)"

    @checks_keywords
    @keeps_input_notes
    def __init__(
        self,
        y_true: Any,
        y_score: Any,
        *,
        data: Any = None,
        labels: Iterable[Any] | None = None,
        threshold: float | Mapping[Any, float] = 0.5,
        sample_weight: Any = None,
        cluster: Any = None,
        missing: Literal["raise", "drop", "unflagged"] = "raise",
        name: str | None = None,
    ) -> None:
        self._name = check_name(name)
        datas = read_multilabel_data(
            y_true,
            y_score,
            data=data,
            labels=labels,
            missing=missing,
            sample_weight=sample_weight,
            cluster=cluster,
        )
        self._start_members(datas, threshold)
        for doubt in doubts_of_members(datas):
            warn(doubt)

    @checks_keywords
    def metrics(
        self,
        names: str | Iterable[str] | None = None,
        *,
        average: Literal["micro", "macro", "weighted", "samples"] | None = "macro",
        zero_division: float = math.nan,
    ) -> Any:
        """Compute each label's metrics at its threshold, and average them.

        Parameters
        ----------
        names : str or list of str, optional
            By default precision, recall and F1. With ``average=None``, also "threshold".
        average : {"macro", "micro", "weighted", "samples", None}, default "macro"
            As in scikit-learn. "macro" is the mean over the labels, "micro" adds up their counts
            first, "weighted" weights the mean by each label's number of positives, and "samples" is
            the mean over the rows. None gives a row for each label.
        zero_division : {nan, 0, 1}, default nan
            The value of a metric whose denominator is empty. An average leaves NaN out, and warns.

        Returns
        -------
        pandas.Series
            With ``average=None``, a DataFrame.

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.MultilabelEvaluation([[1, 0], [1, 0], [1, 1]], [[0.9, 0.1]] * 3)
        >>> ev.metrics("recall").item(), ev.metrics("recall", average="micro").item()
        (0.5, 0.75)
        """
        how = one_of("average", average, (*AVERAGES, "samples", None))
        state = self._state
        if how is None:
            return by_member(self.values(), names, zero_division).set_axis(self._index())
        if how != "samples":
            return averages(state, names, how, zero_division)
        fill = read_zero_division(zero_division)
        found = {name: state.averaged_over_rows(name, fill) for name in metric_names(names)}
        return with_left_out(found, state.size, "row")

    @checks_keywords
    def report(self, *, zero_division: float = math.nan) -> pd.DataFrame:
        """Give precision, recall, F1, support and the threshold of each label, with averages.

        Parameters
        ----------
        zero_division : {nan, 0, 1}, default nan
            The value of a metric whose denominator is empty. Averages leave NaN out, and
            `metrics` says how many.

        Returns
        -------
        pandas.DataFrame
            A row for each label, then ``micro avg``, ``macro avg``, ``weighted avg`` and, unless
            a label has a ``prevalence``, ``samples avg``.

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.MultilabelEvaluation([["cat"], ["dog"]], {"cat": [0.9, 0.6], "dog": [0, 0.7]})
        >>> ev.report().round(2).head(3)
                   precision  recall    f1  support  threshold
        cat             0.50     1.0  0.67        1        0.5
        dog             1.00     1.0  1.00        1        0.5
        micro avg       0.67     1.0  0.80        2        NaN
        """
        state = self._state
        fill = read_zero_division(zero_division)
        if any(member.prevalence for member in self.values()):
            return report_table(state, fill)
        samples = {name: state.averaged_over_rows(name, fill)[0] for name in DEFAULT_NAMES}
        return report_table(state, fill, {"samples avg": samples})

    def any_label(self) -> Evaluation:
        """Make a new evaluation of whether a row has any label, against whether any is flagged.

        It has no scores, and does not follow later moves. A row with an unknown label is left out.

        Returns
        -------
        Evaluation

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.MultilabelEvaluation([[1, 0], [0, 0]], [[0.2, 0.9], [0.1, 0.3]])
        >>> ev.any_label().counts
        Counts(tp=1, fp=0, fn=0, tn=1)
        """
        data = self._state.any_label()
        if data.dropped:
            warn(f"any_label leaves out {counted(data.dropped, 'row')} with an unknown label.")
        return Evaluation._from_data(data)

    def _state_with(self, members: dict[Any, EvaluationState]) -> LabelsState:
        return LabelsState.of(members, name=self._name)

    def __repr__(self) -> str:
        return f"MultilabelEvaluation({listed(list(self))})"

    def _to_stored(self) -> Stored:
        members = {key: evaluation_to_stored(member._state) for key, member in self.items()}
        return {"name": self._name, "members": members}

    def _from_stored(self, stored: Stored) -> None:
        self._name = stored["name"]
        self._by_key = {}
        for key, member in stored["members"].items():
            state = evaluation_from_stored(member | {"format": stored["format"]})
            self._by_key[key] = Evaluation._from_state(state)
