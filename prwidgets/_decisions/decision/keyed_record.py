"""A decision with a threshold for each label, group, model or class."""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ..._core.counts import Numbers
from ..._core.grouping import indices_by_code
from ..._core.messages import counted, did_you_mean, listed, plural_of
from ..._core.notes import Note
from ..._data.groups import read_groups
from ..._data.labels import Classes, plain_label
from ..._data.notices import warn
from ..._data.source_rows import SourceRows
from ..._inputs.multilabel.columns import names_of, places_of, score_table
from ..reasons import Reason
from .checked_sets import CheckedSets
from .record import DecisionRecord, describe_reason, read_new_scores, storable_label

# What a file calls this kind of rule.
BY_KEY = "by key"


@dataclass(frozen=True, kw_only=True)
class KeyedRecord:
    """A `DecisionRecord` for each member, by its key. They share one goal, or have none."""

    name: str | None
    # What a key is, such as "label".
    noun: str
    members: Mapping[Hashable, DecisionRecord]
    # For groups: the names of the columns that made them. One that has no name is None.
    split_by: tuple[Hashable, ...] = ()
    # The keys themselves, in the order of `members`, which has them as a file can hold them.
    own_keys: tuple[Hashable, ...] = field(default=(), compare=False)
    # If one threshold was chosen for them all: that rule on their pooled rows, with the goal.
    pooled: DecisionRecord | None = None
    # The members that could not meet the goal, and so are never flagged and are promised nothing.
    switched_off: tuple[Hashable, ...] = ()

    @property
    def file_format(self) -> int:
        """A reader of format 1 would take the limits to hold in every member, so it must refuse."""
        return 2 if self.pooled or self.switched_off else 1

    @property
    def reason(self) -> Reason | None:
        """The goal of the search. A member that it left alone, for lack of rows, has none."""
        if self.pooled is not None:
            return self.pooled.reason
        return next(filter(None, (member.reason for member in self.members.values())), None)

    @property
    def thresholds(self) -> dict[Any, float]:
        return {key: member.rule.flag_at(member.direction) for key, member in self.members.items()}

    def describe(self) -> str:
        reason = self.reason
        is_in_each = reason is not None and reason.applies_to_each_member
        rule = f"thresholds for {counted(len(self.members) - len(self.switched_off), self.noun)}"
        if self.pooled is not None:
            direction = self.pooled.direction
            threshold = self.pooled.rule.flag_at(direction)
            rule = f"flag any {self.noun} when score {direction.value} {threshold!r}"
        if self.switched_off:
            rule += f" with {listed(self.switched_off, limit=3)} switched off"
        return f"{rule}, {describe_reason(reason, is_in_each=is_in_each)}"

    def predict(self, y_score: Any, by: Any) -> Any:
        if by is None and self.noun == "label":
            return self._predict_every_label(y_score)
        if by is None and (shared := self._rule_for_all) is not None:
            return self._outcomes(shared, self._read_scores(y_score))
        if by is None or isinstance(by, str):
            usual = "label" if self.noun == "class" else self.noun
            column = by or next(filter(None, self.split_by), usual)
            raise TypeError(
                f"This decision has a threshold for each {self.noun}. Say which each score is of, "
                f"as in predict(data['score'], by=data[{column!r}])."
            )
        return self._predict_by_key(y_score, by)

    @cached_property
    def _rule_for_all(self) -> DecisionRecord | None:
        """One that was chosen for all, or one that a detector's single slider was set to."""
        if self.noun == "class" and self.reason is None and len(set(self.thresholds.values())) == 1:
            return next(iter(self.members.values()))
        return self.pooled

    def _read_scores(self, y_score: Any) -> Numbers:
        return read_new_scores(y_score, may_be_missing=self._keeps_unscored)

    @cached_property
    def _keeps_unscored(self) -> bool:
        return any(member.data.unscored is not None for member in self.members.values())

    def scores_to_check(self, given: Any) -> dict[Hashable, Numbers]:
        """Read each member's scores, from a column for each label or from a dict by key."""
        if self.pooled is None:
            return self._scores_by_key(given)
        if self.noun != "label" and not isinstance(given, Mapping):
            return self.pooled.scores_to_check(given)
        return {None: np.concatenate(list(self._scores_by_key(given).values()))}

    def _scores_by_key(self, given: Any) -> dict[Hashable, Numbers]:
        if self.noun == "label" and not isinstance(given, Mapping):
            table = score_table(given)
            given = {label: table.iloc[:, at] for label, at in self._columns_of(table).items()}
        if not isinstance(given, Mapping):
            raise TypeError(
                f"This decision has a threshold for each {self.noun}. Pass an evaluation that has "
                "the same ones, or a dict of each one's scores, as in "
                f"{{{next(iter(self.members))!r}: scores}}."
            )
        return {key: self._read_scores(scores) for key, scores in given.items()}

    def _predict_every_label(self, y_score: Any) -> pd.DataFrame:
        labels = list(self.own_keys or self.members)
        table = score_table(y_score)
        if (
            names_of(table).is_unnamed
            and self.pooled is None
            and labels != list(range(len(labels)))
        ):
            warn(
                f"The columns of y_score have no names, so they are taken to be {listed(labels)}, "
                "in that order. To be safe, pass a DataFrame whose columns are named after the "
                "labels."
            )
        flags = {
            label: self.member(label).is_flagged(self._read_scores(table.iloc[:, column]))
            for label, column in self._columns_of(table).items()
        }
        return pd.DataFrame(flags, index=table.index)

    def _columns_of(self, table: pd.DataFrame) -> dict[Any, int]:
        """Give the place of each label's column. A shared threshold takes any other labels too."""
        labels = list(self.own_keys or self.members)
        if self.pooled is None:
            return dict(zip(labels, places_of("y_score", table, labels), strict=True))
        if len(labels) == len(table.columns):
            with suppress(ValueError):
                return dict(zip(labels, places_of("y_score", table, labels), strict=True))
        if table.columns.has_duplicates:
            raise ValueError("y_score has two columns of one name. Give each label one column.")
        return {label: at for at, label in enumerate(table.columns)}

    def _predict_by_key(self, y_score: Any, by: Any) -> Numbers:
        scores = self._read_scores(y_score)
        if not len(scores):
            return np.empty(0, dtype=object)
        index = y_score.index if isinstance(y_score, pd.Series) else pd.RangeIndex(len(scores))
        if isinstance(by, list) and isinstance(by[0], tuple):
            by = pd.DataFrame(by)
        keys, names = read_groups(SourceRows(index, None), by)
        warn(self._doubt_of_columns(names))
        rows_by_key = indices_by_code(keys.codes, len(keys.values))
        parts = []
        for key, rows in zip(keys.values, rows_by_key, strict=True):
            member = self.find(key) or self._rule_for_all or self.member(key)
            parts.append(pd.Series(self._outcomes(member, scores[rows]), index=rows))
        return np.asarray(pd.concat(parts).sort_index())

    def _outcomes(self, member: DecisionRecord, scores: Numbers) -> Numbers:
        """Say whether each label or box is kept, or which class each of a group's rows gets."""
        return member.outcomes(scores) if self._has_classes else member.is_flagged(scores)

    @property
    def _has_classes(self) -> bool:
        return self.noun not in ("label", "class")

    def grouping_doubt(self, sets: CheckedSets) -> str:
        return self._doubt_of_columns(sets.split_by)

    def _doubt_of_columns(self, names: Sequence[Hashable]) -> str:
        """Refuse new groups that come from other columns than the decision's did, or give "".

        Two columns may both hold True and False, or 1, 2 and 3. If the groups have the same names
        in words, though, the column was most likely renamed, and gets only a note.
        """
        ours = self.split_by
        theirs = tuple(map(storable_key, names))
        are_named = all(isinstance(name, str) for name in (*ours, *theirs))
        if self.pooled or not (ours and theirs and are_named) or ours == theirs:
            return ""
        finding = (
            f"The thresholds were chosen for groups by {listed(ours)}, but these groups are by "
            f"{listed(theirs)}."
        )
        if all(isinstance(key, str) for key in self.members):
            return f"{finding} Check that they are the same groups."
        raise ValueError(
            Note(finding, python="If they are the same groups, give the column its old name.")
        )

    def as_one_rule(self, advice: str) -> DecisionRecord:
        if self.pooled is not None and self._has_classes:
            return self.pooled
        raise ValueError(f"This decision has a threshold for each {self.noun}. {advice}")

    def as_keyed(self, advice: str) -> "KeyedRecord":
        """Give the record to a caller that needs a threshold for each member."""
        return self

    def find(self, key: Hashable) -> DecisionRecord | None:
        """Give a member's record. A threshold for all also serves one that was never seen."""
        key = storable_key(key)
        if key in self.members or self.pooled is None:
            return self.members.get(key)
        reason = next(iter(self.members.values())).reason
        classes = self.pooled.classes if self._has_classes else Classes(key, None)
        return replace(self.pooled, reason=reason, classes=classes)

    def member(self, key: Hashable) -> DecisionRecord:
        if (found := self.find(key)) is None:
            known = list(self.members)
            raise ValueError(
                f"The decision has no threshold for the {self.noun} {key!r}. It has one for "
                f"{listed(known)}.{did_you_mean(key, known)} Leave the others out, or decide again."
            )
        return found

    def for_check_on(self, sets: CheckedSets) -> tuple["AnyRecord", CheckedSets]:
        """Give the record that holds the limits, and the rows in which they must hold."""
        if self.pooled is None:
            by_key = sets.by_key.items()
            switched_on = {
                k: rows for k, rows in by_key if storable_key(k) not in self.switched_off
            }
            return self, sets._replace(by_key=switched_on)
        if sets.pool is None:
            return self.pooled, sets
        return self.pooled, CheckedSets({None: sets.pool()})

    def keys_missing_from(self, sets: CheckedSets) -> list[Hashable]:
        present = set(map(storable_key, sets.by_key))
        return [key for key, own in self.members.items() if own.reason and key not in present]

    def require_checkable_on(self, sets: CheckedSets) -> None:
        if self.pooled is not None:
            # The rows of groups may also come as one evaluation, or as its periods.
            fits = (
                sets.noun not in ("label", "class") if self._has_classes else sets.noun == self.noun
            )
            if not fits:
                raise TypeError(
                    f"This decision's limits are for all the {plural_of(self.noun)} together. Pass "
                    "the kind of evaluation that it was made on."
                )
        elif not sets.noun:
            raise TypeError(
                f"This decision has a threshold for each {self.noun}, so it needs a model with "
                "the same members. For groups, pass prw.Comparison.from_groups(ev, by)."
            )

    def to_json(self) -> dict[str, Any]:
        # The thresholds stand together at the top, where a reviewer looks first.
        rules, members = [], []
        for key, member in self.members.items():
            stored = member.to_json()
            del stored["name"]
            rules.append({"key": _as_lists(key), **stored.pop("rule")})
            members.append({"key": _as_lists(key), **stored})
        rule: dict[str, Any] = {"kind": BY_KEY, "of": self.noun}
        if self.split_by:
            rule["by"] = _as_lists(self.split_by)
        if self.switched_off:
            rule["switched_off"] = _as_lists(self.switched_off)
        whole = {}
        if self.pooled is not None:
            whole["pooled"] = self.pooled.to_json()
            rule["shared"] = whole["pooled"].pop("rule")
        return {"name": self.name, "rule": rule | {"rules": rules}, **whole, "members": members}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "KeyedRecord":
        rule = stored["rule"]
        members = {
            storable_key(_as_tuples(own["key"])): DecisionRecord.from_json(
                member | {"name": None, "rule": own}
            )
            for own, member in zip(rule["rules"], stored["members"], strict=True)
        }
        pooled = None
        if "shared" in rule:
            pooled = DecisionRecord.from_json(stored["pooled"] | {"rule": rule["shared"]})
        return cls(
            name=stored["name"],
            noun=rule["of"],
            members=members,
            split_by=_as_tuples(rule.get("by", [])),
            pooled=pooled,
            switched_off=_as_tuples(rule.get("switched_off", [])),
        )


AnyRecord: TypeAlias = DecisionRecord | KeyedRecord


def storable_key(key: Any) -> Hashable:
    """Write as text any key that JSON has no type for, such as a date."""
    if isinstance(key, tuple):
        return tuple(map(storable_key, key))
    storable: Hashable = storable_label(plain_label(key))
    return storable


def _as_lists(key: Any) -> Any:
    return list(map(_as_lists, key)) if isinstance(key, tuple) else key


def _as_tuples(key: Any) -> Any:
    return tuple(map(_as_tuples, key)) if isinstance(key, list) else key
