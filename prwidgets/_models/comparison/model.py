"""Several evaluations, side by side."""

import math
from abc import ABCMeta
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self

import pandas as pd
from traitlets import MetaHasTraits

from ..._core.differences import Difference
from ..._core.metrics.table import find_metric, metric_names
from ..._core.spelling import checks_keywords, did_you_mean, listed
from ..._decisions.rules import Control
from ..._inputs.notices import warn
from ..evaluation import Evaluation
from ..model import Handle, Model, checked_model
from ..signals import Signal
from ..storage import Stored
from .members import Groups, SeparateModels
from .state import ComparisonState


class _MappingWithTraits(MetaHasTraits, ABCMeta):
    """The metaclass of something that has traits and is also a mapping."""


class Comparison(Model[ComparisonState], Mapping[Any, Evaluation], metaclass=_MappingWithTraits):
    """A read-only mapping of evaluations: of several models, or of one model's groups.

    Parameters
    ----------
    evaluations : dict of name to Evaluation
        Each keeps its own threshold.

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

    @checks_keywords
    def __init__(self, evaluations: Mapping[Any, Evaluation]) -> None:
        if not isinstance(evaluations, Mapping) or not evaluations:
            raise TypeError(f"Name each evaluation in a dict, as in {self._how_to_make}.")
        for member in evaluations.values():
            checked_model(self, member, Evaluation)
        self._members: SeparateModels | Groups = SeparateModels(dict(evaluations))

    @classmethod
    @checks_keywords
    def from_groups(cls, evaluation: Evaluation, by: Any) -> Self:
        """Split an evaluation into groups that share its threshold and its costs.

        Each group has a ``prevalence`` of its own, which starts as None. So the groups hold real
        counts, whatever the parent's ``prevalence`` is.

        Parameters
        ----------
        evaluation : Evaluation
        by : column name, list of column names or array-like
            Missing values form the group "(missing)". Several columns give tuples as names.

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
        comparison._members = Groups.of(checked_model(comparison, evaluation, Evaluation), by)
        return comparison

    def __getitem__(self, name: Any) -> Evaluation:
        if name not in self._members.by_key:
            names = list(self)
            raise KeyError(f"{name!r} is not among {listed(names)}.{did_you_mean(name, names)}")
        return self._members.by_key[name]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._members.by_key)

    def __len__(self) -> int:
        return len(self._members.by_key)

    @checks_keywords
    def metrics(
        self, names: str | Iterable[str] | None = None, *, zero_division: float = math.nan
    ) -> pd.DataFrame:
        """Compute each member's metrics at its threshold.

        Parameters
        ----------
        names, zero_division
            As for `Evaluation.metrics`.

        Returns
        -------
        pandas.DataFrame
            A row per member.

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.Evaluation.from_counts(tp=16, fp=8, fn=4, tn=12)
        >>> prw.Comparison({"sorter": ev}).metrics("recall")
                recall
        sorter     0.8
        """
        asked = metric_names(names)
        values = [member.metrics(asked, zero_division=zero_division) for member in self.values()]
        table, levels = pd.DataFrame(values), self._members.names
        if len(levels) > 1:
            return table.set_axis(pd.MultiIndex.from_tuples(list(self), names=levels))
        return table.set_axis(pd.Index(list(self), name=levels[0], tupleize_cols=False))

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
        state = self._state_with(a, b)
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
        state = self._state_with(a, b)
        for key in (a, b):
            state.members[key].data.require_rows("disagreements")
        if (found := state.disagreements(a, b)) is None:
            raise ValueError(
                f"{a!r} and {b!r} are not of the same rows, so no row can be compared. Make both "
                "from the same labels, with the same index and weights."
            )
        return found.take(found.indices)

    def _state_with(self, *keys: Any) -> ComparisonState:
        """Give the state, or raise the error of the first key that is not a member's."""
        for key in keys:
            self[key]
        return self._state

    # A comparison keeps no state of its own. It reads its members', and its views listen to them.

    @property
    def _state(self) -> ComparisonState:
        return self._members.state()

    @property
    def _signals(self) -> list[Signal]:
        return self._members.signals

    def _handle(self, control: Control) -> Handle:
        return self._members.handle(control)

    def __repr__(self) -> str:
        return f"Comparison({listed(list(self))})"

    def _to_stored(self) -> Stored:
        return self._members.to_stored()

    def _from_stored(self, stored: Stored) -> None:
        if "members" in stored:
            self._members = SeparateModels(stored["members"])
        else:
            self._members = Groups.from_stored(stored)
