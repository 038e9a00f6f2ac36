"""Whether two names are one property. Chains take like suites in many buildings, so tenants alone prove little."""

import re
from collections.abc import Iterable, Mapping, Sequence

from abstracts.lease_file import LeaseFile
from abstracts.rent_roll.meanings import Role
from reading.names import plain_words

Twins = Mapping[str, Sequence[tuple[LeaseFile, LeaseFile]]]  # by known property, the same tenants in the same suites

_BRACKETED_CODE = re.compile(r"\([\w-]+\)$")
_TELLS_APART = re.compile(r"\w|\w*\d\w*|[ivx]+|one|two|three|four|five|(?:north|south|east|west)\w*|annex|phase|pads?")


def is_code(name: str) -> bool:
    """What a property system calls a building: "B01"."""
    return bool(re.fullmatch(r"\S*\d\S*", name))


def is_one_property(pairs: Sequence[tuple[LeaseFile, LeaseFile]], count: int) -> bool:
    """Each pair is one tenant in one suite under the two names, and the first name has `count` leases in all."""
    one, other = pairs[0]
    compared = [agreements(*pair) for pair in pairs]
    if not other.property:
        same = len(pairs)
    elif is_code(one.property) != is_code(other.property) or is_respelled(one.property, other.property):
        same = sum(any(terms) or not terms for terms in compared)
    elif one.property_in_column and other.property_in_column:
        same = 0
    else:
        only_titles = not (one.property_in_column or other.property_in_column)
        same = sum(all(terms) if terms else only_titles for terms in compared)
    return same > count / 2


def told_by_code(leases: Sequence[LeaseFile], known: Iterable[LeaseFile], twins: Twins) -> str:
    """Under one title, such as the owner's name, two codes are two properties unless the leases are the same ones.

    `known` has a lease of each property. Nothing is returned where the codes do not decide.
    """
    name, code = leases[0].property, leases[0].property_code
    alike = [each for each in known if code and each.property_code and _bare(each.property) == _bare(name)]
    if same := next((each.property for each in alike if each.property_code == code), ""):
        return same
    for each in alike:
        compared = [agreements(*pair) for pair in twins.get(each.property, [])]
        if sum(any(terms) or not terms for terms in compared) > len(leases) / 2:
            return each.property
    return f"{_BRACKETED_CODE.sub('', name).strip()} ({code})" if alike else ""


def _bare(name: str) -> str:
    return plain_words(_BRACKETED_CODE.sub("", name))


def agreements(one: LeaseFile, other: LeaseFile) -> list[bool]:
    """Of the terms that both give, whether each is the same."""
    shared = [key for key in (Role.EXPIRATION, Role.RENT) if key in one.values and key in other.values]
    return [one.values[key].value == other.values[key].value for key in shared]


def is_respelled(one: str, other: str) -> bool:
    """As "Alder Ct" is "Alder Court Shopping Center", and "Alder Court II" is not."""
    names = (_bare(name).removeprefix("the ").split() for name in (one, other))
    short, long = sorted(names, key=len)
    return all(map(_is_one_word, short, long)) and not any(map(_TELLS_APART.fullmatch, long[len(short) :]))


def _is_one_word(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    letters = iter(long)
    is_cut = 1 < len(short) < 5 and short[0] == long[0] and not _TELLS_APART.fullmatch(long)
    return one == other or (is_cut and all(letter in letters for letter in short))
