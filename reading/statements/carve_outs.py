"""A printed denial with an exception slipped into it: "Landlord is not in default, except that the roof leaks"."""

import re
from dataclasses import dataclass

_NUMBER = r"(?:\W*\w{1,3}[.)] )?"
_DENIAL = r"(?P<denial>[^.;]{0,50}?\b(?:no|neither|not (?:in|aware|(?:pre)?paid))\b[^.;]*?)"
_EXCEPTION = r"(?:except|other than|save|apart from|aside from)(?: for| that)?:? (?P<clause>\S+ \S+ \S.*)"
_TRAILING = re.compile(rf"{_NUMBER}{_DENIAL},? {_EXCEPTION}", re.IGNORECASE)
_LEADING = re.compile(rf"{_NUMBER}{_EXCEPTION}, {_DENIAL}\.?", re.IGNORECASE)
_DENIED = re.compile(r"default|breach|advance|ahead|prepa|deposit|option|renew", re.IGNORECASE)
# What a form itself prints after "except".
_LEADS_ELSEWHERE = re.compile(
    r"exhibit|schedule|annex|rider|below|above|follow|herein|attach|\bnone\b|if any|___", re.I
)


@dataclass(frozen=True)
class CarveOut:
    denial: tuple[int, int]
    clause: tuple[int, int]


def carve_out(text: str, start: int, end: int) -> CarveOut | None:
    match = _LEADING.fullmatch(text, start, end) or _TRAILING.fullmatch(text, start, end)
    return CarveOut(match.span("denial"), match.span("clause")) if match and _DENIED.search(match["denial"]) else None


def makes_an_exception(sentence: str) -> bool:
    carved = carve_out(sentence, 0, len(sentence))
    return carved is not None and not _LEADS_ELSEWHERE.search(sentence, *carved.clause)
