"""Split an evaluation into groups or periods, keep them in step with it, and pickle them."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

import pandas as pd

from ..._core.messages import key_text
from ..._data.periods import Frequency
from ..._data.two_classes import Split, TwoClassData
from ..._decisions.decision.model import Decision
from ..band import ReviewBand
from ..evaluation import Evaluation
from ..evaluation.state import EvaluationState
from ..evaluation.stored import rule_from_stored, rule_to_stored
from ..signals import Signal
from ..storage import Stored
from .state import GroupsState, PeriodsState


class Groups:
    """The parts of one evaluation, which share its costs and perhaps its rule."""

    def __init__(
        self, whole: Evaluation, split: Split, *, is_by_columns: bool, shares_rule: bool = True
    ) -> None:
        self.whole = whole
        # The columns that the rows were split by, and each row's group if the rows are in memory.
        self.names = split.names
        self.codes = split.codes
        # Whether passing `names` to from_groups would make these groups again.
        self.is_by_columns = is_by_columns
        self.shares_rule = shares_rule
        self.by_key: dict[Any, Evaluation] = {
            key: whole._new_group(part, key_text(key), split.fingerprint, shares_rule=shares_rule)
            for key, part in split.parts.items()
        }

    @classmethod
    def of(cls, whole: Evaluation, by: Any, *, shares_rule: bool) -> "Groups":
        if not shares_rule:
            whole._state.data.require_sweep("shared_threshold=False")
        split = whole._state.data.split(by)
        given = list(by) if isinstance(by, list | tuple) else [by]
        is_by_columns = all(isinstance(name, str) for name in given) and given == split.names
        return cls(whole, split, is_by_columns=is_by_columns, shares_rule=shares_rule)

    def state(self, members: dict[Any, EvaluationState]) -> GroupsState:
        # `of` makes a rule out of the members' own thresholds.
        if self.shares_rule:
            return GroupsState(members=members, **self._fields(), **self._rule_of_the_whole())
        return GroupsState.of(members, **self._fields())

    def _fields(self) -> dict[str, Any]:
        whole = self.whole._state
        return {
            "whole": whole,
            "name": whole.data.name,
            "split_by": self.names,
            "shares_rule": self.shares_rule,
        }

    def _rule_of_the_whole(self) -> dict[str, Any]:
        whole = self.whole._state
        return {"rule": whole.rule, "own_reason": whole.own_reason, "applied": whole.applied}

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
    def from_stored(cls, stored: Stored) -> Self:
        if stored["format"] == 1:
            # Format 1 kept no settings of groups, and kept codes only if no column made them.
            stored = stored | {"is_by_columns": stored["codes"] is None, "settings": {}}
        whole = stored["parent"]
        rules = stored.get("rules") or {}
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
    """Groups by time. They follow the whole's threshold, or a band that was applied to them."""

    def __init__(self, whole: Evaluation, split: Split, **options: bool) -> None:
        super().__init__(whole, split, **options)
        # Sent when a band is applied or moved.
        self.band_changed = Signal()
        self._band: ReviewBand | None = None
        self._revision_under_band: int | None = None
        for period in self.by_key.values():
            # A base rate can be set only where there are rows of both classes to rescale.
            if all(period._state.data.class_totals):
                period.prevalence = whole.prevalence

    @property
    def band(self) -> ReviewBand | None:
        """The band that was applied, unless Python has set the whole's threshold since.

        Every such setting raises the whole's revision, so an equal revision means there was none.
        """
        return self._band if self._revision_under_band == self.whole._state.revision else None

    def apply_band(self, decision: Decision) -> None:
        # A band is made only once, because an open Explorer's slider is bound to it.
        band = self._band or ReviewBand(self.whole, **decision.thresholds)
        band.apply(decision)
        self._follow(band)
        self.band_changed.send()

    def _follow(self, band: ReviewBand) -> None:
        if self._band is None:
            self._band = band
            band._changed.connect(self.band_changed.send)
        self._revision_under_band = self.whole._state.revision

    def state(self, members: dict[Any, EvaluationState]) -> PeriodsState:
        band = None if self.band is None else self.band._state
        fields = self._fields() | self._rule_of_the_whole()
        return PeriodsState(members=members, band=band, **fields)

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
        stored = super().to_stored()
        first = next(iter(self.by_key))
        return stored | {
            "freq": first.freqstr,
            "band": self.band,
            "keys": [str(key.start_time) for key in self.by_key],
            "settings": {str(key.start_time): each for key, each in stored["settings"].items()},
        }

    @classmethod
    def from_stored(cls, stored: Stored) -> Self:
        periods = {start: pd.Period(start, stored["freq"]) for start in stored["keys"]}
        settings = {periods[start]: each for start, each in stored["settings"].items()}
        opened = super().from_stored(
            stored | {"keys": list(periods.values()), "settings": settings}
        )
        if stored.get("band") is not None:
            opened._follow(stored["band"])
        return opened

    @staticmethod
    def _split_again(data: TwoClassData, stored: Stored) -> Split:
        # Rows in an engine have no codes, so their dates are read again.
        if stored["codes"] is None:
            freq = Frequency(stored["freq"], start=stored["keys"][0].start_time)
            return data.split_by_period(stored["by"][0], freq)
        return Groups._split_again(data, stored)
