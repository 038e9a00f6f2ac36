"""A form's denials turned into claims. Without these, a model learns a denial's usual words and not its "not"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from evals.training.form_data import FormLine

LONGEST_LINE = 330

_DENIAL = re.compile(r"\{(no\.[a-z.-]+|def\.nil):([^{}]+)\}")
_NEGATION = re.compile(r"(?i)\b(?:no|not|none|neither|nor|never|nothing|nobody|without|except)\b|n['’]t")
_PLAIN = re.compile(r"\b(is|are|has|have|was|were|holds|claims|does|do) (?:not|no) ")
_TICKS = re.compile(r"\[([ X])\]")


def turned(line: FormLine) -> Iterator[FormLine]:
    """One for each denial that hangs on a single word or tick."""
    if len(line.markup) > LONGEST_LINE or re.search(r"\{(?:has|say)|(?i:except|other than)", line.markup):
        return
    for denial in _DENIAL.finditer(line.markup):
        before, after = line.markup[: denial.start()], line.markup[denial.end() :]
        is_nested = before.count("{") > before.count("}")
        if not is_nested and not re.match(r"[ ,]*(?:or|nor)\b", after) and (words := _affirmed(denial[2])):
            tag = "def.yes" if denial[1] == "def.nil" else denial[1].replace("no", "has", 1)
            yield replace(line, markup=f"{before}{{{tag}:{words}}}{after}")


def _affirmed(words: str) -> str:
    if sorted(_TICKS.findall(words)) == [" ", "X"] and len(words) < 30:
        return _TICKS.sub(lambda box: "[X]" if box[1] == " " else "[ ]", words)
    if len(_NEGATION.findall(words)) == 1 and _PLAIN.search(words):
        return re.sub(r"\bany\b", "some", _PLAIN.sub(r"\1 ", words).replace(" or ", " and "))
    return ""
