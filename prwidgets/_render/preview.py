"""What is on show as static HTML, for hosts that cannot run a widget."""

from markupsafe import Markup

from .layout import Box, Node, Part, Walker
from .templating import boxed, with_styles


class _Preview(Walker[Markup]):
    def __init__(self) -> None:
        self.styles: list[str] = []

    def part(self, part: Part) -> Markup:
        panel, state = part.panel, part.state
        self.styles += panel.styles
        return panel.wrapped(panel.markup(state, "preview", panel.frame(state)))

    def box(self, box: Box, children: list[Markup]) -> Markup:
        return boxed(box.classes, *children)


def preview(node: Node) -> str:
    walker = _Preview()
    markup = walker.walk(node)
    return with_styles(markup, walker.styles)
