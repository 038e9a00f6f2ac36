"""Whole numbers spelled in English words."""

import re
from collections.abc import Iterable

SMALL = {
    word: number
    for number, word in enumerate(
        re.findall(
            r"\w+",
            "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
            "sixteen seventeen eighteen nineteen",
        )
    )
}
TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
SCALES = {"thousand": 1000, "grand": 1000, "million": 1_000_000}
ORDINALS = {
    word: number
    for number, word in enumerate(
        re.findall(
            r"\w+",
            "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
            "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
        ),
        1,
    )
} | {"thirtieth": 30}


def any_of(words: Iterable[str]) -> str:
    return "(?:" + "|".join(sorted(words, key=len, reverse=True)) + ")"


_DIGIT = any_of(list(SMALL)[1:10])
# "two five-year options" is two numbers, and so is "twenty five-year": only real compounds join.
_UNDER_100 = rf"(?:{any_of(TENS)}(?:[- ]?{_DIGIT}\b)?|{any_of(SMALL)})\b"
_UNDER_10000 = rf"(?:(?:{_UNDER_100}|a)[- ]hundred\b(?:(?: and)?[- ]{_UNDER_100})?|{_UNDER_100})"
_THOUSANDS = rf"(?:(?:{_UNDER_10000}|a)[- ](?:thousand|grand)\b(?:,?(?: and)? {_UNDER_10000})?|{_UNDER_10000})"
NUMBER_IN_WORDS = rf"\b(?:(?:{_UNDER_100}|a) million\b(?:,?(?: and)? {_THOUSANDS})?|{_THOUSANDS})"
ORDINAL_IN_WORDS = rf"\b(?:(?:twenty|thirty)[- ])?{any_of(ORDINALS)}\b"

_WORD = re.compile(any_of([*SMALL, *TENS, *SCALES, *ORDINALS, "hundred"]))


def number_from_words(words: str) -> int:
    """The number that a match of NUMBER_IN_WORDS or ORDINAL_IN_WORDS spells."""
    total = group = 0
    for word in _WORD.findall(words.casefold()):
        if word == "hundred":
            group = (group or 1) * 100
        elif word in SCALES:
            total, group = total + (group or 1) * SCALES[word], 0
        else:
            group += SMALL.get(word) or TENS.get(word) or ORDINALS.get(word, 0)
    return total + group
