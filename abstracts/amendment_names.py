"""Whether two sources name the same amendment."""

import re

from rapidfuzz import fuzz

from reading.values.amendment import Amendment
from reading.values.number_words import ORDINALS

SAME_NAME = 88


def is_same_amendment(named: Amendment, listed: Amendment) -> bool:
    if (ours := ordinal_of(named.name)) and (theirs := ordinal_of(listed.name)):
        return ours == theirs
    if named.dated and listed.dated:
        return named.dated == listed.dated
    return fuzz.ratio(named.name.casefold(), listed.name.casefold()) >= SAME_NAME


def ordinal_of(name: str) -> int | None:
    for word in re.findall(r"[a-z]+|\d+", name.casefold()):
        if word in ORDINALS or (word.isdecimal() and len(word) <= 2):
            return ORDINALS.get(word) or int(word)
    return None
