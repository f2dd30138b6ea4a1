"""Look inside views without a browser."""

import json
import re
from html import unescape

import ipywidgets

from prwidgets._views.view import PanelView


def _instances():
    module = ipywidgets.widgets.widget
    return module._instances if hasattr(module, "_instances") else ipywidgets.Widget.widgets


def registry():
    return set(_instances())


def panels(view):
    if isinstance(view, PanelView):
        return [view]
    return [panel for child in getattr(view, "children", ()) for panel in panels(child)]


def preview(view):
    return view._repr_mimebundle_()[0]["text/html"]


def words(view):
    """The text of the preview, with single spaces."""
    markup = re.sub(r"<style>.*?</style>|</?(span|b|i)\b[^>]*>", "", preview(view))
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def press(panel, action, value, **more):
    """Deliver a message as the page would."""
    panel._handle_custom_msg({"action": action, "value": value, **more}, [])


def bytes_of(model_ids):
    """The size of the messages that open some widgets."""
    total = 0
    for model_id in model_ids:
        state, _, buffers = ipywidgets.widgets.widget._remove_buffers(
            _instances()[model_id].get_state()
        )
        total += len(json.dumps(state)) + sum(memoryview(buffer).nbytes for buffer in buffers)
    return total


def open_tab(explorer, title):
    """Open one of an Explorer's own tabs, and give its content."""
    tabs = explorer.children[-1]
    press(tabs.children[0], "tab", title)
    return tabs._built[title]


def every_tab(explorer):
    tabs = explorer.children[-1]
    return [open_tab(explorer, title) for title in tabs._node.builders]
