"""A decision as JSON. docs/handing-over.md gives the format."""

import hashlib
import json
import math
from copy import deepcopy
from dataclasses import asdict
from typing import Any

from ..._core.direction import Direction
from ..._inputs.classes.labels import Classes
from ..goals import Goal
from ..rules import Band, Threshold
from .content import Choice, Content, ContentByKey, DataSummary

FORMAT = 1
_KIND = "prwidgets decision"
_RULES: dict[str, type[Threshold | Band]] = {"threshold": Threshold, "band": Band}
_BY_KEY = "by key"
_RESTORE = "Restore it from version control, or make the decision again and save it."


def content_to_dict(content: Content | ContentByKey) -> dict[str, Any]:
    stored = {"kind": _KIND, "format": FORMAT, "name": content.name}
    if isinstance(content, Content):
        stored |= _member_to_dict(content)
    else:
        members = [
            {"key": _as_lists(key), **_member_to_dict(member)}
            for key, member in content.members.items()
        ]
        # The thresholds stand together at the top, where a reviewer looks first.
        rules = [{"key": member["key"], **member.pop("rule")} for member in members]
        by = {"by": _as_lists(content.split_by)} if content.split_by else {}
        stored |= {"rule": {"kind": _BY_KEY, "of": content.noun, **by, "rules": rules}}
        stored |= {"members": members}
    return stored | {"checksum": _checksum(stored)}


def _member_to_dict(content: Content) -> dict[str, Any]:
    choice, rule = content.choice, content.rule
    (kind,) = (name for name, rule_class in _RULES.items() if isinstance(rule, rule_class))
    guarantee = None
    if choice is not None and choice.goal.confidence_level is not None:
        level = choice.goal.confidence_level
        guarantee = {"confidence_level": level, "conditions": choice.conditions}
    data = asdict(content.data)
    if content.data.iou is None:
        del data["iou"]
    return {
        "rule": {"kind": kind, "direction": content.direction.value, **_as_json(asdict(rule))},
        "classes": asdict(content.classes),
        "goal": None if choice is None else _goal_to_dict(choice),
        "guarantee": guarantee,
        "counts": deepcopy(content.counts),
        "data": data,
    }


def content_from_dict(stored: dict[str, Any]) -> Content:
    rule = dict(stored["rule"])
    rule_class, direction = _RULES[rule.pop("kind")], Direction(rule.pop("direction"))
    return Content(
        name=stored["name"],
        rule=rule_class(**_from_json(rule)),
        direction=direction,
        classes=Classes(**stored["classes"]),
        choice=stored["goal"] and _choice_from_dict(stored["goal"], stored["guarantee"] or {}),
        counts=deepcopy(stored["counts"]),
        data=DataSummary(**stored["data"]),
    )


def _by_key_from_dict(stored: dict[str, Any]) -> ContentByKey:
    members = {}
    for rule, member in zip(stored["rule"]["rules"], stored["members"], strict=True):
        key = _as_tuples(rule.pop("key"))
        members[key] = content_from_dict(member | {"name": None, "rule": rule})
    noun, split_by = stored["rule"]["of"], _as_tuples(stored["rule"].get("by", []))
    return ContentByKey(name=stored["name"], noun=noun, members=members, split_by=split_by)


def _as_lists(key: Any) -> Any:
    return list(map(_as_lists, key)) if isinstance(key, tuple) else key


def _as_tuples(key: Any) -> Any:
    return tuple(map(_as_tuples, key)) if isinstance(key, list) else key


def content_to_text(content: Content | ContentByKey) -> str:
    return json.dumps(content_to_dict(content), indent=2, ensure_ascii=False) + "\n"


def content_from_file(raw: bytes, name: str) -> Content | ContentByKey:
    try:
        stored = json.loads(raw)
    except ValueError as error:
        raise ValueError(f"{name!r} is damaged, or is not JSON: {error}. {_RESTORE}") from None
    if not isinstance(stored, dict) or stored.get("kind") != _KIND:
        raise ValueError(f"{name!r} is not a decision. Pass a file that Decision.save wrote.")
    if isinstance(stored.get("format"), int) and stored["format"] > FORMAT:
        raise ValueError(
            f"{name!r} is of format {stored['format']}, from a newer prwidgets. This one reads up "
            f"to format {FORMAT}. Upgrade to open it."
        )
    if stored.pop("checksum", None) != _checksum(stored):
        raise ValueError(
            f"{name!r} was damaged or edited after it was saved, so its counts and its guarantee "
            f"may not be those of its rule. {_RESTORE}"
        )
    is_by_key = stored["rule"]["kind"] == _BY_KEY
    return _by_key_from_dict(stored) if is_by_key else content_from_dict(stored)


def _goal_to_dict(choice: Choice) -> dict[str, Any]:
    goal = choice.goal
    return {
        "metric": goal.name,
        "at_least": _as_json(goal.at_least),
        "at_most": _as_json(goal.at_most),
        "prevalence": choice.prevalence,
        "costs": None if choice.costs is None else dict(choice.costs),
        "chosen_on": choice.chosen_on,
    } | ({"average": choice.average} if choice.average else {})


def _choice_from_dict(goal: dict[str, Any], guarantee: dict[str, Any]) -> Choice:
    at_least, at_most = _from_json(goal["at_least"]), _from_json(goal["at_most"])
    return Choice(
        goal=Goal.read(goal["metric"], at_least, at_most, guarantee.get("confidence_level")),
        prevalence=goal["prevalence"],
        costs=deepcopy(goal["costs"]),
        chosen_on=goal["chosen_on"],
        conditions=guarantee.get("conditions"),
        average=goal.get("average"),
    )


def _as_json(numbers: dict[str, float]) -> dict[str, float | str]:
    """Write an infinity as text, because JSON has no such number."""
    return {name: v if math.isfinite(v) else repr(v) for name, v in numbers.items()}


def _from_json(numbers: dict[str, float | str]) -> dict[str, float]:
    return {name: float(value) for name, value in numbers.items()}


def _checksum(stored: dict[str, Any]) -> str:
    """Hash the values alone, so that a formatter may reorder keys, or write 5.0 as 5."""
    values = json.loads(json.dumps(stored), parse_int=float)
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:16]
