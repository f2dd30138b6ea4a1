"""A panel is one thing to show: a template with named slots, and the texts that fill them."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, Literal, TypeAlias

import jinja2
import numpy as np
from markupsafe import Markup

from .._core.counts import Floats
from .._models.model import AnyState, Model
from .assets import style_sheet
from .palette import DASH_PATTERNS
from .stops import stops_of

Slots: TypeAlias = dict[str, str]
Columns: TypeAlias = dict[str, list[str]]
# A live widget leaves its chart to bqplot. A page draws its own, and has only the controls that
# need no kernel. A preview has none.
Mode: TypeAlias = Literal["live", "page", "preview"]

_environment = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@jinja2.pass_context
def _text(context: jinja2.runtime.Context, slot: str) -> Markup:
    """Write an element whose text is a slot."""
    return Markup('<span data-text="{}">{}</span>').format(slot, context["slots"][slot])


@jinja2.pass_context
def _bind(context: jinja2.runtime.Context, **patterns: str) -> Markup:
    """Write attributes whose values hold slots, as in ``bind(width="{bar}%")``."""
    patterns = {name.replace("_", "-"): pattern for name, pattern in patterns.items()}
    attributes = {name: pattern.format_map(context["slots"]) for name, pattern in patterns.items()}
    if context["mode"] != "preview":
        attributes["data-bind"] = json.dumps(patterns, separators=(",", ":"))
    return Markup(" ").join(Markup('{}="{}"').format(*pair) for pair in attributes.items())


_environment.globals.update(text=_text, bind=_bind, dash_patterns=DASH_PATTERNS)


def render(template: str, **context: Any) -> Markup:
    lines = _environment.get_template(f"{template}.html").render(context).splitlines()
    return Markup("\n".join(line.strip() for line in lines))


def with_styles(markup: Markup, names: Iterable[str]) -> str:
    sheets = "".join(style_sheet(name) for name in dict.fromkeys(("base", *names)))
    return f"<style>{sheets}</style>{markup}"


class Panel(Generic[AnyState]):
    """Subclasses name a template and say what goes in it."""

    template: ClassVar[str]
    styles: ClassVar[tuple[str, ...]]
    # An exported page leaves out what only a kernel can work, and rows unless it is asked.
    needs_kernel: ClassVar[bool] = False
    shows_rows: ClassVar[bool] = False
    # Other models whose sliders each play some of the slots.
    guests: Sequence[Model[Any]] = ()

    def basis(self, state: AnyState) -> object:
        """Give a value that changes whenever the markup and the frames must be made again."""
        return state.basis

    def context(self, state: AnyState) -> dict[str, Any]:
        """Give the template what does not depend on the slider."""
        return {}

    def played(self, state: AnyState, positions: Floats) -> Columns:
        """Fill, for each slider position, the slots that the browser plays by itself."""
        return {}

    def played_by_guest(self, state: AnyState, place: int, positions: Floats) -> Columns:
        """Fill the slots of one of the guests, for each position of its slider."""
        return {}

    def held(self, state: AnyState) -> Slots:
        """Fill the slots that only the kernel can fill."""
        return {}

    def describe(self, state: AnyState) -> str:
        """Give the key numbers, for a repr."""
        return ""

    def act(self, model: Model[AnyState], action: str, value: Any) -> None:
        """Answer a button or a form."""

    def reply(self, model: Model[AnyState], action: str) -> dict[str, Any] | None:
        """Give anything that an action sends back to the page."""
        return None

    def stands_alone(self, state: AnyState) -> bool:
        """Say whether this is worth showing in a page with no kernel."""
        return not self.needs_kernel

    def frame(self, state: AnyState) -> Slots:
        """Fill every slot at the model's exact position."""
        columns: Columns = {}
        for place, guest in enumerate(self.guests):
            columns |= self.played_by_guest(state, place, np.array([guest._snapshot.position]))
        columns |= self.played(state, np.array([state.position]))
        return {slot: texts[0] for slot, texts in columns.items()} | self.held(state)

    def frames(self, state: AnyState) -> list[Columns]:
        """Fill the played slots at every stop: of the model's own slider, then of each guest's."""
        stops = stops_of(state)
        tables = [{} if stops is None else self.played(state, stops.values)]
        for place, guest in enumerate(self.guests):
            stops = stops_of(guest._snapshot)
            tables.append({} if stops is None else self.played_by_guest(state, place, stops.values))
        return tables

    def markup(self, state: AnyState, mode: Mode) -> Markup:
        inner = render(self.template, mode=mode, slots=self.frame(state), **self.context(state))
        # The two "ignore" classes stop a host from typesetting "$5 to $10" as maths.
        return Markup('<div class="prw tex2jax_ignore mathjax_ignore">{}</div>').format(inner)
