"""Templates with named slots, in which the user's text is always escaped."""

import json
from collections.abc import Iterable
from typing import Any

import jinja2
from markupsafe import Markup

from .assets import styles
from .palette import DASH_PATTERNS, OUTCOME_COLOURS

_environment = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    # Folding constants takes longer than it could ever save, and would delay the first view.
    optimized=False,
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


@jinja2.pass_context
def _widest(context: jinja2.runtime.Context, *slots: str, default: str = "") -> str:
    """Give the longest text that some slots take during a drag, so that room can be kept for it."""
    texts = [default]
    for slot in slots:
        texts.append(context["slots"].get(slot, ""))
        for table in context["tables"]:
            texts += table.get(slot, ())
    return max(texts, key=len)


_environment.globals.update(
    text=_text,
    bind=_bind,
    widest=_widest,
    dash_patterns=DASH_PATTERNS,
    outcome_colours=OUTCOME_COLOURS,
)


def render(template: str, **context: Any) -> Markup:
    lines = _environment.get_template(f"{template}.html").render(context).splitlines()
    return Markup("\n".join(line.strip() for line in lines))


def with_styles(markup: Markup, names: Iterable[str]) -> str:
    return f"<style>{styles(names)}</style>{markup}"


def boxed(classes: str, *children: Markup) -> Markup:
    return Markup('<div class="{}">{}</div>').format(classes, Markup().join(children))


def flag_text(is_so: bool) -> str:
    """Write a boolean as ARIA's attributes take it."""
    return "true" if is_so else "false"
