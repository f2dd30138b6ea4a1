"""What every view has in common."""

import logging
from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import anywidget
import ipywidgets

from ..._core.messages import checks_keywords
from ..._export.figures import only_picture
from ..._export.preview import preview
from ..._models.evaluation import Evaluation
from ..._models.model import checked_model
from ..._models.signals import Signal
from ..._models.traits import StrictAttributes
from ..._render.kinds import find_kind, record_of
from ..._render.layout import Node
from ..._render.record import Record

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# ipywidgets cuts a longer repr.
_LONGEST_REPR = 110
_log = logging.getLogger("prwidgets")


def scored_model(view: object, model: object) -> Evaluation:
    """Return the model, or raise unless it is an evaluation that has scores."""
    evaluation = checked_model(view, model, Evaluation)
    evaluation._state.data.require_sweep(type(view).__name__)
    return evaluation


def error_text(error: Exception) -> str:
    return f"Python raised {type(error).__name__}: {error}"


class View(StrictAttributes, ipywidgets.DOMWidget):  # type: ignore[misc]
    """A widget with a stable repr, a static preview and a `close` that frees all it made."""

    _node: Node
    _model: Any = None
    _signals: Sequence[Signal] = ()

    @property
    def _subject(self) -> Any:
        """The model that a saved page of this view describes, if there is one."""
        return self._model if find_kind(self._model) else None

    def _record(self) -> Record | None:
        """Write the record with which a saved page of this view starts, if it has a model."""
        return None if self._subject is None else record_of(self._subject)

    def _describe(self) -> str:
        raise NotImplementedError

    def _listen(self, signals: Sequence[Signal]) -> None:
        """Refresh at each of these signals and at no other, until the view is closed."""
        old, new = set(self._signals), dict.fromkeys(signals)
        for signal in old - new.keys():
            signal.disconnect(self._hear)
        for signal in new:
            if signal not in old:
                signal.connect(self._hear)
        self._signals = list(new)

    def _hear(self) -> None:
        self._refresh()

    def _refresh(self) -> None:
        """Catch up with the model. A failure must not stop other views, or the user's observers."""
        try:
            self._update()
        except Exception as error:
            _log.info("A %s could not be updated.", type(self).__name__, exc_info=True)
            self._show_fault(error)

    def _update(self) -> None:
        """Bring the widget up to date, unless it cannot be seen."""

    def _show_fault(self, error: Exception) -> None:
        raise NotImplementedError

    def _set_hidden(self, is_hidden: bool) -> None:
        """Stop working while behind another tab, and catch up on coming back."""
        raise NotImplementedError

    def _release(self) -> None:
        """Close the widgets that this one made."""

    @checks_keywords
    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw this chart, matrix or table with matplotlib, as it stands now.

        It takes its fonts, its line widths and the colours of its curves from matplotlib's current
        style. It needs no notebook.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            By default a new figure is made.

        Returns
        -------
        matplotlib.axes.Axes

        Examples
        --------
        >>> import prwidgets as prw
        >>> ax = prw.RocCurve(prw.Evaluation([0, 1], [0.2, 0.9])).plot()
        >>> ax.get_xlabel()
        'False-positive rate'
        """
        if find_spec("matplotlib") is None:
            raise ImportError("plot needs matplotlib. Install it with: pip install matplotlib")
        # Imported here, because matplotlib is optional.
        from ..._export.plots import plot

        return plot(only_picture(self._node), ax)

    def close(self) -> None:
        """Remove the view from every output, and free all that it made."""
        # Also called on collection, when a constructor may have raised before opening anything.
        if self.comm is not None:
            self._listen([])
            self._release()
            layout = self.layout
            super().close()
            if layout is self._own_layout:
                layout.close()

    def open(self) -> None:
        self._own_layout = self.layout
        super().open()

    def __repr__(self) -> str:
        name = type(self).__name__
        numbers = self._describe()
        room = _LONGEST_REPR - len(name) - 2
        return f"{name}({numbers if len(numbers) <= room else numbers[: room - 1] + '…'})"

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {
            "text/plain": repr(self),
            "text/html": preview(self._node),
            _WIDGET_VIEW: {"version_major": 2, "version_minor": 0, "model_id": self.model_id},
        }
        # Colab needs this metadata to load anywidget and bqplot. The function is private to
        # anywidget, which is why pyproject.toml bounds its version.
        return data, anywidget._util.get_repr_metadata()

    # ipywidgets 7 defines this, and IPython would prefer it to the bundle with the preview.
    _ipython_display_ = None
