"""Mends the few confusions that only one reading survives. No digit is ever changed or supplied."""

import re
from dataclasses import replace

from reading.intake.layout.glyphs import Glyph
from reading.intake.scan.engine import Letter

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
# Each pattern's group is the one character to replace. An underline hides the tail of a comma.
_MENDS = [
    (re.compile(r"(?<![\d.])\d{1,3}(?:,\d{3})*(\.)(?=\d{3}(?:[.,]\d{3})*[.,]\d\d\b)"), ","),
    (re.compile(r"\$ ?\d{1,3}(?:,\d{3})+(,)\d\d\b"), "."),
    (re.compile(r"\b\d{1,3}(\.)\d{3} (?:rentable|square|sq|RSF|SF)"), ","),
    (re.compile(r"(?i)(?:feet|area|sf):? \d{1,3}(\.)\d{3}\b"), ","),
    (re.compile(r"(?<![\w$.,-])(0)[a-z]{2,}\b"), "O"),
    (re.compile(r"(?:^| )([{I1l|(])[Xx]\]|(\{) ?[\]}]"), "["),
    (re.compile(r"\[[Xx ]([1}lI|J)])(?: |$)"), "]"),
    (re.compile(r"(?:^| )(/) (?:am|have|had|do|did|don|was|can|cannot|will|would|think|believe|paid|never)\b"), "I"),
    (re.compile(rf"\b{_MONTH} *\d{{1,2}}(\.) *(?:19|20)\d\d\b"), ","),
    (re.compile(r"\b(?:II?(l)|(l)II?)\b(?<!Ill)"), "I"),
]
_COMMON_WORDS = """
    no not none nor one two to of or on for from does do the there under other more before been beyond holds owes
    month months monthly option options renew renewal extend rent deposit prepaid advance security lease landlord owner
    lessor lessee tenant default defaults breach defense offset offsets notice knowledge performed obligations
    october november december september three known expires expire commenced current
"""
_ROUND_LETTERS = str.maketrans("oc", "ee")
_STRUCK_SPELLINGS = {word.translate(_ROUND_LETTERS): word for word in _COMMON_WORDS.split()}


def respell_struck(word: list[Glyph]) -> None:
    """With a line through them, "o", "c" and "e" look alike."""
    letters = [glyph for glyph in word if glyph.text.isalpha()]
    seen = "".join(glyph.text for glyph in letters).lower()
    meant = _STRUCK_SPELLINGS.get(seen.translate(_ROUND_LETTERS), seen)
    for glyph, letter in zip(letters, meant, strict=False):
        glyph.text = letter.upper() if glyph.text.isupper() else letter


def respell(letters: list[Letter]) -> list[Letter]:
    letters = list(letters)
    for pattern, character in _MENDS:
        while found := pattern.search("".join(letter.text for letter in letters)):
            index = found.start(found.lastindex or 0)
            letters[index] = replace(letters[index], text=character)
    return letters
