"""The numbers and the arithmetic in a lesson or a worked solution."""

import re

_NUMBER = r"\d[\d,_]*(?:\.\d+)?(?<![,_])"
_WORKED_OUT = re.compile(rf"(?<![\w.,])(\(?{_NUMBER}\)?(?: [×/+−] \(?{_NUMBER}\)?)+) = ({_NUMBER})")


def numbers_in(text):
    return re.findall(rf"(?<![\w.]){_NUMBER}%?", text)


def value_of(number):
    return float(re.sub("[,_%]", "", number)) / (100 if number.endswith("%") else 1)


def rounds_to(value, number):
    decimals = len(number.rstrip("%").partition(".")[2]) + (2 if number.endswith("%") else 0)
    return abs(value - value_of(number)) <= 0.501 * 10**-decimals


def is_shown(number, text):
    """Whether a text has the number, or one that rounds to it. A share never rounds to 0 or 1."""
    values = map(value_of, numbers_in(text))
    if number.isdigit() and int(number) < 10:
        return int(number) in values
    return any(rounds_to(value, number) for value in values)


def prose_of(cell):
    """Leave out links and credits, whose numbers are no results."""
    return " ".join(re.sub(r"\]\(.*?\)|(\d{4}, )?CC BY 4\.0", " ", cell.source).split())


def sums_in(prose):
    """Give the result that each piece of arithmetic claims, with its true value."""
    for steps, claimed in _WORKED_OUT.findall(prose):
        python = steps.replace("×", "*").replace("−", "-").replace(",", "")
        yield claimed, eval(python)
