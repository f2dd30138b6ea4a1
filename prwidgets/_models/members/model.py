"""A read-only mapping of evaluations, whose thresholds can be set and chosen together."""

from abc import ABCMeta
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, Literal, TypeVar
from uuid import uuid4

import pandas as pd
import traitlets
from traitlets import MetaHasTraits

from ..._core.messages import checks_keywords, did_you_mean, listed
from ..._data.notices import warn
from ..._data.two_classes import TwoClassData
from ..._decisions.by_key import best_thresholds
from ..._decisions.decision.keyed_record import KeyedRecord, storable_key
from ..._decisions.decision.model import Decision, record_in
from ..._decisions.goals import Goal, Scope
from ..._decisions.reasons import Reason
from ..._decisions.rules import Control, Threshold, ThresholdByKey
from ..._decisions.search import Found
from ..._decisions.shared import best_shared_threshold
from ..._inputs.arguments import read_number
from ..evaluation import Evaluation
from ..evaluation.family import link_pooled, with_pooled_goals_dropped
from ..evaluation.state import EvaluationState, check_threshold
from ..model import Handle, Model, publish_together
from ..signals import Signal
from ..storage import Stored
from ..traits import DelegatedTrait
from .state import MembersState

AnyMembersState = TypeVar("AnyMembersState", bound=MembersState)


class _MappingWithTraits(MetaHasTraits, ABCMeta):
    """The metaclass of something that has traits and is also a mapping."""


class Members(Model[AnyMembersState], Mapping[Any, Evaluation], metaclass=_MappingWithTraits):
    """It keeps no state of its own. It reads its members', and its views listen to them."""

    _by_key: dict[Any, Evaluation]
    _latest: tuple[list[object], AnyMembersState] | None = None
    # The decision that was last applied. Each member keeps its own part too.
    _applied: KeyedRecord | None = None
    # The state that observers last heard of, or None if nobody has ever observed this model.
    _observed: AnyMembersState | None = None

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

    def _assign_thresholds(self, given: float | Mapping[Any, float]) -> None:
        self._set_thresholds(self._read_thresholds("thresholds", given))

    thresholds = DelegatedTrait(
        _assign_thresholds,
        doc="Each member's threshold. Set it to one number, or to a mapping of some members.",
    )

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
        shared_threshold: bool = False,
        unreachable: Literal["raise", "switch_off"] = "raise",
    ) -> Decision:
        """Choose a threshold for each label, group or class, move to them all, and record why.

        Parameters
        ----------
        metric : str
            The metric to make as good as it can be.
        at_least, at_most : dict of str to float, optional
            Limits that each member must keep to by itself. With a shared threshold, they are
            limits on the pooled counts.
        confidence_level : float, optional
            The chance that the limits hold on new data, in all the members at once.
        average : {None, "micro"}, default None
            Make each member's own metric best, or that of their pooled counts. The pooled metric
            can be an F score or a cost, and its search is exact.
        shared_threshold : bool, default False
            Find the one threshold that is best for all the members together, by any metric of
            their pooled counts. The decision then also applies to a member that it has not seen.
        unreachable : {"raise", "switch_off"}, default "raise"
            What to do if some members cannot meet the limits. "switch_off" gives the others their
            thresholds, and gives these an infinite one, so that they are never flagged. The
            decision names them.

        Returns
        -------
        Decision

        Raises
        ------
        UnreachableTarget
            If the goal cannot be met. The message says which members fall short, and no threshold
            is moved.

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.MultilabelEvaluation([["cat"], ["dog"]], {"cat": [0.9, 0.5], "dog": [0, 0.2]})
        >>> ev.decide("f1").thresholds
        {'cat': 0.7, 'dog': 0.1}
        >>> ev.decide("f1", shared_threshold=True).thresholds
        {'cat': 0.1, 'dog': 0.1}
        """
        goal = Goal.read(metric, at_least, at_most, confidence_level)
        scope = Scope.read(average, shared_threshold, unreachable)
        return self._decide(goal, scope)

    def _decide(self, goal: Goal, scope: Scope) -> Decision:
        found = self._search(goal, scope)
        warn(*found.notes)
        return self._move_to(found, goal, scope)

    def _search(self, goal: Goal, scope: Scope) -> Found:
        self._require_own_thresholds("decide")
        state = self._state
        if scope.is_shared:
            return best_shared_threshold(state.members, state.pooled_rows(), goal, state.noun)
        found = best_thresholds(state.members_before_a_search(), goal, scope, state.noun)
        if scope.average and (doubt := state.pooling_doubt()):
            return found._replace(notes=(*found.notes, doubt))
        return found

    def _move_to(self, found: Found, goal: Goal, scope: Scope) -> Decision:
        states = {}
        search: dict[str, Any] = {
            "members": len(self),
            "average": scope.average,
            "shared_by": self._state.noun if scope.is_shared else None,
            "search_id": uuid4().hex,
        }
        for key, member in self._state.members.items():
            reason = replace(
                Reason.of(goal, member, member.group, found.notes),
                is_kept=key in found.kept,
                is_switched_off=key in found.switched_off,
                **search,
            )
            rule = Threshold(found.rule.thresholds[key])
            states[key] = replace(
                member, rule=rule, own_reason=reason, revision=member.revision + 1
            )
        # It is made first, because an observer may move a threshold again.
        decision = Decision(self._state_with(states).decided())
        link_pooled(states={self._by_key[key]: state for key, state in states.items()})
        self._publish_decided(states)
        return decision

    @checks_keywords
    def apply(self, decision: Decision) -> None:
        """Move to the thresholds of a decision that was made elsewhere, and keep the decision.

        Views and saved pages show its goal and its check whenever every member is at its threshold.
        Groups or periods that share one threshold take the decision of an `Evaluation`, and periods
        also take that of a `ReviewBand`.

        Parameters
        ----------
        decision : Decision
            It must have a threshold for every member, or one that they all share.

        Raises
        ------
        ValueError
            If the decision is for another kind of rule, class or direction. Nothing is then moved.

        Examples
        --------
        >>> import prwidgets as prw
        >>> tags = [["cat"], ["dog"], []]
        >>> scores = {"cat": [0.4, 0.2, 0.1], "dog": [0.6, 0.9, 0.3]}
        >>> decision = prw.MultilabelEvaluation(tags, scores).decide("f1")
        >>> later = prw.MultilabelEvaluation(tags, scores)
        >>> later.apply(decision)
        >>> later.thresholds == decision.thresholds
        True
        """
        self._apply(decision)

    def _apply(self, decision: Decision) -> None:
        noun = self._state.noun
        record = record_in(decision).as_keyed(
            f"This evaluation has one for each {noun}. To apply it to one of them, call "
            f"model[{next(iter(self))!r}].apply(decision)."
        )
        if record.noun != noun:
            raise ValueError(
                f"This decision has a threshold for each {record.noun}, but this evaluation has "
                f"one for each {noun}. Apply it to the kind of evaluation that it was made on."
            )
        self._require_own_thresholds("This decision")
        states = {key: member._state_applying(record.member(key)) for key, member in self.items()}
        warn(record.grouping_doubt(self._state.checked_sets()))
        self._applied = record
        self._publish_decided(states)

    def _publish_decided(self, states: Mapping[Any, EvaluationState]) -> None:
        for key, state in states.items():
            member = self._by_key[key]
            member._family.forget_answer(member, state.rule.positions["threshold"])
        self._publish_members(states)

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
            reason = state.own_reason if rule == state.rule else None
            revision = state.revision + (not is_from_page)
            states[key] = replace(state, rule=rule, own_reason=reason, revision=revision)
        self._publish_members(states)

    def _publish_members(self, states: Mapping[Any, EvaluationState]) -> None:
        changes: dict[Model[EvaluationState], EvaluationState] = {}
        for key, state in states.items():
            if (member := self._by_key[key]) not in changes:
                changes |= member._family.changes(member, state)
        publish_together(with_pooled_goals_dropped(list(changes.items())))

    def _state_with(self, members: dict[Any, EvaluationState]) -> AnyMembersState:
        raise NotImplementedError

    @property
    def _sources(self) -> list[Evaluation]:
        """The evaluations on which the state depends."""
        return list(self._by_key.values())

    @property
    def _state(self) -> AnyMembersState:
        # Every view asks after every move, and there may be thousands of members.
        now = self._parts_of_state()
        if self._latest is None or self._latest[0] != now:
            members = {key: member._current for key, member in self._by_key.items()}
            state = self._state_with(members)
            # An update may have taken the decision from every member.
            if self._applied is not None and any(each.applied for each in members.values()):
                state = replace(state, applied_by_key=self._applied)
            self._latest = now, state
        return self._latest[1]

    def _parts_of_state(self) -> list[object]:
        """List the values that the state is made from. It stays as it is while they do."""
        return [source._current for source in self._sources]

    def observe(
        self, handler: Callable[..., Any], names: Any = traitlets.All, type: Any = "change"
    ) -> None:
        """Call a function when a trait changes, as in traitlets, but refuse unknown names."""
        super().observe(handler, names, type)
        if self._observed is None:
            # Only now do the members hold on to this model, which could otherwise never be freed.
            self._observed = self._state
            self._observe_members()

    def _observe_members(self) -> None:
        for member in self.values():
            member.observe(self._tell_own_observers, "threshold")

    def _tell_own_observers(self, *_: object) -> None:
        """Report a change once, however many members it moved."""
        if self._observed is not None and self._observed is not self._state:
            before = self._observed
            self._observed = self._state
            self._tell_observers(before, self._observed)

    def __getstate__(self) -> Stored:
        return super().__getstate__() | {"applied": self._applied and self._applied.to_json()}

    def __setstate__(self, stored: Stored) -> None:
        super().__setstate__(stored)
        link_pooled(states={member: member._state for member in self.values()})
        if stored.get("applied"):
            self._applied = KeyedRecord.from_json(stored["applied"])

    @property
    def _signals(self) -> list[Signal]:
        return [source._changed for source in self._sources]

    def _handle(self, control: Control) -> Handle:
        return Handle(self._by_key[ThresholdByKey.key_of(control)], "threshold")

    def _no_attribute(self, name: str) -> AttributeError:
        if name in ("costs", "prevalence"):
            return AttributeError(
                f"Each member has its own {name}, as in model[{next(iter(self))!r}].{name}. "
                "Groups share the costs of the evaluation that was split."
            )
        return super()._no_attribute(name)
