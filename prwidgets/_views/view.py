"""What every view has in common, and the widget that plays one panel."""

import json
from collections.abc import Callable, Mapping
from typing import Any, Generic

import anywidget
import ipywidgets
import traitlets

from .._models.evaluation import Evaluation
from .._models.model import AnyState, Model, checked_model
from .._models.strict import StrictAttributes
from .._render.assets import packed, player
from .._render.dashboards import KINDS
from .._render.layout import Node, Part, preview
from .._render.panel import Panel, with_styles

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# ipywidgets cuts a longer repr.
_LONGEST_REPR = 110


def for_kind(view: object, model: object, choices: Mapping[Any, Any]) -> Any:
    """Choose by the kind of model, or raise an error that says which kinds would do."""
    checked_model(view, model, *choices)
    return next(choice for kind, choice in choices.items() if isinstance(model, kind))


def scored_model(view: object, model: object) -> Evaluation:
    evaluation = checked_model(view, model, Evaluation)
    evaluation._snapshot.sample.require_sweep(type(view).__name__)
    return evaluation


class View(StrictAttributes, ipywidgets.DOMWidget):  # type: ignore[misc]
    """A widget with a stable repr, a static preview and a `close` that frees all it made."""

    _node: Node
    _model: Any

    @property
    def _subject(self) -> Model[Any] | None:
        """The user's model, of which a saved page gives a record."""
        return self._model if isinstance(self._model, KINDS) else None

    def _describe(self) -> str:
        raise NotImplementedError

    def _refresh(self) -> None:
        """Look at the model again."""

    def _release(self) -> None:
        """Close the widgets that this one made, and stop following the model."""

    def close(self) -> None:
        """Remove the view from every output, and free all that it made."""
        # Also called on collection, when a constructor may have raised before opening anything.
        if self.comm is not None:
            self._release()
            layout = self.layout
            super().close()
            if layout is self._own_layout:
                layout.close()

    def open(self) -> None:
        self._own_layout = self.layout
        super().open()

    def __repr__(self) -> str:
        name, numbers = type(self).__name__, self._describe()
        room = _LONGEST_REPR - len(name) - 2
        return f"{name}({numbers if len(numbers) <= room else numbers[: room - 1] + '…'})"

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {
            "text/plain": repr(self),
            "text/html": preview(self._node),
            _WIDGET_VIEW: {"version_major": 2, "version_minor": 0, "model_id": self.model_id},
        }
        # Colab needs this metadata to load anywidget and bqplot.
        return data, anywidget._util.get_repr_metadata()

    # ipywidgets 7 defines this, and IPython would prefer it to the bundle with the preview.
    _ipython_display_ = None


class PanelView(View, anywidget.AnyWidget, Generic[AnyState]):
    """Shows one panel, follows its model, and passes on what the user does."""

    _esm = traitlets.Unicode(player("loader")).tag(sync=True)
    _player = traitlets.Bytes(packed(player("widget"))).tag(sync=True)
    _channels: Any = traitlets.List().tag(sync=True)
    _markup = traitlets.Unicode().tag(sync=True)
    _frames = traitlets.Bytes().tag(sync=True)
    _frame: Any = traitlets.Dict().tag(sync=True)
    _is_asleep = traitlets.Bool(False).tag(sync=True)
    _marks: Any = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        model: Model[AnyState],
        panel: Panel[AnyState],
        *,
        marks: dict[str, Any] | None = None,
        on_drive: Callable[[bool], None] | None = None,
    ) -> None:
        self._model, self._panel, self._on_drive = model, panel, on_drive
        self._node = Part(model, panel)
        self._sources = [model, *panel.guests]
        state = model._snapshot
        self._basis = panel.basis(state)
        # Everything that can raise comes before the widget exists.
        traits = self._whole_state(state)
        super().__init__(
            _channels=[source._uid for source in self._sources],
            _marks=marks or {},
            _dom_classes=["prw-view"],
            **traits,
        )
        model._listen(self._follow)
        self.on_msg(self._receive)

    def _whole_state(self, state: AnyState) -> dict[str, Any]:
        return {
            "_markup": with_styles(self._panel.markup(state, "live"), self._panel.styles),
            "_frames": packed(json.dumps(self._panel.frames(state), separators=(",", ":"))),
            "_frame": self._exact_frame(state),
        }

    def _exact_frame(self, state: AnyState) -> dict[str, Any]:
        revisions = [source._snapshot.revision for source in self._sources]
        return {"revisions": revisions, "slots": self._panel.frame(state)}

    def _follow(self, state: AnyState) -> None:
        if self._is_asleep:
            return
        basis = self._panel.basis(state)
        if basis == self._basis:
            self._frame = self._exact_frame(state)
            return
        self._basis = basis
        with self.hold_sync():
            for name, value in self._whole_state(state).items():
                setattr(self, name, value)

    def _refresh(self) -> None:
        self._follow(self._model._snapshot)

    def _receive(self, _: object, message: dict[str, Any], buffers: object) -> None:
        action, value = message["action"], message["value"]
        place = message.get("source", 0)
        source = self._sources[place]
        answer: dict[str, object] = {}
        try:
            if action == "move":
                source._move(float(value), message["revision"])
            elif action == "sleep":
                self._is_asleep = value
                self._refresh()
            elif action == "drive" and self._on_drive is not None:
                self._on_drive(value)
            else:
                self._panel.act(self._model, action, value)
                self._model._redraw()
                if reply := self._panel.reply(self._model, action):
                    self.send(reply)
        except Exception as error:
            # No cell is running, so JupyterLab would show the traceback nowhere.
            answer["error"] = f"Python raised {type(error).__name__}: {error}"
            raise
        finally:
            # The page holds its next message back until it hears this, even if an observer raised.
            if "id" in message:
                revision = source._snapshot.revision
                answer |= {"id": message["id"], "source": place, "revision": revision}
            if answer:
                self.send(answer)

    def _describe(self) -> str:
        return self._panel.describe(self._model._snapshot)

    def _release(self) -> None:
        self._model._ignore(self._follow)
