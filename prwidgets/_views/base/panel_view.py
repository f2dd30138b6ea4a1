"""The widget that plays one panel."""

import base64
import json
import threading
import uuid
import zlib
from contextlib import nullcontext
from functools import partial
from typing import Any, Generic

import anywidget
import traitlets

from ..._models.model import Model
from ..._models.state import AnyState
from ..._render.assets import packed, packed_styles, player
from ..._render.evaluation.base_rate import stills, stills_key
from ..._render.layout import Part
from ..._render.panel import Mode, Panel
from .pacing import pacer, start_pacing
from .replaced_models import ModelWatch
from .view import View, error_text

_PACKED_PLAYER = packed(player("widget"))
# Those that can change without a new build.
_SMALL_TRAITS = ["_frame", "_fault", "_replaced", "_is_hidden", "_is_asleep"]


class PanelView(View, anywidget.AnyWidget, Generic[AnyState]):
    """Shows one panel, follows its model, and passes on what the user does."""

    _esm = traitlets.Unicode(player("loader")).tag(sync=True)
    # Empty if another widget in the same output carries it.
    _player = traitlets.Bytes().tag(sync=True)
    _player_version = traitlets.Unicode(str(zlib.crc32(_PACKED_PLAYER))).tag(sync=True)
    _styles = traitlets.Bytes().tag(sync=True)
    _wiring: Any = traitlets.Dict().tag(sync=True)
    _markup = traitlets.Unicode().tag(sync=True)
    # The table of each control, as gzipped JSON.
    _tables = traitlets.Bytes().tag(sync=True)
    # Counts the times that the wiring, the markup or the tables were made.
    _build = traitlets.Int().tag(sync=True)
    # The slots at the model's exact positions, as the type ExactFrame of player.js.
    _frame: Any = traitlets.Dict().tag(sync=True)
    # Why the view is out of date, or "" if it is not.
    _fault = traitlets.Unicode().tag(sync=True)
    # What to say if the user's variable now holds another model, or else "".
    _replaced = traitlets.Unicode().tag(sync=True)
    # The page needs the widget's own id to look after its connection.
    _id = traitlets.Unicode().tag(sync=True)
    # A view rests while it is behind another tab, and while no output in the page holds it.
    _is_hidden = traitlets.Bool(False).tag(sync=True)
    _is_asleep = traitlets.Bool(False).tag(sync=True)

    _mode: Mode = "live"
    # Whether the page has been told that changes may be held back. See pacing.py.
    _is_provisional = False
    # The number of the latest stills, and what they are for.
    _stills: tuple[int, object] = 0, None

    def __init__(
        self, model: Model[AnyState], panel: Panel[AnyState], *, carries_player: bool = True
    ) -> None:
        self._model, self._panel = model, panel
        self._node: Part = Part(model, panel)
        self._built_for: tuple[object, object] | None = None
        self._is_paced = start_pacing()
        # A host or the user can change a model on one thread while a page's message is on another.
        self._updating = threading.RLock()
        # Everything that can raise comes before the widget exists.
        traits = self._changed_traits(self._node.state)
        traits["_styles"] = packed_styles(panel.styles)
        traits["_player"] = _PACKED_PLAYER if carries_player else b""
        own_id = uuid.uuid4().hex
        super().__init__(model_id=own_id, _id=own_id, _dom_classes=["prw-view"], **traits)
        self._watch = ModelWatch(model, partial(setattr, self, "_replaced"))
        self._edition = self._node.state.edition
        self._listen(self._node.signals)
        self.on_msg(self._receive)

    def _changed_traits(self, state: AnyState) -> dict[str, Any]:
        """Give the exact frame, and new markup and tables if the old ones no longer hold."""
        panel = self._panel
        frame = self._node.exact_frame(state)
        self._handles = self._node.handles
        frame["revisions"] = [handle.revision for handle in self._handles]
        traits: dict[str, Any] = {"_frame": frame}
        rebuild_key = panel.markup_key(state)
        rule = state.rule if panel.has_dependent_tables(state) else None
        if self._built_for != (rebuild_key, rule):
            tables = panel.tables(state)
            traits["_tables"] = packed(json.dumps(tables, separators=(",", ":")))
            # New markup would interrupt a drag, so a move alone never makes any.
            if self._built_for is None or self._built_for[0] != rebuild_key:
                traits["_markup"] = str(panel.markup(state, self._mode, frame["slots"], tables))
                traits["_wiring"] = self._node.wiring() | {"baseRate": self._node.base_rate_channel}
            traits["_build"] = self._build + 1
            self._built_for = rebuild_key, rule
        if panel.base_rate_moves == "played":
            frame["stills"] = self._number_of_stills(state)
        frame["build"] = traits.get("_build", self._build)
        if self._is_provisional:
            frame["isProvisional"] = True
        # marimo cannot send a subclass of str, as Markup is.
        frame["slots"] = {slot: str(text) for slot, text in frame["slots"].items()}
        return traits

    def _number_of_stills(self, state: Any) -> int:
        """Count the sets of stills, so that the page can tell whether its own are still true."""
        panel: Panel[Any] = self._panel
        number, made_for = self._stills
        if made_for != (key := stills_key(panel, state)):
            self._stills = number + 1, key
        return self._stills[0]

    def _send_stills(self) -> None:
        panel: Panel[Any] = self._panel
        state = self._node.state
        if all(state.data.class_totals):
            text = base64.b64encode(packed(json.dumps(stills(panel, state)))).decode()
            self.send({"stills": {"number": self._number_of_stills(state), "packed": text}})

    @property
    def _is_resting(self) -> bool:
        return bool(self._is_hidden or self._is_asleep or self.comm is None)

    def _hear(self) -> None:
        if self._is_paced and not self._is_resting:
            pacer.hear(self)
        else:
            self._refresh()

    def _update(self) -> None:
        if self._is_resting:
            return
        with self._updating:
            state = self._node.state
            if state.edition != self._edition:
                # An update can bring new groups, each with a signal of its own.
                self._edition = state.edition
                self._listen(self._node.signals)
            traits = self._changed_traits(state)
            if self._fault:
                traits["_fault"] = ""
            # Several traits go in one message. After most moves there is only the frame.
            with self.hold_sync() if len(traits) > 1 else nullcontext():
                for name, value in traits.items():
                    setattr(self, name, value)

    def _send_last_change(self) -> None:
        if not self._is_provisional:
            return
        self._is_provisional = False
        self._refresh()
        # A view that rests or has failed sends no new frame, but its page must stop waiting too.
        self._frame = {name: each for name, each in self._frame.items() if name != "isProvisional"}

    def _resend(self, build_in_page: int) -> None:
        """Send again whatever the page may have missed."""
        self._send_last_change()
        self.send_state(_SMALL_TRAITS if build_in_page == self._build else None)

    def _show_fault(self, error: Exception) -> None:
        self._built_for = None
        self._fault = f"This view is out of date. {error_text(error)}"

    def _set_hidden(self, is_hidden: bool) -> None:
        if is_hidden != self._is_hidden:
            with self.hold_sync():
                self._is_hidden = is_hidden
                self._refresh()

    def _receive(self, _: object, message: dict[str, Any], buffers: object) -> None:
        answer: dict[str, object] = {}
        try:
            self._obey(message)
        except Exception as error:
            # No cell is running, so JupyterLab would show the traceback nowhere.
            answer["error"] = error_text(error)
            raise
        finally:
            # The answer tells the page that every view has its frame.
            pacer.end_burst()
            # The page holds its next message back until it hears this, even if an observer raised.
            if "id" in message:
                revisions = [handle.revision for handle in self._handles]
                answer |= {"id": message["id"], "revisions": revisions}
            if answer:
                self.send(answer)

    def _obey(self, message: dict[str, Any]) -> None:
        action, value = message["action"], message["value"]
        if action == "move":
            # The controls may have changed while the move was on its way, as when a page is turned.
            for handle in self._handles:
                if handle.channel == message["channel"]:
                    handle.move(value, message["revision"])
                    break
        elif action == "resend":
            self._resend(value)
        elif action == "stills":
            self._send_stills()
        elif action == "sleep":
            with self.hold_sync():
                self._is_asleep = value
                self._refresh()
        else:
            reply = self._panel.act(self._model, self._node.state, action, value)
            # What the panel keeps to itself, such as its page, has no signal.
            self._refresh()
            if reply is not None:
                self.send(reply)

    def _release(self) -> None:
        self._watch.stop()

    def _describe(self) -> str:
        return self._panel.describe(self._node.state)
