"""Look inside views without a browser."""

import base64
import gzip
import json
import re
from html import unescape

import ipywidgets

from prwidgets._views.base.panel_view import PanelView


def _instances():
    module = ipywidgets.widgets.widget
    return module._instances if hasattr(module, "_instances") else ipywidgets.Widget.widgets


def registry():
    return set(_instances())


def panels(view):
    if isinstance(view, PanelView):
        return [view]
    return [panel for child in getattr(view, "children", ()) for panel in panels(child)]


def with_drawings_inline(html):
    """Put the SVG of each drawing in place of its image, so that its words can be searched."""
    image = r'<img src="data:image/svg\+xml;base64,([^"]*)" alt="[^"]+" style="max-width:100%">'
    inline = re.sub(image, lambda found: base64.b64decode(found[1]).decode(), html)
    # A long text is drawn a line at a time.
    return re.sub(r"</text><text[^>]*>", " ", inline)


def preview(view):
    return with_drawings_inline(view._repr_mimebundle_()[0]["text/html"])


def words_of(html):
    """The text of a preview, with single spaces."""
    markup = re.sub(r"(?s)<style>.*?</style>|</?(span|b|i)\b[^>]*>", "", with_drawings_inline(html))
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def words(view):
    return words_of(view._repr_mimebundle_()[0]["text/html"])


def press(panel, action, value, **more):
    """Deliver a message as the page would."""
    panel._handle_custom_msg({"action": action, "value": value, **more}, [])


def drag(panel, position, *, control=0, revision=None):
    """Deliver a move from a page that has heard of the given revision, or else of the latest."""
    revision = panel._frame["revisions"][control] if revision is None else revision
    channel = panel._wiring["controls"][control]["channel"]
    press(panel, "move", position, channel=channel, revision=revision)


def tables(panel):
    """What the browser plays for each control: the texts of each slot at every stop."""
    return json.loads(gzip.decompress(panel._tables))


def find(view, action):
    """Give the first panel that has a button for an action."""
    return next(p for p in panels(view) if f'data-action="{action}"' in p._markup)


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
    return tabs._contents[title]


def every_tab(explorer):
    tabs = explorer.children[-1]
    return [open_tab(explorer, title) for title in getattr(tabs._node, "titles", ())]


def decide_tab(explorer, template="goal"):
    """Open the Decide tab, and give its form for the goal or for the setting."""
    content = open_tab(explorer, "Decide")
    return next(view for view in panels(content) if view._panel.template == template)
