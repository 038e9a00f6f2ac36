"""A later paper's recitals tell how things stood, whatever tense they use."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reading.leases.facts import Found
from reading.leases.outputs import AMOUNTS
from reading.leases.records import Mode, Role

_FLAGS = re.IGNORECASE | re.MULTILINE
_BEGIN = re.compile(r"^\W*(?:whereas\b|(?-i:A\.)|(?:r ?e ?c ?i ?t ?a ?l ?s?|background|witnesseth)\W*$)", _FLAGS)
_END = re.compile(
    r"\bnow,? therefore\b|\b(?:agree[sd]?|amend\w*)\b.{0,40}\bas follows\b|^\W*(?:agreements?|terms)\W*$"
    r"|^(?:1\.|first:)",
    _FLAGS,
)
_EARLIER_PAPER = re.compile(r"amendment|modification|dated", re.IGNORECASE)
_INTENDS = re.compile(r"\b(?:desir|wish|want|request|agreed|hereby|propos|intend)", re.IGNORECASE)
_OF_THE_STATE = (*AMOUNTS, Role.END, Role.AREA, Role.DEPOSIT, Role.LETTER_OF_CREDIT, Role.OPTIONS)


def with_recitals_as_past(found: Sequence[Found], text: str, start: int, end: int) -> Iterator[Found]:
    """A recital of what the parties mean to do is left as it was read."""
    operative = _END.search(text, start, end)
    begun = _BEGIN.search(text, start, operative.start() if operative else start)
    past: dict[int, Found] = {}
    for each in found:
        is_recited = (
            begun and operative and begun.start() <= each.place < operative.start() and each.tag in _OF_THE_STATE
        )
        is_a_part = each.mode in (Mode.ADDED, Mode.REMOVED)
        if not is_recited or _INTENDS.search(each.pin.quote) or each.mode is Mode.OPTION:
            yield each
        elif is_a_part:
            yield from () if _EARLIER_PAPER.search(each.pin.quote) else (each,)
        else:
            earlier = past[each.place].probability if each.place in past else 0
            past[each.place] = replace(each, mode=Mode.WAS, probability=min(each.probability + earlier, 1))
    yield from past.values()
