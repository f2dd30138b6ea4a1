"""Readers of Moodle XML and of Canvas's QTI 1.2, which mark an answer as those platforms do.

They follow Moodle's importer and question types, and Canvas's importer, and share no code with
the writers.
"""

import html
import io
import re
import zipfile
from decimal import Decimal
from typing import NamedTuple
from xml.etree import ElementTree

from bs4 import BeautifulSoup

_BOX = re.compile(r"\{\d*:(?:NUMERICAL|NM|SHORTANSWER|SA|MULTICHOICE|MC):(.*?)(?<!\\)\}", re.S)
_ALTERNATIVE = re.compile(r"(=|%(-?\d+)%)?([^#]+)(?:#(.*))?", re.S)


class Item(NamedTuple):
    """`mark` takes a text for each box, and gives the share of the points and any hints."""

    page: BeautifulSoup
    points: float
    mark: object


def _text(markup):
    return BeautifulSoup(markup or "", "html.parser").get_text()


def _first_match(answers, typed):
    """Moodle takes the first answer that is within its tolerance, and a star takes any."""
    for value, tolerance, fraction, feedback in answers:
        if value == "*":
            return fraction, feedback
        slack = tolerance + 1e-14 * max(1, abs(float(value)))
        if float(value) - slack <= float(typed) <= float(value) + slack:
            return fraction, feedback
    return 0, ""


def _alternatives(box):
    for each in box.split("~"):
        mark, percent, answer, feedback = _ALTERNATIVE.fullmatch(each).groups()
        value, _, tolerance = answer.partition(":")
        fraction = 1 if mark == "=" else int(percent or 0) / 100
        yield value, float(tolerance or 0), fraction, html.unescape(feedback or "")


def _moodle_item(question):
    markup, kind = question.findtext("questiontext/text"), question.get("type")
    answers = [
        (
            _text(each.findtext("text")) if kind == "multichoice" else each.findtext("text"),
            float(each.findtext("tolerance", "0")),
            float(each.get("fraction")) / 100,
            _text(each.findtext("feedback/text")),
        )
        for each in question.findall("answer")
    ]
    boxes = [list(_alternatives(box)) for box in _BOX.findall(markup)] if kind == "cloze" else []

    def mark(*typed):
        if kind == "multichoice":
            (chosen,) = (each for each in answers if each[0] == typed[0])
            return chosen[2:]
        marks = [_first_match(*pair) for pair in zip(boxes or [answers], typed, strict=True)]
        return sum(share for share, _ in marks) / len(marks), " ".join(hint for _, hint in marks)

    page = BeautifulSoup(_BOX.sub("", markup), "html.parser")
    return Item(page, float(question.findtext("defaultgrade")), mark)


def read_moodle(content):
    """Give the items of each category, by the last part of its path."""
    categories = {}
    for question in ElementTree.fromstring(content):
        if question.get("type") == "category":
            context, top, _, name = question.findtext("category/text").split("/")
            assert (context, top) == ("$course$", "top")
            items = categories[name] = []
        else:
            items.append(_moodle_item(question))
    return categories


def _holds(test, responses):
    name, given = test.tag.partition("}")[2], responses.get(test.get("respident"))
    if name == "varequal":
        return given == test.text
    if name == "other":
        return True
    bound = Decimal(test.text)
    return {"vargte": Decimal(given) >= bound, "varlte": Decimal(given) <= bound}[name]


def _canvas_item(item, points):
    markup = item.findtext("{*}presentation/{*}material/{*}mattext")
    lists = item.findall(".//{*}response_lid")
    if len(lists) > 1:
        # A blank is a name in square brackets, and each must have a list of its own.
        blanks = [each.findtext("{*}material/{*}mattext") for each in lists]
        assert re.findall(r"\[(\w+)\]", markup) == blanks

    def mark(*typed):
        responses = {"response1": typed[0]}
        for each, text in zip(lists, typed, strict=bool(lists)):
            labels = each.findall(".//{*}response_label")
            idents = {label.findtext(".//{*}mattext"): label.get("ident") for label in labels}
            responses[each.get("ident")] = idents.get(text)
        score, hints = 0, []
        for condition in item.findall(".//{*}respcondition"):
            if all(_holds(test, responses) for test in condition.find("{*}conditionvar")):
                if (change := condition.find("{*}setvar")) is not None:
                    score = float(change.text) + (score if change.get("action") == "Add" else 0)
                for link in condition.findall("{*}displayfeedback"):
                    path = f"{{*}}itemfeedback[@ident='{link.get('linkrefid')}']//{{*}}mattext"
                    hints.append(_text(item.find(path).text))
                if condition.get("continue") == "No":
                    break
        return score / 100, " ".join(hints)

    return Item(BeautifulSoup(markup, "html.parser"), points, mark)


def read_canvas(content):
    """Give the items of each question group, by its title."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    for file in manifest.findall(".//{*}file"):
        ElementTree.fromstring(archive.read(file.get("href")))
    path = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    root = ElementTree.fromstring(archive.read(path))
    idents = [item.get("ident") for item in root.findall(".//{*}item")]
    assert len(set(idents)) == len(idents)
    groups = {}
    for section in root.findall("{*}assessment/{*}section/{*}section"):
        assert section.findtext(".//{*}selection_number") == "1"
        points = float(section.findtext(".//{*}points_per_item"))
        groups[section.get("title")] = [_canvas_item(i, points) for i in section.findall("{*}item")]
    return groups


READERS = {"moodle": (".xml", read_moodle), "canvas": (".zip", read_canvas)}
