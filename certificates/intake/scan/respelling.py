"""Mends the few confusions that only one reading survives. No digit is ever changed or supplied."""

import re
from dataclasses import replace

from certificates.intake.scan.engine import Letter

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
# Each pattern's group is the one character to replace. An underline hides the tail of a comma.
_MENDS = [
    (re.compile(r"(?<![\d.])\d{1,3}(?:,\d{3})*(\.)(?=\d{3}(?:[.,]\d{3})*[.,]\d\d\b)"), ","),
    (re.compile(r"\$ ?\d{1,3}(?:,\d{3})+(,)\d\d\b"), "."),
    (re.compile(r"\b\d{1,3}(\.)\d{3} (?:rentable|square|sq|RSF|SF)"), ","),
    (re.compile(rf"\b{_MONTH} ?\d{{1,2}}(\.) ?(?:19|20)\d\d\b"), ","),
    (re.compile(r"\b(?:II?(l)|(l)II?)\b(?<!Ill)"), "I"),
]


def respell(letters: list[Letter]) -> list[Letter]:
    letters = list(letters)
    for pattern, character in _MENDS:
        while found := pattern.search("".join(letter.text for letter in letters)):
            index = found.start(found.lastindex or 0)
            letters[index] = replace(letters[index], text=character)
    return letters
