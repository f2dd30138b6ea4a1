"""A read-only mapping of evaluations, whose thresholds can be set and chosen together."""

from abc import ABCMeta
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, Literal, NoReturn, TypeVar

import pandas as pd
from traitlets import MetaHasTraits

from ..._core.spelling import checks_keywords, did_you_mean, listed, one_of
from ..._decisions.by_key import best_thresholds
from ..._decisions.decision.content import storable_key
from ..._decisions.decision.model import Decision
from ..._decisions.decision.subjects import Subjects
from ..._decisions.goals import Goal
from ..._decisions.reasons import Joint, Reason
from ..._decisions.rules import Control, Threshold, ThresholdByKey
from ..._decisions.search import Found
from ..._inputs.arguments import read_number
from ..._inputs.data.two_classes import TwoClassData
from ..._inputs.notices import warn
from ..evaluation import Evaluation
from ..evaluation.checks import check_threshold
from ..evaluation.state import EvaluationState
from ..model import Handle, Model, publish_together
from ..signals import Signal
from .state import MembersState

AnyMembersState = TypeVar("AnyMembersState", bound=MembersState)


class _MappingWithTraits(MetaHasTraits, ABCMeta):
    """The metaclass of something that has traits and is also a mapping."""


class _Snapshot(dict[Any, float]):
    """A dict that refuses changes, which would otherwise seem to move a threshold."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("Set .thresholds as a whole, as in model.thresholds = {key: 0.7}.")

    __setitem__ = __delitem__ = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class Members(Model[AnyMembersState], Mapping[Any, Evaluation], metaclass=_MappingWithTraits):
    """It keeps no state of its own. It reads its members', and its views listen to them."""

    _by_key: dict[Any, Evaluation]
    _latest: tuple[list[object], AnyMembersState] | None = None

    def _start_members(self, datas: Mapping[Any, TwoClassData], threshold: Any) -> None:
        """Make the members, at one threshold or at those of a mapping. The rest start at 0.5."""
        self._by_key = {key: Evaluation._from_data(data, 0.5) for key, data in datas.items()}
        for key, start in self._read_thresholds("threshold", threshold).items():
            self._by_key[key]._current = EvaluationState.starting_at(datas[key], start)

    def __getitem__(self, name: Any) -> Evaluation:
        return self._by_key[self._key(name)]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._by_key)

    def __len__(self) -> int:
        return len(self._by_key)

    def _key(self, name: Any) -> Any:
        if name in self._by_key:
            return name
        # A decision's file has written keys such as dates as text.
        for key in self._by_key:
            if storable_key(key) == name:
                return key
        names = list(self)
        raise KeyError(f"{name!r} is not among {listed(names)}.{did_you_mean(name, names)}")

    def _index(self) -> "pd.Index[Any]":
        index: pd.Index[Any] = pd.Index(list(self), tupleize_cols=False)
        return index

    @property
    def thresholds(self) -> dict[Any, float]:
        """Each member's threshold. Set it to one number, or to a mapping of some members."""
        members = self._by_key.items()
        return _Snapshot({key: m.threshold for key, m in members if m.threshold is not None})

    @thresholds.setter
    def thresholds(self, given: float | Mapping[Any, float]) -> None:
        self._set_thresholds(self._read_thresholds("thresholds", given))

    def _read_thresholds(self, argument: str, given: Any) -> dict[Any, float]:
        if not isinstance(given, Mapping | pd.Series):
            example = f"0.5, or a dict such as {{{next(iter(self))!r}: 0.7}}"
            return dict.fromkeys(self, read_number(argument, given, example=example))
        return {
            self._key(key): read_number(f"{argument}[{key!r}]", threshold, example=0.5)
            for key, threshold in given.items()
        }

    @checks_keywords
    def decide(
        self,
        metric: str,
        *,
        at_least: Mapping[str, float] | None = None,
        at_most: Mapping[str, float] | None = None,
        confidence_level: float | None = None,
        average: Literal["micro"] | None = None,
    ) -> Decision:
        """Choose a threshold for each member, move to them all, and record why.

        Parameters
        ----------
        metric : str
        at_least, at_most : dict of str to float, optional
            Limits that each member must keep to by itself.
        confidence_level : float, optional
            The chance that the limits hold on new data in all the members at once.
        average : {None, "micro"}, default None
            Make each member's own metric best, or that of their pooled counts. The pooled metric
            can be an F score or a cost, and its search is exact.

        Returns
        -------
        Decision

        Raises
        ------
        UnreachableTarget
            With every member that falls short, and what it lacks. No threshold then moves.

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.MultilabelEvaluation([["cat"], ["dog"]], {"cat": [0.9, 0.5], "dog": [0, 0.2]})
        >>> ev.decide("f1").thresholds
        {'cat': 0.7, 'dog': 0.1}
        """
        goal = Goal.read(metric, at_least, at_most, confidence_level)
        if str(average) == "macro":
            raise ValueError("A macro average is best where each member is. Leave average out.")
        found = self._search(goal, one_of("average", average, (None, "micro")))
        warn(*found.notes)
        return self._move_to(found, goal, average)

    def _search(self, goal: Goal, average: str | None) -> Found:
        self._require_own_thresholds("decide")
        state = self._state
        found = best_thresholds(state.members, goal, average, state.noun)
        if average and (doubt := state.pooling_doubt()):
            return found._replace(notes=(*found.notes, doubt))
        return found

    def _move_to(self, found: Found, goal: Goal, average: str | None) -> Decision:
        joint = Joint(len(self), average)
        states = {
            key: replace(
                member,
                rule=Threshold(found.rule.thresholds[key]),
                reason=replace(Reason.of(goal, member, member.group, found.notes), joint=joint),
                revision=member.revision + 1,
            )
            for key, member in self._state.members.items()
        }
        # It is made first, because an observer may move a threshold again.
        decision = Decision(self._state_with(states).decided())
        self._publish_members(states)
        return decision

    @property
    def decision(self) -> Decision | None:
        """The thresholds in force, and why they were chosen. None if a member has no scores."""
        return Decision(self._state.decided()) if len(self.thresholds) == len(self) else None

    def _require_own_thresholds(self, purpose: str) -> None:
        if len({member._rule_uid for member in self.values()}) < len(self):
            raise ValueError(
                f"{purpose} needs a threshold for each member, but these share one. Work on the "
                "evaluation that was split, or use from_groups with shared_threshold=False."
            )

    def _set_thresholds(
        self, thresholds: Mapping[Any, float], *, is_from_page: bool = False
    ) -> None:
        if len(set(thresholds.values())) > 1 or len(thresholds) < len(self):
            self._require_own_thresholds("Setting them apart")
        states = {}
        for key, threshold in thresholds.items():
            state = self._by_key[key]._state
            rule = Threshold(check_threshold(state, threshold))
            reason = state.reason if rule == state.rule else None
            revision = state.revision + (not is_from_page)
            states[key] = replace(state, rule=rule, reason=reason, revision=revision)
        self._publish_members(states)

    def _publish_members(self, states: Mapping[Any, EvaluationState]) -> None:
        changes: dict[Model[EvaluationState], EvaluationState] = {}
        for key, state in states.items():
            if (member := self._by_key[key]) not in changes:
                changes |= member._family.changes(member, state)
        publish_together(list(changes.items()))

    def _state_with(self, members: dict[Any, EvaluationState]) -> AnyMembersState:
        raise NotImplementedError

    @property
    def _sources(self) -> list[Evaluation]:
        """The evaluations on which the state depends."""
        return list(self._by_key.values())

    @property
    def _state(self) -> AnyMembersState:
        # Every view asks after every move, and there may be thousands of members.
        now: list[object] = [source._current for source in self._sources]
        if self._latest is None or self._latest[0] != now:
            members = {key: member._current for key, member in self._by_key.items()}
            self._latest = now, self._state_with(members)
        return self._latest[1]

    @property
    def _signals(self) -> list[Signal]:
        return [source._changed for source in self._sources]

    def _handle(self, control: Control) -> Handle:
        return Handle(self._by_key[ThresholdByKey.key_of(control)], "threshold")

    def _subjects(self) -> Subjects:
        return self._state.subjects()

    def _no_attribute(self, name: str) -> AttributeError:
        if name in ("costs", "prevalence"):
            return AttributeError(
                f"Each member has its own {name}, as in model[{next(iter(self))!r}].{name}. "
                "Groups share the costs of the evaluation that was split."
            )
        return super()._no_attribute(name)
