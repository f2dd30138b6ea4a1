"""A decision as JSON. docs/decision-file.md gives the format."""

import hashlib
import json
from pathlib import Path
from typing import Any

from .keyed_record import BY_KEY, AnyRecord, KeyedRecord
from .record import DecisionRecord

# The newest format. A file is written in the oldest one that can hold it.
FORMAT = 2
# A decision for 2,000 labels takes about 2 MB.
_MOST_MEGABYTES = 20
_KIND = "prwidgets decision"
_RESTORE = "Restore it from version control, or make the decision again and save it."


def record_to_dict(record: AnyRecord) -> dict[str, Any]:
    stored = {"kind": _KIND, "format": record.file_format, **record.to_json()}
    return stored | {"checksum": _checksum(stored)}


def record_to_text(record: AnyRecord) -> str:
    return json.dumps(record_to_dict(record), indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def read_file(path: Path) -> bytes:
    if (size := path.stat().st_size) > _MOST_MEGABYTES * 10**6:
        raise ValueError(
            f"{path.name!r} is {size / 10**6:,.0f} MB, and no decision is larger than "
            f"{_MOST_MEGABYTES} MB. Pass a file that Decision.save wrote."
        )
    return path.read_bytes()


def record_from_file(raw: bytes, name: str) -> AnyRecord:
    try:
        stored = json.loads(raw)
    except (ValueError, RecursionError) as error:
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
    if stored["rule"]["kind"] == BY_KEY:
        return KeyedRecord.from_json(stored)
    return DecisionRecord.from_json(stored)


def _checksum(stored: dict[str, Any]) -> str:
    """Hash the values alone, so that a formatter may reorder keys, or write 5.0 as 5."""
    values = json.loads(json.dumps(stored), parse_int=float)
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:16]
