"""Several evaluations, side by side."""

import math
from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any, Literal, Self

import numpy as np
import pandas as pd

from ..._core.differences import Difference
from ..._core.messages import checks_keywords, listed, member_name, one_of
from ..._core.metrics.definitions import ThresholdMetric
from ..._core.metrics.table import find_metric, is_built_in, metric_names
from ..._core.notes import Note
from ..._core.report import fill_undefined
from ..._data.columns.pairing import require_given
from ..._data.notices import warn
from ..._data.periods import read_frequency
from ..._decisions.decision.model import Decision, record_in
from ..._decisions.goals import Goal, Scope
from ..._decisions.rules import Control
from ..band import ReviewBand
from ..evaluation import Evaluation
from ..evaluation.state import EvaluationState
from ..members.averages import AVERAGES, averages, by_member
from ..members.model import Members
from ..model import Handle, checked_model, keeps_input_notes
from ..signals import Signal
from ..storage import Stored
from .members import Groups, Periods
from .pooled import pooled_evaluation
from .state import ComparisonState, ModelsState, PeriodsState


class Comparison(Members[ComparisonState]):
    """Several evaluations side by side: of different models, or of groups or periods.

    It works like a read-only dict from each name to its `Evaluation`. The evaluations in it are
    called its members.

    Parameters
    ----------
    evaluations : dict of name to Evaluation
        The evaluations to compare. Each keeps its own threshold.

    Examples
    --------
    >>> import prwidgets as prw
    >>> mail = prw.datasets.spam()
    >>> filters = prw.Comparison(
    ...     {
    ...         "new": prw.Evaluation("label", "score", data=mail, pos_label="spam"),
    ...         "old": prw.Evaluation("label", "baseline_score", data=mail, pos_label="spam"),
    ...     }
    ... )
    >>> filters["old"].threshold = 0.6
    >>> filters.difference("new", "old", "roc_auc").method
    'paired DeLong'
    """

    _how_to_make = "prw.Comparison({'a': ev_a, 'b': ev_b})"
    # None if the members are separate models.
    _groups: Groups | None = None

    @checks_keywords
    def __init__(self, evaluations: Mapping[Any, Evaluation]) -> None:
        if not isinstance(evaluations, Mapping) or not evaluations:
            raise TypeError(f"Name each evaluation in a dict, as in {self._how_to_make}.")
        for member in evaluations.values():
            checked_model(self, member, Evaluation)
        self._by_key = dict(evaluations)

    def _hold(self, groups: Groups) -> None:
        self._groups = groups
        self._by_key = groups.by_key

    @classmethod
    @checks_keywords
    def from_groups(cls, evaluation: Evaluation, by: Any, *, shared_threshold: bool = True) -> Self:
        """Split an evaluation into groups that share its costs, and by default its threshold.

        Each group has a ``prevalence`` of its own, which starts as None. So the groups show the
        counts that were observed, even if a base rate is set on `evaluation`.

        Parameters
        ----------
        evaluation : Evaluation
        by : column name, list of column names or array-like
            Missing values form the group "(missing)". Several columns give tuples as names.
        shared_threshold : bool, default True
            With False, each group starts at the evaluation's threshold, and then has its own.

        Returns
        -------
        Comparison

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.Evaluation([1, 0, 0], [0.9, 0.8, 0.1])
        >>> prw.Comparison.from_groups(ev, ["A", "A", "B"]).metrics("precision")
           precision
        A        0.5
        B        NaN
        """
        comparison: Self = cls.__new__(cls)
        whole = checked_model(comparison, evaluation, Evaluation)
        shares_rule = one_of("shared_threshold", shared_threshold, (True, False))
        comparison._hold(Groups.of(whole, by, shares_rule=shares_rule))
        return comparison

    @classmethod
    @checks_keywords
    @keeps_input_notes
    def from_periods(cls, evaluation: Evaluation, by: Any, *, freq: str) -> Self:
        """Split an evaluation into periods of time, which share its threshold and its costs.

        The periods are in time order, and those with no rows are included. Each that has rows of
        both classes starts with the evaluation's ``prevalence``.

        Parameters
        ----------
        evaluation : Evaluation
        by : column name or array-like
            Dates, or text such as "2026-01-31". Times with a zone are taken on their own clock.
        freq : str
            One of pandas' frequencies, such as "D", "W", "2W", "M" or "QS-APR". The periods are
            those that ``resample`` would make, on the dates' local clock.

        Returns
        -------
        Comparison
            Its names are ``pandas.Period`` objects. Text for any date in a period finds it too.

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.Evaluation([1, 0, 1], [0.9, 0.8, 0.7])
        >>> dates = ["2026-01-05", "2026-01-20", "2026-03-02"]
        >>> prw.Comparison.from_periods(ev, dates, freq="M").metrics(["precision", "flagged"])
                 precision  flagged
        2026-01        0.5      2.0
        2026-02        NaN      0.0
        2026-03        1.0      1.0
        """
        comparison: Self = cls.__new__(cls)
        whole = checked_model(comparison, evaluation, Evaluation)
        require_given(by=by)
        comparison._hold(Periods.by_dates(whole, by, read_frequency(freq)))
        return comparison

    def _key(self, name: Any) -> Any:
        groups = self._groups
        return super()._key(groups.period_at(name) if isinstance(groups, Periods) else name)

    @property
    def pooled(self) -> Evaluation:
        """A new evaluation of all the rows, each decided by its own member's threshold.

        It has no scores, and does not follow later moves. Its counts are real ones.
        """
        self._state.require_two_outcomes("pooled")
        return pooled_evaluation(self._groups, self._state)

    @property
    def decision(self) -> Decision | None:
        """The thresholds in force, and why they were chosen. Groups that share one give that."""
        deciding = self._band or self._shared_whole
        return super().decision if deciding is None else deciding.decision

    def _decide(self, goal: Goal, scope: Scope) -> Decision:
        if scope.is_shared and (whole := self._shared_whole) is not None:
            found = whole._search(goal)
            warn(*found.notes)
            return whole._move_to(found, goal)
        return super()._decide(goal, scope)

    def _apply(self, decision: Decision) -> None:
        if (whole := self._shared_whole) is None:
            return super()._apply(decision)
        record = record_in(decision).as_one_rule(
            "These groups share one threshold. To give each its own, pass shared_threshold=False "
            "to from_groups."
        )
        if record.rule.has_reviews and isinstance(self._groups, Periods):
            self._groups.apply_band(decision)
            return self._tell_own_observers()
        return whole.apply(decision)

    @property
    def _shared_whole(self) -> Evaluation | None:
        """The evaluation that was split, if the members share its threshold."""
        groups = self._groups
        return groups.whole if groups is not None and groups.shares_rule else None

    @property
    def _band(self) -> ReviewBand | None:
        return self._groups.band if isinstance(self._groups, Periods) else None

    def _measured(self) -> list[Evaluation] | list[ReviewBand]:
        """Give each member under the rule in force."""
        if (band := self._band) is None:
            return list(self.values())
        return [ReviewBand._on(period, band._state.rule) for period in self.values()]

    @checks_keywords
    def metrics(
        self,
        names: str | Iterable[str] | None = None,
        *,
        zero_division: float = math.nan,
        average: Literal["micro", "macro", "weighted"] | None = None,
    ) -> Any:
        """Compute each member's metrics at its threshold.

        Parameters
        ----------
        names, zero_division
            As for `Evaluation.metrics`. The name "threshold" gives each member's threshold.
        average : {None, "micro", "macro", "weighted"}, default None
            "micro" adds up the counts of all the members, and computes the metric from the sums.
            "macro" is the mean of their metrics, and "weighted" weights that mean by their numbers
            of positives.

        Returns
        -------
        pandas.DataFrame
            A row per member. With an average, a Series.

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.Evaluation.from_counts(tp=16, fp=8, fn=4, tn=12)
        >>> prw.Comparison({"sorter": ev}).metrics("recall")
                recall
        sorter     0.8
        """
        if how := one_of("average", average, (None, *AVERAGES)):
            self._state.require_two_outcomes("An average")
            return averages(self._state, names, how, zero_division)
        asked = None if names is None else metric_names(names)
        if self._band is None:
            table = by_member(self.values(), asked, zero_division)
        else:
            rows = [each.metrics(asked, zero_division=zero_division) for each in self._measured()]
            table = pd.DataFrame(rows)
        return self._with_whole_volumes(table, zero_division).set_axis(self._index())

    def _with_whole_volumes(self, table: pd.DataFrame, zero_division: float) -> pd.DataFrame:
        """Count a period's flags and reviews among all its scores, as a check does."""
        state = self._state
        if not isinstance(state, PeriodsState) or not state.whole.data.dropped:
            return table
        for name, metric in _volumes_among(table.columns).items():
            values = np.concatenate([state.values(each, metric) for each in state.members.values()])
            table[name] = fill_undefined(values.astype(float), zero_division)
        return table

    @checks_keywords
    def intervals(
        self, names: str | Iterable[str] | None = None, *, confidence_level: float = 0.95
    ) -> pd.DataFrame:
        """Give each member's confidence intervals at its threshold.

        They are not corrected for being many.

        Parameters
        ----------
        names, confidence_level
            As for `Evaluation.intervals`.

        Returns
        -------
        pandas.DataFrame
            ``estimate``, ``low`` and ``high``, with a row for each member and metric.

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.Evaluation.from_counts(tp=16, fp=8, fn=4, tn=12)
        >>> prw.Comparison({"sorter": ev}).intervals("recall").round(2)
                       estimate   low  high
               metric
        sorter recall       0.8  0.58  0.92
        """
        asked = None if names is None else metric_names(names)
        tables = [
            each.intervals(asked, confidence_level=confidence_level) for each in self._measured()
        ]
        if isinstance(state := self._state, PeriodsState) and state.whole.data.dropped:
            for period, own in zip(state.members.values(), tables, strict=True):
                _count_whole_volumes(own, state, period, confidence_level)
        table = pd.concat(tables)
        members = self._index().repeat(len(tables[0]))
        levels = [members.get_level_values(level) for level in range(members.nlevels)]
        return table.set_axis(pd.MultiIndex.from_arrays([*levels, table.index.rename("metric")]))

    def _index(self) -> "pd.Index[Any]":
        levels = [None] if self._groups is None else self._groups.names
        if len(levels) > 1:
            return pd.MultiIndex.from_tuples(list(self), names=levels)
        return super()._index().rename(levels[0])

    @checks_keywords
    def difference(
        self, a: Any, b: Any, metric: str, *, confidence_level: float = 0.95, random_state: int = 0
    ) -> Difference:
        """Estimate a's metric minus b's, and test whether it is more than chance.

        The test is paired if the two have the same rows: the same index, labels and weights.
        It warns if their positive classes are opposite, or their base rates or costs differ.

        Parameters
        ----------
        a, b : member names
        metric : str
        confidence_level : float, default 0.95
        random_state : int, default 0
            The seed, where the test is a bootstrap.

        Returns
        -------
        Difference

        Examples
        --------
        >>> import prwidgets as prw
        >>> truth = [1] * 8 + [0] * 2
        >>> bold = prw.Evaluation.from_labels(truth, [1] * 10)
        >>> shy = prw.Evaluation.from_labels(truth, [1] * 2 + [0] * 8)
        >>> found = prw.Comparison({"bold": bold, "shy": shy}).difference("bold", "shy", "recall")
        >>> found.estimate, round(found.p_value, 3), found.method
        (0.75, 0.031, 'paired McNemar')
        """
        self._state.require_two_outcomes("difference")
        state = self._state
        a = self._key(a)
        b = self._key(b)
        found = state.difference(a, b, metric, confidence_level, random_state)
        for note in state.unequal_terms(a, b, uses_costs=find_metric(metric).needs == "costs"):
            warn(note)
        return found

    @checks_keywords
    def disagreements(self, a: Any, b: Any) -> Any:
        """Give the rows that one of two members flags and the other does not.

        Parameters
        ----------
        a, b : member names
            They must have the same rows.

        Returns
        -------
        table
            Rows of `data`, as `Evaluation.rows` gives them. Without `data`, the labels and what
            each member said.

        Examples
        --------
        >>> import prwidgets as prw
        >>> a, b = prw.Evaluation([0, 1], [0.1, 0.9]), prw.Evaluation([0, 1], [0.7, 0.8])
        >>> prw.Comparison({"a": a, "b": b}).disagreements("a", "b")
           y_true  y_score a  y_score b
        0       0        0.1        0.7
        """
        state = self._state
        a = self._key(a)
        b = self._key(b)
        state.require_two_outcomes("disagreements")
        for key in (a, b):
            state.members[key].data.require_rows("disagreements")
        if (found := state.disagreements(a, b)) is None:
            raise ValueError(
                f"{a!r} and {b!r} are not of the same rows, so no row can be compared. Make both "
                "from the same labels, with the same index and weights."
            )
        return found.take(found.indices)

    def _state_with(self, members: dict[Any, EvaluationState]) -> ComparisonState:
        return ModelsState.of(members) if self._groups is None else self._groups.state(members)

    @property
    def _sources(self) -> list[Evaluation]:
        members = super()._sources
        return members if self._groups is None else [self._groups.whole, *members]

    def _observe_members(self) -> None:
        super()._observe_members()
        if self._groups is not None:
            self._groups.whole.observe(self._hear_of_counts, "counts")

    def _hear_of_counts(self, _: object) -> None:
        """Notice an update of the whole, which may have brought new groups."""
        if self._observed is not None and self._observed.edition != self._state.edition:
            self._observe_members()
            self._tell_own_observers()

    def _parts_of_state(self) -> list[object]:
        return [*super()._parts_of_state(), self._band and self._band._state]

    @property
    def _signals(self) -> list[Signal]:
        if isinstance(self._groups, Periods):
            return [*super()._signals, self._groups.band_changed]
        return super()._signals

    @property
    def _made_from(self) -> list[Evaluation]:
        return self._sources if self._groups is None else [self._groups.whole]

    def _all_input_notes(self) -> list[str]:
        if self._groups is not None:
            return super()._all_input_notes()
        return [
            Note.filled("{}: {}", member_name(key), note)
            for key, member in self.items()
            for note in member._all_input_notes()
        ]

    def _handle(self, control: Control) -> Handle:
        whole = self._shared_whole
        return super()._handle(control) if whole is None else Handle(whole, control)

    @property
    def _handles(self) -> list[Handle]:
        return super()._handles if self._band is None else self._band._handles

    def __repr__(self) -> str:
        return f"Comparison({listed(list(self))})"

    def __copy__(self) -> Self:
        """Copy the evaluations too, or moving the copy would move this comparison as well."""
        stored = self.__getstate__()
        if self._groups is None:
            stored["members"] = {key: copy(member) for key, member in self.items()}
        else:
            stored["parent"] = copy(self._groups.whole)
        if self._band is not None:
            stored["band"] = ReviewBand.__new__(ReviewBand)
            stored["band"].__setstate__(
                self._band.__getstate__() | {"evaluation": stored["parent"]}
            )
        copied: Self = type(self).__new__(type(self))
        copied.__setstate__(stored)
        return copied

    def _to_stored(self) -> Stored:
        return {"members": self._by_key} if self._groups is None else self._groups.to_stored()

    def _from_stored(self, stored: Stored) -> None:
        if "members" in stored:
            self._by_key = stored["members"]
        else:
            self._hold((Periods if "freq" in stored else Groups).from_stored(stored))


def _count_whole_volumes(
    intervals: pd.DataFrame, state: PeriodsState, period: EvaluationState, level: float
) -> None:
    """Put in a period's table the intervals of its flags and reviews among all its scores."""
    for name, metric in _volumes_among(intervals.index).items():
        ends = state.interval(period, metric, level)
        intervals.loc[name] = np.concatenate([state.values(period, metric), *ends])


def _volumes_among(names: Iterable[str]) -> dict[str, ThresholdMetric]:
    """Pick the metrics that count flags or reviews, and so need no labels."""
    found = {name: find_metric(name) for name in names if is_built_in(name)}
    return {n: m for n, m in found.items() if isinstance(m, ThresholdMetric) and m.is_volume}
