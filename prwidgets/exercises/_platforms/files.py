"""The files that Moodle and Canvas import.

Both are XML that holds HTML as text. The templates write the HTML first, and then escape it once
more as they put it into the XML.
"""

import hashlib
import io
import re
import zipfile
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

import jinja2
from markupsafe import Markup

from .bank import Bank
from .spans import right_spans

# Moodle reads braces, "#", "~" and "=" as parts of an answer box, Canvas does so with square
# brackets, and both take dollars and backslashes for mathematics.
_NOT_PLAIN = re.compile(r"[^\w .,:;()?!%/+*-]")


def _as_text(text: str) -> Markup:
    """Escape some text for HTML, and so that neither platform finds its own syntax in it."""
    return Markup(_NOT_PLAIN.sub(lambda found: f"&#{ord(found[0])};", text))


def _in_full(number: Decimal) -> str:
    return f"{number.normalize():f}"


def _render(template: str, bank: Bank) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"as_text": _as_text, "in_full": _in_full, "right_spans": right_spans}
    return environment.get_template(template).render(bank=bank, ident=_identifier(bank))


def _identifier(bank: Bank) -> str:
    """Canvas replaces a quiz that has the same one, so it changes whenever the questions do."""
    return f"prw{hashlib.sha256(repr(bank).encode()).hexdigest()[:20]}"


def _for_moodle(bank: Bank) -> bytes:
    return _render("moodle.xml", bank).encode()


def _for_canvas(bank: Bank) -> bytes:
    folder = _identifier(bank)
    templates = {
        "imsmanifest.xml": "canvas_manifest.xml",
        f"{folder}/{folder}.xml": "canvas_questions.xml",
        f"{folder}/assessment_meta.xml": "canvas_settings.xml",
    }
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, template in templates.items():
            # An entry made like this has a fixed date, so the same bank gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), _render(template, bank), zipfile.ZIP_DEFLATED)
    return content.getvalue()


class Platform(NamedTuple):
    """The ending of a platform's file, and what writes it."""

    suffix: str
    write: Callable[[Bank], bytes]


PLATFORMS = {"moodle": Platform(".xml", _for_moodle), "canvas": Platform(".zip", _for_canvas)}
