"""Several evaluations, side by side."""

import math
from abc import ABCMeta
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from traitlets import MetaHasTraits

from .._core.differences import Difference
from .._core.metrics import find_metric, metric_names
from .._core.spelling import checks_keywords, did_you_mean, isolated, listed
from .._inputs.classes.labels import Coded
from .._inputs.engine.sample import EngineSample
from .._inputs.groups import read_groups, split_sample
from .._inputs.notices import warn
from .._inputs.samples.sample import Sample
from .evaluation import Evaluation
from .model import Model, State, checked_model
from .pairing import Pair, paired_rows
from .snapshot import Snapshot


@dataclass(frozen=True, kw_only=True, eq=False)
class Members(State):
    """What a `Comparison` publishes to its views."""

    states: dict[Hashable, Snapshot]

    @property
    def position(self) -> float:
        return math.nan

    @property
    def basis(self) -> object:
        return [state.basis for state in self.states.values()]


class _MappingWithTraits(MetaHasTraits, ABCMeta):
    pass


class Comparison(Model[Members], Mapping[Any, Evaluation], metaclass=_MappingWithTraits):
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
        self._hold(dict(evaluations))

    def _hold(self, members: dict[Any, Evaluation]) -> None:
        self._members = members
        self._parent: Evaluation | None = None
        self._by: list[Hashable] = [None]
        self._pairs: dict[tuple[Hashable, Hashable], Pair | None] = {}
        self._connect()

    @classmethod
    @checks_keywords
    def from_groups(cls, evaluation: Evaluation, by: Any) -> Self:
        """Split an evaluation into groups that share its threshold and its costs.

        The groups hold real counts, whatever the parent's ``prevalence`` is.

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
        sample = checked_model(comparison, evaluation, Evaluation)._snapshot.sample
        if isinstance(sample, EngineSample):
            comparison._split(evaluation, None, by)
        else:
            comparison._split(
                evaluation, *read_groups(sample.require_rows("from_groups").origin, by)
            )
        return comparison

    def _split(self, parent: Evaluation, grouping: Coded | None, by: Any) -> None:
        """Make the members from a grouping of the rows, or else have the engine group them."""
        sample = parent._snapshot.sample
        parts: Mapping[Hashable, Sample]
        if grouping is None:
            assert isinstance(sample, EngineSample)
            parts, by = sample.groups(by)
        else:
            parts = split_sample(sample, grouping)
        members = {}
        for key, part in parts.items():
            members[key] = Evaluation._from_sample(part.named(_key_text(key)), parent.threshold)
            members[key]._follow(parent)
        self._hold(members)
        self._parent, self._grouping, self._by = parent, grouping, by

    def __getitem__(self, name: Any) -> Evaluation:
        if name not in self._members:
            names = list(self._members)
            raise KeyError(f"{name!r} is not among {listed(names)}.{did_you_mean(name, names)}")
        return self._members[name]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)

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
        table = pd.DataFrame(values)
        if len(self._by) > 1:
            return table.set_axis(pd.MultiIndex.from_tuples(list(self), names=self._by))
        return table.set_axis(pd.Index(list(self), name=self._by[0], tupleize_cols=False))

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
        found = self._difference(a, b, metric, confidence_level, random_state)
        for note in self._unequal_terms(a, b, uses_costs=find_metric(metric).needs == "costs"):
            warn(note)
        return found

    def _difference(
        self, a: Any, b: Any, metric: str, confidence_level: float = 0.95, random_state: int = 0
    ) -> Difference:
        # Imported here, because SciPy is slow to load.
        from .contrast import contrast
        from .uncertainty import read_confidence

        confidence = read_confidence(confidence_level, seed=random_state)
        first, second = self[a]._snapshot, self[b]._snapshot
        first.available(metric)
        return contrast(second.available(metric), first, second, self._pair(a, b), confidence)

    def _unequal_terms(self, a: Any, b: Any, *, uses_costs: bool = False) -> list[str]:
        """Name the settings, as against the models, that may cause a difference between two."""
        first, second = self[a]._snapshot, self[b]._snapshot
        one, other = first.sample.classes, second.sample.classes
        settings = {
            "pos_label": (one.positive, other.positive, one.positive == other.negative),
            "prevalence": (first.prevalence, second.prevalence, True),
            "costs": (first.costs, second.costs, uses_costs),
        }
        return [
            f"{member_name(a)} and {member_name(b)} are not on equal terms: {setting} is "
            f"{ours!r} for one and {theirs!r} for the other. Give both the same."
            for setting, (ours, theirs, matters) in settings.items()
            if matters and ours != theirs
        ]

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
        for key in (a, b):
            self[key]._snapshot.sample.require_rows("disagreements")
        if (pair := self._pair(a, b)) is None:
            raise ValueError(
                f"{a!r} and {b!r} are not of the same rows, so no row can be compared. Make both "
                "from the same labels, with the same index and weights."
            )
        states = self[a]._snapshot, self[b]._snapshot
        flags = [rows.is_flagged(state.position) for rows, state in zip(pair, states, strict=True)]
        return self._take(a, b, np.flatnonzero(flags[0] != flags[1]))

    def _take(self, a: Any, b: Any, places: Any, *, as_pandas: bool = False) -> Any:
        pair = self._pair(a, b)
        assert pair is not None

        def passed() -> dict[str, Any]:
            columns: dict[str, Any] = {}
            for key, rows in zip((a, b), pair, strict=True):
                own = rows.passed(places, self[key]._snapshot.sample.classes)
                for name, values in own.items():
                    is_output = name in ("y_score", "y_pred")
                    columns.setdefault(f"{name} {key}" if is_output else name, values)
            return columns

        origin = next((r.origin for r in pair if r.origin.table is not None), pair[0].origin)
        return origin.take(places, passed, as_pandas=as_pandas)

    def _pair(self, a: Any, b: Any) -> Pair | None:
        samples = self[a]._snapshot.sample, self[b]._snapshot.sample
        if self._parent is not None and a != b:
            return None
        if (a, b) not in self._pairs:
            self._pairs[a, b] = paired_rows(*samples)
        return self._pairs[a, b]

    @property
    def _snapshot(self) -> Members:  # type: ignore[override]
        return Members(states={key: member._snapshot for key, member in self._members.items()})

    # The members hold on to a comparison only for as long as it has views.
    def _listen(self, listener: Callable[[Members], None]) -> None:
        if not self._listeners:
            for source in self._sources():
                source._listen(self._redraw)
        super()._listen(listener)

    def _ignore(self, listener: Callable[[Members], None]) -> None:
        super()._ignore(listener)
        if not self._listeners:
            for source in self._sources():
                source._ignore(self._redraw)

    def _sources(self) -> Iterable[Evaluation]:
        return self.values() if self._parent is None else [self._parent]

    def __repr__(self) -> str:
        return f"Comparison({listed(list(self))})"

    def _to_stored(self) -> dict[str, Any]:
        if self._parent is None:
            return {"members": self._members}
        codes = None if self._grouping is None else self._grouping.codes
        return {"parent": self._parent, "codes": codes, "keys": list(self), "by": self._by}

    def _from_stored(self, stored: dict[str, Any]) -> None:
        if "members" in stored:
            self._hold(stored["members"])
        else:
            grouping = None if stored["codes"] is None else Coded(stored["codes"], stored["keys"])
            self._split(stored["parent"], grouping, stored["by"])


def member_name(key: object) -> str:
    return isolated(_key_text(key))


def _key_text(key: object) -> str:
    if isinstance(key, tuple):
        return ", ".join(map(_key_text, key))
    # Quotes tell "a " from "a".
    return repr(key) if isinstance(key, str) and key != key.strip() else str(key)
