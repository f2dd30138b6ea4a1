"""Split an evaluation into groups or periods, keep them in step with it, and pickle them."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd

from ..._core.counts import Numbers
from ..._core.messages import key_text
from ..._data.empty import EmptyData
from ..._data.memory import MemoryData
from ..._data.periods import Frequency
from ..._data.row_values import OtherRowsError, RowValues
from ..._data.two_classes import Split, TwoClassData
from ..._decisions.decision.model import Decision
from ..band import ReviewBand
from ..evaluation import Evaluation
from ..evaluation.state import EvaluationState
from ..evaluation.stored import rule_from_stored, rule_to_stored
from ..evaluation.update import Update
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
            key: self._new_group(self._first_state(whole._state, key, split)) for key in split.parts
        }
        # Groups that an update has left without rows. They keep their settings, and can return.
        self._emptied: dict[Any, Evaluation] = {}
        # For groups that an array made: the keys at first, and each row's place among them.
        self._first_split: tuple[list[Any], RowValues] | None = None
        whole._followers[self] = None

    @classmethod
    def of(cls, whole: Evaluation, by: Any, *, shares_rule: bool) -> "Groups":
        data = whole._state.data
        if not shares_rule:
            data.require_sweep("shared_threshold=False")
        split = data.split(by)
        is_by_columns = names_columns(data, by, split)
        return cls(whole, split, is_by_columns=is_by_columns, shares_rule=shares_rule)

    def _first_state(self, whole: EvaluationState, key: Any, split: Split) -> EvaluationState:
        return whole.of_group(split.parts[key], key_text(key), split.fingerprint)

    def _new_group(self, state: EvaluationState) -> Evaluation:
        group = self.whole._new_group(state, shares_rule=self.shares_rule)
        group._among = self
        return group

    def _follow_update(self, update: Update, evaluation: EvaluationState) -> None:
        split = self._split_anew(evaluation.data)
        known = self._emptied | self.by_key
        added = {}
        for key in {**split.parts, **known}:
            if key not in split.parts:
                nothing = EmptyData.like(evaluation.data).named(key_text(key))
                self._update_group(update, known[key], evaluation, nothing)
            elif key in known:
                first = self._first_state(evaluation, key, split)
                self._update_group(update, known[key], evaluation, first.data, first)
            else:
                added[key] = self._first_state(evaluation, key, split)

        def regroup() -> None:
            groups = known | {key: self._new_group(state) for key, state in added.items()}
            self.codes = split.codes
            self._emptied = {key: each for key, each in groups.items() if key not in split.parts}
            # The comparison holds this very dict.
            self.by_key.clear()
            self.by_key.update({key: groups[key] for key in split.parts})

        update.steps.append(regroup)

    def _update_group(
        self,
        update: Update,
        group: Evaluation,
        whole: EvaluationState,
        data: TwoClassData,
        first: EvaluationState | None = None,
    ) -> None:
        """Give a group its new rows. `first` is how it would start now, if it has any."""
        changes: dict[str, Any] = {"costs": whole.costs}
        if self.shares_rule:
            changes["applied"] = whole.applied
        if first is not None:
            changes["group"] = first.group
            if not all(group._state.data.class_totals):
                changes["prevalence"] = first.prevalence
        state = update.add(group, data, **changes)
        if self.shares_rule:
            update.states[group] = replace(state, applied=whole.applied)

    def _split_anew(self, data: TwoClassData) -> Split:
        """Split new data as the old was: by the same columns, or with the same key for each row."""
        if not self.is_by_columns and self._first_split is None:
            self._first_split = self._split_by_row()
        if not data.size:
            return Split(dict.fromkeys(self.by_key, data), self.names, None)
        try:
            if self.is_by_columns:
                return self._split_by_columns(data)
            return self._split_by_values(data)
        except (ValueError, TypeError) as error:
            raise ValueError(
                f"A Comparison splits this evaluation, and it cannot follow the new rows: {error} "
                "If it is no longer needed, make a new Evaluation of the new rows."
            ) from None

    def _split_by_columns(self, data: TwoClassData) -> Split:
        return data.split(self.names[0] if len(self.names) == 1 else self.names)

    def _split_by_row(self) -> tuple[list[Any], RowValues]:
        # Rows in an engine are always split by columns.
        data = self.whole._state.data
        assert isinstance(data, MemoryData)
        rows = data.rows_to_split
        by_row = np.full(len(rows.given), -1)
        by_row[rows.positions] = self.codes
        return list(self.by_key), RowValues(pd.Series(by_row), rows)

    def _split_by_values(self, data: TwoClassData) -> Split:
        assert self._first_split is not None
        advice = "Split by the name of a column of data, which is looked up again."
        if not isinstance(data, MemoryData):
            raise ValueError(f"by was given as a value for each row. {advice}")
        keys, values = self._first_split
        rows = data.rows_to_split
        try:
            codes = values.for_rows(rows, data.named_columns).to_numpy()[rows.positions]
        except OtherRowsError as why:
            raise ValueError(f"by was given as a value for each row, and {why}. {advice}") from None
        if (codes[: data.size] < 0).any():
            raise ValueError(f"by was not kept for rows that were left out before. {advice}")
        used = self._keys_in_use(np.unique(codes[codes >= 0]))
        codes = np.where(codes < 0, -1, used.searchsorted(codes))
        return data.split_as_stored([keys[code] for code in used], self.names, codes)

    @staticmethod
    def _keys_in_use(codes: Numbers) -> Numbers:
        """Take the places of the keys that have rows, and give those of the keys to list."""
        return codes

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

    frequency: Frequency

    def __init__(self, whole: Evaluation, split: Split, **options: bool) -> None:
        super().__init__(whole, split, **options)
        # Sent when a band is applied or moved.
        self.band_changed = Signal()
        self._band: ReviewBand | None = None
        self._revision_under_band: int | None = None

    @classmethod
    def by_dates(cls, whole: Evaluation, by: Any, frequency: Frequency) -> "Periods":
        data = whole._state.data
        split = data.split_by_period(by, frequency)
        periods = cls(whole, split, is_by_columns=names_columns(data, by, split))
        periods.frequency = frequency
        return periods

    def _first_state(self, whole: EvaluationState, key: Any, split: Split) -> EvaluationState:
        state = super()._first_state(whole, key, split)
        # A base rate can be set only where there are rows of both classes to rescale.
        return (
            replace(state, prevalence=whole.prevalence) if all(state.data.class_totals) else state
        )

    def _split_by_columns(self, data: TwoClassData) -> Split:
        return data.split_by_period(self.names[0], self.frequency)

    @staticmethod
    def _keys_in_use(codes: Numbers) -> Numbers:
        return np.arange(codes[0], codes[-1] + 1)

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
            "ends_with_the_first_date": self.frequency.ends_with_the_first_date,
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
        opened.frequency = Frequency(stored["freq"], stored.get("ends_with_the_first_date", False))
        # An engine's periods are always by a column, but format 2 does not say so.
        opened.is_by_columns |= stored["codes"] is None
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


def names_columns(data: TwoClassData, by: Any, split: Split) -> bool:
    """Whether `by` stands for columns of the user's table, and not for a value for each row."""
    if (rows := data.rows_in_memory) is None:
        return True
    given = list(by) if isinstance(by, list | tuple) and len(by) == len(split.names) else [by]
    names = [rows.source_rows.name_of("by", each) for each in given]
    return None not in names and names == split.names
