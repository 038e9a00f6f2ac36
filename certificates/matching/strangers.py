"""Whether a name in a paper is plainly not the file's. Rolls cut, code and reorder names, so doubt is no proof."""

import re

from certificates.matching.names import Wording
from reading.likeness import numbers_in
from reading.names import plain_words, tenant_key, tenant_names

_NO_NAME = re.compile(r"(?:(?:the|we|our|undersigned|tenant|lessee|occupant|company|name|of|illegible)\b ?)*")
_BREAKS_OFF = re.compile(r" (?:of|and|the|for|to|by)$")  # a scrap of the form, such as a notary's "State of"
_OWNERS_NAME = re.compile(r"\b(?:llc|l ?p|inc|ltd|holdings?|partners|investors|owner|fund|trust|portfolio)\b")
_ANY_PROPERTY = re.compile(
    r"cent(?:er|re)|plaza|park|court|square|building|tower|mall|shop\w*|office|retail|business|industrial|medical"
    r"|street|road|avenue|drive|north|south|east|west|property|phase"
)


def is_a_name(tenant: str) -> bool:
    words = plain_words(tenant)
    return not (_NO_NAME.fullmatch(words) or _BREAKS_OFF.search(words))


def may_be_one_tenant(written: str, filed: str) -> bool:
    """Enough where the suite agrees: "Walgreen Co." for "WALGREENS #412", or "John Roe" for "Roe, John DDS"."""
    ours, theirs = ([tenant_key(name) for name in tenant_names(each)] for each in (written, filed))
    return any(_has_the_words_of(one, other) for one in ours for other in theirs)


def _has_the_words_of(one: str, other: str) -> bool:
    if numbers_in(one) and numbers_in(other) and numbers_in(one) != numbers_in(other):
        return False
    fewer, more = sorted((re.findall(r"\b(?!and\b)[^\W\d]{3,}\b", name) for name in (one, other)), key=len)
    among = more if len(fewer) > 1 else more[:1]
    return bool(fewer) and all(any(_is_cut_from(word, each) for each in among) for word in fewer)


def _is_cut_from(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return shorter == longer or (len(shorter) > 3 and longer.startswith(shorter))


def is_another_property(written: str, filed: str, wording: Wording) -> bool:
    """Not where the file knows its building by a code or its owner, nor an address against a name."""
    theirs, ours = plain_words(filed), plain_words(written)
    words = [word for word in theirs.split() if word.isalpha()]
    if not ours or len(words) < 2 or _OWNERS_NAME.search(theirs) or ours[0].isdigit() != theirs[0].isdigit():
        return False
    telling = [word for word in words if len(word) > 3 and not _ANY_PROPERTY.fullmatch(word)]
    return bool(telling) and not any(word in ours or wording.mentions(word) for word in telling)
