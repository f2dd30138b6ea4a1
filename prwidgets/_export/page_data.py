"""What the scripts of a saved page read, as the type SavedPage of player/saved/page.js."""

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from .._models.evaluation import Evaluation
from .._models.model import Handle, Model
from .._render.evaluation.ledger import ledger_of
from .._render.layout import Part
from .._render.panel import Columns, Panel, Role


class PageData:
    """The frames of each panel, the counts that its role needs, and the markup of each step."""

    def __init__(self) -> None:
        self._parts: list[dict[str, Any]] = []
        self._ledgers: dict[str, dict[str, Any]] = {}
        self._steps: list[Mapping[str, Markup]] = []
        # Many panels have the same column, such as that of the stops, which is kept only once.
        self._columns: dict[tuple[str, ...], int] = {}
        self._numbers: dict[str, str] = {}
        self._families: list[object] = []
        self._view = 0

    def as_json(self) -> dict[str, Any]:
        return {
            "parts": self._parts,
            "ledgers": self._ledgers,
            "steps": self._steps,
            "columns": list(self._columns),
        }

    def start_view(self) -> None:
        self._view += 1

    def add_steps(self, markups: Mapping[str, Markup]) -> int:
        self._steps.append(markups)
        return len(self._steps) - 1

    def add_part(self, part: Part, role: Role | None) -> Markup:
        """Keep what plays a panel, and give its markup."""
        panel, state = part.panel, part.state
        frame, tables = part.exact_frame(state), panel.tables(state)
        saved: dict[str, Any] = {
            "wiring": self._wiring(part),
            "frame": frame,
            "tables": list(map(self._indexed, tables)),
        }
        if role is not None:
            for evaluation in role.evaluations:
                self._add_ledger(evaluation, role.thresholds)
            followed: Sequence[Model[Any]] = role.evaluations or (part.model,)
            saved["role"] = {
                "name": role.name,
                "data": role.data,
                "ledgers": list(map(self._ledger_id, followed)),
                "variants": [_variant(panel, each, tables) for each in role.variants],
            }
        self._parts.append(saved)
        markup = panel.markup(state, "page", frame["slots"], tables)
        # The page tags these once the reader has set a base rate that they do not follow.
        keeps_setting = Markup(" data-keeps-setting") if tables and role is None else ""
        root = Markup('<div data-part="{}"{}>{}</div>')
        return root.format(len(self._parts) - 1, keeps_setting, markup)

    def _add_ledger(self, evaluation: Evaluation, thresholds: Sequence[float]) -> None:
        if (ledger_id := self._ledger_id(evaluation)) not in self._ledgers:
            ledger = ledger_of(evaluation._state, thresholds or [evaluation.threshold])
            family = self._numbered(f"{self._view} {id(evaluation._family)}")
            self._ledgers[ledger_id] = ledger | {"family": family}
            # An id is unique only among objects that are alive.
            self._families.append(evaluation._family)

    def _indexed(self, table: Columns) -> dict[str, int]:
        columns = self._columns
        return {
            slot: columns.setdefault(tuple(texts), len(columns)) for slot, texts in table.items()
        }

    def _wiring(self, part: Part) -> dict[str, Any]:
        leader = part.model._leader
        return part.wiring() | {
            "leader": leader and self._control_ids(leader),
            "model": self._numbered(part.model._uid),
            "controls": list(map(self._control_ids, part.handles)),
            "awaited": [],
        }

    def _control_ids(self, handle: Handle) -> dict[str, str]:
        """With no kernel to wait for, only panels with the same stops can share a channel."""
        stops = self._numbered(handle.stops_id)
        return {"channel": stops, "stops": stops, "family": self._numbered(handle.channel)}

    def _ledger_id(self, model: Model[Any]) -> str:
        return self._numbered(f"{self._view} {model._uid}")

    def _numbered(self, name: str) -> str:
        """Give each name the next number, so that the same input gives the same bytes."""
        return self._numbers.setdefault(name, str(len(self._numbers)))


def _variant(panel: Panel[Any], state: Any, saved_tables: list[Columns]) -> dict[str, Any]:
    slots, tables = panel.frame(state), panel.tables(state)
    changes = [
        {slot: texts for slot, texts in table.items() if texts != saved[slot]}
        for table, saved in zip(tables, saved_tables, strict=True)
    ]
    return {"markup": panel.markup(state, "page", slots, tables), "slots": slots, "tables": changes}
