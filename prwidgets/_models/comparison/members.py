"""The two ways in which evaluations make up a comparison: separate models, or groups of one."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pandas as pd

from ..._core.spelling import key_text
from ..._inputs.data.two_classes import Split, TwoClassData
from ..._inputs.periods import read_frequency
from ..evaluation import Evaluation
from ..evaluation.state import EvaluationState
from ..evaluation.stored import rule_from_stored, rule_to_stored
from ..storage import Stored
from .state import GroupsState, ModelsState, OwnGroupsState, PeriodsState, SplitState


class SeparateModels:
    """Evaluations that the user made, each with a threshold of its own."""

    def __init__(self, by_key: dict[Any, Evaluation]) -> None:
        self.by_key, self.sources = by_key, list(by_key.values())
        # The name of each level of the keys.
        self.names: list[Hashable] = [None]
        self.shares_rule = False

    def state(self, members: dict[Any, EvaluationState]) -> ModelsState:
        return ModelsState.of(members)

    def to_stored(self) -> Stored:
        return {"members": self.by_key}


class Groups:
    """The parts of one evaluation, which share its costs and perhaps its rule."""

    state_class = GroupsState

    def __init__(
        self, whole: Evaluation, split: Split, *, is_by_columns: bool, shares_rule: bool = True
    ) -> None:
        self.whole, self.names, self.codes = whole, split.names, split.codes
        # Whether passing `names` to from_groups would make these groups again.
        self.is_by_columns, self.shares_rule = is_by_columns, shares_rule
        self.by_key: dict[Any, Evaluation] = {
            key: whole._new_group(part, key_text(key), split.fingerprint, shares_rule=shares_rule)
            for key, part in split.parts.items()
        }
        self.sources = [whole, *self.by_key.values()]

    @classmethod
    def of(cls, whole: Evaluation, by: Any, *, shares_rule: bool) -> "Groups":
        if not shares_rule:
            whole._state.data.require_sweep("shared_threshold=False")
        split = whole._state.data.split(by)
        given = list(by) if isinstance(by, list | tuple) else [by]
        is_by_columns = all(isinstance(name, str) for name in given) and given == split.names
        return cls(whole, split, is_by_columns=is_by_columns, shares_rule=shares_rule)

    def state(self, members: dict[Any, EvaluationState]) -> SplitState:
        whole = self.whole._state
        fields: dict[str, Any] = {"whole": whole, "split_by": self.names, "name": whole.data.name}
        if not self.shares_rule:
            return OwnGroupsState.of(members, **fields)
        return self.state_class(members=members, rule=whole.rule, reason=whole.reason, **fields)

    def to_stored(self) -> Stored:
        return {
            "parent": self.whole,
            "codes": self.codes,
            "keys": list(self.by_key),
            "by": self.names,
            "is_by_columns": self.is_by_columns,
            "settings": {
                key: {"prevalence": group.prevalence, "selection": group.selection}
                for key, group in self.by_key.items()
            },
            "rules": None
            if self.shares_rule
            else {key: rule_to_stored(group._state) for key, group in self.by_key.items()},
        }

    @classmethod
    def from_stored(cls, stored: Stored) -> "Groups":
        if stored["format"] == 1:
            stored = stored | {"is_by_columns": stored["codes"] is None, "settings": {}}
        whole, rules = stored["parent"], stored.get("rules") or {}
        groups = cls(
            whole,
            cls._split_again(whole._state.data, stored),
            is_by_columns=stored["is_by_columns"],
            shares_rule=not rules,
        )
        # An engine groups its table afresh, and may find groups that were not stored.
        for key, group in groups.by_key.items():
            for name, value in stored["settings"].get(key, {}).items():
                group.set_trait(name, value)
            if key in rules:
                group._publish(replace(group._state, **rule_from_stored(rules[key])))
        return groups

    @staticmethod
    def _split_again(data: TwoClassData, stored: Stored) -> Split:
        return data.split_as_stored(stored["keys"], stored["by"], stored["codes"])


class Periods(Groups):
    """Groups by time."""

    state_class = PeriodsState

    def __init__(self, whole: Evaluation, split: Split, **options: bool) -> None:
        super().__init__(whole, split, **options)
        for period in self.by_key.values():
            if all(period._state.data.class_totals):
                period.prevalence = whole.prevalence

    def period_at(self, name: Any) -> Any:
        """Find the period that a text names, or that holds all of its date. Else give it back."""
        if not isinstance(name, str):
            return name
        if found := [key for key in self.by_key if str(key) == name]:
            return found[0]
        with suppress(ValueError):
            span = pd.Period(name)
            for key in self.by_key:
                if key.start_time <= span.start_time and span.end_time <= key.end_time:
                    return key
        return name

    def to_stored(self) -> Stored:
        """Keep the periods as text, because pandas' own pickles change from version to version."""
        stored, first = super().to_stored(), next(iter(self.by_key))
        return stored | {
            "freq": first.freqstr,
            "keys": [str(key.start_time) for key in self.by_key],
            "settings": {str(key.start_time): each for key, each in stored["settings"].items()},
        }

    @classmethod
    def from_stored(cls, stored: Stored) -> Groups:
        periods = {start: pd.Period(start, stored["freq"]) for start in stored["keys"]}
        settings = {periods[start]: each for start, each in stored["settings"].items()}
        return super().from_stored(stored | {"keys": list(periods.values()), "settings": settings})

    @staticmethod
    def _split_again(data: TwoClassData, stored: Stored) -> Split:
        if stored["codes"] is None:
            return data.split_by_period(stored["by"][0], read_frequency(stored["freq"]))
        return Groups._split_again(data, stored)
